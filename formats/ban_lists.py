"""Lists of words to avoid. They are read more freely than word lists, since to ban a word too many does least harm."""

import csv
import re
from typing import NamedTuple

from solekey.formats.decoding import decode
from solekey.formats.text import is_letter, regular
from solekey.formats.wordlists import bare, header_in

_DASH = re.compile(r"\s[-–—]+\s")
_BETWEEN_CELLS = re.compile(r"[,;:/|\t]")
_PUNCTUATION = '"“”«»‘’()!?•`'
# A line's number or bullet, or Excel's `sep=;`.
_LEAD = re.compile(r"^(?:\d+[.)]|\*\s|sep=.?$)")
# A score or a date.
_NUMBER = re.compile(r"\d*")


class BanList(NamedTuple):
    words: list[str]
    # How many lines have more than a comment.
    lines: int
    # Those that have no word, or something that is neither word nor number.
    skipped: list[int]


def words_on(line: str) -> tuple[list[str], bool]:
    """ICE CREAM gives ICE, CREAM and ICECREAM. Also returns whether all of the line was understood."""
    # One dash starts a remark, and more stand between words.
    parts = _DASH.split(line)
    words: list[str] = []
    is_whole = True
    for cell in _BETWEEN_CELLS.split(parts[0] if len(parts) == 2 else line):
        pieces = [bare(piece.strip(_PUNCTUATION)) for piece in cell.split()]
        pieces = [piece for piece in pieces if not _NUMBER.fullmatch(piece)]
        found = [piece for piece in pieces if all(map(is_letter, piece))]
        is_whole &= found == pieces
        words += [*found, "".join(found)] if len(found) > 1 else found
    return words, is_whole and bool(words)


def read_ban_list(data: bytes, charset: str | None = None) -> BanList:
    """Under a heading such as `Word,Reason`, only the column of words is read."""
    lines = regular(decode(data, charset)).split("\n")
    texts = (_LEAD.sub("", line.partition("#")[0].strip(" \r")) for line in lines)
    rows = [(number, text) for number, text in enumerate(texts, 1) if text.strip(" ,;\t")]
    if len(rows) > 1 and (header := header_in(rows[0][1])):
        rows = [(number, _cell(text, header.separator, header.word_column)) for number, text in rows[1:]]
    found = BanList([], len(rows), [])
    for number, text in rows:
        words, is_whole = words_on(text)
        found.words.extend(words)
        if not is_whole:
            found.skipped.append(number)
    return found


def _cell(row: str, separator: str, column: int) -> str:
    try:
        return next(csv.reader([row], delimiter=separator))[column]
    except (csv.Error, IndexError):
        return row
