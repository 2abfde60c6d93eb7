"""Symmetric patterns of any shape, with blocks or bars, and words to fill them."""

from collections import defaultdict
from functools import cache
from itertools import groupby

from inputs import common_words

LONGEST = 10


def blocked_entries(rng, height, width):
    """The entries of a lattice in the British style, as lists of cells."""
    while True:
        first_row, first_column = (int(side > 7 and rng.random() < 0.3) for side in (height, width))
        lines = [[(i, j) for j in range(width)] for i in range(first_row, height, 2)]
        lines += [[(i, j) for i in range(height)] for j in range(first_column, width, 2)]
        cells = {cell for line in lines for cell in line}
        for line in lines:
            if any(len(run) > LONGEST for run in _runs(line, cells)) or rng.random() < 0.15:
                i, j = rng.choice([*line[3:-3], line[0]])
                cells -= {(i, j), (height - 1 - i, width - 1 - j)}
        entries = [run for line in lines for run in _runs(line, cells) if len(run) > 1]
        if all(3 <= len(entry) <= LONGEST for entry in entries) and _is_connected(entries):
            return entries


def barred_entries(rng, height, width):
    """Entries that cover every cell: each row is cut into words, and so is every other column."""
    while True:
        entries = []
        for i in range(height):
            # Short words and lone cells in the odd rows keep the grid easy to fill.
            entries += _cut(rng, [(i, j) for j in range(width)], [1, 1, 3, 4] if i % 2 else range(3, 9))
        for j in range(0, width, 2):
            entries += _cut(rng, [(i, j) for i in range(height)], range(3, 8))
        if _is_connected(entries):
            return entries


def _cut(rng, line, lengths):
    while True:
        pieces, start = [], 0
        while start < len(line):
            # A lone cell must lie in a column that has words.
            length = rng.choice([length for length in lengths if length > 1 or start % 2 == 0])
            pieces.append(line[start : start + length])
            start += length
        if start == len(line):
            return [piece for piece in pieces if len(piece) > 1]


def _runs(line, cells):
    return [list(run) for is_open, run in groupby(line, cells.__contains__) if is_open]


def _is_connected(entries):
    reached, waiting = set(entries[0]), entries[1:]
    while touching := [entry for entry in waiting if not reached.isdisjoint(entry)]:
        reached.update(*touching)
        waiting = [entry for entry in waiting if entry not in touching]
    return not waiting


@cache
def _index():
    """The words by length, and as bits of an integer those with a letter at a place."""
    words, having = defaultdict(list), defaultdict(int)
    for word in common_words(most=15_000):
        for place, letter in enumerate(word):
            having[len(word), place, letter] |= 1 << len(words[len(word)])
        words[len(word)].append(word)
    return words, having


def fill(rng, entries):
    """Each cell's letter, or None at a dead end."""
    words, having = _index()
    places = defaultdict(list)
    for entry, cells in enumerate(entries):
        for place, cell in enumerate(cells):
            places[cell].append((entry, place))
    options = {entry: (1 << len(words[len(cells)])) - 1 for entry, cells in enumerate(entries)}
    letters, used = {}, set()

    def narrowed(entry, word):
        return {
            other: options[other] & having[len(entries[other]), place, letter]
            for cell, letter in zip(entries[entry], word)
            for other, place in places[cell]
            if other in options
        }

    def merit(entry, word):
        """Room for the crossing words, up to plenty, and then letters that the grid still lacks."""
        room = min((bits.bit_count() for bits in narrowed(entry, word).values()), default=8)
        return min(room, 8), len(set(word) - set(letters.values()))

    while options:
        entry = min(options, key=lambda entry: options[entry].bit_count())
        bits = bin(options.pop(entry))[:1:-1]
        fitting = [word for word, bit in zip(words[len(entries[entry])], bits) if bit == "1" and word not in used]
        if not fitting:
            return None
        word = max(rng.sample(fitting, min(len(fitting), 16)), key=lambda word: merit(entry, word))
        options.update(narrowed(entry, word))
        letters.update(zip(entries[entry], word))
        used.add(word)
    return letters
