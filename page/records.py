"""Boards, views and steps as JSON. `static/types.js` has the same shapes."""

import base64
from collections.abc import Iterable
from pathlib import PurePath
from typing import Any

from solekey import Board, Draft, Message, Outline, View
from solekey.page.requests import WORD_OPTIONS

Record = dict[str, Any]


def view_record(view: View) -> Record:
    panels = [
        {**panel._asdict(), "rows": [[cell._asdict() for cell in row] for row in panel.rows]} for panel in view.panels
    ]
    keys = [[cell._asdict() for cell in key] for key in view.keys]
    return {**view._asdict(), "panels": panels, "keys": keys}


def message_records(messages: Iterable[Message]) -> list[Record]:
    return [message._asdict() for message in messages]


def board_record(board: Board, draft: Draft | None = None) -> Record:
    """The page keeps the assumptions about words apart from the puzzle, so that each can be taken back."""
    record = {
        **vars(board),
        "file": board.bare_file,
        "name": _name(board, draft) if draft else "",
        "view": view_record(board.view),
        "entries": [entry._asdict() for entry in board.entries],
        "assumptions": [each._asdict() for each in board.assumptions if each.option in WORD_OPTIONS],
        "messages": message_records(board.messages),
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


def outline_record(outline: Outline) -> Record:
    return {**outline._asdict(), "parts": list(map(outline_record, outline.parts))}
