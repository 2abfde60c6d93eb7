"""The route from the givens to the digits that every solution shares."""

from collections.abc import Callable
from functools import cached_property, partial
from math import inf, prod
from typing import NamedTuple

from solekey.explain.arithmetic.columns import column_sum
from solekey.explain.arithmetic.route.board import DigitBoard, WorkMeter
from solekey.explain.arithmetic.route.cases import Limits, Splitter, TooLongError
from solekey.explain.arithmetic.route.head_start import head_start
from solekey.explain.arithmetic.route.inference import Inference
from solekey.explain.arithmetic.route.rules import TRYING, Rule, Rulebook
from solekey.explain.arithmetic.route.trimming import Kept, trimmed
from solekey.model.assertions import Clue, Key
from solekey.model.cryptarithm import Cryptarithm
from solekey.model.deadline import Deadline
from solekey.model.deductions import CluePart, Domains, Searched
from solekey.model.expressions import Comparison
from solekey.solvers.digit_problem import DigitProblem
from solekey.solvers.driver import any_solution

# A sum of the kind that schools set is followed to the end. Of 571 published ones, the longest took 521 cases.
_SCHOOL_SUM = Limits(compared=6, cases=1000, work=10_000_000)
_MOST_WORDS, _WIDEST, _LARGEST_BASE = 5, 12, 10
# Any other puzzle gets a few pages of cases, and a second or two to find them.
_ANY_OTHER = Limits(compared=6, cases=40, work=200_000)
# A hint is read at one go and must come quickly, so it has fewer cases and looks less far ahead.
_HINT = Limits(compared=2, cases=24, work=25_000, tries_carries=False)
# Plain deductions stop too, in a puzzle so large that they take this much work: a few seconds.
_MOST_WORK = 1_000_000


class Manner(NamedTuple):
    """People differ in what they try, and how soon. These are fields of `Limits`."""

    tries_carries: bool = True
    early_rows: int = 0
    narrows: bool = True


_PLAIN = Manner()
# Of five that were compared, these three shorten the plain route nearly as much as all five: by a tenth.
OTHER_MANNERS = (Manner(False, early_rows=4), Manner(False, early_rows=8), Manner(False, narrows=False))


def _limits(puzzle: Cryptarithm) -> Limits:
    columns = column_sum(puzzle.rules[0].relation, puzzle.base) if len(puzzle.rules) == 1 else None
    if not columns or puzzle.blanks or puzzle.base > _LARGEST_BASE or columns.width > _WIDEST:
        return _ANY_OTHER
    return _SCHOOL_SUM if len(columns.terms.added + columns.terms.subtracted) <= _MOST_WORDS else _ANY_OTHER


def _has_moved(before: Domains, board: DigitBoard) -> bool:
    return board.domains is not before


def keys_left(puzzle: Cryptarithm, deadline: Deadline) -> int:
    """The product of the digits left to each symbol when cases must first be tried. A quick sign of a long route."""
    board = DigitBoard(Rulebook(puzzle, deadline), WorkMeter(deadline))
    board.deduce(lambda board: board.settled.issuperset(puzzle.symbols))
    return prod(len(board.domains[symbol]) for symbol in puzzle.symbols)


def refutation_route(book: Rulebook, deadline: Deadline) -> list[Kept]:
    """For a puzzle with no solution. Empty if it would be long, or if the givens themselves break a rule."""
    puzzle = book.puzzle
    givens = {given.symbol: puzzle.value_of(given.value) for given in puzzle.givens}
    of_letters = [digit for symbol, digit in givens.items() if puzzle.must_differ(symbol)]
    is_barred = any(
        digit not in book.ranges[symbol] or (not digit and symbol in book.nonzero) for symbol, digit in givens.items()
    )
    if puzzle.lacks_digits or is_barred or len(set(of_letters)) < len(of_letters):
        return []
    if not all(book.ranges.values()):
        # A column of printed digits is false, and leaves its carry no value to reason with.
        return []
    board = DigitBoard(book, WorkMeter(deadline))
    board.deduce(lambda board: board.work.done > _MOST_WORK)
    if not board.failed:
        unknowns = [name for name in board.domains if name not in board.settled]
        try:
            Splitter(_ANY_OTHER, lambda _: False).split(board, unknowns, {})
        except TooLongError:
            return []
    return trimmed(board, [])


