"""A draft of a cryptarithm, typed or drawn, to the model."""

from collections.abc import Sequence
from dataclasses import replace

from solekey import formats
from solekey.formats.arithmetic.answers import digit_givens, digits_to_decode
from solekey.formats.arithmetic.drawings import Reading, is_equation, read_sheet
from solekey.formats.arithmetic.equation_grids import grid_end, is_grid, read_equation_grid
from solekey.formats.arithmetic.equations import Parser, template_of
from solekey.formats.draft import Draft
from solekey.formats.settings import Settings, Statement, settle, statements_of
from solekey.formats.text import Line, check_length, is_letter
from solekey.model.cryptarithm import Cryptarithm, is_blank
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Finding
from solekey.model.letters import capitals
from solekey.model.puzzle import named_givens

_WITHOUT_DIGITS = str.maketrans("", "", "0123456789.()")


def read_cryptarithm(draft: Draft, overrides: tuple[Statement, ...]) -> tuple[Cryptarithm, Settings]:
    if draft.form == "parsed":
        return _restated(draft.content, overrides)
    settings = settle(draft.statements, overrides)
    check_length(len(draft.text) or sum(len(line.text) for line in draft.lines))
    if draft.form == "typed":
        return typed_cryptarithm(draft.text, settings, draft.findings), settings
    drawing = _drawing(draft.lines, settings.single["base"])
    return _assemble(drawing, settings, draft.findings, drawn=True), settings


def typed_cryptarithm(text: str, settings: Settings, findings: tuple[Finding, ...] = ()) -> Cryptarithm:
    template = template_of(text)
    parser = Parser(template, settings.single["base"])
    clues = parser.clues()
    return _assemble(Reading(template, parser.numbers, clues), settings, findings, drawn=False)


def _restated(puzzle: Cryptarithm, overrides: tuple[Statement, ...]) -> tuple[Cryptarithm, Settings]:
    """A parsed puzzle under more options."""
    lines = (Statement("title", puzzle.title), Statement("decode", puzzle.decode))
    stated = (*statements_of({**puzzle.options, "given": named_givens(puzzle)}), *lines)
    settings = settle((), stated + overrides)
    if settings.single["base"] != puzzle.base:
        raise PuzzleError(f"this puzzle was read in base {puzzle.base}; for another base, give its text")
    reading = Reading(puzzle.template, list(puzzle.numbers), list(puzzle.clues))
    return _assemble(reading, settings, (), puzzle.drawn), settings


def _drawing(lines: Sequence[Line], base: int) -> Reading:
    """From the lines of a drawing, and of any conditions under it."""
    if is_grid(lines[:2]):
        end = grid_end(lines, 0)
        drawing = read_equation_grid(lines[:end], base)
    else:
        end = next((place for place, line in enumerate(lines) if is_equation(line.text)), len(lines))
        drawing = _sheet(lines[:end], base)

    templates, numbers, clues = [drawing.template], list(drawing.numbers), list(drawing.clues)
    blanks = sum(map(is_blank, drawing.template))
    for condition in lines[end:]:
        try:
            templates.append(template_of(condition.text, blanks))
            parser = Parser(templates[-1], base)
            clues += parser.clues()
        except PuzzleError as error:
            raise error.at(None, condition.number) from None
        blanks += condition.text.count("?")
        numbers += parser.numbers
    return Reading("\n".join(templates), numbers, clues)


def _sheet(lines: Sequence[Line], base: int) -> Reading:
    has_point = any("." in line.text for line in lines)
    return (formats.decimal_sheet(lines, base) if has_point else None) or read_sheet(lines, base)


def _is_symbol_mark(mark: str) -> bool:
    """In a template, capitals are a times sign or the name of a condition."""
    return is_blank(mark) or (is_letter(mark) and not "A" <= mark <= "Z")


def _assemble(reading: Reading, settings: Settings, findings: tuple[Finding, ...], drawn: bool) -> Cryptarithm:
    # A long division's last remainder is not among its numbers, so a drawing's symbols come from the whole of it.
    written = "".join(filter(_is_symbol_mark, reading.template) if drawn else reading.numbers)
    symbols = "".join(dict.fromkeys(written)).translate(_WITHOUT_DIGITS)
    if not symbols:
        raise PuzzleError("there is no letter or blank to solve for")
    letters, blanks = symbols, ""
    if not symbols.isascii():
        letters = "".join(symbol for symbol in symbols if not is_blank(symbol))
        blanks = "".join(sorted(filter(is_blank, symbols)))
    if settings.repeated["confirm"] or settings.repeated["reject"]:
        raise PuzzleError("words are confirmed and rejected in codewords; here use a given such as SEND=9567")
    options = settings.single
    puzzle = Cryptarithm(
        reading.template,
        letters,
        blanks,
        tuple(reading.numbers),
        tuple(reading.clues),
        options["base"],
        options["leading_zeros"],
        options["lone_zero"],
        drawn=drawn,
        title=options["title"],
        findings=findings,
        digits=settings.digits(),
        shared_digits=options["shared_digits"],
    )
    if options["decode"]:
        puzzle = replace(puzzle, decode=digits_to_decode(puzzle, options["decode"]))
    stated = settings.repeated["given"]
    return _with_givens(puzzle, stated) if stated else puzzle


def _with_givens(puzzle: Cryptarithm, stated: Sequence[Statement]) -> Cryptarithm:
    givens = digit_givens(puzzle, stated)
    seen = set()
    for given in givens:
        if given.symbol in seen:
            raise PuzzleError(f"{capitals(puzzle.name_of(given.symbol))} is given two digits", stated[-1].line)
        seen.add(given.symbol)
    return replace(puzzle, givens=givens)
