"""Typed lines to puzzles: remarks and labels come off, and lines that continue one another are joined."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from solekey.formats.arithmetic import asides
from solekey.formats.arithmetic.drawings import RULE
from solekey.formats.arithmetic.equation_grids import SIGN_ROW
from solekey.formats.arithmetic.labels import NUMBER_LABEL, option_in, split_label, without_base, without_number
from solekey.formats.arithmetic.shapes import RELATION, are_unrelated, case_of, is_expression, is_sum, parses
from solekey.formats.draft import Draft
from solekey.formats.phrases import quoted
from solekey.formats.settings import Statement
from solekey.formats.text import Line
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Finding
from solekey.model.findings.reading import (
    ReadAsBullets,
    ReadAsLabel,
    ReadAsSystem,
)

# `  # the first`, but not the # of `E#`.
REMARK = re.compile(r"(?<!\S)#.*")
# `SEND + MORE = MONEY`: a whole puzzle with at most a number beside it, as most lines are.
PLAIN = re.compile(r"(?P<number>\d+\. +)?(?P<puzzle>[^\W\d][\w +*-]+=[\w +*=-]*[^\W\d])")
# `Puzzle #1:`, whose # starts no remark.
_HASH_LABEL = re.compile(r"[A-Za-z]+ #\d+:")
# `- A + B = C`, but not `- A = -B`.
_BULLETED = re.compile(r"[-*] (?!.*[=<>]\s*-)")
# `*** Sums ***`, `== Sums ==`
BANNER = re.compile(r"[-=*~_]{2}.*[-=*~_]{2}")
_MINUS_SIGNS = tuple("-−–—‐‑")
_BINARY_SIGNS = (*"*/%^:=<>×÷·⋅∙∗✕≠≤≥", "!=")
_OPEN_ENDS = (*_BINARY_SIGNS, *_MINUS_SIGNS, "+", "(")
_JOINERS = (";", ",", "&&")


@dataclass(slots=True)
class _Piece:
    """One line's share of a puzzle."""

    number: int
    text: str
    # Whether a number, a bullet or a label shows that a puzzle starts here.
    starts: bool = False
    findings: tuple[Finding, ...] = ()
    options: tuple[Statement, ...] = ()
    error: str = ""


def typed_puzzles(lines: list[Line]) -> Iterator[Draft | Finding]:
    """A draft for each puzzle or line of prose. Each has only its own notes and options, and no source yet."""
    is_numbered = sum(":" in line.text and bool(NUMBER_LABEL.match(line.text)) for line in lines) > 1
    pieces = [_piece(line, is_numbered) for line in lines]
    _take_bullets_off(pieces)
    chain: list[_Piece] = []
    has_relation = False
    comments: list[Finding] = []
    for piece in pieces:
        if not piece.text:
            comments += piece.findings
            continue
        if chain and not _continues(chain, has_relation, piece):
            yield from _drafts(chain)
            chain, has_relation = [], False
        if comments:
            yield from comments
            comments = []
        chain.append(piece)
        has_relation = has_relation or "=" in piece.text or bool(RELATION.search(piece.text))
    if chain:
        yield from _drafts(chain)
    yield from comments


def _piece(line: Line, in_numbered_list: bool) -> _Piece:
    piece = _Piece(line.number, line.text.strip())
    if plain := PLAIN.fullmatch(piece.text):
        piece.text, piece.starts = plain["puzzle"], bool(plain["number"])
        return piece
    if piece.text.startswith("//"):
        return _Piece(line.number, "", findings=asides.remark_findings(Line(line.number, piece.text)))
    label = _HASH_LABEL.match(piece.text)
    if remark := REMARK.search(piece.text, label.end() if label else 0):
        piece.findings = asides.remark_findings(Line(line.number, remark[0]))
        piece.text = piece.text[: remark.start()].rstrip()
    # An underline, or the line in which a spreadsheet names its separator. A lone sign may be part of a broken line.
    if (len(piece.text) > 2 and RULE.fullmatch(piece.text)) or re.fullmatch("sep=.?", piece.text):
        piece.text = ""
    if not piece.text.startswith(("; ", ", ")):
        piece.text = piece.text.lstrip(",; \t")
    if SIGN_ROW.fullmatch(piece.text) and not parses(piece.text):
        piece.error = "a row of signs belongs right between two equations of a grid"
    unnumbered = without_number(piece.text)
    piece.starts = unnumbered != piece.text
    piece.text, base = without_base(Line(line.number, unnumbered))
    if base:
        piece.options = (base,)
    if ":" in piece.text:
        _take_label_off(piece, in_numbered_list)
    return piece


