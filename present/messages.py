"""What a result has to say, a sentence at a time, each with what it is about: for a front end that can point."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, Literal, NamedTuple, TypeAlias

from solekey.model.findings.common import Cell, Finding
from solekey.present.result import WordedOutcome
from solekey.present.statement import assuming
from solekey.present.verdicts import (
    MOST_FAULTS,
    NO_HINT,
    SOLVED,
    answer_line,
    caveats,
    grade_in_words,
    meaning,
    topic_of,
)
from solekey.present.view import View
from solekey.present.wording.findings.common import button_for

Tone: TypeAlias = Literal["good", "bad", "doubt", "plain"]

_TONES: dict[str, Tone] = {"reason": "bad", "faults": "bad", "typos": "doubt", "detail": "doubt", "notes": "plain"}


class Message(NamedTuple):
    text: str
    tone: Tone = "plain"
    # The cells to light up. Where there are none, those of these symbols.
    cells: tuple[Cell, ...] = ()
    symbols: tuple[str, ...] = ()
    # Options that it suggests, and what to call the button that sets them.
    change: dict[str, Any] | None = None
    button: str = ""


_HEADINGS = {
    "unique": Message("Solved", "good"),
    "multiple": Message("Not unique", "doubt"),
    "probable": Message("Probably solved", "doubt"),
    "none": Message("There is no solution.", "bad"),
    "undecided": Message("The search was not finished.", "doubt"),
    "error": Message("The puzzle cannot be read.", "bad"),
}
_NAMING_NO_WORD = frozenset(
    {
        "timed-out",
        "solver-gave-up",
        "no-certificate",
        "unsure-reading",
        "not-the-answer",
        "too-many-numbers",
        "no-credible-key",
        "missing-row",
    }
)
_SEE_THE_SOLUTION = Message(
    "“Show the solution” asks you about any word in doubt. Your answers may settle it, and then it can be proved."
)
_UNLISTED = "The answer in the file has words that the dictionary lacks, and the proof allows them."


def messages_for(result: WordedOutcome, view: Callable[[], View]) -> list[Message]:
    in_words = result.puzzle is not None and result.puzzle.uses_dictionary
    # A page asks about the words in doubt, and needs no options to type.
    findings = [finding for finding in result.findings if finding.type != "how-to-prove"]
    pointers = []
    if result.command == "prove" and in_words:
        findings = _naming_no_word(findings)
        pointers = [_SEE_THE_SOLUTION] if result.verdict in ("none", "multiple") else []

    def under(*sections: str) -> list[Message]:
        return messages_of(finding for finding in findings if finding.section in sections)

    reasons, faults, typos, rest = under("reason"), under("faults"), under("typos"), under("detail", "notes")
    doubts = list(map(Message, caveats(result)))
    match topic_of(result):
        case "check" if result.passed:
            return [Message(f"Nothing is wrong. {result.reason}", "good"), *typos, *rest]
        case "check":
            return [*reasons, *faults[: MOST_FAULTS - 1], *typos, *rest]
        case "hint" if result.steps or faults:
            return [*faults, *typos, *doubts, *rest]
        case "hint":
            instead = Message(result.reason, "good") if result.reason else Message(NO_HINT)
            return [*typos, instead, *doubts, *rest]
        case "grade":
            return [Message(grade_in_words(result.grade or 0).capitalize() + "."), *doubts, *typos, *rest]
    if result.command == "solve" and result.verdict == "unique" and (solved := view()).message:
        reasons.append(Message(answer_line(solved.coded, [solved.message]), "good"))
    # Whoever asks for a proof has not asked for the words.
    assumed = assuming(result.assumptions, discreet=result.command != "solve")
    heading = _heading(result, in_words)
    if assumed:
        reasons.insert(0, Message(assumed, heading.tone))
    return [heading, *reasons, *faults, *typos, *rest, *pointers]


def _heading(result: WordedOutcome, in_words: bool) -> Message:
    heading = _HEADINGS[result.verdict]
    if result.verdict == "unique" and result.passed is False:
        return Message("Not proved.", "bad")
    if result.verdict in SOLVED:
        return heading._replace(text=f"{'Proved' if result.passed else heading.text}: {meaning(result)}")
    if result.verdict == "none" and in_words:
        return heading._replace(text="There is no solution in the dictionary.")
    return heading


def _naming_no_word(findings: Iterable[Finding]) -> list[Finding]:
    """What may be told with a codeword's proof, since whoever asks for that has not asked for the words."""
    kept = []
    for finding in findings:
        if finding.type == "unlisted-words":
            kept.append(replace(finding, text=_UNLISTED, change=None))
        elif finding.type in _NAMING_NO_WORD:
            kept.append(finding)
    return kept


def messages_of(findings: Iterable[Finding]) -> list[Message]:
    messages = []
    for finding in findings:
        button = button_for(finding.change or {})
        change = finding.change if button else None
        messages.append(Message(finding.text, _TONES[finding.section], finding.cells, finding.symbols, change, button))
    return messages
