"""A codeword: entries whose letters are hidden by numbers."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self, TypeAlias

from solekey.model.assertions import Assertion, Given, Key, Word
from solekey.model.findings.common import Cell, Finding

BLOCK = 0
ACROSS, DOWN = "a", "d"
# A bar on the right of a cell (ACROSS) or under it (DOWN) ends an entry there.
Bar: TypeAlias = tuple[int, int, str]


def pattern_of(items: Sequence[Hashable]) -> bytes:
    """Where each item first occurs: the same for LETTER and for 5 8 2 2 8 7."""
    return bytes(map(items.index, items))


@dataclass(frozen=True, slots=True)
class Entry:
    # Positions in the puzzle's `symbols`, and so in a key.
    slots: tuple[int, ...]
    # From 1. In a list of entries the row is the entry's place in the list, and there is no direction.
    row: int
    column: int
    direction: str

    def word(self, key: Key) -> str:
        return "".join([key[slot] for slot in self.slots])

    @property
    def cells(self) -> tuple[Cell, ...]:
        steps = range(len(self.slots))
        if self.direction == DOWN:
            return tuple((self.row + step, self.column) for step in steps)
        return tuple((self.row, self.column + step) for step in steps)

    @property
    def place(self) -> str:
        """As in `r3c2a`."""
        return f"r{self.row}c{self.column}{self.direction or ACROSS}"


@dataclass(frozen=True, slots=True)
class Reading:
    """How sure a grid is that was read from a picture."""

    # The cells to look at again, and those where the words overruled what was seen.
    doubtful: tuple[Cell, ...] = ()
    mended: tuple[Cell, ...] = ()
    # The solver's own letters, and apart from those both letters of any number that has two.
    so_far: tuple[Given, ...] = ()
    clashing: tuple[Given, ...] = ()


@dataclass(frozen=True, slots=True)
class Codeword:
    kind: ClassVar[str] = "codeword"
    uses_dictionary: ClassVar[bool] = True

    # Rows of numbers and blocks. A list of entries has one a row, padded with blocks.
    grid: tuple[tuple[int, ...], ...]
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
    findings: tuple[Finding, ...] = ()
    # The line of its file that each row was on, where the file has lines.
    lines: tuple[int, ...] = ()
    reading: Reading | None = None
    # Once it is bound to its words: its languages' own `min_length`, and the names of the word lists in use.
    usual_min_length: int = 2
    lists: tuple[str, ...] = ()
    added_lists: tuple[str, ...] = ()

    @property
    def special_rules(self) -> dict[str, Any]:
        confirmed = {word.text for word in self.words if word.confirmed}
        rules = {
            "min_length": None if self.min_length == self.usual_min_length else self.min_length,
            "words": list(self.lists),
            "add_words": list(self.added_lists),
            # Confirming a word allows it.
            "allow": [word for word in dict.fromkeys(self.allowed) if word not in confirmed],
            "confirm": self.written_words(confirmed=True),
            "reject": self.written_words(confirmed=False),
        }
        return {name: value for name, value in rules.items() if value}

    def written_words(self, confirmed: bool) -> list[str]:
        """The confirmed words, or the rejected ones, as their options take them."""
        return [
            word.text if word.entry is None else f"{word.text}@{self.entries[word.entry].place}"
            for word in self.words
            if word.confirmed == confirmed
        ]

    @property
    def as_read(self) -> dict[str, Any] | None:
        if self.reading is None:
            return None
        parts = {"grid": self.grid, "doubtful": self.reading.doubtful, "mended": self.reading.mended}
        so_far = {claim.symbol: claim.value for claim in self.reading.so_far}
        return {name: [list(row) for row in rows] for name, rows in parts.items()} | {"so_far": so_far}

    @property
    def is_list(self) -> bool:
        return not self.entries[0].direction

    @property
    def asymmetric_cells(self) -> list[Cell]:
        """Each that is a block where its opposite, half a turn away, is not; and that opposite."""
        turned = [row[::-1] for row in self.grid[::-1]]
        return [
            (row + 1, column + 1)
            for row, numbers in enumerate(self.grid)
            for column, number in enumerate(numbers)
            if (number == BLOCK) != (turned[row][column] == BLOCK)
        ]

    @property
    def checked(self) -> list[Entry]:
        """The entries that must be words."""
        return [entry for entry in self.entries if len(entry.slots) >= self.min_length]

    @property
    def assertions(self) -> tuple[Assertion, ...]:
        return self.givens + self.words

    def keeping(self, kept: Collection[Assertion]) -> Self:
        givens = tuple(assertion for assertion in kept if isinstance(assertion, Given))
        words = tuple(assertion for assertion in kept if isinstance(assertion, Word))
        return replace(self, givens=givens, words=words)

    def entries_for(self, word: Word) -> Sequence[Entry]:
        """Those that a confirmed or rejected word is about."""
        return self.entries if word.entry is None else [self.entries[word.entry]]

    def holds(self, assertion: Assertion, key: Key) -> bool:
        if isinstance(assertion, Word):
            present = any(entry.word(key) == assertion.text for entry in self.entries_for(assertion))
            return present == assertion.confirmed
        assert isinstance(assertion, Given)
        return key[self.symbols.index(assertion.symbol)] == assertion.value

    def broken_by(self, key: Key) -> list[Assertion]:
        return [assertion for assertion in self.assertions if not self.holds(assertion, key)]

    def must_differ(self, symbol: str) -> bool:
        return True

    def name_of(self, symbol: str) -> str:
        return symbol

    def value_of(self, character: str) -> str:
        return character

    def number_at(self, cell: Cell) -> int:
        row, column = cell
        return self.grid[row - 1][column - 1]

    def cells_of(self, symbol: str) -> tuple[Cell, ...]:
        wanted = int(symbol)
        rows = enumerate(self.grid, 1)
        return tuple((row, column) for row, numbers in rows for column, n in enumerate(numbers, 1) if n == wanted)

    def pairs(self, key: Key) -> dict[str, Any]:
        return dict(zip(self.symbols, key))

    def filled(self, key: Key) -> str:
        if self.is_list:
            return "\n".join(self.filled_words(key))
        letters = {BLOCK: "#", **dict(zip(map(int, self.symbols), key))}
        return "\n".join("".join([letters[number] for number in row]) for row in self.grid)

    def filled_line(self, key: Key) -> str:
        return " ".join(self.filled_words(key))

    def filled_words(self, key: Key) -> list[str]:
        return [entry.word(key) for entry in self.entries]


def laid_out(rows: Sequence[Sequence[int]], is_list: bool = False, bars: Iterable[Bar] = ()) -> Codeword:
    """The puzzle that these rows of numbers make, with its entries across and then down."""
    width = max(map(len, rows))
    grid = tuple((*row, *[BLOCK] * (width - len(row))) for row in rows)
    numbers = sorted({number for row in grid for number in row} - {BLOCK})
    slot_of = {number: slot for slot, number in enumerate(numbers)}
    bars = frozenset(bars)

    across = []
    for row, line in enumerate(grid, 1):
        ends = {column for r, column, direction in bars if (r, direction) == (row, ACROSS)}
        for column, slots in _runs(line, ends, slot_of):
            across.append(Entry(slots, row, column, "" if is_list else ACROSS))
    down = []
    columns = [] if is_list else list(zip(*grid))
    for column, line in enumerate(columns, 1):
        ends = {row for row, c, direction in bars if (c, direction) == (column, DOWN)}
        for row, slots in _runs(line, ends, slot_of):
            down.append(Entry(slots, row, column, DOWN))
    down.sort(key=lambda entry: (entry.row, entry.column))
    return Codeword(grid, (*across, *down), tuple(map(str, numbers)), bars)


def _runs(line: Sequence[int], ends: set[int], slot_of: dict[int, int]) -> Iterator[tuple[int, tuple[int, ...]]]:
    """Where each run of two or more cells starts, and its slots. A block ends a run, and so does a place in `ends`."""
    run: list[int] = []
    for place, number in enumerate([*line, BLOCK], 1):
        if number == BLOCK or place - 1 in ends:
            if len(run) > 1:
                yield place - len(run), tuple(run)
            run = []
        if number != BLOCK:
            run.append(slot_of[number])
