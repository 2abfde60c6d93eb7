"""A value that is tried, as a row of a table: what it forces, and the clash."""

import re

from solekey.model import deductions
from solekey.model.cryptarithm import Cryptarithm
from solekey.model.deductions import Argument, is_carry
from solekey.model.steps import Case
from solekey.present.wording.steps.arguments import ArgumentWording
from solekey.present.wording.steps.facts import FactWording, joined
from solekey.present.wording.steps.notation import Notation, numbers

# A row names no more digits for one letter than this.
_MOST_NAMED = 3


def with_row(case: Case, supposing: str, puzzle: Cryptarithm) -> Case:
    arguments: list[Argument] = [argument for step in case.steps for argument in step.reason]
    # The last that is said of each symbol, if that leaves it few digits. The clash tells of its own.
    last = arguments[-1]
    forced: dict[str, str] = {}
    for argument in arguments[:-1]:
        for name, values in argument.reduced.items():
            is_told_later = name in last.facts.narrowed or name in last.reduced
            if not is_carry(name) and len(values) <= (1 if is_told_later else _MOST_NAMED):
                forced.pop(name, None)
                forced[name] = Notation(argument, puzzle).state(name, values)
    return case._replace(supposing=supposing, forces=", ".join(forced.values()), clash=_clash(last, puzzle))


def _clash(argument: Argument, puzzle: Cryptarithm) -> str:
    write, reason = Notation(argument, puzzle), argument.reason
    target = next(iter(argument.reduced), "")
    match reason:
        case deductions.Tried():
            return f"every value of {write.name(reason.unknown)} fails"
        case deductions.OnlyPlace():
            return f"no letter can be {reason.digit}"
        case deductions.Reserved() if not target:
            return f"only {numbers(reason.digits)} are left for {write.names(reason.letters)}"
        case deductions.Reserved() | deductions.LeftOver():
            return f"no digit is left for {write.name(target)}"
        case deductions.Alike():
            return f"in {write.place()}, {write.names(reason.letters)} would be the same"
    misfit = _misfit(argument, puzzle)
    return misfit if misfit.startswith((f"{write.place()} ", f"{write.place()}'s")) else f"in {write.place()}, {misfit}"


def _misfit(argument: Argument, puzzle: Cryptarithm) -> str:
    """The numbers that do not go together."""
    write, say, reason = Notation(argument, puzzle), FactWording(argument, puzzle), argument.reason
    if isinstance(reason, deductions.WorkedOut) and say.target in reason.values:
        return _barred(say.target, [reason.values[say.target]], argument, puzzle)
    equation: deductions.Equation | None = getattr(reason, "equation", None)
    if not equation or getattr(reason, "link", None):
        told = " ".join(ArgumentWording(argument, puzzle).sentences()).removeprefix("Then ")
        return re.sub(r"(^|(?<=; ))[A-Z][a-z]", lambda start: start[0].lower(), told[:-1].replace(". ", "; "))
    digits = say.fitting(say.open_symbols[0], {}) if len(say.open_symbols) == 1 else []
    if 0 < len(digits) <= _MOST_NAMED:
        return say.by_link() + _barred(say.open_symbols[0], digits, argument, puzzle)
    is_as_written = len(argument.place.equations) == 1 and not argument.facts.link
    column = write.equation(argument.place.equations[0] if is_as_written else equation, argument.facts.known)
    limits = say.recalled(equation.unknowns)
    if isinstance(reason, deductions.Solved) and is_carry(say.target) and not limits:
        most = write.whole(say.target)[-1]
        limits = [f"{write.name(say.target)} is at most {most}"] if reason.values[say.target] > most else []
    fails = f"fails for {say.digits_left()}" if digits or len(say.open_symbols) > 1 else "is impossible"
    if limits:
        fails += f", since {joined(limits)}" if fails.endswith(")") else f" ({joined(limits)})"
    return f"{say.by_link()}{column.replace(' ends ', ' ending ')} {fails}"


def _barred(symbol: str, digits: list[int], argument: Argument, puzzle: Cryptarithm) -> str:
    say = FactWording(argument, puzzle)
    name = Notation(argument, puzzle).name(symbol)
    taken = [digit for digit in digits if digit in say.taken and puzzle.must_differ(symbol)]
    if taken == digits:
        why = "taken"
    elif digits == [0] and symbol in argument.facts.leading:
        why = "it starts a number"
    else:
        why = joined(say.recalled([symbol], taken) or ["ruled out"]).replace(f"{name} ", "it ")
    return f"{name} would be {numbers(digits, 'or')} ({why})"
