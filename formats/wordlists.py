"""Word lists: one word a line, or `WORD;SCORE`."""

import csv
import re
from collections.abc import Iterable
from typing import NamedTuple

from solekey.formats.decoding import decode
from solekey.formats.phrases import quoted
from solekey.formats.text import is_letter, lower_case, regular
from solekey.model.errors import PuzzleError

DEFAULT_SCORE = 50.0
_DROPPED = " -‐‑–'."
# A longer number is no score.
_SCORE_DIGITS = 9
# `cat`, `"ice cream",50` or `3. cat;4,5;a pet # checked`
_ENTRY = re.compile(
    rf"""
    (?: \d+ [.):,;\t] \s* | [•*] \s+ )?     # a line's number, or a bullet
    [,;\t]* "? (?P<word> [^,;\t"\#]*+ ) "? [^\S\t]*+
    (?:
        [,;\t] [,;\s]*+ "? (?P<score> -? \d{{1,{_SCORE_DIGITS}}} (?:[.,]\d+)? (?:e[-+]\d\d)? ) "?
        (?: [;\t] .* )?                     # more columns, such as a clue
    )?
    [,;\s]*+ (?: \# .* )?                   # a comment
    """,
    re.VERBOSE,
)
# `cat;#N/A`, where a spreadsheet failed to work out the score. It is no comment.
_FAILED_FORMULA = re.compile(r"(?i)[,;\t]#(?:n/a|(?:div/0|value|ref|num|null)!|name\?)")
# `List of 2024` or `Source: a newspaper`
_TITLE = re.compile(r"\d|: ")
# Excel's `sep=;`, or a code fence.
_FURNITURE = re.compile(r"sep=.?|```\w*")
_SEPARATOR = re.compile(r"[,;\t]")
_WORD_HEADING = re.compile(r"(?i)(?:word|entry|answer)s?|entries")
_SCORE_HEADING = re.compile(r"(?i)scores?")
# Room for a title, a date and a few empty rows above the header.
_HEADER_WITHIN = 6


class WordList(NamedTuple):
    words: list[str]
    scores: list[float]
    # Lines that hold no word, such as R2D2.
    skipped: list[int]


def bare(text: str) -> str:
    """Lower case, without spaces, hyphens, apostrophes and full stops."""
    text = lower_case(text)
    # On a long text with accents this is many times quicker than `translate`.
    for character in _DROPPED:
        if character in text:
            text = text.replace(character, "")
    return text


def read_words(data: bytes, charset: str | None = None) -> WordList:
    text = regular(decode(data, charset))
    # The lower case of I depends on whether a word, and not just a comment, has the Turkic İ.
    may_be_turkic = "İ" in text
    if not may_be_turkic:
        text = lower_case(text)
    found = WordList([], [], [])
    lines = _without_header(text.split("\n"), found.skipped)
    separator = ";" if ";" in text else ","
    for number, line in enumerate(lines, 1):
        # Nearly every line is `word` or `word;50`, and is spared the regex.
        word, _, score = line.partition(separator)
        if word.isalpha() and (not score or (score.isdecimal() and len(score) <= _SCORE_DIGITS)):
            found.words.append(word)
            found.scores.append(float(score) if score else DEFAULT_SCORE)
        else:
            _add_line(line.strip(), number, found)
    if not found.words:
        raise PuzzleError("there are no words in it")
    if may_be_turkic:
        return found._replace(words=lower_case("\n".join(found.words)).split("\n"))
    return found


def _add_line(line: str, number: int, found: WordList) -> None:
    if _FURNITURE.fullmatch(line):
        return
    entry = _ENTRY.fullmatch(line)
    if not entry or (entry["word"] and not entry["score"] and _FAILED_FORMULA.search(line)):
        if not found.words and header_in(line):
            return
        if entry or found.words or not _TITLE.search(line):
            raise PuzzleError(f"{quoted(line)} is not WORD or WORD;SCORE", number)
        found.skipped.append(number)
        return
    word = bare(entry["word"])
    if not all(map(is_letter, word)):
        found.skipped.append(number)
    elif word:
        found.words.append(word)
        found.scores.append(float(entry["score"].replace(",", ".")) if entry["score"] else DEFAULT_SCORE)


class Header(NamedTuple):
    separator: str
    word_column: int
    score_column: int | None


def header_in(line: str) -> Header | None:
    """Such as `word;score` or `id,score,word`, but not the entry `word;50`."""
    separator = _SEPARATOR.search(line)
    if not separator or line.lstrip().startswith("#") or _ENTRY.fullmatch(line.strip()):
        return None
    names = [name.strip(' "') for name in line.split(separator[0])]
    words = [i for i, name in enumerate(names) if _WORD_HEADING.fullmatch(name)]
    scores = [i for i, name in enumerate(names) if _SCORE_HEADING.fullmatch(name)]
    if not words:
        return None
    return Header(separator[0], words[0], scores[0] if scores else None)


def _without_header(lines: list[str], skipped: list[int]) -> list[str]:
    """Empties a table's header and the titles above it, which are `skipped`, and puts its columns in order."""
    for i, line in enumerate(lines[:_HEADER_WITHIN]):
        header = header_in(line)
        if not header or header.score_column is None:
            continue
        for number, above in enumerate(lines[:i], 1):
            title = above.strip(" ,;\t")
            if title and not title.startswith("#") and not _FURNITURE.fullmatch(title):
                skipped.append(number)
        rows = lines[i + 1 :]
        if (header.word_column, header.score_column) != (0, 1):
            rows = [_word_and_score(row, header.separator, header.word_column, header.score_column) for row in rows]
        return [""] * (i + 1) + rows
    return lines


def _word_and_score(row: str, separator: str, word_column: int, score_column: int) -> str:
    """The row as `WORD;SCORE`, or as it is if it lacks those columns."""
    try:
        cells = next(csv.reader([row], delimiter=separator))
        return f"{cells[word_column]};{cells[score_column]}"
    except (csv.Error, IndexError):
        return row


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
