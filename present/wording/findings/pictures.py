"""Sentences about how a picture was read."""

from solekey.formats.phrases import cell_name, listed, quoted
from solekey.formats.picture_flaws import FLAWS
from solekey.model.codeword import Codeword
from solekey.model.findings import pictures
from solekey.model.findings.common import Finding
from solekey.model.letters import capitals
from solekey.present.wording.findings.common import Wording

# More than these are easier to find by their marks in the grid.
_MOST_NAMED = 6


def sentence(finding: Finding, wording: Wording) -> str | None:
    match finding:
        case pictures.DoubtfulCells():
            named = [cell_name(cell) for cell in finding.cells[:_MOST_NAMED]]
            if len(finding.cells) > _MOST_NAMED:
                named.append(f"and {len(finding.cells) - _MOST_NAMED} more")
            doubt = f"Not read for certain, so look again: {'; '.join(named)}."
            form = "ipuz" if isinstance(wording.puzzle, Codeword) and wording.puzzle.bars else "CSV"
            return doubt if wording.advice == "page" else f"{doubt} Export to {form} for a file to correct."
        case pictures.MendedCell():
            seen = f"looked like {finding.seen}" if finding.seen else "could not be made out"
            return f"{cell_name(finding.cells[0]).capitalize()} {seen}, and the words make it {finding.number}."
        case pictures.UnsureStarter():
            number = finding.symbols[0]
            if finding.letter is None:
                doubt = f"The picture seems to show a starter for {number}, which cannot be read and is not used."
            else:
                doubt = f"The starter for {number} is not read for certain, and is taken as {capitals(finding.letter)}."
            return doubt if wording.advice == "page" else f"{doubt} State its letter with --given."
        case pictures.UnusedStarter():
            starter = f"{finding.symbols[0]}={capitals(finding.letter)}"
            return f"The picture seems to show the starter {starter}, which does not fit the grid and is not used."
        case pictures.OverruledStarter():
            starter = f"{finding.symbols[0]}={capitals(finding.letter)}"
            return f"The picture seems to show the starter {starter}, but your given is used in its place."
        case pictures.UnreadLetters():
            return f"What is written for {listed(finding.symbols)} cannot be read, and is left out."
        case pictures.TwoLetters():
            letters = listed([capitals(letter) for letter in finding.letters])
            where = cell_name(finding.cells[0]) if finding.cells else "the key"
            return f"{finding.symbols[0]} is filled in with different letters, {letters}: see {where}."
        case pictures.ManyStarters():
            return f"All {finding.count} printed letters are taken as starters, since any that you typed look the same."
        case pictures.NoStarters():
            doubt = "No letter in the picture looks like a printed starter, so all are taken as your own."
            return doubt if wording.advice == "page" else f"{doubt} State any starters with --given."
        case pictures.UnreadKey():
            doubt = "The picture seems to have a key whose numbers cannot be read, so its letters are not used."
            return doubt if wording.advice == "page" else f"{doubt} State any starters with --given."
        case pictures.UnreadGrid():
            where = f" on page {finding.page}" if finding.page else ""
            return f"Another grid{where} is not read: {FLAWS[finding.flaw]}."
        case pictures.UnsureReading():
            return "The reading has one solution, but not all of it is read for certain, so the puzzle is not proved."
        case pictures.DoubtfulMark():
            other = f", and may be {finding.other}" if finding.other else ""
            return f"The {finding.read} in {listed(finding.words[:_MOST_NAMED])} is not read for certain{other}."
        case pictures.LetteredPictograms():
            return "The pictograms are shown as letters, each for one digit: the first kind as A, the next as B."
        case pictures.DoubtfulRow():
            return f"The row next to it, read as {quoted(finding.read)}, is left out, and may be part of it."
        case pictures.UnreadSum():
            return f"Another sum in the file, read as {quoted(finding.read)}, makes no puzzle and is left out."
        case pictures.UnusedText():
            return "The other text in the picture is set aside, with any rule that it states."
        case pictures.MayBeMisread():
            advice = "Compare it with the picture, in case it was misread."
            return advice if wording.advice == "page" else f"{advice} Export to text for a file to correct."
    return None
