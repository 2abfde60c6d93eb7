"""What was known when a deduction was made, and what its rule makes of only a part of that."""

from dataclasses import dataclass
from functools import lru_cache

from solekey.explain.arithmetic.route.board import Deduction, DigitBoard
from solekey.explain.arithmetic.route.inference import Inference
from solekey.model.deductions import Domain, Domains


@dataclass(eq=False, slots=True)
class Premise:
    """Values that an unknown cannot have, or the one that it has."""

    name: str
    values: Domain
    # None if the rules, a given or a supposition say so.
    source: Deduction | None
    # Whether it gives the one value, which no other letter can then have.
    settles: bool


@lru_cache(maxsize=10_000)
def _without(whole: Domain, barred: Domain) -> Domain:
    return tuple([value for value in whole if value not in barred])


class Support:
    """The premises of one deduction."""

    def __init__(self, deduction: Deduction, board: DigitBoard) -> None:
        self._book = board.book
        self._rule = deduction.rule
        self.premises = _premises(deduction, board)
        self._inferred: dict[tuple[Premise, ...], list[Inference]] = {}

    def infer(self, premises: list[Premise]) -> list[Inference]:
        """A route is trimmed twice, and the second time asks much the same."""
        asked = tuple(premises)
        if asked not in self._inferred:
            domains = self.domains(premises)
            settled = {premise.name for premise in premises if premise.settles}
            # A column or clue would be worked with a value that the reader was never told.
            is_untold = any(len(values) == 1 and name not in settled for name, values in domains.items())
            self._inferred[asked] = [] if is_untold and self._rule.place.clue else self._rule.infer(domains)
        return self._inferred[asked]

    def domains(self, premises: list[Premise]) -> Domains:
        letters, ranges = self._book.letters, self._book.ranges
        domains = {name: ranges[name] for name in self._rule.unknowns}
        known = {}
        taken: Domain = ()
        for premise in premises:
            name = premise.name
            if not premise.settles:
                domains[name] = _without(domains[name], premise.values)
                continue
            known[name] = premise.values
            if name in letters:
                taken += premise.values
        for name, domain in domains.items():
            if name in known:
                domains[name] = known[name]
            elif taken and name in letters:
                domains[name] = _without(domain, taken)
        return domains


def _premises(deduction: Deduction, board: DigitBoard) -> list[Premise]:
    """All that was known of its unknowns, and the letters whose digits they could not have."""
    names, before, puzzle = deduction.rule.unknowns, deduction.before, board.book.puzzle
    premises = [Premise(name, (0,), None, False) for name in names if name in board.book.nonzero]
    finders = {}
    for earlier in board.trail[: deduction.position]:
        if earlier.before is before:
            break
        for name, values in earlier.inference.reduced.items():
            if len(values) == 1:
                finders[name] = earlier
            elif name in names:
                premises.append(Premise(name, _without(earlier.before[name], values), earlier, False))
    others = puzzle.letters if board.book.letters.intersection(names) else ()
    for name in dict.fromkeys([*names, *others]):
        if name in deduction.settled:
            premises.append(Premise(name, before[name], finders.get(name), True))
    return premises
