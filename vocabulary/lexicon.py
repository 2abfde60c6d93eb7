"""The words that one puzzle may use: some indexes under one alphabet, and the words that its user allows."""

import hashlib
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solekey.formats.option_values import WordSource
from solekey.model import limits
from solekey.model.codeword import pattern_of
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Finding
from solekey.vocabulary.index import COMMON_ZIPF, DICTIONARY, EVIDENCE, SCORE_PER_ZIPF, WEIGHTS, Letters
from solekey.vocabulary.languages import Language
from solekey.vocabulary.sources import WORD_DATA, NamedIndex, built_in, listed
from solekey.vocabulary.spelling import Spelling

# A word that the user allows ranks as Zipf 4, a little above the median of words in published codewords.
_ALLOWED_SCORE = 4 * SCORE_PER_ZIPF
# How many look-ups are remembered: those of many puzzles, with a bound on the memory of a long batch.
_PATTERNS_KEPT = 4096
_WORDS_KEPT = 131_072


class WordInfo(NamedTuple):
    """What the sources say of one word."""

    # In the dictionary.
    known: bool
    # Known, or at least in fairly common use.
    attested: bool
    # Its share of the weight of all words of its length.
    share: float


class SharedIndex:
    """Several sources as one. It is shared by puzzles, and remembers what they looked up."""

    def __init__(self, sources: tuple[NamedIndex, ...]) -> None:
        self.sources = sources
        self.alphabet = "".join(dict.fromkeys("".join(source.words.alphabet for source in sources)))
        if len(self.alphabet) > limits.ALPHABET:
            raise PuzzleError(f"the word lists have more than the limit of {limits.ALPHABET} different letters")
        # For each source, from its own code of a letter to the code here.
        self._recodings = [
            np.array([self.alphabet.index(letter) for letter in source.words.alphabet], np.uint8) for source in sources
        ]
        # By length, the summed weight of all words. It is a divisor, so it is never 0.
        self.totals: list[float] = np.maximum(sum(source.words.arrays.totals for source in sources), 1).tolist()
        self.matching = lru_cache(maxsize=_PATTERNS_KEPT)(self._matching)
        self.look_up = lru_cache(maxsize=_WORDS_KEPT)(self._look_up)

    @property
    def findings(self) -> list[Finding]:
        """What reading the lists turned up."""
        return [finding for source in self.sources for finding in source.findings]

    def _matching(self, pattern: bytes, tier: int) -> tuple[Letters, Letters]:
        return self._joined([source.words.matching(pattern, tier) for source in self.sources])

    def of_length(self, length: int) -> tuple[Letters, Letters]:
        return self._joined([source.words.of_length(length) for source in self.sources])

    def _joined(self, found: list[tuple[Letters, Letters]]) -> tuple[Letters, Letters]:
        """Each source's words and scores as one. A word in several sources has its score from the first."""
        if not any(len(scores) for _, scores in found[1:]):
            # The alphabet starts with the first source's, so its codes need no change.
            return found[0]
        words = np.hstack([recoding[letters] for recoding, (letters, _) in zip(self._recodings, found)])
        scores = np.concatenate([scores for _, scores in found])
        as_strings = np.ascontiguousarray(words.T).view(f"S{len(words)}")
        _, first_copies = np.unique(as_strings, return_index=True)
        return np.ascontiguousarray(words[:, first_copies]), scores[first_copies]

    def _look_up(self, word: str) -> WordInfo:
        pattern = pattern_of(word)
        for tier in (DICTIONARY, EVIDENCE):
            for source in self.sources:
                score = source.words.score(word, pattern, tier)
                if score is None:
                    continue
                known = tier == DICTIONARY
                common = score >= COMMON_ZIPF * SCORE_PER_ZIPF
                share = float(WEIGHTS[tier, score]) / self.totals[len(word)]
                return WordInfo(known, known or common, share)
        return WordInfo(known=False, attested=False, share=0.0)

    @cached_property
    def spelling(self) -> Spelling:
        return Spelling([source.words for source in self.sources], self.alphabet)


# Puzzles with the same sources get the same index.
_shared_index = lru_cache(maxsize=8)(SharedIndex)


