"""Standard output and error, whose reader may go away, as `head` does. That must not change an exit code."""

import io
import os
import sys
from collections.abc import Iterable
from typing import TextIO

from solekey import json_text, safe


def discard(stream: TextIO) -> None:
    """Sends the rest nowhere. Python would otherwise fail on the same stream again as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def use_utf8() -> None:
    """For JSON and a file's content, whatever the terminal's encoding."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")


def _write(stream: TextIO, text: str, at_once: bool) -> bool:
    try:
        stream.write(text)
        if at_once:
            stream.flush()
    except BrokenPipeError:
        discard(stream)
        return False
    return True


def show(text: str, at_once: bool = False) -> bool:
    """Writes to standard output. False at the moment when its reader turns out to be gone."""
    return _write(sys.stdout, text, at_once)


def show_json(record: object) -> bool:
    use_utf8()
    return show(json_text(record) + "\n", at_once=True)


def flush() -> None:
    show("", at_once=True)


def tell(text: str) -> None:
    """Writes to standard error."""
    _write(sys.stderr, text, at_once=True)


def tell_notes(notes: Iterable[str]) -> None:
    for note in notes:
        tell(f"{safe(note)}\n")


def show_bytes(content: bytes) -> None:
    try:
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        discard(sys.stdout)
