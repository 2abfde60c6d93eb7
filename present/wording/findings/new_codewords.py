"""Sentences about making a codeword."""

from collections.abc import Sequence

from solekey.formats.phrases import cell_name, listed, listed_briefly
from solekey.model.findings import new_codewords as found
from solekey.model.findings.common import Finding, TimedOut
from solekey.model.letters import capitals
from solekey.present.wording.findings.common import Wording

# A theme can have thousands of words.
_MOST_NAMED = 30


def _named(words: Sequence[str]) -> str:
    return listed_briefly(list(map(capitals, words)), _MOST_NAMED)


def _obstacle(finding: found.NotMade) -> str:
    if finding.obstacle == "fill":
        return "No way was found to fill the grid. More blocks, fewer set letters or more words would help."
    if finding.obstacle == "starters":
        return "No grid was found that has one solution with such starters. Ask for more starters, or others."
    grades = listed(map(str, finding.grades), "or")
    return f"Every puzzle found was of grade {grades}. Fewer starters make a harder one, and more an easier."


def sentence(finding: Finding, wording: Wording) -> str | None:
    match finding:
        case found.NotMade(seconds=None):
            return _obstacle(finding)
        case found.NotMade(seconds=float() | int() as seconds):
            return f"{wording.sentence(TimedOut(seconds))} {_obstacle(finding)}"
        case found.LettersLeftOut():
            return f"No room was found for the whole alphabet. It lacks {' '.join(capitals(finding.letters))}."
        case found.ThemeUsed(words=(), left=0):
            return "Earlier puzzles have used up the theme, and this one has none of its words."
        case found.ThemeUsed():
            return f"From the theme: {_named(finding.words) if finding.words else 'none'}. Not used: {finding.left:,}."
        case found.ThemeUnusable():
            return f"No entry can hold {_named(finding.words)}, from the theme."
        case found.WordsRepeated():
            return f"Used before in this batch, for lack of other words: {_named(finding.words)}."
        case found.ObscureWords():
            return f"Few solvers will know {_named(finding.words)}."
        case found.OffensiveWords():
            return f"May give offence: {_named(finding.words)}."
        case found.RepeatedWord(earlier=None):
            return f"More than once in the grid: {_named(finding.words)}."
        case found.RepeatedWord():
            return f"Also in {finding.earlier}: {_named(finding.words)}."
        case found.Asymmetric():
            return f"The pattern is not the same upside down, first at {cell_name(finding.cells[0])}."
        case found.WordsReplaced(pairs=()):
            return "It has no word to avoid, so its words are unchanged."
        case found.WordsReplaced():
            return f"Replaced {listed([f'{capitals(old)} with {capitals(new)}' for old, new in finding.pairs])}."
    return None
