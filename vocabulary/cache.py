"""Indexes kept in the user's cache folder. Any of them may be lost or damaged at no cost but time."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np

from solekey.formats.files import replacing
from solekey.vocabulary.index import Arrays, Index

# Raise this when the layout of an index, or the choice of its words, changes.
_LAYOUT = 2
_KEPT_PER_NAME = 4


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get("SOLEKEY_CACHE") or user_cache_path("solekey"))


def cached(name: str, origin: bytes, build: Callable[[], Arrays]) -> Index:
    """`origin` is all that the index depends on, so a stale one is never found."""
    path = cache_folder() / f"{name}-{hashlib.sha256(b'%d %b' % (_LAYOUT, origin)).hexdigest()[:24]}.npz"
    # The archive has a checksum on every array, and damage can surface as almost any error.
    with suppress(Exception), path.open("rb") as stream, np.load(stream, allow_pickle=False) as stored:
        return Index(Arrays(*(stored[field] for field in Arrays._fields)))
    arrays = build()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as output:
            np.savez(output, **arrays._asdict())
        for old in sorted(path.parent.glob(f"{name}-*.npz"), key=os.path.getmtime)[:-_KEPT_PER_NAME]:
            old.unlink()
    return Index(arrays)
