"""Find, enumerate and count solutions, and explain a conflict: written once for both kinds and every back end."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from time import perf_counter

from solekey.model.assertions import Assertion, Key
from solekey.model.deadline import Deadline
from solekey.model.errors import UndecidedError
from solekey.model.findings.common import Finding, FoundSoFar
from solekey.model.outcome import Engine, Outcome, Solution, Verdict
from solekey.solvers.backend import Backend, Block
from solekey.solvers.problem import Problem, spelt

# These decide how promptly a search yields and stops, and not what it finds.
# The most keys in one batch.
_BATCH_SIZE = 1024
# While the exact check takes less than this, in seconds, it is given more keys between two looks at the deadline.
_QUICK_CHECK = 0.02
# It is then given this many times more.
_STRIDE_GROWTH = 4


@dataclass(slots=True)
class Search:
    """One run through a problem's solutions."""

    problem: Problem
    deadline: Deadline
    backend: Backend | None = None
    found: int = 0
    # Whether `found` is all of them.
    complete: bool = False
    # Why the search gave up, if it did.
    stopped: Finding | None = None
    # In place of the problem's own choice.
    make_backend: Callable[[], Backend] | None = None
    # How many keys the exact check gets at a time. It starts small, since one long prime can take a second.
    _stride: int = 2

    def _blocks(self) -> Iterator[Block]:
        stats = self.deadline.stats
        try:
            self.backend = self.backend or self._new_backend()
            blocks = self.backend.blocks()
            yield from stats.timed("sieve" if self.engine == "sieve" else "solver", blocks) if stats else blocks
            self.complete = True
        except UndecidedError as error:
            self.stopped = error.finding

    def _new_backend(self) -> Backend:
        started = perf_counter()
        try:
            return self.make_backend() if self.make_backend else self.problem.backend(self.deadline)
        finally:
            if self.deadline.stats:
                self.deadline.stats.spent("encode", started)

    def _checked(self, block: Block) -> list[Key]:
        """The solutions in a block. If time runs out, they are those checked so far and `stopped` is set."""
        keys = spelt(block, self.problem.alphabet)
        solutions: list[Key] = []
        while True:
            piece = keys[: self._stride]
            keys = keys[self._stride :]
            started = perf_counter()
            solutions += self._solutions_among(piece)
            if self.deadline.stats:
                self.deadline.stats.spent("check", started)
            if len(piece) == self._stride and perf_counter() - started < _QUICK_CHECK:
                self._stride *= _STRIDE_GROWTH
            if not keys or self._out_of_time():
                return solutions

    def _out_of_time(self) -> bool:
        try:
            self.deadline.check()
        except UndecidedError as error:
            self.stopped = error.finding
        return bool(self.stopped)

    def _solutions_among(self, keys: list[Key]) -> list[Key]:
        if self.problem.solved_by(keys):
            return keys
        if self.backend and not self.backend.exact:
            return [key for key in keys if self.problem.solved_by([key])]
        # Dropping the key could turn this fault into a false `none` or `unique`.
        raise AssertionError(f"the {self.engine} back end gave a key that fails the exact check: one of {keys[:9]}")

    def batches(self, limit: int | None = None) -> Iterator[list[Key]]:
        """Solutions that have passed the exact check, a list at a time."""
        for block in self._blocks():
            for start in range(0, len(block), _BATCH_SIZE):
                if start > 0 and self._out_of_time():
                    return
                wanted = _BATCH_SIZE if limit is None else min(limit - self.found, _BATCH_SIZE)
                keys = self._checked(block[start : start + wanted])
                self.found += len(keys)
                yield keys
                if self.stopped or (limit is not None and self.found >= limit):
                    return

    def first(self, limit: int) -> list[Key]:
        return [key for keys in self.batches(limit) for key in keys]

    def first_or_raise(self, limit: int) -> list[Key]:
        """Fewer than `limit` only if there are no more. Raises `UndecidedError` if the search stops."""
        keys = self.first(limit)
        if self.stopped:
            raise UndecidedError(self.stopped)
        return keys

    def count(self, progress: Callable[[int], object] | None = None) -> None:
        """Sets `found`. An exact back end's keys are counted without the exact check."""
        for block in self._blocks():
            if self.backend and self.backend.exact:
                self.found += len(block)
            else:
                self.found += len(self._checked(block))
            if progress:
                progress(self.found)
            if self.stopped:
                return

    @property
    def engine(self) -> Engine | None:
        return self.backend.engine if self.backend else None

    @property
    def solver(self) -> str | None:
        """None for a sieve, which has no name."""
        return getattr(self.backend, "name", None)

    @property
    def verdict(self) -> Verdict:
        if self.found > 1 and not self.stopped:
            return "multiple"
        if not self.complete:
            return "undecided"
        return "unique" if self.found else "none"

    def outcome(self, keys: Sequence[Key] = ()) -> Outcome:
        puzzle = self.problem.puzzle
        findings = list(puzzle.findings)
        if self.stopped:
            findings.append(self.stopped)
            if self.found:
                findings.append(FoundSoFar(self.found))
        count = self.found if self.complete else None
        solutions = [Solution(puzzle, key) for key in keys]
        return Outcome(self.verdict, puzzle, count, self.engine, solutions, findings, solver=self.solver)


def any_solution(problem: Problem, deadline: Deadline) -> Key | None:
    """Raises `UndecidedError` if it cannot tell."""
    keys = Search(problem, deadline).first_or_raise(1)
    return keys[0] if keys else None


def _unsat_core(problem: Problem, assertions: list[Assertion], deadline: Deadline) -> list[Assertion] | None:
    """Those of the assertions that are enough to leave no solution, or None if all of them leave one."""
    search = Search(problem.keeping(assertions), deadline)
    if search.first_or_raise(1):
        return None
    # A search that the exact check helped to refute has no core of its own.
    if not search.backend or not search.backend.exact:
        return assertions
    core = search.backend.core()
    if core is None:
        return assertions
    return [assertion for assertion in assertions if assertion in core]


def minimal_conflict(problem: Problem, deadline: Deadline) -> list[Assertion] | None:
    """Assertions that leave no solution together, and some if any one is dropped. None if the puzzle has a solution.

    That is a minimal unsatisfiable subset (MUS), found by deletion: each assertion is dropped in turn, and stays out if
    the rest still leave no solution. Each refutation by a solver also narrows the rest to its unsat core.
    """
    conflict = _unsat_core(problem, list(problem.puzzle.assertions), deadline)
    if conflict is None:
        return None
    for suspect in list(conflict):
        if suspect not in conflict:
            continue
        others = [assertion for assertion in conflict if assertion != suspect]
        smaller = _unsat_core(problem, others, deadline)
        if smaller is not None:
            conflict = smaller
    return conflict
