"""What was seen in a picture, settled into one grid with its starters, and with all that stays in doubt."""

from contextlib import suppress
from dataclasses import replace
from itertools import count
from math import log

from solekey.explain.words.chances import is_sure_by_pixels, lookalikes, plausible_chances
from solekey.explain.words.starters import settled_starters
from solekey.formats.grids.transcript import Mark, Transcript
from solekey.formats.settings import Settings
from solekey.model.codeword import BLOCK, Reading, laid_out
from solekey.model.errors import PuzzleError, UndecidedError
from solekey.model.findings.common import Cell, Finding
from solekey.model.findings.pictures import DoubtfulCells, MendedCell
from solekey.model.sighting import UNREAD, SeenCell, Sighting
from solekey.solvers.ranking.readings import CellChoice, Chances, Chooser, key_from_sure_entries
from solekey.solvers.word_problem import WordProblem
from solekey.vocabulary.binding import bindings

# An unclear cell is no longer doubtful if it is sure by its pixels, and with the words has this lead.
_SURE_LEAD = log(1000)
# The chance that an unclear cell has the number which its letter has elsewhere.
_BY_LETTER = 0.85


def settled_reading(sighting: Sighting, settings: Settings) -> Transcript:
    seen = {
        (row, column): cell
        for row, cells in enumerate(sighting.rows, 1)
        for column, cell in enumerate(cells, 1)
        if cell is not None
    }
    printed = {cell.number for cell in [*seen.values(), *sighting.key]}
    seen = _numbered_by_letters(seen, sighting.key)
    unclear, numbers = _by_pixels(seen)
    chooser, choices, letters = _choices(sighting, numbers, unclear, settings)
    if chooser and (renumbered := _with_numbers_of_twins(seen, printed, chooser)):
        seen |= renumbered
        unclear, numbers = _by_pixels(seen)
        chooser, choices, letters = _choices(sighting, numbers, unclear, settings)
    numbers |= {cell: choice.number for cell, choice in choices.items()}

    mended = [cell for cell in unclear if numbers[cell] != seen[cell].number and cell in choices]
    doubtful = {cell for cell in unclear if not _is_sure(seen[cell], choices.get(cell))} | set(sighting.odd_cells)
    if chooser:
        # A clear cell is never mended, so CLIQUEY stays. But a 6 that would make a word as an 8 is worth a look.
        doubtful |= {cell for cell in seen if any(chooser.would_mend(cell, other) for other in lookalikes(seen[cell]))}
    shown = [(numbers[cell], each) for cell, each in seen.items() if each.letters]
    shown += [(each.numbers[0][0], each) for each in sighting.key]
    starters = settled_starters(shown, set(numbers.values()), chooser, letters, settings)
    for number in starters.unsure:
        cells = [cell for cell in seen if numbers[cell] == number]
        # One that is printed only in the key strip has no cell of its own.
        doubtful.update([cell for cell in cells if seen[cell].letters] or cells[:1])

    findings: list[Finding] = []
    for cell in mended:
        symbols = tuple(str(number) for number in (seen[cell].number, numbers[cell]) if number)
        findings.append(MendedCell(seen[cell].number, numbers[cell], cells=(cell,), symbols=symbols))
    if doubtful:
        findings.append(DoubtfulCells(cells=tuple(sorted(doubtful))))

    return Transcript(
        rows=_rows(sighting, numbers),
        bars=set(sighting.bars),
        givens=[Mark(number, letter) for number, letter in starters.letters.items()],
        findings=[*findings, *starters.findings],
        reading=Reading(tuple(sorted(doubtful)), tuple(mended)),
    )


def _by_pixels(seen: dict[Cell, SeenCell]) -> tuple[dict[Cell, Chances], dict[Cell, int]]:
    """The chances of the unclear cells, and the likeliest number of every cell."""
    unclear = plausible_chances(seen)
    return unclear, {cell: (unclear.get(cell) or each.numbers)[0][0] for cell, each in seen.items()}


def _rows(sighting: Sighting, numbers: dict[Cell, int]) -> list[list[int]]:
    columns = range(1, len(sighting.rows[0]) + 1)
    return [[numbers.get((row, column), BLOCK) for column in columns] for row in range(1, len(sighting.rows) + 1)]


def _is_sure(seen: SeenCell, choice: CellChoice | None) -> bool:
    if choice is None or choice.number != seen.number:
        return False
    return is_sure_by_pixels(seen) and choice.lead >= _SURE_LEAD and choice.makes_words


def _numbered_by_letters(seen: dict[Cell, SeenCell], key: tuple[SeenCell, ...]) -> dict[Cell, SeenCell]:
    """A starter takes the number that its letter has elsewhere. Failing that, one with none gets a new number."""
    in_grid = [cell for cell in seen.values() if cell.letters and is_sure_by_pixels(cell)]
    number_of = {cell.letters[:1]: cell.number for cell in [*in_grid, *key] if is_sure_by_pixels(cell)}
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
    new = {cell.number: cell.letters[0] for cell in seen.values() if cell.number and cell.number not in printed}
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


def _choices(
    sighting: Sighting, numbers: dict[Cell, int], unclear: dict[Cell, Chances], settings: Settings
) -> tuple[Chooser | None, dict[Cell, CellChoice], dict[int, str]]:
    """With the words' choice for each unclear cell and the key that it rests on, unless the words cannot help."""
    puzzle = replace(laid_out(_rows(sighting, numbers), bars=sighting.bars), min_length=settings.min_length)
    if not puzzle.entries:
        return None, {}, {}
    deadline = settings.deadline()
    problems = (WordProblem(*bound) for bound in bindings(puzzle, settings, deadline))
    # Whatever is wrong with the options will be reported when the puzzle is solved.
    with suppress(PuzzleError, UndecidedError):
        if found := key_from_sure_entries(problems, unclear, deadline):
            problem, letters = found
            chooser = Chooser(problem, letters, unclear)
            choices = chooser.choose(deadline)
            return chooser, {cell: choices[cell] for cell in unclear}, letters
    return None, {}, {}
