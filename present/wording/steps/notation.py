"""How a cryptarithm's unknowns, equations and places are written in its steps."""

import re
from collections.abc import Iterable, Mapping, Sequence

from solekey.formats.phrases import listed
from solekey.model.assertions import Clue
from solekey.model.cryptarithm import FIRST_BLANK, Cryptarithm, is_blank, shown
from solekey.model.deductions import CluePart, Domain, Equation, Side, Term, is_carry
from solekey.model.letters import capitals

_WORD = re.compile(f"[\\w{FIRST_BLANK}-\U0010ffff]+")
# A run of this many values is written by its ends.
_SHORTEST_RUN = 4


def columns_name(columns: Sequence[int]) -> str:
    if len(columns) == 1:
        return f"column {columns[0]}"
    return f"columns {columns[0]} {'and' if len(columns) == 2 else 'to'} {columns[-1]}"


def numbers(values: Iterable[int], last: str = "and") -> str:
    return listed(map(str, values), last)


def is_run(values: Domain) -> bool:
    """Whether they follow one another with no gap."""
    return values[-1] - values[0] == len(values) - 1


def _product(times: int, factors: list[str]) -> str:
    return "×".join(factors if times == 1 and factors else [str(times), *factors])


class Notation:
    def __init__(self, puzzle: Cryptarithm) -> None:
        self._puzzle = puzzle

    def name(self, unknown: str) -> str:
        """Symbols are in capitals, and carries are not."""
        return unknown if is_carry(unknown) else capitals(self._puzzle.name_of(unknown))

    def names(self, unknowns: Iterable[str]) -> str:
        return listed(map(self.name, unknowns))

    def values(self, values: Mapping[str, int]) -> str:
        return listed(f"{self.name(unknown)} = {value}" for unknown, value in values.items())

    def domain(self, unknown: str, values: Domain, whole: Domain) -> str:
        """The shortest way to say that it has one of these values, out of the `whole` that it could have."""
        name = self.name(unknown)
        missing = [value for value in whole if value not in values]
        if len(values) == 1:
            return f"{name} = {values[0]}"
        if len(values) > 2 and is_run(values):
            if values[0] == whole[0]:
                return f"{name} is at most {values[-1]}"
            if values[-1] == whole[-1] and len(missing) > 1:
                return f"{name} is at least {values[0]}"
            if len(values) >= _SHORTEST_RUN and len(missing) > 1:
                return f"{name} is from {values[0]} to {values[-1]}"
        if len(values) >= _SHORTEST_RUN and len(missing) != 1:
            parity = values[0] % 2
            if all(value % 2 == parity for value in values) and all(value % 2 != parity for value in missing):
                return f"{name} is {'odd' if parity else 'even'}"
        if 0 < len(missing) < len(values):
            return f"{name} is not {numbers(missing, 'or')}"
        return f"{name} is {numbers(values, 'or')}"

    def term(self, term: Term) -> str:
        return _product(term.times, list(map(self.name, term.unknowns)))

    def side(self, side: Side) -> str:
        return " + ".join(map(self.term, side)) or "0"

    def equation(self, equation: Equation) -> str:
        return " = ".join(map(self.side, equation))

    def filled(self, equation: Equation, values: Mapping[str, int]) -> str:
        """With numbers for its unknowns. What is carried out is multiplied, so `4 + 10×0` is just `4`."""
        sides = []
        for side in equation:
            terms = []
            for times, unknowns in side:
                is_carried_out = times == self._puzzle.base and len(unknowns) == 1 and is_carry(unknowns[0])
                if not is_carried_out:
                    terms.append(_product(times, [str(values[unknown]) for unknown in unknowns]))
                elif carried := values[unknowns[0]]:
                    terms.append(str(times * carried))
            sides.append(" + ".join(terms).replace("+ -", "- ") or "0")
        return " = ".join(sides)

    def word(self, word: str) -> str:
        """One with blanks is spaced out in brackets, so that their numbers can be told from its digits."""
        if not any(map(is_blank, word)):
            return shown(word)
        marks = " ".join(map(self.name, word))
        return marks if len(word) == 1 else f"[{marks}]"

    def clue(self, clue: Clue) -> str:
        text, position = "", 0
        for match in _WORD.finditer(clue.label):
            text += shown(clue.label[position : match.start()]) + self.word(match[0])
            position = match.end()
        text += shown(clue.label[position:])
        return " ".join(text.split()).replace(" * ", " × ")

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

    def place(self, place: CluePart) -> str:
        assert place.clue
        if not place.columns:
            return self.clue(place.clue)
        is_only_clue = len(self._puzzle.rules) == 1
        return f"{columns_name(place.columns)} from the right{'' if is_only_clue else ' of ' + self.clue(place.clue)}"
