"""How likely a codeword's key is, as the chance that a setter would have used its words.

It is a unigram model: entries count as independent. A word's chance mixes its share of the listed words with the chance
of its spelling, so that a word in no list is unlikely but possible.
"""

from collections.abc import Iterable
from functools import cache
from math import log
from typing import NamedTuple

from solekey.model.assertions import Key
from solekey.model.codeword import Codeword
from solekey.solvers.word_problem import WordProblem

# The chance that an entry is in no list. Those too short to be checked are often initials.
_UNLISTED = 0.03
_UNLISTED_SHORT = 0.3
# Added to a chance so that it has a logarithm. It is near the least positive float.
LEAST_CHANCE = 1e-300
# An entry of this many letters is long enough to tell a language from noise.
_LONG_ENTRY = 4
# The share of the letters of long entries that must lie in attested words. It is midway between that of real puzzles,
# at least 0.79, and that of the wrong language, 0.61.
_CREDIBLE_SHARE = 0.7
# With fewer entries than this, random numbers often have a good fit too.
FEWEST_ENTRIES = 12


class Scored(NamedTuple):
    # The natural logarithm of the key's chance.
    score: float
    key: Key


def unlisted_chance(puzzle: Codeword, length: int) -> float:
    """The chance that an entry of this length is in no list."""
    return _UNLISTED if length >= puzzle.min_length else _UNLISTED_SHORT


class Scorer:
    """Judges keys and words of one puzzle. A score is the natural logarithm of a chance."""

    def __init__(self, problem: WordProblem) -> None:
        self._puzzle = problem.puzzle
        self._lexicon = problem.lexicon
        self.word_score = cache(self._word_score)

    def _word_score(self, word: str) -> float:
        unlisted = unlisted_chance(self._puzzle, len(word))
        as_listed = (1 - unlisted) * self._lexicon.look_up(word).share
        as_unlisted = unlisted * self._lexicon.shared.spelling.chance(word)
        return log(as_listed + as_unlisted + LEAST_CHANCE)

    def score(self, key: Key) -> float:
        return sum([self.word_score(entry.word(key)) for entry in self._puzzle.entries])

    def ranked(self, keys: Iterable[Key]) -> list[Scored]:
        """Each key once, with its score, likeliest first."""
        return sorted((Scored(self.score(key), key) for key in set(keys)), reverse=True)

    def unknown_words(self, key: Key) -> tuple[str, ...]:
        words = dict.fromkeys(entry.word(key) for entry in self._puzzle.checked)
        return tuple(word for word in words if word not in self._lexicon)

    def is_credible(self, key: Key) -> bool:
        """Whether it reads as the language, and not as noise."""
        words = [entry.word(key) for entry in self._puzzle.entries]
        long_words = [word for word in words if len(word) >= _LONG_ENTRY]
        judged = long_words or words
        attested_letters = sum(len(word) for word in judged if self._lexicon.look_up(word).attested)
        return attested_letters >= _CREDIBLE_SHARE * sum(map(len, judged))
