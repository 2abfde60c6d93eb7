"""The sentences that do not depend on the kind of puzzle. Each kind's wording adds its own."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from importlib import import_module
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
        self.advice = advice
        self.puzzle = puzzle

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
            case TimedOut() if self.advice == "page":
                return f"Time ran out after {finding.seconds:g} s."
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
        # Any other is worded by the module here that has the name of its own, which is loaded only now.
        name = type(finding).__module__.rpartition(".")[2]
        text: str | None = import_module(f"solekey.present.wording.findings.{name}").sentence(finding, self)
        assert text, f"there is no sentence for the finding {finding.type}"
        return text

    def change(self, finding: Finding) -> dict[str, Any] | None:
        """What the finding suggests: options with their values, or a cell's new number."""
        return None

    def worded_step(self, step: Step) -> Step:
        raise NotImplementedError

    def describe(self, assertion: Assertion) -> str:
        assert self.puzzle
        assert isinstance(assertion, Given)
        return capitals(f"{self.puzzle.name_of(assertion.symbol)}={self.puzzle.value_of(assertion.value)}")

    def describe_all(self, assertions: Iterable[Assertion]) -> str:
        return listed(map(self.describe, assertions))

    def option(self, name: str) -> str:
        """An option's name: `--add-words`, or `add_words=`."""
        if self.advice == "keywords":
            return f"{name}="
        flag = "--" + name.replace("_", "-")
        if self.advice == "page":
            return "“Edit”" if name == "lang" else f"“solekey web {flag}”"
        return flag

    def options(self, values: Mapping[str, Any]) -> str:
        """Options with their values, as the reader would type them."""
        if self.advice == "keywords":
            return ", ".join(f"{name}={value!r}" for name, value in values.items())
        if self.advice == "page":
            return f"“{button_for(values)}”"
        words = []
        for name, value in values.items():
            if value is True:
                words.append(self.option(name))
            else:
                words += [f"{self.option(name)} {item}" for item in value]
        return " ".join(words)
