"""A codeword: entries whose letters are hidden by numbers."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from solekey.model.assertions import Assertion, Given, Key, Word
from solekey.model.phrases import capitals

Cell: TypeAlias = tuple[int, int]
# A bar on the right of a cell ("a") or under it ("d") ends an entry there.
Bar: TypeAlias = tuple[int, int, str]


def pattern_of(items: Sequence[Hashable]) -> bytes:
    """Where each item first occurs: the same for LETTER and for 5 8 2 2 8 7."""
    return bytes(map(items.index, items))


class Entry(NamedTuple):
    # Positions in the puzzle's `symbols`, and so in a key.
    slots: tuple[int, ...]
    # From 1. In a list of entries the row is the entry's place in the list, and there is no direction.
    row: int
    column: int
    direction: str

    def word(self, key: Key) -> str:
        return "".join([key[slot] for slot in self.slots])

    @property
    def cells(self) -> list[Cell]:
        down = self.direction == "d"
        return [(self.row + i * down, self.column + i * (not down)) for i in range(len(self.slots))]

    @property
    def place(self) -> str:
        """As `--confirm` takes it."""
        return f"r{self.row}c{self.column}{self.direction or 'a'}"

    @property
    def where(self) -> str:
        if not self.direction:
            return f"entry {self.row}"
        return f"row {self.row}, column {self.column}, {'across' if self.direction == 'a' else 'down'}"


class Codeword(NamedTuple):
    # 0 is a block. A list of entries has one a row, padded with blocks.
    grid: NDArray[np.int32]
    entries: tuple[Entry, ...]
    # The numbers, rising.
    symbols: tuple[str, ...]
    bars: frozenset[Bar] = frozenset()
    givens: tuple[Given, ...] = ()
    words: tuple[Word, ...] = ()
    allowed: tuple[str, ...] = ()
    lang: tuple[str, ...] = ()
    # 0 until a language sets its default.
    min_length: int = 0
    title: str = ""
    answer: tuple[Given, ...] = ()
    notes: tuple[str, ...] = ()
    # The line of its file that each row was on, where the file has lines.
    lines: tuple[int, ...] = ()

    @property
    def kind(self) -> str:
        return "codeword"

    @property
    def is_list(self) -> bool:
        return not self.entries[0].direction

    @property
    def checked(self) -> list[Entry]:
        """The entries that must be words."""
        return [entry for entry in self.entries if len(entry.slots) >= self.min_length]

    @property
    def assertions(self) -> tuple[Assertion, ...]:
        return self.givens + self.words

    def keeping(self, kept: Collection[Assertion]) -> "Codeword":
        return self._replace(
            givens=tuple(a for a in kept if isinstance(a, Given)), words=tuple(a for a in kept if isinstance(a, Word))
        )

    def filled(self, key: Key) -> str:
        if self.is_list:
            return "\n".join(entry.word(key) for entry in self.entries)
        letters = {0: "#", **dict(zip(map(int, self.symbols), key))}
        return "\n".join("".join(map(letters.__getitem__, row)) for row in self.grid.tolist())

    def name_of(self, symbol: str) -> str:
        return symbol

    def describe(self, assertion: Assertion) -> str:
        if isinstance(assertion, Given):
            return f"{assertion.symbol}={capitals(assertion.value)}"
        assert isinstance(assertion, Word)
        where = "" if assertion.entry is None else f" ({self.entries[assertion.entry].where})"
        return f"{'confirmed' if assertion.wanted else 'rejected'} {capitals(assertion.text)}{where}"

    def cell_name(self, cell: Cell) -> str:
        return ("entry {}, letter {}" if self.is_list else "row {}, column {}").format(*cell)

    def first_cell(self, symbol: str) -> Cell:
        row, column = np.argwhere(self.grid == int(symbol))[0].tolist()
        return row + 1, column + 1


def laid_out(rows: Sequence[Sequence[int]], is_list: bool = False, bars: Iterable[Bar] = ()) -> Codeword:
    """The puzzle that these rows of numbers make, with its entries across and then down."""
    width, barred = max(map(len, rows)), frozenset(bars)
    rows = [[*row, *[0] * (width - len(row))] for row in rows]
    numbers = sorted({number for row in rows for number in row} - {0})
    slot = {number: i for i, number in enumerate(numbers)}

    def runs(lines: Iterable[Sequence[int]], direction: str) -> Iterator[Entry]:
        for i, line in enumerate(lines, 1):
            run: list[int] = []
            for j, number in enumerate([*line, 0], 1):
                cut = barred and ((j - 1, i, "d") if direction == "d" else (i, j - 1, "a")) in barred
                if run and (cut or not number):
                    if len(run) > 1:
                        row, column = (j - len(run), i) if direction == "d" else (i, j - len(run))
                        yield Entry(tuple(run), row, column, direction)
                    run = []
                if number:
                    run.append(slot[number])

    entries = [*runs(rows, "")] if is_list else [*runs(rows, "a"), *sorted(runs(zip(*rows), "d"), key=lambda e: e[1:3])]
    grid = np.array(rows, np.int32)
    grid.flags.writeable = False
    return Codeword(grid, tuple(entries), tuple(map(str, numbers)), barred)
