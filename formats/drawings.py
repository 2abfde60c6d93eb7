"""Puzzles as they are printed: sums in columns, long multiplication and long division."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from solekey.formats.equations import TO_ASCII, number_blanks, number_of, refuse_strangers
from solekey.formats.text import Line, lower
from solekey.model.assertions import Clue
from solekey.model.cryptarithm import FIRST_BLANK
from solekey.model.errors import PuzzleError
from solekey.model.expressions import Comparison, Expression, Sum, times

BLANK_MARKS = "?*.#_"
RULE = re.compile(r"\s*[+┌]?[-_=─━═—–−‾¯]+\s*")
BRACKET = re.compile("[)⟌|│]")
MARKS = frozenset("0123456789 " + BLANK_MARKS + "+-−–—×·=()⟌|│")
# Stands for a * that is a sign, while the others become blanks.
STAR = "\0"


class Reading(NamedTuple):
    template: str
    numbers: list[str]
    clues: list[Clue]


class Row(NamedTuple):
    line: int
    sign: str
    word: str
    # The screen column at which it ends, and the columns from one digit to the next.
    end: int
    pitch: int
    # Whether a rule is drawn under it.
    ruled: bool = False


def read_sheet(lines: Sequence[Line], base: int) -> Reading:
    return _Sheet([Line(line.number, line.text.expandtabs()) for line in lines], base).read()


def with_blanks(text: str, first: int) -> str:
    return number_blanks(text, BLANK_MARKS, first).replace(STAR, "*")


def _width(text: str) -> int:
    from wcwidth import wcswidth

    return wcswidth(text)


class _Sheet:
    """Rows of digits under one another."""

    def __init__(self, lines: Sequence[Line], base: int) -> None:
        self._base = base
        self._blanks = 0
        self._clues: list[Clue] = []
        self._template: list[str] = []
        self._rows: list[Row] = []
        self._divisor: Row | None = None
        self._quotient: Row | None = None
        rules = _rule_lines(lines)
        # A lone * or x beside a row is a times sign only on the second of two rows above a rule.
        self._multiplier_line = lines[1].number if len(lines) > 2 and lines[2].number in rules else None
        self._multiplied = self._multiplier_line is not None and len(rules) > 1
        self._unspaced = any(re.search(r"[\w?*.#]{2}", line.text) for line in lines if line.number not in rules)
        self._upper = not any(c.islower() for line in lines for c in line.text.replace("x", ""))
        for line in lines:
            try:
                if line.number not in rules:
                    self._add(line)
                    continue
                self._template.append(line.text)
                if self._rows:
                    self._rows[-1] = self._rows[-1]._replace(ruled=True)
            except PuzzleError as error:
                raise error.at(None, line.number) from None

    def _add(self, line: Line) -> None:
        refuse_strangers(line.text, MARKS)
        text = lower(line.text)
        if line.number == self._multiplier_line and (place := self._times_sign(line.text)) is not None:
            text = text[:place] + ("X" if text[place] == "x" else STAR) + text[place + 1 :]
        text = with_blanks(text, self._blanks)
        self._blanks += sum(c >= FIRST_BLANK for c in text)
        self._template.append(text)
        if not (bracket := BRACKET.search(text)):
            self._rows.append(_row(line.number, text, 0, len(text)))
            return
        if self._divisor or len(self._rows) > 1:
            raise PuzzleError("a long division has one bracket, with only the quotient above it")
        aside = text.find("(", bracket.end())
        self._divisor = _row(line.number, text, 0, bracket.start())
        self._quotient = _row(line.number, text, aside + 1, len(text)) if aside > 0 else next(iter(self._rows), None)
        self._rows = [_row(line.number, text, bracket.end(), aside if aside > 0 else len(text))]

    def _times_sign(self, text: str) -> int | None:
        """Where an x or a * at either end of the multiplier is a sign, and not a letter or a blank."""
        for pattern in (r"^ *([xX*])( *)\S", r"\S( +)([xX*]) *$"):
            if match := re.search(pattern, text):
                group = 1 if pattern[0] == "^" else 2
                mark, gap = match[group], len(match[3 - group])
                if any(sign in text for sign in "×·+-−"):
                    return None
                spaced_sign = gap and self._multiplied and mark != "*" and len(text.split()) > 1
                if (mark == "x" and self._upper) or gap > (not self._unspaced) or spaced_sign:
                    return match.start(group)
        return None

    def read(self) -> Reading:
        rows = self._rows
        written = [row for row in (self._divisor, self._quotient, *rows) if row]
        if self._divisor:
            written = self._division(self._divisor, written)
        elif len(rows) < 3 or not any(row.ruled for row in rows[1:-1]):
            raise PuzzleError("a drawn puzzle needs two or more rows, a rule, and the result under it")
        elif any(row.sign == "*" for row in rows) or (self._multiplied and not self._is_running_sum()):
            self._multiplication()
        else:
            self._sums()
        numbers = [row.word for row in written if isinstance(self._number(row), str)]
        return Reading("\n".join(self._template), numbers, self._clues)

    def _is_running_sum(self) -> bool:
        return bool(self._rows[1].sign) or not any(row.ruled for row in self._rows[2:-1])

    def _number(self, row: Row, part: slice = slice(None)) -> Expression:
        try:
            return number_of(row.word[part] or "0", self._base)
        except PuzzleError as error:
            raise error.at(None, row.line) from None

    def _state(self, left: Expression, sign: str, right: Expression, label: str) -> None:
        self._clues.append(Clue(Comparison(left, sign, right), label))

    def _sums(self) -> None:
        """Each row under a rule is the total of those above it, back to the last total."""
        terms: list[Row] = []
        for above, row in zip([None, *self._rows], self._rows):
            if above and above.ruled:
                signs = [term.sign for term in terms]
                if signs[0] and not signs[-1] and len(signs) == 2:
                    signs.reverse()
                elif "-" in signs[1:] and "" in signs[1:]:
                    raise PuzzleError("put + or - beside each row after the first", terms[signs.index("", 1)].line)
                added = tuple(self._number(term) for term, sign in zip(terms, signs) if sign != "-")
                subtracted = tuple(self._number(term) for term, sign in zip(terms, signs) if sign == "-")
                label = " ".join(f"{sign or '+'} {term.word}" for term, sign in zip(terms, signs)).removeprefix("+ ")
                self._state(Sum(added, subtracted), "=", self._number(row), f"{label} = {row.word}")
                terms, row = [], row._replace(sign="")
            terms.append(row)
        if len(terms) > 1:
            raise PuzzleError("this row is under the total; leave an empty line between puzzles", terms[1].line)

    def _shift(self, row: Row, edge: Row) -> int:
        """How many digits short of the edge row's end a row ends."""
        shift, off = divmod(edge.end - row.end, edge.pitch or row.pitch or 1)
        if off or shift < 0:
            raise PuzzleError(f"this row does not line up with line {edge.line}", row.line)
        return shift

    def _partial(self, row: Row, whole: Row, by: Row, shift: int, used: set[int]) -> None:
        """The row is `whole` times the digit of `by` that its column belongs to."""
        if shift >= len(by.word) or shift in used:
            raise PuzzleError("this row does not end in the column of a digit of its own", row.line)
        used.add(shift)
        digit = slice(-shift - 1, -shift or None)
        label = f"{whole.word} * {by.word[digit]} = {row.word}"
        self._state(times(self._number(whole), self._number(by, digit)), "=", self._number(row), label)

    def _zeros(self, by: Row, used: set[int]) -> None:
        for shift in sorted(set(range(len(by.word))) - used):
            digit = slice(-shift - 1, -shift or None)
            self._state(self._number(by, digit), "=", 0, f"THE MISSING ROW FOR {by.word[digit]}")

    def _multiplication(self) -> None:
        top, multiplier, *partials, total = self._rows
        if not multiplier.ruled:
            raise PuzzleError("a multiplication has two rows above its first rule", multiplier.line)
        if not partials:
            label = f"{top.word} * {multiplier.word} = {total.word}"
            self._state(times(self._number(top), self._number(multiplier)), "=", self._number(total), label)
            return
        if not partials[-1].ruled:
            raise PuzzleError("a rule and the product must follow the partial products", total.line)
        used: set[int] = set()
        terms = []
        for row in partials:
            shift = self._shift(row, total)
            # Some people fill the shifted columns with zeros.
            while shift in used and row.word.endswith("0") and len(row.word) > 1:
                row, shift = row._replace(word=row.word[:-1]), shift + 1
            self._partial(row, top, multiplier, shift, used)
            terms.append(times(self._number(row), self._base**shift))
        self._zeros(multiplier, used)
        self._state(Sum(tuple(terms)), "=", self._number(total), "THE SUM OF THE PARTIAL PRODUCTS")

    def _division(self, divisor: Row, written: list[Row]) -> list[Row]:
        """States the clues, and returns the rows that may not start with 0."""
        (dividend, *working), quotient = self._rows, self._quotient
        if quotient is None:
            raise PuzzleError("the quotient is missing above this line", dividend.line)
        if not working:
            label = f"{divisor.word} * {quotient.word} = {dividend.word}"
            self._state(times(self._number(divisor), self._number(quotient)), "=", self._number(dividend), label)
            return written
        ruled, size = any(row.ruled for row in working), len(dividend.word)
        used: set[int] = set()
        left: Expression = 0
        taken, is_product = 0, False

        def bring_down(to: int) -> Expression:
            digits = self._number(dividend, slice(taken, to))
            return Sum((times(left, self._base ** (to - taken)), digits)) if taken else digits

        for row in working:
            shift = self._shift(row, dividend)
            if size - shift < max(taken, 1):
                raise PuzzleError("this row ends to the left of the one above", row.line)
            is_product = row.ruled if ruled and (row is not working[-1] or is_product) else not is_product
            left, taken = bring_down(size - shift), size - shift
            if is_product:
                self._partial(row, divisor, quotient, shift, used)
                left = Sum((left,), (self._number(row),))
                self._state(left, ">=", 0, f"THE SUBTRACTION OF {row.word}")
                self._state(left, "<", self._number(divisor), f"THE SIZE OF WHAT {row.word} LEAVES")
            else:
                self._state(left, "=", self._number(row), f"THE SUBTRACTION THAT LEAVES {row.word}")
                left = self._number(row)
        self._zeros(quotient, used)
        if is_product:
            self._state(bring_down(size), "=", 0, "THE REMAINDER OF 0")
            return written
        self._state(bring_down(size), "<", self._number(divisor), "THE SIZE OF THE REMAINDER")
        last = working[-1]
        if len(last.word) > 1 and last.word[0] > "9":
            # If its first digit is 0, so is the whole remainder.
            bound = Comparison(left, "<=", times(last.word[0], self._base ** len(last.word)))
            self._clues.append(Clue(bound, f"THE FIRST DIGIT OF {last.word}", zero_rule=True))
        return written[:-1]


