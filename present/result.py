"""An outcome whose findings have been put into words, and its JSON."""

from dataclasses import dataclass, field
from typing import Any

from solekey.model.findings.common import Finding, Section
from solekey.model.outcome import Outcome
from solekey.model.puzzle import named_givens
from solekey.present.statement import Assumption, assumptions_of
from solekey.present.steps import step_record


@dataclass(frozen=True)
class WordedOutcome(Outcome):
    # The file, with the line where that tells puzzles apart, or the typed text.
    name: str = ""
    # The function that gave it.
    command: str = field(default="solve", repr=False)

    def sentences(self, section: Section) -> list[str]:
        return [finding.text for finding in self.findings if finding.section == section]

    @property
    def reason(self) -> str:
        """Why the verdict is `none`, `undecided` or `error`, or why a proof or a key passed or failed."""
        return " ".join(self.sentences("reason"))

    @property
    def notes(self) -> list[str]:
        return self.sentences("notes")

    @property
    def faults(self) -> list[str]:
        return self.sentences("faults")

    @property
    def typos(self) -> list[str]:
        return self.sentences("typos")

    @property
    def kind(self) -> str | None:
        return self.puzzle.kind if self.puzzle else None

    @property
    def title(self) -> str:
        return self.puzzle.title if self.puzzle else ""

    @property
    def givens(self) -> dict[str, Any]:
        return named_givens(self.puzzle) if self.puzzle else {}

    @property
    def rules(self) -> dict[str, Any]:
        """Each rule and word assumption that is not the default, by its option's name."""
        return self.puzzle.special_rules if self.puzzle else {}

    @property
    def assumptions(self) -> list[Assumption]:
        """The rules and the givens, each with its words."""
        return assumptions_of(self.puzzle) if self.puzzle else []

    @property
    def lang(self) -> str | None:
        """A codeword's language, or several joined by `+`."""
        return "+".join(self.puzzle.lang) if self.puzzle and self.puzzle.lang else None

    @property
    def reading(self) -> dict[str, Any] | None:
        """For a puzzle from a picture: the `grid` or `text` that was read, and what in it is `doubtful` or `mended`."""
        return self.puzzle.as_read if self.puzzle else None

    def to_dict(self) -> dict[str, Any]:
        """The JSON object."""
        record: dict[str, Any] = {
            "puzzle": self.name,
            "kind": self.kind,
            "verdict": self.verdict,
            "count": self.count,
            "engine": self.engine,
            "givens": self.givens,
            "solutions": [solution.to_dict() for solution in self.solutions],
        }
        if self.puzzle and self.puzzle.uses_dictionary:
            record["lang"] = self.lang
        if rules := self.rules:
            record["rules"] = rules
        if self.solver:
            record["solver"] = self.solver
        if self.stats:
            record["stats"] = self.stats
        if self.title:
            record["title"] = self.title
        if reading := self.reading:
            record["reading"] = reading
        if self.passed is not None:
            record["passed"] = self.passed
        if self.key:
            record["key"] = self.key
        if self.grade:
            record |= {"grade": self.grade, "effort": self.effort}
        if self.findings:
            sentences = {"reason": self.reason, "notes": self.notes, "faults": self.faults, "typos": self.typos}
            record |= {name: value for name, value in sentences.items() if value}
            record["findings"] = [finding_record(finding) for finding in self.findings]
        if self.open_letters:
            record["open_letters"] = self.open_letters
        if self.answers:
            record["answers"] = self.answers
        if self.rivals:
            record["rivals"] = [rival.to_dict() for rival in self.rivals]
        if self.steps:
            record["steps"] = [step_record(step) for step in self.steps]
        return record


def finding_record(finding: Finding) -> dict[str, Any]:
    cells, symbols = [list(cell) for cell in finding.cells], list(finding.symbols)
    optional = {"cells": cells, "symbols": symbols, "line": finding.line, "change": finding.change}
    return {"type": finding.type, "text": finding.text} | {name: value for name, value in optional.items() if value}
