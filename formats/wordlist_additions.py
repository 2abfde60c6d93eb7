"""Words added to the end of a user's list. The bytes that are there stay as they are."""

from contextlib import suppress
from pathlib import Path

from solekey.formats.decoding import decode
from solekey.formats.files import append_to_file, check_writable, read_bytes, writing_to
from solekey.formats.reading import drafts_in
from solekey.formats.text import regular
from solekey.formats.trial import is_puzzle
from solekey.formats.wordlists import read_words
from solekey.model.errors import PuzzleError

# Those that a file may be in when no charset is named.
_ENCODINGS = ("utf-8", "utf-16-le", "utf-16-be", "cp1252")


def append_words(path: Path, words: list[str], charset: str | None) -> None:
    """Adds to a list, or starts one, the words that it lacks. With none to add it only checks that it could."""
    with writing_to(path):
        check_writable(path)
    try:
        old = read_bytes(path) if path.is_file() else b""
        text = decode(old, charset)
        listed = _words_in(old, text, charset)
        new = [word for word in dict.fromkeys(words) if word not in listed]
        if new:
            append_to_file(path, _encoded(_lines(new, text), old, text, charset))
    except PuzzleError as error:
        raise error.at(str(path)) from None


def _words_in(data: bytes, text: str, charset: str | None) -> set[str]:
    lines = [line.strip() for line in regular(text).split("\n")]
    if all(not line or line.startswith("# ") for line in lines):
        return set()
    try:
        found = read_words(data, charset)
    except PuzzleError as error:
        raise PuzzleError(f"this is not a word list, so no words are added to it: {error.cause}", error.line) from None
    if found.skipped and any(map(is_puzzle, drafts_in(text))):
        raise PuzzleError("this is a puzzle and not a word list, so no words are added to it")
    return set(found.words)


def _lines(words: list[str], text: str) -> str:
    """With the line ends that the text has."""
    end = next((end for end in ("\r\n", "\n", "\r") if end in text), "\n")
    unfinished = text and not text.endswith(("\n", "\r"))
    return (end if unfinished else "") + end.join(words) + end


def _encoded(lines: str, old: bytes, text: str, charset: str | None) -> bytes:
    """In whichever encoding lets the whole file read back as it should."""
    for encoding in (charset, *_ENCODINGS) if charset else _ENCODINGS:
        with suppress(UnicodeError, LookupError, PuzzleError):
            added = lines.encode(encoding)
            if decode(old + added, charset) == text + lines:
                return added
    raise PuzzleError("its encoding lacks a letter of the new words; save it as UTF-8")
