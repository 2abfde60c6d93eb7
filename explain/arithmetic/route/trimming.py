"""Works back from the digits that were found, to the deductions that they need and the fewest facts for each."""

from collections.abc import Collection
from typing import NamedTuple

from solekey.explain.arithmetic.route.board import Board, Deduction
from solekey.explain.arithmetic.route.inference import Inference
from solekey.model.deductions import Domains, Facts, Ways


class Premise(NamedTuple):
    """Values that an unknown cannot have."""

    name: str
    values: Collection[int]
    # None if the rules, a given or a supposition say so.
    source: Deduction | None
    # Whether it leaves one value, which no other letter can then have.
    settles: bool


class Kept(NamedTuple):
    """A deduction that is needed, made again from only the facts that it needs."""

    deduction: Deduction
    inference: Inference
    facts: Facts
    sources: list[Deduction]
    # Each case's supposition and deductions.
    cases: list[tuple[dict[str, int], list["Kept"]]]


class Trimmer:
    def __init__(self, board: Board, wanted: Collection[str]) -> None:
        self._board = board
        self._book = board.book
        self._nonzero = board.book.puzzle.nonzero
        # The deductions that are needed so far, each with the unknowns for which it is.
        self._needed: dict[Deduction, set[str]] = {}
        for deduction in board.trail:
            for name, values in deduction.inference.leaves.items():
                if name in wanted and len(values) == 1:
                    self._needed.setdefault(deduction, set()).add(name)

    def route(self) -> list[Kept]:
        return self._trimmed(self._board)

    def _trimmed(self, board: Board) -> list[Kept]:
        if board.failed:
            self._needed[board.trail[-1]] = set()
        kept = []
        for deduction in reversed(board.trail[board.start :]):
            if deduction in self._needed:
                board.work.deadline.check()
                cases = [(case.supposed, self._trimmed(case)) for case in deduction.cases]
                kept.append(self._kept(deduction, self._premises(deduction, board), cases))
        return kept[::-1]

    def _premises(self, deduction: Deduction, board: Board) -> list[Premise]:
        """All that was known of its unknowns, and the letters whose digits they could not have."""
        names, before = deduction.rule.unknowns, deduction.before
        letters = self._book.letters
        premises = [Premise(name, (0,), None, False) for name in names if name in self._nonzero]
        finders = {}
        for earlier in board.trail[: deduction.position]:
            if earlier.before is before:
                break
            for name, values in earlier.inference.leaves.items():
                if len(values) == 1:
                    finders[name] = earlier
                elif name in names:
                    premises.append(Premise(name, set(earlier.before[name]) - set(values), earlier, False))
        others = self._book.puzzle.letters if letters.intersection(names) else ()
        for name in dict.fromkeys([*names, *others]):
            if name in deduction.settled:
                premises.append(Premise(name, before[name], finders.get(name), True))
        return premises

    def _domains(self, deduction: Deduction, premises: list[Premise]) -> Domains:
        letters = self._book.letters
        known = {premise.name: tuple(premise.values) for premise in premises if premise.settles}
        taken = {values[0] for name, values in known.items() if name in letters}
        barred = {name: set(taken) if name in letters else set() for name in deduction.rule.unknowns}
        for premise in premises:
            if not premise.settles:
                barred[premise.name].update(premise.values)
        ranges = self._book.ranges
        return {
            name: known.get(name) or tuple([value for value in ranges[name] if value not in values])
            for name, values in barred.items()
        }

    def _again(self, deduction: Deduction, premises: list[Premise]) -> Inference | None:
        """The inference from these premises alone, if it still shows all that is needed."""
        original = deduction.inference
        domains = self._domains(deduction, premises)
        for inference in deduction.rule.infer(domains):
            if original.fails:
                if inference.fails:
                    return inference
            elif all(_shows(inference, deduction, name) for name in self._needed[deduction]):
                leaves = {name: values for name, values in inference.leaves.items() if name in self._needed[deduction]}
                return Inference(inference.reason, leaves)
        return None

    def _is_free(self, premise: Premise) -> bool:
        """Whether the route has it anyway."""
        return premise.source is None or premise.name in self._needed.get(premise.source, ())

    def _kept(
        self, deduction: Deduction, premises: list[Premise], cases: list[tuple[dict[str, int], list[Kept]]]
    ) -> Kept:
        inference = self._again(deduction, premises)
        assert inference, "a deduction follows from all that was known"
        # First those that would need a step of their own, the latest first. Digits that are taken go last.
        order = sorted(premises, key=lambda p: (self._is_free(p), p.settles, -p.source.position if p.source else 0))
        for premise in order:
            is_free = self._is_free(premise)
            if is_free and premise.settles and premise.name in deduction.rule.unknowns and deduction.rule.place.clue:
                continue
            fewer = [other for other in premises if other is not premise]
            again = self._again(deduction, fewer)
            if again and not (is_free and _ways(again) > _ways(inference)):
                premises, inference = fewer, again
        for premise in premises:
            if premise.source:
                self._needed.setdefault(premise.source, set()).add(premise.name)
        sources = [premise.source for premise in premises if premise.source]
        return Kept(deduction, inference, self._facts(deduction, premises), sources, cases)

    def _facts(self, deduction: Deduction, premises: list[Premise]) -> Facts:
        names = deduction.rule.unknowns
        settled = {premise.name: min(premise.values) for premise in premises if premise.settles}
        known = {name: value for name, value in settled.items() if name in names}
        taken = sorted(value for name, value in settled.items() if name not in names)
        earlier = [premise for premise in premises if premise.source and not premise.settles]
        domains = self._domains(deduction, earlier)
        narrowed = {name: domains[name] for name in names if any(premise.name == name for premise in earlier)}
        leading = [premise.name for premise in premises if not premise.source and not premise.settles]
        return Facts(known, narrowed, tuple(taken), tuple(leading))


def _shows(inference: Inference, deduction: Deduction, name: str) -> bool:
    """Whether it settles the unknown as the deduction did, or rules out as much."""
    if name not in inference.leaves:
        return False
    before, after = deduction.before[name], deduction.inference.leaves[name]
    if len(after) == 1:
        return inference.leaves[name] == after
    return all(value in after or value not in before for value in inference.leaves[name])


def _ways(inference: Inference) -> int:
    return len(inference.reason.ways) if isinstance(inference.reason, Ways) else 0
