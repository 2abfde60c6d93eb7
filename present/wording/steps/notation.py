"""How a cryptarithm's letters, carries, columns and equations are written in its steps."""

import re
from collections.abc import Iterable, Mapping

from solekey.formats.phrases import listed
from solekey.model.assertions import Clue
from solekey.model.cryptarithm import FIRST_BLANK, Cryptarithm, is_blank, shown
from solekey.model.deductions import Argument, Domain, Equation, Side, Term, is_carry
from solekey.model.letters import capitals

_WORD = re.compile(f"[\\w{FIRST_BLANK}-\U0010ffff]+")
_COLUMNS = ("units", "tens", "hundreds", "thousands", "ten-thousands", "hundred-thousands", "millions")
# A run of this many values is written by its ends.
_SHORTEST_RUN = 4


def numbers(values: Iterable[int], last: str = "and") -> str:
    return listed(map(str, values), last)


def is_run(values: Domain) -> bool:
    """Whether they follow one another with no gap."""
    return values[-1] - values[0] == len(values) - 1


def _among(values: Domain, whole: Domain) -> str:
    """The shortest way to say which of the `whole` it may be."""
    missing = [value for value in whole if value not in values]
    if len(values) > 2 and is_run(values):
        if values[0] == whole[0]:
            return f"at most {values[-1]}"
        if values[-1] == whole[-1] and len(missing) > 1:
            return f"at least {values[0]}"
        if len(values) >= _SHORTEST_RUN and len(missing) > 1:
            return f"from {values[0]} to {values[-1]}"
    if len(values) >= _SHORTEST_RUN and len(missing) != 1:
        parity = values[0] % 2
        if all(value % 2 == parity for value in values) and all(value % 2 != parity for value in missing):
            return "odd" if parity else "even"
    return f"not {numbers(missing, 'or')}" if 0 < len(missing) < len(values) else numbers(values, "or")


class Notation:
    """For one argument, since a carry is named as it is seen from the column in hand."""

    def __init__(self, argument: Argument, puzzle: Cryptarithm, is_at_place: bool = True) -> None:
        self._puzzle = puzzle
        self._carries = argument.carries
        self._place = place = argument.place
        self._column = place.columns[0] if is_at_place and len(place.equations) == 1 else None

    # Places.

    def _column_name(self, column: int) -> str:
        # Other bases have no such names, and in a decimal the last column is not the units.
        has_name = self._puzzle.base == 10 and "." not in self._puzzle.template and column <= len(_COLUMNS)
        return f"the {_COLUMNS[column - 1]}" if has_name else f"column {column} from the right"

    def _of(self, clue: Clue) -> str:
        return f" of {self._clue(clue)}" if len(self._puzzle.rules) > 1 else ""

    def place(self) -> str:
        clue, columns = self._place.clue, self._place.columns
        assert clue
        if not columns:
            return self._clue(clue)
        if self._place.equations:
            return listed(map(self._column_name, columns)) + self._of(clue)
        return ("the last digit" if len(columns) == 1 else f"the last {len(columns)} digits") + self._of(clue)

    def _clue(self, clue: Clue) -> str:
        text, position = "", 0
        for match in _WORD.finditer(clue.label):
            text += shown(clue.label[position : match.start()]) + self.word(match[0])
            position = match.end()
        text += shown(clue.label[position:])
        return " ".join(text.split()).replace(" * ", " × ")

    # Unknowns.

    def whole(self, unknown: str) -> Domain:
        return self._carries[unknown].values if is_carry(unknown) else tuple(self._puzzle.allowed_digits)

    def _direction(self, name: str) -> str:
        carry = self._carries[name]
        if self._column:
            return "out" if carry.column == self._column else "in"
        return f"out of {self._column_name(carry.column)}{'' if self._place.clue else self._of(carry.clue)}"

    def name(self, unknown: str) -> str:
        if is_carry(unknown):
            return f"the carry {self._direction(unknown)}"
        return capitals(self._puzzle.name_of(unknown))

    def names(self, unknowns: Iterable[str]) -> str:
        return listed(map(self.name, unknowns))

    def state(self, unknown: str, values: Domain) -> str:
        """That it has one of these values."""
        if len(values) > 1:
            return f"{self.name(unknown)} is {_among(values, self.whole(unknown))}"
        if not is_carry(unknown):
            return f"{self.name(unknown)} = {values[0]}"
        if values[0] < 0:
            return f"{self.name(unknown)} is {values[0]}, a borrow"
        return f"{values[0] or 'nothing'} is carried {self._direction(unknown)}"

    def values(self, values: Mapping[str, int]) -> str:
        return listed(self.state(unknown, (value,)) for unknown, value in values.items())

    def word(self, word: str) -> str:
        """One with blanks is spaced out in brackets, so that their numbers can be told from its digits."""
        if not any(map(is_blank, word)):
            return shown(word)
        marks = " ".join(map(self.name, word))
        return marks if len(word) == 1 else f"[{marks}]"

    # Equations.

    def _factor(self, unknown: str) -> str:
        if not is_carry(unknown):
            return self.name(unknown)
        if self._column:
            return "carry" if self._direction(unknown) == "in" else "carry out"
        column = self._column_name(self._carries[unknown].column)
        return f"{column.removeprefix('the ').removesuffix(' from the right')} carry"

    def term(self, term: Term, known: Mapping[str, int] | None = None) -> str:
        known = known or {}
        factors = [str(known[name]) if name in known else self._factor(name) for name in term.unknowns]
        return " × ".join(factors if term.times == 1 and factors else [str(term.times), *factors])

    def side(self, side: Side, known: Mapping[str, int] | None = None) -> str:
        """A carry that is known is multiplied out, and left out if it is 0."""
        known = known or {}
        terms = []
        for term in side:
            carry = next((name for name in term.unknowns if is_carry(name) and name in known), None)
            if not carry:
                terms.append(self.term(term, known))
            elif known[carry]:
                terms.append(str(term.times * known[carry]))
        return " + ".join(terms).replace("+ -", "- ") or "0"

    def equation(self, equation: Equation, known: Mapping[str, int]) -> str:
        """A column whose carry out is unknown only ends in its letter."""
        left, right = equation
        open_carry = [term for term in right if self.is_carried_out(term) and term.unknowns[0] not in known]
        if not open_carry and self.side(left, known) == "carry" and Equation((), right).unknowns - known.keys():
            return f"{self.side(right, known)} is just the carry"
        if not open_carry:
            return f"{self.side(left, known)} = {self.side(right, known)}"
        right = tuple(term for term in right if term not in open_carry)
        is_digit = len(right) < 2 and all(term.times == 1 or not term.unknowns for term in right)
        return f"{self.side(left, known)} ends {'in' if is_digit else 'like'} {self.side(right, known)}"

    def is_carried_out(self, term: Term) -> bool:
        return bool(self._column) and any(is_carry(name) and self._direction(name) == "out" for name in term.unknowns)

    def number(self, value: int) -> str:
        """A whole number as the puzzle would write it."""
        base = self._puzzle.base
        if base == 10:
            return str(value)
        digits: list[str] = []
        while value or not digits:
            value, digit = divmod(value, base)
            digits.insert(0, str(digit))
        return f"[{' '.join(digits)}] in base {base}"
