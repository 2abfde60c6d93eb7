"""Cryptarithms as text that reads back the same."""

from collections.abc import Mapping, Sequence

from solekey.formats.digit_sets import written_set
from solekey.formats.phrases import one_line
from solekey.formats.text import screen_width
from solekey.model.assertions import Given
from solekey.model.cryptarithm import Cryptarithm, is_rule, shown

# Unicode's full-width forms of ASCII stand in the same order, from `！`.
_FULL_WIDTH = {code: chr(code - ord("!") + ord("！")) for code in range(ord("!"), ord("~") + 1)}
_FULL_WIDTH |= {ord(mark): mark + " " for mark in " ×÷√"}


def _pairs(puzzle: Cryptarithm, claims: Sequence[Given]) -> str:
    return " ".join(f"{puzzle.name_of(claim.symbol)}={puzzle.value_of(claim.value)}" for claim in claims)


def _in_wide_columns(drawing: str) -> str:
    """With the other characters as wide as its emoji or Chinese ones, so that the columns line up."""
    lines = []
    for line in drawing.split("\n"):
        if is_rule(line):
            lines.append("".join(mark * 2 for mark in line))
        else:
            lines.append(line.translate(_FULL_WIDTH))
    return "\n".join(lines)


def write_text(puzzle: Cryptarithm, pairs: Mapping[str, Sequence[Given]] | None = None) -> str:
    """`pairs` are those of the options that the puzzle does not hold, such as `so_far` and `answer`."""
    lines = []
    if puzzle.title:
        lines.append(f"title: {one_line(puzzle.title)}")
    for name, value in puzzle.special_rules.items():
        written = written_set(value) if name == "digits" else value
        lines.append(f"{name.replace('_', '-')}: {'yes' if value is True else written}")
    for name, claims in {"given": puzzle.givens, **(pairs or {})}.items():
        if claims:
            lines.append(f"{name.replace('_', '-')}: {_pairs(puzzle, claims)}")
    if puzzle.decode:
        lines.append(f"decode: {puzzle.decode}")
    lines += [f"ask: {asked}" for asked in puzzle.asked]
    text = shown(puzzle.portable_template)
    has_wide_columns = puzzle.drawn and any(screen_width(mark) > 1 for mark in text)
    lines.append(_in_wide_columns(text) if has_wide_columns else text)
    return "\n".join(lines) + "\n"
