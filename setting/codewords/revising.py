"""A finished codeword again, without its avoided words.

Those entries are emptied and filled anew. If the crossings allow no word, or the grid would lose a letter, one crossing
entry after another is emptied too. That is tried many times, and the fill that changes least is taken.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random

from solekey.explain.words.steps import word_grade
from solekey.formats.grids.transcript import answer_key
from solekey.formats.grids.writing import options_of, write_csv
from solekey.formats.phrases import listed_briefly
from solekey.model.assertions import Given
from solekey.model.codeword import Codeword, laid_out
from solekey.model.deadline import Deadline
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Finding
from solekey.model.findings.new_codewords import LettersLeftOut, NotMade, WordsReplaced
from solekey.model.letters import capitals
from solekey.setting.codewords.filling import Aims, Filler
from solekey.setting.codewords.grading import Graded, as_its_file_reads, graded_puzzles
from solekey.setting.codewords.layout import BLOCK, EMPTY, Layout
from solekey.setting.codewords.merit import FRAGMENT
from solekey.setting.codewords.stock import Stock
from solekey.setting.codewords.supply import stock_for
from solekey.setting.orders import MadePuzzle, Order
from solekey.setting.starters import other_solutions, with_starters
from solekey.setting.unwanted import avoided_words
from solekey.vocabulary.languages import Language, language_of

# The tries at emptying and filling, and the best fills that are given starters. Set by trial, for under a second.
_TRIES, _GRADED = 24, 6
_MOST_NAMED = 10


def revised(order: Order, grades: Iterable[int | None]) -> Iterator[MadePuzzle]:
    """As the other makers are called, but it gives one puzzle, of whatever grade that turns out to have."""
    old = order.revise
    assert old
    if len(old.lang) != 1:
        raise PuzzleError("a revised codeword has one language")
    language = language_of(old.lang[0])
    rng, deadline = Random(order.seed), order.settings.deadline()
    grid = Layout(old.filled(answer_key(old)).replace("\n", ""), len(old.grid[0]))
    words = [grid.text(run) for run in grid.runs()]
    avoided = avoided_words(order, [language])
    stock, findings = stock_for(language, order, [word for word in words if word not in avoided])
    struck = {entry for entry, word in enumerate(words) if word in avoided}
    # Letters that an English grid must keep, since it is expected to have them all.
    letters = "".join(sorted(set(grid.cells) & set(language.alphabet))) if language.code == "en" else ""

    def cost(fill: Layout) -> tuple[int, int, int]:
        new = [fill.text(run) for run in fill.runs() if fill.text(run) != grid.text(run)]
        return len(set(letters) - set(fill.cells)), len(new), -sum(stock.merits[word] for word in new)

    fills = [grid]
    if struck:
        tries = (_refilled(grid, struck, stock, letters, rng, deadline) for _ in range(_TRIES))
        fills = sorted(dict.fromkeys(fill for each in tries for fill in each), key=cost)
    for fill in fills[:_GRADED]:
        if graded := _started(old, fill, language, order, rng, deadline):
            puzzle = graded.puzzle
            new = [fill.text(run) for run in fill.runs()]
            notes: list[Finding] = [
                *findings,
                WordsReplaced(tuple(pair for pair in zip(words, new) if len(set(pair)) > 1)),
            ]
            if lacking := "".join(letter for letter in letters if letter not in fill.cells):
                notes.append(LettersLeftOut(lacking))
            is_usual = puzzle.min_length == language.min_length
            options = options_of(replace(puzzle, min_length=0) if is_usual else puzzle)
            yield MadePuzzle(puzzle, write_csv(puzzle, answer_key(puzzle), options), graded.grade, new, tuple(notes))
            return
    if not struck:
        raise PuzzleError(finding=NotMade("starters", (), None))
    # The blame is on words that have none of their length to take their place, if there are such.
    stuck = [words[entry] for entry in sorted(struck)]
    lengths = {len(word) for word in stock.merits if word not in words}
    stuck = [word for word in stuck if len(word) not in lengths] or stuck
    named = listed_briefly(list(map(capitals, stuck)), _MOST_NAMED)
    aim = " and keep one solution" if fills else ""
    raise PuzzleError(f"no way was found to replace {named}{aim}; try another seed, or add words to choose from")


def _refilled(
    grid: Layout, struck: set[int], stock: Stock, letters: str, rng: Random, deadline: Deadline
) -> Iterator[Layout]:
    """Fills with ever more entries emptied, until one has all the letters."""
    runs, emptied = grid.runs(), set(struck)
    fragments = {word for word, merit in stock.merits.items() if merit == FRAGMENT and len(word) > 2}
    while True:
        kept = {cell for entry, run in enumerate(runs) if entry not in emptied for cell in run}
        cells = "".join(mark if mark == BLOCK or cell in kept else EMPTY for cell, mark in enumerate(grid.cells))
        filler = Filler(Layout(cells, grid.width), stock, Aims(letters, (), fragments), rng, deadline)
        if words := filler.fill(0):
            fill = grid.written(runs, words)
            yield fill
            if set(letters) <= set(fill.cells):
                return
        for stuck in ([] if filler.impossible is None else [filler.impossible], emptied, range(len(runs))):
            around = {cell for entry in stuck for cell in runs[entry]}
            if crossing := [entry for entry, run in enumerate(runs) if entry not in emptied and around & set(run)]:
                emptied.add(rng.choice(crossing))
                break
        else:
            return


def _started(
    old: Codeword, fill: Layout, language: Language, order: Order, rng: Random, deadline: Deadline
) -> Graded | None:
    """With the old numbers, and with the old starters if they still leave one solution."""
    numbers = {given.value: int(given.symbol) for given in old.answer if given.value in fill.cells}
    for letter in sorted(set(fill.cells) - {BLOCK, *numbers}):
        numbers[letter] = min(set(range(1, len(numbers) + 2)) - set(numbers.values()))
    # A letter that has gone leaves a gap, which the highest number fills.
    for gap in sorted(set(range(1, len(numbers) + 1)) - set(numbers.values())):
        numbers[max(numbers, key=numbers.__getitem__)] = gap
    puzzle = laid_out([[numbers.get(mark, 0) for mark in row] for row in fill.rows])
    answer = tuple(Given(str(numbers[letter]), letter) for letter in sorted(numbers, key=numbers.__getitem__))
    puzzle = replace(puzzle, answer=answer, title=old.title, min_length=old.min_length)
    problem = as_its_file_reads(puzzle, language, deadline)
    key = answer_key(problem.puzzle)
    slots = [key.index(given.value) for given in old.givens if given.value in key]
    if other_solutions(problem, key, slots, deadline):
        return next(graded_puzzles(problem, max(len(slots), 2), order.grade, rng, deadline), None)
    started = with_starters(problem.puzzle, key, slots)
    return Graded(started, word_grade(replace(problem, puzzle=started), key, deadline).grade)
