"""A cryptarithm as it would be on paper, with its solutions beside it."""

from solekey.formats.phrases import counted
from solekey.formats.text import screen_width
from solekey.model.assertions import Key
from solekey.model.cryptarithm import Cryptarithm, is_blank, is_rule, shown
from solekey.model.expressions import Comparison, Expression, Product, Sum
from solekey.model.letters import capitals
from solekey.model.outcome import Outcome
from solekey.model.puzzle import given_values
from solekey.present.statement import assumptions_of
from solekey.present.view import Cell, Panel, Role, View

# A sum of more terms than this fills a screen, and stays on its line.
_MOST_ROWS = 60
_SIDE_BY_SIDE = 2


def _signed_rows(puzzle: Cryptarithm) -> list[tuple[str, Expression]]:
    """The signs and terms of a lone sum or product, and last its total. Empty for any other puzzle."""
    relation = puzzle.clues[0].relation
    if len(puzzle.clues) > 1 or not isinstance(relation, Comparison) or relation.sign != "=":
        return []
    work, total = relation.left, relation.right
    if isinstance(work, str):
        work, total = total, work
    if isinstance(work, Sum) and work.added:
        first, *others = work.added
        added = [("+", term) for term in others]
        subtracted = [("-", term) for term in work.subtracted]
        return [(" ", first), *added, *subtracted, (" ", total)]
    if isinstance(work, Product) and [sign for sign, _ in work.rest] == ["*"]:
        return [(" ", work.first), ("X", work.rest[0][1]), (" ", total)]
    return []


def set_out(puzzle: Cryptarithm) -> list[str]:
    """The puzzle's lines, in columns where it is a plain sum or product."""
    rows = [] if puzzle.drawn or "." in puzzle.template else _signed_rows(puzzle)
    # A constant is kept as its value, which reads as it was written only in decimal.
    plain = all(isinstance(term, str) or (isinstance(term, int) and puzzle.base == 10) for _, term in rows)
    if not rows or not plain or len(rows) > _MOST_ROWS:
        return puzzle.template.split("\n")
    width = max(len(str(term)) for _, term in rows)
    lines = [f"{sign} {term!s:>{width}}" for sign, term in rows]
    return [*lines[:-1], "-" * (width + 2), lines[-1]]


def numbered_blanks(puzzle: Cryptarithm) -> list[str]:
    """The puzzle spread out, with each blank named as a key names it. Empty if it has none."""
    if not puzzle.blanks:
        return []
    width = len(puzzle.name_of(puzzle.blanks[-1])) + 1
    lines = []
    for line in set_out(puzzle):
        if is_rule(line):
            lines.append("".join(mark * width for mark in line))
        else:
            names = [puzzle.name_of(mark) if is_blank(mark) else shown(mark) for mark in line]
            lines.append("".join(" " * (width - screen_width(name)) + name for name in names))
    return lines


def _panel(lines: list[str], cells: dict[str, Cell]) -> Panel:
    def cell(mark: str, in_rule: bool) -> Cell:
        if mark == " ":
            return Cell("space", mark)
        return cells.get(mark) or Cell("rule" if in_rule else "printed", shown(mark))

    return Panel([[cell(mark, is_rule(line)) for mark in line] for line in lines], is_grid=False)


def arithmetic_view(puzzle: Cryptarithm, outcome: Outcome) -> View:
    keys = [solution.spelling for solution in outcome.solutions]
    compared = keys[:_SIDE_BY_SIDE]
    differing = [symbol for symbol, *digits in zip(puzzle.symbols, *compared) if len(set(digits)) > 1]
    wrong = outcome.wrong_symbols
    roles: dict[str, Role] = dict.fromkeys(given_values(puzzle), "given")
    roles |= dict.fromkeys(differing, "differing")

    def hidden(symbol: str) -> Cell:
        name = puzzle.name_of(symbol)
        return Cell("wrong" if name in wrong else "hidden", shown(symbol), name)

    def solved(key: Key) -> dict[str, Cell]:
        return {
            symbol: Cell(roles.get(symbol, "solved"), capitals(digit), puzzle.name_of(symbol))
            for symbol, digit in zip(puzzle.symbols, key)
        }

    lines = set_out(puzzle)
    panels = [_panel(lines, {symbol: hidden(symbol) for symbol in puzzle.symbols})]
    tables = []
    for cells in map(solved, compared):
        panels.append(_panel(lines, cells))
        # In a table there is room for a digit above 9 as a number.
        letters = [cell for symbol, cell in cells.items() if not is_blank(symbol)]
        tables.append([cell._replace(text=str(puzzle.value_of(cell.text.lower()))) for cell in letters])
    comparison = []
    if differing:
        named = " ".join(capitals(symbol) for symbol in differing if not is_blank(symbol))
        blanks = sum(map(is_blank, differing))
        where = [named, counted(blanks, "blank")] if blanks else [named]
        comparison.append(f"They differ in {' and '.join(filter(None, where))}.")
        if outcome.count != _SIDE_BY_SIDE:
            comparison[0] += " Any other solution may differ in more."
    comparison += map(puzzle.filled_line, keys[_SIDE_BY_SIDE:])
    numbered = numbered_blanks(puzzle) if outcome.steps else []
    coded = capitals(puzzle.decode)
    message = puzzle.spelt(keys[0], puzzle.decode) if keys and coded else ""
    rules = [assumption.text for assumption in assumptions_of(puzzle)]
    return View(puzzle.title, panels, tables, comparison, rules, numbered, coded=coded, message=message)
