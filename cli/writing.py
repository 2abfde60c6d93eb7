"""The commands that write puzzles: export, make, encode and generate."""

from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import solekey
from solekey import Draft, PuzzleError, json_text, safe
from solekey.cli.destination import format_named_by, refuse_input, refuse_terminal
from solekey.cli.progress import Progress, awaited
from solekey.cli.puzzles import only_draft, picked, take_drafts
from solekey.cli.streams import flush, show, show_bytes, tell, use_utf8


def _take_destination(options: dict[str, Any], sources: Iterable[str | Path]) -> Path | None:
    """Takes `-o` out of the options, and puts in the format that its name asks for."""
    path: Path | None = options.pop("output", None)
    refuse_input(path, [*sources, *options.get("words", []), *options.get("add_words", [])])
    options["to"] = options.get("to") or format_named_by(path)
    return path


def _deliver(text: str, path: Path | None, record: dict[str, Any] | None, notes: Sequence[str]) -> None:
    if path:
        solekey.save(path, text)
    use_utf8()
    if record:
        show(json_text({**record, "text": str(text)}) + "\n")
    elif not path:
        show(text)
    flush()
    for note in notes:
        tell(f"{safe(note)}\n")


def export(options: dict[str, Any]) -> int:
    pick = options.pop("pick", None)
    drafts = take_drafts(options)
    # Before one is picked, since the others' files would be lost too.
    path = _take_destination(options, {draft.source for draft in drafts})
    if not options["to"]:
        raise PuzzleError("choose a format with --to, or with a name such as -o grid.svg")
    if pick:
        drafts = picked(drafts, pick)
    if options["to"] == "pdf":
        del options["to"]
        _print(drafts, path, options)
        return 0
    draft = only_draft(drafts, f"export to {options['to']}")
    record = {"puzzle": draft.name} if options.pop("json", False) else None
    with Progress():
        exported = solekey.export(draft, **options)
    _deliver(exported, path, record, exported.notes)
    return 0


def _print(drafts: list[Draft], path: Path | None, options: dict[str, Any]) -> None:
    as_json = options.pop("json", False)
    if as_json and not path:
        raise PuzzleError("JSON cannot hold a PDF; name a file, as in -o sheets.pdf")
    refuse_terminal(path)
    with Progress():
        sheets = solekey.sheets(drafts, **options)
    if path:
        solekey.save(path, sheets)
    else:
        show_bytes(sheets)
    if as_json:
        use_utf8()
        show(json_text({"puzzles": [draft.name for draft in drafts], "notes": sheets.notes}) + "\n")
    for note in sheets.notes:
        tell(f"{safe(note)}\n")


def encode(options: dict[str, Any]) -> int:
    path = _take_destination(options, [options["grid"]])
    as_json = options.pop("json", False)
    with Progress():
        made = solekey.encode(**options)
    record = {"puzzle": str(options["grid"]), "kind": "codeword", "givens": made.starters, "notes": made.warnings}
    _deliver(made.text, path, record if as_json else None, made.warnings)
    return 0


def make(options: dict[str, Any]) -> int:
    """Whatever was made is kept, even if a later puzzle cannot be."""
    path: Path | None = options.pop("output", None)
    lists = [*options.get("words", []), *options.get("add_words", [])]
    refuse_input(path, [*lists, *(options[name] for name in ("theme", "pattern") if name in options)])
    to = format_named_by(path)
    if to not in (None, "csv", "pdf"):
        raise PuzzleError("make writes a puzzle file or a PDF; export turns a puzzle into other formats")
    sheet: dict[str, Any] = {name: options.pop(name) for name in ("paper", "title") if name in options}
    if sheet and to != "pdf":
        raise PuzzleError("--paper and --title are for a PDF; name one, as in -o week.pdf")
    as_json = options.pop("json", False)
    use_utf8()
    files: list[str] = []
    try:
        for made in awaited(solekey.make(**options)):
            if as_json:
                text = json_text(made._asdict()) + "\n"
            else:
                text = "" if path else "\n" * bool(files) + made.file
            files.append(made.file)
            if not show(text, at_once=True) and not path:
                break
            for note in made.notes:
                tell(f"{safe(note)}\n")
    finally:
        if path and files and to == "pdf":
            # The files state every other option that bears on them.
            kept: dict[str, Any] = {
                name: options[name] for name in ("words", "add_words", "charset", "advice") if name in options
            }
            _print([draft for file in files for draft in solekey.read(file)], path, {"solution": True, **sheet, **kept})
        elif path and files:
            solekey.save(path, "\n".join(files))
    return 0


def generate(options: dict[str, Any]) -> int:
    as_json = options.pop("json", False)
    limit = options.pop("limit", None)
    if as_json:
        use_utf8()
    additions = solekey.generate(**options)
    for note in additions.notes:
        tell(f"{safe(note)}\n")
    found = False
    for text in awaited(islice(additions, limit)):
        found = True
        line = json_text({"puzzle": text, "kind": "cryptarithm", "verdict": "unique"}) if as_json else text
        if not show(line + "\n", at_once=True):
            break
    if not found:
        tell("No sum of these words has exactly one solution. Try more words, or other numbers of --terms.\n")
    return 0


COMMANDS = {"export": export, "make": make, "encode": encode, "generate": generate}
