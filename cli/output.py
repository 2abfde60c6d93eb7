"""Where results go: standard output as text, JSON or CSV, and errors to standard error."""

import csv
import io
import os
import sys
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from solekey import Cryptarithm, Result, Solution, json_text
from solekey.cli.display import Display, label, safe
from solekey.cli.streams import show, tell

_EXIT = {"unique": 0, "multiple": 0, "probable": 0, "none": 1, "error": 2, "undecided": 3}


class Report(NamedTuple):
    verdict: str
    code: int
    out: str
    err: str = ""
    # A title that `out` has no room for. The sums of one file share it, so it is told once.
    title: str = ""


def exit_code(result: Result) -> int:
    return 0 if result.passed else max(_EXIT[result.verdict], result.passed is False)


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


class Output(NamedTuple):
    """How results are written. It travels to workers, so that they share the cost."""

    command: str
    form: str
    named: bool
    colour: bool
    unicode: bool

    @classmethod
    def of(cls, command: str, options: dict[str, Any], named: bool) -> "Output":
        """Takes its own options out of `options`."""
        form = "json" if options.pop("json", False) else "csv" if options.pop("csv", False) else "text"
        terminal = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
        unicode = terminal and sys.stdout.encoding.lower().startswith("utf")
        if form != "text" and isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="replace")
        return cls(command, form, named, terminal and not os.environ.get("NO_COLOR"), unicode)

    @property
    def display(self) -> Display:
        return Display(self.command, self.colour, self.named, self.unicode)

    def csv_rows(self, name: str, solutions: Sequence[Solution], header: bool) -> str:
        if not solutions:
            return ""
        puzzle, name = solutions[0].puzzle, safe(name)
        # A spreadsheet would take a name that starts with a sign for a formula.
        first = ["'" * name.lstrip().startswith(("=", "+", "-", "@")) + name] * self.named
        decimal = isinstance(puzzle, Cryptarithm) and puzzle.base > 10
        rows = [[*first, *([int(d, 36) for d in s.spelling] if decimal else s.spelling)] for s in solutions]
        return csv_text([[*["puzzle"] * self.named, *map(puzzle.name_of, puzzle.symbols)]] * header + rows)

    def aside(self, result: Result) -> str:
        """For standard error, when standard output holds solutions and nothing else."""
        display = self._replace(colour=False).display
        return "".join(f"{line}\n" for line in [display.verdict(result), *display.asides(result, language=False)])

    def report(self, result: Result) -> Report:
        err = f"solekey: {safe(result.reason)}\n" if result.verdict == "error" else ""
        if self.form == "json":
            out = json_text(result.to_dict()) + "\n"
        elif self.form == "csv" or err:
            out = self.csv_rows(result.name, result.solutions, header=True)
            err = err or f"{safe(result.name)}: {self.aside(result)}"
        else:
            out = self.display.text(result) + "\n"
            if self.command == "count" and result.count is not None:
                # Standard output is the number alone.
                reason = [safe(result.reason)] if result.count == 0 and not self.named else []
                err = "".join(f"{line}\n" for line in [*self.display.asides(result), *reason])
            elif self.named and isinstance(result.puzzle, Cryptarithm) and not result.puzzle.drawn:
                return Report(label(result), exit_code(result), out, title=safe(result.puzzle.title))
        return Report(label(result), exit_code(result), out, err)


def write(report: Report) -> bool:
    """False if the reader of standard output has gone."""
    is_read = show(report.out, at_once=bool(report.err))
    if report.err:
        tell(report.err)
    return is_read
