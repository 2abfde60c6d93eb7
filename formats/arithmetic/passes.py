"""Reads a file that holds more than plain sums, in passes that each explain some of its lines.

All the text is accounted for. A line is used in a puzzle if it can be, what is set aside becomes the title or a note,
and what can be read in two ways becomes an error that names both.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby

from solekey.formats.arithmetic import asides
from solekey.formats.arithmetic.bare_words import numbered_lines, with_prose_told_apart
from solekey.formats.arithmetic.blocks import Item, options_and_drawings
from solekey.formats.arithmetic.chains import typed_puzzles
from solekey.formats.arithmetic.conditions import with_conditions_attached, with_stray_conditions_noted
from solekey.formats.arithmetic.letter_case import case_findings
from solekey.formats.arithmetic.signs import with_usual_signs
from solekey.formats.arithmetic.spreadsheets import without_spreadsheet_marks
from solekey.formats.arithmetic.unreadable import with_one_error_each
from solekey.formats.draft import Draft, failed_draft
from solekey.formats.settings import Statement, adds_up
from solekey.formats.text import Line
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Finding
from solekey.model.findings.reading import SetAside, UnusedOption


def drafts_of(lines: Sequence[Line], source: str) -> list[Draft]:
    try:
        lines, emoji_findings = with_usual_signs(lines)
    except PuzzleError as error:
        return [failed_draft(source, error)]
    filled, findings = without_spreadsheet_marks(lines)
    items: list[Item] = [*emoji_findings, *findings, *options_and_drawings(filled)]
    items = list(_with_typed_puzzles(items))
    items = with_prose_told_apart(items, numbered_lines(filled))
    items = with_one_error_each(items, filled)
    items = with_conditions_attached(items)
    items = with_stray_conditions_noted(items)
    return _finished(map(_with_case_noted, items), source)


def _with_typed_puzzles(items: list[Item]) -> Iterator[Item]:
    for kind, run in groupby(items, type):
        if kind is Line:
            yield from typed_puzzles([item for item in run if isinstance(item, Line)])
        else:
            yield from run


def _with_case_noted(item: Item) -> Item:
    if isinstance(item, Draft) and item.form == "typed":
        return asides.noted(item, *case_findings(item.text, item.line))
    return item


def _finished(items: Iterable[Item], source: str) -> list[Draft]:
    """Gives each puzzle the options in force, and the notes on what was set aside above it."""
    drafts: list[Draft] = []
    options: dict[str, list[Statement]] = {}
    in_force: tuple[Statement, ...] = ()
    # The options and findings since the last puzzle.
    new_options: list[Statement] = []
    findings: list[Finding] = []
    # The first line of prose, unless a `title:` line says otherwise.
    title: tuple[Statement, ...] = ()
    for item in items:
        if isinstance(item, Draft):
            if new_options or not drafts:
                in_force = (*title, *chain.from_iterable(options.values()))
            statements = in_force + item.statements
            notes = (*findings, *item.findings)
            drafts.append(Draft(source, item.line, item.form, item.text, item.lines, statements, notes))
            new_options, findings = [], []
            # A line to decode belongs to the key of one puzzle.
            if options.pop("decode", None):
                in_force = (*title, *chain.from_iterable(options.values()))
        elif isinstance(item, Statement):
            if not adds_up(item.name) or not item.value:
                options.pop(item.name, None)
            options.setdefault(item.name, []).append(item)
            new_options.append(item)
            if item.name == "title" and title and not drafts:
                findings.append(SetAside(title[0].value, line=title[0].line))
                title = ()
        elif isinstance(item, Finding):
            findings.append(item)
        elif drafts or title or "title" in options:
            findings.append(SetAside(item.text, line=item.number))
        else:
            title = (Statement("title", item.text, item.number),)
            findings += asides.title_findings(item)

    findings += [UnusedOption(line=option.line) for option in new_options]
    if drafts and findings:
        drafts[-1] = asides.noted(drafts[-1], *findings)
    return drafts
