"""What a result has to say, a sentence at a time, each with what it is about: for a front end that can point."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Literal, NamedTuple, TypeAlias

from solekey.model.findings.common import Cell, Finding
from solekey.present.wording.common import button_for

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


NONE_IN_DICTIONARY = "There is no solution in the dictionary."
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
SEE_THE_SOLUTION = Message("“Solution” tells more, and shows the words.")
_UNLISTED = "The answer in the file has words that the dictionary lacks, and the proof allows them."


def naming_no_word(findings: Iterable[Finding]) -> list[Finding]:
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
