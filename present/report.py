"""A result as text for people."""

import re
from collections.abc import Callable
from typing import Any

from solekey.formats.phrases import safe
from solekey.model.cryptarithm import Cryptarithm
from solekey.present.characters import Terminal, draw, draw_reading, reading_in_short
from solekey.present.hints import hint_text
from solekey.present.messages import Message, messages_for
from solekey.present.outlines import Outline, outline_of
from solekey.present.result import WordedOutcome
from solekey.present.slips import slips_in
from solekey.present.steps import route_lines
from solekey.present.verdicts import (
    MOST_FAULTS,
    NO_HINT,
    answer_line,
    assumed,
    caveats,
    cost,
    grade_in_words,
    meaning,
    topic_of,
)
from solekey.present.view import View

_QUERIES = ("repeated-word", "asymmetric", "offensive-word")
_COLOURS = {
    "unique": "green",
    "multiple": "yellow",
    "probable": "cyan",
    "undecided": "magenta",
    "right": "green",
    "sound": "green",
}
_CHECKED = {True: "right", False: "wrong", None: "undecided"}


class Report:
    """`named` is for a run over several puzzles, where each is named and a typed sum takes one line."""

    def __init__(self, result: WordedOutcome, view: Callable[[], View], terminal: Terminal, named: bool) -> None:
        self._result = result
        self._view = view
        self._terminal = terminal
        self._name = f"{safe(result.name)}: " if named else ""

    @property
    def label(self) -> str:
        """The verdict in a word or two."""
        result = self._result
        if result.grade:
            return f"of grade {result.grade}"
        return "not proved" if result.verdict == "unique" and result.passed is False else result.verdict

    def verdict(self) -> str:
        """The verdict and what it means, on one line."""
        language = f" [{self._result.lang}]" if self._result.lang else ""
        return f"{self._painted(self.label)}{language}: {safe(meaning(self._result))}"

    def remarks(self) -> list[str]:
        """All that there is to say after the verdict."""
        result = self._result
        lines = [answer_line(asked, values) for asked, values in result.answers.items() if values]
        lines += result.sentences("detail")
        lines += [f"Possible typo. {typo}" for typo in result.typos]
        faults = result.faults
        if len(faults) > MOST_FAULTS and any(finding.type == "wrong-value" for finding in result.findings):
            faults = [*faults[: MOST_FAULTS - 1], f"And {len(faults) - MOST_FAULTS + 1} more faults of that sort."]
        return [safe(line) for line in [*lines, *faults, *result.notes]]

    def asides(self, language: bool = True) -> list[str]:
        """What was made of the file, for output that has no other place for it."""
        result = self._result
        lines = [f"Title: {result.title}"] if result.title else []
        # English is what a user who names no language expects.
        if language and result.lang not in (None, "en"):
            lines.append(f"Language: {result.lang}")
        return [self._name + safe(line) for line in [*lines, *assumed(result), *result.notes]]

    @property
    def is_brief(self) -> bool:
        """Whether `text` is one line for the verdict and its solutions, with no room for a title."""
        puzzle = self._result.puzzle
        return bool(self._name) and isinstance(puzzle, Cryptarithm) and not puzzle.drawn

    def text(self, drawn: bool = True) -> str:
        """Without `drawn`, the puzzle and its title are left to a picture."""
        text = self._text(drawn)
        if stats := self.stats():
            body = text.rstrip("\n")
            return "\n".join([body, *stats]) + text[len(body) :]
        return text

    def _text(self, drawn: bool) -> str:
        result = self._result
        match topic_of(result):
            case "count":
                return f"{self._name}{result.count}"
            case "check":
                return self._verification()
            case "audit":
                return self._audit()
            case "hint":
                return self._hint()
            case "grade":
                line = f"{self._name}{self.grade()} (effort {result.effort:g})"
                return "\n".join([line, *caveats(result), *assumed(result), *self.remarks()])
            case "verdict":
                return self._brief() if self.is_brief else self._full(drawn)

    def _with_reason(self, label: str) -> str:
        return f"{self._painted(label)}: {safe(self._result.reason)}".rstrip(": ")

    def _as_read(self, checked: dict[str, Any] | None = None) -> list[str]:
        result = self._result
        return reading_in_short(result.reading, result.givens, checked) if result.reading else []

    def _verification(self) -> str:
        remarks = self.remarks()
        asides = [aside for aside in self.asides() if aside not in remarks]
        as_read = self._as_read(self._result.key)
        return "\n".join([self._with_reason(_CHECKED[self._result.passed]), *remarks, *asides, *as_read])

    def _audit(self) -> str:
        lines = [self._name + self._with_reason("sound" if self._result.passed else "not sound")]
        if self._result.passed:
            # So that the reader can see that the certificate is about the puzzle they mean.
            lines += ["", *draw(self._view(), self._terminal)]
            lines += [f"Language: {self._result.lang}"] if self._result.lang else []
            lines += assumed(self._result)
            return "\n".join([*lines, *self.remarks()])
        # A word list that was not given again is the likeliest cause of any fault, so its note comes first.
        return "\n".join([*lines, *map(safe, [*self._result.notes, *self._result.faults])])

    def _hint(self) -> str:
        """What is wrong comes first, since nothing should be built on it."""
        result = self._result
        lines = [hint_text(step) for step in result.steps]
        if any(symbol.startswith("?") for step in result.steps if not step.reason for symbol in step.finds):
            lines = [*self._view().numbered, "", *lines]
        if not lines and not result.faults:
            lines = [result.reason or NO_HINT]
        first = [safe(line) for line in [*result.faults, *result.typos]]
        rest = [line for line in self.asides() if line not in first]
        return "\n".join([*first, *lines, *caveats(result), *rest, *self._as_read()])

    def messages(self) -> list[Message]:
        """What `text` says, but for the drawing, the title and the steps."""
        return messages_for(self._result, self._view)

    def slips(self) -> list[Message]:
        """Where a puzzle that was solved may have been mistyped. They give nothing of the answer away."""
        return slips_in(self._result)

    def outlines(self) -> list[Outline]:
        puzzle, steps = self._result.puzzle, self._result.steps
        if not isinstance(puzzle, Cryptarithm) or self._result.command == "hint":
            return list(map(outline_of, steps))
        from solekey.present.sums_so_far import sums_so_far

        return [outline_of(step)._replace(so_far=panel) for step, panel in zip(steps, sums_so_far(puzzle, steps))]

    def grade(self) -> str:
        """In words, for a result that has one."""
        return grade_in_words(self._result.grade or 0)

    def _painted(self, label: str) -> str:
        return self._terminal.bold(label, _COLOURS.get(label, "red"))

    def stats(self) -> list[str]:
        """What the search cost, if that was asked for."""
        return cost(self._result)

    def _brief(self) -> str:
        result = self._result
        solutions = "  or  ".join(each.puzzle.filled_line(each.spelling) for each in result.solutions)
        line = f"{self._name}{self._painted(self.label)}: " + f"{solutions} {safe(result.reason)}".strip()
        line = " ".join([line, *(f"({each.removesuffix('.')})" for each in assumed(result))])
        return "\n".join([line, *self._as_read(), *route_lines(result.steps), *self.remarks()])

    def _full(self, drawn: bool) -> str:
        result = self._result
        lines = []
        heading = (self._name + safe(result.title)).rstrip(": ")
        if drawn and heading and result.puzzle:
            lines += [self._terminal.bold(heading), ""]
        if drawn and result.reading:
            lines += [*draw_reading(result.reading, self._terminal), ""]
        # With no solution to show, the puzzle is shown as it was read: a misreading is a common cause.
        if drawn and (result.solutions or (result.verdict == "none" and "grid" not in (result.reading or {}))):
            lines += [*draw(self._view(), self._terminal), ""]
        if result.steps:
            lines += [*route_lines(result.steps), ""]
        # An editor's queries are about the grid, and leave the verdict as the last word on a sound puzzle.
        queries = [safe(finding.text) for finding in result.findings if finding.type in _QUERIES]
        remarks = [remark for remark in self.remarks() if remark not in queries]
        lines += [*queries, *assumed(result), self.verdict(), *remarks]
        if self._name:
            lines.append("")
        return re.sub("\n\n\n+", "\n\n", "\n".join(lines))
