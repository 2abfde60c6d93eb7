"""The parts of a cryptarithm, named and set out as they are on the paper."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from solekey.formats.phrases import ordinal
from solekey.model.assertions import Clue, Line
from solekey.model.cryptarithm import FIRST_BLANK, Cryptarithm, is_blank, shown
from solekey.model.expressions import Comparison, Expression, Product, signed_terms

# In a template, capitals are not symbols.
_NUMBER = re.compile(f"(?:[^\\WA-Z]|[.{FIRST_BLANK}-\U0010ffff])+")


def as_written(template: str) -> str:
    return " ".join(shown(template).split()).replace(" * ", " × ")


def has_blanks(template: str) -> bool:
    return any(map(is_blank, template))


def clue_name(clue: Clue, puzzle: Cryptarithm, in_short: bool) -> str:
    """In short, an equation goes by its left side. Rows of blanks look alike, so they go by their order."""
    stage = clue.stage
    if stage.name and (not stage.written or has_blanks(stage.written + clue.label)):
        return stage.name
    if stage.name:
        name = stage.written if in_short or " = " not in clue.label else clue.label
        is_clear = all(other.stage.name == stage.name for other in puzzle.rules if other.stage.written == stage.written)
        return as_written(name) if is_clear else stage.name
    if has_blanks(clue.label) and sum(shown(other.label) == shown(clue.label) for other in puzzle.rules) > 1:
        return f"the {ordinal(puzzle.rules.index(clue) + 1)} clue"
    left = clue.label.partition(" = ")[0]
    is_clear = " " in left and sum(other.label.startswith(left) for other in puzzle.rules) == 1
    return as_written(left if in_short and is_clear else clue.label)


def number_with(blank: str, puzzle: Cryptarithm) -> tuple[str, str]:
    """The name and the word of the number that a blank is in."""
    drawn = next((clue.stage.numbers for clue in puzzle.clues if clue.stage.numbers), ())
    words = _NUMBER.findall(puzzle.template)
    typed = ((f"the {ordinal(place)} number", word.replace(".", "")) for place, word in enumerate(words, 1))
    return next((name, word) for name, word in chain(drawn, typed) if blank in word)


def blank_name(blank: str, puzzle: Cryptarithm) -> str:
    name, word = number_with(blank, puzzle)
    if len(word) == 1:
        return name
    return f"{name}'s {'last' if blank == word[-1] else ordinal(word.index(blank) + 1)} digit"


def without_repeats(sentences: Iterable[str], blank_names: Sequence[str]) -> Iterator[str]:
    """A blank's name is long, so it becomes "this digit" for as long as each sentence speaks of it and no other."""
    subject: list[str] = []
    for text in sentences:
        named = [name for name in blank_names if name in text.lower()]
        if len(named) == 1:
            start = 0 if named == subject else text.lower().index(named[0]) + 1
            rest = text[start:].replace(named[0], "this digit").replace(named[0].capitalize(), "This digit")
            text = text[:start] + rest
        subject = named
        yield text


def lines_of(clue: Clue, base: int) -> tuple[Line, ...]:
    """As an addition or a product of two numbers, with its total last. Empty if it is neither."""
    relation = clue.relation
    if clue.stage.name or not isinstance(relation, Comparison) or relation.sign != "=":
        return clue.stage.lines
    sides = signed_terms(relation)
    # A subtraction is turned round, as in its steps.
    totals, terms = sorted((sides.subtracted, sides.added), key=lambda side: (len(side), _is_product(side)))
    sign = "+"
    match terms:
        case [Product(first, [("*", second)])]:
            terms, sign = tuple(sorted((first, second), key=lambda factor: -len(str(factor)))), "×"
    numbers = (*terms, *totals)
    # A constant is kept as its value, which reads as it was written only in decimal.
    is_plain = all(isinstance(each, str) or (isinstance(each, int) and base == 10) for each in numbers)
    if not is_plain or len(totals) != 1 or len(terms) < 2:
        return ()
    return tuple(Line(str(number), sign=sign) for number in numbers)


def _is_product(side: tuple[Expression, ...]) -> bool:
    return any(isinstance(term, Product) for term in side)
