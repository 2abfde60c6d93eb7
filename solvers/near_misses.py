"""Small changes that make sense of a codeword: another letter for a number, or another number in a cell."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from math import log
from typing import NamedTuple

from solekey.encoders.tables import demands_of
from solekey.model.assertions import Key
from solekey.model.codeword import Cell, Entry
from solekey.model.phrases import capitals, listed
from solekey.model.results import Solution
from solekey.solvers.best_fit import broken
from solekey.solvers.likelihood import Judge
from solekey.solvers.problems import WordProblem

_RIVAL_WITHIN, _MOST_RIVALS = log(100), 2
# A number in more entries than this cannot change without wrecking them.
_LOOSE = 2
# A word this long is seldom one letter from another by chance.
_TELLING = 6


def rivals(problem: WordProblem, key: Key) -> list[Solution]:
    """Keys one swap away that are nearly as likely, and need one word that the dictionary lacks."""
    puzzle, judge = problem.puzzle, Judge(problem)
    holding: dict[int, set[Entry]] = defaultdict(set)
    for entry in puzzle.entries:
        for slot in entry.slots:
            holding[slot].add(entry)
    loose = [slot for slot, entries in holding.items() if len(entries) <= _LOOSE]
    changes = [{key[a]: key[b], key[b]: key[a]} for a, b in combinations(loose, 2)]
    changes += [{key[slot]: letter} for slot in loose for letter in problem.alphabet if letter not in key]
    demands, found = demands_of(puzzle, problem.alphabet), []
    for change in changes:
        other, unknown = key.translate(str.maketrans(change)), []
        entries = set().union(*(holding[key.index(letter)] for letter in change))
        for word in (entry.word(other) for entry in entries if len(entry.slots) >= puzzle.min_length):
            unknown += [word] * (word not in problem.lexicon)
            if len(unknown) > 1:
                break
        if len(unknown) == 1:
            lead = sum(judge.word_score(e.word(key)) - judge.word_score(e.word(other)) for e in entries)
            if lead < _RIVAL_WITHIN and not broken(demands, other, problem.alphabet):
                found.append((lead, other, unknown[0]))
    likeliest = sorted(found)[:_MOST_RIVALS]
    return [
        Solution(puzzle, other, (word,)) for _, other, word in likeliest if problem.vouching([word]).solved_by([other])
    ]


class _Mend(NamedTuple):
    # Whether it leaves every word through the cell known.
    clean: bool
    gain: float
    cell: Cell
    letter: str
    changes: list[tuple[str, str]]


def _mends(problem: WordProblem, word: str, place: int, cell: Cell, through: list[tuple[str, int]]) -> Iterator[_Mend]:
    lexicon, score = problem.lexicon, Judge(problem).word_score
    # A name or a rare word is no slip, unless the word that crosses it is unknown too.
    if lexicon.standing(word).attested and sum(crossing not in lexicon for crossing, _ in through) < 2:
        return
    for letter in problem.alphabet:
        if word[:place] + letter + word[place + 1 :] in lexicon:
            changes = [(old, old[:at] + letter + old[at + 1 :]) for old, at in through]
            clean = all(new in lexicon for _, new in changes)
            spoils = any(old in lexicon and (new not in lexicon or score(new) < score(old) - 1) for old, new in changes)
            if not spoils and (clean or len(word) >= _TELLING):
                yield _Mend(clean, sum(score(new) - score(old) for old, new in changes), cell, letter, changes)


def typos(problem: WordProblem, key: Key) -> Iterator[str]:
    """For each unknown word, the one change of a cell that would most plausibly mend it."""
    puzzle, lexicon = problem.puzzle, problem.lexicon
    through: dict[Cell, list[tuple[str, int]]] = defaultdict(list)
    for entry in puzzle.checked:
        for place, cell in enumerate(entry.cells):
            through[cell].append((entry.word(key), place))
    best: dict[Cell, _Mend] = {}
    for entry in puzzle.checked:
        if (word := entry.word(key)) not in lexicon:
            mends = (m for i, cell in enumerate(entry.cells) for m in _mends(problem, word, i, cell, through[cell]))
            if mend := max(mends, default=None):
                best[mend.cell] = mend
    for (row, column), mend in best.items():
        change = f"{_number_for(problem, key, mend.letter)} instead of {puzzle.grid[row - 1, column - 1]}"
        made = listed(capitals(new) for _, new in mend.changes if new in lexicon)
        catch = "".join(f", though not {capitals(old)}" for old, new in mend.changes if new not in lexicon)
        yield f"{puzzle.cell_name(mend.cell)}: {change} would make {made}{catch}"


def _number_for(problem: WordProblem, key: Key, letter: str) -> str:
    if letter in key:
        return problem.puzzle.symbols[key.index(letter)]
    unused = {str(number) for number in range(1, len(problem.alphabet) + 1)} - set(problem.puzzle.symbols)
    return unused.pop() if len(unused) == 1 else f"a new number for {capitals(letter)}"
