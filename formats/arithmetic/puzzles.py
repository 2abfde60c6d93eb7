"""A draft of a cryptarithm, typed or drawn, to the puzzles that it may be."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from solekey.formats.arithmetic.answers import digit_givens, digits_to_decode
from solekey.formats.arithmetic.characters import is_shape
from solekey.formats.arithmetic.clues.equations import ParsedClues, read_equations
from solekey.formats.arithmetic.clues.plain_sums import plain_sum
from solekey.formats.draft import Draft, Equations, Parsed
from solekey.formats.settings import Settings, Statement, settle, statements_of
from solekey.formats.text import check_length, is_letter
from solekey.model.cryptarithm import Cryptarithm, is_blank
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Finding
from solekey.model.findings.pictures import DoubtfulMark
from solekey.model.letters import capitals
from solekey.model.puzzle import named_givens

_WITHOUT_DIGITS = str.maketrans("", "", "0123456789.()")

# Groups of puzzles in order of preference, each by what sets it apart from the others of its group.
Choices = list[dict[str, Cryptarithm]]


def read_cryptarithm(draft: Draft, overrides: tuple[Statement, ...]) -> tuple[Choices, Settings]:
    """Nearly always there is one. Where only solving can tell, the caller chooses."""
    content = draft.content
    if isinstance(content, Parsed) and isinstance(content.puzzle, Cryptarithm):
        puzzle, settings = _restated(content.puzzle, overrides)
        return [{"": puzzle}], settings
    assert isinstance(content, Equations)
    settings = settle(draft.statements, overrides)
    check_length(len(content.typed) + sum(len(line.text) for line in content.drawing))
    if not content.drawing and (reading := plain_sum(content.typed)):
        return [{"": assemble(reading, settings, draft.findings, drawn=False)}], settings
    base = settings.base
    from solekey.formats.arithmetic.readings.drafts import readings_of_equations

    return [
        {
            each.description: assemble(each.read(base), settings, draft.findings + each.notes, each.is_drawn)
            for each in group
        }
        for group in readings_of_equations(content, draft.line or 1)
    ], settings


def other_readings(draft: Draft) -> Iterator[Draft]:
    """Of one from a picture: each with one doubtful letter or digit taken the other way."""
    content = draft.content
    assert isinstance(content, Equations)
    for doubt in draft.findings:
        if isinstance(doubt, DoubtfulMark) and doubt.read.isalnum() and doubt.other.isalnum():
            drawing = tuple(line._replace(text=_other_way(line.text, doubt)) for line in content.drawing)
            turned = DoubtfulMark(tuple(_other_way(word, doubt) for word in doubt.words), doubt.other, doubt.read)
            yield draft._replace(
                content=content._replace(typed=_other_way(content.typed, doubt), drawing=drawing),
                findings=tuple(turned if finding is doubt else finding for finding in draft.findings),
            )


def _other_way(text: str, doubt: DoubtfulMark) -> str:
    """Only in the doubt's words, since the same mark may be read for certain in another."""
    words = "|".join(map(re.escape, doubt.words))
    return re.sub(rf"(?<![\w?])(?:{words})(?![\w?])", lambda word: word[0].replace(doubt.read, doubt.other), text)


def sum_of_words(words: Sequence[str], settings: Settings) -> Cryptarithm:
    """For words in lower case that need no reading. The last is the total."""
    text = f"{' + '.join(words[:-1])} = {words[-1]}"
    return assemble(read_equations(text, settings.base), settings, (), drawn=False)


def _restated(puzzle: Cryptarithm, overrides: tuple[Statement, ...]) -> tuple[Cryptarithm, Settings]:
    """A parsed puzzle under more options."""
    lines = (
        Statement("title", puzzle.title),
        Statement("decode", puzzle.decode),
        *(Statement("ask", each) for each in puzzle.asked),
    )
    stated = (*statements_of({**puzzle.options, "given": named_givens(puzzle)}), *lines)
    settings = settle((), stated + overrides)
    if settings.base != puzzle.base:
        raise PuzzleError(f"this puzzle was read in base {puzzle.base}; for another base, give its text")
    reading = ParsedClues(puzzle.template, list(puzzle.numbers), list(puzzle.clues))
    return assemble(reading, settings, (), puzzle.drawn), settings


def _is_symbol_mark(mark: str) -> bool:
    """In a template, capitals are a times sign or the name of a condition."""
    return is_blank(mark) or is_shape(mark) or (is_letter(mark) and not "A" <= mark <= "Z")


def assemble(reading: ParsedClues, settings: Settings, findings: tuple[Finding, ...], drawn: bool) -> Cryptarithm:
    # A long division's last remainder is not among its numbers, so a drawing's symbols come from the whole of it.
    written = "".join(filter(_is_symbol_mark, reading.template) if drawn else reading.numbers)
    symbols = "".join(dict.fromkeys(written)).translate(_WITHOUT_DIGITS)
    if not symbols:
        raise PuzzleError("there is no letter or blank to solve for")
    letters, blanks = symbols, ""
    if not symbols.isascii():
        letters = "".join(symbol for symbol in symbols if not is_blank(symbol))
        blanks = "".join(sorted(filter(is_blank, symbols)))
    if settings.confirm or settings.reject:
        raise PuzzleError("words are confirmed and rejected in codewords; here use a given such as SEND=9567")
    puzzle = Cryptarithm(
        reading.template,
        letters,
        blanks,
        tuple(reading.numbers),
        tuple(reading.clues),
        settings.base,
        settings.leading_zeros,
        settings.lone_zero,
        drawn=drawn,
        title=settings.title,
        findings=findings,
        digits=settings.allowed_digits(),
        shared_digits=settings.shared_digits,
    )
    if settings.decode:
        puzzle = replace(puzzle, decode=digits_to_decode(puzzle, settings.decode))
    if settings.ask:
        puzzle = replace(puzzle, asked=tuple(each.value for each in settings.ask))
    stated = settings.given
    return _with_givens(puzzle, stated) if stated else puzzle


def _with_givens(puzzle: Cryptarithm, stated: Sequence[Statement]) -> Cryptarithm:
    givens = digit_givens(puzzle, stated)
    seen = set()
    for given in givens:
        if given.symbol in seen:
            raise PuzzleError(f"{capitals(puzzle.name_of(given.symbol))} is given two digits", stated[-1].line)
        seen.add(given.symbol)
    return replace(puzzle, givens=givens)
