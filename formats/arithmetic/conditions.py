"""Conditions on lines of their own, such as `S > 3`: those under a drawing join it, and the rest are pointed out."""

import re

from solekey.formats.arithmetic import asides
from solekey.formats.arithmetic.blocks import Item
from solekey.formats.arithmetic.shapes import RELATION, are_unrelated, is_sum, letters_of
from solekey.formats.draft import Draft
from solekey.formats.text import Line
from solekey.model.findings.common import Finding
from solekey.model.findings.reading import ConditionAlone, SetAside

# The `where` of `where S > 3`
_LEAD_IN = re.compile(r"(?i:where|with|and|if)\s+(?=[\w(])(?![xX]\s)")


def with_conditions_attached(items: list[Item]) -> list[Item]:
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
    drawn_letters = "".join(_letters_in(drawing))
    lines, findings, options = list(drawing.lines), list(drawing.findings), list(drawing.statements)
    end, last_line = start, lines[-1].number
    # Notes and prose go with the drawing only if a condition follows them.
    passed: list[Finding] = []
    for at in range(start, len(items)):
        item = items[at]
        if isinstance(item, Finding):
            passed.append(item)
            continue
        if isinstance(item, Line):
            passed.append(SetAside(item.text, line=item.number))
            continue
        if not isinstance(item, Draft) or item.form != "typed" or item.line is None:
            break
        lead_in = _LEAD_IN.match(item.text)
        text = item.text[lead_in.end() :] if lead_in else item.text
        if not _is_about_drawing(text, drawn_letters, is_adjacent=item.line == last_line + 1):
            break
        findings += [*passed, *item.findings]
        passed = []
        options += item.statements
        lines.append(Line(item.line, text))
        end = at + 1
        last_line = item.line + text.count("\n")
    return drawing._replace(lines=tuple(lines), findings=tuple(findings), statements=tuple(options)), end


def _is_about_drawing(text: str, drawn_letters: str, is_adjacent: bool) -> bool:
    """`S > 3` is, even after a gap. A sum is only right under the drawing, and if they could be one system."""
    has_no_new_letter = letters_of(text) <= letters_of(drawn_letters)
    if is_adjacent:
        return has_no_new_letter or not is_sum(text) or not are_unrelated([drawn_letters, text])
    return has_no_new_letter and not is_sum(text)


def with_stray_conditions_noted(items: list[Item]) -> list[Item]:
    """Points out each condition that is left as a puzzle of its own, beside a puzzle that has all its letters."""
    noted = list(items)
    above: Draft | None = None
    # The conditions since the last puzzle that are not about it, with their places.
    waiting: list[tuple[int, Draft]] = []
    for at, item in enumerate(items):
        if not isinstance(item, Draft):
            continue
        if not _is_bare_condition(item):
            for place, condition in waiting:
                if _has_letters_of(item, condition):
                    noted[place] = _noted(condition, item, is_above=True)
            above, waiting = item, []
        elif above and _has_letters_of(above, item):
            noted[at] = _noted(item, above, is_above=False)
        else:
            waiting.append((at, item))
    return noted


def _is_bare_condition(draft: Draft) -> bool:
    """`O = 4`, `A + B < C` or `prime(AB)`."""
    return draft.form == "typed" and not is_sum(draft.text) and bool(RELATION.search(draft.text))


def _has_letters_of(puzzle: Draft, condition: Draft) -> bool:
    return puzzle.form != "error" and letters_of(_LEAD_IN.sub("", condition.text)) <= _letters_in(puzzle)


def _letters_in(draft: Draft) -> set[str]:
    return letters_of(draft.text or " ".join(line.text for line in draft.lines))


def _noted(condition: Draft, puzzle: Draft, is_above: bool) -> Draft:
    finding = ConditionAlone(condition.text, is_above=is_above, of_drawing=puzzle.form == "drawn", line=condition.line)
    return asides.noted(condition, finding)
