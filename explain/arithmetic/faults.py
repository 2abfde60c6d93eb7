"""What is plainly wrong with a partial key of a cryptarithm."""

from collections.abc import Iterator, Sequence

from solekey.encoders.arithmetic.lowering.passes import lower_puzzle
from solekey.explain.arithmetic.columns import ColumnSum, column_sum
from solekey.explain.claims import partial_key
from solekey.model.assertions import Clue, Given
from solekey.model.check import Values
from solekey.model.cryptarithm import Cryptarithm, symbols_in
from solekey.model.expressions import Expression, Relation, parts
from solekey.model.findings.arithmetic import FalseClue, LeadingZero, WrongColumn
from solekey.model.findings.common import Finding
from solekey.solvers.digit_problem import DigitProblem


def sum_faults(problem: DigitProblem, claims: Sequence[Given]) -> list[Finding]:
    # This refuses a puzzle that is too large to work out.
    lower_puzzle(problem.puzzle)
    key, faults = partial_key(problem, claims)
    return [*faults, *_broken_rules(problem.puzzle, key)]


def _broken_rules(puzzle: Cryptarithm, key: dict[str, str]) -> Iterator[Finding]:
    for number in dict.fromkeys(puzzle.guarded_numbers):
        if key.get(number[0]) == "0":
            yield LeadingZero(number, symbols=(puzzle.name_of(number[0]),))
    # Only what has no unknown symbol is looked at, so any digit can stand in for those.
    values = Values(puzzle, ["".join(key.get(symbol, "0") for symbol in puzzle.symbols)])
    for clue in puzzle.rules:
        if columns := column_sum(clue.relation, puzzle.base):
            yield from _wrong_columns(puzzle, clue, columns, key, values)
        elif key.keys() >= set(symbols_in(clue.relation)) and not values.satisfy(clue.relation):
            yield FalseClue(clue, _sides(clue, values), symbols=_names(puzzle, clue.relation))


def _names(puzzle: Cryptarithm, node: "Expression | Relation") -> tuple[str, ...]:
    return tuple(map(puzzle.name_of, symbols_in(node)))


def _wrong_columns(
    puzzle: Cryptarithm, clue: Clue, columns: ColumnSum, key: dict[str, str], values: Values
) -> Iterator[WrongColumn]:
    """From the right, up to the first column with an unknown digit."""
    carry = 0
    for place in range(columns.width):
        digits = columns.part(place, place + 1)
        if not key.keys() >= set(symbols_in(digits)):
            return
        added = carry + sum(int(values.of(term)[0]) for term in digits.added)
        subtracted = sum(int(values.of(term)[0]) for term in digits.subtracted)
        gap = added - subtracted
        is_last = place == columns.width - 1
        if gap % puzzle.base or (gap and is_last):
            yield WrongColumn(clue, place + 1, symbols=_names(puzzle, digits))
        # After a wrong digit in a total, a person still carries what the terms come to.
        if gap % puzzle.base and len(digits.subtracted) <= 1:
            carry = added // puzzle.base
        else:
            carry = round(gap / puzzle.base)


def _sides(clue: Clue, values: Values) -> tuple[str, ...] | None:
    try:
        return tuple(str(values.of(side)[0]) for side in parts(clue.relation))
    except ArithmeticError:
        return None
    except ValueError:
        # Too long for Python to print.
        return ()
