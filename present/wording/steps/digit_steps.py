"""A cryptarithm's step in words: where to look, why there, and the reasoning."""

from collections.abc import Iterator
from dataclasses import replace

from solekey.formats.phrases import listed
from solekey.model import deductions
from solekey.model.assertions import Clue
from solekey.model.cryptarithm import Cryptarithm
from solekey.model.deductions import Argument, Carry, CluePart, Equation, Term
from solekey.model.expressions import Comparison
from solekey.model.steps import Case, Step
from solekey.present.wording.steps.arguments import ArgumentWording, sentence
from solekey.present.wording.steps.notation import Notation, columns_name
from solekey.present.wording.steps.subtractions import as_addition

# In characters. A longer one is not written out again at each step.
_LONGEST_ADDITION = 70
_NUDGES: dict[type, str] = {
    deductions.Solved: "so much is known there that the rest can be worked out",
    deductions.Size: "think how large or small each side can be",
    deductions.Remainder: "think what the last digit can be",
    deductions.Alike: "two different letters must not come out the same",
    deductions.Ways: "there are only a few ways to fill it in",
    deductions.WorkedOut: "one side is known, so the other can be worked out",
    deductions.OutOfReach: "think how large or small the numbers can be",
    deductions.LeftOver: "see which digits are still free for it",
    deductions.OnlyPlace: "every digit must be used, and one of them has only one place left",
    deductions.Reserved: "a few letters need some digits between them, which leaves less for the others",
    deductions.Tried: "try each value that it can have, and see which ones lead to a dead end",
}


