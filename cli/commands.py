"""Each command, from its options to its exit code."""

import io
import os
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

import solekey
from solekey import Draft, PuzzleError, Result, json_text
from solekey.cli.destination import format_named_by, refuse_input
from solekey.cli.display import safe
from solekey.cli.output import Output, Report, write
from solekey.cli.streams import flush, show, tell

Options = dict[str, Any]

# Seconds before a progress bar appears.
_PATIENCE = 0.5
_LAID_OUT = 1000
_EXTRAS = ("interactive", "remember", "steps", "ask", "decode")


def _drafts(arguments: list[str], charset: str | None) -> list[Draft]:
    """An argument is typed in place if no file has its name, and it is more than a name."""
    if len(arguments) > 2 and all(word.isalpha() and not os.path.exists(word) for word in arguments):
        arguments = [" ".join(arguments)]
    drafts = []
    for text in arguments:
        typed = re.search(r"[=<>≠≤≥+*(\n＝]|\w\s+\w", text) and not re.search(r"\.[a-zA-Z]{3,4}$", text)
        source = text if (typed or not text.strip()) and not os.path.exists(text) else Path(text)
        drafts += solekey.read(source, charset=charset)
    return drafts


def _only(drafts: list[Draft], command: str) -> Draft:
    if len(drafts) > 1:
        raise PuzzleError(f"there are {len(drafts):,} puzzles here, and {command} takes one", source=drafts[0].source)
    return drafts[0]


@contextmanager
def _progress(unit: str, total: int | None = None) -> Iterator[Any]:
    """A bar on a terminal, for a job that turns out slow. Elsewhere None, which saves an import."""
    if not sys.stderr.isatty():
        yield None
        return
    from tqdm import tqdm

    with tqdm(total=total, unit=f" {unit}", delay=_PATIENCE, leave=False) as bar:
        yield bar


def _write_all(reports: Iterable[Report], total: int, bar_wanted: bool = True, proving: bool = False) -> int:
    tally: Counter[str] = Counter()
    code, title = 0, ""
    with _progress("puzzles", total) as bar:
        for report in reports:
            if bar is not None and bar_wanted and (report.err or sys.stdout.isatty()):
                bar.clear()
            if report.title and report.title != title:
                flush()
                tell(f"Title: {report.title}\n")
            code, title = max(code, report.code), report.title
            # With nobody reading, only a proof goes on: its exit code speaks for every puzzle.
            if not write(report) and not proving:
                return code
            tally[report.verdict] += 1
            if bar is not None and bar_wanted:
                bar.update()
    flush()
    if total > 1:
        tell(f"{total:,} puzzles: {', '.join(f'{n:,} {verdict}' for verdict, n in tally.most_common())}\n")
    return code


def _count(draft: Draft, options: Options) -> Result:
    so_far = 0
    with _progress("solutions") as bar:

        def progress(count: int) -> None:
            nonlocal so_far
            if bar is not None:
                bar.update(count - so_far)
            so_far = count

        try:
            return solekey.count(draft, progress=progress, **options)
        except KeyboardInterrupt:
            raise KeyboardInterrupt(f"Stopped after counting {so_far:,} solutions; there may be more.") from None


def _converse(draft: Draft, options: Options, output: Output) -> Result:
    from solekey.cli.prompts import converse

    extras = {name: options.pop(name) for name in ("limit", *_EXTRAS) if name in options}
    conversation = solekey.Conversation(draft, **options)
    if "remember" in extras:
        # A file that cannot take the answers is refused before any is given.
        conversation.remember(extras["remember"])
    try:
        if "interactive" in extras:
            converse(conversation, output._replace(colour=output.colour and sys.stderr.isatty()).display)
    finally:
        if "remember" in extras:
            conversation.remember(extras["remember"])
    return conversation.result


def _single(command: str, draft: Draft, options: Options, output: Output) -> Report:
    try:
        if options.keys() & {"interactive", "remember"}:
            result = _converse(draft, dict(options), output)
        elif command == "count":
            result = _count(draft, options)
        else:
            footnotes = {"footnotes": True} if command == "solve" else {}
            result = getattr(solekey, command)(draft, **options, **footnotes)
    except PuzzleError as error:
        result = Result(draft.name, "error", reason=str(error))
    return output.report(result)


def _is_long(options: Options) -> bool:
    """Whether the listing is one to stream, and not to rank and lay out."""
    return (options.get("limit", 0) is None or options.get("limit", 0) > _LAID_OUT) and not options.keys() & _EXTRAS


def on_puzzles(command: Any, options: Options) -> int:
    drafts = _drafts(options.pop("puzzles"), options.get("charset"))
    output = Output.of(command, options, named=len(drafts) > 1)
    workers = {name: options.pop(name) for name in ("jobs", "scheduler") if name in options}
    if command in ("verify", "hint"):
        drafts = [_only(drafts, command)]
    if options.pop("all", False) and "limit" not in options:
        options["limit"] = None
    if _is_long(options):
        from solekey.cli.streaming import stream

        return _write_all((stream(draft, options, output) for draft in drafts), len(drafts), bar_wanted=False)
    if len(drafts) == 1:
        report = _single(command, drafts[0], options, output)
        write(report)
        return report.code
    if options.keys() & {"interactive", "remember"}:
        return _write_all((_single(command, draft, options, output) for draft in drafts), len(drafts), bar_wanted=False)
    reports = solekey.batch(drafts, command, output.report, **workers, **options)
    return _write_all(reports, len(drafts), proving=command == "prove")


def _deliver(text: str, path: Path | None, record: Options | None, notes: list[str]) -> None:
    if path:
        solekey.save(path, text)
    # A file's content is UTF-8, whatever the terminal's encoding.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    if record:
        show(json_text({**record, "text": text}) + "\n")
    elif not path:
        show(text)
    flush()
    for note in notes:
        tell(f"{safe(note)}\n")


def _destination(options: Options, source: str | Path) -> Path | None:
    """Takes `-o` out of the options, and puts in the format that its name asks for."""
    path: Path | None = options.pop("output", None)
    refuse_input(path, [source, *options.get("words", []), *options.get("add_words", [])])
    options["to"] = options.get("to") or format_named_by(path)
    return path


def export(options: Options) -> int:
    draft = _only(_drafts(options.pop("puzzles"), options.get("charset")), "export")
    path, as_json = _destination(options, draft.source), options.pop("json", False)
    if not options["to"]:
        raise PuzzleError("choose a format with --to, or with a name such as -o grid.svg")
    notes: list[str] = []
    text = solekey.export(draft, notes=notes, **options)
    _deliver(text, path, {"puzzle": draft.name} if as_json else None, notes)
    return 0


def encode(options: Options) -> int:
    path, as_json = _destination(options, options["grid"]), options.pop("json", False)
    made = solekey.encode(**options)
    record = {"puzzle": str(options["grid"]), "kind": "codeword", "givens": made.starters, "notes": made.warnings}
    _deliver(made.text, path, record if as_json else None, made.warnings)
    return 0


def generate(options: Options) -> int:
    as_json, limit = Output.of("generate", options, named=False).form == "json", options.pop("limit", None)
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
