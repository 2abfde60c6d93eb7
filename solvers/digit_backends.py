"""Which back end takes a cryptarithm: the first row of `SIEVES` that gives one, or else the first of `SOLVERS`.

A row says when it applies, and how its back end is built. The builder gives None if that would cost too much.
Most puzzles need only the linear sieve, so the other back ends are imported on first use.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from math import perm
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from solekey.encoders.arithmetic.lowering.passes import lower_puzzle
from solekey.encoders.arithmetic.lowering.polynomials import System
from solekey.model.cryptarithm import Cryptarithm
from solekey.model.deadline import Deadline
from solekey.model.errors import PuzzleError
from solekey.model.findings.arithmetic import Unsupported
from solekey.solvers.backend import Backend, Solver
from solekey.solvers.engines.splitting import heaviest_first, units_first
from solekey.solvers.problem import is_affordable
from solekey.solvers.sieves.frontier import Sieve
from solekey.solvers.sieves.linear import LARGEST_BASE, LinearEquation, equation_of, linear_sieve

if TYPE_CHECKING:
    from solekey.encoders.arithmetic.smt.puzzle import Script
    from solekey.encoders.cnf import Formula
    from solekey.solvers.sieves.large_base import LargeBaseSieve

# The partial keys that a sieve may meet before a solver is the better bet. On products in bases 14 and 15 the column
# sieve met 7 to 8 million a second.
# A solver is good at puzzles that are mostly blanks, so there the sieve gets little more than 0.1 s.
_SHORT_BUDGET = 1e6
# It is slow on letters that must all differ, and on huge skeletons, so there the sieve gets 40 s of the default 60.
_LONG_BUDGET = 3e8
# A search of no more keys than ten letters have in decimal is never worth an estimate.
_SMALL_SEARCH = perm(10)
# A sieve that meets fewer partial keys, about 15 ms of work, is taken without estimating another.
_CHEAP_ENOUGH = 1e5
# Planning the column sieve takes time quadratic in the symbols, so it gets no more than this many.
_MOST_SYMBOLS = 150
# Few of a skeleton's partial keys pass its total. So this many are followed before its sieve is turned down.
_LARGE_SAMPLE = 10_000
# An export writes out a remainder for each prime up to this, and so can state primes up to its square.
# The limit keeps that to 1,229 remainders.
_LARGEST_FACTOR = 10**4
# On sums and products in tables it took half of CaDiCaL's time, and three quarters of Glucose's.
_USUAL_SAT_SOLVER = "minisat22"
# On sums of few terms, tables took half of Z3's time in base 12 and more than Z3's in base 16.
_LARGEST_BASE_FOR_SUMS = 12
# Splitting on the heaviest letter helped on sums of six and eight terms, and not on one of five.
_FEW_NUMBERS = 6
# A sum of more numbers than this is added in binary. In bases 10 to 13 that took 0.35 to 0.6 of the columns' time on
# sums of 16 terms or more, about as long on 7 to 15, and up to four times as long on fewer.
_MOST_NUMBERS_IN_COLUMNS = 14


@dataclass
class Routing:
    """A puzzle on its way down the rows, with the work that they share."""

    puzzle: Cryptarithm
    deadline: Deadline
    # None leaves the choice of a solver to the puzzle.
    solver_name: str | None = None
    # Likewise for the encoding.
    encoding: str | None = None

    @cached_property
    def system(self) -> System:
        return lower_puzzle(self.puzzle, self.deadline)

    @cached_property
    def equation(self) -> LinearEquation | None:
        return equation_of(self.puzzle, self.system)

    @cached_property
    def large_base_sieve(self) -> "LargeBaseSieve":
        """Each row that tries it goes on where the last one stopped."""
        from solekey.solvers.sieves.large_base import LargeBaseSieve

        assert self.equation
        return LargeBaseSieve(self.equation, self.puzzle.base, self.deadline)

    def script(self) -> "Script":
        """The SMT encoding for others to read, which leaves nothing to the exact check."""
        from solekey.encoders.arithmetic.smt.puzzle import encode_in_smt

        script = encode_in_smt(self.puzzle, self.system, self.deadline, _LARGEST_FACTOR)
        if not script.exact:
            raise PuzzleError(finding=Unsupported("prime-size", _LARGEST_FACTOR**2))
        return script

    def formula(self) -> "Formula":
        """Unless an encoding is named: tables where they can say all of it, and otherwise the script as bits."""
        from solekey.encoders.arithmetic.cnf.puzzle import encode_in_tables, has_tables

        if self.encoding == "integers":
            raise PuzzleError(finding=Unsupported("clauses-of-integers"))
        if self.encoding != "bits" and has_tables(self.system):
            in_binary = self.encoding == "binary" if self.encoding else _is_long_sum(self)
            return encode_in_tables(self.puzzle, self.system, self.deadline, in_binary)
        if self.encoding in ("columns", "binary"):
            raise PuzzleError(finding=Unsupported("tables"))
        from solekey.solvers.engines.bit_blasting import bit_blast

        return bit_blast(self.puzzle, self.script(), self.deadline)


def _is_large_base_sum(routing: Routing) -> bool:
    return routing.equation is not None and routing.puzzle.base > LARGEST_BASE


def _is_dense_sum(routing: Routing) -> bool:
    """With many terms each column has many letters and tells little, so the way in is from the heaviest letter."""
    return routing.system.is_one_sum and not routing.puzzle.blanks and len(routing.puzzle.numbers) > _FEW_NUMBERS


def _is_long_sum(routing: Routing) -> bool:
    return _is_dense_sum(routing) and len(routing.puzzle.numbers) > _MOST_NUMBERS_IN_COLUMNS


def _is_product_of_words(routing: Routing) -> bool:
    """One equation that multiplies, in letters that all differ. Splitting from the units up saved 16% on 25 such."""
    puzzle, system = routing.puzzle, routing.system
    tests = [constraint.test for constraint in system.constraints]
    operations = {derived.operation for derived in system.derived.values()}
    return tests == ["zero"] and operations == {"times"} and len(puzzle.distinct) == len(puzzle.symbols)


def _suits_tables(routing: Routing) -> bool:
    """Whether a SAT solver is likely to be quicker on the tables than Z3 on integers."""
    from solekey.encoders.arithmetic.cnf.puzzle import has_tables

    if routing.system.is_one_sum and routing.puzzle.base > _LARGEST_BASE_FOR_SUMS:
        return _is_dense_sum(routing)
    return has_tables(routing.system)


def _skeleton(routing: Routing) -> Sieve | None:
    from solekey.solvers.sieves.skeleton import skeleton_sieve

    sieve = skeleton_sieve(routing.puzzle, routing.deadline)
    if sieve is None:
        return None
    budget = _SHORT_BUDGET if len(routing.puzzle.symbols) <= _MOST_SYMBOLS else _LONG_BUDGET
    if is_affordable(sieve.estimate(), budget) or is_affordable(sieve.estimate(_LARGE_SAMPLE), budget):
        return sieve
    return None


def _linear(routing: Routing) -> Sieve:
    assert routing.equation
    return linear_sieve(routing.equation, routing.puzzle.base, routing.deadline)


def _large_base(routing: Routing, tried: float, foreseen: float = 0) -> Backend | None:
    """It gets quicker as it goes, which no estimate would show. So it tries some digits, and foresees the rest."""
    sieve = routing.large_base_sieve
    if sieve.settles_within(tried) or (foreseen > 0 and sieve.may_settle_within(foreseen)):
        return sieve
    return None


def _columns_if_cheap(routing: Routing) -> Sieve | None:
    from solekey.solvers.sieves.column import column_sieves

    from_the_right = next(column_sieves(routing.puzzle, routing.system, routing.deadline))
    return from_the_right if from_the_right.estimate().nodes < _CHEAP_ENOUGH else None


def _columns(routing: Routing) -> Sieve | None:
    """From the right or from the left, whichever meets fewer partial keys."""
    from solekey.solvers.sieves.column import column_sieves

    puzzle = routing.puzzle
    digits, distinct = len(puzzle.allowed_digits), len(puzzle.distinct)
    free = len(puzzle.symbols) - distinct
    possible_keys = perm(digits, distinct) * digits**free
    estimated = []
    for sieve in column_sieves(puzzle, routing.system, routing.deadline):
        if possible_keys <= _SMALL_SEARCH:
            return sieve
        estimate = sieve.estimate()
        estimated.append((estimate, sieve))
        if estimate.nodes < _CHEAP_ENOUGH:
            break
    estimate, sieve = min(estimated, key=lambda pair: pair[0])
    budget = _SHORT_BUDGET if free > distinct else _LONG_BUDGET
    return sieve if is_affordable(estimate, budget) else None


def _z3(routing: Routing) -> Solver:
    from solekey.solvers.engines.z3_solver import Z3Solver

    return Z3Solver(routing.puzzle, routing.system, routing.deadline)


def _sat(routing: Routing) -> Solver:
    from solekey.solvers.engines.sat_solver import SatSolver

    formula = routing.formula()
    built_in = [clue for clue in routing.puzzle.rules if clue not in formula.assumptions]
    is_product = _is_product_of_words(routing)
    order = units_first(routing.puzzle) if is_product else heaviest_first(routing.puzzle, routing.system)
    name = routing.solver_name or _USUAL_SAT_SOLVER
    return SatSolver(name, formula, routing.deadline, order, built_in, is_product or _is_dense_sum(routing))


def _sat_if_it_fits(routing: Routing) -> Solver | None:
    from solekey.encoders.cnf import TooManyClausesError

    try:
        return _sat(routing)
    except TooManyClausesError:
        return None


Built = TypeVar("Built", bound=Backend)


class Route(NamedTuple, Generic[Built]):
    applies: Callable[[Routing], bool]
    build: Callable[[Routing], Built | None]


SIEVES: list[Route[Backend]] = [
    # A long multiplication, within a budget. It comes first since it needs no lowering.
    Route(lambda routing: len(routing.puzzle.blanks) > len(routing.puzzle.letters), _skeleton),
    # A sum up to base 16, whatever it costs.
    Route(lambda routing: routing.equation is not None and routing.puzzle.base <= LARGEST_BASE, _linear),
    # A sum in a larger base, for about 10 ms.
    Route(_is_large_base_sum, partial(_large_base, tried=5e5)),
    # That sieve comes to the last columns last, and they may be where the puzzle fails.
    Route(_is_large_base_sum, _columns_if_cheap),
    # Then it goes on for 1 s, and is kept if at that pace it would end in 40 s.
    Route(_is_large_base_sum, partial(_large_base, tried=5e7, foreseen=2e9)),
    # More letters than digits, at no cost.
    Route(lambda routing: routing.puzzle.lacks_digits, lambda routing: Sieve.empty(routing.deadline)),
    # Anything else, within a budget.
    Route(lambda routing: len(routing.puzzle.symbols) <= _MOST_SYMBOLS, _columns),
]

SOLVERS: list[Route[Solver]] = [
    # An encoding of clauses was asked for. Z3 can take those too.
    Route(lambda routing: routing.encoding not in (None, "integers"), _sat),
    Route(lambda routing: not (routing.solver_name or routing.encoding) and _suits_tables(routing), _sat_if_it_fits),
    Route(lambda routing: routing.solver_name in (None, "z3"), _z3),
    Route(lambda routing: routing.solver_name is not None, _sat),
]


def first_built(routes: Sequence[Route[Built]], routing: Routing) -> Built | None:
    for route in routes:
        if route.applies(routing) and (backend := route.build(routing)):
            return backend
    return None
