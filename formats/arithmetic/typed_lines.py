"""Takes the remarks, list numbers, bullets and labels off typed lines."""

import re
from dataclasses import dataclass
from typing import TypeAlias

from solekey.formats.arithmetic import asides
from solekey.formats.arithmetic.drawings import RULE
from solekey.formats.arithmetic.equation_grids import is_sign_row
from solekey.formats.arithmetic.labels import (
    NUMBER_LABEL,
    doubtful_number,
    option_in,
    split_label,
    without_base,
    without_number,
)
from solekey.formats.arithmetic.shapes import RELATION, SHORTEST_UNDERLINE, parses
from solekey.formats.arithmetic.splitting import plain_puzzle
from solekey.formats.settings import Statement
from solekey.formats.text import Line
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Finding
from solekey.model.findings.reading import ReadAsBullets, ReadAsLabel

# `Puzzle #1:`, whose # starts no remark.
_HASH_LABEL = re.compile(r"[A-Za-z]+ #\d+:")
# `- A + B = C`, but not `- A = -B`.
_BULLETED = re.compile(r"[-*] (?!.*[=<>]\s*-)")
# The line in which a spreadsheet names its separator.
_SEPARATOR_LINE = re.compile("sep=.?")


@dataclass(slots=True)
class Piece:
    """One line's share of a puzzle."""

    number: int
    text: str
    # As it stands in the file.
    written: str
    # Whether a number, a bullet or a label shows that a puzzle starts here.
    starts: bool = False
    findings: tuple[Finding, ...] = ()
    options: tuple[Statement, ...] = ()
    error: str = ""

    @property
    def row(self) -> str:
        """The line in its own columns, without its remark."""
        return asides.REMARK.sub("", self.written).expandtabs().rstrip()


# The lines of one puzzle.
Chain: TypeAlias = list[Piece]


def pieces_of(lines: list[Line]) -> list[Piece]:
    number_labels = sum(":" in line.text and bool(NUMBER_LABEL.match(line.text)) for line in lines)
    pieces = [_piece(line, in_numbered_list=number_labels > 1) for line in lines]
    _take_bullets_off(pieces)
    return pieces


def _piece(line: Line, in_numbered_list: bool) -> Piece:
    piece = Piece(line.number, line.text.strip(), line.text)
    if puzzle := plain_puzzle(piece.text):
        piece.starts = puzzle != piece.text
        piece.text = puzzle
        return piece
    if piece.text.startswith("//"):
        return Piece(line.number, "", line.text, findings=asides.remark_findings(Line(line.number, piece.text)))
    label = _HASH_LABEL.match(piece.text)
    if remark := asides.REMARK.search(piece.text, label.end() if label else 0):
        piece.findings = asides.remark_findings(Line(line.number, remark[0]))
        piece.text = piece.text[: remark.start()].rstrip()
    is_underline = len(piece.text) >= SHORTEST_UNDERLINE and RULE.fullmatch(piece.text)
    if is_underline or _SEPARATOR_LINE.fullmatch(piece.text):
        piece.text = ""
    # `; A < B` continues a puzzle, and `;A + B = C` follows an empty cell.
    if not piece.text.startswith(("; ", ", ")):
        piece.text = piece.text.lstrip(",; \t")
    if is_sign_row(piece.text) and not parses(piece.text):
        piece.error = "a row of signs belongs right between two equations of a grid"
    unnumbered = without_number(piece.text)
    piece.starts = unnumbered != piece.text
    if piece.starts and (number := doubtful_number(piece.text)):
        piece.findings += (ReadAsLabel(number, line=line.number),)
    piece.text, base = without_base(Line(line.number, unnumbered))
    if base:
        piece.options = (base,)
    if ":" in piece.text:
        _take_label_off(piece, in_numbered_list)
    return piece


def _take_label_off(piece: Piece, in_numbered_list: bool) -> None:
    try:
        label, piece.text = split_label(piece.text, in_numbered_list)
    except PuzzleError as error:
        piece.error = error.cause
        return
    if not label:
        return
    piece.starts = True
    if option := option_in(Line(piece.number, label)):
        piece.options += (option,)
    else:
        piece.findings += (ReadAsLabel(label + ":", line=piece.number),)


def _take_bullets_off(pieces: list[Piece]) -> None:
    """A `-` or `*` is a bullet if there are several equations and it starts every one."""
    bulleted = [piece for piece in pieces if piece.text.startswith(("- ", "* ")) and RELATION.search(piece.text)]
    if len(bulleted) < 2 or not all(_BULLETED.match(piece.text) for piece in bulleted):
        return
    if len(bulleted) < sum(bool(RELATION.search(piece.text)) for piece in pieces):
        return
    if bulleted[0].text.startswith("-"):
        bulleted[0].findings += (ReadAsBullets(line=bulleted[0].number),)
    for piece in bulleted:
        piece.text, piece.starts = piece.text[2:].lstrip(), True
