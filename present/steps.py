"""Worded steps as lines of text, and as JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

from solekey.formats.text import screen_width
from solekey.model.steps import Case, Step
from solekey.present.outlines import NO_BREAK, capitalised, pairs_text, row_text, unbroken

# Reasoning is wrapped to a width that is easy to read, and keeps some room however deep its case lies.
_WIDTH, _LEAST_WIDTH = 100, 60
# Of a table's first two columns together. Wider ones push the clash off the screen.
_WIDEST_COLUMNS = 90


def route_lines(steps: Sequence[Step]) -> list[str]:
    lines = []
    for number, step in enumerate(steps, 1):
        label = f"{number:3}. "
        lines += [label + step_text(step)] if step.word else _worked_lines(step, label, step.all_cases)
    return lines


def step_text(step: Step) -> str:
    """A codeword's step, or a cryptarithm's hint."""
    if step.word:
        return f"{step.where}: {step.because}, giving {pairs_text(step.finds)}"
    return "\n".join(_wrapped(step.because, ""))


def _wrapped(text: str, label: str) -> list[str]:
    # Imported here, since most results have no steps.
    from textwrap import TextWrapper

    indent = " " * len(label)
    width = max(_WIDTH, _LEAST_WIDTH + len(indent))
    wrapper = TextWrapper(width, label, indent, break_long_words=False, break_on_hyphens=False)
    lines = wrapper.wrap(unbroken(text))
    return [line.replace(NO_BREAK, " ") for line in lines]


def _worked_lines(step: Step, label: str, all_cases: bool) -> list[str]:
    lines = _wrapped(f"{capitalised(step.where)}: {step.because}", label)
    indent = " " * len(label)
    if all_cases:
        for case in step.cases:
            lines.append(f"{indent}If {case.supposing}:")
            for inner in case.steps:
                lines += _worked_lines(inner, f"{indent}  - ", all_cases)
    elif step.cases:
        lines += _table(step, indent)
    return lines


def _table(step: Step, indent: str) -> list[str]:
    """Or a sentence for each row, if the table would be too wide."""
    cases = list(_cases(step, ""))
    rows = [("If", "then", "but"), *((depth + case.supposing, case.forces, case.clash) for depth, case in cases)]
    first, second = (max(screen_width(row[column]) for row in rows) for column in (0, 1))
    if first + second > _WIDEST_COLUMNS:
        return [line for depth, case in cases for line in _wrapped(row_text(case), f"{indent}{depth}- ")]
    return [f"{indent}{_padded(tried, first)}  {_padded(forces, second)}  {clash}" for tried, forces, clash in rows]


def _cases(step: Step, indent: str) -> Iterator[tuple[str, Case]]:
    """Cases within a case stand under it."""
    for case in step.cases:
        yield indent, case
        for inner in case.steps:
            yield from _cases(inner, indent + "  ")


def _padded(text: str, width: int) -> str:
    return text + " " * (width - screen_width(text))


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
            {"suppose": case.suppose, "steps": list(map(step_record, case.steps)), "clash": case.clash}
            for case in step.cases
        ]
    return record
