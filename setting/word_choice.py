"""The words that `generate` makes sums from: a user's list, or the names of numbers."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from solekey.formats.files import read_bytes
from solekey.formats.phrases import quoted
from solekey.formats.settings import Settings
from solekey.formats.text import is_letter, regular
from solekey.formats.wordlists import bare, read_words
from solekey.model import limits
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Finding
from solekey.model.findings.reading import LinesLeftOut, WordsLeftOut


class WordChoice(NamedTuple):
    words: tuple[str, ...]
    # The places of those that may be a total.
    totals: tuple[int, ...]
    # The numbers that they name, if a sum must also be true as read.
    values: tuple[int, ...]
    findings: tuple[Finding, ...]


def _word(text: str) -> str:
    word = bare(regular(text))
    if not word or not all(map(is_letter, word)):
        raise PuzzleError(f"{quoted(word)} is not a word")
    return word


def _listed(source: os.PathLike[str] | Iterable[str], charset: str | None) -> tuple[list[str], list[Finding]]:
    if not isinstance(source, os.PathLike):
        return [_word(text) for text in (source.split() if isinstance(source, str) else source)], []
    path = Path(source)
    try:
        words, _, skipped = read_words(read_bytes(path), charset)
    except PuzzleError as error:
        raise error.at(str(path)) from None
    return words, [LinesLeftOut(path.name, len(skipped), line=skipped[0])] if skipped else []


def choose_words(
    word_list: os.PathLike[str] | Iterable[str] | None,
    total: str | None,
    doubly_true: str | None,
    up_to: int,
    settings: Settings,
) -> WordChoice:
    if word_list is None and not doubly_true:
        raise PuzzleError("give a word list, or a language for doubly true sums")
    words, findings = _listed(() if word_list is None else word_list, settings.charset)
    if total is not None:
        total = _word(total)
    numbers: dict[str, int] = {}
    if doubly_true:
        # num2words loads all its languages, which is slow.
        from solekey.setting.numerals import number_words

        numbers = number_words(doubly_true, up_to)
        if total and total not in numbers:
            raise PuzzleError(f"{quoted(total)} is not one of the numbers from 1 to {up_to}")
        if others := tuple(word for word in words if word not in numbers):
            findings.append(WordsLeftOut(others, up_to=up_to))
        words = [word for word in words or numbers if word in numbers]
    if total:
        words.append(total)

    base = settings.base
    may_share = settings.shared_digits
    usable = {word: (may_share or len(set(word)) <= base) and len(word) <= limits.NUMBER_DIGITS for word in words}
    # Number words that the user never listed are not worth a note.
    unusable = tuple(word for word in usable if not usable[word] and (word_list is not None or word == total))
    if unusable:
        findings.append(WordsLeftOut(unusable, base=base))
    kept = tuple(word for word in usable if usable[word])
    totals = tuple(place for place, word in enumerate(kept) if total in (None, word))
    values = tuple(numbers[word] for word in kept) if numbers else ()
    return WordChoice(kept, totals, values, tuple(findings))
