"""Files to drafts, with kind and form told from the content."""

import os
import re
from collections.abc import Callable, Iterator
from itertools import starmap
from pathlib import Path
from typing import NamedTuple

from solekey.formats.arithmetic.clues.plain_sums import is_plain_sum
from solekey.formats.decoding import decode
from solekey.formats.draft import Draft, Equations, StructuredText, failed_draft
from solekey.formats.files import is_picture, named_path, read_bytes
from solekey.formats.markup import regular_markup
from solekey.formats.phrases import missing_app
from solekey.formats.text import Line, regular
from solekey.model.deadline import Deadline
from solekey.model.errors import PuzzleError

# <?xml version="1.0" encoding="windows-1251"?>. UTF-8 and UTF-16 are told without it.
_DECLARED_ENCODING = re.compile(rb"""\s*<\?xml[^>]*encoding\s*=\s*["'](?!(?i:utf))([\w.-]+)""")
# ```csv
_CODE_FENCE = re.compile(r"(?m)^```\w*$")
# JSON has no comments, but people put them on top.
_COMMENTS_ABOVE_JSON = re.compile(r"(?:[ \t]*(?:(?://|#).*)?\n){1,20}(?=\{)")
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_RICH_TEXT = re.compile(r"\s*\{\\rtf")
# var CrosswordPuzzleData = "<?xml ...
_WEB_EXPORT = re.compile(r'\s*(?://.*\n\s*)*(?:var|let|const)\s+\w+\s*=\s*(?="<)')
_DIGIT = re.compile(r"[0-9]")
_XML_START = re.compile(r"\s*<[?!a-zA-Z]")
# A second brace starts a program's array.
_JSON_START = re.compile(r"\s*(?:\{(?!\s*\{)|\[\s*\{|ipuz\()")
# WAV, AVI, MP3, Ogg, FLAC, MIDI and MP4
_SOUND_OR_VIDEO = re.compile(rb"(?s)RIFF....(?:WAVE|AVI )|ID3[\2-\4]|\xff\xfb|OggS\0|fLaC[\0\x80]|MThd\0|\0...ftyp")
# Two empty lines or empty rows of a spreadsheet, and then any more of them.
_LONG_GAP = re.compile(r"\n[ \t,;]*\n[ \t,;]*(\n[ \t,;\n]*)\n")


class Watch(NamedTuple):
    """Over the reading of pictures and PDFs, which may take long."""

    # Each file gets a new one.
    new_deadline: Callable[[], Deadline] = Deadline
    # It is told how many of a file's pages have been read, and how many there are.
    progress: Callable[[int, int], None] | None = None


_UNWATCHED = Watch()


def drafts_at(path: Path, charset: str | None = None, watch: Watch = _UNWATCHED) -> Iterator[Draft]:
    """Those of a file, or of every file under a folder but hidden ones."""
    source = "<stdin>" if str(path) == "-" else str(path).encode(errors="replace").decode()
    try:
        if str(path) != "-" and os.path.isdir(path):
            for file in files_at(path):
                yield from drafts_at(file, charset, watch)
        else:
            yield from drafts_in_bytes(read_bytes(path), source, charset, watch)
    except PuzzleError as error:
        yield failed_draft(source, error)


def drafts_in_bytes(
    data: bytes, source: str = "", charset: str | None = None, watch: Watch = _UNWATCHED
) -> Iterator[Draft]:
    try:
        yield from _picture_drafts(data, source, watch) if is_picture(data) else _file_drafts(data, source, charset)
    except PuzzleError as error:
        yield failed_draft(source, error)


def _file_drafts(data: bytes, source: str, charset: str | None) -> list[Draft]:
    if _SOUND_OR_VIDEO.match(data):
        raise PuzzleError("there is no puzzle in it: this is a sound or video file")
    if data.startswith((_ZIP, _OLD_OFFICE)):
        from solekey.formats.archives import is_office_file, unzip
        from solekey.formats.workbooks import sheets_of

        if data.startswith(_OLD_OFFICE) or is_office_file(data):
            return sheets_of(data, source, drafts_in)
        data = unzip(data)
    if not charset and (declared := _DECLARED_ENCODING.match(data[:1000])):
        charset = declared[1].decode()
    return drafts_in(decode(data, charset), source)


