"""A harder search for a codeword's best fit, for when the usual beam finds nothing that reads as the language.

A beam commits to its first few letters, so an unknown word among the first entries can lead it astray. A complete
search cannot be misled, and where it fails it still proves how many unknown words any key needs.
"""

from collections import Counter
from math import log

from solekey.encoders.words.tables import Placement, tables_of
from solekey.model.assertions import Key
from solekey.model.deadline import Deadline
from solekey.solvers.ranking.beam import likely_keys
from solekey.solvers.ranking.best_fit import KEYS_SCORED, Fit, best_fit
from solekey.solvers.ranking.likelihood import Scorer, unlisted_chance
from solekey.solvers.sieves.fewest_unknown import fewest_unknown
from solekey.solvers.word_problem import WordProblem

# Ten times the usual beam. It reaches grids with too many unknown words for the complete search.
_WIDTH = 3000
# Its time grows with the entries, and a grid far larger than a newspaper's has enough of them to guide the usual beam.
_MOST_ENTRIES = 150
# How many of the complete search's keys get a beam of their own, at a few milliseconds each.
_MOST_SEEDS = 8


def second_look(problem: WordProblem, deadline: Deadline) -> tuple[Fit | None, int]:
    """The best fit, if there is one after all, and a number of unknown words that no key can do with fewer than."""
    tables = tables_of(problem.puzzle, problem.lexicon)
    fixed: Placement = {}
    for assumption in tables.assumptions:
        if assumption.is_fixed:
            fixed |= assumption.placements[0]
    fewest = fewest_unknown(tables, fixed, deadline)

    keys: list[Key] = []
    if len(problem.puzzle.entries) <= _MOST_ENTRIES:
        keys += likely_keys(problem, fixed, deadline, width=_WIDTH)[:KEYS_SCORED]
    for seed in _seeds(problem, fewest.placements):
        keys += likely_keys(problem, seed | fixed, deadline)[:KEYS_SCORED]
    return best_fit(problem, deadline, keys), fewest.at_least


def _seeds(problem: WordProblem, placements: list[Placement]) -> list[Placement]:
    """The likeliest placements, cut down to the commoner half of the slots.

    A beam fills in the rest, and so finds the close rivals that tell which letters are open.
    """
    puzzle, scorer = problem.puzzle, Scorer(problem)

    def score(placement: Placement) -> float:
        total = 0.0
        for entry in puzzle.entries:
            if all(slot in placement for slot in entry.slots):
                total += scorer.word_score("".join(problem.alphabet[placement[slot]] for slot in entry.slots))
            else:
                length = len(entry.slots)
                total += log(unlisted_chance(puzzle, length)) - length * log(len(problem.alphabet))
        return total

    uses = Counter(slot for entry in puzzle.entries for slot in entry.slots)
    commoner = [slot for slot, _ in uses.most_common(len(uses) // 2)]
    seeds: list[Placement] = []
    for placement in sorted(placements, key=score, reverse=True):
        seed = {slot: placement[slot] for slot in commoner if slot in placement}
        if seed not in seeds and len(seeds) < _MOST_SEEDS:
            seeds.append(seed)
    return seeds