class Planner:
    def __init__(
        self, problem: DigitProblem, key: Key, unique: bool, deadline: Deadline, most_work: float = inf
    ) -> None:
        self._problem = problem
        self._puzzle = problem.puzzle
        self._key = key
        self._unique = unique
        self._deadline = deadline
        self._most_work = most_work
        self.book = Rulebook(self._puzzle, deadline)
        self._board = DigitBoard(self.book, WorkMeter(deadline, most_work))
        self._open = [symbol for symbol in self._puzzle.symbols if symbol not in self._board.settled]
        self._solution = dict(zip(self._puzzle.symbols, map(self._puzzle.value_of, key)))
        self._solution |= self.book.carries_under(self._solution)

    def whole_route(self, most_cases: int = _SCHOOL_SUM.cases, manner: Manner = _PLAIN) -> list[Kept]:
        """From the start, so it may be asked for in several manners."""
        self._board = DigitBoard(self.book, WorkMeter(self._deadline, self._most_work))
        limits = _limits(self._puzzle)
        limits = limits._replace(cases=min(limits.cases, most_cases), **manner._asdict())
        self._advance(limits, lambda board: board.settled.issuperset(self._open))
        return trimmed(self._board, self._open)

    def to_next_digit(self) -> list[Kept]:
        self._advance(_HINT, lambda board: not board.settled.isdisjoint(self._open))
        found = [symbol for symbol in self._open if symbol in self._board.settled]
        route = trimmed(self._board, found[:1])
        if any(isinstance(kept.inference.reason, Searched) for kept in route):
            digits = {symbol: self._solution[symbol] for symbol in self._forced}
            return head_start(self.book, digits, self._deadline) or route
        return route

    def _advance(self, limits: Limits, is_done: Callable[[DigitBoard], bool]) -> None:
        board = self._board
        splitter = Splitter(limits, is_done)

        def enough(board: DigitBoard) -> bool:
            return is_done(board) or board.work.done > limits.work + _MOST_WORK

        while True:
            if limits.early_rows:
                self._tables_first(splitter, limits.early_rows, enough)
            board.deduce(enough, limits.narrows)
            if is_done(board):
                return
            forced = [symbol for symbol in self._forced if symbol not in board.settled]
            if not forced:
                return
            # Among several solutions a carry may have several values, and those could not be refuted.
            carries = [name for name in self.book.carries if self._unique and name not in board.settled]
            try:
                splitter.split(board, carries + forced, self._solution)
            except TooLongError:
                self._search(forced, is_done, enough)

    def _tables_first(self, splitter: Splitter, rows: int, enough: Callable[[DigitBoard], bool]) -> None:
        """Narrows domains only where nothing can be settled outright or by a small table."""
        board = self._board
        while True:
            board.deduce(enough, narrows=False)
            if enough(board):
                return
            unsettled = [symbol for symbol in self._forced if symbol not in board.settled]
            if not splitter.small_table(board, unsettled, self._solution, rows):
                before = board.domains
                board.deduce(partial(_has_moved, before))
                if board.domains is before:
                    return

    def _search(
        self, forced: list[str], is_done: Callable[[DigitBoard], bool], enough: Callable[[DigitBoard], bool]
    ) -> None:
        """One step that takes digits from the solution, until plain deductions can find the rest."""
        found: Domains = {}
        trial = self._board
        for symbol in sorted(forced, key=lambda symbol: -self.book.degree[symbol]):
            self._deadline.check()
            if symbol not in trial.settled and not is_done(trial):
                found[symbol] = (self._solution[symbol],)
                trial = trial.supposing(symbol, self._solution[symbol])
                trial.deduce(enough)
        inferences = [Inference(Searched(), found)]
        self._board.record(Rule(TRYING, CluePart(), [], lambda _: inferences), inferences)

    @cached_property
    def _forced(self) -> list[str]:
        """The symbols that have the same digit in every solution."""
        if self._unique:
            return self._open
        forced = [symbol for symbol in self._open if symbol not in self._board.settled]
        for symbol in list(forced):
            if symbol in forced and (other := self._solution_that_differs(symbol)):
                differing = {
                    name for name, ours, theirs in zip(self._puzzle.symbols, self._key, other) if ours != theirs
                }
                forced = [name for name in forced if name not in differing]
        return forced

    def _solution_that_differs(self, symbol: str) -> Key | None:
        differs = Clue(Comparison(symbol, "!=", self._solution[symbol]), "")
        return any_solution(self._problem.keeping([*self._puzzle.assertions, differs]), self._deadline)
