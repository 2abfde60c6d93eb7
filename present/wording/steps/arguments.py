"""The sentences of one deduction, once its column has been written out: its reason, and what follows."""

from math import prod

from solekey.formats.phrases import listed
from solekey.model import deductions
from solekey.model.cryptarithm import Cryptarithm, is_blank
from solekey.model.deductions import Argument, Domain, Side, Term, is_carry
from solekey.model.expressions import Comparison
from solekey.present.wording.steps.facts import FactWording, conclusion, joined, sentence
from solekey.present.wording.steps.notation import Notation, numbers

# More ways than this are quicker to find again than to read.
_MOST_LISTED = 4


def _constant(side: Side) -> int:
    return sum(term.times for term in side if not term.unknowns)


class ArgumentWording:
    def __init__(self, argument: Argument, puzzle: Cryptarithm) -> None:
        self._argument = argument
        self._facts = argument.facts
        self._puzzle = puzzle
        self._write = Notation(argument, puzzle)
        self._say = FactWording(argument, puzzle)
        self._target = self._say.target

    def sentences(self) -> list[str]:
        match reason := self._argument.reason:
            case deductions.Solved():
                return self._solved(reason)
            case deductions.Size():
                return self._size(reason)
            case deductions.Remainder():
                return self._remainder(reason)
            case deductions.Alike():
                return self._alike(reason)
            case deductions.Ways():
                return self._ways(reason)
            case deductions.WorkedOut():
                return self._worked_out(reason)
            case deductions.OutOfReach():
                return self._out_of_reach(reason)
            case deductions.LeftOver():
                return self._left_over()
            case deductions.OnlyPlace():
                return self._only_place(reason)
            case deductions.Reserved():
                return self._reserved(reason)
            case deductions.Tried():
                return self._tried(reason)
            case deductions.Searched():
                left = (
                    f"That leaves {numbers(self._say.possible(self._target), 'or')}. " if self._facts.narrowed else ""
                )
                return [f"{left}No short argument was found here. A full search shows that {self._conclusion}."]

    @property
    def _conclusion(self) -> str:
        return conclusion(self._argument, self._write)

    def _then(self, reason: str, allowed: Domain) -> list[str]:
        """The reason leaves the target these values, and what is known may leave it fewer."""
        if not allowed:
            return [sentence(reason), "That is impossible."] if reason else ["That is impossible."]
        follows = self._write.state(self._target, allowed)
        return [sentence(f"{reason}, so {follows}" if reason else f"so {follows}"), *self._say.but(allowed)]

    # Reasons in a column.

    def _solved(self, reason: deductions.Solved) -> list[str]:
        if not reason.values:
            return ["No whole number fits that." if reason.equation.unknowns else "That is false."]
        if self._argument.fails:
            return self._then("", (reason.values[self._target],))
        return [f"So {self._conclusion}."]

    def _size(self, reason: deductions.Size) -> list[str]:
        target, at_most = self._target, reason.at_most
        own, other = reason.equation if reason.term in reason.equation.left else reason.equation[::-1]
        rest = tuple(term for term in own if term != reason.term)
        clauses = []
        # That letters come to at least 0 goes without saying.
        if any(term.unknowns for term in other) and (at_most or reason.other_side != _constant(other)):
            clauses.append(self._say.reach(other, at_most, reason.other_side))
        if any(term.unknowns for term in rest) and reason.rest != _constant(rest):
            clauses.append(self._say.reach(rest, not at_most, reason.rest))
        if len(reason.term.unknowns) == 2:
            factor = next((name for name in reason.term.unknowns if name != target), target)
            if possible := self._say.possible(factor):
                clauses.append(self._say.reach((Term(1, (factor,)),), not at_most, possible[0 if at_most else -1]))
        whole = self._write.whole(target)
        allowed = tuple(value for value in whole if (value <= reason.limit if at_most else value >= reason.limit))
        why = " and ".join(clauses)
        if not allowed:
            return [sentence(f"{why}, so the sides cannot be equal" if why else "the sides cannot be equal")]
        return self._then(why, allowed)

    def _remainder(self, reason: deductions.Remainder) -> list[str]:
        term, modulus = self._write.term(reason.term), reason.modulus
        if modulus == 2:
            why = f"{term} must be {'odd' if reason.remainder else 'even'}"
        elif modulus == self._puzzle.base:
            why = f"{term} must end in {reason.remainder}"
        elif reason.remainder:
            why = f"{term} must leave {reason.remainder} when divided by {modulus}"
        else:
            why = f"{term} must be a multiple of {modulus}"
        whole = self._write.whole(self._target)
        fitting = tuple(value for value in whole if reason.term.times * value % modulus == reason.remainder)
        if reason.term.times == 1 and modulus == 2 and len(fitting) > 1:
            return [f"So {why}.", *self._say.but(fitting)]
        is_read_off = reason.term.times == 1 and modulus == self._puzzle.base
        return self._then("" if is_read_off else why, fitting)

    def _alike(self, reason: deductions.Alike) -> list[str]:
        clash = f"{self._write.names(reason.letters)} would be the same"
        if not self._target:
            return [f"Then {clash}."]
        if is_carry(self._target) and reason.values == (0,) and len(self._argument.place.columns) == 1:
            supposing = "with no carry"
        else:
            supposing = f"if {self._write.name(self._target)} were {numbers(reason.values, 'or')}"
        allowed = tuple(value for value in self._write.whole(self._target) if value not in reason.values)
        return self._then(f"{supposing}, {clash}", allowed)

    def _ways(self, reason: deductions.Ways) -> list[str]:
        narrowed = self._facts.narrowed
        recalled = self._say.all_recalled()
        if not reason.ways:
            return [*recalled, "No digits that are left will fit."]
        # The deduction may have needed less than the reader knows.
        ways = [way for way in reason.ways if all(way[name] in narrowed[name] for name in way.keys() & narrowed)]
        if not 0 < len(ways) <= _MOST_LISTED or len(ways[0]) == 1:
            return [*recalled, f"Trying the digits that are left shows that {self._conclusion}."]
        if not reason.equation and len(ways) == 1:
            return [*recalled, f"Of the digits that are left, only {self._write.values(ways[0])} fit."]
        filled = listed(map(self._filled, ways), "or")
        return [*recalled, f"The digits that are left allow only {filled}, so {self._conclusion}."]

    def _filled(self, way: dict[str, int]) -> str:
        """As the column is written if it can be, and with its total worked out."""
        reason, equations = self._argument.reason, self._argument.place.equations
        assert isinstance(reason, deductions.Ways)
        if not reason.equation:
            return f"({', '.join(self._write.state(name, (value,)) for name, value in way.items())})"
        values = self._facts.known | way
        is_as_written = len(equations) == 1 and values.keys() >= set(equations[0].unknowns)
        left, right = equations[0] if is_as_written else reason.equation
        if sum(any(not is_carry(name) for name in term.unknowns) for term in right) > 1 or not is_as_written:
            return f"{self._write.side(left, values)} = {self._write.side(right, values)}"
        total = sum(term.times * prod(values[name] for name in term.unknowns) for term in right)
        return f"{self._write.side(left, values)} = {total}"

    # Reasons in a whole clue.

    def _worked_out(self, reason: deductions.WorkedOut) -> list[str]:
        total = f"{self._write.word(reason.word)} must be {self._write.number(reason.value)}"
        if not reason.values:
            return [f"{total}, which does not fit it."]
        if self._argument.fails:
            return self._then(total, (reason.values[self._target],))
        # The number shows its own blanks.
        is_plain = self._puzzle.base == 10 and all(map(is_blank, reason.values))
        return [f"{total}." if is_plain else f"{total}, so {self._conclusion}."]

    def _out_of_reach(self, reason: deductions.OutOfReach) -> list[str]:
        clue = self._argument.place.clue
        assert clue and isinstance(clue.relation, Comparison)
        left, right = "the left side", "the right side"
        if self._puzzle.drawn and clue.relation.sign != "=":
            # A drawing compares numbers without writing two sides.
            left, right = "what is left", "its limit"
        sides = [
            self._write.word(side) if isinstance(side, str) else name
            for side, name in ((clue.relation.left, left), (clue.relation.right, right))
        ]
        larger, smaller = sides if reason.left_is_larger else sides[::-1]
        least, most = (f"{float(value):.6g}" if value % 1 else value for value in (reason.larger, reason.smaller))
        gap = f"{larger} would be at least {least} and {smaller} at most {most}"
        recalled = self._say.all_recalled()
        if reason.edge is None:
            return [*recalled, f"Then {gap}."]
        whole = self._write.whole(self._target)
        beyond = "" if reason.edge in (whole[0], whole[-1]) else " or more" if reason.upwards else " or less"
        allowed = tuple(value for value in whole if (value < reason.edge if reason.upwards else value > reason.edge))
        return [
            *recalled,
            *self._then(f"if {self._write.name(self._target)} were {reason.edge}{beyond}, {gap}", allowed),
        ]

    # Reasons that need no clue.

    def _left_over(self) -> list[str]:
        target = self._target
        left = self._facts.narrowed.get(target, self._write.whole(target))
        taken = [digit for digit in self._say.taken if digit in left]
        if len(taken) > 3:
            clauses = [*self._say.recalled([target]), "the other digits are taken"]
        else:
            clauses = self._say.recalled([target], taken) or ["the rules allow only one digit"]
        follows = f"no digit is left for {self._write.name(target)}" if self._argument.fails else self._conclusion
        return [sentence(f"{joined(clauses)}, so {follows}")]

    def _only_place(self, reason: deductions.OnlyPlace) -> list[str]:
        needed = f"With {len(self._puzzle.letters)} letters, one must be {reason.digit}"
        return [
            f"{needed}, but none can." if self._argument.fails else f"{needed}. No other can, so {self._conclusion}."
        ]

    def _reserved(self, reason: deductions.Reserved) -> list[str]:
        letters, digits = self._write.names(reason.letters), numbers(reason.digits)
        if len(reason.letters) > len(reason.digits):
            return [f"Only {digits} are left for {letters}, which is too few."]
        follows = f"no digit is left for {self._write.name(self._target)}" if self._argument.fails else self._conclusion
        return [f"{letters} need {digits} between them, so {follows}."]

    def _tried(self, reason: deductions.Tried) -> list[str]:
        if self._argument.fails:
            return ["Every value fails."]
        # A hint may try only some of them.
        if len(self._argument.reduced[reason.unknown]) > 1:
            return [f"{numbers(reason.values)} cannot be {self._write.name(reason.unknown)}, so {self._conclusion}."]
        return [f"The other {'value fails' if len(reason.values) == 1 else 'values fail'}, so {self._conclusion}."]
