"""What the rows of a column sum, a long multiplication or a long division say, as clues."""

from typing import NamedTuple

from solekey.formats.arithmetic.equations import number_of
from solekey.model.assertions import Clue
from solekey.model.errors import PuzzleError
from solekey.model.expressions import Comparison, Expression, Product, Sum, times


class Row(NamedTuple):
    line: int
    sign: str
    word: str
    # The screen column at which it ends, and the columns from one digit to the next.
    end: int
    pitch: int
    # Whether a rule is drawn under it.
    ruled: bool = False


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
                added = tuple(self.number(term) for term, sign in zip(terms, signs) if sign != "-")
                subtracted = tuple(self.number(term) for term, sign in zip(terms, signs) if sign == "-")
                label = " ".join(f"{sign or '+'} {term.word}" for term, sign in zip(terms, signs)).removeprefix("+ ")
                self._state(Sum(added, subtracted), "=", self.number(row), f"{label} = {row.word}")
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
        self._state(times(self.number(whole), self.number(by, digit)), "=", self.number(row), label)

    def _zeros(self, by: Row, used: set[int]) -> None:
        for shift in sorted(set(range(len(by.word))) - used):
            digit = slice(-shift - 1, -shift or None)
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

    def multiplication(self, rows: list[Row]) -> None:
        top, multiplier, *partials, total = rows
        if not multiplier.ruled:
            self._product_of_many(rows)
            return
        if not partials:
            label = f"{top.word} * {multiplier.word} = {total.word}"
            self._state(times(self.number(top), self.number(multiplier)), "=", self.number(total), label)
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
            terms.append(times(self.number(row), self._base**shift))
        self._zeros(multiplier, used)
        self._state(Sum(tuple(terms)), "=", self.number(total), "THE SUM OF THE PARTIAL PRODUCTS")

    def division(self, divisor: Row, quotient: Row | None, rows: list[Row]) -> list[Row]:
        """States the clues, and returns the rows that may not start with 0."""
        dividend, *working = rows
        if quotient is None:
            raise PuzzleError("the quotient is missing above this line", dividend.line)
        written = [divisor, quotient, *rows]
        if not working:
            label = f"{divisor.word} * {quotient.word} = {dividend.word}"
            self._state(times(self.number(divisor), self.number(quotient)), "=", self.number(dividend), label)
            return written
        ruled, size = any(row.ruled for row in working), len(dividend.word)
        used: set[int] = set()
        left: Expression = 0
        taken, is_product = 0, False

        def bring_down(to: int) -> Expression:
            digits = self.number(dividend, slice(taken, to))
            return Sum((times(left, self._base ** (to - taken)), digits)) if taken else digits

        for row in working:
            shift = self._shift(row, dividend)
            if size - shift < max(taken, 1):
                raise PuzzleError("this row ends to the left of the one above", row.line)
            # A product has a rule under it, but the last may lack one. With no rules, the rows take turns.
            rule_tells = ruled and (row is not working[-1] or is_product)
            is_product = row.ruled if rule_tells else not is_product
            left, taken = bring_down(size - shift), size - shift
            if is_product:
                self._partial(row, divisor, quotient, shift, used)
                left = Sum((left,), (self.number(row),))
                self._state(left, ">=", 0, f"THE SUBTRACTION OF {row.word}")
                self._state(left, "<", self.number(divisor), f"THE SIZE OF WHAT {row.word} LEAVES")
            else:
                self._state(left, "=", self.number(row), f"THE SUBTRACTION THAT LEAVES {row.word}")
                left = self.number(row)
        self._zeros(quotient, used)
        if is_product:
            self._state(bring_down(size), "=", 0, "THE REMAINDER OF 0")
            return written
        self._state(bring_down(size), "<", self.number(divisor), "THE SIZE OF THE REMAINDER")
        last = working[-1]
        if len(last.word) > 1 and not last.word[0].isdecimal():
            # If its first digit is 0, so is the whole remainder.
            bound = Comparison(left, "<=", times(last.word[0], self._base ** len(last.word)))
            self.clues.append(Clue(bound, f"THE FIRST DIGIT OF {last.word}", zero_rule=True))
        return written[:-1]
