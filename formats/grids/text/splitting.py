"""A file of codewords, split into one draft each. Where it is not plain that another starts, the user is asked."""

import re
from bisect import bisect_left
from dataclasses import dataclass
from itertools import pairwise

from solekey.formats.draft import Draft, GridText
from solekey.formats.grids.text.lines import GridLine
from solekey.formats.grids.text.neighbours import classified_lines
from solekey.formats.grids.text.shapes import without_margins
from solekey.formats.grids.text.wholeness import Numbers, has_every_number, is_plainly_one, is_tall, signs_of_whole_grid
from solekey.formats.settings import Statement
from solekey.model import limits
from solekey.model.errors import PuzzleError

# Above the first title, these hold for every codeword.
_FILE_WIDE = ("lang", "min_length", "strict", "allow", "form")
# A line that heads a part of a codeword, and no new one.
_SUBHEADING = re.compile(
    r"(?i)\W*(?:across|down|ori[sz]+ont|hori[sz]ont|verti[ck]a|waag|senk|given|starter|clue|hint|key\b|letters\b)"
)
# Numbers of different letters. A few entries may have every number up to their highest by chance, but not many.
_MANY, _NEARLY_ALL = 15, 24


@dataclass
class _Block:
    """Rows, and the other lines between them and the rows above."""

    head: list[GridLine]
    rows: list[GridLine]

    @property
    def heading(self) -> GridLine | None:
        """The last title, or else the first line of a size."""
        titles = [line for line in self.head if _role(line) == "title"]
        sizes = [line for line in self.head if line.kind == "size"]
        return next(iter(titles[-1:] + sizes), None)

    @property
    def numbers(self) -> Numbers:
        # More rows than a grid can have would tell nothing new, and cost time at every gap of a long list.
        rows = without_margins(self.rows[-limits.GRID_SIDE :])
        width = max(len(row.cells) for row in rows)
        return [row.numbers + [0] * (width - len(row.cells)) for row in rows]

    @property
    def letters(self) -> int:
        return len({cell.text for row in self.rows[-limits.GRID_SIDE :] for cell in row.cells if not cell.is_block})

    @property
    def is_list(self) -> bool:
        rows = without_margins(self.rows[-limits.GRID_SIDE :])
        return not any(row.has_block for row in rows) and len({len(row.written) for row in rows}) > 1


def split_codewords(text: str, source: str) -> list[Draft]:
    lines = classified_lines(text)
    blocks, foot = _blocks(lines)
    codewords = blocks[:1]
    for block in blocks[1:]:
        if _starts_another(codewords[-1], block):
            codewords.append(block)
        else:
            codewords[-1].rows += block.rows
    if len(codewords) < 2:
        return [_draft(source, None, lines)]
    _take_numbers_as_titles(codewords)
    top = codewords[0].head
    starts = [_start(earlier, later, top, foot) for earlier, later in pairwise(codewords)]
    cuts = [0, *(bisect_left(lines, start, key=lambda line: line.number) for start in starts), len(lines)]
    drafts = [_draft(source, lines[start].number, lines[start:end]) for start, end in pairwise(cuts)]
    return _with_file_wide_options(drafts, top)


def _draft(source: str, first: int | None, lines: list[GridLine]) -> Draft:
    grid = GridText(tuple(line for line in lines if not line.option))
    return Draft(grid, source, first, tuple(line.option for line in lines if line.option))


def _blocks(lines: list[GridLine]) -> tuple[list[_Block], list[GridLine]]:
    """Each run of rows that nothing interrupts, and the lines below the last."""
    blocks: list[_Block] = []
    head: list[GridLine] = []
    for line in lines:
        if line.kind == "gap":
            continue
        if line.kind != "row":
            head.append(line)
        elif blocks and not head and _goes_on(blocks[-1].rows, line):
            blocks[-1].rows.append(line)
        else:
            blocks.append(_Block(head, [line]))
            head = []
    return blocks, head


def _goes_on(rows: list[GridLine], row: GridLine) -> bool:
    # A table in Markdown has a border under its first row.
    return row.paragraph == rows[-1].paragraph or (len(rows) == 1 and row.separator == "|")


def _role(line: GridLine) -> str:
    """The name of the option that the line sets or stands for, or else its kind."""
    if line.option:
        return line.option.name
    if line.kind == "text" and not _SUBHEADING.match(line.prose):
        return "title"
    return "given" if line.kind == "givens" else line.kind


