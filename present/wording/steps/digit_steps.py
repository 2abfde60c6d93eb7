"""A cryptarithm's step in words: where to look, why there, and the reasoning."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from solekey.formats.phrases import listed
from solekey.model import deductions
from solekey.model.assertions import Clue
from solekey.model.cryptarithm import Cryptarithm
from solekey.model.deductions import Argument, is_carry
from solekey.model.expressions import Comparison
from solekey.model.steps import Case, Step
from solekey.present.outlines import capitalised
from solekey.present.wording.steps.arguments import ArgumentWording
from solekey.present.wording.steps.cases import with_row
from solekey.present.wording.steps.facts import FactWording, conclusion, sentence
from solekey.present.wording.steps.notation import Notation, numbers
from solekey.present.wording.steps.places import blank_name, clue_name, without_repeats

# Words and numbers. A hint is read at one go.
_LONGEST_HINT = 60
_NUDGES: dict[type, str] = {
    deductions.Solved: "so much is known there that the rest can be worked out",
    deductions.Size: "think how large or small each side can be",
    deductions.Remainder: "think what the last digit can be",
    deductions.Alike: "two different letters must not come out the same",
    deductions.Ways: "there are only a few ways to fill it in",
    deductions.TimesOne: "think what times 0 and times 1 do",
    deductions.WorkedOut: "one side is known, so the other can be worked out",
    deductions.OutOfReach: "think how large or small the numbers can be",
    deductions.LeftOver: "see which are still free",
    deductions.OnlyPlace: "every digit must be used, and one of them has only one place left",
    deductions.Reserved: "a few letters need some digits between them, which leaves less for the others",
}


def _clashes(cases: Sequence[Case]) -> Iterator[Argument]:
    """The last deduction from a column or clue in each case that has no cases of its own."""
    for case in cases:
        if case.steps[-1].cases:
            yield from _clashes(case.steps[-1].cases)
        else:
            yield from [each for step in case.steps for each in step.reason if each.place.clue][-1:]


def _is_filled_in(argument: Argument) -> bool:
    names = [name for equation in argument.place.equations for name in equation.unknowns]
    return bool(names) and all(is_carry(name) or name in argument.facts.known for name in names)


def _with_first_links(arguments: Sequence[Argument]) -> Iterator[Argument]:
    """Two columns may leave the same link, and it is always credited to the first."""
    first: dict[object, deductions.Link] = {}
    for each in arguments:
        link = each.facts.link
        link = link and first.setdefault((each.place.clue, link.larger, link.smaller, link.gap), link)
        yield replace(each, facts=replace(each.facts, link=link))


class StepWording:
    def __init__(self, puzzle: Cryptarithm) -> None:
        self._puzzle = puzzle
        self._blank_names = [blank_name(blank, puzzle) for blank in puzzle.blanks]

    def worded(self, step: Step) -> Step:
        arguments: tuple[Argument, ...] = step.reason
        cases = [case._replace(steps=tuple(map(self.worded, case.steps))) for case in step.cases]
        suppositions = [
            Notation(each, self._puzzle).state(each.reason.unknown, (value,))
            for each in arguments
            if isinstance(each.reason, deductions.Tried)
            for value in each.reason.values
        ]
        return replace(
            step,
            where=self._where(arguments[-1]),
            nudge=self._nudge(step),
            because=self._hint(step) if step.is_hint else " ".join(self._reasoning(arguments)),
            cases=tuple(with_row(case, text, self._puzzle) for case, text in zip(cases, suppositions)),
        )

    def _where(self, argument: Argument) -> str:
        write, reason = Notation(argument, self._puzzle), argument.reason
        if argument.place.clue and self._says_zero(argument):
            return clue_name(argument.place.clue, self._puzzle, in_short=True)
        if argument.place.clue:
            return write.place()
        if isinstance(reason, deductions.Tried):
            return f"trying {write.name(reason.unknown)}"
        return "the whole puzzle" if isinstance(reason, deductions.Searched) else "the digits that are left"

    # A step of a worked solution.

    def _reasoning(self, arguments: Sequence[Argument]) -> Iterator[str]:
        """For arguments about one place."""
        return without_repeats(self._sentences(arguments), self._blank_names)

    def _sentences(self, arguments: Sequence[Argument]) -> Iterator[str]:
        shown = ""
        for number, argument in enumerate(arguments):
            if self._says_zero(argument):
                yield sentence(f"this shows that {conclusion(argument, Notation(argument, self._puzzle))}")
                continue
            is_solved = isinstance(argument.reason, deductions.Solved)
            is_small = all(values in ((0,), (1,)) for values in argument.reduced.values())
            is_one_column = len(argument.place.equations) == 1 and not argument.facts.link
            if number and is_small and self._only_reads_off_a_carry(argument) and is_one_column:
                # The column is filled in, so the reader can see whether it carries.
                yield from ArgumentWording(argument, self._puzzle).sentences()[1:]
                continue
            if not number and argument.is_first_look:
                yield from self._turned_round(argument)
            if not number and (glance := ArgumentWording(argument, self._puzzle).at_a_glance()):
                yield capitalised(glance)
                continue
            written = self._written_out(argument, is_again=number > 0)
            first, *others = ArgumentWording(argument, self._puzzle).sentences()
            is_said = written == shown or first.startswith(written.replace(" ends in ", " must end in "))
            if written and not number and not is_said:
                yield sentence(written)
            elif number and not is_said and not is_solved:
                yield f"Now {written}."
            shown = written
            found = first.removeprefix("So ").removesuffix(".")
            if not number and written.endswith((f", {found}", f"so {found}", f"leaves {found}")):
                # All that is left of the column is its answer.
                yield from others
                continue
            yield from [re.sub("^So", "Then", first) if number and is_solved else capitalised(first), *others]

    def _turned_round(self, argument: Argument) -> Iterator[str]:
        write = Notation(argument, self._puzzle)
        if argument.place.turned and not write.is_brought_down():
            addition = write.as_addition()
            yield f"Read it as the addition {addition}." if addition else "Read it backwards, as an addition."

    def _written_out(self, argument: Argument, is_again: bool) -> str:
        """The column with the known digits in it, and what is left if letters cancel."""
        write, place, known = Notation(argument, self._puzzle), argument.place, argument.facts.known
        left_over: deductions.Equation | None = getattr(argument.reason, "equation", None)
        if not left_over:
            is_product = place.clue and deductions.one_digit_product(place.clue.relation, self._puzzle.base)
            shows_numbers = not argument.fails and not isinstance(argument.reason, deductions.OutOfReach)
            if is_product and self._puzzle.base == 10 and shows_numbers:
                # Its numbers are written out in full.
                return ""
            return write.clue_so_far() if place.clue and not is_again else ""
        is_one_letter = len(left_over.unknowns) == 1 and not is_carry(left_over.unknowns[0])
        if not any(term.unknowns for term in left_over.left) and is_one_letter:
            # L = 6, and not 6 = L.
            left_over = deductions.Equation(left_over.right, left_over.left)
        columns = " and ".join(write.equation(equation, known) for equation in place.equations)
        left, right = ({name for term in side for name in term.unknowns} for side in place.equations[0])
        if argument.facts.link and not getattr(argument.reason, "link", None):
            by_link = sentence(FactWording(argument, self._puzzle).by_link() + write.equation(left_over, {}))
            return write.equation(left_over, {}) if is_again else f"{columns}. {by_link[:-1]}"
        # A bound or a remainder speaks of what is left of a letter on both sides, such as 5 × G of 6 × G and G.
        names_terms = isinstance(argument.reason, deductions.Size | deductions.Remainder)
        cancels = not left & right <= {*known, *(() if names_terms else left_over.unknowns)}
        if len(place.equations) == 1 and (not cancels or self._only_reads_off_a_carry(argument)):
            return columns
        rest = write.equation(left_over, {})
        if is_again:
            return rest
        if len(place.equations) == 1:
            return f"{columns}, so {rest}"
        return f"{columns}. {'Taking the second from the first' if place.subtracted else 'Adding them'} leaves {rest}"

    def _says_zero(self, argument: Argument) -> bool:
        """Whether it is what a drawing tells of one symbol by its shape, such as a digit that has no row."""
        match argument.place.clue:
            case Clue(Comparison(str(word), "=", 0)):
                return self._puzzle.drawn and len(word) == 1 and not argument.fails
        return False

    @staticmethod
    def _only_reads_off_a_carry(argument: Argument) -> bool:
        return (
            isinstance(argument.reason, deductions.Solved)
            and not argument.fails
            and all(map(is_carry, argument.reduced))
        )

    # A hint, which may pass through several places on its way to one digit.

    def _nudge(self, step: Step) -> str:
        arguments: tuple[Argument, ...] = step.reason
        last = arguments[-1]
        write = Notation(last, self._puzzle)
        if isinstance(last.reason, deductions.Searched):
            return f"No short argument was found, so try values for {write.name(next(iter(last.reduced)))}."
        if tried := next((each for each in arguments if isinstance(each.reason, deductions.Tried)), None):
            return self._advice_to_try(tried, step)
        why = _NUDGES[type(last.reason)]
        if isinstance(last.reason, deductions.Remainder) and last.reason.modulus == 2:
            why = "think what is odd and what is even"
        if start := self._start(arguments):
            return f"Start with {start}, then look at {self._where(last)}: {why}."
        return f"Look at {self._where(last)}: {why}."

    def _start(self, arguments: Sequence[Argument]) -> str:
        """Where the work begins, unless it ends there too. A column that is already filled in is no place to look."""
        worked = [each for each in arguments if each.place.clue and not self._only_reads_off_a_carry(each)]
        return self._where(worked[0]) if worked and worked[0].place != arguments[-1].place else ""

    def _advice_to_try(self, argument: Argument, step: Step) -> str:
        reason = argument.reason
        assert isinstance(reason, deductions.Tried)
        values = numbers(sorted(reason.values + argument.reduced[reason.unknown]), "or")
        clashes = Counter(map(self._where, _clashes(step.cases[: len(reason.values)])))
        watch = f" Watch {clashes.most_common(1)[0][0]}." if clashes else ""
        earlier = step.reason[: step.reason.index(argument)]
        limiting = [each for each in earlier if reason.unknown in each.reduced and each.place.clue]
        places = list(dict.fromkeys(map(self._where, limiting)))
        if len(places) > 1:
            allowed_by = f"{listed(places) if len(places) == 2 else 'several places'} rule out the rest"
        else:
            allowed_by = f"no other free digit suits {places[0]}" if places else "no other digit is free"
        name = Notation(argument, self._puzzle).name(reason.unknown)
        return f"Try {name}, which may be {values}: {allowed_by}.{watch}"

    def _hint(self, step: Step) -> str:
        """The fullest telling that is short enough. The first deductions shrink to their conclusions, and then go."""
        # Of the carries out of columns that are filled in, only those that are used need be told.
        used = {name for each in step.reason if not self._only_reads_off_a_carry(each) for name in each.facts.known}
        arguments = [
            each
            for each in _with_first_links(step.reason)
            if not self._only_reads_off_a_carry(each) or used & each.reduced.keys()
        ]
        last = arguments[-1]
        outcome = conclusion(last, Notation(last, self._puzzle, is_at_place=False))
        if not any(isinstance(argument.reason, deductions.Tried) for argument in arguments):
            for text in map(" ".join, self._tellings(arguments)):
                if len(re.findall(r"\w+", text)) <= _LONGEST_HINT:
                    return text
        if isinstance(last.reason, deductions.Searched):
            return f"{self._nudge(step)} A full search shows that {outcome}."
        return f"{self._nudge(step)} You will find that {outcome}."

    def _tellings(self, arguments: Sequence[Argument]) -> Iterator[list[str]]:
        """From the fullest. What a filled-in column carries can be seen, so it is left out before any reason is."""
        *earlier, last = arguments
        for cut in range(len(arguments)):
            for told in (earlier, [each for each in earlier if not _is_filled_in(each)]):
                yield [*map(self._in_short, told[:cut]), *self._in_full([*told[cut:], last])]
        start = self._start(arguments)
        yield [f"Some work{f' on {start}' if start else ''} comes first.", *self._in_full([last])]

    def _in_full(self, arguments: Sequence[Argument]) -> Iterator[str]:
        for place, at_place in groupby(arguments, lambda argument: argument.place):
            first, *others = at_place
            # The earlier look may have been cut from the hint.
            first = replace(first, is_first_look=True)
            if not others and self._only_reads_off_a_carry(first):
                yield self._in_short(first)
            elif place.clue:
                yield f"{sentence(self._where(first))[:-1]}: {' '.join(self._reasoning([first, *others]))}"
            else:
                yield from self._reasoning([first, *others])

    def _in_short(self, argument: Argument) -> str:
        found = conclusion(argument, Notation(argument, self._puzzle))
        return f"In {self._where(argument)}, {found}." if argument.place.clue else sentence(found)
