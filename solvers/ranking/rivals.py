"""Keys one swap away from a solution that are nearly as likely, and need one word that the dictionary lacks."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations
from math import log

from solekey.model.assertions import Key
from solekey.model.codeword import Entry
from solekey.model.outcome import Solution
from solekey.solvers.ranking.likelihood import Scorer
from solekey.solvers.word_problem import WordProblem

# A rival is worth a mention down to a hundredth of the solution's chance.
_WITHIN = log(100)
_MOST_RIVALS = 2
# A number in more entries than this cannot change and leave all but one of them words.
_MOST_ENTRIES = 2


def rivals(problem: WordProblem, key: Key) -> list[Solution]:
    puzzle = problem.puzzle
    score = Scorer(problem).word_score
    places_with: dict[str, set[int]] = defaultdict(set)
    for place, entry in enumerate(puzzle.entries):
        for slot in entry.slots:
            places_with[key[slot]].add(place)
    rare = [letter for letter, places in places_with.items() if len(places) <= _MOST_ENTRIES]
    swaps = [{a: b, b: a} for a, b in combinations(rare, 2)]
    swaps += [{old: new} for old in rare for new in problem.alphabet if new not in key]

    found = []
    for swap in swaps:
        other = key.translate(str.maketrans(swap))
        places = {place for letter in swap for place in places_with[letter]}
        changed = [puzzle.entries[place] for place in places]
        unknown = _only_unknown_word(problem, changed, other)
        if unknown is None:
            continue
        lead = sum(score(entry.word(key)) - score(entry.word(other)) for entry in changed)
        if lead < _WITHIN and problem.allowing([unknown]).solved_by([other]):
            found.append((lead, other, unknown))
    return [Solution(puzzle, other, (unknown,)) for _, other, unknown in sorted(found)[:_MOST_RIVALS]]


def _only_unknown_word(problem: WordProblem, entries: Iterable[Entry], key: Key) -> str | None:
    unknown = None
    for entry in entries:
        word = entry.word(key)
        if len(word) >= problem.puzzle.min_length and word not in problem.lexicon:
            if unknown:
                return None
            unknown = word
    return unknown
