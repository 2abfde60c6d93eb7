"""How a cryptarithm's letters, carries, columns and equations are written in its steps."""

from collections.abc import Iterable, Mapping
from functools import partial

from solekey.formats.phrases import listed
from solekey.model.assertions import Clue
from solekey.model.cryptarithm import Cryptarithm, is_blank, shown
from solekey.model.deductions import Argument, Domain, Equation, Side, Term, is_carry
from solekey.model.letters import capitals
from solekey.present.wording.steps.places import as_written, blank_name, clue_name, has_blanks, lines_of, number_with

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
        self._known = argument.facts.known
        in_place = {name for equation in place.equations for name in equation.unknowns}
        self._has_one_blank = sum(map(has_blanks, in_place - self._known.keys())) == 1

    # Places.

    def column_name(self, column: int, clue: Clue) -> str:
        column -= clue.stage.brought_down
        if column < 1:
            return "the digit brought down"
        # Other bases have no such names, and in a decimal the last column is not the units.
        has_name = self._puzzle.base == 10 and "." not in self._puzzle.template and column <= len(_COLUMNS)
        return f"the {_COLUMNS[column - 1]}" if has_name else f"column {column} from the right"

    def _of(self, clue: Clue) -> str:
        return f" of {clue_name(clue, self._puzzle, in_short=True)}" if len(self._puzzle.rules) > 1 else ""

    def place(self) -> str:
        clue, columns = self._place.clue, self._place.columns
        assert clue
        if not columns:
            return clue_name(clue, self._puzzle, in_short=False)
        if self.is_brought_down():
            return "the digit brought down" + (self._of(clue).replace("of", "after", 1) if clue.stage.lines else "")
        if self._place.equations:
            return listed(self.column_name(column, clue) for column in columns) + self._of(clue)
        return ("the last digit" if len(columns) == 1 else f"the last {len(columns)} digits") + self._of(clue)

    def is_brought_down(self) -> bool:
        clue, columns = self._place.clue, self._place.columns
        return bool(clue and columns and max(columns) <= clue.stage.brought_down)

    def filled(self, template: str) -> str:
        """With the known digits in it, but for those above 9, which would look like letters."""
        digits = {ord(name): str(digit) for name, digit in self._known.items() if not is_carry(name) and digit < 10}
        return as_written(template.translate(digits))

    def clue_so_far(self) -> str:
        """What is known of the clue. Empty if that would only repeat its name."""
        clue = self._place.clue
        assert clue
        # Some clues of a drawing are labelled in words.
        template = clue.label if " = " in clue.label or not clue.stage.numbers else clue.stage.written
        can_be_filled = all(name in template and digit < 10 for name, digit in self._known.items())
        # Among letters, a 0 or a 1 would pass for an O or an I.
        if not can_be_filled or not has_blanks(template):
            return self.values(self._known) if self._known else ""
        if self.filled(template) == self.place():
            return ""
        return f"{'' if ' = ' in template else 'this is '}{self.filled(template)}"

    def as_addition(self) -> str:
        """A subtraction turned round. Empty if one line of letters and digits cannot show it."""
        assert self._place.clue
        lines = lines_of(self._place.clue, self._puzzle.base)
        if not lines or any(line.shift or line.sign != "+" or has_blanks(line.word) for line in lines):
            return ""
        return as_written(f"{' + '.join(line.word for line in lines[:-1])} = {lines[-1].word}")

    # Unknowns.

    def whole(self, unknown: str) -> Domain:
        return self._carries[unknown].values if is_carry(unknown) else tuple(self._puzzle.allowed_digits)

    def _direction(self, name: str) -> str:
        carry = self._carries[name]
        if self._column:
            return "out" if carry.column == self._column else "in"
        return f"out of {self.column_name(carry.column, carry.clue)}{'' if self._place.clue else self._of(carry.clue)}"

    def name(self, unknown: str) -> str:
        if is_carry(unknown):
            return f"the carry {self._direction(unknown)}"
        return blank_name(unknown, self._puzzle) if is_blank(unknown) else capitals(unknown)

    def names(self, unknowns: Iterable[str]) -> str:
        return listed(map(self.name, unknowns))

    def state(self, unknown: str, values: Domain) -> str:
        """That it has one of these values."""
        if len(values) > 1:
            return f"{self.name(unknown)} is {_among(values, self.whole(unknown))}"
        if not is_carry(unknown):
            return f"{self.name(unknown)} {'is' if is_blank(unknown) else '='} {values[0]}"
        if values[0] < 0:
            return f"{self.name(unknown)} is {values[0]}, a borrow"
        return f"{values[0] or 'nothing'} is carried {self._direction(unknown)}"

    def values(self, values: Mapping[str, int]) -> str:
        return listed(self.state(unknown, (value,)) for unknown, value in values.items())

    def word(self, word: str) -> str:
        blank = next(filter(is_blank, word), "")
        if not blank:
            return shown(word)
        name, whole = number_with(blank, self._puzzle)
        return name if word == whole else self.name(blank) if word == blank else self.filled(word)

    # Equations.

    def _factor(self, unknown: str, as_drawn: bool) -> str:
        if has_blanks(unknown) and (as_drawn or self._has_one_blank):
            return "?"
        if not is_carry(unknown):
            return self.name(unknown)
        if self._column:
            return "carry" if self._direction(unknown) == "in" else "carry out"
        carry = self._carries[unknown]
        column = self.column_name(carry.column, carry.clue)
        return f"{column.removeprefix('the ').removesuffix(' from the right')} carry"

    def term(self, term: Term, known: Mapping[str, int] | None = None, as_drawn: bool = False) -> str:
        known = known or {}
        factors = [str(known[name]) if name in known else self._factor(name, as_drawn) for name in term.unknowns]
        return " × ".join(factors if term.times == 1 and factors else [str(term.times), *factors])

    def side(self, side: Side, known: Mapping[str, int] | None = None, as_drawn: bool = False) -> str:
        """A carry that is known is multiplied out, and left out if it is 0."""
        known = known or {}
        terms = []
        for term in side:
            carry = next((name for name in term.unknowns if is_carry(name) and name in known), None)
            if not carry:
                terms.append(self.term(term, known, as_drawn))
            elif known[carry]:
                terms.append(str(term.times * known[carry]))
        return " + ".join(terms).replace("+ -", "- ") or "0"

    def equation(self, equation: Equation, known: Mapping[str, int]) -> str:
        """A column whose carry out is unknown only ends in its letter."""
        left, right = equation
        # In a column that stands on the paper, the order tells its blanks apart, but "? = ?" says nothing.
        is_bare = self.side(left, known, as_drawn=True) == self.side(right, known, as_drawn=True) == "?"
        side = partial(self.side, known=known, as_drawn=equation in self._place.equations and not is_bare)
        open_carry = [term for term in right if self.is_carried_out(term) and term.unknowns[0] not in known]
        if not open_carry and side(left) == "carry" and Equation((), right).unknowns - known.keys():
            return f"{side(right)} is just the carry"
        if not open_carry:
            return f"{side(left)} = {side(right)}"
        right = tuple(term for term in right if term not in open_carry)
        is_digit = len(right) < 2 and all(term.times == 1 or not term.unknowns for term in right)
        return f"{side(left)} ends {'in' if is_digit else 'like'} {side(right)}"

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
