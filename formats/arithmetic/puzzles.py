"""A draft of a cryptarithm, typed or drawn, to the model."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeAlias

from solekey import formats
from solekey.formats.arithmetic.answers import digit_givens, digits_to_decode
from solekey.formats.arithmetic.equations import Reading, read_equations
from solekey.formats.arithmetic.plain_sums import plain_sum
from solekey.formats.arithmetic.spelling import is_letter_or_shape
from solekey.formats.arithmetic.templates import template_of
from solekey.formats.draft import Draft
from solekey.formats.settings import Settings, Statement, settle, statements_of
from solekey.formats.text import check_length
from solekey.model.cryptarithm import Cryptarithm, is_blank
from solekey.model.deadline import Deadline
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Finding
from solekey.model.letters import capitals
from solekey.model.puzzle import named_givens

_WITHOUT_DIGITS = str.maketrans("", "", "0123456789.()")

# Given whether a sieve may be used, it makes a complete search.
HasSolution: TypeAlias = Callable[[bool, Deadline, Cryptarithm], bool]


def read_cryptarithm(
    draft: Draft, overrides: tuple[Statement, ...], has_solution: HasSolution = lambda *_: False
) -> tuple[Cryptarithm, Settings]:
    """`has_solution` chooses where the text can be read in several ways."""
    if draft.form == "parsed":
        return _restated(draft.content, overrides)
    settings = settle(draft.statements, overrides)
    check_length(draft.length)
    # Most equations need not wait for the other readers to load.
    if draft.form == "typed" and _has_one_reading(draft.text):
        with suppress(PuzzleError):
            return typed_cryptarithm(draft.text, settings, draft.findings), settings
    return formats.chosen_reading(draft, settings, has_solution), settings


def _has_one_reading(text: str) -> bool:
    """A second `=` may belong to a worked sum, an `r` may give a remainder, and a shape may be a blank."""
    # In Unicode the alphabets come before U+2000, and the shapes and Chinese characters after it.
    is_alphabetic = text.isascii() or max(text) < "\u2000"
    return is_alphabetic and text.count("=") < 2 and " r " not in text.lower()


def typed_cryptarithm(text: str, settings: Settings, findings: tuple[Finding, ...] = ()) -> Cryptarithm:
    template = template_of(text)
    reading = plain_sum(template) or read_equations(template, settings.single["base"])
    return assemble(reading, settings, findings, drawn=False)


def _restated(puzzle: Cryptarithm, overrides: tuple[Statement, ...]) -> tuple[Cryptarithm, Settings]:
    """A parsed puzzle under more options."""
    lines = (Statement("title", puzzle.title), Statement("decode", puzzle.decode))
    stated = (*statements_of({**puzzle.options, "given": named_givens(puzzle)}), *lines)
    settings = settle((), stated + overrides)
    if settings.single["base"] != puzzle.base:
        raise PuzzleError(f"this puzzle was read in base {puzzle.base}; for another base, give its text")
    reading = Reading(puzzle.template, list(puzzle.numbers), list(puzzle.clues))
    return assemble(reading, settings, (), puzzle.drawn), settings


def _is_symbol_mark(mark: str) -> bool:
    """In a template, capitals are a times sign or the name of a condition."""
    return is_blank(mark) or (is_letter_or_shape(mark) and not "A" <= mark <= "Z")


def assemble(reading: Reading, settings: Settings, findings: tuple[Finding, ...], drawn: bool) -> Cryptarithm:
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
