"""A codeword as a grid and its key strip, filled in with its likeliest solution if there is one to show."""

from solekey.model.codeword import ACROSS, BLOCK, DOWN, Codeword
from solekey.model.letters import capitals
from solekey.model.outcome import Outcome
from solekey.model.puzzle import given_values
from solekey.present.statement import assumptions_of
from solekey.present.view import Cell, Panel, Role, View
from solekey.present.wording.entries import entry_name


def _key_strip(puzzle: Codeword, outcome: Outcome) -> dict[str, Cell]:
    keys = [solution.spelling for solution in outcome.solutions]
    # A best fit may do without a given that it doubts.
    givens = given_values(outcome.solutions[0].puzzle if keys else puzzle)
    wrong = outcome.wrong_symbols
    strip = {}
    for slot, number in enumerate(puzzle.symbols):
        role: Role = "solved" if keys else "hidden"
        if number in givens:
            role = "given"
        if len({key[slot] for key in keys}) > 1:
            role = "differing"
        if number in outcome.open_letters:
            role = "open"
        if number in wrong:
            role = "wrong"
        letter = keys[0][slot] if keys else givens.get(number, "")
        strip[number] = Cell(role, capitals(letter), number)
    return strip


def _guessed_cells(puzzle: Codeword, outcome: Outcome) -> set[tuple[int, int]]:
    if not outcome.solutions:
        return set()
    best = outcome.solutions[0]
    return {cell for entry in puzzle.entries if entry.word(best.spelling) in best.unknown_words for cell in entry.cells}


def _comparison(puzzle: Codeword, outcome: Outcome) -> list[str]:
    """The entries on which the solutions disagree."""
    if len(outcome.solutions) < 2:
        return []
    rows = []
    for entry in puzzle.entries:
        words = [capitals(entry.word(solution.spelling)) for solution in outcome.solutions]
        if len(set(words)) > 1:
            rows.append((entry_name(entry), words))
    name_width = max((len(name) for name, _ in rows), default=0)
    word_width = max((len(words[0]) for _, words in rows), default=0)
    lines = [f"{name:{name_width}}  {' / '.join(word.ljust(word_width) for word in words)}" for name, words in rows]
    return ["", "What decides between them:", *lines]


def _rules(puzzle: Codeword, outcome: Outcome) -> list[str]:
    """The starters are in the grid. Words that are in the answer, and the setter's files, are shown only with it."""
    left_out = ("given",) if outcome.solutions else ("given", "confirm", "allow", "words", "add_words")
    return [assumption.text for assumption in assumptions_of(puzzle) if assumption.option not in left_out]


def codeword_view(puzzle: Codeword, outcome: Outcome) -> View:
    strip = _key_strip(puzzle, outcome)
    guessed = _guessed_cells(puzzle, outcome)

    def cell_at(row: int, column: int) -> Cell:
        number = puzzle.number_at((row, column))
        if number == BLOCK:
            return Cell("space" if puzzle.is_list else "block")
        cell = strip[str(number)]
        if (row, column) in guessed:
            letter = outcome.solutions[0].key[cell.symbol]
            cell = Cell(cell.role if cell.role in ("open", "wrong") else "guessed", letter, cell.symbol)
        bars = puzzle.bars
        return cell._replace(bar_right=(row, column, ACROSS) in bars, bar_below=(row, column, DOWN) in bars)

    columns = range(1, len(puzzle.grid[0]) + 1)
    rows = [[cell_at(row, column) for column in columns] for row in range(1, len(puzzle.grid) + 1)]
    panel = Panel(rows, is_grid=True, is_list=puzzle.is_list)
    comparison, rules = _comparison(puzzle, outcome), _rules(puzzle, outcome)
    return View(puzzle.title, [panel], [list(strip.values())], comparison, rules)
