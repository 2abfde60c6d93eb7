"""What was seen in a picture, settled into one grid with its starters, and with all that stays in doubt."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import count
from math import log
from typing import NamedTuple

from solekey.explain.words.chances import (
    highest_number,
    lookalikes,
    plausible_chances,
    weighed_by_writing,
    with_high_numbers_in_doubt,
)
from solekey.explain.words.progress import Copy, settled_progress
from solekey.explain.words.starters import settled_starters
from solekey.formats.grids.transcript import Mark, Transcript
from solekey.formats.settings import Settings
from solekey.model.codeword import BLOCK, Reading, laid_out
from solekey.model.errors import PuzzleError, UndecidedError
from solekey.model.findings.common import Cell, Finding
from solekey.model.findings.pictures import DoubtfulCells, MendedCell, NoStarters, UnreadKey
from solekey.model.sighting import UNREAD, SeenCell, Sighting
from solekey.solvers.ranking.readings import CellChoice, Chances, Chooser, key_from_sure_entries
from solekey.solvers.word_problem import WordProblem
from solekey.vocabulary.binding import bindings, stated_languages
from solekey.vocabulary.languages import alphabet_of, languages_to_try

# An unclear cell is no longer doubtful if it is sure by its pixels, and with the words has this lead.
_SURE_LEAD = log(200)
# The chance that an unclear cell has the number which its letter has elsewhere.
_BY_LETTER = 0.85
# With less chance than this for any number, a cell may be a block with a grain.
_ANY_NUMBER = 0.5
# An entry with a cell that is less sure than this would mislead the search for the key.
_SURE_ENOUGH = 0.5
_MOST_ROUNDS = 3
# Cells by which a pattern may miss being symmetric, and still be meant to be.
_FEW_ODD = 3


class _Trial(NamedTuple):
    """What the words make of one set of cells."""

    unclear: dict[Cell, Chances]
    # The likeliest of every cell, by its pixels.
    numbers: dict[Cell, int]
    # None if the words cannot help. Else their choice for each unclear cell, and the key that it rests on.
    chooser: Chooser | None
    choices: dict[Cell, CellChoice]
    letters: dict[int, str]


def settled_reading(sighting: Sighting, settings: Settings) -> Transcript:
    seen = {
        (row, column): cell
        for row, cells in enumerate(sighting.rows, 1)
        for column, cell in enumerate(cells, 1)
        if cell is not None
    }
    printed = {cell.number for cell in [*seen.values(), *sighting.key]}
    seen = weighed_by_writing(_numbered_by_letters(seen, sighting.key))
    highest = highest_number(seen, len(alphabet_of(stated_languages(settings))))
    seen = with_high_numbers_in_doubt(seen, highest)

    def tried(cells: dict[Cell, SeenCell]) -> _Trial:
        return _trial(sighting, cells, highest, settings)

    blocks = _blocks_by_words(seen, sighting, tried)
    seen = {cell: each for cell, each in seen.items() if cell not in blocks}
    unclear, numbers, chooser, choices, letters = tried(seen)
    if chooser and (renumbered := _with_numbers_of_twins(seen, printed, chooser)):
        seen |= renumbered
        unclear, numbers, chooser, choices, letters = tried(seen)
    numbers |= {cell: choice.number for cell, choice in choices.items()}

    mended = [cell for cell in unclear if numbers[cell] != seen[cell].number and cell in choices]
    doubtful = {cell for cell in unclear if not _is_sure(seen[cell], choices.get(cell))} | set(sighting.odd_cells)
    # Two opposite blocks bear each other out.
    doubtful |= {cell for cell in blocks if _opposite(cell, sighting) not in blocks - {cell}}
    if chooser:
        # A clear cell is never mended, so CLIQUEY stays. But a 6 that would make a word as an 8 is worth a look.
        doubtful |= {cell for cell in seen if any(chooser.would_mend(cell, other) for other in lookalikes(seen[cell]))}
    shown = [(numbers[cell], each) for cell, each in seen.items() if each.letters]
    shown += [(each.numbers[0][0], each) for each in sighting.key if each.letters]
    starters = settled_starters(shown, set(numbers.values()), chooser, letters, settings)
    for number in starters.unsure:
        cells = [cell for cell in seen if numbers[cell] == number]
        # One that is printed only in the key strip has no cell of its own.
        doubtful.update([cell for cell in cells if seen[cell].letters] or cells[:1])

    copies = [Copy(numbers[cell], cell, each, cell in doubtful) for cell, each in seen.items() if each.written]
    copies += [Copy(each.numbers[0][0], None, each) for each in sighting.key if each.written]
    alphabet = chooser.alphabet if chooser else alphabet_of(stated_languages(settings) or languages_to_try())
    copies = [copy for copy in copies if copy.number in numbers.values()]
    progress = settled_progress(copies, starters.letters, letters, alphabet)

    findings: list[Finding] = [UnreadKey()] if sighting.has_unread_key else []
    if progress.letters and not (shown or settings.given):
        findings.append(NoStarters())
    for cell in mended:
        symbols = tuple(str(number) for number in (seen[cell].number, numbers[cell]) if number)
        findings.append(MendedCell(seen[cell].number, numbers[cell], cells=(cell,), symbols=symbols))
    if doubtful:
        findings.append(DoubtfulCells(cells=tuple(sorted(doubtful))))

    return Transcript(
        rows=_rows(sighting, numbers),
        bars=set(sighting.bars),
        givens=[Mark(number, letter) for number, letter in starters.letters.items()],
        findings=[*findings, *starters.findings, *progress.findings],
        reading=Reading(tuple(sorted(doubtful)), tuple(mended), tuple(progress.letters), tuple(progress.clashing)),
    )


def _opposite(cell: Cell, sighting: Sighting) -> Cell:
    return len(sighting.rows) + 1 - cell[0], len(sighting.rows[0]) + 1 - cell[1]


def _blocks_by_words(
    seen: dict[Cell, SeenCell], sighting: Sighting, tried: Callable[[dict[Cell, SeenCell]], _Trial]
) -> set[Cell]:
    """The cells with nothing to be read in them, where blocks would leave only words and spoil no symmetry."""
    blank = {cell for cell, each in seen.items() if each.chance < _ANY_NUMBER and not each.letters}
    facing_blocks = [cell for cell in seen.keys() - blank if _opposite(cell, sighting) not in seen]
    is_symmetric = len(facing_blocks) <= _FEW_ODD
    if is_symmetric:
        blank = {cell for cell in blank if _opposite(cell, sighting) not in seen.keys() - blank}
    if not blank or sighting.bars:
        return set()
    rest = {cell: each for cell, each in seen.items() if cell not in blank}
    if not (chooser := tried(rest).chooser):
        return set()
    blocks = {cell for cell in blank if chooser.ends_words(cell)}
    return {cell for cell in blocks if not is_symmetric or _opposite(cell, sighting) not in blank - blocks}


def _rows(sighting: Sighting, numbers: dict[Cell, int]) -> list[list[int]]:
    columns = range(1, len(sighting.rows[0]) + 1)
    return [[numbers.get((row, column), BLOCK) for column in columns] for row in range(1, len(sighting.rows) + 1)]


def _is_sure(seen: SeenCell, choice: CellChoice | None) -> bool:
    if choice is None or choice.number != seen.number:
        return False
    return seen.is_sure and choice.lead >= _SURE_LEAD and choice.makes_words


def _numbered_by_letters(seen: dict[Cell, SeenCell], key: tuple[SeenCell, ...]) -> dict[Cell, SeenCell]:
    """A starter takes the number that its letter has elsewhere. Failing that, one with none gets a new number."""
    in_grid = [cell for cell in seen.values() if cell.letters and cell.is_sure]
    number_of = {cell.letters[:1]: cell.number for cell in [*in_grid, *key] if cell.is_sure}
    taken = {cell.number for cell in seen.values()} | set(number_of.values())
    unused = (number for number in count(1) if number not in taken)
    numbered = dict(seen)
    for place, cell in seen.items():
        letter = cell.letters[:1]
        if cell.is_clear or letter in ("", UNREAD):
            continue
        if cell.numbers:
            if (number := number_of.get(letter)) and number != cell.number:
                numbered[place] = _with_chance(cell, number, _BY_LETTER)
        else:
            # Where other starters show their numbers, this one's was only not made out.
            if letter not in number_of and not in_grid:
                number_of[letter] = next(unused)
            if number := number_of.get(letter):
                numbered[place] = replace(cell, numbers=((number, 1.0),), is_clear=True)
    return numbered


def _with_numbers_of_twins(
    seen: dict[Cell, SeenCell], printed: set[int | None], chooser: Chooser
) -> dict[Cell, SeenCell]:
    """The starters that were given a new number, although the words show that their letter has one elsewhere."""
    starters = {cell.number: cell.letters[0] for cell in seen.values() if cell.number and cell.letters}
    new = {number: letter for number, letter in starters.items() if number not in printed}
    twins = {number: chooser.twin(number, letter) for number, letter in new.items()}
    return {
        place: replace(cell, numbers=((twin, _BY_LETTER),), is_clear=False)
        for place, cell in seen.items()
        if cell.number and (twin := twins.get(cell.number))
    }


def _with_chance(cell: SeenCell, number: int, chance: float) -> SeenCell:
    """Its other numbers share what is left."""
    chances = {other: its * (1 - chance) for other, its in cell.numbers} | {number: chance}
    return replace(cell, numbers=tuple(sorted(chances.items(), key=lambda each: -each[1])))


def _trial(sighting: Sighting, seen: dict[Cell, SeenCell], highest: int, settings: Settings) -> _Trial:
    unclear = plausible_chances(seen, highest)
    numbers = {cell: (unclear.get(cell) or each.numbers)[0][0] for cell, each in seen.items()}
    trial = _Trial(unclear, numbers, None, {}, {})
    deadline = settings.deadline()
    unsure = {cell for cell, chances in unclear.items() if chances[0][1] < _SURE_ENOUGH}
    # Whatever is wrong with the options will be reported when the puzzle is solved.
    with suppress(PuzzleError, UndecidedError):
        # Misread cells skew the key, so it is sought again once they are mended.
        for _ in range(_MOST_ROUNDS):
            puzzle = replace(laid_out(_rows(sighting, numbers), bars=sighting.bars), min_length=settings.min_length)
            problems = (WordProblem(*bound) for bound in bindings(puzzle, settings, deadline))
            if not puzzle.entries or not (found := key_from_sure_entries(problems, unsure, deadline)):
                break
            problem, letters = found
            chooser = Chooser(problem, letters, unclear)
            choices = {cell: choice for cell, choice in chooser.choose(deadline).items() if cell in unclear}
            trial = trial._replace(chooser=chooser, choices=choices, letters=letters)
            mended = numbers | {cell: choice.number for cell, choice in choices.items()}
            if mended == numbers:
                break
            numbers, unsure = mended, {cell for cell, choice in choices.items() if not choice.makes_words}
    return trial
