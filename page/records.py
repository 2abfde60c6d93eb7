"""Boards, views and steps as JSON. `static/types.js` has the same shapes."""

import base64
from pathlib import PurePath
from typing import Any

from solekey import Board, Draft, Outline, View


def view_record(view: View) -> dict[str, Any]:
    panels = [
        {**panel._asdict(), "rows": [[cell._asdict() for cell in row] for row in panel.rows]} for panel in view.panels
    ]
    keys = [[cell._asdict() for cell in key] for key in view.keys]
    return {**view._asdict(), "panels": panels, "keys": keys}


def board_record(board: Board, draft: Draft | None = None) -> dict[str, Any]:
    photo = f"data:image/jpeg;base64,{base64.b64encode(board.photo).decode()}" if board.photo else None
    return {
        **vars(board),
        "name": _name(board, draft) if draft else "",
        "view": view_record(board.view),
        "entries": [entry._asdict() for entry in board.entries],
        "messages": [message._asdict() for message in board.messages],
        "photo": photo,
    }


def _name(board: Board, draft: Draft) -> str:
    """Empty if only the page knows it, from the file that it sent."""
    if draft.form == "typed":
        return draft.text
    # Of a file that the server was started with, the page learns the name and not the folder.
    return board.view.title or (draft._replace(source=PurePath(draft.source).name).name if draft.source else "")


def outline_record(outline: Outline) -> dict[str, Any]:
    return {**outline._asdict(), "parts": list(map(outline_record, outline.parts))}
