"""Slips of typing that a best fit points to: another number in a cell, or another letter for a given."""

from collections import defaultdict
from collections.abc import Iterator
from math import log
from typing import NamedTuple

from solekey.model.assertions import Given, Key
from solekey.model.findings.common import Cell
from solekey.model.findings.words import GivenTypo, Typo
from solekey.solvers.ranking.best_fit import Fit
from solekey.solvers.ranking.likelihood import Scorer
from solekey.solvers.word_problem import WordProblem

# A word this long is seldom one letter from another by chance.
_TELLING_LENGTH = 6
# A known word is spoilt if it becomes this much less likely, in natural logarithms: about a third as likely.
_SPOILT_BY = 1
# A slip is plain if mending it makes its words a thousand times likelier. That held for 68 of 78 slips planted in
# published grids, and for one right word in 106 puzzles.
_PLAIN_FROM = log(1000)


class _Crossing(NamedTuple):
    """A word through a cell, and the cell's place in it."""

    word: str
    place: int

    def with_letter(self, letter: str) -> str:
        return self.word[: self.place] + letter + self.word[self.place + 1 :]


class _Mend(NamedTuple):
    """Better mends compare as greater."""

    # Whether it leaves every word through the cell known.
    is_clean: bool
    gain: float
    cell: Cell
    letter: str


def _mends(problem: WordProblem, unknown: _Crossing, cell: Cell, through: list[_Crossing]) -> Iterator[_Mend]:
    lexicon = problem.lexicon
    score = Scorer(problem).word_score
    # A name or a rare word is no slip, unless the word that crosses it is unknown too.
    if lexicon.look_up(unknown.word).attested and sum(each.word not in lexicon for each in through) < 2:
        return

    def is_spoilt(old: str, new: str) -> bool:
        return old in lexicon and (new not in lexicon or score(new) < score(old) - _SPOILT_BY)

    for letter in problem.alphabet:
        if unknown.with_letter(letter) not in lexicon:
            continue
        changes = [(each.word, each.with_letter(letter)) for each in through]
        if any(is_spoilt(old, new) for old, new in changes):
            continue
        is_clean = all(new in lexicon for _, new in changes)
        if is_clean or len(unknown.word) >= _TELLING_LENGTH:
            yield _Mend(is_clean, sum(score(new) - score(old) for old, new in changes), cell, letter)


def cell_typos(problem: WordProblem, key: Key) -> Iterator[Typo]:
    """For each unknown word, the one change of a cell that would most plausibly mend it."""
    puzzle, lexicon = problem.puzzle, problem.lexicon
    through: dict[Cell, list[_Crossing]] = defaultdict(list)
    for entry in puzzle.checked:
        for place, cell in enumerate(entry.cells):
            through[cell].append(_Crossing(entry.word(key), place))

    mend_for: dict[Cell, _Mend] = {}
    for entry in puzzle.checked:
        word = entry.word(key)
        if word in lexicon:
            continue
        mends: list[_Mend] = []
        for place, cell in enumerate(entry.cells):
            mends += _mends(problem, _Crossing(word, place), cell, through[cell])
        if mends:
            best = max(mends)
            mend_for[best.cell] = best

    for cell, mend in mend_for.items():
        letter = mend.letter
        made = tuple(each.with_letter(letter) for each in through[cell] if each.with_letter(letter) in lexicon)
        unmended = tuple(each.word for each in through[cell] if each.with_letter(letter) not in lexicon)
        number = _number_for(problem, key, letter)
        symbols = tuple(str(each) for each in (puzzle.number_at(cell), number) if each)
        is_plain = mend.is_clean and mend.gain > _PLAIN_FROM
        garbled = tuple(each.word for each in through[cell] if is_plain and each.word not in lexicon)
        yield Typo(letter, number, made, unmended, garbled, cells=(cell,), symbols=symbols)


def _number_for(problem: WordProblem, key: Key, letter: str) -> int | None:
    numbers = list(map(int, problem.puzzle.symbols))
    if letter in key:
        return numbers[key.index(letter)]
    unused = set(range(1, len(problem.alphabet) + 1)).difference(numbers)
    return unused.pop() if len(unused) == 1 else None


def given_typos(problem: WordProblem, fit: Fit) -> Iterator[GivenTypo]:
    """A given whose change would mend unknown words, though not so many that it is in doubt."""
    other = fit.unconstrained_key
    if other is None:
        return
    puzzle = problem.puzzle
    scorer = Scorer(problem)
    unknown = scorer.unknown_words(fit.key)
    wrong = [given for given in puzzle.givens if not puzzle.holds(given, other)]
    made = tuple(
        entry.word(other)
        for entry in puzzle.checked
        if entry.word(fit.key) in unknown and entry.word(other) in problem.lexicon
    )
    if len(wrong) == 1 and made and len(scorer.unknown_words(other)) < len(unknown):
        number = wrong[0].symbol
        better = Given(number, other[puzzle.symbols.index(number)])
        yield GivenTypo(wrong[0], better, made, cells=puzzle.cells_of(number), symbols=(number,))
