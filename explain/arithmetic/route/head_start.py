"""Where no short argument finds a digit: one that rules out some of a symbol's digits, before a search picks one."""

from collections.abc import Sequence
from copy import copy
from functools import partial

from solekey.explain.arithmetic.route.board import DigitBoard, WorkMeter
from solekey.explain.arithmetic.route.cases import refute
from solekey.explain.arithmetic.route.inference import Inference
from solekey.explain.arithmetic.route.rules import TRYING, Rule, Rulebook
from solekey.explain.arithmetic.route.trimming import Kept, trimmed
from solekey.model.deadline import Deadline
from solekey.model.deductions import CluePart, Domain, Domains, Searched

# The most deductions to read, with those in cases; the most cases; and the work of looking for them.
_LONGEST, _MOST_CASES, _MOST_WORK = 10, 2, 25_000
# As many symbols as a decimal sum can have.
_COMPARED = 10


def _among(symbol: str, digit: int, left: Domain, domains: Domains) -> list[Inference]:
    """It needs all that narrowed the symbol, so that trimming keeps those deductions."""
    return [Inference(Searched(), {symbol: (digit,)})] if set(domains[symbol]) <= set(left) else []


def _length(route: list[Kept]) -> int:
    return sum(1 + sum(_length(inner) for _, inner in kept.cases) for kept in route)


def _dead_ends(board: DigitBoard, symbol: str, digit: int) -> list[DigitBoard]:
    """The symbol's other digits that fail with no further cases, the soonest first."""
    cases = [board.supposing(symbol, value) for value in board.domains[symbol] if value != digit]
    for case in cases:
        case.deduce(lambda case: case.work.done > _MOST_WORK)
    return sorted((case for case in cases if case.failed), key=lambda case: len(case.trail))


def head_start(book: Rulebook, digits: dict[str, int], deadline: Deadline) -> list[Kept] | None:
    """The short route that leaves one of these symbols the fewest digits. None if none rules out any."""
    board = DigitBoard(book, WorkMeter(deadline))
    at_first = board.domains
    board.deduce(lambda board: board.work.done > _MOST_WORK)
    best, fewest = None, len(book.puzzle.allowed_digits)
    for symbol in sorted(digits, key=lambda symbol: len(board.domains[symbol]))[:_COMPARED]:
        dead_ends = _dead_ends(board, symbol, digits[symbol])
        for count in range(min(len(dead_ends), _MOST_CASES) + 1):
            left = len(board.domains[symbol]) - count
            if 1 < left < min(fewest, len(at_first[symbol])):
                route = _route(board, symbol, digits[symbol], dead_ends[:count])
                if 1 < _length(route) <= _LONGEST:
                    best, fewest = route, left
    return best


def _route(board: DigitBoard, symbol: str, digit: int, dead_ends: Sequence[DigitBoard]) -> list[Kept]:
    board = copy(board)
    board.trail = list(board.trail)
    if dead_ends:
        refute(board, symbol, sorted(dead_ends, key=lambda case: case.supposed[symbol]))
    rule = Rule(TRYING, CluePart(), [symbol], partial(_among, symbol, digit, board.domains[symbol]))
    board.record(rule, rule.infer(board.domains))
    return trimmed(board, [symbol])
