"""A filled grid made into a codeword."""

import os
from pathlib import Path
from typing import NamedTuple, Unpack

from solekey.exporting import written
from solekey.formats.draft import Draft, Parsed
from solekey.formats.grids.answers.filled import read_filled
from solekey.formats.grids.transcript import answer_key
from solekey.formats.options import Options
from solekey.formats.settings import Statement, settle, statements_of
from solekey.kinds import job_for
from solekey.kinds.job import Format
from solekey.model.puzzle import named_givens
from solekey.results import wording_errors, wording_for
from solekey.setting.encoding import encoded


class Encoded(NamedTuple):
    # The puzzle's file.
    text: str
    starters: dict[str, str]
    key: dict[str, str]
    warnings: list[str]


def encode(
    grid: str | os.PathLike[str],
    *,
    seed: int | None = None,
    starters: int | str | None = None,
    to: Format | None = None,
    solution: bool = False,
    **options: Unpack[Options],
) -> Encoded:
    """A codeword made from a filled grid, with the fewest starters that leave one solution.

    `starters` asks for so many, or names their letters.
    """
    source = grid if isinstance(grid, str) else Path(grid)
    with wording_errors(options.get("advice"), "" if isinstance(grid, str) else str(grid)):
        filled = read_filled(source, charset=options.get("charset"))
        settings = settle(tuple(filled.statements), statements_of(options))
        puzzle, findings = encoded(filled, settings, seed, starters)
        # The puzzle holds every other option that its file needs.
        lists = settings.words + settings.add_words
        job = job_for(Draft(Parsed(puzzle)), (*lists, Statement("strict", settings.strict)))
        key = answer_key(puzzle)
        text, unwritten = written(job, to, key if solution else None)
    warnings = list(map(wording_for(settings.advice, puzzle).sentence, [*findings, *unwritten]))
    return Encoded(text, named_givens(puzzle), puzzle.pairs(key), warnings)
