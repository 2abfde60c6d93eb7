"""Joins typed lines that continue one another into chains, and makes a draft of each chain."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from solekey.formats.arithmetic import asides
from solekey.formats.arithmetic.letter_case import case_of
from solekey.formats.arithmetic.shapes import (
    BANNER,
    BINARY_SIGNS,
    MINUS_SIGNS,
    OPEN_ENDS,
    RELATION,
    are_unrelated,
    is_expression,
    is_sum,
    parses,
)
from solekey.formats.arithmetic.typed_columns import with_top_rows
from solekey.formats.arithmetic.typed_lines import Chain, Piece, pieces_of
from solekey.formats.arithmetic.worked_lines import with_worked_lines_joined
from solekey.formats.draft import Draft
from solekey.formats.phrases import quoted
from solekey.formats.text import Line
from solekey.model.findings.common import Finding
from solekey.model.findings.reading import (
    ReadAsContinued,
    ReadAsSeparate,
    ReadAsSystem,
    SetAside,
)

_JOINERS = (";", ",", "&&")
_SIGN_CHARACTERS = "".join((*BINARY_SIGNS, *MINUS_SIGNS, "+"))
# `AB x` and `x C`
_ENDS_IN_TIMES = re.compile(r"\w\w [xX]$")
_STARTS_WITH_TIMES = re.compile(r"[xX] +\w")
# The stars of `= 1**` and of `*7 + 2*`, where two whole equations meet.
_ENDS_IN_BLANK = re.compile(r"[\d*]\*$|= *\*$")
_STARTS_WITH_BLANK = re.compile(r"\*(?:[\d*]| *[-+×÷/])")
# The full stop after an equation.
_FULL_STOP = re.compile(r"(?<=[^.\s]) ?\.$")


def typed_puzzles(lines: list[Line]) -> Iterator[Draft | Finding]:
    """A draft for each puzzle or line of prose. Each has only its own notes and options, and no source yet."""
    for chain in with_top_rows(_chains(pieces_of(with_worked_lines_joined(lines)))):
        if isinstance(chain, Finding):
            yield chain
        elif len(chain) == 1:
            yield _draft(chain)
        else:
            yield from _parted_at_dividers(chain)


def _chains(pieces: list[Piece]) -> Iterator[Chain | Finding]:
    """The chains, and between them the findings about lines that hold only a comment."""
    chain: Chain = []
    has_relation = False
    comments: list[Finding] = []
    for piece in pieces:
        if not piece.text:
            comments += piece.findings
            continue
        if chain and not _continues(chain, has_relation, piece):
            yield chain
            chain, has_relation = [], False
        if comments:
            yield from comments
            comments = []
        chain.append(piece)
        has_relation = has_relation or "=" in piece.text or bool(RELATION.search(piece.text))
    if chain:
        yield chain
    yield from comments


def _continues(chain: Chain, has_relation: bool, piece: Piece) -> bool:
    """Whether a line goes on with the puzzle above it, which may already have its `=` or other relation."""
    above, below = chain[-1].text, piece.text
    if has_relation and _is_broken_at_logic(above, below):
        return True
    # The usual case, told at a glance: a word ends one line, and a word starts the next.
    if above[-1].isalpha() and below[0].isalpha() and above[-2:] not in (" x", " X") and below[:2] not in ("x ", "X "):
        return False
    if piece.starts and is_sum(below):
        return False
    if BANNER.fullmatch(above) or BANNER.fullmatch(below):
        return False
    if above.endswith(_JOINERS):
        return has_relation
    if has_relation and "=" in below and (_ENDS_IN_BLANK.search(above) or _STARTS_WITH_BLANK.match(below)):
        return False
    if len(chain) == 1 and not has_relation and not _is_fragment(above):
        return False
    if above.endswith(":") and not above.endswith(" :") and not has_relation:
        # `Easy:` is a heading, and `ABC:` above `DE = F` is a dividend.
        return case_of(above) == case_of(below) and not is_sum(below)
    if above.endswith(OPEN_ENDS):
        return True
    if below.startswith((*_JOINERS, ")", *BINARY_SIGNS)):
        return not chain[0].text.startswith(_JOINERS)
    if has_relation and RELATION.search(below):
        return False
    if below.startswith(("+", *MINUS_SIGNS)):
        return True
    return bool(_ENDS_IN_TIMES.search(above) or _STARTS_WITH_TIMES.match(below))


def _is_broken_at_logic(above: str, below: str) -> bool:
    """`A = 1 or` goes on in the next line, and `or A = 2` goes on from the last. `A + B = OR` is whole."""
    if above.lower().endswith((" and", " or", "||")) and not parses(above):
        return bool(RELATION.search(below))
    return below.lower().startswith(("and ", "or ", "||")) and not parses(below) and parses(f"A = 0 {below}")


def _is_fragment(text: str) -> bool:
    """Whether an equation could begin so, as with `COUNT -` or `(A + B`."""
    completed = text + "A" if text.endswith(OPEN_ENDS) else re.sub(" [xX]$", "", text)
    unclosed = completed.count("(") - completed.count(")")
    return is_expression(completed + ")" * unclosed)


def _parted_at_dividers(chain: Chain) -> Iterator[Draft | Finding]:
    """A line of only a sign is part of `A`, `+`, `B = C`. Between two whole equations it just divides them."""
    runs = [list(run) for _, run in groupby(chain, _is_only_signs)]
    part: Chain = []
    is_whole = False
    for run, next_run in zip(runs, [*runs[1:], []]):
        if _is_only_signs(run[0]) and is_whole and (not next_run or _has_relation(next_run)):
            yield from _drafts(part)
            yield from (SetAside(piece.text, line=piece.number) for piece in run)
            part, is_whole = [], False
        else:
            part += run
            is_whole = (is_whole or _has_relation(run)) and not run[-1].text.endswith(_JOINERS)
    if part:
        yield from _drafts(part)


def _is_only_signs(piece: Piece) -> bool:
    return not piece.text.strip(_SIGN_CHARACTERS)


def _has_relation(chain: Chain) -> bool:
    return any(RELATION.search(piece.text) for piece in chain)


def _drafts(chain: Chain) -> list[Draft | Finding]:
    """One draft. But if even the last line ends in a separator, those may be a spreadsheet's empty column."""
    draft = _draft(chain)
    texts = [piece.text for piece in chain]
    separator = texts[-1][-1]
    sums = [text for text in texts if is_sum(text)]
    if len(sums) < 2 or separator not in ",;" or not all(text.endswith(separator) for text in texts):
        return [draft]
    first, last = chain[0].number, chain[-1].number
    if separator == ";":
        return [asides.noted(draft, ReadAsSystem(last, line=first))]
    if are_unrelated(sums):
        return [ReadAsSeparate(last, line=first), *(_draft([piece]) for piece in chain)]
    if len(sums) < len(texts):
        # A condition among them shows that they are one puzzle.
        return [draft]
    cause = (
        f"lines {first} to {last} all end with ',', so they may be one puzzle or one each: "
        "take off the last comma for one puzzle, or every comma for one each"
    )
    return [Draft("", first, "error", cause)]


def _draft(chain: Chain) -> Draft:
    for piece in chain:
        if piece.error:
            return Draft("", piece.number, "error", piece.error)
    first = chain[0]
    if _has_relation(chain) and chain[-1].text.endswith("."):
        chain[-1].text = _FULL_STOP.sub("", chain[-1].text)
    if len(chain) == 1:
        text = first.text.lstrip(",; ")
        return Draft("", first.number, "typed", text, (), first.options, first.findings)
    # A line break is kept only between equations, so that each is shown whole.
    text = "".join(piece.text + ("\n" if piece.text.endswith(_JOINERS) else " ") for piece in chain).rstrip()
    if not RELATION.search(text):
        return Draft("", first.number, "error", f"{quoted(text)} is broken over lines, and has no '='")
    options = tuple(option for piece in chain for option in piece.options)
    findings = [finding for piece in chain for finding in piece.findings]
    for above, piece in pairwise(chain):
        if above.text.endswith(OPEN_ENDS) and is_sum(piece.text) and parses(piece.text):
            findings.append(ReadAsContinued(piece.text, line=piece.number))
    return Draft("", first.number, "typed", text, (), options, tuple(findings))
