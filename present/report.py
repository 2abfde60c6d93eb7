"""A result as text for people."""

import re
from collections.abc import Callable

from solekey.formats.phrases import safe
from solekey.present.characters import Terminal, draw, draw_reading
from solekey.present.hints import hint_text
from solekey.present.messages import NONE_IN_DICTIONARY, SEE_THE_SOLUTION, Message, Tone, messages_of, naming_no_word
from solekey.present.outlines import Outline, outline_of
from solekey.present.result import WordedOutcome
from solekey.present.steps import route_lines
from solekey.present.verdicts import cost, grade_in_words, meaning
from solekey.present.view import View

_COLOURS = {
    "unique": "green",
    "multiple": "yellow",
    "probable": "cyan",
    "undecided": "magenta",
    "right": "green",
    "sound": "green",
}
_CHECKED = {True: "right", False: "wrong", None: "undecided"}
_HEADINGS: dict[str, tuple[str, Tone]] = {
    "unique": ("Solved", "good"),
    "multiple": ("Not unique", "doubt"),
    "probable": ("Probably solved", "doubt"),
    "none": ("There is no solution.", "bad"),
    "undecided": ("The search was not finished.", "doubt"),
    "error": ("The puzzle cannot be read.", "bad"),
}
_NOTHING_WRONG = "Nothing is wrong."
_NO_HINT = "Nothing more is forced by what is given."
_SOLVED = ("unique", "multiple", "probable")
# Past this many, a key's faults mostly repeat that its wrong letters spoil words.
_MOST_FAULTS = 5
_CAVEATS = {"multiple": "The puzzle has more than one solution.", "probable": "This is from a best fit, not a proof."}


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
        lines = [_answer(asked, values) for asked, values in result.answers.items() if values]
        lines += result.sentences("detail")
        lines += [f"Possible typo. {typo}" for typo in result.typos]
        faults = result.faults
        if len(faults) > _MOST_FAULTS and any(finding.type == "wrong-value" for finding in result.findings):
            faults = [*faults[: _MOST_FAULTS - 1], f"And {len(faults) - _MOST_FAULTS + 1} more faults of that sort."]
        return [safe(line) for line in [*lines, *faults, *result.notes]]

    def asides(self, language: bool = True) -> list[str]:
        """What was made of the file, for output that has no other place for it."""
        result = self._result
        lines = [f"Title: {result.title}"] if result.title else []
        # English is what a user who names no language expects.
        if language and result.lang not in (None, "en"):
            lines.append(f"Language: {result.lang}")
        return [self._name + safe(line) for line in [*lines, *result.notes]]

    @property
    def is_brief(self) -> bool:
        """Whether `text` is one line for the verdict and its solutions, with no room for a title."""
        return bool(self._name and self._result.puzzle and self._result.puzzle.is_one_line)

    def text(self, drawn: bool = True) -> str:
        """Without `drawn`, the puzzle and its title are left to a picture."""
        text = self._text(drawn)
        if stats := self.stats():
            body = text.rstrip("\n")
            return "\n".join([body, *stats]) + text[len(body) :]
        return text

    def _text(self, drawn: bool) -> str:
        result = self._result
        if result.command == "count" and result.count is not None:
            return f"{self._name}{result.count}"
        if result.command == "verify" and result.verdict != "error":
            return self._verification()
        if result.command == "audit" and result.passed is not None:
            return self._audit()
        if result.command == "hint" and result.verdict in _SOLVED:
            return self._hint()
        if result.grade:
            line = f"{self._name}{self.grade()} (effort {result.effort:g})"
            return "\n".join([line, *self._caveat(), *self.remarks()])
        return self._brief() if self.is_brief else self._full(drawn)

    def _with_reason(self, label: str) -> str:
        return f"{self._painted(label)}: {safe(self._result.reason)}".rstrip(": ")

    def _verification(self) -> str:
        remarks = self.remarks()
        asides = [aside for aside in self.asides() if aside not in remarks]
        return "\n".join([self._with_reason(_CHECKED[self._result.passed]), *remarks, *asides])

    def _audit(self) -> str:
        lines = [self._name + self._with_reason("sound" if self._result.passed else "not sound")]
        if self._result.passed:
            # So that the reader can see that the certificate is about the puzzle they mean.
            lines += ["", *draw(self._view(), self._terminal)]
        return "\n".join([*lines, *self.remarks()])

    def _caveat(self) -> list[str]:
        return [_CAVEATS[self._result.verdict]] if self._result.verdict in _CAVEATS else []

    def _hint(self) -> str:
        """What is wrong comes first, since nothing should be built on it."""
        result = self._result
        lines = [hint_text(step) for step in result.steps]
        if any(symbol.startswith("?") for step in result.steps for symbol in step.symbols):
            lines = [*self._view().numbered, "", *lines]
        if not lines and not result.faults:
            lines = [result.reason or _NO_HINT]
        first = [safe(line) for line in [*result.faults, *result.typos]]
        rest = [line for line in self.asides() if line not in first]
        return "\n".join([*first, *lines, *self._caveat(), *rest])

    def messages(self) -> list[Message]:
        """What `text` says, but for the drawing, the title and the steps."""
        result = self._result
        in_words = result.puzzle is not None and result.puzzle.uses_dictionary
        # A page asks about the words in doubt, and needs no options to type.
        findings = [finding for finding in result.findings if finding.type != "how-to-prove"]
        pointers = []
        if result.command == "prove" and in_words:
            findings = naming_no_word(findings)
            pointers = [SEE_THE_SOLUTION] if result.verdict in ("none", "multiple") else []
        reasons = messages_of(finding for finding in findings if finding.section == "reason")
        faults = messages_of(finding for finding in findings if finding.section == "faults")
        typos = messages_of(finding for finding in findings if finding.section == "typos")
        rest = messages_of(finding for finding in findings if finding.section in ("detail", "notes"))
        caveats = [Message(line) for line in self._caveat()]
        if result.command == "verify" and result.passed:
            return [Message(f"{_NOTHING_WRONG} {result.reason}", "good"), *typos, *rest]
        if result.command == "verify":
            return [*reasons, *faults[: _MOST_FAULTS - 1], *typos, *rest]
        if result.command == "hint" and result.verdict in _SOLVED:
            instead = Message(result.reason, "good") if result.reason else Message(_NO_HINT)
            return [*faults, *typos, *([] if result.steps or faults else [instead]), *caveats, *rest]
        if result.grade:
            return [Message(self.grade().capitalize() + "."), *caveats, *typos, *rest]
        heading, tone = _HEADINGS[result.verdict]
        if result.verdict == "unique" and result.passed is False:
            heading, tone = "Not proved.", "bad"
        elif result.verdict in _SOLVED:
            heading = f"{'Proved' if result.passed else heading}: {meaning(result)}"
        elif result.verdict == "none" and in_words:
            heading = NONE_IN_DICTIONARY
        if result.command == "solve" and result.verdict == "unique" and (view := self._view()).message:
            reasons.append(Message(_answer(view.coded, [view.message]), "good"))
        return [Message(heading, tone), *reasons, *faults, *typos, *rest, *pointers]

    def outlines(self) -> list[Outline]:
        return list(map(outline_of, self._result.steps))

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
        return "\n".join([line, *route_lines(result.steps), *self.remarks()])

    def _full(self, drawn: bool) -> str:
        result = self._result
        lines = []
        heading = (self._name + safe(result.title)).rstrip(": ")
        if drawn and heading and result.puzzle:
            lines += [self._terminal.bold(heading), ""]
        if drawn and result.reading:
            lines += [*draw_reading(result.reading, self._terminal), ""]
        if drawn and result.solutions:
            lines += [*draw(self._view(), self._terminal), ""]
        if result.steps:
            lines += [*route_lines(result.steps), ""]
        lines += [self.verdict(), *self.remarks()]
        if self._name:
            lines.append("")
        return re.sub("\n\n\n+", "\n\n", "\n".join(lines))


def _answer(asked: str, values: list[str]) -> str:
    return f"{asked} = {values[0]}" if len(values) == 1 else f"{asked} is left open: {', '.join(values)}"
