"""Findings about how a file was read, so that no part of it is dropped unseen."""

from solekey.model.findings.common import Finding


class AboutText(Finding, type="text", section="notes"):
    # As it stands in the file.
    written: str = ""


class SetAside(AboutText, type="set-aside", section="notes"):
    pass


class ReadAsComment(AboutText, type="read-as-comment", section="notes"):
    pass


class ReadAsTitle(AboutText, type="read-as-title", section="notes"):
    pass


class ReadAsLabel(AboutText, type="read-as-label", section="notes"):
    pass


class ReadAsArithmetic(AboutText, type="read-as-arithmetic", section="notes"):
    """It could have been a title."""


class ReadAsBlank(AboutText, type="read-as-blanks", section="notes"):
    """A mark such as `□` or `x`."""


class ReadAsLetters(Finding, type="read-as-letters", section="notes"):
    """Shapes, emoji or an x, which could have been blanks."""


class ReadAsOneSymbol(AboutText, type="read-as-one-symbol", section="notes"):
    """An emoji of several characters, for which one of them stands."""


class ReadAsOneLetter(AboutText, type="read-as-one-letter", section="notes"):
    """A letter of one script, among letters of another that has one just like it."""

    script: str = ""
    usual_script: str = ""


class ReadAsSign(AboutText, type="read-as-sign", section="notes"):
    """A mark that could have been a letter, or part of a sentence."""

    meaning: str = ""


class NotFactorial(AboutText, type="read-as-unequal", section="notes"):
    """The `!=` of `A!+B!=C`."""


class TakenFromText(AboutText, type="read-from-text", section="notes"):
    """A given, a condition, a question or a base that stands in a sentence, or on a line of its own."""

    role: str = ""


class ChosenBySolving(Finding, type="chosen-by-solving", section="notes"):
    """Nothing in the text tells its readings apart, so the first with a solution was taken."""

    readings: int


class ReadAsPadding(AboutText, type="read-as-padding", section="notes"):
    """Dots before the rows of a drawing, which could have been blanks."""


class ReadAsDecimals(Finding, type="read-as-decimals", section="notes"):
    """The points of a drawing could have been blanks."""


class ReadAsRemainder(Finding, type="read-as-remainder", section="notes"):
    """The last number of `AB ÷ 7 = C r 3`."""


class ReadAsSum(Finding, type="read-as-sum", section="notes"):
    """Words under one another, with no sign and no rule."""

    last_line: int


class ReadAsBareWords(AboutText, type="read-as-bare-words", section="notes"):
    """Words side by side, with no sign."""


class ReadAsOrdered(Finding, type="read-as-ordered", section="notes"):
    """Rows of working that do not stand in their columns."""


class ReadAsPadded(Finding, type="read-as-padded", section="notes"):
    """Partial products whose last letters or blanks are zeros."""


class ReadAsWorked(Finding, type="read-as-worked", section="notes"):
    """A line that stands for a drawing, and has no solution as a chain of equations."""

    operation: str


class ReadAsPlain(Finding, type="read-as-plain", section="notes"):
    """A chain of equations, which could have stood for a drawing."""

    operation: str


class ReadAsBullets(Finding, type="read-as-bullets", section="notes"):
    """They could have been minus signs."""


class ReadAsSystem(Finding, type="read-as-system", section="notes"):
    """The lines could have been puzzles of their own."""

    last_line: int


class ReadAsSeparate(Finding, type="read-as-separate", section="notes"):
    """The separators that end the lines could have joined them into one puzzle."""

    last_line: int


class ReadAsContinued(AboutText, type="read-as-continued", section="notes"):
    """A whole sum, which is joined to the line above because that ends in a sign."""


class WordInOtherCase(AboutText, type="word-in-other-case", section="notes"):
    """It is used as a number, and could have been a title or a remark."""


class ReadAsGrid(Finding, type="read-as-grid", section="notes"):
    """The rows could have been a list of entries."""


class ReadAsBlock(Finding, type="read-as-block", section="notes"):
    """An empty cell, in a grid that has another mark for blocks."""


class ReadAsGiven(AboutText, type="read-as-given", section="notes"):
    """A cell such as `1O`, which could have been a mistyped number."""

    letter: str = ""
    lookalike: int = 0


class UnusedOption(Finding, type="unused-option", section="notes"):
    """It stands below the last puzzle."""


class SavedLetters(AboutText, type="saved-letters", section="notes"):
    """A field that holds a solver's progress."""


class UnknownField(AboutText, type="unknown-field", section="notes"):
    pass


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
