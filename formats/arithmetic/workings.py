"""What the rows of a column sum, a long multiplication, a long division or a root say, as clues."""

from collections.abc import Callable, Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple, TypeAlias

from solekey.formats.arithmetic.equations import number_of
from solekey.model.assertions import Clue
from solekey.model.errors import PuzzleError
from solekey.model.expressions import Comparison, Expression, Product, Sum, times

# How many columns a text takes.
Measure: TypeAlias = Callable[[str], int]


class Row(NamedTuple):
    line: int
    sign: str
    # Its digits.
    word: str
    # What stands to the left of the number, and the number as it is drawn, with any spaces and decimal point.
    margin: str
    drawn: str
    decimals: int = 0
    # Whether a rule is drawn under it.
    ruled: bool = False

    @property
    def written(self) -> str:
        return "".join(self.drawn.split())

    def end(self, measure: Measure) -> int:
        return measure(self.margin + self.drawn)

    def pitch(self, measure: Measure) -> int:
        """The columns from one digit to the next, or 0 if there is only one."""
        places = [place for place, mark in enumerate(self.drawn, 1) if mark != " "]
        return min((measure(self.drawn[left:right]) for left, right in pairwise(places[-3:])), default=0)

    def shift(self, edge: "Row", measure: Measure) -> int | None:
        """How many digits short of the edge row's end it ends. None if it is out of line."""
        pitch = edge.pitch(measure) or self.pitch(measure) or 1
        shift, off = divmod(edge.end(measure) - self.end(measure), pitch)
        return None if off or shift < 0 else shift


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

    def _state(self, left: Expression, sign: str, right: Expression, label: str) -> None:
        self.clues.append(Clue(Comparison(left, sign, right), label))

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

    def _shift(self, row: Row, edge: Row, step: int = 1) -> int:
        """A root brings its digits down in steps of two."""
        shift = row.shift(edge, len)
        if shift is None or shift % step:
            raise PuzzleError(f"this row does not line up with line {edge.line}", row.line)
        return shift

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
        self._state(times(factor, self.number(by, digit)), "=", self.number(row), label)

    def _zeros(self, by: Row, used: set[int]) -> None:
        for digit in map(_digit, sorted(set(range(len(by.word))) - used)):
            self._state(self.number(by, digit), "=", 0, f"THE MISSING ROW FOR {by.word[digit]}")

    def _product_of_many(self, rows: list[Row]) -> None:
        """Three or more factors, a rule and their product."""
        *factors, total = rows
        if any(row.ruled for row in factors[:-1]) or not factors[-1].ruled:
            raise PuzzleError("a multiplication with working has two rows above its first rule", factors[1].line)
        for row in factors:
            if row.sign in ("+", "-"):
                raise PuzzleError("rows cannot be both added and multiplied: type the puzzle on one line", row.line)
        first, *others = map(self.number, factors)
        product = Product(first, tuple(("*", factor) for factor in others))
        label = " * ".join(row.word for row in factors)
        self._state(product, "=", self.number(total), f"{label} = {total.word}")

    def multiplication(self, rows: list[Row], padding: Sequence[int]) -> None:
        top, multiplier, *partials, total = rows
        if not multiplier.ruled:
            self._product_of_many(rows)
            return
        if not partials:
            label = f"{top.written} * {multiplier.written} = {total.written}"
            self._state(times(self.number(top), self.number(multiplier)), "=", self.number(total), label)
            return
        if not partials[-1].ruled:
            raise PuzzleError("a rule and the product must follow the partial products", total.line)
        used: set[int] = set()
        terms = []
        for row, zeros in zip_longest(partials, padding):
            shift = self._shift(row, total)
            if zeros:
                if row.word[-zeros:].strip("0"):
                    self._state(self.number(row, slice(-zeros, None)), "=", 0, f"THE PADDING OF {row.word}")
                row, shift = row._replace(word=row.word[:-zeros]), shift + zeros
            # Some people fill the shifted columns with zeros.
            while shift in used and row.word.endswith("0") and len(row.word) > 1:
                row, shift = row._replace(word=row.word[:-1]), shift + 1
            self._partial(row, top, multiplier, shift, used)
            terms.append(times(self.number(row), self._base**shift))
        self._zeros(multiplier, used)
        self._state(Sum(tuple(terms)), "=", self.number(total), "THE SUM OF THE PARTIAL PRODUCTS")

    def division(self, divisor: Row | None, quotient: Row, rows: list[Row]) -> list[Row]:
        """States the clues, and returns the rows that may not start with 0. With no divisor, it is a square root."""
        dividend, *working = rows
        written = [divisor, quotient, *rows] if divisor else [quotient, *rows]
        if not working:
            factor = divisor or quotient
            label = f"{factor.word} * {quotient.word} = {dividend.word}"
            self._state(times(self.number(factor), self.number(quotient)), "=", self.number(dividend), label)
            return written
        size, step = len(dividend.word), 1 if divisor else 2
        products = are_products(working)
        used: set[int] = set()
        left: Expression = 0
        taken = 0

        def bring_down(to: int) -> Expression:
            digits = self.number(dividend, slice(taken, to))
            return Sum((times(left, self._base ** (to - taken)), digits)) if taken else digits

        def too_much(shift: int) -> Expression:
            """The least remainder that would have made the quotient's digit in this place larger."""
            if divisor:
                return self.number(divisor)
            return Sum((times(self.number(quotient, slice(-shift or None)), 2), 1))

        for row, is_product in zip(working, products):
            shift = self._shift(row, dividend, step)
            if size - shift < max(taken, 1):
                raise PuzzleError("this row ends to the left of the one above", row.line)
            left, taken = bring_down(size - shift), size - shift
            if is_product:
                self._partial(row, divisor, quotient, shift // step, used)
                left = Sum((left,), (self.number(row),))
                self._state(left, ">=", 0, f"THE SUBTRACTION OF {row.word}")
                self._state(left, "<", too_much(shift // step), f"THE SIZE OF WHAT {row.word} LEAVES")
            else:
                self._state(left, "=", self.number(row), f"THE SUBTRACTION THAT LEAVES {row.word}")
                left = self.number(row)
        self._zeros(quotient, used)
        if products[-1]:
            self._state(bring_down(size), "=", 0, "THE REMAINDER OF 0")
            return written
        self._state(bring_down(size), "<", too_much(0), "THE SIZE OF THE REMAINDER")
        last = working[-1]
        if len(last.word) > 1 and not last.word[0].isdecimal():
            # If its first digit is 0, so is the whole remainder.
            bound = Comparison(left, "<=", times(last.word[0], self._base ** len(last.word)))
            self.clues.append(Clue(bound, f"THE FIRST DIGIT OF {last.word}", zero_rule=True))
        return written[:-1]
