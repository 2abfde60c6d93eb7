"""The command `export`, and how a text or a PDF reaches its file or standard output."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import solekey
from solekey import Draft, PuzzleError
from solekey.cli.destination import refuse_terminal, take_destination
from solekey.cli.progress import Progress
from solekey.cli.puzzles import only_draft, picked, take_drafts
from solekey.cli.streams import flush, show, show_bytes, show_json, tell_notes, use_utf8


def deliver(text: str, path: Path | None, record: dict[str, Any] | None, notes: Sequence[str]) -> None:
    if path:
        solekey.save(path, text)
    use_utf8()
    if record:
        show_json({**record, "text": str(text)})
    elif not path:
        show(text)
    flush()
    tell_notes(notes)


def export(options: dict[str, Any]) -> int:
    pick = options.pop("pick", None)
    drafts = take_drafts(options)
    # Before one is picked, since the others' files would be lost too.
    path = take_destination(options, {draft.source for draft in drafts})
    if not options["to"]:
        raise PuzzleError("choose a format with --to, or with a name such as -o grid.svg")
    if pick:
        drafts = picked(drafts, pick)
    if options["to"] == "pdf":
        del options["to"]
        print_sheets(drafts, path, options)
        return 0
    draft = only_draft(drafts, f"export to {options['to']}")
    record = {"puzzle": draft.name} if options.pop("json", False) else None
    with Progress():
        exported = solekey.export(draft, **options)
    deliver(exported, path, record, exported.notes)
    return 0


def print_sheets(drafts: list[Draft], path: Path | None, options: dict[str, Any]) -> None:
    as_json = options.pop("json", False)
    if as_json and not path:
        raise PuzzleError("JSON cannot hold a PDF; name a file, as in -o sheets.pdf")
    refuse_terminal(path)
    answers: Path | None = options.pop("answers", None)
    with Progress():
        sheets = solekey.sheets(drafts, answers=answers is not None, **options)
    if path:
        sheets.save(path, answers)
    else:
        if answers and sheets.answers:
            solekey.save(answers, sheets.answers)
        show_bytes(sheets)
    if as_json:
        show_json({"puzzles": [draft.name for draft in drafts], "notes": sheets.notes})
    tell_notes(sheets.notes)
