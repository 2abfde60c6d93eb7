"""Boards, views and steps as JSON. `static/types.js` has the same shapes."""

import base64
from pathlib import PurePath
from typing import Any

from solekey import Board, Draft
from solekey.page.requests import WORD_OPTIONS

Record = dict[str, Any]


def as_json(value: Any) -> Any:
    """With an object for each named tuple, however deep it lies."""
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {name: as_json(field) for name, field in value.items()}
    return list(map(as_json, value)) if isinstance(value, list | tuple) else value


def board_record(board: Board, draft: Draft | None = None) -> Record:
    """The page keeps the assumptions about words apart from the puzzle, so that each can be taken back."""
    record = {
        **vars(board),
        "file": board.bare_file,
        "name": _name(board, draft) if draft else "",
        "assumptions": [each for each in board.assumptions if each.option in WORD_OPTIONS],
        "photo": _address_of(board.photo),
        "whole_photo": _address_of(board.whole_photo),
    }
    del record["bare_file"]
    return record


def _address_of(jpeg: bytes | None) -> str | None:
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}" if jpeg else None


def _name(board: Board, draft: Draft) -> str:
    """Empty if only the page knows it, from the file that it sent."""
    if draft.typed:
        return draft.typed
    # Of a file that the server was started with, the page learns the name and not the folder.
    return board.view.title or (draft._replace(source=PurePath(draft.source).name).name if draft.source else "")
