"""What is known at one point of the route, and the deductions that led there."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, field
from functools import partial
from math import inf, prod
from typing import Self

from solekey.explain.arithmetic.route.inference import Inference
from solekey.explain.arithmetic.route.letter_techniques import left_over
from solekey.explain.arithmetic.route.rules import LISTING, READING_OFF, Rule, Rulebook
from solekey.model.deadline import Deadline
from solekey.model.deductions import CluePart, Domains
from solekey.model.puzzle import given_values

# A rule costs a unit of work for each of its unknowns, and about this many rules can be looked up for one unit.
_LOOKS_PER_UNIT = 20
# A narrowing that lists four ways must leave half as many keys as one that lists none, to be taken first.
_WAY_MARKUP = 0.25
# Among equally simple deductions, the order in which they are wanted.
_FAILS, _GOES_ON, _FINDS_DIGIT, _FINDS_CARRY, _NARROWS = range(5)


@dataclass(eq=False, slots=True)
class Deduction:
    rule: Rule
    inference: Inference
    # The domains from which it was made, the unknowns that were settled then, and how many deductions came before it.
    before: Domains
    settled: frozenset[str]
    position: int
    # For one that tries values, the board of each, which ends in a contradiction.
    cases: list["DigitBoard"] = field(default_factory=list)


class GivenUpError(Exception):
    """The route takes more work than its caller will spend."""


class WorkMeter:
    """Counts what a route has cost, so that its limits are the same on every machine."""

    def __init__(self, deadline: Deadline, most: float = inf) -> None:
        self.deadline = deadline
        self.done = 0
        self._most = most

    def check(self) -> None:
        self.deadline.check()
        if self.done > self._most:
            raise GivenUpError


class DigitBoard:
    def __init__(self, book: Rulebook, work: WorkMeter) -> None:
        puzzle = book.puzzle
        self.book = book
        self.work = work
        self.domains = dict(book.ranges)
        for symbol in puzzle.nonzero:
            self.domains[symbol] = tuple([digit for digit in self.domains[symbol] if digit])
        # The unknowns that have one value: given, supposed or deduced.
        self.settled = frozenset(name for name, carry in book.carries.items() if len(carry.values) == 1)
        self.trail: list[Deduction] = []
        # For a case: what it supposes, and where its own deductions start.
        self.supposed: dict[str, int] = {}
        self.start = 0
        self.failed = False
        for symbol, digit in given_values(puzzle).items():
            self._narrow({symbol: (puzzle.value_of(digit),)})

    def supposing(self, name: str, value: int) -> Self:
        case = copy(self)
        case.trail = list(self.trail)
        case.supposed, case.start = {name: value}, len(self.trail)
        case._narrow({name: (value,)})
        return case

    def _narrow(self, reduced: Domains) -> None:
        # A new dictionary, since deductions keep the old one.
        domains = self.domains = self.domains | reduced
        for name, values in reduced.items():
            if len(values) != 1:
                continue
            self.settled |= {name}
            if name in self.book.letters:
                for other in self.book.letters:
                    if other != name and values[0] in domains[other]:
                        domains[other] = tuple([digit for digit in domains[other] if digit != values[0]])

    def record(self, rule: Rule, inferences: list[Inference], cases: list["DigitBoard"] | None = None) -> None:
        before, settled = self.domains, self.settled
        for inference in inferences:
            self.trail.append(Deduction(rule, inference, before, settled, len(self.trail), cases or []))
            self.failed = inference.fails
            self._narrow(inference.reduced)

    def deduce(self, enough: Callable[["DigitBoard"], bool], narrows: bool = True) -> None:
        """Takes the simplest deduction, until there is none, or a contradiction, or `enough` says so.

        Without `narrows` it takes only those that settle something.
        """
        while not self.failed and not enough(self):
            self.work.check()
            found = self._left_over() or self._simplest(narrows)
            if not found:
                return
            self.record(*found)

    def _left_over(self) -> tuple[Rule, list[Inference]] | None:
        domains = self.domains
        few = [symbol for symbol in self.book.puzzle.symbols if len(domains[symbol]) < 2 and symbol not in self.settled]
        if not few:
            return None
        symbol = min(few, key=lambda symbol: len(domains[symbol]))
        rule = Rule(READING_OFF, CluePart(), [symbol], partial(left_over, symbol))
        return rule, rule.infer(domains)

    def _simplest(self, narrows: bool) -> tuple[Rule, list[Inference]] | None:
        """One that settles something if there is one, since a person does not note every limit along the way."""
        domains = self.domains
        last = self.trail[-1].rule.place if self.trail else None
        narrowing: list[Rule] = []
        for level, plain in enumerate(self.book.levels):
            if level > LISTING and narrowing:
                break
            rules = plain + self.book.linked_rules(domains) if level == LISTING else plain
            self.work.done += len(rules) // _LOOKS_PER_UNIT
            offers = []
            for rule in rules:
                inferences = rule.memory.get(rule.domains_of(domains))
                if inferences is None:
                    self.work.done += len(rule.unknowns)
                    self.work.deadline.check()
                    inferences = rule.infer(domains)
                for inference in inferences:
                    rank = self._rank(inference, rule.place is last)
                    if rank[0] == _NARROWS:
                        narrowing.append(rule)
                    else:
                        offers.append((rank, rule, inference))
            if offers:
                _, rule, best = min(offers, key=lambda offer: offer[0])
                return rule, [best]
        if not narrowing or not narrows:
            return None
        rule = min(narrowing, key=self._share_left)
        # Deductions that settle nothing do not affect one another, and it is quicker to take them together.
        return rule, rule.infer(domains)

    def _share_left(self, rule: Rule) -> float:
        """The share of the keys that a rule's inferences leave, marked up for each way that a reader must check."""
        inferences = rule.infer(self.domains)
        reduced = [each for inference in inferences for each in inference.reduced.items()]
        markup = 1 + _WAY_MARKUP * sum(inference.ways_listed for inference in inferences)
        return markup * prod([len(values) / len(self.domains[name]) for name, values in reduced])

    def _rank(self, inference: Inference, goes_on: bool) -> tuple[int, int]:
        ways = inference.ways_listed
        if inference.fails:
            return _FAILS, ways
        settled = [name for name, values in inference.reduced.items() if len(values) == 1]
        if not settled:
            return _NARROWS, ways
        if goes_on:
            return _GOES_ON, ways
        if all(name in self.book.carries for name in settled):
            return _FINDS_CARRY, ways
        return _FINDS_DIGIT, ways