class Lexicon:
    """As a container it is the dictionary. Letters are coded by their place in `alphabet`."""

    def __init__(self, shared: SharedIndex, allowed: Iterable[str] = (), letters: str = "") -> None:
        """`letters` are those that a cell may hold though no word has them."""
        self.shared = shared
        self.allowed = frozenset(allowed)
        more_letters = set(letters).union(*self.allowed) - set(shared.alphabet)
        self.alphabet = shared.alphabet + "".join(sorted(more_letters))
        if len(self.alphabet) > limits.ALPHABET:
            raise PuzzleError(f"the words have more than the limit of {limits.ALPHABET} different letters")
        self._unlisted = [word for word in sorted(self.allowed) if not shared.look_up(word).known]
        # Those words by pattern, each as the codes of its different letters.
        self._added: dict[bytes, list[list[int]]] = {}
        for word in self._unlisted:
            codes = [self.alphabet.index(letter) for letter in dict.fromkeys(word)]
            self._added.setdefault(pattern_of(word), []).append(codes)

    def allowing(self, words: Iterable[str], letters: str = "") -> "Lexicon":
        return Lexicon(self.shared, self.allowed.union(words), self.alphabet + letters)

    def __contains__(self, word: object) -> bool:
        return word in self.allowed or self.shared.look_up(str(word)).known

    def look_up(self, word: str) -> WordInfo:
        info = self.shared.look_up(word)
        if word in self.allowed and not info.known:
            share = float(WEIGHTS[DICTIONARY, _ALLOWED_SCORE]) / self.shared.totals[len(word)]
            return WordInfo(known=True, attested=True, share=share)
        return info

    def scored(self, pattern: bytes) -> tuple[Letters, Letters]:
        """As `words`, with their scores."""
        return _with_allowed(*self.shared.matching(pattern, DICTIONARY), self._added.get(pattern))

    def of_length(self, length: int) -> tuple[Letters, Letters]:
        """The dictionary's words of one length, with a row for each letter; and their scores."""
        codes = [[self.alphabet.index(letter) for letter in word] for word in self._unlisted if len(word) == length]
        return _with_allowed(*self.shared.of_length(length), codes)

    def words(self, pattern: bytes) -> Letters:
        """The dictionary's words with a pattern: a row for each different letter, and a column for each word."""
        return self.scored(pattern)[0]

    def weighted(self, pattern: bytes, with_evidence: bool) -> tuple[Letters, NDArray[np.float64]]:
        """As `words`, with each one's share of the weight of all words of that length."""
        words, scores = self.scored(pattern)
        weights = WEIGHTS[DICTIONARY].take(scores)
        if with_evidence:
            others, scores = self.shared.matching(pattern, EVIDENCE)
            words = np.hstack([words, others])
            weights = np.append(weights, WEIGHTS[EVIDENCE].take(scores))
        return words, weights / self.shared.totals[len(pattern)]

    @cached_property
    def letter_chances(self) -> NDArray[np.float64]:
        counts = np.ones(len(self.alphabet))
        counts[: len(self.shared.alphabet)] += self.shared.spelling.letter_counts
        return counts / float(counts.sum())

    def identity(self) -> dict[str, str]:
        """The dictionary's name, a checksum of its indexes, and the versions of the built-in word data."""
        # It is slow to load, and few commands need it.
        from importlib.metadata import version

        digest = hashlib.sha256()
        for source in self.shared.sources:
            digest.update(source.words.alphabet.encode())
            digest.update(source.words.arrays.rows.data)
        name = " + ".join(source.name for source in self.shared.sources)
        versions = {package: version(package) for package in WORD_DATA}
        return {"name": name, "sha256": digest.hexdigest(), **versions}


def _with_allowed(words: Letters, scores: Letters, added: list[list[int]] | None) -> tuple[Letters, Letters]:
    if not added:
        return words, scores
    more_scores = np.full(len(added), _ALLOWED_SCORE, np.uint8)
    return np.hstack([words, np.array(added, np.uint8).T]), np.append(scores, more_scores)


def open_shared_index(
    languages: tuple[Language, ...],
    instead: Sequence[WordSource],
    on_top: Sequence[WordSource],
    charset: str | None = None,
) -> SharedIndex:
    """The languages' dictionaries, or lists instead of them, and more lists on top."""
    if instead:
        sources = [listed(each, languages, charset, fixed_alphabet=False) for each in (*instead, *on_top)]
    else:
        sources = [built_in(language) for language in languages]
        sources += [listed(each, languages, charset, fixed_alphabet=True) for each in on_top]
    return _shared_index(tuple(sources))
