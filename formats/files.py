"""Bytes in and out."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from solekey.model import limits
from solekey.model.errors import PuzzleError


def read_limited(stream: IO[bytes]) -> bytes:
    # In pieces, since one read would reserve the whole limit for the smallest file.
    data = bytearray()
    while piece := stream.read(1 << 16):
        data += piece
        if len(data) > limits.FILE_BYTES:
            raise PuzzleError(f"larger than the limit of {limits.FILE_BYTES // 1_000_000} MB")
    return bytes(data)


def read_bytes(path: Path) -> bytes:
    """The content of a file, or of standard input for `-`."""
    try:
        if str(path) == "-":
            return read_limited(sys.stdin.buffer)
        with path.open("rb") as stream:
            return read_limited(stream)
    except OSError as error:
        raise PuzzleError(f"cannot be read: {error.strerror}") from None


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252 as text."""
    from ftfy import guess_bytes

    try:
        text = guess_bytes(data)[0]
    except UnicodeError:
        text = "\0"
    if "\0" in text:
        raise PuzzleError("not a text file; save it as plain text or CSV in UTF-8")
    return text.removeprefix("\ufeff")


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A stream whose content takes the file's place whole, or not at all."""
    if path.exists() and not path.is_file():
        # A pipe or a device is written to, not replaced.
        with path.open("wb") as stream:
            yield stream
        return
    path = path.resolve()
    temporary = path.with_name(f".{path.name}.{os.urandom(6).hex()}.tmp")
    try:
        with temporary.open("xb") as stream:
            yield stream
        if path.exists():
            temporary.chmod(path.stat().st_mode)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def write_file(path: Path, content: str | bytes) -> None:
    try:
        with replacing(path) as stream:
            stream.write(content.encode() if isinstance(content, str) else content)
    except OSError as error:
        raise PuzzleError(f"cannot be written: {error.strerror}", source=str(path)) from None
