"""The cryptarithms on a page. What was seen goes through the reader of text, as if it had been typed."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from solekey.formats.arithmetic.puzzles import read_cryptarithm
from solekey.formats.draft import Draft, Equations
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Finding
from solekey.model.findings.pictures import DoubtfulMark, LetteredPictograms, UnreadText
from solekey.model.seen_text import SeenLine
from solekey.pictures.pages import Page
from solekey.pictures.sums.reading import SeenText, read_text

_WORTH_NOTING = ("set-aside", "read-from-text", "read-as-one-letter", "read-as-one-symbol")


def sums_on(page: Page, drafts_in: Callable[[str, str], list[Draft]], turns: int = 0) -> list[Draft]:
    seen = read_text(page, turns)
    drafts = drafts_in("\n".join(line.text for line in seen.lines) + "\n", "picture")
    return [_as_seen(draft, seen) for draft in drafts if _is_cryptarithm(draft)]


def _is_cryptarithm(draft: Draft) -> bool:
    """A page has much else that looks like one: receipts, formulas and programs."""
    if not isinstance(draft.content, Equations):
        return False
    try:
        read_cryptarithm(draft, ())
    except PuzzleError:
        return False
    return True


def _as_seen(draft: Draft, seen: SeenText) -> Draft:
    content = draft.content
    assert isinstance(content, Equations) and draft.line
    last = content.drawing[-1].number if content.drawing else draft.line + content.typed.count("\n")
    lines = seen.lines[draft.line - 1 : last]
    findings = list(_doubts(lines, " ".join([content.typed, *(line.text for line in content.drawing)])))
    # Line numbers would count in a text that nobody sees, and nobody chose how to type it.
    findings += [replace(each, line=None) for each in draft.findings if each.type in _WORTH_NOTING]
    if seen.unread:
        findings.append(UnreadText(seen.unread))
    return draft._replace(content=content._replace(photo=seen.photo(lines)), line=None, findings=tuple(findings))


def _doubts(lines: Sequence[SeenLine], text: str) -> Iterator[Finding]:
    if any(line.has_pictograms for line in lines):
        yield LetteredPictograms()
    packed = re.sub(r"\s", "", text).casefold()
    doubts = [doubt for line in lines for doubt in line.doubts if doubt.word.casefold() in packed]
    for read, other in dict.fromkeys((doubt.read, doubt.other) for doubt in doubts):
        words = dict.fromkeys(doubt.word for doubt in doubts if (doubt.read, doubt.other) == (read, other))
        yield DoubtfulMark(tuple(words), read, other)
