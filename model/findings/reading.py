"""Findings about how a file was read, so that no part of it is dropped unseen."""

from solekey.model.findings.common import Finding


class AboutText(Finding, type="text", section="notes"):
    # As it stands in the file.
    written: str = ""


class Note(Finding, type="note", section="notes"):
    """One of the many that need only a sentence. Its `type` is a row of the table that words them."""

    type: str  # type: ignore[misc]
    # As it stands in the file.
    written: str = ""
    # What else its sentence tells, such as a sign's meaning or the last of some lines.
    detail: str | int = ""


class SetAside(AboutText, type="set-aside", section="notes"):
    pass


class ReadAsLetters(Finding, type="read-as-letters", section="notes"):
    """Shapes, emoji or an x, which could have been blanks."""


class ReadAsOneLetter(AboutText, type="read-as-one-letter", section="notes"):
    """A letter of one script, among letters of another that has one just like it."""

    script: str = ""
    usual_script: str = ""


class ChosenBySolving(Finding, type="chosen-by-solving", section="notes"):
    """Nothing in the text tells its readings apart, so the first with a solution was taken."""

    readings: int


class ReadAsBlock(Finding, type="read-as-block", section="notes"):
    """An empty cell, in a grid that has another mark for blocks."""


class ReadAsGiven(AboutText, type="read-as-given", section="notes"):
    """A cell such as `1O`, which could have been a mistyped number."""

    letter: str = ""
    lookalike: int = 0


class HiddenSheets(Finding, type="hidden-sheets", section="notes"):
    """Sheets of a workbook that are not read."""

    names: tuple[str, ...]


class LinesLeftOut(Finding, type="lines-left-out", section="notes"):
    """Lines of a word list that hold no word. `line` is the first."""

    list_name: str
    count: int


class WordsLeftOut(Finding, type="words-left-out", section="notes"):
    """Listed words that no sum can use: past the base's number of letters, or else no number up to a limit."""

    words: tuple[str, ...]
    base: int = 0
    up_to: int = 0


class ListAlphabet(Finding, type="list-alphabet", section="notes"):
    """These numbers are in no checked entry, and were tried only with the letters of the word list."""

    letters: int


# Advice that follows the cause of an error.


class NameLanguage(Finding, type="name-language", section="reason"):
    pass


class NameCharset(Finding, type="name-charset", section="reason"):
    pass


class UseWordList(Finding, type="use-word-list", section="reason"):
    # Those that have a dictionary.
    languages: tuple[str, ...]
