"""A route through a codeword that a person could follow: each time, the entry that the fewest words fit."""

from collections.abc import Iterator

from solekey.encoders.tables import distinct, tables_of
from solekey.model.assertions import Key
from solekey.model.results import Step
from solekey.solvers.problems import WordProblem


def word_steps(problem: WordProblem, key: Key) -> Iterator[Step]:
    puzzle, codes = problem.puzzle, [problem.alphabet.index(letter) for letter in key]
    known = {
        puzzle.symbols.index(number) for number, value in puzzle.givens if key[puzzle.symbols.index(number)] == value
    }
    tables = tables_of(puzzle._replace(min_length=2), problem.lexicon)
    entries = list({entry.slots: entry for entry in reversed(puzzle.entries)}.values())
    while open_entries := [entry for entry in entries if not known.issuperset(entry.slots)]:
        tables = tables.narrowed([{slot: codes[slot] for slot in known}])
        fitting = dict(zip(distinct(puzzle.entries), (t.words.shape[1] for t in tables.tables)))
        # The dictionary cannot lead anyone to a word that it lacks, so such entries come last.
        entry = min(
            open_entries,
            key=lambda e: (e.word(key) not in problem.lexicon, fitting[e.slots], -len(e.slots), e.row, e.column),
        )
        found = set(entry.slots) - known
        pattern = "".join("?" if slot in found else key[slot] for slot in entry.slots)
        finds = {puzzle.symbols[slot]: key[slot] for slot in entry.slots if slot in found}
        yield Step(entry.where, finds, pattern, fitting[entry.slots], entry.word(key))
        known |= found
