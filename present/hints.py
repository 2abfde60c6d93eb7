"""A hint cut down to its level, and as text."""

from solekey.model.steps import Step
from solekey.present.outlines import pairs_text
from solekey.present.steps import step_text


def at_level(step: Step, level: int) -> Step:
    """A new step, so that nothing of a higher level is left in it. A value that was asked for has no levels."""
    if level == 3 or not step.reason:
        return step
    where = step.start or step.where
    if level == 1:
        return Step({}, because=step.nudge, where=where, symbols=step.symbols, cells=step.cells, columns=step.columns)
    symbol = next(iter(step.finds))
    return Step({symbol: step.finds[symbol]}, where=where, symbols=(symbol,), columns=step.columns)


def hint_text(step: Step) -> str:
    if step.reason:
        return step_text(step)
    if not step.finds:
        return step.because
    return f"{pairs_text(step.finds)}, from {step.where}" if step.where else pairs_text(step.finds)
