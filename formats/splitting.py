"""A file of cryptarithms, split into its options, headings and puzzles."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, takewhile
from typing import TypeAlias, TypeGuard

from solekey.formats.draft import Draft
from solekey.formats.drawings import BRACKET, RULE
from solekey.formats.equation_grids import is_grid
from solekey.formats.settings import REPEATABLE, Statement, statement_in
from solekey.formats.text import Line, is_letter, unwrapped
from solekey.model import limits
from solekey.model.phrases import quoted

# An option, a heading or a puzzle.
Item: TypeAlias = Statement | Line | Draft

_RELATION = re.compile(r"[=<>≠≤≥]|(?i:prime|square|cube|odd|even)\(")
# What may stand before a puzzle in a list, and could be no part of it: not the 1. of 1.5, nor the AB: of AB:C.
_NUMBERING = re.compile(
    r"(?:\d+[.),;](?!\d)|\d+\t(?!\s*[-+])|\(\d+\)(?!\s*[-+])|•|[\w][^:=+*]{0,40}(?<!\s):(?=\s))[\s,;]*"
)
_BULLETED = re.compile(r"[-*] (?!.*[=<>]\s*-)")
_REMARK = re.compile(r"(?:^|\s)#.*")


def _is_comment(text: str) -> bool:
    """In a drawing `#` is a blank, so a row may start with one."""
    return bool(re.match(r"#+ +.*[^\W\d]{2}|#[^\W\dA-Z]{3}", text))


def split_cryptarithms(lines: Sequence[Line], source: str) -> list[Draft]:
    drafts: list[Draft] = []
    statements: tuple[Statement, ...] = ()
    notes: tuple[str, ...] = ()
    unused: list[Statement] = []
    for item in _items(lines):
        if isinstance(item, Statement):
            repeated = item.name in REPEATABLE
            statements = (*(s for s in statements if s.name != item.name or (repeated and item.value)), item)
            unused.append(item)
        elif isinstance(item, Line):
            if drafts or any(s.name == "title" for s in statements):
                notes += (f"Line {item.number}, {quoted(item.text)}, is not part of the puzzle.",)
            else:
                statements += (Statement("title", item.text, item.number),)
        else:
            line = item.line if source or len(lines) > 1 else None
            drafts.append(Draft(source, line, item.form, item.text, item.lines, statements, notes))
            notes, unused = (), []
    notes += tuple(f"Line {s.line} has no effect: an option holds for the puzzles below it." for s in unused)
    if drafts and notes:
        drafts[-1] = drafts[-1]._replace(notes=drafts[-1].notes + notes)
    return drafts


def _items(lines: Sequence[Line]) -> list[Item]:
    """A file's options, headings and puzzles, in order."""
    lines = [Line(number, unwrapped(text)) for number, text in lines]
    if not any(above.text and below.text for above, below in pairwise(lines)) and _has_one_drawing(lines):
        # Double spacing would cut it into rows.
        lines = [line for line in lines if line.text]
    items: list[Item] = []
    for filled, run in groupby(lines, lambda line: bool(line.text)):
        block: list[Line] = []
        for line in run if filled else ():
            if statement := statement_in(line.text, line.number):
                items += [*_block(block), statement]
                block = []
            else:
                block.append(line)
        items += _block(block)
    return _without_headings(_joined(items))


def _has_one_drawing(lines: Sequence[Line]) -> bool:
    return len(lines) < 200 and (any(RULE.fullmatch(line.text) for line in lines) or is_grid(lines[::2]))


def _block(lines: list[Line]) -> Iterator[Line | Draft]:
    """The puzzles in a run of lines: one drawing, or an equation on each."""
    ruled = [i for i, line in enumerate(lines) if line.text[-1] in "-_=─━═—–−‾¯" and RULE.fullmatch(line.text)]
    equations = any(_RELATION.search(line.text) for i, line in enumerate(lines[:50]) if i not in ruled and i)
    total_sign = ruled and ruled[-1] == len(lines) - 2 and lines[-1].text.lstrip().startswith("=")
    divided = len(lines) > 3 and any(BRACKET.search(line.text) and "(" not in line.text for line in lines[:3])
    if is_grid(lines[:50]) or total_sign or (not equations and (divided or (ruled and ruled[-1] > 1))):
        lines = [line for line in lines if not _is_comment(line.text.strip())]
        while len(lines) > 3 and _is_heading(lines[0].text, "".join(line.text for line in lines[1:])):
            yield Line(lines[0].number, lines.pop(0).text.strip(" \t,;"))
        if lines:
            yield Draft("", lines[0].number, "drawn", lines=tuple(lines))
        return
    for i, (number, text) in enumerate(lines):
        text = (_REMARK.sub("", text) if "#" in text else text).strip()
        if text and i not in ruled and not text.startswith(("//", "sep=")):
            numbering = _NUMBERING.match(text) if ":" in text or not text[0].isalpha() else None
            text = unwrapped(text[numbering.end() :]) if numbering and _RELATION.search(text, numbering.end()) else text
            yield Draft("", number, "typed", text.lstrip(",; \t"))


def _is_heading(text: str, below: str) -> bool:
    """Whether the first line of a drawing is prose, and no row."""
    if text.strip().istitle() and re.search("[a-z]{2}", text) and not re.search("[a-z]{2}", below):
        return True
    return not re.search("[)⟌|│=]", text) and bool(re.search(r"\w\w\W*\s+\W*\w|\w\s+\w\w|[A-Z][a-z]{2}.*:|:$", text))


def _joined(items: list[Item]) -> list[Item]:
    """An equation that ends with `;`, `,` or `&&` goes on in the next."""
    joined: list[Item] = []
    for item in items:
        last = joined[-1] if joined else None
        if _is_typed(item) and _is_typed(last) and last.text.endswith((";", ",", "&&")) and _RELATION.search(last.text):
            joined[-1] = last._replace(text=f"{last.text[: limits.PUZZLE_CHARACTERS]}\n{item.text}")
        else:
            joined.append(item)
    return joined


def _is_typed(item: object) -> TypeGuard[Draft]:
    return isinstance(item, Draft) and item.form == "typed"


def _is_prose(draft: Draft) -> bool:
    return draft.form == "typed" and not re.search("[+*]", draft.text) and not _RELATION.search(draft.text)


def _without_headings(items: list[Item]) -> list[Item]:
    """Bare words are a sum if they are all there is, and a heading if they come before the first puzzle."""
    drafts = [(i, item) for i, item in enumerate(items) if isinstance(item, Draft)]
    prose = list(takewhile(lambda pair: _is_prose(pair[1]), drafts))
    if len(prose) < len(drafts):
        for i, draft in prose:
            items[i] = Line(draft.line or 0, draft.text.strip(" \t,;"))
    elif len(drafts) == 1:
        i, draft = drafts[0]
        *terms, total = re.split(r"[\s,;]+", draft.text.strip(",;"))
        if len(terms) > 1 and all(is_letter(c) or c in "0123456789?" for c in "".join([*terms, total])):
            items[i] = draft._replace(text=f"{' + '.join(terms)} = {total}")
    if len(drafts) > 1 and all(_BULLETED.match(draft.text) for _, draft in drafts[len(prose) :]):
        for i, draft in drafts[len(prose) :]:
            items[i] = draft._replace(text=draft.text[2:])
    return items
