"""The words that a grid may be filled from, each with its merit.

A set of words of one length is an integer, with a bit for each word, so that a crossing narrows it in one operation.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import NDArray

from solekey.setting.codewords.layout import EMPTY


def _as_bits(flags: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


class WordTable:
    """The words of one length. A letter is coded by its place in the alphabet."""

    def __init__(self, length: int, merits: Mapping[str, int], alphabet: str) -> None:
        self.words = list(merits)
        self.merits = np.array(list(merits.values()), np.int64)
        self._alphabet = alphabet
        self._places = {word: place for place, word in enumerate(self.words)}
        points = np.frombuffer("".join(self.words).encode("utf-32-le"), np.uint32).reshape(-1, length)
        # By letter, word and position.
        is_letter = points == np.array(list(map(ord, alphabet)))[:, None, None]
        # By position and letter, the words that have it there.
        self.having_at = [[_as_bits(flags[:, position]) for flags in is_letter] for position in range(length)]
        # By word and letter, whether it has it anywhere; and by letter, those words.
        self.letters = np.ascontiguousarray(is_letter.any(axis=2).T)
        self.having = [_as_bits(flags) for flags in self.letters.T]

    def bits(self, words: Iterable[str]) -> int:
        return sum({1 << self._places[word] for word in words if word in self._places})

    def matching(self, pattern: str) -> int:
        found = (1 << len(self.words)) - 1
        for position, letter in enumerate(pattern):
            if letter != EMPTY:
                found &= self.having_at[position][self._alphabet.index(letter)]
        return found

    def places(self, bits: int) -> NDArray[np.intp]:
        packed = np.frombuffer(bits.to_bytes(len(self.words) // 8 + 1, "little"), np.uint8)
        return np.flatnonzero(np.unpackbits(packed, bitorder="little"))


class Stock:
    def __init__(
        self, merits: Mapping[str, int], lemmas: Mapping[str, str], stems: Mapping[str, str], alphabet: str
    ) -> None:
        self.merits = merits
        self.lemmas = lemmas
        self.stems = stems
        self.alphabet = alphabet
        self._by_length: dict[int, dict[str, int]] = defaultdict(dict)
        for word, merit in merits.items():
            self._by_length[len(word)][word] = merit
        self._tables: dict[int, WordTable] = {}
        text = "".join(merits)
        # By letter, its uses in all the words.
        self.uses = [text.count(letter) for letter in alphabet]

    def table(self, length: int) -> WordTable:
        if length not in self._tables:
            self._tables[length] = WordTable(length, self._by_length[length], self.alphabet)
        return self._tables[length]
