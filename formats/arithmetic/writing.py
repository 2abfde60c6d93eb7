"""Cryptarithms as text that reads back the same."""

from collections.abc import Sequence

from solekey.formats.phrases import one_line
from solekey.model.assertions import Given
from solekey.model.cryptarithm import Cryptarithm, shown
from solekey.model.puzzle import named_givens


def write_text(puzzle: Cryptarithm, so_far: Sequence[Given] = ()) -> str:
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
    if so_far:
        pairs = [f"{puzzle.name_of(claim.symbol)}={puzzle.value_of(claim.value)}" for claim in so_far]
        lines.append("so-far: " + " ".join(pairs))
    # A times sign is kept as X, and written as an x it could be taken for a letter.
    lines.append(shown(puzzle.template.replace("X", "×")))
    return "\n".join(lines) + "\n"
