"""What is said of a picture that cannot be read."""

from solekey.model.findings.pictures import Flaw

FLAWS: dict[Flaw, str] = {
    "too-small": "the picture is too small for its numbers to be read; use a larger one, or take it from closer",
    "blurred": "the picture is too blurred, or its print too unusual, for its numbers to be read; try a sharper one",
    "cut-off": "the grid is cut off, or partly hidden; use a picture with all of it in view",
    "answer": "the grid has a letter printed in every cell, so it is an answer and not a puzzle",
    "list": "the cells are a list of entries, which is not read from a picture; type its numbers, an entry to a line",
    "no-grid": "no codeword grid and no cryptarithm can be made out in the picture; crop to the puzzle, or type it",
}
