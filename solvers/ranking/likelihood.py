"""How likely a codeword's key is, as the chance that a setter would have used its words."""

from collections.abc import Iterable
from functools import cache
from math import log
from typing import NamedTuple

from solekey.model.assertions import Key
from solekey.model.codeword import Codeword
from solekey.solvers.word_problem import WordProblem

# The chance that an entry is in no list. Those too short to be checked are often initials.
_UNLISTED, _UNLISTED_SHORT = 0.03, 0.3
# In real puzzles at least 0.79 of the letters of longer entries lie in attested words; in the wrong language, 0.61.
_CREDIBLE_SHARE = 0.7
# With fewer entries than this, random numbers often have a good fit too.
FEWEST_ENTRIES = 12


class Scored(NamedTuple):
    # A natural logarithm.
    score: float
    key: Key


def allowance(puzzle: Codeword, length: int) -> float:
    return _UNLISTED if length >= puzzle.min_length else _UNLISTED_SHORT


class Scorer:
    def __init__(self, problem: WordProblem) -> None:
        self._puzzle, self._lexicon = problem.puzzle, problem.lexicon
        self.word_score = cache(self._word_score)

    def _word_score(self, word: str) -> float:
        unlisted = allowance(self._puzzle, len(word))
        share = self._lexicon.look_up(word).share
        return log((1 - unlisted) * share + unlisted * self._lexicon.shared.spelling.chance(word) + 1e-300)

    def score(self, key: Key) -> float:
        return sum([self.word_score(entry.word(key)) for entry in self._puzzle.entries])

    def ranked(self, keys: Iterable[Key]) -> list[Scored]:
        return sorted((Scored(self.score(key), key) for key in set(keys)), reverse=True)

    def unknown_words(self, key: Key) -> tuple[str, ...]:
        words = dict.fromkeys(entry.word(key) for entry in self._puzzle.checked)
        return tuple(word for word in words if word not in self._lexicon)

    def is_credible(self, key: Key) -> bool:
        """Whether it reads as the language, and not as noise."""
        words = [entry.word(key) for entry in self._puzzle.entries]
        words = [word for word in words if len(word) >= 4] or words
        attested = sum(len(word) for word in words if self._lexicon.look_up(word).attested)
        return attested >= _CREDIBLE_SHARE * sum(map(len, words))
