"""A puzzle with all that solving it needs, and the choice of a back end for it by estimated cost."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from math import perm
from typing import TYPE_CHECKING, TypeAlias

from solekey.encoders.lowering import lower
from solekey.encoders.tables import Tables, tables_of
from solekey.model import check
from solekey.model.assertions import Assertion, Key
from solekey.model.codeword import Codeword
from solekey.model.cryptarithm import DIGITS, Cryptarithm
from solekey.model.deadline import Deadline
from solekey.model.errors import PuzzleError
from solekey.solvers.backend import Backend, Block, Solver
from solekey.solvers.frontier import Estimate, Sieve
from solekey.solvers.linear_sieve import equation_of, linear_sieve

if TYPE_CHECKING:
    from solekey.encoders.cnf import Formula
    from solekey.encoders.smt import Script
    from solekey.vocabulary.lexicon import Lexicon

# Partial keys that a sieve may meet in all before a solver is the better bet. Z3 is quick on skeletons of blanks, and
# slow on letters that must all differ.
_BUDGET_WITH_BLANKS, _BUDGET_FOR_LETTERS, _BUDGET_FOR_WORDS = 1e6, 3e8, 3e7
# However large the search, a sieve that meets a solution this often finds them faster than a solver does.
_BUDGET_PER_SOLUTION = 1e5
_MOST_SYMBOLS = 150


def _affordable(estimate: Estimate, budget: float) -> bool:
    return estimate.nodes <= max(budget, _BUDGET_PER_SOLUTION * estimate.solutions)


@dataclass(slots=True)
class DigitProblem:
    puzzle: Cryptarithm
    sieve: bool = True

    @property
    def alphabet(self) -> str:
        return DIGITS[: self.puzzle.base]

    def keeping(self, assertions: Collection[Assertion]) -> "DigitProblem":
        return replace(self, puzzle=self.puzzle.keeping(assertions))

    def solved_by(self, keys: Sequence[Key]) -> bool:
        return check.solve_cryptarithm(self.puzzle, keys)

    def backend(self, deadline: Deadline) -> Backend:
        return (self.sieve and self.cheapest_sieve(deadline)) or self.solver(deadline)

    def solver(self, deadline: Deadline) -> Solver:
        from solekey.solvers.z3_solver import Z3Solver

        return Z3Solver(self.puzzle, lower(self.puzzle), deadline)

    def script(self, deadline: Deadline) -> "Script":
        """The encoding for others to read, which leaves nothing to the exact check."""
        from solekey.encoders.smt import encode

        script = encode(self.puzzle, lower(self.puzzle), deadline, largest_factor=10**4)
        if not script.exact:
            raise PuzzleError("prime() is written out as a formula only up to the limit of 100,000,000")
        return script

    def formula(self, deadline: Deadline) -> "Formula":
        from solekey.encoders.bit_blasting import bit_blast

        return bit_blast(self.puzzle, self.script(deadline), deadline)

    def cheapest_sieve(self, deadline: Deadline) -> Sieve | None:
        """None if even that one would meet too many partial keys."""
        puzzle, system = self.puzzle, lower(self.puzzle)
        if len(puzzle.letters) > puzzle.base:
            return Sieve.empty(deadline)
        if equation := equation_of(puzzle, system):
            return linear_sieve(equation, puzzle.base, deadline)
        if len(puzzle.symbols) > _MOST_SYMBOLS:
            return None
        from solekey.solvers.column_sieve import column_sieves

        rated = []
        for sieve in column_sieves(puzzle, system, deadline):
            if perm(puzzle.base, len(puzzle.letters)) * puzzle.base ** len(puzzle.blanks) <= perm(10):
                return sieve
            rated.append((sieve.estimate(), sieve))
            if rated[0][0].nodes < _BUDGET_WITH_BLANKS / 10:
                break
        estimate, sieve = min(rated, key=lambda pair: pair[0])
        budget = _BUDGET_WITH_BLANKS if len(puzzle.blanks) > len(puzzle.letters) else _BUDGET_FOR_LETTERS
        return sieve if _affordable(estimate, budget) else None


@dataclass(slots=True)
class WordProblem:
    puzzle: Codeword
    lexicon: "Lexicon"
    sieve: bool = True

    @property
    def alphabet(self) -> str:
        return self.lexicon.alphabet

    def keeping(self, assertions: Collection[Assertion]) -> "WordProblem":
        return replace(self, puzzle=self.puzzle.keeping(assertions))

    def vouching(self, words: Collection[str]) -> "WordProblem":
        return replace(self, lexicon=self.lexicon.vouching(words))

    def solved_by(self, keys: Sequence[Key]) -> bool:
        return check.solve_codeword(self.puzzle, keys, self.lexicon)

    def backend(self, deadline: Deadline) -> Backend:
        if not self.sieve:
            return self.solver(deadline)
        tables = tables_of(self.puzzle, self.lexicon)
        if tables.slots > tables.letters:
            return Sieve.empty(deadline)
        from solekey.solvers.pruning import prune
        from solekey.solvers.word_sieve import word_sieve

        sieve, nodes = word_sieve(tables, deadline)
        if nodes < _BUDGET_PER_SOLUTION:
            return sieve
        tables = prune(self._narrowed(tables), deadline)
        sieve, _ = word_sieve(tables, deadline)
        return sieve if _affordable(sieve.estimate(), _BUDGET_FOR_WORDS) else self.solver(deadline, tables)

    def _narrowed(self, tables: Tables) -> Tables:
        """With only the words that agree with the givens."""
        return tables.narrowed(demand.placements[0] for demand in tables.demands[: len(self.puzzle.givens)])

    def formula(self, deadline: Deadline, pruned: Tables | None = None) -> "Formula":
        from solekey.encoders.word_cnf import encode

        tables = pruned or self._narrowed(tables_of(self.puzzle, self.lexicon))
        return encode(tables, self.puzzle.symbols, self.alphabet, deadline)

    def solver(self, deadline: Deadline, pruned: Tables | None = None) -> Solver:
        from solekey.solvers.cadical import SatSolver

        uses = Counter(slot for entry in self.puzzle.checked for slot in entry.slots)
        order = sorted(range(len(self.puzzle.symbols)), key=lambda slot: -uses[slot])
        # The words were narrowed by the givens, which so have a share in any clash.
        blamed = self.puzzle.givens if uses else ()
        return SatSolver(self.formula(deadline, pruned), deadline, order, blamed)


Problem: TypeAlias = DigitProblem | WordProblem


def spelt(block: Block, alphabet: str) -> list[Key]:
    letters, width = block.tobytes().decode("latin-1").translate(alphabet), block.shape[1]
    return [letters[start : start + width] for start in range(0, len(letters), width)]
