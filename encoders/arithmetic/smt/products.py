"""Long multiplication, which keeps a product linear.

The units and the tens of each product of two digits are looked up in a times table, and added in columns.
"""

from collections import defaultdict

from solekey.encoders.arithmetic.numerals import Numeral
from solekey.encoders.arithmetic.smt.columns import Columns, add_shifted
from solekey.encoders.arithmetic.smt.numerals import Digit, SmtNumeral, columns_of
from solekey.encoders.arithmetic.smt.writer import ScriptWriter, pair
from solekey.encoders.smtlib import joined


class Multiplier:
    """Multiplies numerals, and writes the table for each two variables only once."""

    def __init__(self, writer: ScriptWriter) -> None:
        self._writer = writer
        self._digit_products: dict[frozenset[str], tuple[str, str]] = {}

    def multiply(self, a: SmtNumeral, b: SmtNumeral) -> Columns:
        writer = self._writer
        total: Columns = defaultdict(int)
        for x_place, x in enumerate(a.digits):
            for y_place, y in enumerate(b.digits):
                writer.deadline.check()
                self._add_digit_product(total, x, y, x_place + y_place)
        # For digits X and Y with offsets p and q, (X + p)(Y + q) = XY + Xq + (Y + q)p.
        add_shifted(writer, total, columns_of(writer, Numeral(a.digits)), b.offset)
        add_shifted(writer, total, columns_of(writer, b), a.offset)
        return total

    def _add_digit_product(self, total: Columns, x: Digit, y: Digit, place: int) -> None:
        if isinstance(x, int):
            zeros: list[Digit] = [0] * place
            shifted = columns_of(self._writer, Numeral([*zeros, y]))
            add_shifted(self._writer, total, shifted, x, balanced=False)
        elif isinstance(y, int):
            total[place, x] += y
        else:
            factors = frozenset((x, y))
            if factors not in self._digit_products:
                self._digit_products[factors] = self._write_times_table(x, y)
            units, tens = self._digit_products[factors]
            total[place, units] += 1
            total[place + 1, tens] += 1

    def _write_times_table(self, x: str, y: str) -> tuple[str, str]:
        """New variables for the units and the tens of x * y."""
        writer = self._writer
        x_low, x_high = writer.ranges[x]
        y_low, y_high = writer.ranges[y]
        units = writer.fresh("units", 0, writer.base - 1)
        tens = writer.fresh("tens", 0, x_high * y_high // writer.base)
        writer.declare_one_hot(x)
        writer.declare_one_hot(y)
        for x_value in range(x_low, x_high + 1):
            y_values = [x_value] if x == y else range(y_low, y_high + 1)
            row = []
            for y_value in y_values:
                tens_value, units_value = divmod(x_value * y_value, writer.base)
                row.append(f"(=> {pair(y, y_value)} (and (= {units} {units_value}) (= {tens} {tens_value})))")
            writer.require(f"(=> {pair(x, x_value)} {joined('and', row, 'true')})")
        return units, tens
