"""Text of a cryptarithm file that is set aside, and every note that reading one can give."""

import re
from typing import NamedTuple

from solekey.formats.text import Line
from solekey.model.phrases import quoted

# What could change a puzzle's meaning: `3`, `A > B`, `A - B` (but not `well-known`), `Base`, `prime`.
_SIGNIFICANT = re.compile(
    r"[\d+*/%^=<>×÷·−≠≤≥²³]|\s[-–:]|[-–]\s|[A-Z][-–:][A-Z]"
    r"|(?i:\b(?:base|givens?|starters?|leading|lone|zeroe?s?|title|answer|form|lang|language|strict|min.length"
    r"|allow|confirm|reject|words|timeout|sieve|prime|square|cube|odd|even)\b)"
)


class Note(NamedTuple):
    """A sentence to show with the nearest puzzle."""

    text: str


def is_significant(text: str) -> bool:
    return bool(_SIGNIFICANT.search(text))


def remark_notes(remark: Line) -> tuple[str, ...]:
    """A remark or a comment is passed over in silence only if it is plain prose."""
    if not is_significant(remark.text.lstrip("#/ ")):
        return ()
    return (f"Line {remark.number}: {quoted(remark.text)} is a comment, and has no effect.",)


def title_notes(title: Line) -> tuple[str, ...]:
    """A title gets a note too if it could be meant as more: a condition, an option, or terms in one case."""
    text = title.text
    if is_significant(text) or text.isupper() or text.islower():
        return (f"Line {title.number}, {quoted(text)}, is read as the title.",)
    return ()


def unused_line(line: Line) -> str:
    return f"Line {line.number}, {quoted(line.text)}, is not part of the puzzle."


def unused_option(number: int | None) -> str:
    return f"Line {number} has no effect: an option holds for the puzzles below it."


def label_note(label: Line) -> str:
    return f"Line {label.number}: {quoted(label.text)} is read as a label."


def not_a_title(line: Line) -> str:
    return f"Line {line.number}, {quoted(line.text)}, is read as arithmetic. If it is a title, put `title:` before it."


def bullets_note(number: int) -> str:
    return f"From line {number} on, the '-' that starts a line is read as a bullet. For a minus sign, write -A."


def one_system(first: int, last: int) -> str:
    return f"Lines {first} to {last} are one puzzle. If each is a puzzle of its own, take the ';' off their ends."
