"""What can be told from the equation of one column, or of two together."""

from collections.abc import Collection, Iterator
from math import gcd
from typing import NamedTuple

from solekey.explain.arithmetic.route.equations import as_link, divided_up, simplified
from solekey.explain.arithmetic.route.fillings import few_fillings
from solekey.explain.arithmetic.route.inference import Inference, fixing, from_ways
from solekey.model.deductions import Alike, Domains, Equation, Link, Remainder, Side, Size, Solved, Term, Ways, is_carry

# A person lists the ways of no more unknowns than this.
_MOST_UNKNOWNS = 4


class _Open(NamedTuple):
    """What is left of an equation when the known values are put in."""

    equation: Equation
    unknowns: list[str]
    # The same as terms and a number that come to 0, so those from the right side are negative.
    terms: list[Term]
    number: int
    is_linear: bool


def _spread(term: Term, domains: Domains) -> int:
    low = high = abs(term.times)
    for name in term.unknowns:
        low, high = low * domains[name][0], high * domains[name][-1]
    return high - low


class Column:
    """Each public method that gives inferences is a technique."""

    def __init__(self, equation: Equation, base: int, letters: Collection[str]) -> None:
        self._equation = simplified(equation, {})
        self.unknowns = self._equation.unknowns
        self._base = base
        self._letters = letters
        self._opened: dict[tuple[tuple[str, int], ...], _Open] = {}
        # Its techniques are asked in turn about the same domains, which never change once they are made.
        self._last: tuple[Domains, _Open] | None = None

    def _open(self, domains: Domains) -> _Open:
        if self._last and self._last[0] is domains:
            return self._last[1]
        known = tuple([(name, domains[name][0]) for name in self.unknowns if len(domains[name]) == 1])
        if known not in self._opened:
            equation = simplified(self._equation, dict(known))
            signed = [*equation.left, *(Term(-times, unknowns) for times, unknowns in equation.right)]
            terms = [term for term in signed if term.unknowns]
            number = sum(term.times for term in signed if not term.unknowns)
            is_linear = all(len(term.unknowns) == 1 for term in terms)
            self._opened[known] = _Open(equation, equation.unknowns, terms, number, is_linear)
        self._last = domains, self._opened[known]
        return self._last[1]

    def solve(self, domains: Domains) -> list[Inference]:
        """Works out one unknown, or a digit and the carry that go with a known total."""
        equation, unknowns, terms, number, is_linear = self._open(domains)
        if len(terms) > 2 or not is_linear:
            return []
        if not terms:
            return [Inference(Solved(equation, {}), {})] if number else []
        if len(terms) == 1:
            value, left_over = divmod(-number, terms[0].times)
            values = {} if left_over else {unknowns[0]: value}
        else:
            units, tens = sorted(terms, key=lambda term: abs(term.times))
            if is_carry(units.unknowns[0]) or (units.times, tens.times) != (-1, -self._base) or number < 0:
                return []
            values = {units.unknowns[0]: number % self._base, tens.unknowns[0]: number // self._base}
            if number % self._base == number // self._base and all(name in self._letters for name in values):
                return []
        return [fixing(Solved(equation, values), values, domains)]

    def size(self, domains: Domains) -> list[Inference]:
        equation, _, terms, _, _ = self._open(domains)
        # A term can be limited only if it varies by more than the slack between the sides.
        widest = max([_spread(term, domains) for term in terms], default=0)
        found: dict[str, Inference] = {}
        for large, small in (equation, equation[::-1]):
            # One side at its most, against the other at its least.
            most, least = self._extreme(large, True, domains), self._extreme(small, False, domains)
            slack = most - least
            if slack >= widest:
                continue
            for own, reach, at_most in ((small, most, True), (large, least, False)):
                for name, inference in self._limits(equation, own, reach, slack, at_most, domains):
                    if name not in found or len(inference.reduced[name]) < len(found[name].reduced[name]):
                        found[name] = inference
        return list(found.values())

    def _limits(
        self, equation: Equation, own: Side, reach: int, slack: int, at_most: bool, domains: Domains
    ) -> Iterator[tuple[str, Inference]]:
        """The most, or the least, that each unknown of one side can be, given the other side's extreme."""
        for index, term in enumerate(own):
            if not term.unknowns or _spread(term, domains) <= slack:
                continue
            rest = self._extreme(own[:index] + own[index + 1 :], not at_most, domains)
            for place, name in enumerate(term.unknowns):
                times = term.times
                if len(term.unknowns) == 2:
                    times *= domains[term.unknowns[1 - place]][0 if at_most else -1]
                if not times:
                    continue
                domain = domains[name]
                if at_most:
                    limit = (reach - rest) // times
                    if limit >= domain[-1]:
                        continue
                    kept = [value for value in domain if value <= limit]
                else:
                    limit = divided_up(reach - rest, times)
                    if limit <= domain[0]:
                        continue
                    kept = [value for value in domain if value >= limit]
                reason = Size(equation, term, at_most, limit, reach, rest)
                yield name, Inference(reason, {name: tuple(kept)})

    def _extreme(self, side: Side, largest: bool, domains: Domains) -> int:
        """The most or the least that a side can be, given that its letters differ."""
        end = -1 if largest else 0
        total = of_letters = 0
        letters = []
        for times, unknowns in side:
            value = times
            for name in unknowns:
                value *= domains[name][end]
            total += value
            if len(unknowns) == 1 and unknowns[0] in self._letters:
                letters.append((times, domains[unknowns[0]]))
                of_letters += value
        if len(letters) < 2 or len({domain[end] for _, domain in letters}) == len(letters):
            return total
        # At best the letter that counts most gets the best digit that any of them can have, and so on down.
        digits = sorted({digit for _, domain in letters for digit in domain}, reverse=largest)
        letters.sort(reverse=True)
        shared = sum([times * digit for (times, _), digit in zip(letters, digits)])
        if len(digits) >= len(letters) and (shared < of_letters if largest else shared > of_letters):
            return total - of_letters + shared
        return total

    def remainder(self, domains: Domains) -> list[Inference]:
        """Parity, last digits and the like."""
        equation, _, terms, number, _ = self._open(domains)
        multiples = [term.times for term in terms]
        found = []
        for index, (times, unknowns) in enumerate(terms):
            modulus = gcd(*multiples[:index], *multiples[index + 1 :])
            if modulus < 2 or len(unknowns) > 1:
                continue
            name = unknowns[0]
            kept = tuple([value for value in domains[name] if (times * value + number) % modulus == 0])
            if kept != domains[name]:
                remainder = (-number if times > 0 else number) % modulus
                reason = Remainder(equation, Term(abs(times), unknowns), modulus, remainder)
                found.append(Inference(reason, {name: kept}))
        return found

    def alike(self, domains: Domains) -> list[Inference]:
        """Rules out what would give a letter on the left the same digit as one on the right."""
        equation, _, terms, number, is_linear = self._open(domains)
        terms = [term for term in terms if term.times % self._base]
        if not is_linear or len(terms) > 3:
            return []
        lefts = [term for term in terms if term.times == 1 and term.unknowns[0] in self._letters]
        rights = [term for term in terms if term.times == -1 and term.unknowns[0] in self._letters]
        found = []
        for left in lefts:
            for right in rights:
                letters = (left.unknowns[0], right.unknowns[0])
                others = [term for term in terms if term not in (left, right)]
                if not others:
                    return [] if number % self._base else [Inference(Alike(equation, letters, ()), {})]
                times, (name,) = others[0]
                bad = tuple(value for value in domains[name] if (times * value + number) % self._base == 0)
                if bad:
                    kept = tuple(value for value in domains[name] if value not in bad)
                    found.append(Inference(Alike(equation, letters, bad), {name: kept}))
        return found

    def ways(self, domains: Domains) -> list[Inference]:
        """Lists the ways to fill it in, if they are few."""
        ways = self._fillings(domains)
        return [] if ways is None else from_ways(self._open(domains).equation, ways, domains)

    def linked_ways(self, other: "Column", number: int, domains: Domains) -> list[Inference]:
        """The same, but for those that go against the link that is left of another column."""
        link, own = other.link(number, domains), self._open(domains)
        if not link or (link.larger in own.unknowns) == (link.smaller in own.unknowns):
            return []
        here, there, gap = link.smaller, link.larger, link.gap
        if there in own.unknowns:
            here, there, gap = there, here, -gap
        ways, spoilt = [], []
        for way in self._fillings(domains) or ():
            digit = way[here] + gap
            is_taken = there in self._letters and any(way[name] == digit for name in way if name in self._letters)
            if is_taken or digit not in domains[there]:
                spoilt.append(way | {there: digit})
            else:
                ways.append(way | {there: digit})
        if not spoilt:
            return []
        reason = Ways(own.equation, tuple(ways), link, tuple(spoilt))
        return [Inference(reason, inference.reduced) for inference in from_ways(own.equation, ways, domains)]

    def link(self, number: int, domains: Domains) -> Link | None:
        opened = self._open(domains)
        return as_link(opened.equation, number) if len(opened.terms) == 2 else None

    def _fillings(self, domains: Domains) -> list[dict[str, int]] | None:
        _, unknowns, terms, number, _ = self._open(domains)
        # The two unknowns of a product are taken in as one.
        most = _MOST_UNKNOWNS + 1 if len(terms) < len(unknowns) else _MOST_UNKNOWNS
        if not unknowns or len(unknowns) > most:
            return None
        found = few_fillings(terms, number, domains, self._letters)
        if found is None:
            return None
        return [dict(zip(unknowns, row)) for row in sorted([way[name] for name in unknowns] for way in found)]
