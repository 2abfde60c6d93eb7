"""What a result has to say, a sentence at a time, each with what it is about: for a front end that can point."""

from collections.abc import Iterable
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


def messages_of(findings: Iterable[Finding]) -> list[Message]:
    messages = []
    for finding in findings:
        button = button_for(finding.change or {})
        change = finding.change if button else None
        messages.append(Message(finding.text, _TONES[finding.section], finding.cells, finding.symbols, change, button))
    return messages
