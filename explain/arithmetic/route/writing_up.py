"""A trimmed route as numbered steps."""

from collections.abc import Iterator
from dataclasses import replace

from solekey.explain.arithmetic.route.board import Deduction
from solekey.explain.arithmetic.route.rules import Rulebook
from solekey.explain.arithmetic.route.trimming import Kept
from solekey.model.cryptarithm import symbols_in
from solekey.model.deductions import Argument, Domains, Facts
from solekey.model.steps import Case, Step

# A step with more deductions than this is too long to take in.
_MOST_JOINED = 3


def _sources(kept: Kept) -> Iterator[Deduction]:
    yield from kept.sources
    for _, route in kept.cases:
        for inner in route:
            yield from _sources(inner)


def _groups(route: list[Kept]) -> list[list[Kept]]:
    """Deductions in a row from the same column make one step."""
    groups: list[list[Kept]] = []
    for kept in route:
        place = kept.deduction.rule.place
        if groups and place.clue and groups[-1][0].deduction.rule.place == place and len(groups[-1]) < _MOST_JOINED:
            groups[-1].append(kept)
        else:
            groups.append([kept])
    return groups


class Writer:
    def __init__(self, book: Rulebook) -> None:
        self._book = book
        self._puzzle = book.puzzle
        self._numbers: dict[Deduction, int] = {}
        self._concluded: dict[Deduction, Domains] = {}

    def steps(self, route: list[Kept]) -> Iterator[Step]:
        for number, group in enumerate(_groups(route), 1):
            yield self.step(group)
            self._numbers |= {kept.deduction: number for kept in group}

    def step(self, group: list[Kept]) -> Step:
        puzzle = self._puzzle
        arguments, cases = [], []
        finds: dict[str, int] = {}
        rules_out: dict[str, list[int]] = {}
        for kept in group:
            arguments.append(self._argument(kept))
            for supposed, route in kept.cases:
                suppose = {self._name(name): value for name, value in supposed.items()}
                cases.append(Case(suppose, tuple(map(self.step, _groups(route)))))
            if kept.inference.fails:
                continue
            for name, values in kept.inference.reduced.items():
                shown = self._name(name)
                if name not in self._book.carries and len(kept.deduction.inference.reduced[name]) == 1:
                    finds[shown] = values[0]
                    rules_out.pop(shown, None)
                else:
                    barred = set(self._book.ranges[name]) - set(values)
                    rules_out[shown] = sorted(barred.union(rules_out.get(shown, ())))
        last = arguments[-1]
        uses = {self._numbers[source] for kept in group for source in _sources(kept) if source in self._numbers}
        return Step(
            finds,
            tuple(arguments),
            symbols=tuple(puzzle.name_of(name) for name in _looked_at(last) if name not in self._book.carries),
            columns=last.place.columns,
            uses=tuple(sorted(uses)),
            rules_out=rules_out,
            cases=tuple(cases),
        )

    def _name(self, unknown: str) -> str:
        return unknown if unknown in self._book.carries else self._puzzle.name_of(unknown)

    def _argument(self, kept: Kept) -> Argument:
        rule, inference = kept.deduction.rule, kept.inference
        names = [*rule.unknowns, *(name for equation in rule.place.equations for name in equation.unknowns)]
        carries = {name: self._book.carries[name] for name in names if name in self._book.carries}
        facts = self._as_concluded(kept)
        self._concluded[kept.deduction] = inference.reduced
        return Argument(rule.place, inference.reason, facts, inference.reduced, inference.fails, carries)

    def _as_concluded(self, kept: Kept) -> Facts:
        """Its facts as the reader met them, which may say more than it needs."""
        narrowed = dict(kept.facts.narrowed)
        for source in kept.sources:
            for name, values in self._concluded[source].items():
                if name in narrowed:
                    narrowed[name] = tuple(value for value in narrowed[name] if value in values)
        return replace(kept.facts, narrowed=narrowed)


def _looked_at(argument: Argument) -> list[str]:
    place = argument.place
    if place.equations:
        return list(dict.fromkeys(name for equation in place.equations for name in equation.unknowns))
    return symbols_in(place.clue.relation) if place.clue else list(argument.reduced)
