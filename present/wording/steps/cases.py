"""A value that is tried, as a row of a table: what it forces, and the clash."""

from solekey.model import deductions
from solekey.model.cryptarithm import Cryptarithm
from solekey.model.deductions import Argument, is_carry
from solekey.model.steps import Case
from solekey.present.wording.steps.facts import FactWording
from solekey.present.wording.steps.notation import Notation, numbers


def with_row(case: Case, supposing: str, puzzle: Cryptarithm) -> Case:
    arguments: list[Argument] = [argument for step in case.steps for argument in step.reason]
    forced = []
    for argument in arguments[:-1]:
        for name, values in argument.reduced.items():
            if len(values) == 1 and not is_carry(name):
                forced.append(Notation(argument, puzzle).state(name, values))
    return case._replace(supposing=supposing, forces=", ".join(forced), clash=_clash(arguments[-1], puzzle))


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
        case deductions.Solved() | deductions.WorkedOut() if target in reason.values and not is_carry(target):
            digit = reason.values[target]
            is_taken = digit in FactWording(argument, puzzle).taken and puzzle.must_differ(target)
            return f"in {write.place()}, {write.name(target)} would be {digit}{', which is taken' if is_taken else ''}"
    return f"nothing fits {write.place()}"
