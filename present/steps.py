"""Worded steps as lines of text, and as JSON."""

from collections.abc import Sequence
from typing import Any

from solekey.model.letters import capitals
from solekey.model.steps import Step


def pairs_text(finds: dict[str, Any]) -> str:
    return " ".join(capitals(f"{symbol}={value}") for symbol, value in finds.items())


def route_lines(steps: Sequence[Step]) -> list[str]:
    return [f"{number:3}. {step_text(step)}" for number, step in enumerate(steps, 1)]


def step_text(step: Step) -> str:
    if step.word:
        return f"{step.where}: {step.because}, giving {pairs_text(step.finds)}"
    return f"{pairs_text(step.finds)}, forced by {step.where}"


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
    return record
