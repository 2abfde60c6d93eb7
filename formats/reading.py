"""Files to drafts, with kind and form told from the content, and drafts to puzzles."""

import os
import re
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from solekey.formats.codewords import codeword_of
from solekey.formats.cryptarithms import drawn_cryptarithm, typed_cryptarithm
from solekey.formats.decoding import decode
from solekey.formats.draft import Draft
from solekey.formats.drawings import RULE
from solekey.formats.files import read_bytes
from solekey.formats.grids import looks_like_row, read_grid
from solekey.formats.settings import Settings, Statement, settle, statement_in
from solekey.formats.splitting import split_cryptarithms
from solekey.formats.text import Line, check_length, regular
from solekey.model import limits
from solekey.model.errors import PuzzleError
from solekey.model.results import Puzzle


def parse(draft: Draft, overrides: tuple[Statement, ...]) -> tuple[Puzzle, Settings]:
    if draft.form == "error":
        raise PuzzleError(draft.text)
    if draft.form == "json":
        from solekey.formats.ipuz import read_json

        transcript, statements = read_json(draft.text)
        settings = settle(statements + overrides)
        return codeword_of(transcript, settings), settings
    settings = settle(draft.statements + overrides)
    if draft.form == "xml":
        from solekey.formats.compiler_xml import read_xml

        return codeword_of(read_xml(draft.text), settings), settings
    check_length(len(draft.text) or sum(len(line.text) for line in draft.lines))
    if draft.form == "typed":
        return typed_cryptarithm(draft.text, settings, draft.notes), settings
    if draft.form == "drawn":
        return drawn_cryptarithm(draft.lines, settings, draft.notes), settings
    return codeword_of(read_grid(draft.lines, settings.form), settings), settings


def drafts_at(path: Path, charset: str | None = None) -> list[Draft]:
    """Those of a file, or of every file under a folder but hidden ones."""
    source = "<stdin>" if str(path) == "-" else str(path).encode(errors="replace").decode()
    try:
        if str(path) != "-" and os.path.isdir(path):
            files = [file for file in sorted(path.rglob("*")) if _is_listed(file, path)]
            if not files:
                raise PuzzleError("there are no files in this folder")
            return [draft for file in files for draft in drafts_at(file, charset)]
        return drafts_in_bytes(read_bytes(path), source, charset)
    except PuzzleError as error:
        return [Draft(source, error.line, "error", error.cause)]


def drafts_in_bytes(data: bytes, source: str = "", charset: str | None = None) -> list[Draft]:
    try:
        if data.startswith(b"PK\x03\x04"):
            from solekey.formats.compiler_xml import unzip

            data = unzip(data)
        return drafts_in(decode(data, charset), source)
    except PuzzleError as error:
        return [Draft(source, error.line, "error", error.cause)]


def _is_listed(file: Path, folder: Path) -> bool:
    return file.is_file() and not any(part.startswith((".", "__")) for part in file.relative_to(folder).parts)


def drafts_in(text: str, source: str = "") -> list[Draft]:
    text = regular(text)
    if "```" in text:
        text = re.sub(r"(?m)^```\w*$", "", text)
    # JSON has no comments, but people put them on top.
    if (comments := re.match(r"(?:[ \t]*(?:(?://|#).*)?\n){1,20}(?=\{)", text[:5000])) is not None:
        text = "\n" * comments[0].count("\n") + text[comments.end() :]
    start = text.lstrip()[:200]
    if start.startswith("<") and re.match(r"<[?!a-zA-Z]", start):
        return [Draft(source, None, "xml", text)]
    if start.startswith(("{", "ipuz(")):
        return [Draft(source, None, "json", text)]
    is_codeword = _is_codeword(text[: limits.PUZZLE_CHARACTERS].split("\n"))
    if is_codeword and len(text) > 2 * limits.PUZZLE_CHARACTERS:
        # Too long whatever its lines are, and `parse` will say so.
        return [Draft(source, None, "grid", text)]
    lines = [Line(number, line) for number, line in enumerate(text.split("\n"), 1)]
    if not is_codeword:
        return split_cryptarithms(lines, source) or [Draft(source, None, "error", "there is no puzzle in it")]
    stated = {line.number: statement for line in lines if (statement := statement_in(line.text, line.number))}
    rest = tuple(line for line in lines if line.number not in stated)
    return [Draft(source, None, "grid", lines=rest, statements=tuple(stated.values()))]


def _is_codeword(lines: Sequence[str]) -> bool:
    """Whether the file has rows of numbers, and they are not the spaced digits of a drawing."""
    sample = list(islice((line[:2000] for line in lines if line.strip()), 120))
    if any(re.match(r"\W*form\s*:", text) for text in sample):
        return True
    rows = [text for text in sample if re.search(r"\d", text) and looks_like_row(text)]
    if len(rows) < 2 and any(re.search(r"[+*].*=|=.*[+*]", text) for text in sample if text[0] != "#"):
        return False
    if any(re.search(r"\d\d\W+\d|\d\W+\d\d|[,;]", row) for row in rows[1:]):
        return True
    return bool(rows) and not any(RULE.fullmatch(text) for text in sample[2:-1])
