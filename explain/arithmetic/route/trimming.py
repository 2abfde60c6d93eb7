"""Works back from the digits that were found, to the deductions that they need and the fewest facts for each."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from solekey.explain.arithmetic.route.board import Deduction, DigitBoard
from solekey.explain.arithmetic.route.equations import as_link, simplified
from solekey.explain.arithmetic.route.inference import Inference
from solekey.explain.arithmetic.route.premises import Premise, Support
from solekey.model.deductions import Facts, OutOfReach, Size, Ways


class Kept(NamedTuple):
    """A deduction that is needed, made again from only the facts that it needs."""

    deduction: Deduction
    inference: Inference
    facts: Facts
    sources: list[Deduction]
    # Each case's supposition and deductions.
    cases: list[tuple[dict[str, int], list["Kept"]]]


# The deductions that are needed, each with the values of each unknown that it must rule out.
_Needs: TypeAlias = dict[Deduction, dict[str, set[int]]]


def trimmed(board: DigitBoard, wanted: Collection[str]) -> list[Kept]:
    """The deductions that settle these symbols."""
    grounds: dict[Deduction, Support] = {}
    first = _Trimmer(board, wanted, {}, grounds)
    first.route(board)
    # Working backwards, it learns too late that a fact will be shown anyway. The second time it knows.
    return _Trimmer(board, wanted, first.needed, grounds).route(board)


class _Trimmer:
    def __init__(
        self, board: DigitBoard, wanted: Collection[str], shown_anyway: _Needs, grounds: dict[Deduction, Support]
    ) -> None:
        self._grounds = grounds
        self._shown_anyway = shown_anyway
        self.needed: _Needs = {}
        for deduction in board.trail:
            for name, values in deduction.inference.reduced.items():
                if name in wanted and len(values) == 1:
                    self.needed.setdefault(deduction, {})[name] = set()

    def route(self, board: DigitBoard) -> list[Kept]:
        if board.failed:
            self.needed[board.trail[-1]] = {}
        kept = []
        for deduction in reversed(board.trail[board.start :]):
            if deduction in self.needed:
                board.work.deadline.check()
                kept.append(self._kept(deduction, board))
        return kept[::-1]

    def _again(self, deduction: Deduction, premises: list[Premise]) -> Inference | None:
        """The inference from these premises alone, if it still shows all that is needed."""
        original, needs = deduction.inference, self.needed[deduction]
        for inference in self._grounds[deduction].infer(premises):
            if original.fails:
                if inference.fails:
                    return inference
            elif all(_shows(inference, original, name, values) for name, values in needs.items()):
                needed = {name: values for name, values in inference.reduced.items() if name in needs}
                return Inference(inference.reason, needed)
        return None

    def _is_free(self, premise: Premise) -> bool:
        """Whether the route has it anyway."""
        name, source = premise.name, premise.source
        return not source or name in self.needed.get(source, ()) or name in self._shown_anyway.get(source, ())

    def _is_stated(self, premise: Premise) -> bool:
        """Whether the route says all of it anyway."""
        if not premise.source:
            return True
        return self._shown_anyway.get(premise.source, {}).get(premise.name, set()).issuperset(premise.values)

    def _dropping_order(self, premise: Premise) -> tuple[bool, bool, int]:
        """First those that would need a step of their own, the latest first. Digits that are taken go last."""
        position = premise.source.position if premise.source else 0
        return self._is_free(premise), premise.settles, -position

    def _fewest(self, deduction: Deduction, everything: list[Premise]) -> tuple[list[Premise], Inference]:
        premises, inference = everything, self._again(deduction, everything)
        assert inference, "a deduction follows from all that was known"
        linking = _linking(deduction, everything)
        for premise in sorted(premises, key=self._dropping_order):
            is_free = self._is_free(premise) or (premise.settles and premise.name in linking)
            if is_free and premise.settles and premise.name in deduction.rule.unknowns and deduction.rule.place.clue:
                # A reader expects to see it put in.
                continue
            fewer = premises.copy()
            fewer.remove(premise)
            again = self._again(deduction, fewer)
            if again and not (is_free and again.ways_listed > inference.ways_listed):
                premises, inference = fewer, again

        # A list of what T can be, or a bound, would puzzle the reader if it had a digit that T is known not to be.
        if isinstance(inference.reason, Ways | Size | OutOfReach):
            listed = {premise.name for premise in premises if premise.source and not premise.settles}
            limits = [each for each in everything if each.name in listed and not each.settles and self._is_stated(each)]
            fuller = [each for each in everything if each in premises or each in limits]
            if again := self._again(deduction, fuller):
                return fuller, again
        return premises, inference

    def _kept(self, deduction: Deduction, board: DigitBoard) -> Kept:
        cases = [(case.supposed, self.route(case)) for case in deduction.cases]
        if deduction not in self._grounds:
            self._grounds[deduction] = Support(deduction, board)
        premises, inference = self._fewest(deduction, self._grounds[deduction].premises)
        premises = _without_superseded(premises)
        for premise in premises:
            if premise.source:
                self.needed.setdefault(premise.source, {}).setdefault(premise.name, set()).update(premise.values)
        sources = [premise.source for premise in premises if premise.source]
        return Kept(deduction, inference, self._facts(deduction, premises), sources, cases)

    def _facts(self, deduction: Deduction, premises: list[Premise]) -> Facts:
        names = deduction.rule.unknowns
        settled = {premise.name: min(premise.values) for premise in premises if premise.settles}
        known = {name: value for name, value in settled.items() if name in names}
        taken = sorted(value for name, value in settled.items() if name not in names)
        earlier = [premise for premise in premises if premise.source and not premise.settles]
        domains = self._grounds[deduction].domains(earlier)
        narrowed = {name: domains[name] for name in names if any(premise.name == name for premise in earlier)}
        leading = [premise.name for premise in premises if not premise.source and not premise.settles]
        return Facts(known, narrowed, tuple(taken), leading=tuple(leading))


def _linking(deduction: Deduction, premises: list[Premise]) -> list[str]:
    """The unknowns of the one of two columns that is down to a link. It is easier to read with their values put in."""
    place = deduction.rule.place
    if len(place.equations) != 2:
        return []
    known = {premise.name: premise.values[0] for premise in premises if premise.settles}
    links = (each for number, each in zip(place.columns, place.equations) if as_link(simplified(each, known), number))
    return next((each.unknowns for each in links), [])


def _shows(inference: Inference, original: Inference, name: str, barred: Collection[int]) -> bool:
    """Whether it settles the unknown if the original did, and otherwise rules out the barred values."""
    if name not in inference.reduced:
        return False
    if len(original.reduced[name]) == 1:
        return inference.reduced[name] == original.reduced[name]
    return not any(value in barred for value in inference.reduced[name])


def _superseding(later: Premise, earlier: Premise) -> Premise | None:
    """One premise for both, if the later deduction rules out the earlier one's values too."""
    name, source = later.name, later.source
    if name != earlier.name or not source or not earlier.source or later.settles or source.cases:
        return None
    barred = {*later.values, *earlier.values}
    wider = source.before | {name: tuple(sorted(barred.union(source.before[name])))}
    if any(_shows(inference, source.inference, name, barred) for inference in source.rule.infer(wider)):
        return replace(later, values=tuple(sorted(barred)))
    return None


def _without_superseded(premises: list[Premise]) -> list[Premise]:
    """Once N is shown to be at least 6, the step that showed it to be at least 3 is not needed."""
    kept: list[Premise] = []
    for premise in reversed(premises):
        for index, later in enumerate(kept):
            if both := _superseding(later, premise):
                kept[index] = both
                break
        else:
            kept.append(premise)
    return kept[::-1]
