"""Takes off what a spreadsheet adds to a file of cryptarithms: quotes, empty rows and empty columns."""

from collections.abc import Sequence
from itertools import pairwise

from solekey.formats.arithmetic.shapes import RELATION, is_sum
from solekey.formats.text import Line, unwrapped
from solekey.model.findings.common import Finding
from solekey.model.findings.reading import ReadAsSeparate

# The end of a line that goes on in the next, or whose own end is inside quotes.
_CONTINUED = (",", ";", "&&", '"')


def without_spreadsheet_marks(lines: Sequence[Line]) -> tuple[list[Line], list[Finding]]:
    """The lines that are not empty, and a finding if sums that their line ends would join are now apart."""
    filled = [line for line in lines if line.text.strip(",; \t")]
    findings: list[Finding] = []
    if width := _empty_columns(filled):
        filled = [Line(number, text.rstrip()[:-width]) for number, text in filled]
        findings = _parted_sums(filled)
    cells = [Line(number, unwrapped(text)) for number, text in filled]
    return [line for line in cells if line.text], findings


def _empty_columns(lines: list[Line]) -> int:
    """How many separators end every line, if they cannot be the ones that continue a puzzle."""
    texts = [line.text.rstrip() for line in lines]
    if not texts or not texts[0].endswith((",", ";")):
        return 0
    separator = texts[0][-1]
    width = min(len(text) - len(text.rstrip(separator)) for text in texts)
    if width != 1:
        return width
    # `My sums,` has nothing to continue.
    has_other_lines = any(not RELATION.search(text) and ":" not in text for text in texts)
    # `A + B = C;,` is continued already.
    has_own_joiners = any(text[:-1].endswith(_CONTINUED) for text in texts)
    return 1 if has_other_lines or has_own_joiners else 0


def _parted_sums(lines: list[Line]) -> list[Finding]:
    parted = [
        (above.number, below.number)
        for above, below in pairwise(lines)
        if is_sum(above.text) and is_sum(below.text) and not above.text.endswith(_CONTINUED)
    ]
    if not parted:
        return []
    return [ReadAsSeparate(last_line=parted[-1][1], line=parted[0][0])]
