"""Word lists: one word a line, or `WORD;SCORE`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from solekey.formats.decoding import decode
from solekey.formats.phrases import quoted
from solekey.formats.text import is_letter, lower, regular
from solekey.model.errors import PuzzleError

DEFAULT_SCORE = 50.0
_DROPPED = str.maketrans("", "", " -‐‑–'.")
_SCORED = re.compile(
    r"""(?:\d+[.):,;\t]\s*|[•*]\s+)?[,;\t]*"?([^,;\t"#]*)"?\s*"""
    r"""(?:[,;\t]\s*"?(-?\d{1,9}(?:[.,]\d+)?(?:e[-+]\d\d)?)"?(?:[;\t].*)?)?[,;\s]*(?:#.*)?"""
)
_HEADER = re.compile(r'"?(word|entry|answer)s?"?\s*[,;\t]', re.IGNORECASE)


class WordList(NamedTuple):
    words: list[str]
    scores: list[float]
    # Lines that hold no word, such as R2D2.
    skipped: list[int]


def bare(text: str) -> str:
    """Lower case, without spaces, hyphens, apostrophes and full stops."""
    return lower(text).translate(_DROPPED)


def read_words(data: bytes, charset: str | None = None) -> WordList:
    text = regular(decode(data, charset))
    if "İ" not in text:
        text = lower(text)
    found = WordList([], [], [])
    for number, line in enumerate(text.split("\n"), 1):
        word, _, stated = line.partition(";")
        score = DEFAULT_SCORE
        if word.isalpha() and (not stated or (stated.isdecimal() and len(stated) < 10)):
            score = float(stated or score)
        elif match := _SCORED.fullmatch(line := line.strip()):
            word, score = bare(match[1]), float(match[2].replace(",", ".")) if match[2] else score
            if not all(map(is_letter, word)):
                found.skipped.append(number)
                continue
        elif found.words or not (_HEADER.match(line) or re.search(r"\d|: |sep=", line)):
            raise PuzzleError(f"{quoted(line)} is not WORD or WORD;SCORE", number)
        else:
            found.skipped.extend([] if _HEADER.match(line) else [number])
            continue
        if word:
            found.words.append(word)
            found.scores.append(score)
    if not found.words:
        raise PuzzleError("there are no words in it")
    return found._replace(words=lower("\n".join(found.words)).split("\n")) if "İ" in text else found


def given_words(scored: Iterable[tuple[str, float | None]]) -> WordList:
    """A program's own words, as a list with one on each line."""
    found = WordList([], [], [])
    for number, (text, score) in enumerate(scored, 1):
        word = bare(text)
        if word and all(map(is_letter, word)):
            found.words.append(word)
            found.scores.append(DEFAULT_SCORE if score is None else score)
        else:
            found.skipped.append(number)
    if not found.words:
        raise PuzzleError("there are no words in it")
    return found
