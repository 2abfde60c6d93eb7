"""The commands that make puzzles: encode, make and generate."""

import os
import sys
from itertools import islice
from pathlib import Path
from typing import Any

import solekey
from solekey import PuzzleError, json_text
from solekey.cli.destination import (
    format_named_by,
    refuse_answers,
    refuse_input,
    spare_name,
    take_destination,
    word_lists,
)
from solekey.cli.exporting import deliver, print_sheets
from solekey.cli.progress import Progress, awaited
from solekey.cli.puzzles import only_draft, picked
from solekey.cli.streams import show, show_json, tell, tell_notes, use_utf8

_FOR_SHEETS = ("paper", "title", "large_print", "no_grades", "answers")


def encode(options: dict[str, Any]) -> int:
    path = take_destination(options, [options["grid"]])
    as_json = options.pop("json", False)
    with Progress():
        made = solekey.encode(**options)
    record = {"puzzle": str(options["grid"]), "kind": "codeword", "givens": made.starters, "notes": made.warnings}
    deliver(made.text, path, record if as_json else None, made.warnings)
    return 0


def make(options: dict[str, Any]) -> int:
    """Whatever was made is kept, even if a later puzzle cannot be. Only a whole batch replaces an old file."""
    path: Path | None = options.pop("output", None)
    inputs = [options[name] for name in ("theme", "pattern", "revise") if name in options] + options.get("avoid", [])
    refuse_input(path, [*inputs, *word_lists(options)])
    # A batch can take minutes, which a slip in the folder's name would waste.
    if path and not os.path.isdir(path.parent):
        raise PuzzleError("cannot be written: there is no such folder", source=str(path))
    to = format_named_by(path, "name a .txt or a .pdf")
    if to not in (None, "text", "csv", "pdf"):
        raise PuzzleError("make writes a puzzle file or a PDF; export turns a puzzle into other formats")
    sheet: dict[str, Any] = {name: options.pop(name) for name in _FOR_SHEETS if name in options}
    if sheet and to != "pdf":
        raise PuzzleError(f"--{next(iter(sheet)).replace('_', '-')} is for a PDF; name one, as in -o week.pdf")
    refuse_answers(sheet.get("answers"), path, [*inputs, *word_lists(options)])
    _pick_to_revise(options)
    as_json = options.pop("json", False)
    use_utf8()
    wanted = options.get("count", 1)
    sheet["advice"] = options["advice"]
    files: list[str] = []
    try:
        for made in awaited(solekey.make(**options)):
            if not files and sheet.keys() & {"paper", "large_print"}:
                # Paper that is too small is refused now, and not after the whole batch.
                solekey.sheets(made, **{**sheet, "answers": False, "no_grades": True})
            if as_json:
                text = json_text(made._asdict()) + "\n"
            elif path:
                text = ""
            else:
                text = f"\n{made.file}" if files else made.file
            files.append(made.file)
            if not show(text, at_once=True) and not path:
                break
            which = f"Puzzle {len(files)}: " if wanted > 1 else ""
            tell_notes([which + note for note in made.notes])
    finally:
        if path and len(files) == wanted:
            _save_made(files, path, sheet)
        elif path and files:
            _save_part(files, wanted, path, sheet)
    return 0


def _pick_to_revise(options: dict[str, Any]) -> None:
    pick = options.pop("pick", None)
    if "revise" in options:
        drafts = solekey.read(options["revise"], charset=options.get("charset"), timeout=options.get("timeout"))
        options["revise"] = only_draft(picked(drafts, pick) if pick else drafts, "--revise")
    elif pick:
        raise PuzzleError("--pick is for --revise")


def _save_part(files: list[str], wanted: int, path: Path, sheet: dict[str, Any]) -> None:
    part = _unused(path)
    where = str(part)
    if "answers" in sheet:
        sheet = {**sheet, "answers": _unused(sheet["answers"])}
        where += f" and {sheet['answers']}"
    _save_made(files, part, sheet)
    untouched = f"; {path} is unchanged" if part != path else ""
    tell_notes([f"Made only {len(files)} of {wanted} puzzles, saved in {where}{untouched}."])


def _unused(path: Path) -> Path:
    # A name such as `/dev/stdout` is only added to, even if the shell has put a file behind it.
    would_replace = os.path.isfile(path) and str(path.parent) not in ("/dev", "/dev/fd")
    return spare_name(path) if would_replace else path


def _save_made(files: list[str], path: Path, sheet: dict[str, Any]) -> None:
    try:
        if format_named_by(path) == "pdf":
            drafts = [draft for file in files for draft in solekey.read(file)]
            # Each file stands alone. With the lists that made it, a codeword could get another grade.
            print_sheets(drafts, path, {"solution": True, **sheet})
        else:
            solekey.save(path, "\n".join(files))
    except BaseException:
        # Ctrl-C too, since a long PDF takes a while to set.
        _rescue("\n".join(files), path)
        raise


def _rescue(text: str, path: Path) -> None:
    """Keeps, as text, the puzzles that did not reach their file."""
    spare = spare_name(path.parent / f"{path.stem}.txt")
    try:
        solekey.save(spare, text)
    except PuzzleError:
        # Standard output may be JSON.
        tell_notes([f"{path} was not written. These are its puzzles:", *text.splitlines()])
    else:
        tell_notes([f"{path} was not written. Its puzzles are saved in {spare}."])


def generate(options: dict[str, Any]) -> int:
    as_json = options.pop("json", False)
    limit = min(options.pop("limit", sys.maxsize), sys.maxsize)
    additions = solekey.generate(**options)
    tell_notes(additions.notes)
    rules = {"rules": additions.rules} if additions.rules else {}
    found = False
    for text in awaited(islice(additions, limit)):
        found = True
        record = {"puzzle": text, "kind": "cryptarithm", "verdict": "unique", **rules}
        is_read = show_json(record) if as_json else show(text + "\n", at_once=True)
        if not is_read:
            break
    if not found:
        tell("No sum of these words has exactly one solution. Try more words, or other numbers of --terms.\n")
    return 0