def _take_label_off(piece: _Piece, in_numbered_list: bool) -> None:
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


def _take_bullets_off(pieces: list[_Piece]) -> None:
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


def _continues(chain: list[_Piece], has_relation: bool, piece: _Piece) -> bool:
    """Whether a line goes on with the puzzle above it, which may already have its `=` or other relation."""
    above, below = chain[-1].text, piece.text
    # The usual case, told at a glance.
    if above[-1].isupper() and below[0].isalpha() and above[-2:] != " X" and below[:2] not in ("x ", "X "):
        return False
    if piece.starts and is_sum(below):
        return False
    if BANNER.fullmatch(above) or BANNER.fullmatch(below):
        return False
    if above.endswith(_JOINERS):
        return has_relation
    if len(chain) == 1 and not has_relation and not _is_fragment(above):
        return False
    if above.endswith(":") and not above.endswith(" :") and not has_relation:
        # `Easy:` is a heading, and `ABC:` above `DE = F` is a dividend.
        return case_of(above) == case_of(below) and not is_sum(below)
    if above.endswith(_OPEN_ENDS):
        return True
    if below.startswith((*_JOINERS, ")", *_BINARY_SIGNS)):
        return not chain[0].text.startswith(_JOINERS)
    both_whole = has_relation and bool(RELATION.search(below))
    if below.startswith(("+", *_MINUS_SIGNS)):
        return not both_whole
    # An x at the break is a times sign if a term stands on its other side.
    return not both_whole and bool(re.search(r"\w\w [xX]$", above) or re.match(r"[xX] \w", below))


def _is_fragment(text: str) -> bool:
    """Whether an equation could begin so."""
    closed = text + "A" if text.endswith(_OPEN_ENDS) else re.sub(" [xX]$", "", text)
    return is_expression(closed + ")" * (closed.count("(") - closed.count(")")))


def _drafts(chain: list[_Piece]) -> list[Draft]:
    """One draft, unless the separators that join the lines are only a spreadsheet's empty column."""
    draft = _draft(chain)
    separator = chain[-1].text[-1]
    if len(chain) == 1 or separator not in ",;":
        return [draft]
    texts = [piece.text for piece in chain]
    if not all(text.endswith(separator) for text in texts):
        return [draft]
    sums = [text for text in texts if is_sum(text)]
    if len(sums) > 1 and are_unrelated(sums) and (len(sums) == len(texts) or separator == ","):
        return [_draft([piece]) for piece in chain]
    if len(sums) < len(texts):
        return [draft]
    first, last = chain[0].number, chain[-1].number
    if separator == ";":
        return [draft._replace(findings=(*draft.findings, ReadAsSystem(last, line=first)))]
    cause = (
        f"lines {first} to {last} all end with ',', so they may be one puzzle or one each: "
        "take off the last comma for one puzzle, or every comma for one each"
    )
    return [Draft("", first, "error", cause)]


def _draft(chain: list[_Piece]) -> Draft:
    first = chain[0]
    if len(chain) == 1 and not first.error:
        return Draft("", first.number, "typed", first.text.lstrip(",; "), (), first.options, first.findings)
    for piece in chain:
        if piece.error:
            return Draft("", piece.number, "error", piece.error)
    # A line break is kept only between equations, so that each is shown whole.
    text = "".join(piece.text + ("\n" if piece.text.endswith(_JOINERS) else " ") for piece in chain).rstrip()
    if not RELATION.search(text):
        return Draft("", first.number, "error", f"{quoted(text)} is broken over lines, and has no '='")
    options = tuple(option for piece in chain for option in piece.options)
    findings = tuple(note for piece in chain for note in piece.findings)
    return Draft("", first.number, "typed", text, (), options, findings)
