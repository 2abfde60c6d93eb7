"""A file of cryptarithms, split into its options, title and puzzles.

All the text is accounted for. A line is used in a puzzle if it can be, what is set aside becomes the title or a note,
and what can be read in two ways becomes an error that names both.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import TypeAlias, cast

from solekey.formats.arithmetic import asides
from solekey.formats.arithmetic.blocks import drawings_in, row_end
from solekey.formats.arithmetic.drawings import is_rule
from solekey.formats.arithmetic.equation_grids import is_grid
from solekey.formats.arithmetic.labels import may_be_option, option_in
from solekey.formats.arithmetic.shapes import OPERATOR, RELATION, USUAL_BASE, are_unrelated, case_of, is_sum, letters_of
from solekey.formats.arithmetic.typed_lines import BANNER, PLAIN, REMARK, typed_puzzles
from solekey.formats.draft import Draft
from solekey.formats.settings import Statement, adds_up
from solekey.formats.text import Line, is_letter, unwrapped
from solekey.model.findings.common import Finding
from solekey.model.findings.reading import (
    ReadAsArithmetic,
    ReadAsLabel,
    SetAside,
    UnusedOption,
)

# An option, a note, a puzzle, or a line that is none of these.
Item: TypeAlias = Statement | Finding | Draft | Line

# The `Puzzle 1:` of `Puzzle 1: base 8`
_NUMBERED_LABEL = re.compile(r"(?!(?i:base))[A-Za-z]+ \d+:(?= )")
# The `where` of `where S > 3`
_LEAD_IN = re.compile(r"(?i:where|with|and|if)\s+(?=[\w(])(?![xX]\s)")


def split_cryptarithms(lines: Sequence[Line], source: str) -> list[Draft]:
    drafts = _plain_batch(lines, source)
    if not drafts:
        items = list(_options_and_drawings(_without_spreadsheet_marks(lines)))
        items = list(_with_typed_puzzles(items))
        items = _with_prose_told_apart(items)
        items = _with_conditions_attached(items)
        drafts = _finished(items, source)
    if not source and len(lines) == 1:
        return [draft._replace(line=None) for draft in drafts]
    return drafts


def _plain_batch(lines: Sequence[Line], source: str) -> list[Draft]:
    """The puzzles of a file that has a whole one on each line and nothing else, as large batches do. Else none."""
    drafts = []
    for line in lines:
        if not line.text:
            continue
        plain = PLAIN.fullmatch(line.text)
        if not plain or (may_be_option(line.text) and option_in(line)):
            return []
        drafts.append(Draft(source, line.number, "typed", plain["puzzle"]))
    return drafts


def _without_spreadsheet_marks(lines: Sequence[Line]) -> list[Line]:
    """The lines that are not empty, without a spreadsheet's quotes and empty columns."""
    filled = [line for line in lines if line.text.strip(",; \t")]
    if width := _empty_columns(filled):
        filled = [Line(number, text.rstrip()[:-width]) for number, text in filled]
    cells = (Line(number, unwrapped(text)) for number, text in filled)
    return [line for line in cells if line.text]


def _empty_columns(lines: list[Line]) -> int:
    """How many separators end every line, if they cannot be the ones that continue a puzzle."""
    separator = lines[0].text.rstrip()[-1:] if lines else ""
    if separator not in (",", ";"):
        return 0
    texts = [line.text.rstrip() for line in lines]
    width = min(len(text) - len(text.rstrip(separator)) for text in texts)
    if width != 1:
        return width
    has_other_lines = any(not RELATION.search(text) and ":" not in text for text in texts)
    has_own_joiners = any(text[:-1].endswith((",", ";", "&&", '"')) for text in texts)
    return 1 if has_other_lines or has_own_joiners else 0


def _options_and_drawings(lines: list[Line]) -> Iterator[Item]:
    """Finds the options, and the drawings in the blocks that options and empty lines mark off."""
    step = 2 if _is_double_spaced_drawing(lines) else 1
    block: list[Line] = []
    for line in lines:
        option = _option_and_remark(line) if may_be_option(line.text) else None
        if option or (block and line.number > block[-1].number + step and not _is_top_row(block, line)):
            yield from drawings_in(block)
            block = []
        if option:
            yield from option
        else:
            block.append(line)
    yield from drawings_in(block)


def _option_and_remark(line: Line) -> list[Item]:
    if ":" in line.text and (label := _NUMBERED_LABEL.match(line.text)):
        found = _option_and_remark(Line(line.number, line.text[label.end() :]))
        return [*found, ReadAsLabel(label[0], line=line.number)] if found else []
    remark = REMARK.search(line.text) if "#" in line.text else None
    option = option_in(Line(line.number, line.text[: remark.start()]) if remark else line)
    if not option:
        return []
    if not remark:
        return [option]
    if option.name == "title":
        # As in `title: Puzzle #3`.
        return [option_in(line) or option]
    return [option, *asides.remark_findings(Line(line.number, remark[0]))]


def _is_double_spaced_drawing(lines: list[Line]) -> bool:
    if any(above.number + 1 == below.number for above, below in pairwise(lines)):
        return False
    return any(is_rule(line.text) for line in lines) or is_grid(lines)


def _is_top_row(block: list[Line], below: Line) -> bool:
    """Whether what stands above an empty line is the start of a column sum that goes on below it."""
    if block[-1].text[0] not in " \t+" or any(is_rule(line.text) for line in block[-2:]):
        return False
    edge = row_end(below.text)
    return edge is not None and all(row_end(line.text) == edge for line in block[-2:])


def _with_typed_puzzles(items: list[Item]) -> Iterator[Item]:
    for kind, run in groupby(items, type):
        if kind is Line:
            yield from typed_puzzles([item for item in run if isinstance(item, Line)])
        else:
            yield from run


