"""Where results go: standard output as text, JSON or CSV, and all else to standard error."""

import csv
import io
import os
import re
import sys
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from solekey import Result, Solution, Terminal, json_text, safe
from solekey.cli.streams import use_utf8

_LETTER = re.compile("[a-z]")
_EXIT_CODES = {"unique": 0, "multiple": 0, "probable": 0, "none": 1, "error": 2, "undecided": 3}


class Printout(NamedTuple):
    """One result, ready to be written."""

    label: str
    code: int
    out: str
    err: str = ""
    # A title that `out` has no room for. The sums of one file share it, so it is told once.
    title: str = ""


def exit_code(result: Result) -> int:
    if result.passed:
        return 0
    if result.command == "audit" and result.passed is False:
        return 1
    code = _EXIT_CODES[result.verdict]
    return max(code, 1) if result.passed is False else code


def _lines(lines: Sequence[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


class Output(NamedTuple):
    """How results are written. It travels to workers, so that they share the cost."""

    form: Literal["text", "json", "csv"]
    # Whether there are several puzzles, so that each must be named.
    named: bool
    terminal: Terminal

    @classmethod
    def of(cls, options: dict[str, Any], named: bool) -> "Output":
        """Takes its own options out of `options`."""
        for form in ("json", "csv"):
            if options.pop(form, False):
                use_utf8()
                return cls(form, named, Terminal())
        if not sys.stdout.isatty() or os.environ.get("TERM") == "dumb":
            return cls("text", named, Terminal())
        colour = not os.environ.get("NO_COLOR")
        return cls("text", named, Terminal(colour, unicode=sys.stdout.encoding.lower().startswith("utf")))

    def csv_rows(self, name: str, solutions: Sequence[Solution], header: bool) -> str:
        if not solutions:
            return ""
        puzzle = solutions[0].puzzle
        name = safe(name)
        if name.lstrip().startswith(("=", "+", "-", "@")):
            # A spreadsheet would take it for a formula.
            name = f"'{name}"
        heading = ""
        if header:
            names = [puzzle.name_of(symbol) for symbol in puzzle.symbols]
            heading = _csv_line(["puzzle", *names] if self.named else names) + "\n"
        spellings = [solution.spelling for solution in solutions]
        rows: Sequence[Sequence[str]] = spellings
        # Only a digit above 9 is written otherwise than it is spelt.
        letters = set(_LETTER.findall("".join(spellings)))
        if any(puzzle.value_of(letter) != letter for letter in letters):
            rows = [[str(puzzle.value_of(character)) for character in spelling] for spelling in spellings]
        # Digits and letters need no quotes, and are joined far sooner than `csv` would write them.
        start = _csv_line([name, ""]) if self.named else ""
        return heading + "".join([f"{start}{','.join(row)}\n" for row in rows])

    def aside(self, result: Result) -> str:
        """The verdict for standard error, when standard output holds solutions and nothing else."""
        report = result.report(named=self.named)
        return _lines([report.verdict(), *report.asides(language=False), *report.stats()])

    def printout(self, result: Result) -> Printout:
        report = result.report(self.terminal, self.named)
        out = err = title = ""
        if result.verdict == "error":
            err = f"solekey: {safe(result.reason)}\n"
        if self.form == "json":
            out = json_text(result.to_dict()) + "\n"
        elif self.form == "csv":
            out = self.csv_rows(result.name, result.solutions, header=True)
            err = err or f"{safe(result.name)}: {self.aside(result)}"
        elif result.verdict != "error":
            out = report.text() + "\n"
            if result.command == "count" and result.count is not None:
                # Standard output is the number alone.
                why_none = [safe(result.reason)] if result.count == 0 and not self.named else []
                err = _lines([*report.asides(), *why_none])
            elif report.is_brief:
                title = safe(result.title)
        return Printout(report.label, exit_code(result), out, err, title)


def _csv_line(cells: Sequence[str]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerow(cells)
    return text.getvalue().removesuffix("\n")
