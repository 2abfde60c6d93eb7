"""The words that one puzzle may use: some indexes under one alphabet, and the words that its user vouches for."""

import hashlib
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solekey.model import limits
from solekey.model.codeword import pattern_of
from solekey.model.errors import PuzzleError
from solekey.vocabulary.index import DICTIONARY, EVIDENCE, SCORE_PER_ZIPF, WEIGHTS, Letters
from solekey.vocabulary.languages import Language
from solekey.vocabulary.sources import COMMON, WORD_DATA, Source, built_in, listed
from solekey.vocabulary.spelling import Spelling

_VOUCHED_SCORE = 4 * SCORE_PER_ZIPF


class Standing(NamedTuple):
    known: bool
    # Known, or at least in fairly common use.
    attested: bool
    # Its share of the weight of all words of its length.
    share: float


class Shelf:
    """Several sources as one. It is shared by puzzles, and remembers what they looked up."""

    def __init__(self, sources: tuple[Source, ...]) -> None:
        self.sources = sources
        self.alphabet = "".join(dict.fromkeys("".join(source.words.alphabet for source in sources)))
        if len(self.alphabet) > limits.ALPHABET:
            raise PuzzleError(f"the word lists have more than the limit of {limits.ALPHABET} different letters")
        self._codes = [np.array([self.alphabet.index(c) for c in s.words.alphabet], np.uint8) for s in sources]
        self.totals: list[float] = np.maximum(sum(source.words.arrays.totals for source in sources), 1).tolist()
        self.matching = lru_cache(maxsize=4096)(self._matching)
        self.standing = lru_cache(maxsize=1 << 17)(self._standing)

    def _matching(self, pattern: bytes, tier: int) -> tuple[Letters, Letters]:
        found = [source.words.matching(pattern, tier) for source in self.sources]
        if not any(len(scores) for _, scores in found[1:]):
            return found[0]
        words = np.hstack([codes[letters] for codes, (letters, _) in zip(self._codes, found)])
        firsts = np.unique(np.ascontiguousarray(words.T).view(f"S{len(words)}"), return_index=True)[1]
        return np.ascontiguousarray(words[:, firsts]), np.concatenate([scores for _, scores in found])[firsts]

    def _standing(self, word: str) -> Standing:
        pattern = pattern_of(word)
        for tier in (DICTIONARY, EVIDENCE):
            for source in self.sources:
                if (score := source.words.score(word, pattern, tier)) is not None:
                    share = float(WEIGHTS[tier, score]) / self.totals[len(word)]
                    return Standing(tier == DICTIONARY, tier == DICTIONARY or score >= COMMON * SCORE_PER_ZIPF, share)
        return Standing(False, False, 0.0)

    @cached_property
    def spelling(self) -> Spelling:
        return Spelling([source.words for source in self.sources], self.alphabet)


_shelf = lru_cache(maxsize=8)(Shelf)


class Lexicon:
    """As a container it is the dictionary. Letters are coded by their place in `alphabet`."""

    def __init__(self, shelf: Shelf, vouched: Iterable[str] = (), letters: str = "") -> None:
        self.shelf = shelf
        self.vouched = frozenset(vouched)
        self.alphabet = shelf.alphabet + "".join(sorted(set(letters).union(*self.vouched) - set(shelf.alphabet)))
        if len(self.alphabet) > limits.ALPHABET:
            raise PuzzleError(f"the words have more than the limit of {limits.ALPHABET} different letters")
        self._added: dict[bytes, list[list[int]]] = {}
        for word in sorted(self.vouched):
            if not shelf.standing(word).known:
                self._added.setdefault(pattern_of(word), []).append([*map(self.alphabet.index, dict.fromkeys(word))])

    def vouching(self, words: Iterable[str]) -> "Lexicon":
        return Lexicon(self.shelf, self.vouched.union(words), self.alphabet)

    def __contains__(self, word: object) -> bool:
        return word in self.vouched or self.shelf.standing(str(word)).known

    def standing(self, word: str) -> Standing:
        standing = self.shelf.standing(word)
        if word in self.vouched and not standing.known:
            return Standing(True, True, float(WEIGHTS[DICTIONARY, _VOUCHED_SCORE]) / self.shelf.totals[len(word)])
        return standing

    def _known(self, pattern: bytes) -> tuple[Letters, Letters]:
        words, scores = self.shelf.matching(pattern, DICTIONARY)
        if added := self._added.get(pattern):
            words = np.hstack([words, np.array(added, np.uint8).T])
            scores = np.append(scores, np.full(len(added), _VOUCHED_SCORE, np.uint8))
        return words, scores

    def words(self, pattern: bytes) -> Letters:
        """The dictionary's words with a pattern: a row for each different letter, and a column for each word."""
        return self._known(pattern)[0]

    def weighted(self, pattern: bytes, with_evidence: bool) -> tuple[Letters, NDArray[np.float64]]:
        """As `words`, with each one's share of the weight of all words of that length."""
        words, scores = self._known(pattern)
        weights = WEIGHTS[DICTIONARY].take(scores)
        if with_evidence:
            others, scores = self.shelf.matching(pattern, EVIDENCE)
            words, weights = np.hstack([words, others]), np.append(weights, WEIGHTS[EVIDENCE].take(scores))
        return words, weights / self.shelf.totals[len(pattern)]

    @cached_property
    def letter_chances(self) -> NDArray[np.float64]:
        counts = np.ones(len(self.alphabet))
        counts[: len(self.shelf.alphabet)] += self.shelf.spelling.letter_counts
        return counts / float(counts.sum())

    def identity(self) -> dict[str, str]:
        """The dictionary's name, a checksum of its indexes, and the versions of the built-in word data."""
        from importlib.metadata import version

        digest = hashlib.sha256()
        for source in self.shelf.sources:
            digest.update(source.words.alphabet.encode())
            digest.update(source.words.arrays.rows.data)
        name = " + ".join(source.name for source in self.shelf.sources)
        return {"name": name, "sha256": digest.hexdigest(), **{package: version(package) for package in WORD_DATA}}


def open_shelf(languages: tuple[Language, ...], instead: Sequence[str], on_top: Sequence[str]) -> Shelf:
    """The languages' dictionaries, or lists instead of them, and more lists on top."""
    sources = [] if instead else [built_in(language) for language in languages]
    return _shelf((*sources, *(listed(Path(path), languages, not instead) for path in (*instead, *on_top))))
