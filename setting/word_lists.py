"""The words of the lists that an order names."""

from collections.abc import Iterable
from pathlib import Path

from solekey.formats.files import read_bytes
from solekey.formats.settings import Statement
from solekey.formats.wordlists import given_words, read_words
from solekey.model.findings.common import Finding
from solekey.vocabulary.index import SCORE_PER_ZIPF
from solekey.vocabulary.languages import Language
from solekey.vocabulary.sources import listed


def listed_words(
    lists: Iterable[Statement], languages: tuple[Language, ...], charset: str | None, fixed_alphabet: bool
) -> tuple[dict[str, float], list[Finding]]:
    """Each with the Zipf frequency that its score stands for. Also returns what was left out of the lists."""
    zipf = {}
    findings: list[Finding] = []
    for statement in lists:
        source = listed(statement.value, languages, charset, fixed_alphabet)
        findings += source.findings
        index = source.words
        for length in range(2, len(index.arrays.counts)):
            letters, scores = index.of_length(length)
            for codes, score in zip(letters.T.tolist(), scores.tolist()):
                word = "".join([index.alphabet[code] for code in codes])
                zipf[word] = score / SCORE_PER_ZIPF
    return zipf, findings


def one_letter_words(lists: Iterable[Statement], charset: str | None) -> list[str]:
    """An index has none, since no entry of a grid is so short. A sum may use them."""
    words: list[str] = []
    for statement in lists:
        source = statement.value
        whole = read_words(read_bytes(source), charset) if isinstance(source, Path) else given_words(source)
        words += [word for word in whole.words if len(word) == 1]
    return words
