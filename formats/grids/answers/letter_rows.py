"""The rows of a filled grid in text, told from its title and comments."""

import re
from collections import Counter
from typing import NamedTuple

from solekey.formats.grids.text.cells import split
from solekey.formats.grids.text.grid import could_matter
from solekey.formats.grids.transcript import check_size
from solekey.formats.phrases import quoted
from solekey.formats.text import Line
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Finding
from solekey.model.findings.reading import SetAside

# `AB#CD # remark`
_JOINED_WITH_REMARK = re.compile(r"\s*(\S*[^\s#/]\S*)\s+((?:#|//).*\w\w.*)")
# `A B # C # remark`, where the remark starts at the last # before a word.
_SPACED_WITH_REMARK = re.compile(r"\s*((?:[^\s,;|][\s,;|]+){2,100})((?:#|//) ?(?:\w )?\w\w.*)")
_COMMENT = re.compile(r"\s*(?:#+ |//).*\w\w")


class LetterRows(NamedTuple):
    # Each row's line and cells.
    rows: list[tuple[int, list[str]]]
    width: int
    title: str
    findings: list[Finding]


class _Candidate(NamedTuple):
    line: Line
    cells: list[str]
    remark: str
    # Whether its letters have nothing between them.
    is_joined: bool

    @property
    def is_row(self) -> bool:
        return all(len(cell) < 2 or not any(map(str.isalnum, cell)) for cell in self.cells)


def letter_rows(lines: list[Line], has_title: bool) -> LetterRows:
    candidates = [_candidate(line) for line in lines]
    sure = [candidate for candidate in candidates if candidate.is_row]
    if not sure:
        raise PuzzleError("there is no grid in it")
    width = Counter(len(row.cells) for row in sure).most_common(1)[0][0]
    check_size(1, width)
    rows: list[tuple[int, list[str]]] = []
    title = ""
    findings: list[Finding] = []
    for candidate in candidates:
        number, text = candidate.line.number, " ".join(candidate.line.text.strip(' \t,;"').split())
        if not candidate.is_row and _COMMENT.match(text) and not _is_mostly_cells(candidate.cells, width):
            if could_matter(text):
                findings.append(SetAside(text, line=number))
        elif not rows and _is_title(candidate, sure, width):
            if title or has_title:
                findings.append(SetAside(text, line=number))
            else:
                title = text
        else:
            rows.append((number, candidate.cells))
            if could_matter(candidate.remark):
                findings.append(SetAside(candidate.remark, line=number))
    return LetterRows(rows, width, title, findings)


def _candidate(line: Line) -> _Candidate:
    remarked = _SPACED_WITH_REMARK.fullmatch(line.text) or _JOINED_WITH_REMARK.fullmatch(line.text)
    text, remark = (remarked[1].rstrip(" "), remarked[2]) if remarked else (line.text, "")
    cells, _ = split(text)
    is_joined = not any(cells[1:]) and len(cells[0]) > 1
    return _Candidate(line, list(cells[0]) if is_joined else cells, remark, is_joined)


def _is_mostly_cells(pieces: list[str], width: int) -> bool:
    """Whether a line is a row of separate letters with a slip in it."""
    singles = sum(len(piece) == 1 for piece in pieces)
    return singles >= max(width - 1, 2) or (len(pieces) == width and singles * 2 > sum(map(bool, pieces)))


def _is_title(candidate: _Candidate, sure: list[_Candidate], width: int) -> bool:
    """Whether a line above the first row is a title. Raises an error if it could as well be a row."""
    others = [row for row in sure if row is not candidate]
    words = ["".join(candidate.cells)] if candidate.is_joined else [cell for cell in candidate.cells if cell]
    is_spaced_row = candidate.is_row and not candidate.is_joined
    if not others or is_spaced_row or _is_mostly_cells(words, width):
        return False
    grid_is_joined = others[-1].is_joined
    letters = "".join(cell for row in others for cell in row.cells)
    if not candidate.is_joined:
        if grid_is_joined and _may_hold_row(words, width, letters):
            raise _title_or_row(candidate)
        return True
    (word,) = words
    if len(word) != width:
        # Among joined rows it is one of the wrong length, which gets its own error.
        return not grid_is_joined and len(word) > 1
    if word.istitle() and (letters.isupper() or letters.islower()):
        # `Sunday`, above rows of six letters that are all in one case.
        raise _title_or_row(candidate)
    return False


def _may_hold_row(words: list[str], width: int, letters: str) -> bool:
    """Whether it could be a row with a space in it, or with a word beside it. `letters` are those of the grid."""

    def are_as_wide(pieces: list[str]) -> bool:
        return len("".join(pieces)) == width or any(len(piece) == width for piece in pieces)

    has_block = any("#" in word.strip("#") for word in words)
    in_grid_case = [word for word in words if word.isupper() == letters.isupper() and not word.istitle()]
    return has_block or (are_as_wide(words) and are_as_wide(in_grid_case))


def _title_or_row(candidate: _Candidate) -> PuzzleError:
    text = quoted(candidate.line.text.strip())
    return PuzzleError(
        f"is {text} a title or a row? Write `title:` before a title, and a row like the others", candidate.line.number
    )
