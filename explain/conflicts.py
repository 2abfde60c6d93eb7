"""Where in a puzzle some assertions stand."""

from collections.abc import Sequence

from solekey.model.assertions import Assertion, Given
from solekey.model.findings.common import Conflict
from solekey.model.puzzle import Puzzle


def given_symbols(puzzle: Puzzle, assertions: Sequence[Assertion]) -> tuple[str, ...]:
    return tuple(puzzle.name_of(each.symbol) for each in assertions if isinstance(each, Given))


def conflict(puzzle: Puzzle, assertions: Sequence[Assertion]) -> Conflict:
    return Conflict(tuple(assertions), symbols=given_symbols(puzzle, assertions))
