"""All the workings that have one outline: the same rows, each with as many digits.

A division with no remainder is a multiplication of its divisor by its quotient, so one search does for both. The sieves
would find the same workings, but a maker asks often, and on a division this takes a tenth of their time.
"""

from collections.abc import Collection
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from solekey.setting.orders import Sort

Integers: TypeAlias = NDArray[np.int64]


class WorkingRow(NamedTuple):
    # "top" is the multiplicand or divisor, and "by" the multiplier or quotient. A "partial" is the top times one digit,
    # and in a division it is taken from what is "left".
    name: str
    # For those two, the place of that digit, from 0 on the right.
    shift: int = 0

    def value(self, top: Integers, by: Integers) -> Integers:
        unit: int = 10**self.shift
        match self.name:
            case "top":
                return top
            case "by":
                return by
            case "partial":
                return top * (by // unit % 10)
            case "left":
                return top * (by % (10 * unit)) // unit
        return top * by


class DigitPlace(NamedTuple):
    row: WorkingRow
    # From 0 on the right.
    column: int


def _rows(sort: Sort, by: int) -> list[WorkingRow]:
    """In reading order."""
    shifts = [shift for shift, digit in enumerate(reversed(str(by))) if digit != "0"]
    if sort == "multiplication":
        return [
            WorkingRow("top"),
            WorkingRow("by"),
            *(WorkingRow("partial", shift) for shift in shifts),
            WorkingRow("total"),
        ]
    working = [WorkingRow(name, shift) for shift in reversed(shifts) for name in ("left", "partial")]
    # At first, what is left is the start of the dividend.
    return [WorkingRow("by"), WorkingRow("top"), WorkingRow("total"), *working[1:]]


class WorkingOutline:
    """That of the top times `by`, or of their product divided by the top."""

    def __init__(self, sort: Sort, top: int, by: int) -> None:
        self._numbers = {row: int(row.value(np.array(top), np.array(by))) for row in _rows(sort, by)}
        self.lengths = {row: len(str(number)) for row, number in self._numbers.items()}
        # Those of its digits, in reading order.
        self.places = [
            DigitPlace(row, column) for row, length in self.lengths.items() for column in range(length)[::-1]
        ]

    def agree(self, place: DigitPlace, top: Integers, by: Integers) -> NDArray[np.bool_]:
        """Which of these workings have the same digit there as this one."""
        unit = 10**place.column
        same: NDArray[np.bool_] = place.row.value(top, by) // unit % 10 == self._numbers[place.row] // unit % 10
        return same

    def _fit(
        self, row: WorkingRow, shown: Collection[DigitPlace], top: Integers, by: Integers
    ) -> tuple[Integers, Integers]:
        """Those in which the row has its length and the digits shown."""
        value, least = row.value(top, by), 10 ** (self.lengths[row] - 1)
        fits = (least <= value) & (value < 10 * least)
        for place in shown:
            if place.row == row:
                fits &= self.agree(place, top, by)
        return top[fits], by[fits]

    def workings(self, shown: Collection[DigitPlace]) -> tuple[Integers, Integers]:
        """The top and `by` of each that has the digits shown."""
        top = np.arange(10 ** self.lengths[WorkingRow("top")])
        top, by = self._fit(WorkingRow("top"), shown, top, np.zeros_like(top))
        partials = [row for row in self.lengths if row.name == "partial"]
        # Rows that show most go first, which keeps the arrays short.
        for row in sorted(partials, key=lambda row: -sum(place.row == row for place in shown)):
            digits = np.arange(1, 10) * 10**row.shift
            top, by = self._fit(row, shown, top.repeat(9), np.add.outer(by, digits).ravel())
        for row in self.lengths:
            if row.name not in ("top", "partial"):
                top, by = self._fit(row, shown, top, by)
        return top, by
