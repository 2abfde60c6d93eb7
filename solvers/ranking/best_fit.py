"""The likeliest key of a codeword that the dictionary alone cannot solve, and how far it can be trusted.

One wrong starter can give a plausible but wrong grid. So the first search ignores what the user asserts. If its best
key breaks an assertion, a second search keeps to them all, and the ratio of the two likelihoods decides between them.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import inf, log
from typing import NamedTuple

from solekey.encoders.words.tables import CodewordAssumption, Placement, codeword_assumptions
from solekey.model.assertions import Assertion, Key
from solekey.model.deadline import Deadline
from solekey.solvers.ranking.beam import likely_keys
from solekey.solvers.ranking.likelihood import FEWEST_ENTRIES, Scored, Scorer
from solekey.solvers.word_problem import WordProblem

# How much likelier a key must be, for each assertion that it breaks, before the assertion is doubted.
_DOUBTED_AT = log(1000)
# A letter is open while a key with another letter is within this factor of the best.
_OPEN_WITHIN = log(20)
# It is settled once all such keys are beyond this factor.
_SETTLED_BEYOND = log(50)
# How many of a beam's best keys are scored in full.
KEYS_SCORED = 60
# The most beam searches that are spent on finding places for confirmed words.
_MOST_SEARCHES = 24


class Fit(NamedTuple):
    # Likeliest first.
    candidates: list[Scored]
    # The assertions that the best key breaks, because it is clearly likelier than any key that keeps them.
    doubted: tuple[Assertion, ...] = ()
    # The best key when assertions are ignored, if it breaks some and is not likely enough to put them in doubt.
    unconstrained_key: Key | None = None

    @property
    def key(self) -> Key:
        return self.candidates[0].key

    @property
    def score(self) -> float:
        return self.candidates[0].score if self.candidates else -inf

    def likely_keys(self, within: float = _OPEN_WITHIN) -> list[Key]:
        least = self.score - within
        return [key for score, key in self.candidates if score > least]

    def alternatives(self, within: float = _OPEN_WITHIN) -> dict[int, str]:
        """The slots that have more than one likely letter, and those letters."""
        alternatives = {}
        for slot, letter_in_each_key in enumerate(zip(*self.likely_keys(within))):
            letters = "".join(dict.fromkeys(letter_in_each_key))
            if len(letters) > 1:
                alternatives[slot] = letters
        return alternatives


def _merged(fixed: Placement, more: Placement) -> Placement | None:
    """None if together they give a slot two letters, or a letter to two slots."""
    both = fixed | more
    if any(both[slot] != letter for slot, letter in fixed.items()):
        return None
    if len(set(both.values())) < len(both):
        return None
    return both


def keys_keeping(problem: WordProblem, deadline: Deadline, strict: bool = False) -> list[Key]:
    """Likely keys that keep to all that is asserted."""
    puzzle = problem.puzzle
    wanted = [assumption for assumption in codeword_assumptions(puzzle, problem.alphabet) if assumption.wanted]

    def searches(fixed: Placement, to_place: list[CodewordAssumption]) -> Iterator[list[Key]]:
        """The keys of one beam search for each way to add these assumptions to the fixed letters."""
        if to_place:
            for placement in to_place[0].placements:
                both = _merged(fixed, placement)
                if both is not None:
                    yield from searches(both, to_place[1:])
            return
        keys = likely_keys(problem, fixed, deadline, strict)
        yield [key for key in keys if not puzzle.broken_by(key)]
        if keys:
            # A confirmed word that the best key lacks is tried in each of its places.
            missing = [assumption for assumption in wanted if not puzzle.holds(assumption.assertion, keys[0])]
            if missing:
                yield from searches(fixed, missing[:1])

    without_choice = [assumption for assumption in wanted if len(assumption.placements) <= 1]
    found = []
    for keys in islice(searches({}, without_choice), _MOST_SEARCHES):
        found += keys[:KEYS_SCORED]
    return found


def best_fit(problem: WordProblem, deadline: Deadline, more_keys: Sequence[Key] = ()) -> Fit | None:
    """None if the likeliest key does not read as the language. `more_keys` compete with those of the beam."""
    puzzle = problem.puzzle
    scorer = Scorer(problem)
    unconstrained = Fit(scorer.ranked([*likely_keys(problem, {}, deadline)[:KEYS_SCORED], *more_keys]))
    if not unconstrained.candidates:
        return None

    broken = puzzle.broken_by(unconstrained.key)
    if broken:
        keeping = [key for key in more_keys if not puzzle.broken_by(key)]
        constrained = Fit(scorer.ranked(keys_keeping(problem, deadline) + keeping))
    else:
        constrained = Fit([scored for scored in unconstrained.candidates if not puzzle.broken_by(scored.key)])
    constrained_is_credible = bool(constrained.candidates) and scorer.is_credible(constrained.key)

    if broken and scorer.is_credible(unconstrained.key):
        lead = unconstrained.score - constrained.score
        doubting = unconstrained._replace(doubted=tuple(broken))
        if len(puzzle.entries) >= FEWEST_ENTRIES:
            if lead > _DOUBTED_AT * len(broken) or not constrained_is_credible:
                return doubting
            constrained = constrained._replace(unconstrained_key=unconstrained.key)
        # A small puzzle is weak evidence: it can doubt one assertion, with twice the lead and every letter settled.
        elif len(broken) == 1 and lead > 2 * _DOUBTED_AT and not unconstrained.alternatives(_SETTLED_BEYOND):
            return doubting
    return constrained if constrained_is_credible else None
