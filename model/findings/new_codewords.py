"""What there is to say of a codeword that was made, or could not be."""

from typing import Literal, TypeAlias

from solekey.model.findings.common import Finding

# What the search for a new codeword got stuck at.
Obstacle: TypeAlias = Literal["fill", "starters", "grade"]


class NotMade(Finding, type="not-made", section="reason"):
    obstacle: Obstacle
    # The grades of the puzzles that were made on the way.
    grades: tuple[int, ...]
    # The time limit, if that ended the search.
    seconds: float | None


class LettersLeftOut(Finding, type="letters-left-out", section="notes"):
    letters: str


class ThemeUsed(Finding, type="theme-used", section="notes"):
    words: tuple[str, ...]
    # How many of the theme's words no puzzle of the batch has yet.
    left: int


class ThemeUnusable(Finding, type="theme-unusable", section="notes"):
    """No entry is as long as these, or the language lacks their letters."""

    words: tuple[str, ...]


class WordsRepeated(Finding, type="words-repeated", section="notes"):
    words: tuple[str, ...]


class ObscureWords(Finding, type="obscure-words", section="notes"):
    words: tuple[str, ...]


class OffensiveWords(Finding, type="offensive-word", section="notes"):
    words: tuple[str, ...]


class RepeatedWord(Finding, type="repeated-word", section="notes"):
    words: tuple[str, ...]
    # The name of the batch's earlier puzzle that has them, or None if they come twice in this one.
    earlier: str | None = None


class Asymmetric(Finding, type="asymmetric", section="notes"):
    """Its cells are those that differ from their opposites, half a turn away."""


class WordsReplaced(Finding, type="words-replaced", section="notes"):
    # Each old word, and the new one in its place.
    pairs: tuple[tuple[str, str], ...]
