"""Cryptarithms as text that reads back the same."""

from solekey.formats.phrases import one_line
from solekey.model.cryptarithm import Cryptarithm, shown
from solekey.model.puzzle import named_givens


def write_text(puzzle: Cryptarithm) -> str:
    lines = []
    if puzzle.title:
        lines.append(f"title: {one_line(puzzle.title)}")
    if puzzle.base != 10:
        lines.append(f"base: {puzzle.base}")
    if puzzle.leading_zeros:
        lines.append("leading-zeros: yes")
    if puzzle.lone_zero:
        lines.append("lone-zero: yes")
    if puzzle.givens:
        lines.append("given: " + " ".join(f"{name}={digit}" for name, digit in named_givens(puzzle).items()))
    # A times sign is kept as X, and written as an x it could be taken for a letter.
    lines.append(shown(puzzle.template.replace("X", "×")))
    return "\n".join(lines) + "\n"
