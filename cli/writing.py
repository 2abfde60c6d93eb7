"""The commands that write puzzles: export, make, encode and generate."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import solekey
from solekey import PuzzleError, json_text, safe
from solekey.cli.destination import format_named_by, refuse_input
from solekey.cli.puzzles import take_one_draft
from solekey.cli.streams import flush, show, tell, use_utf8


def _take_destination(options: dict[str, Any], source: str | Path) -> Path | None:
    """Takes `-o` out of the options, and puts in the format that its name asks for."""
    path: Path | None = options.pop("output", None)
    refuse_input(path, [source, *options.get("words", []), *options.get("add_words", [])])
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
    draft = take_one_draft(options, "export")
    path = _take_destination(options, draft.source)
    if not options["to"]:
        raise PuzzleError("choose a format with --to, or with a name such as -o grid.svg")
    record = {"puzzle": draft.name} if options.pop("json", False) else None
    exported = solekey.export(draft, **options)
    _deliver(exported, path, record, exported.notes)
    return 0


def encode(options: dict[str, Any]) -> int:
    path = _take_destination(options, options["grid"])
    as_json = options.pop("json", False)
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
    as_json = options.pop("json", False)
    use_utf8()
    files: list[str] = []
    try:
        for made in solekey.make(**options):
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
        if path and files:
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
    for text in islice(additions, limit):
        found = True
        line = json_text({"puzzle": text, "kind": "cryptarithm", "verdict": "unique"}) if as_json else text
        if not show(line + "\n", at_once=True):
            break
    if not found:
        tell("No sum of these words has exactly one solution. Try more words, or other numbers of --terms.\n")
    return 0


COMMANDS = {"export": export, "make": make, "encode": encode, "generate": generate}
