"""Indexes kept in the user's cache folder. Any of them may be lost or damaged at no cost but time."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import numpy as np

from solekey.formats.files import replacing
from solekey.vocabulary.index import Arrays, Index

T = TypeVar("T")
# Arrays by name.
Stored: TypeAlias = dict[str, Any]

# Raise this when the layout of an index, or the choice of its words, changes.
_LAYOUT = 4
# Enough for a few installs or lists in use side by side, while an often edited list cannot fill the disk.
_KEPT_PER_NAME = 4
_DIGEST_LENGTH = 24


def cache_folder() -> Path | None:
    """None for a user who has no home folder."""
    if stated := os.environ.get("SOLEKEY_CACHE"):
        return Path(stated)
    from platformdirs import user_cache_path

    try:
        folder = user_cache_path("solekey")
    except RuntimeError:
        return None
    # Some releases of platformdirs raise nothing, and leave the `~` in the path.
    return folder if folder.is_absolute() else None


def cached(name: str, origin: bytes, build: Callable[[], Arrays]) -> Index:
    """`origin` is all that the index depends on, so a stale one is never found."""
    return cached_arrays(name, origin, lambda: build()._asdict(), lambda stored: Index(Arrays(**stored)))


def cached_arrays(name: str, origin: bytes, build: Callable[[], Stored], read: Callable[[Stored], T]) -> T:
    """As `cached`, for whatever `read` makes of some named arrays."""
    folder = cache_folder()
    if folder is None:
        return read(build())
    digest = hashlib.sha256(b"%d %b" % (_LAYOUT, origin)).hexdigest()
    path = folder / f"{name}-{digest[:_DIGEST_LENGTH]}.npz"
    # The archive has a checksum on every array, and damage can surface as almost any error.
    with suppress(Exception):
        return read(_load(path))
    arrays = build()
    with suppress(OSError):
        _save(arrays, path)
        # The folder may hold a user's own files too, so only names with a whole digest are ours to delete.
        ours = folder.glob(f"{name}-{'[0-9a-f]' * _DIGEST_LENGTH}.npz")
        oldest_first = sorted(ours, key=os.path.getmtime)
        for old in oldest_first[:-_KEPT_PER_NAME]:
            old.unlink()
    return read(arrays)


def _load(path: Path) -> Stored:
    with path.open("rb") as stream, np.load(stream, allow_pickle=False) as stored:
        return dict(stored)


def _save(arrays: Stored, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as output:
        np.savez(output, **arrays)
