"""Gives each puzzle of a text what belongs to it: the options in force, its givens and questions, and its notes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain

from solekey.formats.arithmetic.blocks.lines import BASE, USUAL_BASE, Written, is_sum
from solekey.formats.arithmetic.blocks.questions import Stretch, without_equals
from solekey.formats.arithmetic.blocks.together import one_system
from solekey.formats.arithmetic.characters import plain_signs
from solekey.formats.arithmetic.readings.typed_marks import LOGIC_WORDS
from solekey.formats.arithmetic.tokens import Tokens, in_line, letters_of, tokens_of
from solekey.formats.draft import Draft, Equations
from solekey.formats.option_values import WrongValueError, switch
from solekey.formats.settings import Statement, adds_up
from solekey.formats.text import Line
from solekey.model.expressions import CONDITIONS
from solekey.model.findings.common import Finding
from solekey.model.findings.reading import Note, SetAside

# What could change a puzzle's meaning: `3`, `A > B`, `A - B` (but not `well-known`), `Base`, `prime`.
_SIGNIFICANT = re.compile(
    r"[\d+*/%^=<>×÷≠≤≥²³]|\s[-:]|-\s|[A-Z][-:][A-Z]"
    r"|(?i:\b(?:base|givens?|starters?|leading|lone|zeroe?s?|title|answer|form|lang|language|strict|min.length"
    r"|allow|confirm|reject|words|timeout|sieve|prime|square|cube|odd|even)\b)"
)
_ROLES = {
    "given": "a given",
    "condition": "a condition of the puzzle",
    "sum": "part of the puzzle",
    "asked": "the question",
}
# These options are about one puzzle's key.
_FOR_ONE_PUZZLE = ("decode", "ask")


def symbols_of(tokens: Tokens) -> set[str]:
    return letters_of(
        token for token in tokens if token.text.lower() not in (*CONDITIONS, *LOGIC_WORDS) or token.text.isupper()
    )


def could_be_system(alphabets: Sequence[set[str]]) -> bool:
    """Whether equations have some letter in common, and not too many in all."""
    letters = set[str]().union(*alphabets)
    return len(letters) <= USUAL_BASE and len(letters) < sum(map(len, alphabets))


@dataclass
class Collection:
    source: str
    drafts: list[Draft] = field(default_factory=list)
    _options: dict[str, list[Statement]] = field(default_factory=dict)
    _in_force: tuple[Statement, ...] = ()
    # Since the last puzzle.
    _new_options: list[Statement] = field(default_factory=list)
    _for_next: tuple[Statement, ...] = ()
    _notes: list[Finding] = field(default_factory=list)
    # The number of the line under the last puzzle, if that is drawn.
    _under_drawing: int = 0

    @property
    def has_title(self) -> bool:
        return "title" in self._options

    def note(self, *findings: Finding) -> None:
        """For the next puzzle, or else the last."""
        self._notes += findings

    def note_on_last(self, *findings: Finding) -> None:
        """With any notes that are waiting."""
        last = self.drafts[-1]
        self.drafts[-1] = last._replace(findings=(*last.findings, *self._notes, *findings))
        self._notes = []

    def comments(self, lines: Sequence[Written]) -> None:
        """One passes in silence only if it is plain prose."""
        for number, text in (comment for line in lines for comment in line.comments):
            if _SIGNIFICANT.search(plain_signs(text).lstrip("#/ ")):
                self.note(Note("read-as-comment", text, line=number))

    def set_aside(self, line: Line) -> None:
        """The first line of prose is the title."""
        if self.drafts or self.has_title or not any(map(str.isalnum, line.text)):
            self.note(SetAside(line.text, line=line.number))
            return
        self._options["title"] = [Statement("title", line.text, line.number)]
        self._in_force = ()
        # It is pointed out if it could be meant as more: a condition, an option, or terms in one case.
        if _SIGNIFICANT.search(plain_signs(line.text)) or line.text.isupper() or line.text.islower():
            self.note(Note("read-as-title", line.text, line=line.number))

    def option(self, option: Statement) -> None:
        if option.name == "title" and not self.drafts:
            self.note(*(SetAside(old.value, line=old.line) for old in self._options.get("title", ())))
        if not adds_up(option.name) or not option.value:
            self._options.pop(option.name, None)
        self._options.setdefault(option.name, []).append(option)
        self._new_options.append(option)
        self._in_force = ()

    def find_base(self, prose: Line, is_about_last: bool) -> None:
        """Prose such as `Work in base 8` sets the base of one puzzle: the last, or else the next."""
        if not (found := BASE.search(prose.text)):
            return
        base = Statement("base", found[1], prose.number)
        note = Note("read-from-text", found[0], "the base", line=prose.number)
        if is_about_last and self.drafts:
            self.drafts[-1] = self.drafts[-1]._replace(statements=(*self.drafts[-1].statements, base))
            self.note_on_last(note)
        else:
            self._for_next = (base,)
            self.note(note)

    def add(self, draft: Draft) -> None:
        self._in_force = self._in_force or tuple(chain.from_iterable(self._options.values()))
        findings = (*self._notes, *draft.findings)
        self.drafts.append(
            draft._replace(
                source=self.source, statements=self._in_force + self._for_next + draft.statements, findings=findings
            )
        )
        self._notes, self._new_options, self._for_next = [], [], ()
        for name in _FOR_ONE_PUZZLE:
            if self._options.pop(name, None):
                self._in_force = ()
        self._under_drawing = self._last.drawing[-1].number + 1 if self._last.drawing else 0

    def add_sums(self, sums: Sequence[Line]) -> None:
        """As `add`, but quicker for a large batch. What is waiting goes to the first."""
        for number, text in sums[:2]:
            self.add(Draft(Equations(text), line=number))
        self.drafts += [Draft(Equations(text), self.source, number, self._in_force) for number, text in sums[2:]]

    @property
    def _last(self) -> Equations:
        """Empty if there is no puzzle yet, or the last has failed."""
        content = self.drafts[-1].content if self.drafts else None
        return content if isinstance(content, Equations) else Equations("")

    def _tokens_of_last(self) -> Tokens:
        return tokens_of(Line(0, " ".join([self._last.typed, *(line.text for line in self._last.drawing)])))

    def _extend_last(self, separator: str, text: str) -> None:
        if typed := self._last.typed.rstrip(",;. "):
            text = typed + separator + text
        self.drafts[-1] = self.drafts[-1]._replace(content=self._last._replace(typed=text))

    def is_under_drawing(self, line: Written) -> bool:
        return line.number == self._under_drawing

    def is_about_last(self, stretch: Stretch) -> bool:
        """Whether there is a last puzzle, which is more than a condition and has all its letters."""
        last, letters = self._tokens_of_last(), symbols_of(stretch.tokens)
        return bool(letters) and letters <= symbols_of(last) and (bool(self._last.drawing) or is_sum(last))

    def is_linked(self, stretch: Stretch) -> bool:
        """Whether it could be one system with the last puzzle."""
        last, own = symbols_of(self._tokens_of_last()), symbols_of(stretch.tokens)
        return not own or could_be_system([last, own])

    def join(self, stretch: Stretch, written: Line) -> None:
        """Makes it part of the last puzzle, and says so."""
        last, (number, text) = self.drafts[-1], written
        if stretch.role in ("given", "asked"):
            value = in_line(without_equals(stretch.tokens)).rstrip(".")
            stated = Statement("given" if stretch.role == "given" else "ask", value, number)
            self.drafts[-1] = last._replace(statements=(*last.statements, stated))
        else:
            self._extend_last("; ", text)
        self.note_on_last(Note("read-from-text", text, _ROLES[stretch.role], line=number))

    def join_drawing(self, condition: Line, last_line: int) -> None:
        self._extend_last(";\n", condition.text)
        self.note_on_last()
        self._under_drawing = last_line + 1

    def finished(self) -> list[Draft]:
        unused = [option for option in self._new_options if option.name != "together"]
        self.note(*(Note("unused-option", line=option.line) for option in unused))
        if self.drafts:
            self.note_on_last()
        try:
            is_system = any(switch(each.value) for each in self._options.get("together", ()))
        except WrongValueError:
            # Each puzzle will report it.
            is_system = False
        return [one_system(self.drafts)] if is_system and self.drafts else self.drafts
