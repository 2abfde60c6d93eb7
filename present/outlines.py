"""A worded step as a heading, its reasoning and its cases, for whatever lays it out."""

from typing import Any, NamedTuple

from solekey.formats.phrases import listed
from solekey.model.findings.common import Cell
from solekey.model.letters import capitals
from solekey.model.steps import Step


class Outline(NamedTuple):
    heading: str
    text: str = ""
    # Each case that it tries, with that case's steps.
    parts: tuple["Outline", ...] = ()
    # What to light up, as for a `Message`, and what to write in.
    cells: tuple[Cell, ...] = ()
    symbols: tuple[str, ...] = ()
    finds: dict[str, Any] | None = None


def pairs_text(finds: dict[str, Any]) -> str:
    return " ".join(capitals(f"{symbol}={value}") for symbol, value in finds.items())


def _heading(step: Step) -> str:
    heading = step.where[:1].upper() + step.where[1:]
    if step.uses:
        heading += f" (using step{'s' * (len(step.uses) > 1)} {listed(map(str, step.uses))})"
    return ": ".join(filter(None, [heading, pairs_text(step.finds)]))


def outline_of(step: Step) -> Outline:
    cases = []
    for case in step.cases:
        ((name, value),) = case.suppose.items()
        heading = f"Suppose {capitals(name) if len(name) == 1 else name} = {value}:"
        cases.append(Outline(heading, parts=tuple(map(outline_of, case.steps))))
    is_nudge = not step.reason and not step.finds
    return Outline("" if is_nudge else _heading(step), step.because, tuple(cases), step.cells, step.symbols, step.finds)
