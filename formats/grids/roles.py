"""What a line between the grids of a file is for, and which of its two neighbours it belongs to."""

import re
from typing import NamedTuple, TypeAlias

from solekey.formats.grids.breaks import TITLE_OPTION, Run
from solekey.formats.grids.lines import Givens, Prose, Row, is_mistyped_row, size_in
from solekey.formats.settings import Statement
from solekey.model.errors import PuzzleError

Item: TypeAlias = Row | Givens | Prose | Statement

# A line that heads a part of a codeword, and no new one.
_SUBHEADING = re.compile(
    r"(?i)\W*(?:across|down|ori[sz]+ont|hori[sz]ont|verti[ck]a|waag|senk|given|starter|clue|hint|key\b|letters\b)"
)
# The roles of lines that state something of a puzzle.
_STATED = ("given", "option")


def title_in(item: Item) -> str:
    if isinstance(item, Statement):
        return TITLE_OPTION if item.name == "title" else ""
    if not isinstance(item, Prose) or item.is_comment or size_in(item) or _SUBHEADING.match(item.text):
        return ""
    return "" if is_mistyped_row(item.line.text, 0) else item.text


def role_of(item: Item) -> str:
    if isinstance(item, Statement):
        return item.name if item.name in ("given", "answer", "title") else "option"
    if isinstance(item, Givens) or (isinstance(item, Row) and item.givens):
        return "given"
    if size_in(item):
        return "size"
    return "title" if title_in(item) else "text"


class Surroundings(NamedTuple):
    """The roles of the lines above a file's first grid and below its last, which show the habits of its writer."""

    above: set[str]
    below: set[str]


def share_out(earlier: Run, later: Run, items: dict[int, Item], file: Surroundings) -> tuple[list[int], list[int]]:
    """The numbers of the lines between two codewords: those of the earlier, and those of the later."""
    numbers = [number for number in range(earlier.last + 1, later.first) if number in items]
    titles = [number for number in numbers if role_of(items[number]) == "title"]
    of_earlier: list[int] = []
    of_later: list[int] = []
    for place, number in enumerate(numbers):
        role = role_of(items[number])
        # A line touches a grid if there is no empty line between them.
        touches_earlier = number - earlier.last == place + 1
        touches_later = later.first - number == len(numbers) - place
        if role == "size" or (titles and number >= titles[-1]):
            is_later: bool | None = True
        elif titles:
            is_later = _is_later_above_title(role, touches_earlier, touches_later, file)
        else:
            is_later = _is_later_without_title(role, touches_earlier, touches_later, file)
        if is_later is None:
            raise PuzzleError("is this for the codeword above or the one below? Start each with a title", number)
        owner = of_later if is_later else of_earlier
        owner.append(number)
    return of_earlier, of_later


def _is_later_above_title(role: str, touches_earlier: bool, touches_later: bool, file: Surroundings) -> bool:
    """A codeword mostly starts at its title, so it takes good evidence to give it a line above that."""
    if role == "title":
        return touches_later or not touches_earlier
    usually_on_top = role in file.above and role not in file.below
    if role != "option":
        return usually_on_top and touches_later and not touches_earlier
    return touches_later if touches_earlier != touches_later else usually_on_top


def _is_later_without_title(role: str, touches_earlier: bool, touches_later: bool, file: Surroundings) -> bool | None:
    """By the grid that it touches, or else by where the file puts such lines. None if that does not tell."""
    if touches_earlier != touches_later:
        return touches_later
    if (role in file.above) != (role in file.below):
        return role in file.above
    if role == "text":
        return True
    states_above = not file.above.isdisjoint(_STATED)
    states_below = not file.below.isdisjoint(_STATED)
    return states_above if states_above != states_below else None
