"""The file that `-o` names: the format that its name asks for, and that it is none of the files being read."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from typing import Any

import solekey
from solekey import PuzzleError

_FORMATS = {".csv": "csv", ".txt": "text", ".ipuz": "ipuz", ".svg": "svg", ".smt2": "smt2"}
_FORMATS |= {".cnf": "dimacs", ".dimacs": "dimacs", ".pdf": "pdf"}
# Names that promise a format which Solekey does not write.
_FOREIGN = (".png", ".jpg", ".jpeg", ".puz", ".jpz", ".xml", ".json", ".html", ".xlsx", ".ods", ".docx")


def format_named_by(path: Path | None, advice: str = "choose one with --to") -> str | None:
    suffix = path.suffix.lower() if path else ""
    if suffix in _FOREIGN:
        raise PuzzleError(f"there is no format {suffix}; {advice}", source=str(path))
    return _FORMATS.get(suffix)


def _files_of(name: str | Path) -> Iterable[str | Path]:
    """A folder stands for every file under it."""
    return Path(name).rglob("*") if os.path.isdir(name) and str(name) not in ("", "-") else [name]


def refuse_input(path: Path | None, inputs: Iterable[str | Path]) -> None:
    """An input of `-` is standard input, which the shell may have taken from that same file."""
    if path is None or not os.path.isfile(path):
        return
    for name in chain.from_iterable(map(_files_of, inputs)):
        with suppress(OSError):
            if os.path.samestat(path.stat(), os.stat(0 if str(name) in ("-", "<stdin>") else name)):
                raise PuzzleError("this file is being read, and would be lost; choose another", source=str(path))


def refuse_answers(answers: Path | None, path: Path | None, inputs: Iterable[str | Path]) -> None:
    """Without `-o` the sheets go to standard output, which the shell may have sent to that same file."""
    if answers:
        refuse_input(answers, inputs)
        solekey.check_answers_file(answers, [path or "/dev/stdout"])


def refuse_terminal(path: Path | None) -> None:
    """For a PDF, whose bytes a terminal would obey."""
    is_terminal = path is None and sys.stdout.isatty()
    with suppress(OSError):
        if path and path.is_char_device():
            with path.open("ab") as device:
                is_terminal = device.isatty()
    if is_terminal:
        raise PuzzleError("a PDF is not for a terminal; name a file, as in -o sheets.pdf")


def spare_name(path: Path) -> Path:
    """For week.txt, the first of week.part1.txt, week.part2.txt and so on that is free."""
    names = (path.parent / f"{path.stem}.part{number}{path.suffix}" for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def word_lists(options: dict[str, Any]) -> list[str]:
    return [*options.get("words", []), *options.get("add_words", [])]


def take_destination(options: dict[str, Any], sources: Iterable[str | Path]) -> Path | None:
    """Takes `-o` out of the options, and puts in the format that its name asks for."""
    path: Path | None = options.pop("output", None)
    inputs = [*sources, *word_lists(options)]
    refuse_input(path, inputs)
    refuse_answers(options.get("answers"), path, inputs)
    options["to"] = options.get("to") or format_named_by(path)
    return path
