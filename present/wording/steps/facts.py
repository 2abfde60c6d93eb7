"""What one deduction takes from earlier steps and what it concludes, in words."""

from collections.abc import Iterable
from itertools import product
from math import prod

from solekey.formats.phrases import listed
from solekey.model.cryptarithm import Cryptarithm
from solekey.model.deductions import Argument, Domain, Equation, Link, Side, Term, is_carry
from solekey.present.wording.steps.notation import Notation, numbers

# With more digits than this, it is quicker to see which are taken.
_MOST_FREE_LISTED = 6


def joined(clauses: list[str]) -> str:
    """Clauses may hold lists of their own, so the last always gets a comma."""
    return clauses[0] if len(clauses) == 1 else f"{', '.join(clauses[:-1])}, and {clauses[-1]}"


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def value_of(side: Side, values: dict[str, int]) -> int:
    return sum(term.times * prod(values[name] for name in term.unknowns) for term in side)


def conclusion(argument: Argument, write: Notation) -> str:
    return listed(write.state(unknown, values) for unknown, values in argument.reduced.items())


class FactWording:
    def __init__(self, argument: Argument, puzzle: Cryptarithm) -> None:
        self._argument = argument
        self._facts = argument.facts
        self._puzzle = puzzle
        self._write = Notation(argument, puzzle)
        self._open = argument.carries.keys() - self._facts.known.keys()
        self._equation: Equation = getattr(argument.reason, "equation", None) or Equation((), ())
        self.open_symbols = [name for name in self._equation.unknowns if not is_carry(name)]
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

    def all_recalled(self, but: str = "") -> list[str]:
        names = dict.fromkeys([*self._facts.narrowed, *self._facts.leading])
        clauses = self.recalled(name for name in names if name != but)
        return [sentence(joined(clauses))] if clauses else []

    def link(self, link: Link) -> str:
        return f"{self._write.name(link.larger)} = {self._write.name(link.smaller)} + {link.gap}"

    def by_link(self) -> str:
        """The start of a sentence that uses what another column says."""
        link = self._facts.link
        if not link:
            return ""
        assert self._argument.place.clue
        source = (
            ""
            if self._facts.is_link_stated
            else f" in {self._write.column_name(link.column, self._argument.place.clue)}"
        )
        return f"as {self.link(link)}{source}, "

    def digits_left(self) -> str:
        """Those to try for its symbols, listed if they are few."""
        free = [digit for digit in self._puzzle.allowed_digits if digit not in self._facts.all_taken]
        are_letters = self.open_symbols and all(map(self._is_letter, self.open_symbols))
        if self._facts.narrowed or not are_letters or not 0 < len(free) <= _MOST_FREE_LISTED:
            return "every digit left"
        return f"the digits left ({', '.join(map(str, free))})"

    def fitting(self, symbol: str, values: dict[str, int]) -> list[int]:
        """The digits, free or not, with which the equation holds once its other symbols have these values."""
        carries = [name for name in self._equation.unknowns if is_carry(name)]
        found = set()
        for digit, *carried in product(self._write.whole(symbol), *map(self.possible, carries)):
            filled = values | dict(zip(carries, carried)) | {symbol: digit}
            if value_of(self._equation.left, filled) == value_of(self._equation.right, filled):
                found.add(digit)
        return sorted(found)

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
        if all(map(self.possible, names)):
            # The reader may know more than the deduction needed, and a looser bound would look like a slip.
            plain = value_of(side, {name: self.possible(name)[-1 if high else 0] for name in names})
            limit = min(limit, plain) if high else max(limit, plain)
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
                taken |= beyond.intersection(self.taken, self._facts.narrowed.get(name, beyond))
                beyond -= taken
            if beyond:
                limited.append(name)
        grounds = self.recalled(limited, sorted(taken))
        if claim in grounds:
            return claim
        if side == (Term(1, (names[0],)),) and names[0] in self._facts.narrowed and grounds and not taken:
            # What is known of it says more than its limit would.
            return joined(grounds)
        return f"{claim} ({joined(grounds)})" if grounds else claim
