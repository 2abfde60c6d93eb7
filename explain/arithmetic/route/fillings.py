"""The ways to fill in a column's equation, where they are few enough for a person to list."""

from collections.abc import Collection
from typing import TypeAlias

from solekey.explain.arithmetic.route.inference import MOST_WAYS
from solekey.model.deductions import Domain, Domains, Term

# What a blank or a carry takes from the letters.
_NO_DIGIT = -1
# An unknown, its multiple and domain, whether it is a letter, and the least and most that the terms after it come to.
_Choice: TypeAlias = tuple[str, int, Domain, bool, int, int]


class _TooManyError(Exception):
    pass


def few_fillings(
    terms: list[Term], number: int, domains: Domains, letters: Collection[str]
) -> list[dict[str, int]] | None:
    """The values with which the terms and the number come to 0, and letters differ. None if there are too many."""
    filler = _Filler(domains, letters)
    try:
        filler.fill(terms, number)
    except _TooManyError:
        return None
    return filler.ways


class _Filler:
    def __init__(self, domains: Domains, letters: Collection[str]) -> None:
        self._domains = domains
        self._letters = letters
        self.ways: list[dict[str, int]] = []
        # The way so far, and the digits that its letters have.
        self._way: dict[str, int] = {}
        self._taken: list[int] = []

    def fill(self, terms: list[Term], number: int) -> None:
        factor = next((unknowns[1] for _, unknowns in terms if len(unknowns) == 2), None)
        if factor is None:
            self._fill_linear({unknowns[0]: times for times, unknowns in terms}, number)
            return
        # A product is linear once one of its factors is chosen.
        for value in self._domains[factor]:
            if factor in self._letters and value in self._taken:
                continue
            self._way[factor] = value
            self._taken.append(value if factor in self._letters else _NO_DIGIT)
            self.fill(*_put_in(terms, number, factor, value))
            self._taken.pop()

    def _fill_linear(self, multiples: dict[str, int], number: int) -> None:
        """The largest multiple first, and each only where the later ones can still make up the difference."""
        plan: list[_Choice] = []
        low = high = 0
        for name in sorted(multiples, key=lambda name: abs(multiples[name])):
            times, domain = multiples[name], self._domains[name]
            plan.append((name, times, domain, name in self._letters, low, high))
            low += times * domain[0 if times > 0 else -1]
            high += times * domain[-1 if times > 0 else 0]
        if not low <= -number <= high:
            return
        if plan:
            self._choose(plan, len(plan) - 1, -number)
        else:
            self._keep()

    def _choose(self, plan: list[_Choice], place: int, missing: int) -> None:
        """Values for the plan's unknowns from this place down, with which their terms come to what is missing."""
        name, times, domain, is_letter, low, high = plan[place]
        taken = self._taken
        if not place and times:
            # The last unknown can be worked out.
            value, left_over = divmod(missing, times)
            if not left_over and value in domain and not (is_letter and value in taken):
                self._way[name] = value
                self._keep()
            return
        for value in domain:
            rest = missing - times * value
            if low <= rest <= high and not (is_letter and value in taken):
                self._way[name] = value
                if place:
                    taken.append(value if is_letter else _NO_DIGIT)
                    self._choose(plan, place - 1, rest)
                    taken.pop()
                else:
                    self._keep()

    def _keep(self) -> None:
        self.ways.append(dict(self._way))
        if len(self.ways) > MOST_WAYS:
            raise _TooManyError


def _put_in(terms: list[Term], number: int, name: str, value: int) -> tuple[list[Term], int]:
    """Like terms are gathered. One that comes to 0 stays, since its unknown still needs a value."""
    net: dict[tuple[str, ...], int] = {(): number}
    for times, unknowns in terms:
        if name in unknowns:
            times *= value ** unknowns.count(name)
            unknowns = tuple([other for other in unknowns if other != name])
        net[unknowns] = net.get(unknowns, 0) + times
    number = net.pop(())
    return [Term(times, unknowns) for unknowns, times in net.items()], number
