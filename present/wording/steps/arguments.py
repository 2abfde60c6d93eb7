"""The sentences of one deduction, once its column has been written out: its reason, and what follows."""

from solekey.formats.phrases import listed
from solekey.model import deductions
from solekey.model.cryptarithm import Cryptarithm, is_blank
from solekey.model.deductions import Argument, Domain, Equation, Side, Term, is_carry
from solekey.model.expressions import Comparison, Sum
from solekey.present.wording.steps.facts import FactWording, conclusion, joined, sentence, value_of
from solekey.present.wording.steps.notation import Notation, numbers
from solekey.present.wording.steps.places import has_blanks

# With more ways than this, it may be shorter to say why the others fail.
_FEW_WAYS = 4
_COUNTS = {2: "two", 3: "three", 4: "four", 5: "five", 6: "six", 7: "seven", 8: "eight", 9: "nine"}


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
        leaves = self._argument.leaves
        return [*self._reasons(), *([f"That leaves {self._say.link(leaves)}."] if leaves else [])]

    def at_a_glance(self) -> str:
        """One sentence in place of the column and its reasoning, where a person would not write the column out."""
        argument, reason = self._argument, self._argument.reason
        if len(argument.place.equations) != 1 or self._facts.link or argument.leaves:
            return ""
        left, right = argument.place.equations[0]
        if isinstance(reason, deductions.Size):
            return self._first_digit(left, right) if reason.at_most and not argument.fails else ""
        if not isinstance(reason, deductions.Solved) or len(reason.values) != 1:
            return ""
        known = self._facts.known
        above, below = ([term for term in side if not self._is_nothing(term)] for side in (left, right))
        if len(below) != 1:
            return ""
        if not above and below[0].unknowns == (self._target,) and not is_carry(self._target):
            return " ".join(self._then(self._why_empty(left), (0,)))
        if argument.fails:
            return ""
        digit = self._write.term(below[0])
        if is_carry(self._target) and sorted(above) == sorted([below[0], Term(1, (self._target,))]):
            return f"{digit} is the same above and below, so {self._conclusion}."
        if is_carry(self._target) and above == [Term(1, (self._target,))]:
            return f"The {self._write.term(below[0], known)} can only come from a carry, so {self._conclusion}."
        match above:
            case [Term(1, [name])] if is_carry(name):
                return f"Only the carry is here, so {self._conclusion}."
            case [Term(1, [_]) | Term(_, [])]:
                return f"Nothing is added here, so {self._conclusion}."
        return ""

    def _is_nothing(self, term: Term) -> bool:
        return any(is_carry(name) and self._facts.known.get(name) == 0 for name in term.unknowns)

    def _added_up(self) -> tuple[str, list[int]]:
        """What to call the numbers of a plain addition, and their lengths. There are none in any other clue."""
        clue = self._argument.place.clue
        match clue and clue.relation:
            case Comparison(Sum(added, []), "=", str()) if all(isinstance(each, str) for each in added):
                lengths = [len(str(word)) for word in added]
            case _:
                return "", []
        if len(set(lengths)) == 1 and self._puzzle.base == 10 and {len(lengths), lengths[0]} <= _COUNTS.keys():
            return f"{_COUNTS[len(lengths)]} {_COUNTS[lengths[0]]}-digit numbers", lengths
        return "the numbers", lengths

    def _why_empty(self, left: Side) -> str:
        """Of a column with no digit to add. `left` holds its carry, if one could ever reach it."""
        if left or self._argument.place.columns == (1,):
            return "nothing is added up or carried here"
        numbers_added, lengths = self._added_up()
        if not lengths:
            return "nothing is added up here, and the column to its right is too small to carry"
        most = sum(self._puzzle.base**length - 1 for length in lengths)
        return f"{numbers_added} add up to at most {self._write.number(most)}"

    def _first_digit(self, left: Side, right: Side) -> str:
        """Of a total that is longer than the numbers that are added."""
        match left, right:
            case [Term(1, [name])], [Term(1, [first])] if is_carry(name):
                carry = self._argument.carries[name]
            case _:
                return ""
        numbers_added, lengths = self._added_up()
        if first != self._target or name in self._facts.narrowed or not lengths:
            return ""
        most = carry.values[-1]
        limit = self._write.number((most + 1) * self._puzzle.base**carry.column)
        grounds = self._say.recalled([first], [digit for digit in self._say.taken if 0 < digit <= most])
        if 0 in self._say.taken and first not in self._facts.leading:
            grounds.append("0 is taken")
        return sentence(f"{joined([f'{numbers_added} add up to less than {limit}', *grounds])}, so {self._conclusion}")

    def _reasons(self) -> list[str]:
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
            case deductions.TimesOne():
                return self._times_one(reason)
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
            terms = [term for term in reason.equation.left + reason.equation.right if term.unknowns]
            return ["That is false." if all(map(self._write.is_carried_out, terms)) else "No whole number fits that."]
        if self._argument.fails and reason.values[self._target] not in self._write.whole(self._target):
            return [f"No {'carry' if is_carry(self._target) else 'digit'} fits that."]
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
            too = f"the total is too {'large' if (own is reason.equation.left) == at_most else 'small'}"
            return [sentence(f"{why}, so {too}" if why else too)]
        return [*self._carry_limit(), *self._then(why, allowed)]

    def _carry_limit(self) -> list[str]:
        carry = self._facts.new_limit
        if not carry or carry.most_total // self._puzzle.base != carry.values[-1]:
            return []
        column = self._write.column_name(carry.column, carry.clue)
        return [f"The total in {column} is at most {carry.most_total}, which carries {carry.values[-1]}."]

    def _remainder(self, reason: deductions.Remainder) -> list[str]:
        term, modulus = self._write.term(reason.term), reason.modulus
        term = "the carry" if term == "carry" else term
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
        if (
            is_carry(self._target)
            and modulus not in (2, self._puzzle.base)
            and len(self._argument.place.equations) == 1
        ):
            # A remainder of a carry is hard to picture, so it is told by the terms that cause it.
            return self._then(self._multiples(reason), fitting)
        if reason.term.times == 1 and modulus == 2 and len(fitting) > 1:
            return [f"So {why}.", *self._say.but(fitting)]
        is_alone = (reason.term,) in reason.equation and len(self._argument.place.equations) == 1
        is_read_off = (reason.term.times == 1 or is_alone) and modulus == self._puzzle.base
        return self._then("" if is_read_off else why, fitting)

    def _multiples(self, reason: deductions.Remainder) -> str:
        terms = [term for term in reason.equation.left + reason.equation.right if term.unknowns and term != reason.term]
        shown = [term for term in terms if not self._write.is_carried_out(term)]
        written = listed(map(self._write.term, shown))
        if len(shown) < len(terms):
            return f"{written} can only end in {numbers(range(0, self._puzzle.base, reason.modulus), 'or')}"
        return f"{written} can only be a multiple of {reason.modulus}"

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
        if not reason.ways and not reason.spoilt:
            return [*recalled, sentence(f"that fails for {self._say.digits_left()}")]
        # The deduction may have needed less than the reader knows.
        ways = [way for way in reason.ways if all(way[name] in narrowed[name] for name in way.keys() & narrowed)]
        filled = listed(dict.fromkeys(map(self._filled, ways or reason.ways)), "or") if reason.ways else ""
        if reason.link:
            return [*recalled, *self._spoilt(reason, ways or list(reason.ways), filled)]
        if self._is_above_itself(reason):
            return [f"So {self._write.name(self._target)} is 0 with no carry, or {self._puzzle.base - 1} with one."]
        if all(len(set(self._filled(way).split(" = "))) == 1 for way in reason.ways) and reason.equation:
            # Such as 5 = 5.
            return [*recalled, f"So {self._conclusion}."]
        if len(ways) > _FEW_WAYS and (why := self._why_not_the_rest()):
            return [*recalled, sentence(f"{why}, so {self._conclusion}")]
        if not reason.equation and len(ways) == 1 and filled.startswith("("):
            return [*recalled, f"Of the digits that are left, only {self._write.values(ways[0])} will do."]
        return [*recalled, f"Only {filled} fits, so {self._conclusion}."]

    def _why_not_the_rest(self) -> str:
        """For a column with two letters, if it rules out only a few digits of one."""
        others = [name for name in self._say.open_symbols if name != self._target]
        if len(self._argument.reduced) > 1 or is_carry(self._target) or len(others) != 1:
            return ""
        lost = sorted(set(self._say.possible(self._target)) - set(self._argument.reduced[self._target]))
        needed = [self._say.fitting(others[0], {self._target: value}) for value in lost]
        if not 0 < len(lost) < _FEW_WAYS or not all(needed):
            return ""
        digits = numbers(dict.fromkeys(digit for each in needed for digit in each), "or")
        supposing = f"if {self._write.name(self._target)} were {numbers(lost, 'or')}"
        return f"{supposing}, {self._write.name(others[0])} would be {digits}, which it cannot be"

    def _is_above_itself(self, reason: deductions.Ways) -> bool:
        """Whether a letter comes down unchanged, so that the one added to it is 0 or 9."""
        ends = (0, self._puzzle.base - 1)
        match reason.equation:
            case [[Term(1, [letter]), Term(1, [carry])], [Term(_, [out])]] if is_carry(carry) and is_carry(out):
                return self._argument.reduced == {letter: ends} and len(reason.ways) == len(ends)
        return False

    def _spoilt(self, reason: deductions.Ways, ways: list[dict[str, int]], filled: str) -> list[str]:
        other = next(name for name in reason.spoilt[0] if reason.equation and name not in reason.equation.unknowns)
        left = self._write.side(self._column_for(reason, reason.spoilt[0]).left, self._facts.known)
        every = listed(sorted(set(map(self._filled, [*ways, *reason.spoilt]))), "or")
        digits = numbers(sorted({way[other] for way in reason.spoilt}), "or")
        which = f"all but {filled.replace(' or ', ' and ')}" if filled else "that"
        why = f"{self._say.by_link()}{which} would need {self._write.name(other)} to be {digits}, which is not free"
        return [
            sentence(f"{left} can only be {every}"),
            sentence(why),
            *([f"So {self._conclusion}."] if filled else []),
        ]

    def _column_for(self, reason: deductions.Ways, way: dict[str, int]) -> Equation:
        """As it is written, unless some letter of it has cancelled."""
        assert reason.equation
        column, *others = self._argument.place.equations
        return reason.equation if others or set(column.unknowns) - {*self._facts.known, *way} else column

    def _filled(self, way: dict[str, int]) -> str:
        """As the column is written if it can be, and with its total worked out."""
        reason = self._argument.reason
        assert isinstance(reason, deductions.Ways)
        values = self._facts.known | way
        if not reason.equation:
            pairs = ", ".join(self._write.state(name, (value,)) for name, value in way.items())
            return self._multiplied(values) or f"({pairs})"
        left, right = column = self._column_for(reason, way)
        is_as_written = column in self._argument.place.equations
        if sum(any(not is_carry(name) for name in term.unknowns) for term in right) > 1 or not is_as_written:
            return f"{self._write.side(left, values)} = {self._write.side(right, values)}"
        return f"{self._write.side(left, values)} = {value_of(right, values)}"

    # Reasons in a whole clue.

    def _multiplied(self, values: dict[str, int]) -> str:
        """Such as 626 × 5 = 3130. Empty for any other kind of clue, or if a digit is missing."""
        place = self._argument.place
        written = place.clue and deductions.one_digit_product(place.clue.relation, self._puzzle.base)
        if not written or place.columns or self._puzzle.base != 10:
            return ""
        words = ["".join(str(values.get(mark, mark)) for mark in word) for word in written]
        return "{} × {} = {}".format(*words) if "".join(words).isdecimal() else ""

    def _times_one(self, reason: deductions.TimesOne) -> list[str]:
        number, _, product = reason.written
        if reason.copies and self._argument.fails:
            return [f"Times 1 copies the number, and {self._write.name(self._target)} cannot have its digit."]
        if reason.copies:
            return [f"Times 1 copies the number, so {self._conclusion}."]
        if number == product:
            return self._then("only times 1 leaves a number as it is", (1,))
        allowed = tuple(value for value in self._write.whole(self._target) if value > 1)
        return self._then("times 0 would give 0 and times 1 the same number", allowed)

    def _worked_out(self, reason: deductions.WorkedOut) -> list[str]:
        total = f"{self._write.word(reason.word)} must be {self._write.number(reason.value)}"
        if reason.values and not self._argument.fails:
            total = self._multiplied(self._facts.known | reason.values) or total
        if not reason.values:
            return [
                f"{total}, which does not fit {self._write.filled(reason.word) if has_blanks(reason.word) else 'it'}."
            ]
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
        if reason.edge is None:
            return [*self._say.all_recalled(), f"Then {gap}."]
        whole = self._write.whole(self._target)
        beyond = "" if reason.edge in (whole[0], whole[-1]) else " or more" if reason.upwards else " or less"
        allowed = tuple(value for value in whole if (value < reason.edge if reason.upwards else value > reason.edge))
        # If the target is settled, what was known of it is told afterwards.
        others = self._say.all_recalled(but=self._target if len(self._argument.reduced[self._target]) < 2 else "")
        return [*others, *self._then(f"if {self._write.name(self._target)} were {reason.edge}{beyond}, {gap}", allowed)]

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
