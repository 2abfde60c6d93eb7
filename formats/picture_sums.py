"""The cryptarithms on a page. What was seen goes through the reader of text, as if it had been typed."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from solekey.formats.arithmetic.blocks.splitting import drafts_of
from solekey.formats.draft import Draft, Equations
from solekey.formats.options import OPTIONS
from solekey.formats.text import Line, regular
from solekey.formats.trial import is_puzzle
from solekey.model.findings.common import Finding
from solekey.model.findings.pictures import DoubtfulMark, DoubtfulRow, LetteredPictograms, UnreadSum, UnusedText
from solekey.model.seen_text import SeenLine
from solekey.pictures.pages import Page
from solekey.pictures.sums.reading import SeenText, read_text

_WORTH_NOTING = ("read-from-text", "read-as-one-letter", "read-as-one-symbol")
# Words with no sign between them are a sum in a file of puzzles, and not in a picture.
_WITHOUT_SIGNS = ("read-as-sum", "read-as-bare-words")
# Over which one typed sum may wrap.
_MOST_LINES = 4
_LIKE_A_SUM = re.compile(r"(?=.*(?:---|=))(?=.*[A-Z?*]{2})")
_SUM_IN_PROSE = re.compile(r"\b[A-Z]{2,} ?[-+×] ?[A-Z][^a-z]*= ?[A-Z]{2,}\b")


def sums_on(page: Page, turns: int = 0) -> tuple[list[Draft], list[UnreadSum]]:
    """Also what is written like one, and makes none."""
    seen = read_text(page, turns)
    # A scrap of prose that was misread may spoil the sum next to it.
    drafts = _cryptarithms_in(seen.lines) or _cryptarithms_in(
        [line if line.is_row else SeenLine("") for line in seen.lines]
    )
    used = {number for draft in drafts for number in _line_numbers(draft, seen.lines)}
    used |= {
        finding.line
        for draft in drafts
        for finding in draft.findings
        if finding.type == "read-from-text" and finding.line
    }
    spare = {number for number, line in enumerate(seen.lines, 1) if line.text and number not in used}
    if len(drafts) > 1 or not page.characters:
        # The first line of a page is the title of no one puzzle, and that of a screenshot is often a menu.
        drafts = [_keeping(draft, OPTIONS.keys() - {"title"}) for draft in drafts]
    unread = [UnreadSum(text) for text in _sums_among(seen.lines, spare)]
    return [_as_seen(draft, seen, spare) for draft in drafts], unread


def _cryptarithms_in(lines: Sequence[SeenLine]) -> list[Draft]:
    drafts = drafts_of([Line(number, regular(line.text)) for number, line in enumerate(lines, 1)], "")
    # In a file, a word before a colon may be an option that was mistyped. On a page it is prose.
    drafts = [_keeping(draft, OPTIONS) for draft in drafts]
    return [draft for draft in drafts if _is_cryptarithm(draft, lines)]


def _keeping(draft: Draft, options: Collection[str]) -> Draft:
    return draft._replace(statements=tuple(each for each in draft.statements if each.name in options))


def _sums_among(lines: Sequence[SeenLine], spare: Collection[int]) -> Iterator[str]:
    """What is written like a cryptarithm, and is part of none."""
    for number, line in enumerate(lines, 1):
        if number in spare and not line.is_row and (found := _SUM_IN_PROSE.search(line.text)):
            yield found[0]
    for _, run in groupby(enumerate(lines, 1), key=lambda each: each[1].is_row):
        numbers, rows = zip(*run)
        text = " / ".join(" ".join(row.text.split()) for row in rows)
        if rows[0].is_row and all(number in spare for number in numbers) and _LIKE_A_SUM.search(text):
            yield text


def _is_cryptarithm(draft: Draft, lines: Sequence[SeenLine]) -> bool:
    """A page has much else that looks like one: receipts, formulas and programs."""
    if not isinstance(draft.content, Equations) or any(finding.type in _WITHOUT_SIGNS for finding in draft.findings):
        return False
    is_set_out = all(lines[line.number - 1].is_row for line in draft.content.drawing)
    # The points of a column of prices would pass for blanks.
    text = "".join(line.text for line in draft.content.drawing) or draft.content.typed
    return is_set_out and bool(re.search(r"[^-+×x=.·,\d\s]", text)) and is_puzzle(draft)


def _line_numbers(draft: Draft, lines: Sequence[SeenLine]) -> range:
    content = draft.content
    assert isinstance(content, Equations) and draft.line
    if content.drawing:
        return range(draft.line, content.drawing[-1].number + 1)
    # A sum in a sentence may wrap, and is then typed as one line.
    wanted, joined = _packed(content.typed), ""
    for number, line in enumerate(lines[draft.line - 1 :][:_MOST_LINES], draft.line):
        joined += _packed(line.text)
        if wanted in joined:
            return range(draft.line, number + 1)
    return range(draft.line, draft.line + content.typed.count("\n") + 1)


def _packed(text: str) -> str:
    return "".join(text.split()).casefold()


def _as_seen(draft: Draft, seen: SeenText, spare: Collection[int]) -> Draft:
    """`spare` has the numbers of the lines that are part of no puzzle."""
    content, numbers = draft.content, _line_numbers(draft, seen.lines)
    assert isinstance(content, Equations)
    lines = [seen.lines[number - 1] for number in numbers]
    findings = list(_doubts(lines, " ".join([content.typed, *(line.text for line in content.drawing)])))
    for number in (numbers[0] - 1, numbers[-1] + 1):
        if number in spare and (line := seen.lines[number - 1]).is_row:
            findings.append(DoubtfulRow(line.text.strip()))
    # Line numbers would count in a text that nobody sees, and nobody chose how to type it.
    findings += [replace(each, line=None) for each in draft.findings if each.type in _WORTH_NOTING]
    if seen.has_unread_prose or any(len(seen.lines[number - 1].text.split()) > 3 for number in spare):
        findings.append(UnusedText())
    return draft._replace(content=content._replace(photo=seen.photo(lines)), line=None, findings=tuple(findings))


def _doubts(lines: Sequence[SeenLine], text: str) -> Iterator[Finding]:
    if any(line.has_pictograms for line in lines):
        yield LetteredPictograms()
    packed = _packed(text)
    doubts = [doubt for line in lines for doubt in line.doubts if _packed(doubt.word) in packed]
    for read, other in dict.fromkeys((doubt.read, doubt.other) for doubt in doubts):
        words = dict.fromkeys(doubt.word for doubt in doubts if (doubt.read, doubt.other) == (read, other))
        yield DoubtfulMark(tuple(words), read, other)
