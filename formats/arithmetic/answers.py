"""What users write about a cryptarithm's solution: digits for its letters, a filled-in sum, a question."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from solekey.formats.arithmetic.characters import as_letters_of
from solekey.formats.arithmetic.clues.equations import CALLS, Parser
from solekey.formats.decoding import decode
from solekey.formats.files import read_bytes
from solekey.formats.phrases import counted, quoted
from solekey.formats.settings import Statement, pairs_of, statement_in
from solekey.formats.text import check_length, lower_case, regular
from solekey.model.assertions import Given
from solekey.model.cryptarithm import DIGITS, Cryptarithm, is_symbol, shown, symbols_in
from solekey.model.errors import PuzzleError
from solekey.model.expressions import Expression
from solekey.model.letters import capitals

_BRACKETED = re.compile(r"\[([^][]*)\]")


class FillIn(NamedTuple):
    """A text with gaps. It has one more piece than gaps."""

    pieces: list[str]
    gaps: list[Expression]


def digit_givens(puzzle: Cryptarithm, statements: Iterable[Statement]) -> tuple[Given, ...]:
    """As `digit_claims`, where a letter that the puzzle lacks is bad input."""
    givens: list[Given] = []
    for statement in statements:
        for claim in digit_claims(puzzle, [statement]):
            if claim.symbol not in puzzle.symbols:
                raise PuzzleError(f"{quoted(capitals(claim.symbol))} is not in the puzzle", statement.line)
            givens.append(claim)
    return tuple(dict.fromkeys(givens))


def digit_claims(puzzle: Cryptarithm, statements: Iterable[Statement]) -> list[Given]:
    """From pairs such as `s=9`, `SEND=9567`, and `?3=7` for the third blank."""
    symbols = {puzzle.name_of(symbol): symbol for symbol in puzzle.symbols}
    claims = []
    for statement in statements:
        for left, right in pairs_of(statement):
            word, digits = (right, left) if left.isdecimal() else (left, lower_case(right))
            word = as_letters_of(puzzle.letters, word)
            names = [word] if word in symbols else list(word)
            # One letter's digit may be written in decimal, as in a=11.
            if len(names) == 1 and re.fullmatch("[0-9]{1,2}", digits) and int(digits) < puzzle.base:
                digits = DIGITS[int(digits)]
            if not names or len(digits) != len(names) or not set(digits) <= set(DIGITS[: puzzle.base]):
                cause = f"{quoted(f'{left}={right}')} needs one base-{puzzle.base} digit for each letter"
                raise PuzzleError(cause, statement.line)
            for name, digit in zip(names, digits):
                # The 1 of `A1=71` says nothing.
                is_copied = name == digit and not is_symbol(name)
                if not is_copied:
                    claims.append(Given(symbols.get(name, name), digit))
    return list(dict.fromkeys(claims))


def written_digits(puzzle: Cryptarithm, source: str | Path, charset: str | None) -> list[Given]:
    """What a filled-in sum says of each symbol. Its digits are matched in reading order, and `?` says nothing."""
    text = regular(decode(read_bytes(source), charset) if isinstance(source, Path) else source)
    check_length(len(text))
    lines = [line for line in text.split("\n") if not statement_in(line, 0) and not line.startswith("# ")]
    text = lower_case("\n".join(lines))
    # The letters of `prime(` or `and` are no digits. A template has such names in capitals.
    for name in (*CALLS, "and", "or", "not"):
        text = re.sub(rf"\b{name}\b", " ", text, count=len(re.findall(rf"\b{name.upper()}\b", puzzle.template)) or -1)
    digits = DIGITS[: max(puzzle.base, 10)]
    # A letter left in its place says nothing either, but an x may be a times sign.
    placeholders = "?" + puzzle.letters.replace("x", "")
    written = [mark for mark in text if mark in digits or mark in placeholders]
    places = [mark for mark in puzzle.template if mark in puzzle.symbols or mark.isdecimal()]
    if len(written) != len(places):
        raise PuzzleError(f"the answer has {counted(len(written), 'digit')}, and the puzzle has {len(places)}")
    claims = []
    for place, mark in zip(places, written):
        is_copied = mark == place and not is_symbol(place)
        if mark in digits and not is_copied:
            claims.append(Given(place, mark))
    return list(dict.fromkeys(claims))


def question_about(puzzle: Cryptarithm, text: str) -> Expression:
    """An expression in the puzzle's letters."""
    from solekey.formats.arithmetic.readings.drafts import question_template

    expression = Parser(question_template(regular(text), puzzle.letters), puzzle.base).expression()
    for symbol in symbols_in(expression):
        if symbol not in puzzle.letters:
            raise PuzzleError(f"{shown(symbol)} in {quoted(text)} is not a letter of the puzzle")
    return expression


def digits_to_decode(puzzle: Cryptarithm, text: str) -> str:
    digits = text.lower()
    every = DIGITS[: puzzle.base]
    for run in (every, every[1:], every[::-1]):
        if digits.strip() == f"{run[0]}-{run[-1]}" and len(run) > 2:
            return run
    if any(mark.isalnum() and mark not in DIGITS[: puzzle.base] for mark in digits):
        raise PuzzleError(f"{quoted(text)} is not made of base-{puzzle.base} digits")
    return digits


def form_to_fill(puzzle: Cryptarithm, text: str) -> FillIn:
    """From a text such as `N 51° 0[A].[B][C+D]`."""
    pieces = _BRACKETED.split(text)
    if len(pieces) == 1 or not set("[]").isdisjoint("".join(pieces[::2])):
        raise PuzzleError(f"{quoted(text)} needs pairs of square brackets round what is worked out, as in [A][B+C]")
    return FillIn(pieces[::2], [question_about(puzzle, piece) for piece in pieces[1::2]])


def form_to_spell(puzzle: Cryptarithm, text: str) -> FillIn:
    """Each letter is to be filled in."""
    pieces = re.split(r"([^\W\d_])", regular(text))
    if len(pieces) == 1:
        raise PuzzleError(f"{quoted(text)} has no letter to write as a digit")
    for letter in pieces[1::2]:
        if as_letters_of(puzzle.letters, letter) not in puzzle.letters:
            raise PuzzleError(f"{capitals(letter)} in {quoted(text)} is not a letter of the puzzle")
    return FillIn(pieces[::2], [as_letters_of(puzzle.letters, letter) for letter in pieces[1::2]])
