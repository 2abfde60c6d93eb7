"""Where no deduction is left: which unknown to try, and how each of its values fails."""

from collections.abc import Callable, Iterable
from functools import partial
from math import inf, prod
from typing import NamedTuple

from solekey.explain.arithmetic.route.board import DigitBoard
from solekey.explain.arithmetic.route.inference import Inference
from solekey.explain.arithmetic.route.rules import TRYING, Rule
from solekey.model.deductions import CluePart, Domain, Domains, Tried

# A case that is still open is reckoned to take this many deductions, times a root of the keys that it has left.
# Both were tuned for short explanations of published additions.
_OPEN_CASE, _ROOT = 4, 0.2
# About this share of a case's deductions turn out to be needed.
_SHARE_NEEDED = 0.25
# A row of a table is about as long as this many of the digits that it lists.
_ROW = 6


class Limits(NamedTuple):
    # How many unknowns to compare before trying one.
    compared: int
    # For the whole route: the most cases, with those inside others, and the most work in looking for them.
    cases: int
    work: int
    tries_carries: bool = True
    # A table of up to this many rows comes before deductions that settle nothing.
    early_rows: int = 0
    # Whether such deductions are made outside cases at all.
    narrows: bool = True


class TooLongError(Exception):
    """The cases would pass their limits."""


def _without(tried: Tried, domains: Domains) -> list[Inference]:
    kept = tuple(value for value in domains[tried.unknown] if value not in tried.values)
    return [Inference(tried, {tried.unknown: kept})]


def refute(board: DigitBoard, name: str, failed: list[DigitBoard]) -> None:
    """Records that the unknown has none of the values that these cases suppose."""
    values: Domain = tuple(case.supposed[name] for case in failed)
    rule = Rule(TRYING, CluePart(), [name], partial(_without, Tried(name, values)))
    board.record(rule, rule.infer(board.domains), failed)


class Splitter:
    """Makes the steps that try cases, on a route that ends when `is_done` says so."""

    def __init__(self, limits: Limits, is_done: Callable[[DigitBoard], bool]) -> None:
        self._limits = limits
        self._is_done = is_done
        self._cases = 0

    def split(self, board: DigitBoard, names: Iterable[str], solution: dict[str, int]) -> None:
        """Refutes each value of one of these unknowns, but for the one that it has in `solution`."""
        names = [name for name in names if self._limits.tries_carries or name not in board.book.carries]
        name, wrong = self._best(board, names, solution)
        self._cases += len(wrong)
        if self._cases > self._limits.cases:
            raise TooLongError
        for case in wrong:
            if self._is_overworked(board):
                raise TooLongError
            if not case.failed:
                self.split(case, [other for other in case.domains if other not in case.settled], {})
        refute(board, name, wrong)

    def small_table(self, board: DigitBoard, names: Iterable[str], solution: dict[str, int], rows: int) -> bool:
        """Settles the letter whose few wrong values fail soonest, with no cases inside them. False if there is none."""
        tables = []
        for name in names:
            if len(board.domains[name]) > rows + 1:
                continue
            wrong = []
            for value in board.domains[name]:
                if value != solution[name]:
                    wrong.append(board.supposing(name, value))
                    wrong[-1].deduce(self._is_overworked, narrows=False)
                    if not wrong[-1].failed:
                        break
            else:
                tables.append((sum(_ROW + len(case.trail) - case.start for case in wrong), name, wrong))
        if tables:
            _, name, wrong = min(tables, key=lambda table: table[0])
            self._cases += len(wrong)
            refute(board, name, wrong)
        return bool(tables)

    def _is_overworked(self, board: DigitBoard) -> bool:
        return board.work.done > self._limits.work

    def _best(self, board: DigitBoard, names: Iterable[str], solution: dict[str, int]) -> tuple[str, list[DigitBoard]]:
        """Looks ahead into the cases of the likeliest unknowns, and takes those that promise the least to read."""
        # The dom/deg heuristic: few values, and many constraints.
        likeliest = sorted(names, key=lambda name: len(board.domains[name]) / board.book.degree[name])
        best, least = None, inf
        for name in likeliest[: self._limits.compared]:
            cases, length = [], 0.0
            for value in board.domains[name]:
                if self._is_overworked(board):
                    raise TooLongError
                case = board.supposing(name, value)
                if value == solution.get(name):
                    case.deduce(self._is_done)
                    length += 0 if self._is_done(case) else _still_to_read(case)
                else:
                    case.deduce(self._is_overworked)
                    cases.append(case)
                    length += 1 + (len(case.trail) - case.start) * _SHARE_NEEDED + _still_to_read(case)
                if length >= least:
                    break
            else:
                best, least = (name, cases), length
        if not best:
            # Every unknown is settled, and no technique shows why that fails.
            raise TooLongError
        return best


def _still_to_read(case: DigitBoard) -> float:
    if case.failed:
        return 0
    return float(_OPEN_CASE * prod(len(case.domains[symbol]) ** _ROOT for symbol in case.book.puzzle.symbols))
