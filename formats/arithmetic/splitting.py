"""A file of cryptarithms, split into its puzzles.

Most input is a sum, or a batch of them, with nothing else. That is told here at a glance, and `passes` reads the rest.
"""

import re
from collections.abc import Sequence

from solekey import formats
from solekey.formats.arithmetic.letter_case import case_findings
from solekey.formats.draft import Draft
from solekey.formats.text import Line

# `SEND + MORE = MONEY`: a whole puzzle with at most a number beside it, as most lines are.
PLAIN = re.compile(r"(?P<number>\d+\. +)?(?P<puzzle>[^\W\d][\w +*-]+=[\w +*=-]*[^\W\d])")


def split_cryptarithms(lines: Sequence[Line], source: str) -> list[Draft]:
    drafts = _plain_batch(lines, source)
    if not drafts:
        # Loading the passes compiles dozens of patterns, which a plain sum should not wait for.
        drafts = formats.drafts_of(lines, source)
    if not source and len(lines) == 1:
        return [draft._replace(line=None) for draft in drafts]
    return drafts


def _plain_batch(lines: Sequence[Line], source: str) -> list[Draft]:
    """The puzzles of a file that has a whole one on each line and nothing else. For any other file, none."""
    drafts = []
    for number, text in lines:
        if not text:
            continue
        plain = PLAIN.fullmatch(text)
        # The Cyrillic х and the Japanese ー may be signs.
        if not plain or not _has_operator(text) or " х " in text or "ー" in text:
            return []
        puzzle = plain["puzzle"]
        drafts.append(Draft(source, number, "typed", puzzle, (), (), case_findings(puzzle, number)))
    return drafts


def _has_operator(text: str) -> bool:
    """A plain line without one may be a condition or an option: `O = R`, `given s=e`, `lone-zero = yes`."""
    if "+" in text or "*" in text or " x " in text:
        return True
    return "-" in text and "-zero" not in text.lower()