def _with_conditions_attached(items: list[Item]) -> list[Item]:
    """Moves the conditions under each drawing into it."""
    kept: list[Item] = []
    at = 0
    while at < len(items):
        item = items[at]
        at += 1
        if isinstance(item, Draft) and item.form == "drawn":
            item, at = _with_conditions(item, items, at)
        kept.append(item)
    return kept


def _with_conditions(drawing: Draft, items: list[Item], start: int) -> tuple[Draft, int]:
    """The drawing with the conditions from `start` on, and the place of the first item after them."""
    drawn = "".join(letters_of(" ".join(line.text for line in drawing.lines)))
    lines, findings, options = list(drawing.lines), list(drawing.findings), list(drawing.statements)
    end, last_line = start, lines[-1].number
    for at in range(start, len(items)):
        item = items[at]
        if isinstance(item, Finding | Line):
            continue
        if not isinstance(item, Draft) or item.form != "typed" or item.line is None:
            break
        lead_in = _LEAD_IN.match(item.text)
        text = item.text[lead_in.end() :] if lead_in else item.text
        if not _is_condition(text, drawn, is_adjacent=item.line == last_line + 1):
            break
        for passed in items[end:at]:
            findings.append(
                SetAside(passed.text, line=passed.number) if isinstance(passed, Line) else cast(Finding, passed)
            )
        findings += item.findings
        options += item.statements
        lines.append(Line(item.line, text))
        end, last_line = at + 1, item.line + text.count("\n")
    return drawing._replace(lines=tuple(lines), findings=tuple(findings), statements=tuple(options)), end


def _is_condition(text: str, drawn: str, is_adjacent: bool) -> bool:
    """Whether a typed line under a drawing says more about it, and is no puzzle of its own."""
    has_no_new_letter = letters_of(text) <= letters_of(drawn)
    if is_adjacent:
        return has_no_new_letter or not is_sum(text) or not are_unrelated([drawn, text])
    return has_no_new_letter and not is_sum(text)


def _with_prose_told_apart(items: list[Item]) -> list[Item]:
    """Settles each typed line with no relation: it is bare words that make a sum, a faulty puzzle, or prose."""
    drafts = [item for item in items if isinstance(item, Draft)]
    if not any(map(_is_wordy, drafts)):
        return items
    has_puzzle = any(not _is_wordy(draft) or _looks_like_bare_sum(draft.text) for draft in drafts)
    settled: list[Item] = []
    is_on_top = True
    for item in items:
        if not isinstance(item, Draft):
            settled.append(item)
        elif not _is_wordy(item):
            settled.append(item)
            is_on_top = False
        elif _looks_like_bare_sum(item.text) or (not has_puzzle and item is drafts[-1]):
            settled.append(_bare_sum(item, could_be_title=is_on_top and len(drafts) > 1))
            is_on_top = False
        elif not is_on_top and OPERATOR.search(item.text.rstrip("!:")) and case_of(item.text) != "mixed":
            # Such as COUNT - COIN, whose error will say what it lacks.
            settled.append(item)
        else:
            settled += [Line(item.line or 0, item.text.strip(" \t,;")), *item.findings]
    return settled


def _is_wordy(draft: Draft) -> bool:
    if draft.form != "typed" or "+" in draft.text:
        return False
    return bool(BANNER.fullmatch(draft.text)) or not ("*" in draft.text or RELATION.search(draft.text))


def _bare_words(text: str) -> list[str]:
    """The terms and total of `BASE BALL GAMES`, or nothing."""
    words = re.split(r"[\s,;]+", text.strip(",; "))
    are_numbers = all(is_letter(c) or c in "0123456789?" for c in "".join(words))
    return words if len(words) > 2 and are_numbers else []


def _looks_like_bare_sum(text: str) -> bool:
    """Whether bare words are in one case, and have the lengths and few enough letters to add up."""
    words = _bare_words(text)
    if not words or case_of(text) == "mixed" or len(letters_of(text)) > USUAL_BASE:
        return False
    *terms, total = words
    longest = max(map(len, terms))
    return longest <= len(total) <= longest + len(str(len(terms)))


def _bare_sum(draft: Draft, could_be_title: bool) -> Draft:
    words = _bare_words(draft.text)
    if not words:
        return draft
    if could_be_title:
        draft = draft._replace(findings=(*draft.findings, ReadAsArithmetic(draft.text, line=draft.line)))
    return draft._replace(text=f"{' + '.join(words[:-1])} = {words[-1]}")


def _finished(items: Iterable[Item], source: str) -> list[Draft]:
    """Gives each puzzle the options in force, and the notes on what was set aside above it."""
    drafts: list[Draft] = []
    options: dict[str, list[Statement]] = {}
    in_force: tuple[Statement, ...] = ()
    unused: list[Statement] = []
    findings: list[Finding] = []
    title: tuple[Statement, ...] = ()
    for item in items:
        if isinstance(item, Draft):
            if unused or not drafts:
                in_force = (*title, *(option for named in options.values() for option in named))
                unused = []
            statements = in_force + item.statements
            drafts.append(
                Draft(source, item.line, item.form, item.text, item.lines, statements, (*findings, *item.findings))
            )
            findings = []
        elif isinstance(item, Statement):
            if not adds_up(item.name) or not item.value:
                options.pop(item.name, None)
            options.setdefault(item.name, []).append(item)
            unused.append(item)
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
    findings += [UnusedOption(line=option.line) for option in unused]
    if drafts and findings:
        drafts[-1] = drafts[-1]._replace(findings=(*drafts[-1].findings, *findings))
    return drafts
