"""A SAT solver that is given a codeword one entry at a time.

A whole codeword has up to half a million clauses, and writing them takes far longer than solving them. But a few
entries are enough to force some letters, and most words of the other entries disagree with those. So after each entry
the solver is asked which letters are forced (the formula's backbone), and words that disagree are never encoded.
No word is left out for any other reason, so the solutions are those of the whole formula.
"""

from collections.abc import Iterator, Sequence
from time import perf_counter

from solekey.encoders.cnf import Formula
from solekey.encoders.words.one_hot import add_entry
from solekey.encoders.words.tables import EntryTable, Placement
from solekey.model.assertions import Assertion
from solekey.model.deadline import Deadline
from solekey.solvers.backend import Block
from solekey.solvers.engines.sat_solver import SatSolver

# An entry seems this many times smaller for each open slot that it shares with those already added, since it is then
# likelier to force a letter.
_SHARED_SLOT_WORTH = 2
_CLAUSES_BETWEEN_DEADLINE_CHECKS = 10_000


class EntrySolver(SatSolver):
    def __init__(
        self,
        name: str,
        formula: Formula,
        deadline: Deadline,
        order: Sequence[int],
        built_in: Sequence[Assertion],
        entries: Sequence[EntryTable],
        givens: Sequence[Placement],
    ) -> None:
        """`formula` has all but the entries. `givens` are taken as facts, so `built_in` must name them."""
        self._clause_count = len(formula.clauses)
        super().__init__(name, formula, deadline, order, built_in)
        self._deadline = deadline
        self._waiting = list(entries)
        # The slots of the entries added so far, less those whose letter is known.
        self._open: set[int] = set()
        self._known: Placement = {}
        for given in givens:
            self._settle(given)

    def blocks(self) -> Iterator[Block]:
        # Not before now, so that a key that was excluded can end the work early.
        while self._waiting:
            started = perf_counter()
            self._add_next_entry()
            if self._deadline.stats:
                self._deadline.stats.spent("encode", started)
            forced = self._forced_letters()
            if forced is None:
                return
            self._settle(forced)
        yield from super().blocks()

    def _add_next_entry(self) -> None:
        costs = [
            entry.word_count / _SHARED_SLOT_WORTH ** len(self._open.intersection(entry.slots))
            for entry in self._waiting
        ]
        entry = self._waiting.pop(costs.index(min(costs)))
        self._open.update(entry.slots)
        # Nor may a word give a known letter to a second slot. That test is slower, so it is made only once.
        entry = entry.narrowed(self._known)
        if entry.word_count:
            add_entry(self._formula, entry)
        else:
            self._formula.contradict("no-word")
        self._hand_over()

    def _forced_letters(self) -> Placement | None:
        """The letters that open slots have in every model. None if there is no model.

        Confirmed and rejected words are not assumed here, or an unsat core could not tell which of them it needed.
        """
        model = self._solver.solve([])
        if model is None:
            return None
        key = self._formula.values_in(model)
        unrefuted = {slot: key[slot] for slot in self._open}
        while unrefuted:
            some_differ = self._formula.fresh()
            differences = [-self._formula.variable(slot, letter) for slot, letter in unrefuted.items()]
            self._formula.clauses.append([-some_differ, *differences])
            self._hand_over()
            model = self._solver.solve([some_differ])
            if model is None:
                break
            key = self._formula.values_in(model)
            unrefuted = {slot: letter for slot, letter in unrefuted.items() if key[slot] == letter}
        return unrefuted

    def _settle(self, letters: Placement) -> None:
        """Makes these letters facts, for the solver and for the entries that are waiting."""
        self._known.update(letters)
        self._open.difference_update(letters)
        for slot, letter in letters.items():
            self._formula.clauses.append([self._formula.variable(slot, letter)])
            self._waiting = [each.with_letter(slot, letter) if slot in each.slots else each for each in self._waiting]
        # An entry whose letters are all known, and spell a word, has nothing left to say.
        self._waiting = [entry for entry in self._waiting if entry.slots or not entry.word_count]
        self._hand_over()

    def _hand_over(self) -> None:
        """Moves the formula's new clauses into the solver."""
        clauses, self._formula.clauses = self._formula.clauses, []
        for start in range(0, len(clauses), _CLAUSES_BETWEEN_DEADLINE_CHECKS):
            self._deadline.check()
            for clause in clauses[start : start + _CLAUSES_BETWEEN_DEADLINE_CHECKS]:
                self._solver.add(clause)
        self._clause_count += len(clauses)
        if self._deadline.stats:
            self._deadline.stats.formula_has(self._formula.variable_count, self._clause_count)
