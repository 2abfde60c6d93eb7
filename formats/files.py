"""Bytes in and out."""

import errno
import os
import re
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from solekey.model import limits
from solekey.model.errors import PuzzleError

_PICTURE_START = re.compile(
    rb"""(?sx)
      \xff\xd8\xff                            # JPEG
    | \x89PNG
    | II[*+]\0 | MM\0[*+]                     # TIFF and BigTIFF, in either byte order
    | RIFF....WEBP
    | \0...ftyp(?:hei|hev|mif|msf|avi)        # HEIC and AVIF
    | GIF8[79]a
    | BM....\0\0\0\0                          # BMP
    """
)
_PDF_START = re.compile(
    rb"""(?sx)
      (?:\xef\xbb\xbf)? \s* %PDF-
    | (?!PK\x03\x04) .{1,1024}? %PDF-[\d.]+   # after stray bytes, as from a web server, but not inside a zip
      \s*+ (?:%[^\r\n]*+\s*+)*                # comments
      \d+\s+\d+\s+obj                         # the first object, which a text that mentions %PDF- lacks
    """
)


def is_pdf(start: bytes | bytearray) -> bool:
    return not _PICTURE_START.match(start) and bool(_PDF_START.match(start[:4096]))


def is_picture(start: bytes | bytearray) -> bool:
    """By the first bytes of a file. A PDF counts as one."""
    return bool(_PICTURE_START.match(start)) or is_pdf(start)


def read_limited(stream: IO[bytes], most: int = limits.FILE_BYTES) -> bytes:
    # In pieces, since one read would reserve the whole limit for the smallest file.
    data = bytearray()
    while piece := stream.read(1 << 16):
        data += piece
        limit = limits.PICTURE_BYTES if is_picture(data) else most
        if len(data) > limit:
            raise PuzzleError(f"larger than the limit of {limit // 1_000_000} MB")
    return bytes(data)


def named_path(name: str | os.PathLike[str]) -> Path:
    """As `Path`, which would shorten the file `./-` to the `-` that means standard input."""
    path = Path(name)
    return path.absolute() if str(path) == "-" and os.fspath(name) != "-" else path


def read_bytes(path: Path, most: int = limits.FILE_BYTES) -> bytes:
    """The content of a file, or of standard input for `-`."""
    try:
        if str(path) == "-":
            if sys.stdin is None:
                raise PuzzleError("cannot be read: it is closed")
            return read_limited(sys.stdin.buffer, most)
        with path.open("rb") as stream:
            return read_limited(stream, most)
    except OSError as error:
        raise PuzzleError(f"cannot be read: {error.strerror}") from None


def _is_stream(path: Path) -> bool:
    """Whether it is a pipe or a device, or a file that the shell has opened for us, as with `/dev/stdout >> log`."""
    if not path.exists():
        return False
    if not path.is_file() or os.path.abspath(path).startswith(("/dev/fd/", "/proc/")):
        return True
    for descriptor in (1, 2):
        with suppress(OSError):
            if os.path.samestat(path.stat(), os.fstat(descriptor)):
                return True
    return False


def check_writable(path: Path) -> None:
    """Renaming a new file over a read-only one would succeed, and so would writing to it as root."""
    anyone = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
    if path.exists() and not (path.stat().st_mode & anyone and os.access(path, os.W_OK)):
        raise PermissionError(errno.EACCES, "it is read-only")


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A stream whose content takes the file's place whole, or not at all."""
    check_writable(path)
    path = path.resolve()
    temporary = path.with_name(f".{path.name[:100]}.{os.urandom(6).hex()}.tmp")
    try:
        with temporary.open("xb") as stream:
            yield stream
        if path.exists():
            temporary.chmod(path.stat().st_mode)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Names the file in an error of the system's."""
    try:
        yield
    except OSError as error:
        raise PuzzleError(f"cannot be written: {error.strerror}", source=str(path)) from None


def write_file(path: Path, content: str | bytes) -> None:
    data = content.encode() if isinstance(content, str) else content
    with writing_to(path):
        destination = path.open("ab") if _is_stream(path) else replacing(path)
        with destination as stream:
            stream.write(data)


def append_to_file(path: Path, data: bytes) -> None:
    """Adds all of the data, or none."""
    with writing_to(path):
        check_writable(path)
        with path.open("ab", buffering=0) as stream:
            size = stream.tell()
            if stream.write(data) != len(data):
                stream.truncate(size)
                raise OSError(errno.ENOSPC, "there is no room")


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise PuzzleError(f"cannot be made a folder: {error.strerror}", source=str(path)) from None
