"""What a verdict rests on besides the puzzle's cells, in words. Whatever shows a result takes them from here."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from solekey.formats.digit_sets import written_set
from solekey.model.codeword import ACROSS
from solekey.model.letters import capitals
from solekey.model.puzzle import Puzzle, named_givens

_PLACE = re.compile(r"r(\d+)c(\d+)(.)")


class Assumption(NamedTuple):
    """A rule that is not the default, a given, a word or a word list."""

    # The option that states it, and its value or one of its values.
    option: str
    value: Any
    text: str


def assumptions_of(puzzle: Puzzle) -> list[Assumption]:
    assumptions = []
    givens = [f"{name}={value}" for name, value in named_givens(puzzle).items()]
    for option, stated in {**puzzle.special_rules, "given": givens}.items():
        # The digits are one set. Any other list is of separate assumptions.
        values = stated if isinstance(stated, list) and option != "digits" else [stated]
        assumptions += [Assumption(option, value, _in_words(option, value)) for value in values]
    return assumptions


def _in_words(option: str, value: Any) -> str:
    match option:
        case "given":
            return capitals(value)
        case "base":
            return f"base {value}"
        case "leading_zeros":
            return "a number may start with 0"
        case "lone_zero":
            return "a one-letter number may be 0"
        case "digits":
            return f"digits {written_set(value)}"
        case "shared_digits":
            return "letters may share a digit"
        case "min_length":
            return f"entries of under {value} letters need not be words" if value > 2 else "every entry is a word"
        case "confirm":
            return _word_at(value, "is")
        case "reject":
            return _word_at(value, "is not")
        case "allow":
            return f"{capitals(value)} counts as a word"
        case "words":
            return f"the words come from {value}"
        case "add_words":
            return f"more words come from {value}"
    raise AssertionError(f"there are no words for the rule {option}")


def _word_at(value: str, verb: str) -> str:
    word, _, place = value.partition("@")
    if match := _PLACE.fullmatch(place):
        direction = "across" if match[3] == ACROSS else "down"
        return f"row {match[1]}, column {match[2]}, {direction} {verb} {capitals(word)}"
    return f"{capitals(word)} {verb} in the grid"


def assuming(assumptions: Iterable[Assumption], discreet: bool = False) -> str:
    """One sentence, or nothing if nothing is assumed. A `discreet` one does not spell the allowed words."""
    texts = []
    for assumption in assumptions:
        is_secret = discreet and assumption.option == "allow"
        texts.append("words were added to the dictionary" if is_secret else assumption.text)
    return f"Assuming: {'; '.join(dict.fromkeys(texts))}." if texts else ""
