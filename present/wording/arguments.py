"""The sentences of one deduction: the facts that it uses, its reason, and what follows."""

from math import gcd

from solekey.formats.phrases import listed
from solekey.model import deductions
from solekey.model.cryptarithm import Cryptarithm
from solekey.model.deductions import Argument, Domain, Term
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
        clauses = [self._state(name, facts.narrowed[name]) for name in unknowns if name in facts.narrowed]
        if leading := [name for name in unknowns if name in facts.leading]:
            verb = "starts a number and so is" if len(leading) == 1 else "start numbers and so are"
            clauses.append(f"{self._write.names(leading)} {verb} not 0")
        if taken:
            clauses.append(f"{numbers(taken)} {'is' if len(taken) == 1 else 'are'} taken")
        return clauses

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
        if not lost:
            return []
        narrowed = facts.narrowed.get(target, whole)
        taken = [digit for digit in self._taken if digit in lost and digit in narrowed and self._is_letter(target)]
        explains = any(value not in narrowed or (value == 0 and target in facts.leading) for value in lost)
        why = _joined(self._clauses([target] if explains else [], taken))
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
        way, opposite = ("at most", "at least") if reason.at_most else ("at least", "at most")

        # Whether each other unknown counts with its largest value, or its smallest.
        ends = {name: reason.at_most for term in other for name in term.unknowns}
        ends |= {name: not reason.at_most for term in own for name in term.unknowns if name != target}
        taken = sorted({digit for name, high in ends.items() for digit in self._taken_at_end(name, high, reason)})
        sentences = self._recalled(list(ends), taken)

        clauses = []
        # A lone unknown whose limit was just recalled, or is that of any digit, needs no second mention.
        if any(term.unknowns for term in other):
            clauses.append(f"{write.side(other)} is {way} {reason.other_side}")
        if any(term.unknowns for term in rest) and (reason.rest or not reason.at_most):
            clauses.append(f"{write.side(rest)} is {opposite} {reason.rest}")
        outcome = f"{write.name(target)} is {way} {reason.limit}"
        if reason.term != Term(1, (target,)):
            outcome = f"{write.term(reason.term)} is {way} {reason.other_side - reason.rest}, and {outcome}"
        whole = self._whole(target)
        allowed = tuple(
            value for value in whole if (value <= reason.limit if reason.at_most else value >= reason.limit)
        )
        if len(allowed) == 1:
            outcome = outcome.removesuffix(f" is {way} {reason.limit}") + f" = {reason.limit}"
        if reason.at_most and reason.other_side < reason.rest and whole[0] == 0:
            return [*sentences, *self._sizes(clauses, "the two sides cannot be equal", reason)]
        return [*sentences, *self._sizes(clauses, outcome, reason), *self._but(allowed)]

    def _sizes(self, clauses: list[str], outcome: str, reason: deductions.Size) -> list[str]:
        if not clauses:
            return [f"So {outcome}."]
        opening = "As letters differ," if reason.letters_differ else "Now"
        return [f"{opening} {' and '.join(clauses)}, so {outcome}."]

    def _taken_at_end(self, unknown: str, high: bool, reason: deductions.Size) -> list[int]:
        """The taken digits that keep an unknown from being larger, or smaller."""
        possible = self._possible(unknown)
        if not self._is_letter(unknown) or not possible:
            return []
        if reason.letters_differ:
            return self._taken
        narrowed = self._facts.narrowed.get(unknown, self._whole(unknown))
        beyond = [value for value in narrowed if (value > possible[-1] if high else value < possible[0])]
        return [digit for digit in self._taken if digit in beyond]

    def _remainder(self, reason: deductions.Remainder) -> list[str]:
        write, target, modulus = self._write, self._target, reason.modulus
        terms = reason.equation.left + reason.equation.right
        others = [write.term(term) for term in terms if term.unknowns and term != reason.term]
        are, term = "is" if len(others) == 1 else "are", write.term(reason.term)
        if modulus == 2:
            why = f"{listed(others)} {are} even, so {term} must be {'odd' if reason.remainder else 'even'}"
        elif modulus == self._puzzle.base:
            why = f"both sides end in the same digit, so {term} must end in {reason.remainder}"
        else:
            multiple = "a multiple" if len(others) == 1 else "multiples"
            need = f"leave {reason.remainder} when divided by {modulus}" if reason.remainder else "be one too"
            why = f"{listed(others)} {are} {multiple} of {modulus}, so {term} must {need}"
        if reason.remainder % gcd(reason.term.times, modulus) or not reason.fitting:
            return [sentence(why), _IMPOSSIBLE]
        state = self._state(target, reason.fitting)
        if term == write.name(target) and modulus == self._puzzle.base and len(reason.fitting) == 1:
            return [f"Both sides end in the same digit, so {state}.", *self._but(reason.fitting)]
        if term == write.name(target) and state.endswith(("odd", "even")):
            return [sentence(why), *self._but(reason.fitting)]
        return [sentence(f"{why}, which means that {state}"), *self._but(reason.fitting)]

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
            ways = [write.equation(reason.equation, way) for way in reason.ways]
            lead = "The only way to fill it in is" if len(ways) == 1 else "The only ways to fill it in are"
            none = "No choice of the digits that are left fits."
        else:
            ways = [self._filling(way) for way in reason.ways]
            goal = "the last digits agree" if place.columns else "it true"
            lead = f"Trying each choice shows that what makes {goal} is only"
            none = f"No choice of the digits that are left makes {goal}."
        if not ways:
            return [*sentences, none if sentences or reason.equation or not self._facts.known else self._false()]
        if not reason.equation and len(reason.ways[0]) == 1:
            return [*sentences, f"Trying each digit to make {goal} shows that {self._conclusion()}."]
        return [*sentences, f"{lead} {listed(ways, 'or')}.", f"So {self._conclusion()}."]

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
        return [
            *sentences,
            f"If {self._write.name(self._target)} were {reason.edge}{beyond}, {gap}.",
            f"So {self._conclusion()}.",
        ]

    # Reasons that need no clue.

    def _left_over(self) -> list[str]:
        clauses = self._clauses([self._target], self._taken)
        if self._argument.fails:
            return [sentence(f"{_joined(clauses)}, so no digit is left for {self._write.name(self._target)}")]
        return [sentence(f"{_joined(clauses)}, so {self._conclusion()}")]

    def _only_place(self, reason: deductions.OnlyPlace) -> list[str]:
        facts, digit = self._facts, reason.digit
        sentences = [f"There are {self._puzzle.base} letters, so one of them must be {digit}."]
        clauses = [f"{self._write.values(facts.known)}"] if facts.known else []
        if barred := [name for name in self._puzzle.letters if name in facts.narrowed or name in facts.leading]:
            clauses.append(f"{self._write.names(barred)} cannot be {digit}")
        outcome = "none of them can" if self._argument.fails else self._conclusion()
        return [*sentences, f"We know that {_joined(clauses)}, so {outcome}."]

    def _reserved(self, reason: deductions.Reserved) -> list[str]:
        letters, digits = self._write.names(reason.letters), numbers(reason.digits)
        sentences = self._all_recalled(self._taken)
        if len(reason.letters) > len(reason.digits):
            return [*sentences, f"That leaves only {digits} for {letters}, which is too few."]
        sentences.append(f"So {letters} need {digits} between them, and no other letter can have those.")
        if self._argument.fails:
            empty = next(name for name, values in self._argument.leaves.items() if not values)
            return [*sentences, f"No digit is left for {self._write.name(empty)}."]
        return [*sentences, f"Then {self._conclusion()}."]

    def _tried(self, reason: deductions.Tried) -> list[str]:
        name = self._write.name(reason.unknown)
        values = tuple(sorted(reason.values + self._argument.leaves[reason.unknown]))
        sentences = self._recalled([reason.unknown], self._taken)
        sentences.append(f"No simple step is left, so try each value of {name}: {numbers(values, 'or')}.")
        if self._argument.fails:
            return [*sentences, "Each leads to a dead end."]
        leads = "leads to a dead end" if len(reason.values) == 1 else "lead to dead ends"
        return [
            *sentences,
            f"Trying {numbers(reason.values)} {leads.replace('lead ', 'leads ')}, so {self._conclusion()}.",
        ]


def _joined(clauses: list[str]) -> str:
    """Clauses may hold lists of their own, so the last always gets a comma."""
    return clauses[0] if len(clauses) == 1 else f"{', '.join(clauses[:-1])}, and {clauses[-1]}"
