"""Codewords with their answers."""

import json
from dataclasses import dataclass
from itertools import pairwise

import solekey
from solekey.model.codeword import ACROSS, DOWN

from .filling import barred_entries, blocked_entries, fill

SHAPES = [(13, 13)] * 10 + [(15, 15), (15, 15), (11, 11), (11, 11), (9, 9), (7, 7), (11, 13), (13, 11), (9, 15)]


@dataclass(frozen=True)
class Puzzle:
    grid: list  # Rows of numbers, with 0 for a block.
    bars: frozenset  # (row, column, direction), counted from 1, as in `Codeword.bars`.
    starters: dict  # From number to lower-case letter.
    solution: str

    @property
    def key(self):
        cells = zip((number for row in self.grid for number in row), self.solution.replace("\n", ""))
        return {number: letter for number, letter in cells if number}


def puzzle_from(rows, rng, starters=3, bars=(), highest=None):
    """Number the filled rows, from 1 to `highest` or to the count of their letters."""
    letters = sorted(set("".join(rows)) - {"#"})
    numbers = dict(zip(letters, rng.sample(range(1, (highest or len(letters)) + 1), len(letters))))
    grid = [[numbers.get(letter, 0) for letter in row] for row in rows]
    given = {numbers[letter]: letter for letter in rng.sample(letters, starters)}
    return Puzzle(grid, frozenset(bars), given, "\n".join(rows))


def random_puzzle(rng, shape=None, starters=3, barred=False, highest=None):
    """It has one solution in English. `shape` is an odd height and width, from 7 up."""
    height, width = shape or rng.choice(SHAPES)
    while True:
        entries = (barred_entries if barred else blocked_entries)(rng, height, width)
        letters = fill(rng, entries)
        if not letters:
            continue
        rows = ["".join(letters.get((i, j), "#") for j in range(width)) for i in range(height)]
        puzzle = puzzle_from(rows, rng, starters, _bars(entries, letters), highest)
        if _has_one_solution(puzzle, entries):
            return puzzle


def _bars(entries, cells):
    joined = {pair for entry in entries for pair in pairwise(entry)}
    return [
        (i + 1, j + 1, direction)
        for i, j in cells
        for direction, neighbour in ((ACROSS, (i, j + 1)), (DOWN, (i + 1, j)))
        if neighbour in cells and ((i, j), neighbour) not in joined
    ]


def _has_one_solution(puzzle, entries):
    numbers = [[puzzle.grid[i][j] for i, j in entry] for entry in entries]
    return solekey.solve(json.dumps({"entries": numbers, "givens": puzzle.starters}), lang="en").verdict == "unique"
