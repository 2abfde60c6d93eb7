"""A mark that can mean several things has a list of meanings, in order of preference. This tries their combinations."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from solekey.formats.arithmetic.readings.candidates import Readings, noted
from solekey.formats.arithmetic.tokens import Token, TokenKind, Tokens, at
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Finding
from solekey.model.findings.reading import Note

# A typed puzzle is one line, however it was broken.
Lines: TypeAlias = Sequence[Tokens]


class Spot(NamedTuple):
    """One token among the others."""

    lines: Lines
    row: int
    place: int

    @property
    def line(self) -> Tokens:
        return self.lines[self.row]

    @property
    def token(self) -> Token:
        return self.line[self.place]

    @property
    def before(self) -> Token:
        return at(self.line, self.place - 1)

    @property
    def after(self) -> Token:
        return at(self.line, self.place + 1)


Where: TypeAlias = Callable[[Spot], bool]
# The token that a mark becomes, or None if it means nothing.
Change: TypeAlias = Callable[[Token], Token | None]


def anywhere(_: object) -> bool:
    return True


def becomes(kind: TokenKind, text: str = "") -> Change:
    """With no text, it keeps its own."""
    return lambda token: token._replace(kind=kind, text=text or token.text)


def blanks(token: Token) -> Token:
    return token._replace(kind="word", text="?" * len(token.text))


def nothing(_: Token) -> None:
    return None


def noting(type: str, detail: str = "") -> Callable[[str], Finding]:
    return lambda written: Note(type, written, detail)


def as_blank(written: str) -> Finding:
    return Note("read-as-blanks", written[0])


def itself(token: Token) -> Token:
    return token


class Meaning(NamedTuple):
    change: Change
    # The marks that have it. It is not tried if there is none.
    where: Where = anywhere
    # What must be so of the whole puzzle.
    when: Callable[[Lines], bool] = anywhere
    # What the result says, given the first such mark.
    note: Callable[[str], Finding] | None = None
    # Whether it holds only if the puzzle then has a solution. That can hide a true `none`, so it is the exception.
    if_solvable: bool = False
    # Whether it holds even if the text is then no puzzle, since any other meaning would hide a slip.
    is_certain: bool = False


# The marks stay as they are.
AS_WRITTEN = Meaning(itself)


class AmbiguousMark(NamedTuple):
    matches: Callable[[Token], bool]
    meanings: Sequence[Meaning]


def sign_of(*characters: str) -> Callable[[Token], bool]:
    """One of these signs, or a run of one."""
    return lambda token: token.kind == "sign" and token.text[0] in characters


def word_in(*words: str) -> Callable[[Token], bool]:
    return lambda token: token.kind == "word" and token.text.lower() in words


def readings_of(lines: Lines, marks: Sequence[AmbiguousMark], laid_out: Callable[[Lines], Readings]) -> Readings:
    """The first combination of meanings that makes a puzzle, and after it any that only solving can tell from it."""
    tokens = [token for line in lines for token in line]
    present = [place for place, mark in enumerate(marks) if any(map(mark.matches, tokens))]
    if not present:
        return laid_out(lines)
    mark, *later = marks[present[0] :]
    readings: Readings = []
    errors = []
    for meaning in mark.meanings:
        changed, first = _with_meaning(lines, mark, meaning)
        if first is None:
            continue
        try:
            groups = readings_of(changed, later, laid_out)
        except PuzzleError as error:
            if meaning.is_certain:
                raise
            errors.append(error)
            continue
        notes = (meaning.note(first.text),) if meaning.note else ()
        readings += noted(groups, notes)
        if not meaning.if_solvable:
            break
    if not readings:
        raise errors[0]
    return readings


def _with_meaning(lines: Lines, mark: AmbiguousMark, meaning: Meaning) -> tuple[Lines, Token | None]:
    """Also returns the first mark that has the meaning, if any has."""
    if not meaning.when(lines):
        return lines, None
    first = None
    changed: list[list[Token]] = [list(line) for line in lines]
    for row, line in enumerate(changed):
        dropped = set()
        for place, token in enumerate(line):
            # Each sees what has become of those before it.
            if mark.matches(token) and meaning.where(Spot(changed, row, place)):
                first = first or token
                line[place] = meaning.change(token) or token
                if meaning.change(token) is None:
                    dropped.add(place)
        changed[row] = _without(line, dropped)
    return [line for line in changed if line], first


def _without(line: Tokens, dropped: set[int]) -> list[Token]:
    """The next token takes over the space before one that is dropped."""
    kept, gap = [], 0
    for place, token in enumerate(line):
        gap = max(gap, token.gap)
        if place not in dropped:
            kept.append(token._replace(gap=gap))
            gap = 0
    return kept
