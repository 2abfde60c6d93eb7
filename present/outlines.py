"""A worded step as a heading, its reasoning and its cases, for whatever lays it out."""

import re
from typing import Any, NamedTuple

from solekey.model.findings.common import Cell
from solekey.model.letters import capitals
from solekey.model.steps import Case, Step
from solekey.present.view import Panel

NO_BREAK = "\N{NO-BREAK SPACE}"
_BESIDE_SIGN = re.compile(r" (?=[+=×] )|(?<= [+=×]) ")


class Outline(NamedTuple):
    heading: str
    text: str = ""
    # Each case that it tries, with that case's steps.
    parts: tuple["Outline", ...] = ()
    # What to light up, as for a `Message`, and what to write in.
    cells: tuple[Cell, ...] = ()
    symbols: tuple[str, ...] = ()
    finds: dict[str, Any] | None = None
    # The sum as far as it is known before this step.
    so_far: Panel | None = None


def pairs_text(finds: dict[str, Any]) -> str:
    return " ".join(capitals(f"{symbol}={value}") for symbol, value in finds.items())


def unbroken(text: str) -> str:
    """So that no line breaks inside `A + B = C`."""
    return _BESIDE_SIGN.sub(NO_BREAK, text)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def row_text(case: Case) -> str:
    row = f"If {case.supposing}, then {case.forces}, but" if case.forces else f"If {case.supposing},"
    return f"{row} {case.clash}."


def outline_of(step: Step) -> Outline:
    """A case's heading is its row of the table, so its own steps may be left folded."""
    cases = []
    for case in () if step.is_hint else step.cases:
        cases.append(Outline(row_text(case), parts=tuple(map(outline_of, case.steps))))
    is_nudge = not step.reason and not step.finds
    # Reasoning names a blank by its place, and not as `?3`.
    finds = {symbol: value for symbol, value in step.finds.items() if not (step.reason and symbol.startswith("?"))}
    heading = ": ".join(filter(None, ["" if step.is_hint else capitalised(step.where), pairs_text(finds)]))
    return Outline("" if is_nudge else heading, step.because, tuple(cases), step.cells, step.symbols, step.finds)
