"""The sentences of one deduction: the facts that it uses, its reason, and what follows."""

from solekey.formats.phrases import listed
from solekey.model import deductions
from solekey.model.cryptarithm import Cryptarithm
from solekey.model.deductions import Argument, Term
from solekey.model.expressions import Comparison
from solekey.present.wording.steps.facts import FactWording, joined
from solekey.present.wording.steps.notation import Notation, numbers
from solekey.present.wording.steps.subtractions import as_difference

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
            case deductions.Searched() if self._facts.narrowed:
                return self._searched_among()
            case deductions.Searched():
                return [
                    "No short argument was found here: the cases would run to pages.",
                    f"A full search by computer shows that {self._say.conclusion()}.",
                ]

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
            sentences += self._say.but((reason.values[self._target],))
        return sentences

    def _size(self, reason: deductions.Size) -> list[str]:
        write, target = self._write, self._target
        own, other = reason.equation if reason.term in reason.equation.left else reason.equation[::-1]
        rest = tuple(term for term in own if term != reason.term)
        way = "at most" if reason.at_most else "at least"

        clauses = []
        is_new_carry = any(other == (Term(1, (name,)),) for name in self._argument.new_carries)
        if any(term.unknowns for term in other) and not is_new_carry:
            clauses.append(self._say.reach(other, reason.at_most, reason.other_side, reason.letters_differ))
        if any(term.unknowns for term in rest) and (reason.rest or not reason.at_most):
            clauses.append(self._say.reach(rest, not reason.at_most, reason.rest, reason.letters_differ))

        whole, limit = self._say.whole(target), reason.limit
        allowed = tuple(value for value in whole if (value <= limit if reason.at_most else value >= limit))
        outcome = self._say.state(target, allowed) if len(allowed) == 1 else f"{write.name(target)} is {way} {limit}"
        if reason.term != Term(1, (target,)):
            outcome = f"{write.term(reason.term)} is {way} {reason.other_side - reason.rest}, and {outcome}"
        but = self._say.but(allowed)
        if reason.at_most and reason.other_side < reason.rest and whole[0] == 0:
            outcome, but = "the two sides cannot be equal", []
        if len(reason.term.unknowns) == 2:
            factor = next((name for name in reason.term.unknowns if name != target), target)
            least_or_most = self._say.possible(factor)[0 if reason.at_most else -1]
            clauses.append(self._say.reach((Term(1, (factor,)),), not reason.at_most, least_or_most, False))
        return [f"Now {' and '.join(clauses)}, so {outcome}." if clauses else f"So {outcome}.", *but]

    def _remainder(self, reason: deductions.Remainder) -> list[str]:
        write, target, modulus = self._write, self._target, reason.modulus
        terms = reason.equation.left + reason.equation.right
        others = [write.term(term) for term in terms if term.unknowns and term != reason.term]
        are = "is" if len(others) == 1 else "are"
        term = write.term(reason.term)
        if modulus == 2:
            why = f"as {listed(others)} {are} even, {term} must be {'odd' if reason.remainder else 'even'}"
        elif modulus == self._puzzle.base:
            why = f"for the last digits to agree, {term} must end in {reason.remainder}"
        else:
            multiple = "a multiple" if len(others) == 1 else "multiples"
            need = f"leave {reason.remainder} when divided by {modulus}" if reason.remainder else "be one too"
            why = f"as {listed(others)} {are} {multiple} of {modulus}, {term} must {need}"
        fitting = tuple(
            value for value in self._say.whole(target) if reason.term.times * value % modulus == reason.remainder
        )
        if not fitting:
            return [sentence(why), *(self._say.but(()) if self._puzzle.digits else [_IMPOSSIBLE])]
        state = self._say.state(target, fitting)
        if term == write.name(target) and modulus == self._puzzle.base and len(fitting) == 1:
            return [f"For the last digits to agree, {state}.", *self._say.but(fitting)]
        if term == write.name(target) and modulus == 2 and len(fitting) > 1:
            return [sentence(why), *self._say.but(fitting)]
        return [sentence(f"{why}, so {state}"), *self._say.but(fitting)]

    def _alike(self, reason: deductions.Alike) -> list[str]:
        clash = f"{self._write.names(reason.letters)} would be the same digit"
        if not self._target:
            return [f"Then {clash}."]
        allowed = tuple(value for value in self._say.whole(self._target) if value not in reason.values)
        supposing = f"If {self._write.name(self._target)} were {numbers(reason.values, 'or')}, {clash}"
        if not allowed:
            return [f"{supposing}."]
        return [f"{supposing}, so {self._say.state(self._target, allowed)}.", *self._say.but(allowed)]

    def _ways(self, reason: deductions.Ways) -> list[str]:
        write, place = self._write, self._argument.place
        taken = self._say.taken_from(reason.equation.unknowns) if reason.equation else self._say.taken
        sentences = self._say.all_recalled(taken)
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
            rests_on_known_digits = self._facts.known and not sentences and not reason.equation
            return [self._false()] if rests_on_known_digits else [*sentences, none]
        if not reason.equation and len(reason.ways[0]) == 1:
            return [*sentences, f"Try each digit that is left: to make {goal}, {self._say.conclusion()}."]
        if not reason.equation and len(ways) == 1:
            return [*sentences, f"Trying each choice shows that only {self._write.values(reason.ways[0])} make {goal}."]
        return [*sentences, f"{lead} {listed(ways)}.", f"So {self._say.conclusion()}."]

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
            return [f"Then {total}, so {self._say.state(self._target, (value,))}.", *self._say.but((value,))]
        return [f"Then {total}, so {self._say.conclusion()}."]

    def _out_of_reach(self, reason: deductions.OutOfReach) -> list[str]:
        clue = self._argument.place.clue
        assert clue and isinstance(clue.relation, Comparison)
        larger, smaller = ("left", "right") if reason.left_is_larger else ("right", "left")
        names = {"left": "the left side", "right": "the right side"}
        if self._puzzle.drawn and clue.relation.sign != "=":
            # A drawing compares numbers without writing two sides.
            names = {"left": "what is left after subtracting", "right": "its limit"}
            if self._puzzle.base == 10:
                names["left"] = as_difference(clue.relation.left, self._write) or "the left side"
                names["right"] = as_difference(clue.relation.right, self._write) or "its limit"
        least, most = (f"{float(value):.6g}" if value % 1 else value for value in (reason.larger, reason.smaller))
        gap = f"{names[larger]} would be at least {least}, but {names[smaller]} at most {most}"
        if names[larger] == str(least):
            gap = f"{names[smaller]} would be at most {most}, which is less than {least}"
        elif names[smaller] == str(most):
            gap = f"{names[larger]} would be at least {least}, which is too large for {most}"
        sentences = self._say.all_recalled(list(self._facts.taken))
        if reason.edge is None:
            return [*sentences, f"Then {gap}."]
        whole = self._say.whole(self._target)
        beyond = " or more" if reason.upwards else " or less"
        if reason.edge in (whole[0], whole[-1]):
            beyond = ""
        allowed = tuple(value for value in whole if (value < reason.edge if reason.upwards else value > reason.edge))
        sentences.append(f"If {self._write.name(self._target)} were {reason.edge}{beyond}, {gap}.")
        if len(self._argument.reduced[self._target]) == 1:
            return [*sentences, f"So {self._say.conclusion()}."]
        return [*sentences, f"So {self._say.state(self._target, allowed)}."]

    # Reasons that need no clue.

    def _left_over(self) -> list[str]:
        facts, target = self._facts, self._target
        left = facts.narrowed.get(target, self._say.whole(target))
        taken = [digit for digit in self._say.taken if digit in left]
        if target in facts.narrowed:
            left = tuple(digit for digit in left if digit or target not in facts.leading)
            clauses = [f"we know that {self._say.state(target, left)}", *self._say.clauses([], taken)]
        elif len(left) == 1 and not taken and not self._argument.fails:
            clauses = ["the rules allow only one digit"]
        elif len(taken) == len(left) - 1 and not self._argument.fails:
            clauses = ["every other digit is taken"]
        else:
            clauses = self._say.clauses([target], taken)
        if self._argument.fails:
            return [sentence(f"{joined(clauses)}, so no digit is left for {self._write.name(self._target)}")]
        return [sentence(f"{joined(clauses)}, so {self._say.conclusion()}")]

    def _only_place(self, reason: deductions.OnlyPlace) -> list[str]:
        facts, digit = self._facts, reason.digit
        sentences = [f"There are {len(self._puzzle.letters)} letters, so one of them must be {digit}."]
        clauses = []
        if facts.known:
            have = "has another digit" if len(facts.known) == 1 else "have other digits"
            clauses.append(f"{self._write.names(facts.known)} {have}")
        if barred := [name for name in self._puzzle.letters if name in facts.narrowed or name in facts.leading]:
            clauses.append(f"we know that {self._write.names(barred)} cannot be {digit}")
        if self._argument.fails:
            return [*sentences, f"But {joined(clauses)}."]
        return [*sentences, sentence(f"{joined(clauses)}, so {self._say.conclusion()}")]

    def _reserved(self, reason: deductions.Reserved) -> list[str]:
        letters, digits = self._write.names(reason.letters), numbers(reason.digits)
        sentences = self._say.all_recalled(self._say.taken)
        if len(reason.letters) > len(reason.digits):
            return [*sentences, f"That leaves only {digits} for {letters}, which is too few."]
        sentences.append(f"Now {letters} need {digits} between them, and no other letter can have those.")
        if self._argument.fails:
            empty = next(name for name, values in self._argument.reduced.items() if not values)
            return [*sentences, f"No digit is left for {self._write.name(empty)}."]
        if len(self._argument.reduced[self._target]) == 1:
            return [*sentences, f"That leaves {self._say.conclusion()}."]
        return [*sentences, f"So {self._say.conclusion()}."]

    def _tried(self, reason: deductions.Tried) -> list[str]:
        name = self._write.name(reason.unknown)
        left = self._argument.reduced[reason.unknown]
        # A hint may try only some of them.
        if len(left) > 1:
            tried = f"{name} = {numbers(reason.values, 'or')}"
            return [f"Trying {tried} leads to a dead end, as shown below, so {self._say.conclusion()}."]
        values = tuple(sorted(reason.values + left))
        sentences = [f"No simple step is left, so try the values that {name} can still have: {numbers(values)}."]
        if self._argument.fails:
            return [*sentences, "The cases show that each is a dead end."]
        ends = "is a dead end" if len(reason.values) == 1 else "are dead ends"
        return [*sentences, f"The cases show that {numbers(reason.values)} {ends}, so {self._say.conclusion()}."]

    def _searched_among(self) -> list[str]:
        name, narrowed = self._write.name(self._target), self._facts.narrowed[self._target]
        clauses = self._say.clauses([], [digit for digit in self._say.taken if digit in narrowed])
        if 0 in narrowed and self._target in self._facts.leading:
            clauses.insert(0, f"{name} starts a number")
        why = f"as {joined(clauses)}, " if clauses else ""
        left = numbers(self._say.possible(self._target), "or")
        return [
            sentence(f"{why}that leaves {left} for {name}, and no short argument tells which"),
            f"A full search by computer shows that {self._say.conclusion()}.",
        ]
