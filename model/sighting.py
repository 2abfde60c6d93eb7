"""A codeword as it was seen in a picture, before its words have had a say."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeAlias

from solekey.model.findings.common import Cell

if TYPE_CHECKING:
    from solekey.model.codeword import Bar

# In place of the letter of a starter that is seen and cannot be made out.
UNREAD = "?"
# No alphabet has more letters than this, so a higher number is believed only where it is clear.
HIGHEST_USUAL = 40
# Few setters give away more letters than this.
MOST_STARTERS = 5
# The chance from which a number is sure by its pixels, though the words may still overrule it.
SURE = 0.9
# Letters with their chances, likeliest first. Each comes with those of other scripts that have the very same shape.
LetterChances: TypeAlias = tuple[tuple[str, float], ...]


@dataclass(frozen=True, slots=True)
class SeenCell:
    """A cell that is no block."""

    # The numbers that it may hold with their chances, likeliest first. Empty if none can be made out.
    numbers: tuple[tuple[int, float], ...] = ()
    # Whether its first number is printed so clearly that no word may overrule it.
    is_clear: bool = False
    # The letter of a printed starter in it, and those of other scripts with the very same shape.
    letters: str = ""
    # What else that may be, likeliest first.
    lookalikes: str = ""
    # Whether that letter may be neat handwriting, and so no starter.
    may_be_written: bool = False
    # What the solver has written or typed in it.
    written: LetterChances = ()

    @property
    def number(self) -> int | None:
        return self.numbers[0][0] if self.numbers else None

    @property
    def chance(self) -> float:
        """That of its likeliest number."""
        return self.numbers[0][1] if self.numbers else 0

    @property
    def is_sure(self) -> bool:
        return self.chance >= SURE


@dataclass(frozen=True, slots=True)
class Sighting:
    # None is a block.
    rows: tuple[tuple[SeenCell | None, ...], ...]
    bars: frozenset["Bar"] = frozenset()
    # The cells of its key strip that show a letter.
    key: tuple[SeenCell, ...] = ()
    # The few that spoil a pattern which is otherwise symmetric, where a block may have been misjudged.
    odd_cells: tuple[Cell, ...] = ()
    # Whether boxes near it show other printed letters, whose numbers were not made out.
    has_unread_key: bool = False
    # Its cells as they look, straightened and side by side, as a JPEG.
    photo: bytes | None = field(default=None, repr=False, compare=False)
    # All of the picture, which also shows the starters in a key.
    whole_photo: bytes | None = field(default=None, repr=False, compare=False)
