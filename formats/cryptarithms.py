"""A typed or drawn cryptarithm, with its options, to the model."""

import re
from collections.abc import Iterable, Sequence

from solekey.formats.drawings import Reading, is_equation, read_sheet
from solekey.formats.equation_grids import grid_end, is_grid, read_equation_grid
from solekey.formats.equations import Parser, template_of
from solekey.formats.settings import Settings, Statement, pairs_of
from solekey.formats.text import Line, is_letter, lower, regular
from solekey.model.assertions import Given
from solekey.model.cryptarithm import DIGITS, FIRST_BLANK, Cryptarithm
from solekey.model.errors import PuzzleError
from solekey.model.expressions import Expression
from solekey.model.phrases import capitals, quoted

_LITERALS = str.maketrans("", "", "0123456789")


def typed_cryptarithm(text: str, settings: Settings, notes: tuple[str, ...] = ()) -> Cryptarithm:
    template = template_of(text)
    parser = Parser(template, settings.base)
    clues = parser.clues()
    return _assemble(Reading(template, parser.numbers, clues), settings, False, notes)


def drawn_cryptarithm(lines: Sequence[Line], settings: Settings, notes: tuple[str, ...] = ()) -> Cryptarithm:
    """From the lines of a drawing, and of any conditions under it."""
    if is_grid(lines[:2]):
        end = grid_end(lines, 0)
        drawing = read_equation_grid(lines[:end], settings.base)
    else:
        end = next((i for i, line in enumerate(lines) if is_equation(line.text)), len(lines))
        drawing = read_sheet(lines[:end], settings.base)
    return _assemble(_with_conditions(drawing, lines[end:], settings.base), settings, True, notes)


def _with_conditions(drawing: Reading, conditions: Sequence[Line], base: int) -> Reading:
    templates, numbers, clues = [drawing.template], list(drawing.numbers), list(drawing.clues)
    blanks = sum(c >= FIRST_BLANK for c in drawing.template)
    for number, text in conditions:
        try:
            templates.append(template_of(text, blanks))
            parser = Parser(templates[-1], base)
            clues += parser.clues()
        except PuzzleError as error:
            raise error.at(None, number) from None
        blanks += text.count("?")
        numbers += parser.numbers
    return Reading("\n".join(templates), numbers, clues)


def _is_symbol(mark: str) -> bool:
    """In a template, capitals are a times sign or the name of a condition."""
    return mark >= FIRST_BLANK or (is_letter(mark) and not "A" <= mark <= "Z")


def _assemble(reading: Reading, settings: Settings, drawn: bool, notes: tuple[str, ...]) -> Cryptarithm:
    template, numbers, clues = reading
    # A long division's last remainder is not among its numbers, so a drawing's symbols come from the whole of it.
    written = "".join(filter(_is_symbol, template) if drawn else numbers)
    letters, blanks = "".join(dict.fromkeys(written)).translate(_LITERALS), ""
    if not letters:
        raise PuzzleError("there is no letter or blank to solve for")
    if not letters.isascii():
        blanks = "".join(sorted(c for c in letters if c >= FIRST_BLANK))
        letters = "".join(c for c in letters if c < FIRST_BLANK)
    puzzle = Cryptarithm(
        template,
        letters,
        blanks,
        tuple(numbers),
        tuple(clues),
        settings.base,
        settings.leading_zeros,
        settings.lone_zero,
        drawn=drawn,
        title=settings.title,
        notes=notes,
    )
    if settings.confirm or settings.reject:
        raise PuzzleError("words are confirmed and rejected in codewords; here use a given such as SEND=9567")
    if not settings.given:
        return puzzle
    givens = digit_givens(puzzle, settings.given)
    if twice := [symbol for symbol, digit in givens if dict(givens)[symbol] != digit]:
        raise PuzzleError(f"{capitals(puzzle.name_of(twice[0]))} is given two digits", settings.given[-1].line)
    return puzzle._replace(givens=givens)


def digit_givens(puzzle: Cryptarithm, statements: Iterable[Statement]) -> tuple[Given, ...]:
    """From pairs such as `s=9`, `SEND=9567`, and `?3=7` for the third blank."""
    symbols = {puzzle.name_of(symbol): symbol for symbol in puzzle.symbols}
    givens = []
    for statement in statements:
        for pair in pairs_of(statement):
            word, digits = map(lower, pair[::-1] if pair[0].isdecimal() else pair)
            names = [word] if word in symbols else list(word)
            if len(names) == 1 and re.fullmatch("[0-9]{1,2}", digits) and int(digits) < puzzle.base:
                digits = DIGITS[int(digits)]
            if len(digits) != len(names) or not set(digits) <= set(DIGITS[: puzzle.base]):
                cause = f"needs one base-{puzzle.base} digit for each letter"
                raise PuzzleError(f"{quoted('='.join(pair))} {cause}", statement.line)
            for name, digit in zip(names, digits):
                if name == digit and name.isdecimal():
                    continue
                if name not in symbols:
                    raise PuzzleError(f"{quoted(capitals(name))} is not in the puzzle", statement.line)
                givens.append(Given(symbols[name], digit))
    return tuple(dict.fromkeys(givens))


def question_about(puzzle: Cryptarithm, text: str) -> Expression:
    """An expression in the puzzle's letters."""
    parser = Parser(template_of(regular(text)), puzzle.base)
    expression = parser.expression()
    if strangers := set("".join(parser.numbers).translate(_LITERALS)) - set(puzzle.letters):
        raise PuzzleError(f"{puzzle.shown(min(strangers))} in {quoted(text)} is not a letter of the puzzle")
    return expression
