"""The readings of a typed puzzle: plain equations, or one of the layouts that stand for a worked sum."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from solekey.formats.arithmetic.clues.equations import Parser
from solekey.formats.arithmetic.clues.workings import Drawing, Row
from solekey.formats.arithmetic.readings.blanks import with_shapes_read
from solekey.formats.arithmetic.readings.candidates import Candidate, Readings, noted
from solekey.formats.arithmetic.readings.forms import NUMBER, Item, as_symbols, form_of, items_of
from solekey.formats.arithmetic.readings.marks import Lines, readings_of
from solekey.formats.arithmetic.readings.placing import by_order
from solekey.formats.arithmetic.readings.typed_marks import TYPED_MARKS
from solekey.formats.arithmetic.tokens import Token, Tokens, at, case_of, differ_in_case, in_line
from solekey.formats.phrases import quoted
from solekey.model import limits
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Finding
from solekey.model.findings.reading import Note


def _row(number: Item, sign: str = "", ruled: bool = False) -> Row:
    return Row(number.tokens[0].line, number.text, sign, ruled=ruled)


def _multiplication(numbers: Sequence[Item]) -> Drawing:
    top, multiplier, *partials, last, total = numbers
    rows = [_row(top), _row(multiplier, "×", True), *map(_row, partials), _row(last, ruled=True), _row(total)]
    return Drawing("multiplication", rows)


def _subtractions(numbers: Sequence[Item]) -> list[Row]:
    """Each row that is subtracted, and then what that leaves."""
    return [_row(number, ruled=place % 2 == 0) for place, number in enumerate(numbers)]


def _division(numbers: Sequence[Item]) -> Drawing:
    dividend, divisor, quotient, *working = numbers
    return Drawing("division", [_row(dividend), *_subtractions(working)], _row(divisor), _row(quotient))


def _root(numbers: Sequence[Item]) -> Drawing:
    square, root, *working = numbers
    return Drawing("square root", [_row(square), *_subtractions(working)], None, _row(root))


# A worked sum in one line, as contests write it, and the drawing that its numbers stand for. Conditions may follow.
_WORKED: dict[str, Callable[[Sequence[Item]], Drawing]] = {
    r"n×n=n(\+n)+=n": _multiplication,
    r"n/n=n(-n=n)+(-n)?": _division,
    r"√(n|\(n\))=n(-n=n)+(-n)?": _root,
}
# `AB ÷ 7 = C r 3`, and the same with `(ост. 3)`.
_WITH_REMAINDER = re.compile(r"n/n=n(…n|\(…\.?n\)|…\.n)")


def typed_readings(tokens: Tokens) -> Readings:
    """Raises `PuzzleError` if there is none."""
    lines, notes = with_shapes_read([tokens])
    return noted(readings_of(lines, TYPED_MARKS, _laid_out), notes)


def marks_read(tokens: Tokens, parse: Callable[[Parser], object]) -> Tokens:
    """With the first meanings under which the parser takes them. For conditions and questions, which have no layout."""
    found: list[Tokens] = []

    def keep_if_parsed(lines: Lines) -> Readings:
        [symbols], _ = as_symbols(lines or [[]])
        parse(Parser(in_line(symbols), limits.BASE))
        found.append(lines[0])
        return [[]]

    readings_of([tokens], TYPED_MARKS, keep_if_parsed)
    return found[0]


def _laid_out(lines: Lines) -> Readings:
    written = lines[0] if lines else []
    [tokens], notes = as_symbols([written])
    items = items_of(tokens)
    if _WITH_REMAINDER.fullmatch(form_of(items)):
        dividend, divisor, quotient, left = (item.text for item in items if item.form == NUMBER)
        equations = f"{dividend} = {divisor} * {quotient} + {left}; {left} < {divisor}"
        template = f"{dividend} ÷ {divisor} = {quotient} … {left}"
        return [[Candidate(template, equations, notes=(*notes, Note("read-as-remainder"))).checked()]]

    template = in_line(tokens)
    worked = _worked(tokens, notes)
    try:
        plain = Candidate(template, template, notes=(*notes, *_case_notes(written))).checked()
        _check_spaced_words(written)
    except PuzzleError:
        if not worked:
            raise
        return [worked]
    if not worked or not worked[0].drawing:
        return [[plain]]
    return [[replace(plain, notes=(*plain.notes, Note("read-as-plain", detail=worked[0].drawing.kind)))], worked]


def _worked(tokens: Tokens, notes: tuple[Finding, ...]) -> list[Candidate]:
    """Empty unless the line has the form of a worked sum, and numbers of the right lengths."""
    tokens = _with_root_sign(tokens)
    # A pause may come before each step, and a stroke between the pairs of digits under a root.
    steps = [
        token
        for place, token in enumerate(tokens)
        if token.text != "'" and not (token.text in (";", ",") and at(tokens, place + 1).text in ("+", "-", "="))
    ]
    items = items_of(steps, in_pairs=at(tokens, 0).text in ("√", "SQRT"))
    form = form_of(items).partition(";")[0]
    conditions = in_line([token for item in items[len(form) + 1 :] for token in item.tokens])
    for pattern, drawing_of in _WORKED.items():
        if re.fullmatch(pattern, form):
            drawing = drawing_of([item for item in items[: len(form)] if item.form == NUMBER])
            with suppress(PuzzleError):
                return [_as_worked(each, drawing.kind, notes) for each in by_order(drawing, conditions)]
    return []


def _as_worked(candidate: Candidate, kind: str, notes: tuple[Finding, ...]) -> Candidate:
    # One line has no columns, so that its rows go by their order needs no note.
    own = tuple(note for note in candidate.notes if note.type != "read-as-ordered")
    return replace(candidate, notes=(*notes, Note("read-as-worked", detail=kind), *own)).checked()


def _with_root_sign(tokens: Tokens) -> Tokens:
    """`BUUR gives the square root IR` is `√BUUR = IR`."""
    texts = [token.text for token in tokens]
    if "gives" not in texts or "root" not in texts:
        return tokens
    gives, root = texts.index("gives"), texts.index("root")
    if not set(texts[gives + 1 : root]) <= {"the", "square"}:
        return tokens
    signs = [Token("sign", sign, tokens[0].line, 0, 0) for sign in "√="]
    return [signs[0], *tokens[:gives], signs[1], *tokens[root + 1 :]]


def _check_spaced_words(tokens: Tokens) -> None:
    """In `A + B = C e A > 3`, the `e` is a word of prose."""
    for one, other in pairwise(tokens):
        if one.kind == other.kind == "word" and other.gap and differ_in_case([one], [other]):
            raise PuzzleError(f"expected an operator between {quoted(one.text)} and {quoted(other.text)}")


def _case_notes(tokens: Tokens) -> tuple[Finding, ...]:
    """Points out the `easy` of `TO + GO = OUT - easy`."""
    if case_of(tokens) != "mixed":
        return ()
    words = [token for token in tokens if token.kind == "word"]
    cases = [case_of([word]) for word in words]
    # Capitals win a tie, since most puzzles are written in them.
    usual = max(("upper", "lower", "mixed"), key=lambda each: sum(case == each for case in cases))
    for word, case in zip(words, cases):
        # One letter, as in `I + Bb = Ill`, shows too little of its case.
        if case not in (usual, "none") and sum(map(str.isalpha, word.text)) > 1:
            return (Note("word-in-other-case", word.text),)
    return ()
