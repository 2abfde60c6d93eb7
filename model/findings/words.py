"""Findings about codewords."""

from solekey.model.assertions import Assertion, Given, Word
from solekey.model.codeword import Entry
from solekey.model.findings.common import Finding


class TypedOver(Finding, type="read-as-typed-over", section="notes"):
    """Letters stood where numbers belong. `symbols` are the numbers that they are given."""

    letters: str
    # Whether the words showed these to be numbers that the grid has elsewhere.
    by_words: bool = False


# Why there is no solution.


class TooManyNumbers(Finding, type="too-many-numbers", section="reason"):
    letters: int


class WordDoesNotFit(Finding, type="word-does-not-fit", section="reason"):
    word: Word


class NeedsUnknownWords(Finding, type="needs-unknown-words", section="reason"):
    words: tuple[str, ...]


class DictionaryConflict(Finding, type="dictionary-conflict", section="reason"):
    """The dictionary has no key with all of these, and has one without any one of them."""

    assertions: tuple[Assertion, ...]


class NoCredibleKey(Finding, type="no-credible-key", section="reason"):
    """The likeliest key that was found does not read as the language."""

    # An entry whose pattern no word has, if there is one.
    stuck: Entry | None
    # Every key is proved to need at least this many unknown words.
    fewest_unknown: int


# What a solution or a best fit is unsure of.


class GuessedWords(Finding, type="guessed-words", section="detail"):
    words: tuple[str, ...]


class OpenLetter(Finding, type="open-letter", section="detail"):
    # Likeliest first.
    letters: str


class Rival(Finding, type="rival", section="detail"):
    """Another key is nearly as likely, if one unknown word is a word."""

    word: str
    # Each word that differs: as it is in the solution, and in the rival.
    changes: tuple[tuple[str, str], ...]


class Typo(Finding, type="typo", section="typos"):
    """Another letter in one cell would make known words."""

    letter: str
    # None if the letter would need a number that cannot be told.
    number: int | None
    made: tuple[str, ...]
    # Words through the cell that it would not mend.
    unmended: tuple[str, ...]
    # The unknown words through the cell, if they are so unlike the language that nobody should be told to allow them.
    garbled: tuple[str, ...]


class LikelySlip(Finding, type="likely-slip", section="typos"):
    """A typo as a hint tells it: the cell, and nothing of the answer."""


class MissingRow(Finding, type="missing-row", section="typos"):
    """One more row would make words of several entries down."""

    rows_above: int
    mended: int


class GivenTypo(Finding, type="given-typo", section="typos"):
    """Another letter for a given would make known words, though too few to do without the given."""

    given: Given
    better: Given
    made: tuple[str, ...]


class DoubtedGiven(Finding, type="doubted-given", section="notes"):
    """The best fit does without it."""

    given: Given
    # None in a hint, which must not tell.
    better: Given | None


class WeakEvidence(Finding, type="weak-evidence", section="notes"):
    # It takes this many for a good fit to mean much.
    entries: int


class HowToProve(Finding, type="how-to-prove", section="notes"):
    """With these words the best fit is a solution."""

    words: tuple[str, ...]
    # Their entries, if it takes that to leave one solution.
    entries: tuple[Entry, ...]
    is_only_solution: bool
    doubts_a_given: bool
    has_typo: bool


# Faults in a key that someone claims.


class UnknownWord(Finding, type="unknown-word", section="faults"):
    word: str
    entry: Entry


class BrokenWord(Finding, type="broken-word", section="faults"):
    """A confirmed word is missing, or a rejected one is there."""

    word: Word


# For setters.


class UnlistedWords(Finding, type="unlisted-words", section="notes"):
    words: tuple[str, ...]


class UnusedLetters(Finding, type="unused-letters", section="notes"):
    letters: str


class GivenAway(Finding, type="given-away", section="notes"):
    """The starters spell these out whole."""

    words: tuple[str, ...]


class ListsNotSaved(Finding, type="lists-not-saved", section="notes"):
    """A puzzle's file cannot name the word lists that it was solved with."""
