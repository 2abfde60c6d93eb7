"""The sentences that do not depend on the kind of puzzle. Each kind's wording adds its own."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from solekey.formats.options import Advice
from solekey.formats.phrases import listed
from solekey.model.assertions import Assertion, Given
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Cancelled, Conflict, Finding, FoundSoFar, TimedOut, WorkLost
from solekey.model.letters import capitals
from solekey.model.puzzle import Puzzle
from solekey.model.steps import Step

_BUTTONS = {"leading_zeros": "Allow leading zeros", "lone_zero": "Allow a lone zero"}


def button_for(change: Mapping[str, Any]) -> str:
    """What a page calls a finding's change. Empty if it is not one to make at a touch."""
    if "allow" in change:
        return f"Allow {listed(map(capitals, change['allow']))}"
    return next((_BUTTONS[name] for name in change if name in _BUTTONS), "")


class Wording:
    """`advice` says whether the reader sets options as a program's keywords, a command's flags or a page's buttons."""

    def __init__(self, advice: Advice, puzzle: Puzzle | None = None) -> None:
        self._advice = advice
        self._puzzle = puzzle

    def worded(self, finding: Finding) -> Finding:
        return replace(finding, text=finding.text or self.sentence(finding), change=self.change(finding))

    def worded_error(self, error: PuzzleError) -> PuzzleError:
        if error.finding is None or error.finding.text:
            return error
        finding = self.worded(error.finding)
        cause = f"{error.cause}; {finding.text}" if error.cause else finding.text
        return PuzzleError(cause, error.line, error.source, finding)

    def sentence(self, finding: Finding) -> str:
        match finding:
            case TimedOut():
                return f"Time ran out after {finding.seconds:g} s; {self.option('timeout')} allows more."
            case Cancelled():
                return "The search was cancelled."
            case WorkLost():
                return "Workers died on some candidates, so the list is not complete."
            case FoundSoFar():
                return f"Solutions found so far: {finding.count:,}."
            case Conflict(assertions=[only]):
                return f"{self.describe(only)} cannot hold."
            case Conflict():
                return f"These cannot all hold: {self.describe_all(finding.assertions)}."
        # Most results have none of these, and so need not load their classes.
        from solekey.present.wording import audits, checks, new_codewords, new_cryptarithms, pictures, reading

        return (
            checks.sentence(finding, self, self._puzzle)
            or new_codewords.sentence(finding, self)
            or audits.sentence(finding, self)
            or pictures.sentence(finding, self._puzzle, on_page=self._advice == "page")
            or new_cryptarithms.sentence(finding, self)
            or reading.sentence(finding, self)
        )

    def change(self, finding: Finding) -> dict[str, Any] | None:
        """What the finding suggests: options with their values, or a cell's new number."""
        return None

    def worded_step(self, step: Step) -> Step:
        raise NotImplementedError

    def describe(self, assertion: Assertion) -> str:
        assert self._puzzle
        assert isinstance(assertion, Given)
        return capitals(f"{self._puzzle.name_of(assertion.symbol)}={self._puzzle.value_of(assertion.value)}")

    def describe_all(self, assertions: Iterable[Assertion]) -> str:
        return listed(map(self.describe, assertions))

    def option(self, name: str) -> str:
        """An option's name: `--add-words`, or `add_words=`."""
        if self._advice == "keywords":
            return f"{name}="
        flag = "--" + name.replace("_", "-")
        if self._advice == "page":
            return "“Edit”" if name == "lang" else f"“solekey web {flag}”"
        return flag

    def options(self, values: Mapping[str, Any]) -> str:
        """Options with their values, as the reader would type them."""
        if self._advice == "keywords":
            return ", ".join(f"{name}={value!r}" for name, value in values.items())
        if self._advice == "page":
            return f"“{button_for(values)}”"
        words = []
        for name, value in values.items():
            if value is True:
                words.append(self.option(name))
            else:
                words += [f"{self.option(name)} {item}" for item in value]
        return " ".join(words)
