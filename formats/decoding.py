"""Bytes to text: by a byte-order mark, else by the charset that the user names, else as UTF-8 or Windows-1252."""

import codecs
import re

from solekey.formats.files import is_picture
from solekey.formats.phrases import quoted
from solekey.model.errors import PuzzleError
from solekey.model.findings.reading import NameCharset

# Where Windows-1252 has these, other code pages have the Cyrillic, Greek, Hebrew or Arabic alphabet.
_ACCENTED = re.compile("[À-ÖØ-öø-ÿ]")
_ACCENTED_WORD = re.compile("[À-ÿ]{3}")
_UNACCENTED = re.compile("[A-Za-z]")
# Latin letters that a puzzle has in any script: `given:`, `prime(`, a lone x for times or a block, and `# a remark`.
_NOTATION = re.compile(r"""\b[A-Za-z][A-Za-z0-9 _"-]{2,30}:|\b[A-Za-z]{3,6}\(|\b[xX]\b|(?:#|//) ?[A-Za-z]{2}.*""")
# 15=L, 15 l or L=15
_UNACCENTED_GIVEN = re.compile(r"\d[=:,;( ']{0,3}[A-WYZa-wyz]\b|\b[A-Za-z] ?= ?\d")
_AMBIGUOUS = "this is not UTF-8, and its letters could be of several alphabets"
_NOT_TEXT = "not a text file; save it as plain text or CSV in UTF-8"


def decode(data: bytes, charset: str | None = None) -> str:
    if is_picture(data):
        raise PuzzleError("this is a picture or a PDF, and only a puzzle can be read from one; type it as text")
    if charset:
        return _decoded(data, charset)
    try:
        return _decoded(data, "utf-8")
    except PuzzleError:
        text = _decoded(data, "windows-1252")
    _check_western(text)
    return text


def _decoded(data: bytes, charset: str) -> str:
    # Imported here, since a puzzle that is typed as an argument needs no decoding.
    import webencodings

    try:
        # This fails for a codec that is not for text, such as `hex`.
        "".encode(charset)
    except (LookupError, ValueError):
        raise PuzzleError(f"there is no charset {quoted(charset)}; one such name is windows-1251") from None
    try:
        text: str = webencodings.decode(data, webencodings.Encoding(charset, codecs.lookup(charset)), "strict")[0]
    except UnicodeError:
        # No other charset would make text of a file with zero bytes.
        if b"\0" in data:
            raise PuzzleError(_NOT_TEXT) from None
        raise PuzzleError(f"not a text file in {charset}", finding=NameCharset()) from None
    if "\0" in text:
        raise PuzzleError(_NOT_TEXT)
    return text


def _check_western(text: str) -> None:
    """Refuses accented letters with no unaccented one among them: that is how another script looks in Windows-1252."""
    doubtful: list[int] = []
    is_western = False
    for number, line in enumerate(text.splitlines(), 1):
        if line.isascii():
            continue
        line = _NOTATION.sub("", line)
        if not _ACCENTED.search(line):
            continue
        if _UNACCENTED.search(line):
            is_western = True
        elif _ACCENTED_WORD.search(line):
            raise PuzzleError(_AMBIGUOUS, number, finding=NameCharset())
        else:
            doubtful.append(number)
    if doubtful and not is_western and not _UNACCENTED_GIVEN.search(text):
        raise PuzzleError(_AMBIGUOUS, doubtful[0], finding=NameCharset())
