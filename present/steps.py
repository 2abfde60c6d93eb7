"""Worded steps as lines of text, and as JSON."""

import re
from collections.abc import Sequence
from typing import Any

from solekey.formats.phrases import listed
from solekey.model.letters import capitals
from solekey.model.steps import Step

# Reasoning is wrapped to a width that is easy to read, and keeps some room however deep its case lies.
_WIDTH, _LEAST_WIDTH = 100, 60
_BESIDE_SIGN = re.compile(r" (?=[+=] )|(?<= [+=]) ")
_NO_BREAK = "\N{NO-BREAK SPACE}"


def pairs_text(finds: dict[str, Any]) -> str:
    return " ".join(capitals(f"{symbol}={value}") for symbol, value in finds.items())


def route_lines(steps: Sequence[Step]) -> list[str]:
    lines = []
    for number, step in enumerate(steps, 1):
        label = f"{number:3}. "
        lines += [label + step_text(step)] if step.word else _worked_lines(step, label)
    return lines


def step_text(step: Step) -> str:
    if step.word:
        return f"{step.where}: {step.because}, giving {pairs_text(step.finds)}"
    return "\n".join(_worked_lines(step, ""))


def _worked_lines(step: Step, label: str) -> list[str]:
    """A cryptarithm's step: a heading with what it finds, the reasoning, and any cases."""
    # Imported here, since most results have no steps.
    from textwrap import wrap

    indent = " " * len(label)
    heading = step.where if step.where.startswith("?") else step.where[:1].upper() + step.where[1:]
    if step.uses:
        heading += f" (using step{'s' * (len(step.uses) > 1)} {listed(map(str, step.uses))})"
    if step.finds:
        heading += f": {pairs_text(step.finds)}"
    # A line does not break inside `A + B = C`.
    because = _BESIDE_SIGN.sub(_NO_BREAK, step.because)
    width = max(_WIDTH - len(indent), _LEAST_WIDTH)
    lines = [label + heading]
    lines += [indent + line.replace(_NO_BREAK, " ") for line in wrap(because, width, break_long_words=False)]
    for case in step.cases:
        ((name, value),) = case.suppose.items()
        lines.append(f"{indent}Suppose {capitals(name) if len(name) == 1 else name} = {value}:")
        for inner in case.steps:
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
