"""What one deduction takes from earlier steps and what it concludes, in words."""

from collections.abc import Iterable

from solekey.formats.phrases import listed
from solekey.model.cryptarithm import Cryptarithm
from solekey.model.deductions import Argument, Domain, Equation, Side, Term, is_carry
from solekey.present.wording.steps.notation import Notation, numbers


def joined(clauses: list[str]) -> str:
    """Clauses may hold lists of their own, so the last always gets a comma."""
    return clauses[0] if len(clauses) == 1 else f"{', '.join(clauses[:-1])}, and {clauses[-1]}"


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def conclusion(argument: Argument, write: Notation) -> str:
    return listed(write.state(unknown, values) for unknown, values in argument.reduced.items())


class FactWording:
    def __init__(self, argument: Argument, puzzle: Cryptarithm) -> None:
        self._argument = argument
        self._facts = argument.facts
        self._puzzle = puzzle
        self._write = Notation(argument, puzzle)
        self._open = argument.carries.keys() - self._facts.known.keys()
        # Most reasons narrow one unknown.
        self.target = next(iter(argument.reduced), "")
        known_letters = [digit for name, digit in self._facts.known.items() if self._is_letter(name)]
        self.taken = sorted({*self._facts.taken, *known_letters})

    def _is_letter(self, unknown: str) -> bool:
        return not is_carry(unknown) and self._puzzle.must_differ(unknown)

    def possible(self, unknown: str) -> Domain:
        """Its values before this deduction, by the facts that are used."""
        barred = set(self.taken if self._is_letter(unknown) else ())
        if unknown in self._facts.leading:
            barred.add(0)
        earlier = self._facts.narrowed.get(unknown, self._write.whole(unknown))
        return tuple(value for value in earlier if value not in barred)

    def recalled(self, unknowns: Iterable[str], taken: Iterable[int] = ()) -> list[str]:
        """A clause for each thing that is known of these, and for the digits that are taken."""
        facts, unknowns = self._facts, list(unknowns)
        clauses = [self._write.state(name, facts.narrowed[name]) for name in unknowns if facts.narrowed.get(name)]
        if leading := [name for name in unknowns if name in facts.leading and 0 in facts.narrowed.get(name, (0,))]:
            clauses.append(f"{self._write.names(leading)} cannot be 0")
        if taken := list(taken):
            clauses.append(f"{numbers(taken)} {'is' if len(taken) == 1 else 'are'} taken")
        return clauses

    def all_recalled(self) -> list[str]:
        clauses = self.recalled(dict.fromkeys([*self._facts.narrowed, *self._facts.leading]))
        return [sentence(joined(clauses))] if clauses else []

    def but(self, allowed: Domain) -> list[str]:
        """What takes the target from the values that the reason allows to those that are left."""
        target, left = self.target, self._argument.reduced[self.target]
        lost = [value for value in allowed if value in self._write.whole(target) and value not in left]
        if not left and not lost:
            return ["That is impossible."]
        if not lost or len(left) > 1:
            return []
        open_to_it = set(self._facts.narrowed.get(target, lost)).intersection(lost)
        taken = [digit for digit in self.taken if digit in open_to_it and self._is_letter(target)]
        why = joined(self.recalled([target] if len(taken) < len(lost) else [], taken))
        return [f"But {why}, so {conclusion(self._argument, self._write)}." if left else f"But {why}."]

    def reach(self, side: Side, high: bool, limit: int) -> str:
        """How far the unknown terms of a side can go, and why no further if any digits could."""
        names = Equation(side, ()).unknowns
        # Where the carry out is open, it is the column's total that counts.
        if not any(self._write.is_carried_out(Term(1, (name,))) for name in self._open):
            limit -= sum(term.times for term in side if not term.unknowns)
            side = tuple(term for term in side if term.unknowns)
        written = self._write.side(side)
        claim = f"{'the carry' if written == 'carry' else written} is {'at most' if high else 'at least'} {limit}"
        letters = list(filter(self._is_letter, names))
        limited, taken = [], set[int]()
        for name in names:
            # The values that it would have at the extreme, if nothing were known.
            best = sorted(self.possible(name), reverse=high)[: max(len(letters), 1)]
            edge = best[-1] if best else 0
            beyond = {value for value in self._write.whole(name) if (value > edge if high else value < edge)} - set(
                best
            )
            if name in letters:
                taken |= beyond.intersection(self.taken)
            if beyond - taken:
                limited.append(name)
        grounds = self.recalled(limited, sorted(taken))
        if claim in grounds:
            return claim
        if side == (Term(1, (names[0],)),) and names[0] in self._facts.narrowed and grounds and not taken:
            # What is known of it says more than its limit would.
            return joined(grounds)
        return f"{claim} ({joined(grounds)})" if grounds else claim
