"""A puzzle laid out to be solved by hand, with nothing of its answer in sight."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple, Unpack

from solekey.formats.grids.puzzles import corrected
from solekey.formats.options import Options
from solekey.kinds import as_codeword
from solekey.kinds.job import Job
from solekey.model.assertions import Given
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import BadInput, Cell, Finding
from solekey.model.letters import capitals
from solekey.model.sighting import Sighting
from solekey.present.messages import Message, messages_of
from solekey.present.statement import Assumption
from solekey.present.view import View
from solekey.present.wording.entries import entry_name
from solekey.results import unsolved, wording_for
from solekey.sources import Rows, Source, opened


class BoardEntry(NamedTuple):
    """An entry of a codeword: as `confirm` takes it, in words, and its cells."""

    place: str
    where: str
    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Board:
    """Symbols are as users write them, and each value is one capital letter or digit."""

    kind: str
    # The puzzle as a file that reads back the same, without `so_far`.
    file: str
    # The same without its confirmed, rejected and allowed words. Those are among `assumptions`.
    bare_file: str
    assumptions: list[Assumption]
    view: View
    # The values that a symbol may have. Empty if the puzzle must be corrected first, as `messages` then says.
    values: str
    givens: dict[str, str]
    so_far: dict[str, str]
    # The setter's, if the file has one. Not for showing.
    answer: dict[str, str]
    # Pairs such as `s=3`, which the solver has ruled out.
    crossed_off: list[str]
    # Every symbol, and those of them whose values must all differ.
    symbols: list[str]
    distinct: list[str]
    entries: list[BoardEntry]
    # As it was stated, if it was.
    lang: str
    # What reading it turned up.
    messages: list[Message]
    # For a puzzle from a picture: as `Result.reading`, and as JPEGs its grid straightened and all of it.
    reading: dict[str, Any] | None
    photo: bytes | None
    whole_photo: bytes | None


def board(puzzle: Source, *, rows: Rows | None = None, **options: Unpack[Options]) -> Board:
    """`rows` corrects a codeword's numbers. Its starters and language are then those of the options alone."""
    if rows is not None:
        # The starters are about the new numbers.
        with opened(puzzle, {**options, "given": None}) as job:
            if not (codeword := as_codeword(job)):
                raise PuzzleError("only a codeword has rows of numbers")
            # What a correction to the numbers must not lose.
            kept: Options = {
                "strict": job.settings.strict,
                "confirm": [each.value for each in job.settings.confirm],
                "reject": [each.value for each in job.settings.reject],
            }
            return board(corrected(codeword.puzzle, rows), **(kept | options))
    with opened(puzzle, options) as job:
        stated = job.puzzle
        deadline = job.settings.deadline()
        findings: Sequence[Finding]
        try:
            problem = job.problem(deadline)
            values, findings, givens = problem.allowed, problem.puzzle.findings, problem.puzzle.givens
            so_far = job.claims(job.settings.so_far, deadline)
        except PuzzleError as error:
            cause = wording_for(job.settings.advice, stated).worded_error(error).cause
            values, findings, givens, so_far = "", [BadInput(text=cause), *stated.findings], stated.givens, []
        crossed = job.claims(job.settings.crossed_off, deadline) if values else []
        told = unsolved(job, stated, findings)
        entries = codeword.puzzle.entries if (codeword := as_codeword(job)) else ()
        picture = job.draft.content if isinstance(job.draft.content, Sighting) else None

        def named(claims: Sequence[Given]) -> dict[str, str]:
            return {stated.name_of(c.symbol): capitals(c.value) for c in claims if c.symbol in stated.symbols}

        return Board(
            kind=stated.kind,
            file=_file(job, "so_far", "crossed_off"),
            bare_file=_file(job, "so_far", "crossed_off", "confirm", "reject", "allow"),
            assumptions=told.assumptions,
            view=told.view(),
            values=capitals(values),
            givens=named(givens),
            so_far=named(so_far),
            answer=named(job.stated_answer()),
            crossed_off=[f"{stated.name_of(each.symbol)}={capitals(each.value)}" for each in crossed],
            symbols=[stated.name_of(symbol) for symbol in stated.symbols],
            distinct=[stated.name_of(symbol) for symbol in stated.symbols if stated.must_differ(symbol)],
            entries=[BoardEntry(entry.place, entry_name(entry), entry.cells) for entry in entries],
            lang="+".join(each.value for each in job.settings.lang),
            messages=messages_of(told.findings),
            reading=stated.as_read,
            photo=job.draft.photo,
            whole_photo=picture.whole_photo if picture else None,
        )


def _file(job: Job, *left_out: str) -> str:
    key = None
    # An answer that is not whole is no use to `prove`.
    with suppress(PuzzleError):
        key = codeword.stated_key() if (codeword := as_codeword(job)) else None
    return job.file(None, key, left_out)[0]
