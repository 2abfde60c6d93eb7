"""A trimmed route as numbered steps."""

from collections.abc import Iterator
from dataclasses import replace

from solekey.explain.arithmetic.route.board import Deduction
from solekey.explain.arithmetic.route.rules import Rulebook
from solekey.explain.arithmetic.route.trimming import Kept
from solekey.model.assertions import Clue
from solekey.model.cryptarithm import symbols_in
from solekey.model.deductions import Argument, Domain, Domains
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
        # What the reader has been told of each unknown.
        self._told: Domains = {}
        self._worked_in: frozenset[Clue | None] = frozenset()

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
            before = self._told, self._worked_in
            for supposed, route in kept.cases:
                suppose = {self._name(name): value for name, value in supposed.items()}
                cases.append(Case(suppose, tuple(map(self.step, _groups(route)))))
                self._told, self._worked_in = before
            arguments.append(self._argument(kept))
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
        # A deduction may need less than the reader knows, and must not seem to take that back.
        narrowed = {name: self._within_told(name, values) for name, values in kept.facts.narrowed.items()}
        facts = replace(kept.facts, narrowed=narrowed)
        self._told = self._told | {name: self._within_told(name, values) for name, values in inference.reduced.items()}
        is_first_look = rule.place.clue not in self._worked_in
        if rule.place.equations and rule.place.clue and max(rule.place.columns) > rule.place.clue.stage.brought_down:
            self._worked_in |= {rule.place.clue}
        return Argument(rule.place, inference.reason, facts, inference.reduced, inference.fails, carries, is_first_look)

    def _within_told(self, name: str, values: Domain) -> Domain:
        return tuple(value for value in values if value in self._told.get(name, values))


def _looked_at(argument: Argument) -> list[str]:
    place = argument.place
    if place.equations:
        return list(dict.fromkeys(name for equation in place.equations for name in equation.unknowns))
    return symbols_in(place.clue.relation) if place.clue else list(argument.reduced)