def _picture_drafts(data: bytes, source: str, watch: Watch) -> Iterator[Draft]:
    try:
        from solekey.formats.picture_files import picture_drafts

        yield from picture_drafts(data, source, watch.new_deadline(), watch.progress)
    except ImportError as error:
        raise missing_app("pictures need", error) from None


def files_at(path: Path) -> list[Path]:
    """The file itself, or every file under a folder but hidden ones."""
    if str(path) == "-" or not os.path.isdir(path):
        return [path]
    if files := _files_under(path):
        return files
    raise PuzzleError("there are no files in this folder", source=str(path).encode(errors="replace").decode())


def _files_under(folder: Path) -> list[Path]:
    files = []
    for file in sorted(folder.rglob("*")):
        parts = file.relative_to(folder).parts
        if file.is_file() and not any(part.startswith((".", "__")) for part in parts):
            files.append(named_path(os.path.join(folder, *parts)))
    return files


def drafts_in(text: str, source: str = "") -> list[Draft]:
    try:
        text = _unwrapped(regular_markup(text))
        if _XML_START.match(text):
            return [Draft(StructuredText("xml", text), source)]
        if _JSON_START.match(text):
            return [Draft(StructuredText("json", text), source)]
        text = regular(text)
        return _plain_text_drafts(text, source)
    except PuzzleError as error:
        return [failed_draft(source, error)]


def _unwrapped(text: str) -> str:
    """Without a chat's code fences, the comments above JSON, or the script round a web export."""
    if "```" in text:
        text = _CODE_FENCE.sub("", text)
    if comments := _COMMENTS_ABOVE_JSON.match(text[:5000]):
        text = "\n" * comments[0].count("\n") + text[comments.end() :]
    if _RICH_TEXT.match(text):
        raise PuzzleError("this is rich text (RTF); save it as plain text")
    if script := _WEB_EXPORT.match(text):
        from solekey.formats.grids.structured.compiler_xml import xml_in_script

        return regular_markup(xml_in_script(text[script.end() :]))
    return text


def _plain_text_drafts(text: str, source: str) -> list[Draft]:
    # A plain sum has no digit, and is spared loading the reader of grids.
    if _DIGIT.search(text):
        from solekey.formats.detection import is_codeword
        from solekey.formats.grids.text.splitting import split_codewords

        if is_codeword(text):
            return split_codewords(text, source)
    lines = _lines(text)
    if all(is_plain_sum(line.text) for line in lines if line.text):
        # The usual batch, and the usual argument, need not wait for the full reader to load.
        drafts = [Draft(Equations(line.text), source, line.number) for line in lines if line.text]
    else:
        from solekey.formats.arithmetic.blocks.splitting import drafts_of

        drafts = drafts_of(lines, source)
    if not drafts:
        raise PuzzleError("there is no puzzle in it")
    return [draft._replace(line=None) for draft in drafts] if not source and len(lines) == 1 else drafts


def only_draft_in(text: str, kind: str) -> Draft:
    """For a text that Solekey wrote, and that someone may have changed since."""
    draft, *others = drafts_in(text)
    if others or draft.has_failed or draft.kind != kind:
        raise PuzzleError(f"what it states is not one {kind}")
    return draft


def _lines(text: str) -> list[Line]:
    """The lines with their numbers. Of a run of empty lines only the first two are kept."""
    lines: list[Line] = []
    number, start = 1, 0
    for gap in _LONG_GAP.finditer(text):
        lines += starmap(Line, enumerate(text[start : gap.start(1)].split("\n"), number))
        number += text.count("\n", start, gap.end())
        start = gap.end()
    lines += starmap(Line, enumerate(text[start:].split("\n"), number))
    return lines
