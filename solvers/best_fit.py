"""The likeliest key of a codeword that the dictionary alone cannot solve, and how far it can be trusted."""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import inf, log
from typing import NamedTuple

from solekey.encoders.tables import Demand, Placement, demands_of
from solekey.model.assertions import Assertion, Key
from solekey.model.deadline import Deadline
from solekey.solvers.beam import likely_keys
from solekey.solvers.likelihood import FEWEST_ENTRIES, Judge, Rated
from solekey.solvers.problems import WordProblem

# How much likelier a fit must be, for each assertion that it breaks, before the assertion is doubted.
_DOUBTED_AT = log(1000)
# A letter is open while another is within this factor, and settled once all others are beyond the next.
_OPEN_WITHIN, _SETTLED_BEYOND = log(20), log(50)
_JUDGED, _MOST_PLACINGS = 60, 24


class Fit(NamedTuple):
    # Likeliest first.
    rated: list[Rated]
    # What it contradicts, being clearly better without.
    doubted: tuple[Assertion, ...] = ()
    # A better key, though not clearly, that contradicts something.
    dissent: Key | None = None

    @property
    def key(self) -> Key:
        return self.rated[0].key

    def likely_keys(self, within: float = _OPEN_WITHIN) -> list[Key]:
        return [key for score, key in self.rated if score > self.rated[0].score - within]

    def alternatives(self, within: float = _OPEN_WITHIN) -> dict[int, str]:
        """The slots that have more than one likely letter, and those letters."""
        letters = ["".join(dict.fromkeys(column)) for column in zip(*self.likely_keys(within))]
        return {slot: options for slot, options in enumerate(letters) if len(options) > 1}


def broken(demands: Sequence[Demand], key: Key, alphabet: str) -> list[Demand]:
    def holds(placement: Placement) -> bool:
        return all(key[slot] == alphabet[letter] for slot, letter in placement.items())

    return [demand for demand in demands if any(map(holds, demand.placements)) != demand.wanted]


def _merged(fixed: Placement, more: Placement) -> Placement | None:
    both = fixed | more
    return both if fixed.items() <= both.items() and len(set(both.values())) == len(both) else None


def keys_keeping(problem: WordProblem, deadline: Deadline, strict: bool = False) -> list[Key]:
    """Likely keys that keep to all that is asserted."""
    demands = demands_of(problem.puzzle, problem.alphabet)

    def searches(fixed: Placement, pending: list[Demand]) -> Iterator[list[Key]]:
        if pending:
            for placement in pending[0].placements:
                if (both := _merged(fixed, placement)) is not None:
                    yield from searches(both, pending[1:])
        else:
            keys = likely_keys(problem, fixed, deadline, strict)
            yield [key for key in keys if not broken(demands, key, problem.alphabet)]
            # A confirmed word that found no place by itself is tried in each.
            if keys and (missing := [d for d in broken(demands, keys[0], problem.alphabet) if d.wanted]):
                yield from searches(fixed, missing[:1])

    placed = [demand for demand in demands if demand.wanted and len(demand.placements) <= 1]
    return [key for keys in islice(searches({}, placed), _MOST_PLACINGS) for key in keys[:_JUDGED]]


def best_fit(problem: WordProblem, deadline: Deadline) -> Fit | None:
    """None if no key reads as the language."""
    judge, demands = Judge(problem), demands_of(problem.puzzle, problem.alphabet)
    # One wrong starter can give a plausible but wrong grid, so the first fit ignores what is asserted.
    free = Fit(judge.ranked(likely_keys(problem, {}, deadline)[:_JUDGED]))
    if not free.rated:
        return None
    against = broken(demands, free.key, problem.alphabet)
    if not against:
        kept = Fit([rated for rated in free.rated if not broken(demands, rated.key, problem.alphabet)])
    else:
        kept = Fit(judge.ranked(keys_keeping(problem, deadline)))
    credible = bool(kept.rated) and judge.is_credible(kept.key)
    if against and judge.is_credible(free.key):
        lead = free.rated[0].score - kept.rated[0].score if kept.rated else inf
        doubt = free._replace(doubted=tuple(demand.assertion for demand in against))
        if len(problem.puzzle.entries) >= FEWEST_ENTRIES:
            if lead > _DOUBTED_AT * len(against) or not credible:
                return doubt
            kept = kept._replace(dissent=free.key)
        elif len(against) == 1 and lead > 2 * _DOUBTED_AT and not free.alternatives(_SETTLED_BEYOND):
            return doubt
    return kept if credible else None
