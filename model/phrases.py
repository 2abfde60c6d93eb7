"""Small pieces of the sentences that results are told in."""

import re
from collections.abc import Iterable

# What a terminal would obey: control codes but tab and newline, and changes of writing direction.
CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def capitals(word: str) -> str:
    """The word in upper case, but for letters such as ß that would become something else."""
    if word.isascii():
        return word.upper()
    return "".join(c.upper() if c.upper().lower() == c else c for c in word)


def listed(items: Iterable[str], last: str = "and") -> str:
    """Such as "A, B and C"."""
    *others, final = items
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(count: int, noun: str) -> str:
    """Such as "1 letter" or "1,200 letters"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def quoted(text: str) -> str:
    """A user's text, short and with its control characters escaped."""
    return repr(text if len(text) <= 40 else text[:37] + "...")


def one_line(text: str) -> str:
    """A user's text with one space for each run of spaces, line ends and control codes."""
    return " ".join(CONTROLS.sub(" ", text).split())
