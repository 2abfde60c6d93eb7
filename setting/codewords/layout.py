"""A grid before its words are chosen."""

import re
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

BLOCK, EMPTY = "#", "."
# An entry's cells, which are numbered row by row from 0.
Run: TypeAlias = range

_RUN = re.compile(f"[^{BLOCK}]{{2,}}")


class Layout(NamedTuple):
    # Row by row: a block, an empty cell or a letter.
    cells: str
    width: int

    @property
    def rows(self) -> list[str]:
        return [self.cells[start : start + self.width] for start in range(0, len(self.cells), self.width)]

    def runs(self) -> list[Run]:
        """The entries, across and then down."""
        found = []
        for start in range(0, len(self.cells), self.width):
            row = range(start, start + self.width)
            found += [row[match.start() : match.end()] for match in _RUN.finditer(self.text(row))]
        for start in range(self.width):
            column = range(start, len(self.cells), self.width)
            found += [column[match.start() : match.end()] for match in _RUN.finditer(self.text(column))]
        return found

    def text(self, run: Run) -> str:
        return self.cells[run.start : run.stop : run.step]

    def written(self, runs: Sequence[Run], words: Sequence[str]) -> "Layout":
        cells = list(self.cells)
        for run, word in zip(runs, words):
            cells[run.start : run.stop : run.step] = word
        return Layout("".join(cells), self.width)
