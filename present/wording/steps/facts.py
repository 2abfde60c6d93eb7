"""What one deduction takes from earlier steps and what it concludes, in words."""

import re

from solekey.formats.phrases import listed
from solekey.model.cryptarithm import Cryptarithm
from solekey.model.deductions import Argument, Domain, Equation, Side, is_carry
from solekey.present.wording.steps.notation import Notation, is_run, numbers


def joined(clauses: list[str]) -> str:
    """Clauses may hold lists of their own, so the last always gets a comma."""
    return clauses[0] if len(clauses) == 1 else f"{', '.join(clauses[:-1])}, and {clauses[-1]}"


class FactWording:
    def __init__(self, argument: Argument, puzzle: Cryptarithm) -> None:
        self._argument = argument
        self._facts = argument.facts
        self._puzzle = puzzle
        self._write = Notation(puzzle)
        # Most reasons narrow one unknown.
        self.target = next(iter(argument.reduced), "")
        known_letters = [digit for name, digit in self._facts.known.items() if self.is_letter(name)]
        self.taken = sorted({*self._facts.taken, *known_letters})

    def is_letter(self, unknown: str) -> bool:
        return not is_carry(unknown) and self._puzzle.must_differ(unknown)

    def whole(self, unknown: str) -> Domain:
        carry = self._argument.carries.get(unknown)
        return carry.values if carry else tuple(self._puzzle.allowed_digits)

    def state(self, unknown: str, values: Domain) -> str:
        return self._write.domain(unknown, values, self.whole(unknown))

    def conclusion(self) -> str:
        return listed(self.state(unknown, values) for unknown, values in self._argument.reduced.items())

    def possible(self, unknown: str) -> Domain:
        """Its values before this deduction, by the facts that are used."""
        barred = set(self.taken if self.is_letter(unknown) else ())
        if unknown in self._facts.leading:
            barred.add(0)
        return tuple(value for value in self._facts.narrowed.get(unknown, self.whole(unknown)) if value not in barred)

    def clauses(self, unknowns: list[str], taken: list[int]) -> list[str]:
        facts = self._facts
        clauses = [self.state(name, self.simplest(name)) for name in unknowns if name in facts.narrowed]
        if leading := [name for name in unknowns if name in facts.leading and name not in facts.narrowed]:
            verb = "starts a number and" if len(leading) == 1 else "start numbers and"
            clauses.append(f"{self._write.names(leading)} {verb} cannot be 0")
        if taken:
            clauses.append(f"{numbers(taken)} {'is' if len(taken) == 1 else 'are'} taken")
        return clauses

    def simplest(self, unknown: str) -> Domain:
        """What earlier steps leave it. Digits that are taken are left in or out, whichever is simpler to say."""
        narrowed = self._facts.narrowed[unknown]
        if unknown in self._facts.leading:
            narrowed = tuple(value for value in narrowed if value != 0)
        possible = self.possible(unknown)
        choices = [narrowed]
        if possible:
            choices += [tuple(value for value in narrowed if value >= possible[0])]
            choices += [tuple(value for value in narrowed if value <= possible[-1])]
        if len(possible) > 1:
            choices += [possible, tuple(value for value in narrowed if possible[0] <= value <= possible[-1])]

        def effort(values: Domain) -> float:
            """Each number is one more thing to hold in mind, and what a letter is beats what it is not."""
            state = self.state(unknown, values)
            count = len(re.findall(r" \d+", state))
            return count + 1.5 if " not " in state else count

        return min((values for values in choices if len(values) > 1 or values == narrowed), key=effort)

    def taken_from(self, unknowns: list[str]) -> list[int]:
        """The taken digits that one of these might otherwise have, going by what is said of it."""
        letters = filter(self.is_letter, unknowns)
        stated = [self.simplest(name) if name in self._facts.narrowed else self.whole(name) for name in letters]
        return [digit for digit in self.taken if any(digit in values for values in stated)]

    def _barring(self, unknown: str, barred: list[int]) -> str:
        """The simplest fact that keeps it from these values."""
        simplest = self.simplest(unknown)
        if len(barred) > 1 and (is_run(simplest) or len(simplest) == 2) and set(simplest).isdisjoint(barred):
            return self.state(unknown, simplest)
        return f"{self._write.name(unknown)} is not {numbers(barred, 'or')}"

    def all_recalled(self, taken: list[int]) -> list[str]:
        unknowns = list(dict.fromkeys([*self._facts.narrowed, *self._facts.leading]))
        clauses = self.clauses(unknowns, taken)
        return [f"We know that {joined(clauses)}."] if clauses else []

    def but(self, allowed: Domain) -> list[str]:
        """What takes the target from the values that the reason allows to those that are left."""
        target, facts = self.target, self._facts
        left = self._argument.reduced[target]
        whole = self.whole(target)
        lost = [value for value in allowed if value in whole and value not in left]
        if not any(value in whole for value in allowed):
            kind = "that carry" if is_carry(target) else "a digit"
            values = f"from {whole[0]} to {whole[-1]}" if is_run(whole) else numbers(whole, "or")
            return [f"But {kind} is {values}."]
        if not lost or len(left) > 1:
            return []
        taken = [digit for digit in self.taken if digit in lost and self.is_letter(target)]
        barred = [value for value in lost if value not in taken]
        clauses = self.clauses([], taken)
        if barred == [0] and target in facts.leading:
            clauses.insert(0, f"{self._write.name(target)} starts a number and cannot be 0")
        elif barred:
            clauses.insert(0, f"we know that {self._barring(target, barred)}")
        why = joined(clauses)
        return [f"But {why}, so {self.conclusion()}." if left else f"But {why}."]

    def reach(self, side: Side, high: bool, limit: int, letters_differ: bool) -> str:
        """How far a side can go, and why no further if any digits and carries could."""
        way, facts = "at most" if high else "at least", self._facts
        claim = f"{self._write.side(side)} is {way} {limit}"
        names = Equation(side, ()).unknowns
        letters = [name for name in names if self.is_letter(name)]
        letters_differ &= len(letters) > 1
        grounds, taken = [], set[int]()
        for name in names:
            # The values that it might contribute, from the most extreme.
            best = sorted(self.possible(name), reverse=high)[: len(letters) if letters_differ else 1]
            beyond = [value for value in self.whole(name) if (value > best[-1] if high else value < best[-1])]
            beyond = [value for value in beyond if value not in best]
            if name in facts.narrowed and set(self.simplest(name)).isdisjoint(beyond):
                # What is known of it says it all.
                if beyond:
                    bound = f"{self._write.name(name)} is {way} {best[0]}"
                    grounds.append(bound if len(best) == 1 else self.state(name, self.simplest(name)))
                continue
            its_taken = [digit for digit in beyond if digit in self.taken and name in letters]
            taken.update(its_taken)
            barred = [value for value in beyond if value not in its_taken]
            if name in facts.narrowed and barred:
                grounds.append(self._barring(name, barred))
        leading = [] if high else [name for name in names if name not in facts.narrowed]
        grounds += self.clauses(leading, sorted(taken))
        if letters_differ:
            grounds.append("letters differ")
        return f"{claim} (as {joined(grounds)})" if grounds and grounds != [claim] else claim
