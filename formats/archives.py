"""Zip files: an office document, or a puzzle that was packed."""

import io
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from solekey.formats.files import read_limited
from solekey.model import limits
from solekey.model.errors import PuzzleError

# A file of Microsoft Office has the first of these parts, and one of OpenDocument the second.
_OFFICE_PARTS = {"[Content_Types].xml", "mimetype"}


def is_office_file(data: bytes) -> bool:
    with (
        suppress(zipfile.BadZipFile, OSError, ValueError, NotImplementedError),
        zipfile.ZipFile(io.BytesIO(data)) as archive,
    ):
        if _OFFICE_PARTS.isdisjoint(archive.namelist()):
            return False
        if sum(part.file_size for part in archive.infolist()) > limits.FILE_BYTES:
            raise PuzzleError(f"unpacked, it is larger than the limit of {limits.FILE_BYTES // 1_000_000} MB")
        return True
    return False


@contextmanager
def reading_zip() -> Iterator[None]:
    """Puts into words all that `zipfile` and its decompressors may raise."""
    try:
        yield
    except PuzzleError:
        raise
    except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, RuntimeError, EOFError, OSError, ValueError):
        raise PuzzleError("a damaged or encrypted zip file") from None


def unzip(data: bytes) -> bytes:
    """The one puzzle in an archive."""
    with reading_zip(), zipfile.ZipFile(io.BytesIO(data)) as archive:
        names = [name for name in archive.namelist() if not name.endswith("/") and "__MACOSX" not in name]
        names = [name for name in names if name.lower().endswith((".xml", ".jpz"))] or names
        if len(names) != 1:
            raise PuzzleError(f"a zipped puzzle holds one file, and this holds {len(names)}")
        with archive.open(names[0]) as stream:
            return read_limited(stream)
