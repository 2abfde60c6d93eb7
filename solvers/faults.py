"""What is wrong with someone's key, whole or partial, short of asking whether it can be completed."""

from collections.abc import Iterator, Sequence

from solekey.model.assertions import Clue, Given
from solekey.model.check import Values
from solekey.model.cryptarithm import DIGITS, Cryptarithm
from solekey.model.expressions import Comparison, Expression, Relation, words_in
from solekey.model.phrases import capitals, listed
from solekey.solvers.columns import ColumnSum, column_names, column_sum
from solekey.solvers.problems import DigitProblem, Problem, WordProblem


def faults(problem: Problem, claims: Sequence[Given]) -> list[str]:
    puzzle, found = problem.puzzle, []
    key, owners = (
        dict(puzzle.givens),
        {value: symbol for symbol, value in puzzle.givens if _must_differ(problem, symbol)},
    )
    for symbol, value in claims:
        if symbol not in puzzle.symbols:
            found.append(f"{capitals(symbol)} is not a symbol of the puzzle.")
        elif len(value) != 1 or value not in problem.alphabet:
            found.append(f"{capitals(puzzle.name_of(symbol))} cannot be {capitals(value)}.")
        elif key.setdefault(symbol, value) != value:
            earlier = Given(symbol, key[symbol])
            told = f"{'the given ' * (earlier in puzzle.givens)}{puzzle.describe(earlier)}"
            found.append(f"{puzzle.describe(Given(symbol, value))} contradicts {told}.")
        elif _must_differ(problem, symbol) and (owner := owners.setdefault(value, symbol)) != symbol:
            shared = DIGITS.index(value) if isinstance(problem, DigitProblem) else capitals(value)
            found.append(f"{capitals(owner)} and {capitals(symbol)} are both {shared}.")
    return found + list(
        _digit_faults(problem.puzzle, key) if isinstance(problem, DigitProblem) else _word_faults(problem, key)
    )


def _must_differ(problem: Problem, symbol: str) -> bool:
    return isinstance(problem, WordProblem) or symbol in problem.puzzle.letters


def _digit_faults(puzzle: Cryptarithm, key: dict[str, str]) -> Iterator[str]:
    zeros = {symbol for symbol in puzzle.nonzero if key.get(symbol) == "0"}
    for word in dict.fromkeys(puzzle.numbers):
        if word[0] in zeros and (len(word) > 1 or not puzzle.lone_zero):
            yield f"{puzzle.shown(word)} has a leading zero."
    values = Values(puzzle, ["".join(key.get(symbol, "0") for symbol in puzzle.symbols)])

    def known(node: "Expression | Relation") -> bool:
        return all(symbol in key or symbol <= "9" for word in words_in(node) for symbol in word)

    for clue in puzzle.rules:
        if columns := column_sum(clue.relation, puzzle.base):
            width = next((i for i in range(columns.width) if not known(columns.part(i, i + 1))), columns.width)
            of = f" of {puzzle.describe(clue)}" * (len(puzzle.rules) > 1)
            yield from (f"{where.capitalize()}{of} {what}" for where, what in _wrong_columns(columns, width, values))
        elif known(clue.relation) and not values.satisfy(clue.relation):
            yield f"{puzzle.describe(clue)} does not hold{_sides(clue, values)}."


def _wrong_columns(columns: ColumnSum, width: int, values: Values) -> Iterator[tuple[str, str]]:
    """Each of the first `width` that does not add up, given the carry that its terms make."""
    carry, base = 0, columns.base
    for place in range(width):
        part = columns.part(place, place + 1)
        added, subtracted = (sum(int(values.of(term)[0]) for term in side) for side in part.sides)
        gap = added + carry - subtracted
        if gap % base or (gap and place == columns.width - 1):
            carried = f" with {carry} carried" * bool(carry)
            yield (
                column_names(place, place + 1),
                f"does not add up: it comes to {added + carry}{carried}, against {subtracted}.",
            )
        carry = (added + carry) // base if len(part.subtracted) <= 1 and gap % base else round(gap / base)


def _sides(clue: Clue, values: Values) -> str:
    try:
        if not isinstance(clue.relation, Comparison):
            return f": the number is {values.of(clue.relation.of)[0]}"
        return (
            f": its sides are {listed(str(values.of(side)[0]) for side in (clue.relation.left, clue.relation.right))}"
        )
    except ArithmeticError:
        return ": it divides by zero, or takes a factorial that does not exist"
    except ValueError:
        # Too long to print.
        return ""


def _word_faults(problem: WordProblem, key: dict[str, str]) -> Iterator[str]:
    puzzle = problem.puzzle
    spelling = "".join(key.get(symbol, "?") for symbol in puzzle.symbols)
    words = [entry.word(spelling) for entry in puzzle.entries]
    for entry, word in zip(puzzle.entries, words):
        if "?" not in word and len(word) >= puzzle.min_length and word not in problem.lexicon:
            yield f"{capitals(word)} ({entry.where}) is not in the dictionary."
    for stated in puzzle.words:
        present = stated.text in (words if stated.entry is None else [words[stated.entry]])
        if present != stated.wanted and (present or "?" not in spelling):
            yield f"The {puzzle.describe(stated)} is {'in' if present else 'missing from'} the grid."
