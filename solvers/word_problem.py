"""A codeword with its words as a problem: whether the sieve takes it, or a solver."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Self

from solekey.encoders.cnf import Formula
from solekey.encoders.words.one_hot import encode_without_entries, encode_words
from solekey.encoders.words.tables import Placement, Tables, tables_of
from solekey.model import check
from solekey.model.assertions import Assertion, Key
from solekey.model.codeword import Codeword
from solekey.model.deadline import Deadline
from solekey.solvers.backend import Backend, Solver
from solekey.solvers.problem import BUDGET_PER_SOLUTION, is_affordable
from solekey.solvers.sieves.frontier import Sieve
from solekey.solvers.sieves.pruning import prune
from solekey.solvers.sieves.words import word_sieve
from solekey.vocabulary.lexicon import Lexicon

# The partial keys that the sieve may meet before a solver is the better bet. On lists of two and three English entries
# it met about 20 million a second, so this is a second or two.
_BUDGET = 3e7


@dataclass(frozen=True, slots=True)
class WordProblem:
    puzzle: Codeword
    lexicon: Lexicon
    # Whether a sieve may be used.
    sieve: bool = True
    # None leaves it to MiniSat.
    solver_name: str | None = None

    @property
    def alphabet(self) -> str:
        return self.lexicon.alphabet

    @property
    def allowed(self) -> str:
        return self.alphabet

    @property
    def can_travel(self) -> bool:
        return False

    def keeping(self, assertions: Collection[Assertion]) -> Self:
        return replace(self, puzzle=self.puzzle.keeping(assertions))

    def allowing(self, words: Collection[str]) -> Self:
        return replace(self, lexicon=self.lexicon.allowing(words))

    def solved_by(self, keys: Sequence[Key]) -> bool:
        return check.solve_codeword(self.puzzle, keys, self.lexicon)

    def backend(self, deadline: Deadline) -> Backend:
        if not self.sieve:
            return self.solver(deadline)
        tables = tables_of(self.puzzle, self.lexicon)
        if tables.slots > tables.letters:
            return Sieve.empty(deadline)
        sieve, rough_nodes = word_sieve(tables, deadline)
        if rough_nodes < BUDGET_PER_SOLUTION:
            return sieve
        # Only a search that looks large is worth pruning, and then sampling for a better estimate.
        tables = prune(tables.narrowed(self._givens(tables)), deadline)
        sieve, _ = word_sieve(tables, deadline)
        if is_affordable(sieve.estimate(), _BUDGET):
            return sieve
        return self.solver(deadline, tables)

    def _givens(self, tables: Tables) -> list[Placement]:
        # The givens are the first assumptions, and each has one placement.
        return [given.placements[0] for given in tables.assumptions[: len(self.puzzle.givens)]]

    def formula(self, deadline: Deadline, pruned: Tables | None = None) -> Formula:
        tables = pruned or tables_of(self.puzzle, self.lexicon)
        return encode_words(tables.narrowed(self._givens(tables)), self.puzzle.symbols, self.alphabet, deadline)

    def solver(self, deadline: Deadline, pruned: Tables | None = None) -> Solver:
        from solekey.solvers.engines.entry_solver import EntrySolver
        from solekey.solvers.engines.sat_solver import SatSolver

        uses = Counter(slot for entry in self.puzzle.checked for slot in entry.slots)
        most_used_first = sorted(range(len(self.puzzle.symbols)), key=lambda slot: -uses[slot])
        # The words are narrowed by the givens, so those belong in any unsat core. With no words, nothing is.
        built_in = self.puzzle.givens if uses else ()
        name = self.solver_name or "minisat22"
        if name == "z3" or not uses:
            # Z3 reads a whole formula quickly, but takes further clauses slowly.
            return SatSolver(name, self.formula(deadline, pruned), deadline, most_used_first, built_in)
        tables = pruned or tables_of(self.puzzle, self.lexicon)
        # The compact form saves MiniSat time. On loose puzzles it cost CaDiCaL and Glucose thousands of conflicts.
        compact = name == "minisat22"
        formula = encode_without_entries(tables, self.puzzle.symbols, self.alphabet, deadline, compact)
        return EntrySolver(name, formula, deadline, most_used_first, built_in, tables.tables, self._givens(tables))
