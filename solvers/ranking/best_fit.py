"""The likeliest key of a codeword that the dictionary alone cannot solve, and how far it can be trusted."""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import inf, log
from typing import NamedTuple

from solekey.encoders.words.tables import Assumption, Placement, assumptions_of
from solekey.model.assertions import Assertion, Key
from solekey.model.deadline import Deadline
from solekey.solvers.ranking.beam import likely_keys
from solekey.solvers.ranking.likelihood import FEWEST_ENTRIES, Scored, Scorer
from solekey.solvers.word_problem import WordProblem

# How much likelier a fit must be, for each assertion that it breaks, before the assertion is doubted.
_DOUBTED_AT = log(1000)
# A letter is open while another is within this factor, and settled once all others are beyond the next.
_OPEN_WITHIN, _SETTLED_BEYOND = log(20), log(50)
_JUDGED, _MOST_PLACINGS = 60, 24


class Fit(NamedTuple):
    # Likeliest first.
    ranked: list[Scored]
    # What it contradicts, being clearly better without.
    doubted: tuple[Assertion, ...] = ()
    # A better key, though not clearly, that contradicts something.
    unconstrained_key: Key | None = None

    @property
    def key(self) -> Key:
        return self.ranked[0].key

    def likely_keys(self, within: float = _OPEN_WITHIN) -> list[Key]:
        return [key for score, key in self.ranked if score > self.ranked[0].score - within]

    def alternatives(self, within: float = _OPEN_WITHIN) -> dict[int, str]:
        """The slots that have more than one likely letter, and those letters."""
        letters = ["".join(dict.fromkeys(column)) for column in zip(*self.likely_keys(within))]
        return {slot: options for slot, options in enumerate(letters) if len(options) > 1}


def broken(assumptions: Sequence[Assumption], key: Key, alphabet: str) -> list[Assumption]:
    def holds(placement: Placement) -> bool:
        return all(key[slot] == alphabet[letter] for slot, letter in placement.items())

    return [assumption for assumption in assumptions if any(map(holds, assumption.placements)) != assumption.wanted]


def _merged(fixed: Placement, more: Placement) -> Placement | None:
    both = fixed | more
    return both if fixed.items() <= both.items() and len(set(both.values())) == len(both) else None


def keys_keeping(problem: WordProblem, deadline: Deadline, strict: bool = False) -> list[Key]:
    """Likely keys that keep to all that is asserted."""
    assumptions = assumptions_of(problem.puzzle, problem.alphabet)

    def searches(fixed: Placement, pending: list[Assumption]) -> Iterator[list[Key]]:
        if pending:
            for placement in pending[0].placements:
                if (both := _merged(fixed, placement)) is not None:
                    yield from searches(both, pending[1:])
        else:
            keys = likely_keys(problem, fixed, deadline, strict)
            yield [key for key in keys if not broken(assumptions, key, problem.alphabet)]
            # A confirmed word that found no place by itself is tried in each.
            if keys and (missing := [d for d in broken(assumptions, keys[0], problem.alphabet) if d.wanted]):
                yield from searches(fixed, missing[:1])

    placed = [assumption for assumption in assumptions if assumption.wanted and len(assumption.placements) <= 1]
    return [key for keys in islice(searches({}, placed), _MOST_PLACINGS) for key in keys[:_JUDGED]]


def best_fit(problem: WordProblem, deadline: Deadline) -> Fit | None:
    """None if no key reads as the language."""
    scorer, assumptions = Scorer(problem), assumptions_of(problem.puzzle, problem.alphabet)
    # One wrong starter can give a plausible but wrong grid, so the first fit ignores what is asserted.
    free = Fit(scorer.ranked(likely_keys(problem, {}, deadline)[:_JUDGED]))
    if not free.ranked:
        return None
    against = broken(assumptions, free.key, problem.alphabet)
    if not against:
        kept = Fit([ranked for ranked in free.ranked if not broken(assumptions, ranked.key, problem.alphabet)])
    else:
        kept = Fit(scorer.ranked(keys_keeping(problem, deadline)))
    credible = bool(kept.ranked) and scorer.is_credible(kept.key)
    if against and scorer.is_credible(free.key):
        lead = free.ranked[0].score - kept.ranked[0].score if kept.ranked else inf
        doubt = free._replace(doubted=tuple(assumption.assertion for assumption in against))
        if len(problem.puzzle.entries) >= FEWEST_ENTRIES:
            if lead > _DOUBTED_AT * len(against) or not credible:
                return doubt
            kept = kept._replace(unconstrained_key=free.key)
        elif len(against) == 1 and lead > 2 * _DOUBTED_AT and not free.alternatives(_SETTLED_BEYOND):
            return doubt
    return kept if credible else None
