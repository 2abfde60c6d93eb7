"""Every solution of a puzzle, written as it is found."""

from typing import Any

import solekey
from solekey import Draft, PuzzleError, Result, json_text
from solekey.cli.display import one_line, safe
from solekey.cli.output import Output, Report, exit_code
from solekey.cli.streams import show


def stream(draft: Draft, options: dict[str, Any], output: Output) -> Report:
    """Writes the solutions, and returns what is left to write."""
    started, options = False, dict(options)
    limit = options.pop("limit", None)
    try:
        solutions = solekey.solutions(draft, **options)
        for batch in filter(None, solutions.batches(limit)):
            if output.form == "json":
                opening = "," if started else f'{{"puzzle":{json_text(draft.name)},"solutions":['
                text = opening + json_text([solution.to_dict() for solution in batch])[1:-1]
            elif output.form == "csv":
                text = output.csv_rows(draft.name, batch, header=not started)
            else:
                text = f"{safe(draft.name)}\n" * (output.named and not started) + "\n".join(map(one_line, batch)) + "\n"
            started = True
            if not show(text, at_once=True):
                raise SystemExit(0)
        result = solutions.result()
    except PuzzleError as error:
        result = Result(draft.name, "error", reason=str(error))
    if not started or output.form == "csv":
        return output.report(result)
    if output.form == "text":
        # The verdict goes aside, so that standard output is a line for each solution and nothing else.
        return Report(result.verdict, exit_code(result), "", output.aside(result))
    rest = {name: value for name, value in result.to_dict().items() if name not in ("puzzle", "solutions")}
    return Report(result.verdict, exit_code(result), f"],{json_text(rest)[1:]}\n")
