"""A route through a codeword that a person could follow: each time, the entry that the fewest words fit."""

from collections.abc import Iterator
from dataclasses import replace

from solekey.encoders.words.tables import distinct, tables_of
from solekey.model.assertions import Key
from solekey.model.steps import Step
from solekey.solvers.word_problem import WordProblem


def word_steps(problem: WordProblem, key: Key) -> Iterator[Step]:
    puzzle = problem.puzzle
    known = {puzzle.symbols.index(given.symbol) for given in puzzle.givens if puzzle.holds(given, key)}
    # Short entries help a person even where they need not be words.
    tables = tables_of(replace(puzzle, min_length=2), problem.lexicon)
    fitting: dict[tuple[int, ...], int] = {}

    def difficulty(place: int) -> tuple[int, ...]:
        entry = puzzle.entries[place]
        # The dictionary cannot lead anyone to a word that it lacks, so such entries come last.
        return entry.word(key) not in problem.lexicon, fitting[entry.slots], -len(entry.slots), entry.row, entry.column

    while unfinished := [place for place, entry in enumerate(puzzle.entries) if not known.issuperset(entry.slots)]:
        tables = tables.narrowed([{slot: problem.alphabet.index(key[slot]) for slot in known}])
        for slots, table in zip(distinct(puzzle.entries), tables.tables):
            fitting[slots] = table.words.shape[1]
        place = min(unfinished, key=difficulty)
        entry = puzzle.entries[place]
        pattern = "".join(key[slot] if slot in known else "?" for slot in entry.slots)
        finds = {puzzle.symbols[slot]: key[slot] for slot in entry.slots if slot not in known}
        yield Step(finds, entry, pattern=pattern, candidates=fitting[entry.slots], word=entry.word(key))
        known.update(entry.slots)