def _starts_another(above: _Block, below: _Block) -> bool:
    if all(any(line.option and _role(line) == "title" for line in block.head) for block in (above, below)):
        return True
    are_two = _are_two_lists(above, below) if above.is_list or below.is_list else _are_two_grids(above, below)
    if are_two is None:
        raise PuzzleError(
            "does a second codeword start here? If so, start each with a `title:` line or give it a file of its own; "
            "if not, delete what stands between the rows",
            below.rows[0].number,
        )
    return are_two


def _are_two_grids(above: _Block, below: _Block) -> bool | None:
    """None if it is not plain."""
    parts = upper, lower = above.numbers, below.numbers
    seem_apart = _are_a_series(above, below) or all(map(signs_of_whole_grid, parts))
    are_complete = all(len(part) > 1 and has_every_number(part) for part in parts)
    if is_plainly_one([*upper, *lower]) and not all(map(is_plainly_one, parts)):
        return None if seem_apart or are_complete or len(upper) == len(upper[0]) else False
    if all(map(is_tall, parts)):
        return True if seem_apart or len(upper[0]) != len(lower[0]) else None
    # One is too low for a grid, so it takes some sign of a second codeword to raise the question.
    return None if are_complete or is_plainly_one(upper) or (above.heading and below.heading) else False


def _are_two_lists(above: _Block, below: _Block) -> bool | None:
    """An empty line alone often parts the across entries from the down ones. None if it is not plain."""
    are_titled = above.heading and below.heading
    if min(len(above.rows), len(below.rows)) < 2:
        return None if are_titled else False
    has_whole_grid = any(not block.is_list and signs_of_whole_grid(block.numbers) > 1 for block in (above, below))
    are_complete = has_every_number(above.numbers) and has_every_number(below.numbers)
    letters = min(above.letters, below.letters)
    are_whole = are_complete and letters >= _MANY
    has_own_givens = above.rows[-1].paragraph != below.rows[0].paragraph and "given" in map(_role, below.head)
    if has_whole_grid or _are_a_series(above, below) or (are_whole and (are_titled or has_own_givens)):
        return True
    return None if are_complete or letters >= _NEARLY_ALL or below.heading or has_own_givens else False


def _are_a_series(above: _Block, below: _Block) -> bool:
    """Such as "No. 12" and "No. 13", or "Monday" and "Tuesday"."""
    titles = [block.heading.prose for block in (above, below) if block.heading]
    patterns = [re.sub(r"\w+day\b", "day", re.sub(r"\d+", "1", title)) for title in titles]
    return len(patterns) == 2 and patterns[0] == patterns[1]


def _take_numbers_as_titles(codewords: list[_Block]) -> None:
    """If each codeword has a lone number on top, and those are not their sizes."""
    numbers = [block.heading for block in codewords if block.heading and len(block.heading.size) == 1]
    if len(numbers) == len(codewords) and any(line.size != [len(each.rows)] for line, each in zip(numbers, codewords)):
        for line in numbers:
            line.option = Statement("title", line.prose, line.number)


def _start(earlier: _Block, later: _Block, top: list[GridLine], foot: list[GridLine]) -> int:
    """The number of the later codeword's first line. `top` and `foot` are the lines at the ends of the file."""
    heading = later.heading
    # Prose decides nothing, and stays with the givens or options that follow it.
    start = None
    for line in later.head:
        # Each of these says True for the later codeword, False for the earlier, or None.
        touch = _which(line.paragraph == earlier.rows[-1].paragraph, line.paragraph == later.rows[0].paragraph)
        habit = _which(_role(line) in map(_role, foot), _role(line) in map(_role, top))
        if touch is not False:
            start = start or line.number
        if line is heading:
            return start or line.number
        if not line.option and line.kind != "givens":
            continue
        signs = {touch, habit} - {None}
        if heading and not (touch and habit):
            # It takes both signs to give a codeword a line above its title. For an option, one leaves a doubt.
            signs = {True, False} if signs == {True} and _role(line) != "given" else {False}
        if len(signs) != 1:
            raise PuzzleError("is this for the codeword above or the one below? Start each with a title", line.number)
        if signs == {True}:
            return start or line.number
        start = None
    return start or later.rows[0].number


def _which(for_earlier: bool, for_later: bool) -> bool | None:
    return None if for_earlier == for_later else for_later


def _with_file_wide_options(drafts: list[Draft], top: list[GridLine]) -> list[Draft]:
    roles = list(map(_role, top))
    if "title" not in roles:
        return drafts
    restated = {statement.name for draft in drafts[1:] for statement in draft.statements}
    options = [line.option for line in top[: roles.index("title")] if line.option]
    shared = tuple(option for option in options if option.name in _FILE_WIDE and option.name not in restated)
    return [drafts[0], *(draft._replace(statements=shared + draft.statements) for draft in drafts[1:])]
