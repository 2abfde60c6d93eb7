"""A cryptarithm as a problem: which sieve takes it, or else which solver."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from math import perm
from typing import TYPE_CHECKING, Self

from solekey.encoders.arithmetic.lowering.passes import lower_puzzle
from solekey.encoders.arithmetic.lowering.polynomials import System
from solekey.model import check
from solekey.model.assertions import Assertion, Key
from solekey.model.cryptarithm import DIGITS, Cryptarithm
from solekey.model.deadline import Deadline
from solekey.model.errors import PuzzleError
from solekey.model.findings.arithmetic import Unsupported
from solekey.solvers.backend import Backend, Solver
from solekey.solvers.engines.splitting import heaviest_first
from solekey.solvers.problem import is_affordable
from solekey.solvers.sieves.frontier import Sieve
from solekey.solvers.sieves.linear import LARGEST_BASE, LinearEquation, equation_of, linear_sieve

if TYPE_CHECKING:
    from solekey.encoders.arithmetic.smt.puzzle import Script
    from solekey.encoders.cnf import Formula

# The partial keys that a sieve may meet before a solver is the better bet. On products in bases 14 and 15 the column
# sieve met 7 to 8 million a second.
# A solver is good at puzzles that are mostly blanks, so there the sieve gets little more than 0.1 s.
_BUDGET_WITH_BLANKS = 1e6
# It is slow on letters that must all differ, so there the sieve gets about 40 s of the default 60.
_BUDGET_FOR_LETTERS = 3e8
# A search of no more keys than ten letters have in decimal is never worth an estimate.
_SMALL_SEARCH = perm(10)
# A sieve that meets fewer partial keys, about 15 ms of work, is taken without estimating the other.
_CHEAP_ENOUGH = 1e5
# Planning a sieve takes time quadratic in the symbols. Past this many it goes straight to a solver.
_MOST_SYMBOLS = 150
# Few of a skeleton's partial keys pass its total. So this many are followed before its sieve is turned down.
_LARGE_SAMPLE = 10_000
# The digits that the sieve for large bases may try: in about 10 ms, in 1 s, and in 40 s of the default 60.
_FIRST_TRY = 5e5
_SECOND_TRY = 5e7
_LARGE_BASE_BUDGET = 2e9
# An export writes out a remainder for each prime up to this, and so can state primes up to its square.
# The limit keeps that to 1,229 remainders.
_LARGEST_FACTOR = 10**4
# On sums and products in tables it took half of CaDiCaL's time, and three quarters of Glucose's.
_USUAL_SAT_SOLVER = "minisat22"
# On sums of few terms, tables took half of Z3's time in base 12 and more than Z3's in base 16.
_LARGEST_BASE_FOR_SUMS = 12
# Splitting on the heaviest letter helped on sums of six and eight terms, and not on one of five.
_FEW_NUMBERS = 6


def _is_dense_sum(puzzle: Cryptarithm, system: System) -> bool:
    """With many terms each column has many letters and tells little, so the way in is from the heaviest letter."""
    return system.is_one_sum and not puzzle.blanks and len(puzzle.numbers) > _FEW_NUMBERS


def _suits_tables(puzzle: Cryptarithm, system: System) -> bool:
    """Whether a SAT solver is likely to be quicker on the tables than Z3 on integers."""
    if system.is_one_sum and system.base > _LARGEST_BASE_FOR_SUMS:
        return _is_dense_sum(puzzle, system)
    from solekey.encoders.arithmetic.cnf.puzzle import has_tables

    return has_tables(system)


@dataclass(frozen=True, slots=True)
class DigitProblem:
    puzzle: Cryptarithm
    # Whether a sieve may be used.
    sieve: bool = True
    # None leaves the choice of a solver to the puzzle.
    solver_name: str | None = None

    @property
    def alphabet(self) -> str:
        return DIGITS[: self.puzzle.base]

    @property
    def allowed(self) -> str:
        return "".join(DIGITS[digit] for digit in self.puzzle.allowed_digits)

    @property
    def can_travel(self) -> bool:
        return True

    def keeping(self, assertions: Collection[Assertion]) -> Self:
        return replace(self, puzzle=self.puzzle.keeping(assertions))

    def solved_by(self, keys: Sequence[Key]) -> bool:
        return check.solve_cryptarithm(self.puzzle, keys)

    def backend(self, deadline: Deadline) -> Backend:
        sieve = self.cheapest_sieve(deadline) if self.sieve else None
        return sieve or self.solver(deadline)

    def solver(self, deadline: Deadline) -> Solver:
        system = lower_puzzle(self.puzzle, deadline)
        if self.solver_name is None and _suits_tables(self.puzzle, system):
            from solekey.encoders.cnf import TooManyClausesError

            with suppress(TooManyClausesError):
                return self._sat_solver(_USUAL_SAT_SOLVER, system, deadline)
        if self.solver_name in (None, "z3"):
            from solekey.solvers.engines.z3_solver import Z3Solver

            return Z3Solver(self.puzzle, system, deadline)
        return self._sat_solver(self.solver_name, system, deadline)

    def _sat_solver(self, name: str, system: System, deadline: Deadline) -> Solver:
        formula = self.formula(deadline)
        built_in = [clue for clue in self.puzzle.rules if clue not in formula.assumptions]
        order = heaviest_first(self.puzzle, system)
        follows_order = _is_dense_sum(self.puzzle, system)
        from solekey.solvers.engines.sat_solver import SatSolver

        return SatSolver(name, formula, deadline, order, built_in, follows_order)

    def script(self, deadline: Deadline) -> "Script":
        """The encoding for others to read, which leaves nothing to the exact check."""
        from solekey.encoders.arithmetic.smt.puzzle import encode_in_smt

        script = encode_in_smt(
            self.puzzle, lower_puzzle(self.puzzle, deadline), deadline, largest_factor=_LARGEST_FACTOR
        )
        if not script.exact:
            raise PuzzleError(finding=Unsupported("prime-size", _LARGEST_FACTOR**2))
        return script

    def formula(self, deadline: Deadline) -> "Formula":
        system = lower_puzzle(self.puzzle, deadline)
        from solekey.encoders.arithmetic.cnf.puzzle import has_tables

        if has_tables(system):
            from solekey.encoders.arithmetic.cnf.puzzle import encode_in_tables

            return encode_in_tables(self.puzzle, system, deadline)
        from solekey.solvers.engines.bit_blasting import bit_blast

        return bit_blast(self.puzzle, self.script(deadline), deadline)

    def cheapest_sieve(self, deadline: Deadline) -> Backend | None:
        """None if even that one would meet too many partial keys."""
        puzzle = self.puzzle
        if len(puzzle.blanks) > len(puzzle.letters):
            from solekey.solvers.sieves.skeleton import skeleton_sieve

            skeleton = skeleton_sieve(puzzle, deadline)
            if skeleton and _suits_skeleton(skeleton, len(puzzle.symbols)):
                return skeleton
        system = lower_puzzle(puzzle, deadline)
        if puzzle.lacks_digits:
            return Sieve.empty(deadline)
        equation = equation_of(puzzle, system)
        if equation and puzzle.base > LARGEST_BASE:
            return self._large_base_sieve(equation, system, deadline)
        if equation:
            return linear_sieve(equation, puzzle.base, deadline)
        return self._column_sieve(system, deadline)

    def _large_base_sieve(self, equation: LinearEquation, system: System, deadline: Deadline) -> Backend | None:
        """It gets quicker as it goes, which no estimate would show. So it is tried."""
        from solekey.solvers.sieves.large_base import LargeBaseSieve

        sieve = LargeBaseSieve(equation, self.puzzle.base, deadline)
        if sieve.settles_within(_FIRST_TRY):
            return sieve
        from solekey.solvers.sieves.column import column_sieves

        # It comes to the last columns last, and they may be where the puzzle fails.
        from_the_right = next(column_sieves(self.puzzle, system, deadline))
        if from_the_right.estimate().nodes < _CHEAP_ENOUGH:
            return from_the_right
        if sieve.settles_within(_SECOND_TRY) or sieve.may_settle_within(_LARGE_BASE_BUDGET):
            return sieve
        return self._column_sieve(system, deadline)

    def _column_sieve(self, system: System, deadline: Deadline) -> Sieve | None:
        puzzle = self.puzzle
        if len(puzzle.symbols) > _MOST_SYMBOLS:
            return None
        digits, distinct = len(puzzle.allowed_digits), len(puzzle.distinct)
        free = len(puzzle.symbols) - distinct
        possible_keys = perm(digits, distinct) * digits**free
        estimated = []
        from solekey.solvers.sieves.column import column_sieves

        for sieve in column_sieves(puzzle, system, deadline):
            if possible_keys <= _SMALL_SEARCH:
                return sieve
            estimate = sieve.estimate()
            estimated.append((estimate, sieve))
            if estimate.nodes < _CHEAP_ENOUGH:
                break
        estimate, sieve = min(estimated, key=lambda pair: pair[0])
        budget = _BUDGET_WITH_BLANKS if free > distinct else _BUDGET_FOR_LETTERS
        return sieve if is_affordable(estimate, budget) else None


def _suits_skeleton(sieve: Sieve, symbols: int) -> bool:
    budget = _BUDGET_WITH_BLANKS if symbols <= _MOST_SYMBOLS else _BUDGET_FOR_LETTERS
    return is_affordable(sieve.estimate(), budget) or is_affordable(sieve.estimate(_LARGE_SAMPLE), budget)
