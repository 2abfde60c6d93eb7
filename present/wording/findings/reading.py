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


def sentence(finding: Finding, wording: Wording) -> str | None:
    text = _sentence(finding, wording)
    if text and wording.advice == "page":
        # A page shows the puzzle, and not the lines that it came from.
        return _LINE_TO_ADD.sub("", _LINE_FIRST.sub(r"\1 ", text))
    return text


def _sentence(finding: Finding, wording: Wording) -> str | None:
    line = finding.line
    text = quoted(finding.written) if isinstance(finding, reading.AboutText) else ""
    match finding:
        case reading.SetAside(line=None):
            return f"{text} is not part of the puzzle."
        case reading.SetAside():
            return f"Line {line}, {text}, is not part of the puzzle."
        case reading.ReadAsComment():
            return f"Line {line}: {text} is a comment, and has no effect."
        case reading.ReadAsTitle():
            return f"Line {line}, {text}, is read as the title."
        case reading.ReadAsLabel():
            return f"Line {line}: {text} is read as a label."
        case reading.ReadAsArithmetic():
            return f"Line {line}, {text}, is read as arithmetic. If it is a title, put `title:` before it."
        case reading.ReadAsBlank():
            return f"Each {text} is read as a blank, which may be any digit, and is shown as '?'."
        case reading.ReadAsLetters():
            are = "are read as letters" if len(finding.symbols) > 1 else "is read as a letter"
            return f"{listed(finding.symbols)} {are}: the same digit wherever it stands. For a blank, write '?'."
        case reading.ReadAsOneSymbol():
            return f"{finding.written} is read as one symbol, and is shown as {finding.symbols[0]}."
        case reading.ReadAsOneLetter():
            return f"The {finding.script} {finding.written} is read as the {finding.usual_script} letter like it."
        case reading.ReadAsSign():
            return f"{text} is read as {finding.meaning}."
        case reading.NotFactorial():
            return "'!=' is read as 'is not'. For a factorial, put a space before the '='."
        case reading.TakenFromText():
            return f"Line {line}: {text} is read as {finding.role}."
        case reading.ChosenBySolving():
            return f"The text can be read in {finding.readings} ways. This one was taken because it has a solution."
        case reading.ReadAsPadding():
            return f"Each {text} before a row is read as a space. For a blank, write '?'."
        case reading.ReadAsDecimals():
            return "The dots are read as decimal points. For a blank, write '?'."
        case reading.ReadAsRemainder():
            return "The last number is read as the remainder, which is less than the divisor."
        case reading.ReadAsSum():
            return f"Lines {line} to {finding.last_line} are read as a sum, with the last as its total."
        case reading.ReadAsBareWords():
            return f"Line {line}: {text} is read as a sum, with the last word as its total."
        case reading.ReadAsOrdered():
            return f"From line {line} on, the rows are not in their columns, and are placed by their order."
        case reading.ReadAsPadded():
            return "The partial products are read as padded with zeros on the right."
        case reading.ReadAsWorked():
            return f"Read as a worked {finding.operation}, since it has no solution as plain equations."
        case reading.ReadAsPlain():
            return f"Read as plain equations. For a worked {finding.operation}, draw it in columns."
        case reading.ReadAsBullets():
            return f"The '-' that starts line {line} is read as a bullet. For a minus sign, write -A."
        case reading.ReadAsSystem():
            return (
                f"Lines {line} to {finding.last_line} are one puzzle. "
                "If each is a puzzle of its own, take the ';' off their ends."
            )
        case reading.ReadAsSeparate():
            return (
                f"Lines {line} to {finding.last_line} are read as separate puzzles. "
                "If they are one, end each with ';', except the last."
            )
        case reading.ReadAsContinued():
            return f"Line {line}, {text}, continues the line above. If it is a puzzle, take the sign off that line."
        case reading.WordInOtherCase():
            return f"{text} is in another case, but is read as arithmetic. A remark goes last on its line, after '#'."
        case reading.ReadAsGrid():
            return "Read as a grid with no blocks. If each line is an entry, add `form: entries`."
        case reading.ReadAsBlock():
            return f"{cell_name(finding.cells[0]).capitalize()} is empty, and is read as a block."
        case reading.ReadAsGiven():
            given = f"{finding.symbols[0]}={capitals(finding.letter)}"
            return f"Line {line}: {text} is read as the given {given}, not the number {finding.lookalike}."
        case reading.UnusedOption():
            return f"Line {line} has no effect: an option holds for the puzzles below it."
        case reading.SavedLetters():
            return f"The letters in {text} are taken for a solver's work, and are not used as givens."
        case reading.UnknownField():
            return f"The field {text} is not known, and has no effect."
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
