"""Small pieces of messages, and users' text made safe to show."""

import re
from collections.abc import Iterable, Sequence

from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Cell

# What a terminal would obey: control codes but tab and newline, and changes of writing direction.
CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# Enough of a user's text to find it by.
_QUOTED_LENGTH = 40


def listed(items: Iterable[str], last: str = "and") -> str:
    """Such as "A, B and C"."""
    *others, final = items
    return f"{', '.join(others)} {last} {final}" if others else final


def listed_briefly(items: Sequence[str], most: int) -> str:
    """Such as "A, B and 7 more"."""
    if len(items) <= most:
        return listed(items)
    return listed([*items[:most], f"{len(items) - most:,} more"])


def counted(count: int, noun: str) -> str:
    """Such as "1 letter" or "1,200 letters"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def cell_name(cell: Cell, is_list: bool = False) -> str:
    row, column = cell
    return f"entry {row}, letter {column}" if is_list else f"row {row}, column {column}"


def quoted(text: str) -> str:
    """A user's text, short and with its control characters escaped."""
    return repr(text if len(text) <= _QUOTED_LENGTH else text[: _QUOTED_LENGTH - 3] + "...")


def safe(text: str) -> str:
    """With an escape in place of anything that a terminal would obey."""
    return CONTROLS.sub(lambda control: ascii(control[0])[1:-1], text)


def one_line(text: str) -> str:
    """A user's text with one space for each run of spaces, line ends and control codes."""
    return " ".join(CONTROLS.sub(" ", text).split())


def missing_app(who_needs: str, error: ImportError) -> PuzzleError:
    """`who_needs` starts the sentence, as in "pictures need"."""
    if not isinstance(error, ModuleNotFoundError):
        advice = "On Windows, install Microsoft's Visual C++ Redistributable"
        return PuzzleError(
            f"{who_needs} a library that is installed but does not load ({one_line(str(error))}). {advice}"
        )
    advice = 'in the clone, run pip install ".[app]" --prefer-binary'
    return PuzzleError(f"{who_needs} the extra `app`, and {error.name} is missing: {advice}")


def ordinal(number: int) -> str:
    words = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
    if number <= len(words):
        return words[number - 1]
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"
