"""The user's puzzles and their work on them, a file each, on the machine that runs the server.

`static/types.js` says what a work holds. Here it is only fields, with a version that each change raises.
"""

import json
import os
import re
import threading
from pathlib import Path
from typing import Any

from platformdirs import user_data_path
from starlette.exceptions import HTTPException

import solekey
from solekey import PuzzleError

Work = dict[str, Any]

# The field that marks a work's file, and holds the version of its format.
_MARK, _FORMAT = "solekey:work", 1
# An id becomes a file's name.
_ID = re.compile("[a-z0-9]{1,40}")
# What the list of puzzles shows.
_SUMMARY = ("id", "version", "name", "puzzle", "status", "touched", "origin", "is_begun", "is_removed")


def data_folder() -> Path:
    return Path(os.environ.get("SOLEKEY_DATA") or user_data_path("solekey", appauthor=False)) / "puzzles"


class Shelf:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._changing = threading.Lock()

    def _path(self, id: str) -> Path:
        if not _ID.fullmatch(id):
            raise PuzzleError("that is not the id of a puzzle")
        return self._folder / f"{id}.solekey.json"

    def get(self, id: str) -> Work | None:
        path = self._path(id)
        try:
            work = json.loads(path.read_bytes())
            if work[_MARK] == _FORMAT and isinstance(work["version"], int):
                return {**work, "id": id}
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (OSError, ValueError, TypeError, KeyError):
            pass
        raise PuzzleError(f"{path.name} is damaged, or is from a later Solekey, and is left as it is")

    def summaries(self) -> tuple[list[Work], list[str]]:
        """Also returns why any file was left out."""
        summaries, faults = [], []
        for path in self._folder.glob("*.solekey.json"):
            try:
                if work := self.get(path.name.removesuffix(".solekey.json")):
                    summaries.append({name: work.get(name) for name in _SUMMARY})
            except PuzzleError as error:
                faults.append(str(error))
        return summaries, faults

    def change(self, id: str, version: int, fields: Work) -> int:
        """Returns the new version. A work that is new has version 0."""
        with self._changing:
            work = self.get(id) or {"version": 0}
            if fields.keys() <= {"status", "writer"}:
                # Every page that shows a work finds the same status, so that is no change to fall out over.
                if version and work["version"] == version:
                    self._write(id, {**work, "status": fields.get("status")})
                return version
            # A page that never had the answer to its last change does not know the version that this made.
            is_same_writer = "writer" in fields and fields["writer"] == work.get("writer")
            if work["version"] != version and not is_same_writer:
                # Another device has changed the work since, or deleted it.
                raise HTTPException(409, "It has been changed on another device.")
            changed = {**work, **fields, "id": id, "version": work["version"] + 1, _MARK: _FORMAT}
            self._write(id, changed)
            return int(changed["version"])

    def _write(self, id: str, work: Work) -> None:
        try:
            self._folder.mkdir(0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise PuzzleError(f"its folder cannot be made: {error.strerror}") from None
        solekey.save(self._path(id), json.dumps(work))

    def delete(self, id: str) -> None:
        """Only what its user has removed, and no other device has put back."""
        with self._changing:
            work = self.get(id)
            if work and work.get("is_removed"):
                self._path(id).unlink()
