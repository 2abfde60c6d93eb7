"""Tells whether a text holds a puzzle, by trying to read it."""

from solekey.formats.arithmetic.puzzles import read_cryptarithm
from solekey.formats.draft import Draft
from solekey.formats.grids.puzzles import read_codeword
from solekey.model.errors import PuzzleError


def is_puzzle(draft: Draft) -> bool:
    """Whether it reads as one, with no options but its own."""
    if draft.has_failed:
        return False
    read = read_cryptarithm if draft.kind == "cryptarithm" else read_codeword
    try:
        read(draft, ())
    except PuzzleError:
        return False
    return True
