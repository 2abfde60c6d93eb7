"""Where a puzzle that was just typed in may differ from its page, with nothing of the answer."""

from solekey.formats.phrases import cell_name, counted
from solekey.model.codeword import Codeword
from solekey.model.findings.common import Finding
from solekey.present.messages import Message
from solekey.present.result import WordedOutcome

_VERDICTS = {
    "none": "As it stands, this has no solution. Compare it with the original.",
    "multiple": "As it stands, this has more than one solution. Is anything missing?",
}
# A slip spoils the symmetry of a cell and its opposite. Past two slips, the pattern is not meant to have any.
_MOST_ODD_CELLS = 4
# A smaller pattern is near to symmetric by chance.
_SMALLEST_SIDE = 7


def slips_in(result: WordedOutcome) -> list[Message]:
    """For a result of `solve`."""
    messages = [Message(_VERDICTS[result.verdict], "doubt")] if result.verdict in _VERDICTS else []
    puzzle = result.puzzle
    if not isinstance(puzzle, Codeword):
        return messages
    pointed = _odd_blocks(puzzle)
    pointed += filter(None, (_pointer(puzzle, finding) for finding in result.findings))
    if not pointed:
        for finding in result.findings:
            if finding.type == "guessed-words":
                unknown = counted(len(result.solutions[0].unknown_words), "word")
                text = f"The dictionary lacks {unknown} of this. That may be right, or a number may be mistyped."
                pointed.append(Message(text, "plain", finding.cells))
    return messages + pointed


def _odd_blocks(puzzle: Codeword) -> list[Message]:
    odd = puzzle.asymmetric_cells
    if puzzle.is_list or min(len(puzzle.grid), len(puzzle.grid[0])) < _SMALLEST_SIDE or len(odd) > _MOST_ODD_CELLS:
        return []
    messages = []
    # In reading order, the last cell is opposite the first.
    for cell, opposite in list(zip(odd, reversed(odd)))[: len(odd) // 2]:
        text = f"The blocks are symmetric but for {cell_name(cell)} and {cell_name(opposite)}. One may be wrong."
        messages.append(Message(text, "doubt", (cell, opposite)))
    return messages


def _pointer(puzzle: Codeword, finding: Finding) -> Message | None:
    match finding.type:
        case "typo":
            (cell,) = finding.cells
            text = f"Check the {puzzle.number_at(cell)} at {cell_name(cell, puzzle.is_list)}: it may be mistyped."
        case "given-typo" | "doubted-given":
            text = f"Check the starter for {finding.symbols[0]}: it may be mistyped."
        case "missing-row":
            text = finding.text
        case _:
            return None
    return Message(text, "doubt", finding.cells)
