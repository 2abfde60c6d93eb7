"""The puzzles that a command's arguments name."""

import os
import re
from pathlib import Path
from typing import Any

import solekey
from solekey import Draft, PuzzleError

# A sign, a line break, or two words.
_LIKE_A_PUZZLE = re.compile(r"[=<>≠≤≥+*(\n＝]|\w\s+\w")
_LIKE_A_FILE_NAME = re.compile(r"\.[a-zA-Z]{3,4}$")


def _is_typed_in_place(argument: str) -> bool:
    if os.path.exists(argument):
        return False
    return not argument.strip() or bool(_LIKE_A_PUZZLE.search(argument) and not _LIKE_A_FILE_NAME.search(argument))


def take_drafts(options: dict[str, Any]) -> list[Draft]:
    """Takes the puzzles out of the options."""
    arguments = options.pop("puzzles")
    if len(arguments) > 2 and all(word.isalpha() and not os.path.exists(word) for word in arguments):
        # solekey BASE BALL GAMES
        arguments = [" ".join(arguments)]
    drafts = []
    for argument in arguments:
        source = argument if _is_typed_in_place(argument) else Path(argument)
        drafts += solekey.read(source, charset=options.get("charset"))
    return drafts


def take_one_draft(options: dict[str, Any], command: str) -> Draft:
    drafts = take_drafts(options)
    if len(drafts) > 1:
        raise PuzzleError(f"there are {len(drafts):,} puzzles here, and {command} takes one", source=drafts[0].source)
    return drafts[0]
