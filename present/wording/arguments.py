"""The sentences of one deduction: the facts that it uses, its reason, and what follows."""

import re
from math import gcd

from solekey.formats.phrases import listed
from solekey.model import deductions
from solekey.model.cryptarithm import Cryptarithm
from solekey.model.deductions import Argument, Domain, Equation, Side, Term
from solekey.model.expressions import Comparison
from solekey.present.wording.notation import Notation, numbers

_IMPOSSIBLE = "That is impossible."


def sentence(text: str) -> str:
    """With a capital and a full stop. A carry keeps its small letter, or it would look like a letter of the puzzle."""
    starts_with_carry = text[0] == "c" and text[1].isdigit()
    return f"{text if starts_with_carry else text[0].upper() + text[1:]}."


class ArgumentWording:
    def __init__(self, argument: Argument, puzzle: Cryptarithm) -> None:
        self._argument = argument
        self._facts = argument.facts
        self._puzzle = puzzle
        self._write = Notation(puzzle)
        # Most reasons narrow one unknown.
        self._target = next(iter(argument.leaves), "")
        known_letters = [digit for name, digit in self._facts.known.items() if self._is_letter(name)]
        self._taken = sorted({*self._facts.taken, *known_letters})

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
                return [
                    "No short argument was found here: the cases would run to pages.",
                    f"A full search by computer shows that {self._conclusion()}.",
                ]

    # Facts and conclusions.

    def _is_letter(self, unknown: str) -> bool:
        return len(unknown) == 1 and self._puzzle.must_differ(unknown)

    def _whole(self, unknown: str) -> Domain:
        carry = self._argument.carries.get(unknown)
        return carry.values if carry else tuple(range(self._puzzle.base))

    def _state(self, unknown: str, values: Domain) -> str:
        return self._write.domain(unknown, values, self._whole(unknown))

    def _conclusion(self) -> str:
        return listed(self._state(unknown, values) for unknown, values in self._argument.leaves.items())

    def _possible(self, unknown: str) -> Domain:
        """Its values before this deduction, by the facts that are used."""
        barred = set(self._taken if self._is_letter(unknown) else ())
        if unknown in self._facts.leading:
            barred.add(0)
        return tuple(value for value in self._facts.narrowed.get(unknown, self._whole(unknown)) if value not in barred)

    def _clauses(self, unknowns: list[str], taken: list[int]) -> list[str]:
        facts = self._facts
        clauses = [self._state(name, self._simplest(name)) for name in unknowns if name in facts.narrowed]
        if leading := [name for name in unknowns if name in facts.leading and name not in facts.narrowed]:
            verb = "starts a number and" if len(leading) == 1 else "start numbers and"
            clauses.append(f"{self._write.names(leading)} {verb} cannot be 0")
        if taken:
            clauses.append(f"{numbers(taken)} {'is' if len(taken) == 1 else 'are'} taken")
        return clauses

    def _simplest(self, unknown: str) -> Domain:
        """What earlier steps leave it. Digits that are taken are left in or out, whichever is simpler to say."""
        lowest = int(unknown in self._facts.leading)
        narrowed = tuple(value for value in self._facts.narrowed[unknown] if value >= lowest or len(unknown) > 1)
        possible = self._possible(unknown)
        choices = [narrowed]
        if possible:
            choices += [tuple(value for value in narrowed if value >= possible[0])]
            choices += [tuple(value for value in narrowed if value <= possible[-1])]
        if len(possible) > 1:
            choices += [possible, tuple(value for value in narrowed if possible[0] <= value <= possible[-1])]

        def effort(values: Domain) -> float:
            """Each number is one more thing to hold in mind, and what a letter is beats what it is not."""
            state = self._state(unknown, values)
            return len(re.findall(r" \d+", state)) + 1.5 * (" not " in state)

        return min((values for values in choices if len(values) > 1 or values == narrowed), key=effort)

    def _recalled(self, unknowns: list[str], taken: list[int]) -> list[str]:
        clauses = self._clauses(unknowns, taken)
        return [f"We know that {_joined(clauses)}."] if clauses else []

    def _all_recalled(self, taken: list[int]) -> list[str]:
        return self._recalled(list(dict.fromkeys([*self._facts.narrowed, *self._facts.leading])), taken)

    def _but(self, allowed: Domain) -> list[str]:
        """What takes the target from the values that the reason allows to those that are left."""
        target, facts = self._target, self._facts
        left = self._argument.leaves[target]
        lost = [value for value in allowed if value not in left]
        whole = self._whole(target)
        if not any(value in whole for value in allowed):
            kind = "a digit" if len(target) == 1 else "that carry"
            return [f"But {kind} is from {whole[0]} to {whole[-1]}."]
        if not lost or len(left) > 1:
            return []
        taken = [digit for digit in self._taken if digit in lost and self._is_letter(target)]
        barred = [value for value in lost if value not in taken]
        clauses = self._clauses([], taken)
        if barred == [0] and target in facts.leading:
            clauses.insert(0, f"{self._write.name(target)} starts a number and cannot be 0")
        elif barred:
            clauses.insert(0, f"we know that {self._write.name(target)} is not {numbers(barred, 'or')}")
            if len(barred) > 2:
                clauses = self._clauses([target], [digit for digit in taken if digit in self._simplest(target)])
        why = _joined(clauses)
        return [f"But {why}, so {self._conclusion()}." if left else f"But {why}."]

    # Reasons in a column.

    def _solved(self, reason: deductions.Solved) -> list[str]:
        left, right = reason.equation
        if not reason.equation.unknowns:
            return [_IMPOSSIBLE]
        if not reason.values:
            return ["No whole number fits that."]
        is_plain = len(reason.values) == 1 and (Term(1, (self._target,)),) in (left, right)
        sentences = [] if is_plain else [f"So {self._write.values(reason.values)}."]
        if self._argument.fails:
            sentences += self._but((reason.values[self._target],))
        return sentences

    def _size(self, reason: deductions.Size) -> list[str]:
        write, target = self._write, self._target
        own, other = reason.equation if reason.term in reason.equation.left else reason.equation[::-1]
        rest = tuple(term for term in own if term != reason.term)
        way = "at most" if reason.at_most else "at least"

        clauses = []
        is_new_carry = any(other == (Term(1, (name,)),) for name in self._argument.new_carries)
        if any(term.unknowns for term in other) and not is_new_carry:
            clauses.append(self._reach(other, reason.at_most, reason.other_side, reason.letters_differ))
        if any(term.unknowns for term in rest) and (reason.rest or not reason.at_most):
            clauses.append(self._reach(rest, not reason.at_most, reason.rest, reason.letters_differ))

        whole, limit = self._whole(target), reason.limit
        allowed = tuple(value for value in whole if (value <= limit if reason.at_most else value >= limit))
        outcome = self._state(target, allowed) if len(allowed) == 1 else f"{write.name(target)} is {way} {limit}"
        if reason.term != Term(1, (target,)):
            outcome = f"{write.term(reason.term)} is {way} {reason.other_side - reason.rest}, and {outcome}"
        but = self._but(allowed)
        if reason.at_most and reason.other_side < reason.rest and whole[0] == 0:
            outcome, but = "the two sides cannot be equal", []
        if len(reason.term.unknowns) == 2:
            factor = next((name for name in reason.term.unknowns if name != target), target)
            least_or_most = self._possible(factor)[0 if reason.at_most else -1]
            clauses.append(self._reach((Term(1, (factor,)),), not reason.at_most, least_or_most, False))
        return [f"Now {' and '.join(clauses)}, so {outcome}." if clauses else f"So {outcome}.", *but]

    def _reach(self, side: Side, high: bool, limit: int, letters_differ: bool) -> str:
        """How far a side can go, and why no further if any digits and carries could."""
        way, facts = "at most" if high else "at least", self._facts
        claim = f"{self._write.side(side)} is {way} {limit}"
        names = Equation(side, ()).unknowns
        letters = [name for name in names if self._is_letter(name)]
        letters_differ &= len(letters) > 1
        grounds, taken = [], set[int]()
        for name in names:
            # The values that it might contribute, from the most extreme.
            best = sorted(self._possible(name), reverse=high)[: len(letters) if letters_differ else 1]
            if name in facts.narrowed and best[0] != self._whole(name)[-1 if high else 0]:
                grounds.append(f"{self._write.name(name)} is {way} {best[0]}")
            elif name in letters:
                taken.update(digit for digit in self._taken if (digit > best[-1] if high else digit < best[-1]))
        leading = [] if high else [name for name in names if name not in facts.narrowed]
        grounds += self._clauses(leading, sorted(taken))
        if letters_differ:
            grounds.append("letters differ")
        return f"{claim} (as {listed(grounds)})" if grounds and grounds != [claim] else claim

    def _remainder(self, reason: deductions.Remainder) -> list[str]:
        write, target, modulus = self._write, self._target, reason.modulus
        terms = reason.equation.left + reason.equation.right
        others = [write.term(term) for term in terms if term.unknowns and term != reason.term]
        are, term = "is" if len(others) == 1 else "are", write.term(reason.term)
        if modulus == 2:
            why = f"as {listed(others)} {are} even, {term} must be {'odd' if reason.remainder else 'even'}"
        elif modulus == self._puzzle.base:
            why = f"for the last digits to agree, {term} must end in {reason.remainder}"
        else:
            multiple = "a multiple" if len(others) == 1 else "multiples"
            need = f"leave {reason.remainder} when divided by {modulus}" if reason.remainder else "be one too"
            why = f"as {listed(others)} {are} {multiple} of {modulus}, {term} must {need}"
        if reason.remainder % gcd(reason.term.times, modulus) or not reason.fitting:
            return [sentence(why), _IMPOSSIBLE]
        state = self._state(target, reason.fitting)
        if term == write.name(target) and modulus == self._puzzle.base and len(reason.fitting) == 1:
            return [f"For the last digits to agree, {state}.", *self._but(reason.fitting)]
        if term == write.name(target) and modulus == 2:
            return [sentence(why), *self._but(reason.fitting)]
        return [sentence(f"{why}, so {state}"), *self._but(reason.fitting)]

    def _alike(self, reason: deductions.Alike) -> list[str]:
        clash = f"{self._write.names(reason.letters)} would be the same digit"
        if not self._target:
            return [f"Then {clash}."]
        allowed = tuple(value for value in self._whole(self._target) if value not in reason.values)
        supposing = f"If {self._write.name(self._target)} were {numbers(reason.values, 'or')}, {clash}"
        if not allowed:
            return [f"{supposing}."]
        return [f"{supposing}, so {self._state(self._target, allowed)}.", *self._but(allowed)]

    def _ways(self, reason: deductions.Ways) -> list[str]:
        write, place = self._write, self._argument.place
        has_letters = any(map(self._is_letter, reason.equation.unknowns)) if reason.equation else True
        sentences = self._all_recalled(self._taken if has_letters else [])
        if reason.equation:
            ways = [write.filled(reason.equation, way) for way in reason.ways]
            lead = "The only way to fill it in is" if len(ways) == 1 else "The only ways to fill it in are"
            none = "No choice of the digits that are left fits."
        else:
            ways = [self._filling(way) for way in reason.ways]
            goal = "the last digits agree" if place.columns else "it true"
            lead = f"The only choices that make {goal} are"
            none = f"No choice of the digits that are left makes {goal}."
        if not ways:
            return [*sentences, none if sentences or reason.equation or not self._facts.known else self._false()]
        if not reason.equation and len(reason.ways[0]) == 1:
            return [*sentences, f"Try each digit that is left: to make {goal}, {self._conclusion()}."]
        if not reason.equation and len(ways) == 1:
            return [*sentences, f"Trying each choice shows that only {self._write.values(reason.ways[0])} make {goal}."]
        return [*sentences, f"{lead} {listed(ways)}.", f"So {self._conclusion()}."]

    def _false(self) -> str:
        return "Then the last digits cannot agree." if self._argument.place.columns else "Then it cannot be true."

    def _filling(self, way: dict[str, int]) -> str:
        return "(" + ", ".join(f"{self._write.name(unknown)} = {value}" for unknown, value in way.items()) + ")"

    # Reasons in a whole clue.

    def _worked_out(self, reason: deductions.WorkedOut) -> list[str]:
        write = self._write
        total = f"{write.word(reason.word)} must be {write.number(reason.value)}"
        if not reason.values:
            return [f"Then {total}, which does not fit it."]
        if self._argument.fails:
            value = reason.values[self._target]
            return [f"Then {total}, so {self._state(self._target, (value,))}.", *self._but((value,))]
        return [f"Then {total}, so {self._conclusion()}."]

    def _out_of_reach(self, reason: deductions.OutOfReach) -> list[str]:
        clue = self._argument.place.clue
        assert clue and isinstance(clue.relation, Comparison)
        larger, smaller = ("left", "right") if reason.left_is_larger else ("right", "left")
        names = {"left": "the left side", "right": "the right side"}
        if clue.label[0].isupper():
            # A line of a drawing, which has no sides to see.
            names = {"left": "what is left after subtracting", "right": "its limit"}
        least, most = (f"{float(value):.6g}" if value % 1 else value for value in (reason.larger, reason.smaller))
        gap = f"{names[larger]} would be at least {least}, but {names[smaller]} at most {most}"
        sentences = self._all_recalled(list(self._facts.taken))
        if reason.edge is None:
            return [*sentences, f"Then {gap}."]
        whole = self._whole(self._target)
        beyond = "" if reason.edge in (whole[0], whole[-1]) else " or more" if reason.upwards else " or less"
        allowed = tuple(value for value in whole if (value < reason.edge if reason.upwards else value > reason.edge))
        sentences.append(f"If {self._write.name(self._target)} were {reason.edge}{beyond}, {gap}.")
        if len(self._argument.leaves[self._target]) == 1:
            return [*sentences, f"So {self._conclusion()}."]
        return [*sentences, f"So {self._state(self._target, allowed)}."]

    # Reasons that need no clue.

    def _left_over(self) -> list[str]:
        facts, target = self._facts, self._target
        narrowed = self._simplest(target) if target in facts.narrowed else self._whole(target)
        clauses = self._clauses([target], [digit for digit in self._taken if digit in narrowed])
        if target in facts.narrowed:
            clauses[0] = f"we know that {clauses[0]}"
        elif len(facts.taken) == self._puzzle.base - 1:
            clauses = ["every other digit is taken"]
        if self._argument.fails:
            return [sentence(f"{_joined(clauses)}, so no digit is left for {self._write.name(self._target)}")]
        return [sentence(f"{_joined(clauses)}, so {self._conclusion()}")]

    def _only_place(self, reason: deductions.OnlyPlace) -> list[str]:
        facts, digit = self._facts, reason.digit
        sentences = [f"There are {self._puzzle.base} letters, so one of them must be {digit}."]
        clauses = []
        if facts.known:
            have = "has another digit" if len(facts.known) == 1 else "have other digits"
            clauses.append(f"{self._write.names(facts.known)} {have}")
        if barred := [name for name in self._puzzle.letters if name in facts.narrowed or name in facts.leading]:
            clauses.append(f"we know that {self._write.names(barred)} cannot be {digit}")
        if self._argument.fails:
            return [*sentences, f"But {_joined(clauses)}."]
        return [*sentences, sentence(f"{_joined(clauses)}, so {self._conclusion()}")]

    def _reserved(self, reason: deductions.Reserved) -> list[str]:
        letters, digits = self._write.names(reason.letters), numbers(reason.digits)
        sentences = self._all_recalled(self._taken)
        if len(reason.letters) > len(reason.digits):
            return [*sentences, f"That leaves only {digits} for {letters}, which is too few."]
        sentences.append(f"Now {letters} need {digits} between them, and no other letter can have those.")
        if self._argument.fails:
            empty = next(name for name, values in self._argument.leaves.items() if not values)
            return [*sentences, f"No digit is left for {self._write.name(empty)}."]
        return [
            *sentences,
            f"That leaves {self._conclusion()}."
            if len(self._argument.leaves[self._target]) == 1
            else f"So {self._conclusion()}.",
        ]

    def _tried(self, reason: deductions.Tried) -> list[str]:
        name = self._write.name(reason.unknown)
        values = tuple(sorted(reason.values + self._argument.leaves[reason.unknown]))
        sentences = [f"No simple step is left, so try the values that {name} can still have: {numbers(values)}."]
        if self._argument.fails:
            return [*sentences, "The cases show that each is a dead end."]
        ends = "is a dead end" if len(reason.values) == 1 else "are dead ends"
        return [*sentences, f"The cases show that {numbers(reason.values)} {ends}, so {self._conclusion()}."]


def _joined(clauses: list[str]) -> str:
    """Clauses may hold lists of their own, so the last always gets a comma."""
    return clauses[0] if len(clauses) == 1 else f"{', '.join(clauses[:-1])}, and {clauses[-1]}"
