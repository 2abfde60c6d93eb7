"""What the rows of a column sum, a long multiplication, a long division or a root say, as clues."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple, Self

from solekey.formats.arithmetic.clues.equations import ParsedClues, number_of
from solekey.formats.phrases import ordinal
from solekey.model.assertions import Clue, Line, Stage
from solekey.model.cryptarithm import is_blank
from solekey.model.errors import PuzzleError
from solekey.model.expressions import Comparison, Expression, Product, Sum, times


class Row(NamedTuple):
    line: int
    # Its digits.
    word: str
    sign: str = ""
    # What stands to the left of the number, and the number as it is drawn, with any spaces and decimal point.
    margin: str = ""
    drawn: str = ""
    decimals: int = 0
    # Whether a rule is drawn under it.
    ruled: bool = False
    # For a row of working: how many digits short of the right edge it ends, and how many at its end only fill columns.
    shift: int = 0
    padding: int = 0

    @property
    def written(self) -> str:
        return f"{self.word[: -self.decimals]}.{self.word[-self.decimals :]}" if self.decimals else self.word


class Drawing(NamedTuple):
    kind: Literal["sum", "multiplication", "division", "square root"]
    # In a division or a root, the first is under the bracket.
    rows: list[Row]
    divisor: Row | None = None
    # Or the root.
    quotient: Row | None = None

    @property
    def working(self) -> list[Row]:
        if self.quotient:
            return self.rows[1:]
        return self.rows[2:-1] if self.kind == "multiplication" and self.rows[1].ruled else []

    @property
    def by(self) -> Row:
        """The number whose digits the rows of working belong to."""
        return self.quotient or self.rows[1]

    @property
    def step(self) -> int:
        """The columns from one digit's rows to the next one's."""
        return 2 if self.kind == "square root" else 1

    def with_working(self, working: list[Row]) -> Self:
        start = 1 if self.quotient else 2
        return self._replace(rows=[*self.rows[:start], *working, *self.rows[start + len(working) :]])

    def shifted(self, shifts: Sequence[int]) -> Self:
        return self.with_working([row._replace(shift=shift) for row, shift in zip(self.working, shifts)])

    def with_remainder(self, remainder: Row) -> Self:
        """One that is written beside the quotient. It is the last row, which may have been drawn too."""
        if not self.working:
            raise PuzzleError("type a division with a remainder and no working on one line", remainder.line)
        last = self.rows[-1]
        if are_products(self.working)[-1]:
            # It ends where the dividend does.
            under = remainder._replace(
                margin=" " * (len(self.rows[0].margin + self.rows[0].drawn) - len(remainder.drawn))
            )
            return self._replace(rows=[*self.rows[:-1], last._replace(ruled=True), under])
        if [is_blank(mark) or mark for mark in last.word] != [is_blank(mark) or mark for mark in remainder.word]:
            raise PuzzleError("this row is not the remainder that stands beside the quotient", last.line)
        return self


def read_drawing(drawing: Drawing, base: int) -> ParsedClues:
    """Its template is left to the caller."""
    working = Working(base)
    written = drawing.rows
    if drawing.quotient:
        written = working.division(drawing.divisor, drawing.quotient, drawing.rows)
    elif drawing.kind == "multiplication":
        working.multiplication(drawing.rows)
    else:
        working.sums(drawing.rows)
    numbers = tuple(_named_numbers(drawing))
    clues = [replace(clue, stage=clue.stage._replace(numbers=numbers)) for clue in working.clues]
    return ParsedClues("", [row.written for row in written if isinstance(working.number(row), str)], clues)


def _named_numbers(drawing: Drawing) -> Iterator[tuple[str, str]]:
    """Each with the name that it has at school."""
    rows, working = drawing.rows, drawing.working
    if drawing.quotient:
        names = ("the quotient", "the dividend") if drawing.divisor else ("the root", "the square")
        yield from zip(names, (drawing.quotient.word, rows[0].word))
        if drawing.divisor:
            yield "the divisor", drawing.divisor.word
        for noun, is_wanted in (("product", True), ("remainder", False)):
            yield from _counted(noun, [row for row, kind in zip(working, are_products(working)) if kind == is_wanted])
    elif working:
        yield from zip(("the top number", "the multiplier", "the total"), (rows[0].word, rows[1].word, rows[-1].word))
        yield from _counted("product", working)
    else:
        yield from _counted("row", rows)


def _counted(noun: str, rows: Sequence[Row]) -> list[tuple[str, str]]:
    return [(f"the {ordinal(number)} {noun}", row.word) for number, row in enumerate(rows, 1)]


def _subtraction(number: int, start: Row, products: Sequence[Row], left: Row) -> Stage:
    """`start` has all the digits that are brought down by the row that is `left`."""
    if not products:
        return Stage("bringing down", brought_down=max(len(start.word), len(left.word)))
    edge = products[-1].shift
    brought_down = edge - left.shift
    top, rest = (row.word[: -brought_down or None] or "0" for row in (start, left))
    lines = (*(Line(row.word, row.shift - edge) for row in products), Line(rest), Line(top))
    # Rows that end in different columns cannot be written in one line.
    written = f"{top} - {products[0].word}" if len(products) == 1 else ""
    return Stage(f"the {ordinal(number)} subtraction", written, lines, brought_down)


def are_products(working: Sequence[Row]) -> list[bool]:
    """For each row under a dividend, whether it is subtracted, or else what a subtraction leaves."""
    ruled = any(row.ruled for row in working)
    products = [False]
    for place, row in enumerate(working, 1):
        # A product has a rule under it, but the last may lack one. With no rules, the rows take turns.
        rule_tells = ruled and (place < len(working) or products[-1])
        products.append(row.ruled if rule_tells else not products[-1])
    return products[1:]


def _digit(shift: int) -> slice:
    """The digit of a word that stands so many places from its end."""
    return slice(-shift - 1, -shift or None)


class Working:
    """Gathers the clues of one drawing. Each layout is a public method."""

    def __init__(self, base: int) -> None:
        self._base = base
        self.clues: list[Clue] = []

    def number(self, row: Row, part: slice = slice(None)) -> Expression:
        try:
            return number_of(row.word[part] or "0", self._base)
        except PuzzleError as error:
            raise error.at(None, row.line) from None

    def _state(self, left: Expression, sign: str, right: Expression, label: str, stage: Stage | None = None) -> None:
        self.clues.append(Clue(Comparison(left, sign, right), label, stage=stage or Stage()))

    def sums(self, rows: list[Row]) -> None:
        """Each row under a rule is the total of those above it, back to the last total."""
        terms: list[Row] = []
        for above, row in zip([None, *rows], rows):
            if above and above.ruled:
                signs = [term.sign for term in terms]
                follows_a_total = bool(self.clues)
                if follows_a_total and len(signs) > 2 and not signs[1] and signs[-1]:
                    cause = "this row may add to the total, or start a puzzle: put a sign or an empty line before it"
                    raise PuzzleError(cause, terms[1].line)
                if signs[0] and not signs[-1] and len(signs) == 2:
                    signs.reverse()
                elif "-" in signs[1:] and "" in signs[1:]:
                    raise PuzzleError("put + or - beside each row after the first", terms[signs.index("", 1)].line)
                self._sum(terms, signs, row)
                terms, row = [], row._replace(sign="")
            terms.append(row)
        if len(terms) > 1:
            raise PuzzleError("this row is under the total; leave an empty line between puzzles", terms[1].line)

    def _sum(self, terms: list[Row], signs: list[str], total: Row) -> None:
        decimals = max(row.decimals for row in (*terms, total))

        def scaled(row: Row) -> Expression:
            return self.number(row._replace(word=row.word + "0" * (decimals - row.decimals)))

        added = tuple(scaled(term) for term, sign in zip(terms, signs) if sign != "-")
        subtracted = tuple(scaled(term) for term, sign in zip(terms, signs) if sign == "-")
        label = " ".join(f"{sign or '+'} {term.written}" for term, sign in zip(terms, signs)).removeprefix("+ ")
        self._state(Sum(added, subtracted), "=", scaled(total), f"{label} = {total.written}")

    def _product(self, factors: Sequence[Row], total: Row) -> None:
        """With no working. Each side is scaled by the other's decimal places."""
        spare = sum(row.decimals for row in factors) - total.decimals
        numbers = [*map(self.number, factors), *([self._base**-spare] if spare < 0 else [])]
        product = Product(numbers[0], tuple(("*", factor) for factor in numbers[1:]))
        scaled = times(self.number(total), self._base**spare) if spare > 0 else self.number(total)
        self._state(product, "=", scaled, f"{' * '.join(row.written for row in factors)} = {total.written}")

    def _partial(self, row: Row, whole: Row | None, by: Row, shift: int, used: set[int]) -> None:
        """The row is `whole` times the digit of `by` that its column belongs to. With no `whole`, `by` is a root."""
        if shift >= len(by.word) or shift in used:
            raise PuzzleError("this row does not end in the column of a digit of its own", row.line)
        used.add(shift)
        digit, so_far = _digit(shift), slice(-shift - 1)
        factor, name = self.number(by, digit), by.word[digit]
        if whole:
            factor, name = self.number(whole), whole.word
        elif by.word[so_far]:
            # Twice the root so far, with the new digit after it.
            factor = Sum((times(self.number(by, so_far), 2 * self._base), factor))
            name = f"(20 * {by.word[so_far]} + {name})"
        label = f"{name} * {by.word[digit]} = {row.word}"
        lines = (Line(whole.word), Line(by.word[digit], sign="×"), Line(row.word)) if whole else ()
        stage = Stage(f"the {ordinal(len(used))} product", f"{name} * {by.word[digit]}", lines)
        self._state(times(factor, self.number(by, digit)), "=", self.number(row), label, stage)

    def _zeros(self, by: Row, used: set[int]) -> None:
        for digit in map(_digit, sorted(set(range(len(by.word))) - used)):
            self._state(
                self.number(by, digit), "=", 0, f"THE MISSING ROW FOR {by.word[digit]}", Stage("the missing row")
            )

    def multiplication(self, rows: list[Row]) -> None:
        top, multiplier, *partials, total = rows
        if not multiplier.ruled or not partials:
            if any(row.ruled for row in rows[:-2]) or not rows[-2].ruled:
                raise PuzzleError("a multiplication with working has two rows above its first rule", multiplier.line)
            for row in rows[:-1]:
                if row.sign in ("+", "-"):
                    raise PuzzleError("rows cannot be both added and multiplied: type the puzzle on one line", row.line)
            self._product(rows[:-1], total)
            return
        if top.decimals + multiplier.decimals != total.decimals or any(row.decimals for row in partials):
            raise PuzzleError("this product needs as many decimal places as its factors have together", total.line)
        if not partials[-1].ruled:
            raise PuzzleError("a rule and the product must follow the partial products", total.line)
        used: set[int] = set()
        terms, lines = [], []
        for row in partials:
            shift, zeros = row.shift, row.padding
            if zeros:
                if row.word[-zeros:].strip("0"):
                    self._state(self.number(row, slice(-zeros, None)), "=", 0, f"THE PADDING OF {row.word}")
                row, shift = row._replace(word=row.word[:-zeros]), shift + zeros
            # Some people fill the shifted columns with zeros.
            while shift in used and row.word.endswith("0") and len(row.word) > 1:
                row, shift = row._replace(word=row.word[:-1]), shift + 1
            self._partial(row, top, multiplier, shift, used)
            terms.append(times(self.number(row), self._base**shift))
            lines.append(Line(row.word, shift))
        self._zeros(multiplier, used)
        stage = Stage("the addition", lines=(*lines, Line(total.word)))
        self._state(Sum(tuple(terms)), "=", self.number(total), "THE SUM OF THE PARTIAL PRODUCTS", stage)

    def division(self, divisor: Row | None, quotient: Row, rows: list[Row]) -> list[Row]:
        """States the clues, and returns the rows that may not start with 0. With no divisor, it is a square root."""
        dividend, *working = rows
        written = [divisor, quotient, *rows] if divisor else [quotient, *rows]
        if not working:
            self._product([divisor or quotient, quotient], dividend)
            return written
        if any(row.decimals for row in written):
            raise PuzzleError("a long division with decimals is not read: leave its points out", dividend.line)
        size, step = len(dividend.word), 1 if divisor else 2
        products = are_products(working)
        used: set[int] = set()
        left: Expression = 0
        taken = 0
        # The last remainder that is written, and the products that have been taken from it.
        above = dividend._replace(word="", shift=size)
        subtracted: list[Row] = []

        def stage_leaving(row: Row) -> Stage:
            start = above._replace(word=above.word + dividend.word[size - above.shift : size - row.shift])
            return _subtraction(len(used), start, subtracted, row)

        def bring_down(to: int) -> Expression:
            digits = self.number(dividend, slice(taken, to))
            return Sum((times(left, self._base ** (to - taken)), digits)) if taken else digits

        def too_much(shift: int) -> Expression:
            """The least remainder that would have made the quotient's digit in this place larger."""
            if divisor:
                return self.number(divisor)
            return Sum((times(self.number(quotient, slice(-shift or None)), 2), 1))

        for row, is_product in zip(working, products):
            shift = row.shift
            if size - shift < max(taken, 1):
                raise PuzzleError("this row ends to the left of the one above", row.line)
            left, taken = bring_down(size - shift), size - shift
            if is_product:
                self._partial(row, divisor, quotient, shift // step, used)
                left = Sum((left,), (self.number(row),))
                subtracted.append(row)
                stage = stage_leaving(row)._replace(lines=())
                self._state(left, ">=", 0, f"THE SUBTRACTION OF {row.word}", stage)
                self._state(left, "<", too_much(shift // step), f"THE SIZE OF WHAT {row.word} LEAVES", stage)
            else:
                self._state(left, "=", self.number(row), f"THE SUBTRACTION THAT LEAVES {row.word}", stage_leaving(row))
                left, above, subtracted = self.number(row), row, []
        self._zeros(quotient, used)
        if products[-1]:
            self._state(bring_down(size), "=", 0, "THE REMAINDER OF 0", stage_leaving(Row(dividend.line, "0")))
            return written
        self._state(bring_down(size), "<", too_much(0), "THE SIZE OF THE REMAINDER")
        # The last row may be a single 0.
        return written if len(working[-1].word) > 1 else written[:-1]
