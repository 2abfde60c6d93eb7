"""Sentences about how a file was read."""

import re

from solekey.formats.phrases import cell_name, counted, listed, quoted
from solekey.model.findings import reading
from solekey.model.findings.common import Finding
from solekey.model.letters import capitals
from solekey.present.wording.findings.common import Wording

# "Line 3, 'text', is" or "Line 3: 'text' is", and a last sentence that says what line to add.
_LINE_FIRST = re.compile(r"^Line \d+[,:] ('.*'|\".*\"),? ")
_LINE_TO_ADD = re.compile(r" If [^.]*`.*")

# By the type of a `Note`. `text` is what was written, in quotes.
_NOTES = {
    "read-as-comment": "Line {line}: {text} is a comment, and has no effect.",
    "read-as-title": "Line {line}, {text}, is read as the title.",
    "read-as-label": "Line {line}: {text} is read as a label.",
    # It could have been a title.
    "read-as-arithmetic": "Line {line}, {text}, is read as arithmetic. If it is a title, put `title:` before it.",
    # A mark such as `□` or `x`.
    "read-as-blanks": "Each {text} is read as a blank, which may be any digit, and is shown as '?'.",
    # An emoji of several characters, for which one of them stands.
    "read-as-one-symbol": "{written} is read as one symbol, and is shown as {symbols[0]}.",
    # A mark that could have been a letter, or part of a sentence.
    "read-as-sign": "{text} is read as {detail}.",
    # The `!=` of `A!+B!=C`.
    "read-as-unequal": "'!=' is read as 'is not'. For a factorial, put a space before the '='.",
    # A given, a condition, a question or a base that stands in a sentence, or on a line of its own.
    "read-from-text": "Line {line}: {text} is read as {detail}.",
    # Dots before the rows of a drawing, which could have been blanks.
    "read-as-padding": "Each {text} before a row is read as a space. For a blank, write '?'.",
    # The points of a drawing could have been blanks.
    "read-as-decimals": "The dots are read as decimal points. For a blank, write '?'.",
    # The last number of `AB ÷ 7 = C r 3`.
    "read-as-remainder": "The last number is read as the remainder, which is less than the divisor.",
    # Words under one another, with no sign and no rule.
    "read-as-sum": "Lines {line} to {detail} are read as a sum, with the last as its total.",
    # Words side by side, with no sign.
    "read-as-bare-words": "Line {line}: {text} is read as a sum, with the last word as its total.",
    # Rows of working that do not stand in their columns.
    "read-as-ordered": "From line {line} on, the rows are not in their columns, and are placed by their order.",
    # Partial products whose last letters or blanks are zeros.
    "read-as-padded": "The partial products are read as padded with zeros on the right.",
    # A line that stands for a drawing, and has no solution as a chain of equations.
    "read-as-worked": "Read as a worked {detail}, since it has no solution as plain equations.",
    # A chain of equations, which could have stood for a drawing.
    "read-as-plain": "Read as plain equations. For a worked {detail}, draw it in columns.",
    # They could have been minus signs.
    "read-as-bullets": "The '-' that starts line {line} is read as a bullet. For a minus sign, write -A.",
    # The lines could have been puzzles of their own.
    "read-as-system": (
        "Lines {line} to {detail} are one puzzle. If each is a puzzle of its own, take the ';' off their ends."
    ),
    # The separators that end the lines could have joined them into one puzzle.
    "read-as-separate": (
        "Lines {line} to {detail} are read as separate puzzles. If they are one, end each with ';', except the last."
    ),
    # A whole sum, which is joined to the line above because that ends in a sign.
    "read-as-continued": (
        "Line {line}, {text}, continues the line above. If it is a puzzle, take the sign off that line."
    ),
    # It is used as a number, and could have been a title or a remark.
    "word-in-other-case": (
        "{text} is in another case, but is read as arithmetic. A remark goes last on its line, after '#'."
    ),
    # The rows could have been a list of entries.
    "read-as-grid": "Read as a grid with no blocks. If each line is an entry, add `form: entries`.",
    # It stands below the last puzzle.
    "unused-option": "Line {line} has no effect: an option holds for the puzzles below it.",
    # A field that holds a solver's progress.
    "saved-letters": "The letters in {text} are taken for a solver's work, and are not used as givens.",
    "unknown-field": "The field {text} is not known, and has no effect.",
}


def sentence(finding: Finding, wording: Wording) -> str | None:
    text = _sentence(finding, wording)
    if text and wording.advice == "page":
        # A page shows the puzzle, and not the lines that it came from.
        return _LINE_TO_ADD.sub("", _LINE_FIRST.sub(r"\1 ", text))
    return text


def _sentence(finding: Finding, wording: Wording) -> str | None:
    line = finding.line
    text = quoted(finding.written) if isinstance(finding, reading.AboutText | reading.Note) else ""
    match finding:
        case reading.Note(type="read-from-text", line=None):
            return f"{text} is read as {finding.detail}."
        case reading.Note():
            return _NOTES[finding.type].format(**vars(finding) | {"text": text})
        case reading.SetAside(line=None):
            return f"{text} is not part of the puzzle."
        case reading.SetAside():
            return f"Line {line}, {text}, is not part of the puzzle."
        case reading.ReadAsLetters():
            are = "are read as letters" if len(finding.symbols) > 1 else "is read as a letter"
            return f"{listed(finding.symbols)} {are}: the same digit wherever it stands. For a blank, write '?'."
        case reading.ReadAsOneLetter():
            return f"The {finding.script} {finding.written} is read as the {finding.usual_script} letter like it."
        case reading.ChosenBySolving():
            return f"The text can be read in {finding.readings} ways. This one was taken because it has a solution."
        case reading.ReadAsBlock():
            return f"{cell_name(finding.cells[0]).capitalize()} is empty, and is read as a block."
        case reading.ReadAsGiven():
            given = f"{finding.symbols[0]}={capitals(finding.letter)}"
            return f"Line {line}: {text} is read as the given {given}, not the number {finding.lookalike}."
        case reading.HiddenSheets():
            names = listed([quoted(name) for name in finding.names])
            return f"Left out {counted(len(finding.names), 'hidden sheet')}: {names}."
        case reading.LinesLeftOut():
            return f"{finding.list_name}: left out {counted(finding.count, 'line')} with no word, from line {line}."
        case reading.WordsLeftOut():
            return _words_left_out(finding)
        case reading.ListAlphabet():
            return (
                f"No checked entry has {listed(finding.symbols)}, where only the list's {finding.letters} letters "
                f"were tried; {wording.option('lang')} adds a language's whole alphabet."
            )
        case reading.NameLanguage():
            return f"name the language with {wording.option('lang')}"
        case reading.NameCharset() if wording.advice == "page":
            return "save it as UTF-8"
        case reading.NameCharset():
            return f"name its encoding, such as windows-1251, with {wording.option('charset')}, or save it as UTF-8"
        case reading.UseWordList():
            return f"use {wording.option('words')}, or one of {', '.join(finding.languages)}"
    return None


def _words_left_out(finding: reading.WordsLeftOut) -> str:
    if finding.up_to:
        why = f"not a number from 1 to {finding.up_to}"
    else:
        why = f"too long, or more than {finding.base} different letters"
    return f"Left out {counted(len(finding.words), 'word')}, such as {quoted(capitals(finding.words[0]))}: {why}."