def _rule_lines(lines: Sequence[Line]) -> set[int]:
    """The numbers of the lines that are rules. Underscores are blanks if the rules are drawn with something else."""
    rules = {line.number for line in lines if RULE.fullmatch(line.text.replace(" ", ""))}
    dashed = {line.number for line in lines if "_" not in line.text} & rules
    overlines = {lines[1].number} & rules if len(lines) > 2 and BRACKET.search(lines[2].text) else set()
    return dashed | overlines if dashed else rules


def _row(line: int, text: str, start: int, stop: int) -> Row:
    part = text[start:stop].translate(TO_ASCII)
    signs = [c for c in part if c in "+-*"]
    places = [start + i for i, c in enumerate(part) if c not in "+-*= "]
    body = text[places[0] : places[-1] + 1] if places else ""
    spaced = all(len(piece) == 1 for piece in body.split())
    if (
        not body
        or len(signs) > 1
        or re.search(r"[-+*=()⟌|│]", body.translate(TO_ASCII))
        or (" " in body and not spaced)
    ):
        raise PuzzleError("a row of a drawn puzzle is one number, with at most a sign beside it")
    ends = [place + 1 if text.isascii() else _width(text[: place + 1]) for place in places[-2:]]
    return Row(line, "".join(signs), body.replace(" ", ""), ends[-1], ends[-1] - ends[0])
