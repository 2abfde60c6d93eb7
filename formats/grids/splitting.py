"""A file of codewords, split into one draft each.

Rows that follow one another make a run. `breaks` judges whether the next run goes on with a codeword or starts
another. `roles` then shares out the titles, givens and options between two codewords.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from solekey.formats.draft import Draft
from solekey.formats.grids.breaks import TITLE_OPTION, Run, starts_another
from solekey.formats.grids.lines import Prose, Row, classified, size_in
from solekey.formats.grids.roles import Item, Surroundings, role_of, share_out, title_in
from solekey.formats.settings import Statement, statement_in
from solekey.formats.text import Line, check_length

_FILLED_LINE = re.compile(r"(?m)^ *[^ \n].*")
# Above the first title, these hold for every codeword.
_FILE_WIDE = ("lang", "min_length", "strict", "allow", "form")


@dataclass
class _Part:
    """One codeword: its rows, and the numbers of all its lines."""

    run: Run
    lines: list[int] = field(default_factory=list)


def split_codewords(text: str, source: str) -> list[Draft]:
    lines, items = _read(text)
    headings = _numbered_headings(items)
    parts = _parts(items | headings)
    if len(parts) < 2:
        return [_draft(source, None, lines, items)]
    for number, heading in headings.items():
        if not any(part.run.first < number < part.run.last for part in parts):
            items[number] = Statement("title", heading.text, number)
    above = [number for number in items if number < parts[0].run.first]
    below = [number for number in items if number > parts[-1].run.last]
    parts[0].lines += above
    parts[-1].lines += below
    surroundings = Surroundings(
        above={role_of(items[number]) for number in above}, below={role_of(items[number]) for number in below}
    )
    for earlier, later in pairwise(parts):
        of_earlier, of_later = share_out(earlier.run, later.run, items, surroundings)
        earlier.lines += of_earlier
        later.lines += of_later
    by_number = {line.number: line for line in lines}
    drafts = []
    for part in parts:
        # Empty rows of a spreadsheet are no items, but inside a grid they matter.
        inside = [number for number in range(part.run.first, part.run.last + 1) if number in by_number]
        numbers = sorted(part.lines + inside)
        drafts.append(_draft(source, numbers[0], [by_number[number] for number in numbers], items))
    return _with_file_wide_options(drafts, [items[number] for number in above])


def _draft(source: str, first: int | None, lines: Sequence[Line], items: dict[int, Item]) -> Draft:
    statements: list[Statement] = []
    rest: list[Line] = []
    for line in lines:
        item = items.get(line.number)
        if isinstance(item, Statement):
            statements.append(item)
        else:
            rest.append(line)
    return Draft(source, first, "grid", lines=tuple(rest), statements=tuple(statements))


def _read(text: str) -> tuple[list[Line], dict[int, Item]]:
    """The lines that are not empty, and by its number what each could be."""
    lines: list[Line] = []
    items: dict[int, Item] = {}
    # The characters in the latest run of evenly spaced rows.
    run_length = 0
    last_step = last_width = 0
    for line, step in _filled_lines(text):
        lines.append(line)
        check_length(len(line.text))
        item = statement_in(line.text, line.number) or classified(line)
        width = len(item.written) if isinstance(item, Row) else 0
        is_empty_row = isinstance(item, Row) and width == 0
        if item and not is_empty_row:
            items[line.number] = item
        # Refuse one endless grid now, not after reading all of it.
        may_be_next_size = width <= 2 < last_width
        goes_on = width > 0 and step == last_step and not may_be_next_size
        run_length = run_length + len(line.text) if goes_on else 0
        check_length(run_length)
        last_step, last_width = step, width
    return lines, items


def _filled_lines(text: str) -> Iterator[tuple[Line, int]]:
    """Each with its distance from the one before."""
    number, end = 1, 0
    for match in _FILLED_LINE.finditer(text):
        step = text.count("\n", end, match.start())
        number, end = number + step, match.end()
        yield Line(number, match[0]), step


def _numbered_headings(items: dict[int, Item]) -> dict[int, Prose]:
    """Lone numbers that rise from one codeword to the next, and so are titles and not sizes."""
    rows = [item for item in items.values() if isinstance(item, Row)]
    if not rows or len(size_in(rows[0])) != 1:
        return {}
    lone = [i for i, row in enumerate(rows[:-1]) if len(size_in(row)) == 1]
    if len(lone) < 2 or any(title_in(item) == TITLE_OPTION for item in items.values()):
        return {}
    numbers = [size_in(rows[i])[0] for i in lone]
    have_rows_between = all(later - earlier > 2 for earlier, later in pairwise(lone))
    are_rising = all(earlier < later for earlier, later in pairwise(numbers))
    are_sizes = numbers == [len(rows[i + 1].cells) for i in lone]
    if not have_rows_between or not are_rising or are_sizes:
        return {}
    return {rows[i].line.number: Prose(rows[i].line) for i in lone}


def _parts(items: dict[int, Item]) -> list[_Part]:
    rows = _rows(items)
    # In a file that is double-spaced, one empty line is no break.
    spacing = min((b.line.number - a.line.number for a, b in pairwise(rows)), default=1)
    runs: list[Run] = []
    for row in rows:
        gap = range(runs[-1].last + 1 if runs else min(items), row.line.number)
        between = [items[number] for number in gap if number in items]
        if not runs or between or len(gap) >= spacing:
            runs.append(_run_after(between, is_set_off=len(gap) >= (len(between) + 1) * spacing))
        runs[-1].rows.append(row)
    parts = [_Part(run) for run in runs[:1]]
    for run in runs[1:]:
        if starts_another(parts[-1].run, run):
            parts.append(_Part(run))
        else:
            parts[-1].run.rows += run.rows
    return parts


def _rows(items: dict[int, Item]) -> list[Row]:
    """The rows that are not also givens, a comment or a size."""
    rows = [item for item in items.values() if isinstance(item, Row)]
    widths = {row.line.number: len(row.cells) for row in rows}

    def fits_a_neighbour(row: Row) -> bool:
        number = row.line.number
        return len(row.written) > 2 and len(row.cells) in (widths.get(number - 1), widths.get(number + 1))

    rows = [row for row in rows if not (row.givens or row.may_be_comment) or fits_a_neighbour(row)]
    wide = [row for row in rows if not size_in(row) or fits_a_neighbour(row)]
    # Among entries, a line of two numbers is an entry. Nor has a narrow grid a size on top.
    has_sizes = len(wide) * 2 > len(rows) and any(row.has_block for row in wide)
    return wide if has_sizes else rows


def _run_after(between: list[Item], is_set_off: bool) -> Run:
    titles = [title_in(item) for item in between if title_in(item)]
    size = [number for item in between if isinstance(item, Row | Prose) for number in size_in(item)]
    has_givens = any(role_of(item) == "given" for item in between)
    return Run(titles[-1] if titles else "", size, has_givens, is_set_off)


def _with_file_wide_options(drafts: list[Draft], above: list[Item]) -> list[Draft]:
    roles = [role_of(item) for item in above]
    if "title" not in roles:
        return drafts
    restated = {statement.name for draft in drafts[1:] for statement in draft.statements}
    options = [item for item in above[: roles.index("title")] if isinstance(item, Statement)]
    shared = tuple(option for option in options if option.name in _FILE_WIDE and option.name not in restated)
    return [drafts[0], *(draft._replace(statements=shared + draft.statements) for draft in drafts[1:])]
