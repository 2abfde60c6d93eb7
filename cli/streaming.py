"""Every solution of a puzzle, written as it is found."""

from typing import Any

import solekey
from solekey import Draft, PuzzleError, Result, Solution, UndecidedError, json_text, safe
from solekey.cli.output import Output, Printout, exit_code
from solekey.cli.progress import awaited
from solekey.cli.streams import show


def _batch_text(name: str, batch: list[Solution], output: Output, is_first: bool) -> str:
    if output.form == "csv":
        return output.csv_rows(name, batch, header=is_first)
    if output.form == "json":
        # One object is written in pieces: its start, the items of its list, and at last its other fields.
        items = json_text([solution.to_dict() for solution in batch]).removeprefix("[").removesuffix("]")
        return f'{{"puzzle":{json_text(name)},"solutions":[{items}' if is_first else f",{items}"
    heading = f"{safe(name)}\n" if output.named and is_first else ""
    filled_line = batch[0].puzzle.filled_line
    return heading + "\n".join([filled_line(solution.spelling) for solution in batch]) + "\n"


def stream(draft: Draft, options: dict[str, Any], output: Output) -> Printout:
    """Writes the solutions, and returns what is left to write."""
    options = dict(options)
    limit = options.pop("limit", None)
    started = False
    try:
        solutions = solekey.solutions(draft, **options)
        for batch in awaited(solutions.batches(limit)):
            if not show(_batch_text(draft.name, batch, output, not started), at_once=True):
                # The reader has had all that it wanted.
                raise SystemExit(0)
            started = True
        result = solutions.result()
    except (PuzzleError, UndecidedError) as error:
        result = Result.of_error(draft.name, error)
    if not started or output.form == "csv":
        return output.printout(result)
    if output.form == "text":
        return Printout(result.verdict, exit_code(result), "", output.aside(result))
    rest = {name: value for name, value in result.to_dict().items() if name not in ("puzzle", "solutions")}
    return Printout(result.verdict, exit_code(result), f"],{json_text(rest).removeprefix('{')}\n")
