"""The puzzles that a command's arguments name."""

import glob
import os
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

import solekey
from solekey import Draft, PuzzleError, named_path
from solekey.cli.progress import Progress

# A sign, a line break, or two words.
_LIKE_A_PUZZLE = re.compile(r"[=<>≠≤≥+*(\n＝＋×÷🟰]|\w\s+\w")
_LIKE_A_FILE_NAME = re.compile(r"\.[a-zA-Z]{3,4}$")
# *.jpg or week?.txt, but not A*B=C.
_WILDCARD, _RELATION = re.compile(r"[*?]"), re.compile(r"[=<>≠≤≥＝🟰]")


def _expanded(argument: str) -> list[str]:
    """The files that a pattern matches, or else the argument itself. Windows shells leave this to the program."""
    if os.path.exists(argument) or _RELATION.search(argument) or not _WILDCARD.search(argument) or "\n" in argument:
        return [argument]
    # Brackets are ordinary in the name of a folder.
    return sorted(glob.glob(argument.replace("[", "[[]"))) or [argument]


def _is_typed_in_place(argument: str) -> bool:
    if os.path.exists(argument):
        return False
    return not argument.strip() or bool(_LIKE_A_PUZZLE.search(argument) and not _LIKE_A_FILE_NAME.search(argument))


def take_drafts(options: dict[str, Any]) -> list[Draft]:
    """Takes the puzzles out of the options."""
    with Progress("pages") as progress:
        return list(take_coming(options, progress))


def take_coming(options: dict[str, Any], progress: Progress) -> Iterator[Draft]:
    """As `take_drafts`, but each comes as it is read."""
    arguments = [each for argument in options.pop("puzzles") for each in _expanded(argument)]
    if len(arguments) > 2 and all(word.isalpha() and not os.path.exists(word) for word in arguments):
        # solekey BASE BALL GAMES
        arguments = [" ".join(arguments)]
    sources = [argument if _is_typed_in_place(argument) else named_path(argument) for argument in arguments]
    how = {name: options.get(name) for name in ("charset", "timeout")}
    drafts: Iterator[Draft] = (
        draft for source in sources for draft in solekey.iter_read(source, progress=progress.turn_page, **how)
    )
    if options.get("together"):
        drafts = iter(solekey.together(drafts))
    if "pick" in options:
        number = options.pop("pick")
        # The pages after it need not be read.
        drafts = iter(picked(list(islice(drafts, max(number, 1))), number))
    return drafts


def _not_reached(drafts: list[Draft]) -> list[Draft]:
    """Those that stand for pages left unread. Nobody knows how many puzzles each holds."""
    return [draft for draft in drafts if any(finding.type == "timed-out" for finding in draft.findings)]


def picked(drafts: list[Draft], number: int) -> list[Draft]:
    if unread := _not_reached(drafts[:number]):
        return unread[:1]
    if number <= len(drafts):
        return [drafts[number - 1]]
    # A file that cannot be read is the likelier cause.
    if failed := [draft for draft in drafts if draft.has_failed]:
        return failed[:1]
    raise PuzzleError(f"there is no puzzle {number:,} to pick: the last is {len(drafts):,}")


def take_one_draft(options: dict[str, Any], command: str) -> Draft:
    return only_draft(take_drafts(options), command)


def only_draft(drafts: list[Draft], command: str) -> Draft:
    if unread := _not_reached(drafts):
        return unread[0]
    if len(drafts) > 1:
        cause = f"there are {len(drafts):,} puzzles here, and {command} takes one; choose it with --pick N"
        raise PuzzleError(cause, source=drafts[0].source)
    return drafts[0]
