"""A trimmed route as numbered steps."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from solekey.explain.arithmetic.route.board import Deduction
from solekey.explain.arithmetic.route.equations import as_link, simplified
from solekey.explain.arithmetic.route.rules import Rulebook
from solekey.explain.arithmetic.route.trimming import Kept
from solekey.model.assertions import Clue
from solekey.model.cryptarithm import symbols_in
from solekey.model.deductions import Argument, CluePart, Domain, Domains, Equation, Link, Size, Ways
from solekey.model.puzzle import given_values
from solekey.model.steps import Case, Step

# A step with more deductions than this is too long to take in.
_MOST_JOINED = 3


def _sources(kept: Kept) -> Iterator[Deduction]:
    yield from kept.sources
    for _, route in kept.cases:
        for inner in route:
            yield from _sources(inner)


def _link(kept: Kept) -> Link | None:
    """For a deduction from two columns, if that is all that is left of one."""
    place, reason = kept.deduction.rule.place, kept.inference.reason
    if isinstance(reason, Ways) and reason.link:
        return reason.link
    if len(place.equations) != 2:
        return None
    links = (as_link(simplified(each, kept.facts.known), n) for n, each in zip(place.columns, place.equations))
    return next(filter(None, links), None)


def _is_among(link: Link, others: Iterable[Link]) -> bool:
    """Two columns may leave the same link."""
    return any(link == other._replace(column=link.column) for other in others)


def _place(kept: Kept) -> CluePart:
    """A link is recalled as a fact, which leaves one column to look at."""
    place, link = kept.deduction.rule.place, _link(kept)
    if not link:
        return place
    own = 1 - place.columns.index(link.column)
    return CluePart(place.clue, (place.columns[own],), (place.equations[own],), turned=place.turned)


def _link_source(kept: Kept, link: Link) -> Deduction | None:
    """The deduction in the link's own column that left nothing else of it, if there is one."""
    place = kept.deduction.rule.place
    unknowns = place.equations[place.columns.index(link.column)].unknowns
    sources = [
        source for source in kept.sources if any(len(source.inference.reduced.get(n, ())) == 1 for n in unknowns)
    ]
    last = max(sources, key=lambda source: source.position, default=None)
    return last if last and (last.rule.place.clue, last.rule.place.columns) == (place.clue, (link.column,)) else None


def _groups(route: list[Kept]) -> list[list[Kept]]:
    """Deductions in a row from the same column make one step."""
    groups: list[list[Kept]] = []
    for kept in route:
        place = _place(kept)
        if groups and place.clue and _place(groups[-1][0]) == place and len(groups[-1]) < _MOST_JOINED:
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
        givens = given_values(self._puzzle)
        self._told: Domains = {symbol: (self._puzzle.value_of(digit),) for symbol, digit in givens.items()}
        self._worked_in: frozenset[Clue | None] = frozenset()
        # The links that are stated where they arise, and the limits on carries that need no more explaining.
        self._links: dict[Deduction, Link] = {}
        self._stated: list[Link] = []
        self._limits: set[int] = set()

    def steps(self, route: list[Kept]) -> Iterator[Step]:
        for kept in route:
            link = _link(kept)
            if link and not _is_among(link, self._links.values()) and (source := _link_source(kept, link)):
                self._links[source] = link
        for number, group in enumerate(_groups(route), 1):
            step = self.step(group)
            yield replace(step, reason=tuple(map(self._with_new_limit, step.reason)))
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
                self._told = self._told | {name: (value,) for name, value in supposed.items()}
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
        link = _link(kept)
        is_stated = link is not None and _is_among(link, self._stated)
        taken = tuple(told[0] for name, told in self._told.items() if len(told) == 1 and name in self._book.letters)
        facts = replace(kept.facts, narrowed=narrowed, all_taken=taken, link=link, is_link_stated=is_stated)
        self._told = self._told | {name: self._within_told(name, values) for name, values in inference.reduced.items()}
        is_first_look = rule.place.clue not in self._worked_in
        if rule.place.equations and rule.place.clue and max(rule.place.columns) > rule.place.clue.stage.brought_down:
            self._worked_in |= {rule.place.clue}
        leaves = self._links.get(kept.deduction)
        self._stated += [leaves] if leaves else []
        return Argument(
            _place(kept), inference.reason, facts, inference.reduced, inference.fails, carries, is_first_look, leaves
        )

    def _with_new_limit(self, argument: Argument) -> Argument:
        """Marks the first use of each limit on what a column can carry."""
        reason, facts = argument.reason, argument.facts
        if not isinstance(reason, Size):
            return argument
        own, other = reason.equation if reason.term in reason.equation.left else reason.equation[::-1]
        at_their_most = other if reason.at_most else tuple(term for term in own if term != reason.term)
        for name in Equation(at_their_most, ()).unknowns:
            carry = argument.carries.get(name)
            if carry and name not in facts.narrowed and carry.values[-1] not in self._limits:
                self._limits.add(carry.values[-1])
                return replace(argument, facts=replace(facts, new_limit=carry))
        return argument

    def _within_told(self, name: str, values: Domain) -> Domain:
        return tuple(value for value in values if value in self._told.get(name, values))


def _looked_at(argument: Argument) -> list[str]:
    place = argument.place
    if place.equations:
        return list(dict.fromkeys(name for equation in place.equations for name in equation.unknowns))
    return symbols_in(place.clue.relation) if place.clue else list(argument.reduced)
