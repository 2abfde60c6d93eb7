"""A file of cryptarithms, split into its puzzles.

Most lines are a plain sum and nothing else. That is told here at a glance, and `passes` reads the rest.
"""

import re
from collections.abc import Sequence
from itertools import groupby

from solekey import formats
from solekey.formats.arithmetic.letter_case import case_findings
from solekey.formats.draft import Draft
from solekey.formats.settings import Statement
from solekey.formats.text import CharacterMap, Line, is_letter

# `SEND + MORE = MONEY`: a whole puzzle with at most a number beside it, as most lines are.
_PLAIN = re.compile(r"(?:\d+\. +)?(?P<puzzle>[^\W\d][\w +*-]+=[\w +*=-]*[^\W\d])")
# For a pattern, whose `\w` lacks the combining marks that many scripts write their vowels with.
_LETTERS_AS_A = CharacterMap(lambda character: "a" if is_letter(character) else character)
# The plain lines at each end of a run, which `passes` is shown since they may belong with what stands beside them.
# The first may go on from the line above, and the second then takes any `decode:`.
_RUN_END = 3


def split_cryptarithms(lines: Sequence[Line], source: str) -> list[Draft]:
    filled = [line for line in lines if line.text]
    runs = [(are_plain, list(run)) for are_plain, run in groupby(filled, _is_plain)]
    if all(are_plain for are_plain, _ in runs):
        # Loading the passes compiles dozens of patterns, which a plain sum should not wait for.
        drafts = [_plain_draft(line, source, ()) for line in filled]
    else:
        drafts = _around_plain_runs(runs, source) or formats.drafts_of(lines, source)
    if not source and len(lines) == 1:
        return [draft._replace(line=None) for draft in drafts]
    return drafts


def _around_plain_runs(runs: list[tuple[bool, list[Line]]], source: str) -> list[Draft]:
    """Has the passes read all but the middle of each long run of plain lines. Empty if that cannot be done."""
    shown: list[Line] = []
    # By the number of the line above them.
    left_out: dict[int | None, list[Line]] = {}
    for are_plain, run in runs:
        if are_plain and len(run) > 2 * _RUN_END:
            shown += run[:_RUN_END]
            left_out[shown[-1].number] = run[_RUN_END:-_RUN_END]
            shown += run[-_RUN_END:]
        else:
            shown += run
    if not left_out:
        return []
    drafts = []
    for draft in formats.drafts_of(shown, source):
        drafts.append(draft)
        if draft.form == "typed":
            drafts += [_plain_draft(line, source, draft.statements) for line in left_out.pop(draft.line, ())]
    # A run that is still waiting did not start with puzzles of their own, but with conditions under a drawing.
    return [] if left_out else drafts


def plain_puzzle(text: str) -> str:
    """The puzzle without its number, if the line has the plain form. Otherwise nothing."""
    plain = _PLAIN.fullmatch(text if text.isascii() else text.translate(_LETTERS_AS_A))
    return text[plain.start("puzzle") :] if plain else ""


def _is_plain(line: Line) -> bool:
    """Whether the line is a whole puzzle, whatever plain lines stand beside it."""
    text = line.text
    # The Cyrillic х and the Japanese ー may be signs.
    if not plain_puzzle(text) or not _has_operator(text) or " х " in text or "ー" in text:
        return False
    return " " not in text or not _may_join_neighbour(text.lower())


def _may_join_neighbour(text: str) -> bool:
    return text.endswith((" and", " or")) or text.startswith(("and ", "or "))


def _has_operator(text: str) -> bool:
    """A plain line without one may be a condition or an option: `O = R`, `given s=e`, `lone-zero = yes`."""
    if "+" in text or "*" in text or " x " in text:
        return True
    return "-" in text and "-zero" not in text.lower()


def _plain_draft(line: Line, source: str, statements: tuple[Statement, ...]) -> Draft:
    puzzle = plain_puzzle(line.text) if line.text[0].isdecimal() else line.text
    return Draft(source, line.number, "typed", puzzle, (), statements, case_findings(puzzle, line.number))