class StepWording:
    def __init__(self, puzzle: Cryptarithm) -> None:
        self._puzzle = puzzle
        self._write = Notation(puzzle)

    def worded(self, step: Step) -> Step:
        arguments: tuple[Argument, ...] = step.reason
        cases = tuple(Case(case.suppose, tuple(map(self.worded, case.steps))) for case in step.cases)
        because = " ".join(self._reasoning(arguments))
        return replace(
            step, where=self._where(arguments[-1]), nudge=self._nudge(arguments), because=because, cases=cases
        )

    def _where(self, argument: Argument) -> str:
        reason = argument.reason
        if argument.place.clue and self._says_zero(argument.place):
            return self._write.clue(argument.place.clue)
        if argument.place.clue:
            return self._write.place(argument.place)
        if isinstance(reason, deductions.Tried):
            return f"the {'carry' if argument.carries else 'possible digits for'} {self._write.name(reason.unknown)}"
        if isinstance(reason, deductions.Searched):
            if argument.facts.narrowed:
                return f"the possible digits for {self._write.names(argument.reduced)}"
            return "the whole puzzle"
        if isinstance(reason, deductions.LeftOver):
            return f"the digits that are left for {self._write.names(argument.reduced)}"
        return "the digits that are left"

    def _nudge(self, arguments: tuple[Argument, ...]) -> str:
        last = arguments[-1]
        if isinstance(last.reason, deductions.Searched):
            first = self._write.name(next(iter(last.reduced)))
            if last.facts.narrowed:
                start = self._where(arguments[0])
                return f"Start with {start}, and rule out some digits for {first}. The rest must be tried one by one."
            return f"No short argument was found, so try values for {first}, on which much of the puzzle depends."
        why = _NUDGES[type(last.reason)]
        if isinstance(last.reason, deductions.Remainder) and last.reason.modulus == 2:
            why = "think what is odd and what is even"
        if any(isinstance(each.reason, deductions.Tried) for each in arguments[:-1]):
            why = "you will have to try some cases on the way"
        earlier = [each for each in arguments if each.place.clue and each.place != last.place]
        if earlier:
            return f"Start with {self._where(earlier[0])}, and work towards {self._where(last)}: {why}."
        return f"Look at {self._where(last)}: {why}."

    def _reasoning(self, arguments: tuple[Argument, ...]) -> Iterator[str]:
        # A hint may pass through several places, and must then name each.
        names_places = len({argument.place for argument in arguments}) > 1
        place: CluePart | None = None
        shown: Equation | None = None
        # The values that the reader has just seen at this place, or None on arriving there.
        stated: dict[str, int] | None = None
        for argument in arguments:
            if self._says_zero(argument.place):
                yield sentence(f"{self._where(argument)} shows that {self._write.names(argument.reduced)} = 0")
                continue
            if argument.place != place:
                place, stated = argument.place, None
                shown = place.equations[0] if len(place.equations) == 1 else None
                yield from self._opening(argument, names_places)
            yield from self._new_carries(argument)
            if any(argument.carries[name].values[0] < 0 for name in argument.new_carries):
                yield "A carry below 0 is a borrow."
            reason = argument.reason
            if stated is not None and isinstance(reason, deductions.Solved) and not argument.fails:
                is_all_stated = argument.facts.known.keys() <= stated.keys()
                if is_all_stated and len(reason.values) == 1:
                    yield f"Then {self._write.values(reason.values)}."
                    stated |= reason.values
                    continue
            if place.clue:
                yield from self._putting_in(argument, shown, stated or {})
            yield from ArgumentWording(argument, self._puzzle).sentences()
            shown = getattr(reason, "equation", None)
            found = {name: values[0] for name, values in argument.reduced.items() if len(values) == 1}
            stated = argument.facts.known | found

    def _opening(self, argument: Argument, names_place: bool) -> Iterator[str]:
        write, place = self._write, argument.place
        if not place.clue:
            return
        if names_place and (len(place.equations) != 1 or len(self._puzzle.rules) > 1):
            yield f"Look at {write.place(place)}."
            names_place = False
        clauses = []
        for number, equation in zip(place.columns, place.equations):
            column = columns_name([number]) if names_place or len(place.columns) > 1 else "the column"
            clauses.append(f"{column} says {write.equation(equation)}")
        if clauses:
            yield sentence((f"read as {self._addition(place.clue)}, " if place.turned else "") + ", and ".join(clauses))

    def _addition(self, clue: Clue) -> str:
        assert isinstance(clue.relation, Comparison)
        written = as_addition(clue.relation, self._write) if self._puzzle.base == 10 else None
        return written if written and len(written) <= _LONGEST_ADDITION else "an addition"

    def _says_zero(self, place: CluePart) -> bool:
        """Whether it is what a drawing tells of one symbol by its shape, such as a digit that has no row."""
        match place.clue:
            case Clue(Comparison(str(word), "=", 0)):
                return self._puzzle.drawn and len(word) == 1
        return False

    def _new_carries(self, argument: Argument) -> Iterator[str]:
        carries = sorted((argument.carries[name] for name in argument.new_carries), key=lambda carry: carry.column)
        if not carries:
            return
        if len(carries) == 1:
            name, column, largest_total, values, clue = carries[0]
            # A step that tries a carry is not about any one clue.
            of = "" if argument.place.clue or len(self._puzzle.rules) == 1 else f" of {self._write.clue(clue)}"
            meaning = f"Here {name} is the carry from column {column}{of}"
            is_alone = any(equation.left == (Term(1, (name,)),) for equation in argument.place.equations)
            if is_alone and values[0] == 0:
                yield f"{meaning}. That column comes to at most {largest_total}, so {name} is {_span(carries[0])}."
            else:
                yield f"{meaning}, which is {_span(carries[0])}."
            return
        names, columns = listed(carry.name for carry in carries), listed(str(carry.column) for carry in carries)
        spans = [_span(carry) for carry in carries]
        sizes = f"each is {spans[0]}"
        if len(set(spans)) > 1:
            sizes = listed(f"{carry.name} is {span}" for carry, span in zip(carries, spans))
        yield f"Here {names} are the carries from columns {columns}; {sizes}."

    def _putting_in(self, argument: Argument, shown: Equation | None, stated: dict[str, int]) -> Iterator[str]:
        """From the equation that the reader has seen to the one that the reason is about."""
        write, place = self._write, argument.place
        known = {name: value for name, value in argument.facts.known.items() if name not in stated}
        equation: Equation | None = getattr(argument.reason, "equation", None)
        if equation is None:
            if known:
                yield f"We have {write.values(known)}."
            return
        result = write.equation(equation)
        is_plain = len(equation.left) <= 1 and len(equation.right) == 1
        if isinstance(argument.reason, deductions.Solved) and is_plain and equation.right[0].unknowns:
            # `Y = 2` reads better than `2 = Y`.
            result = write.equation(Equation(equation.right, equation.left))
        if shown is None:
            first, second = place.columns
            how = f"Take column {second} from column {first}" if place.subtracted else "Add the two"
            values = f", put in {write.values(known)}," if known else ""
            yield f"{how}{values} and cancel what is on both sides: {result}."
        elif known:
            yield f"With {write.values(known)}, that is {result}."
        elif result != write.equation(shown):
            yield f"That makes it {result}." if stated else f"That comes to {result}."


def _span(carry: Carry) -> str:
    low, high = carry.values[0], carry.values[-1]
    if high - low > 2:
        return f"at most {high}" if low == 0 else f"from {low} to {high}"
    return listed(map(str, carry.values), "or")
