"""Worded steps as lines of text, and as JSON."""

import re
from collections.abc import Sequence
from typing import Any

from solekey.model.steps import Step
from solekey.present.outlines import Outline, outline_of, pairs_text

# Reasoning is wrapped to a width that is easy to read, and keeps some room however deep its case lies.
_WIDTH, _LEAST_WIDTH = 100, 60
_BESIDE_SIGN = re.compile(r" (?=[+=] )|(?<= [+=]) ")
_NO_BREAK = "\N{NO-BREAK SPACE}"


def route_lines(steps: Sequence[Step]) -> list[str]:
    lines = []
    for number, step in enumerate(steps, 1):
        label = f"{number:3}. "
        lines += [label + step_text(step)] if step.word else _worked_lines(outline_of(step), label)
    return lines


def step_text(step: Step) -> str:
    if step.word:
        return f"{step.where}: {step.because}, giving {pairs_text(step.finds)}"
    return "\n".join(_worked_lines(outline_of(step), ""))


def _worked_lines(outline: Outline, label: str) -> list[str]:
    """A cryptarithm's step: a heading with what it finds, the reasoning, and any cases."""
    # Imported here, since most results have no steps.
    from textwrap import wrap

    indent = " " * len(label)
    # A line does not break inside `A + B = C`.
    because = _BESIDE_SIGN.sub(_NO_BREAK, outline.text)
    width = max(_WIDTH - len(indent), _LEAST_WIDTH)
    lines = [label + outline.heading]
    lines += [indent + line.replace(_NO_BREAK, " ") for line in wrap(because, width, break_long_words=False)]
    for case in outline.parts:
        lines.append(indent + case.heading)
        for inner in case.parts:
            lines += _worked_lines(inner, f"{indent}  - ")
    return lines


def step_record(step: Step) -> dict[str, Any]:
    record: dict[str, Any] = {"where": step.where, "finds": step.finds}
    if step.because:
        record["because"] = step.because
    if step.symbols:
        record["symbols"] = list(step.symbols)
    if step.cells:
        record["cells"] = [list(cell) for cell in step.cells]
    if step.pattern:
        record |= {"pattern": step.pattern, "candidates": step.candidates}
    if step.word:
        record["word"] = step.word
    if step.columns:
        record["columns"] = list(step.columns)
    if step.uses:
        record["uses"] = list(step.uses)
    if step.rules_out:
        record["rules_out"] = step.rules_out
    if step.cases:
        record["cases"] = [
            {"suppose": suppose, "steps": list(map(step_record, steps))} for suppose, steps in step.cases
        ]
    return record
