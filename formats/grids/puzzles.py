"""A draft of a codeword, in any form, to the model."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from solekey.formats.draft import Draft
from solekey.formats.grids.text.grid import read_grid
from solekey.formats.grids.text.lines import GridLine
from solekey.formats.grids.transcript import Mark, Transcript, codeword_of
from solekey.formats.grids.writing import options_of
from solekey.formats.settings import Settings, Statement, settle, statements_of
from solekey.formats.text import check_length
from solekey.model.codeword import Codeword


def read_codeword(draft: Draft, overrides: tuple[Statement, ...]) -> tuple[Codeword, Settings]:
    if draft.form == "grid":
        settings = settle(draft.statements, overrides)
        check_length(draft.length)
        transcript = read_grid(cast(Sequence[GridLine], draft.lines), settings)
        transcript.bars.update(draft.content or ())
    else:
        transcript, stored = _structured(draft)
        settings = settle(draft.statements, stored + overrides)
    transcript.findings += draft.findings
    return codeword_of(transcript, settings), settings


def corrected(puzzle: Codeword, rows: Sequence[Sequence[int | str | None]]) -> Codeword:
    """The puzzle with these rows instead. It keeps its bars, its title, its allowed words and its `min_length`.

    It keeps its answer too, unless there is a new number.
    """
    from solekey.formats.grids.structured.ipuz import read_document

    transcript, _ = read_document({"grid": [list(row) for row in rows]})
    transcript.is_list, transcript.bars, transcript.title = puzzle.is_list, set(puzzle.bars), puzzle.title
    new = codeword_of(transcript, settle(()))
    answer = tuple(given for given in puzzle.answer if given.symbol in new.symbols)
    is_whole = len(answer) == len(new.symbols)
    return replace(new, allowed=puzzle.allowed, min_length=puzzle.min_length, answer=answer if is_whole else ())


def _structured(draft: Draft) -> tuple[Transcript, tuple[Statement, ...]]:
    """The puzzle, and the options that are stored with it. The libraries for a form are loaded only for that form."""
    if draft.form == "json":
        from solekey.formats.grids.structured.ipuz import load_json, read_document

        return read_document(load_json(draft.text))
    if draft.form == "rows":
        from solekey.formats.grids.structured.ipuz import read_document

        return read_document({"grid": draft.content})
    if draft.form == "xml":
        from solekey.formats.grids.structured.compiler_xml import read_xml

        return read_xml(draft.text), ()
    return _transcript_of(draft.content), statements_of(options_of(draft.content))


def _transcript_of(puzzle: Codeword) -> Transcript:
    return Transcript(
        rows=[list(row) for row in puzzle.grid],
        is_list=puzzle.is_list,
        bars=set(puzzle.bars),
        givens=[Mark(int(given.symbol), given.value) for given in puzzle.givens],
        answer=[Mark(int(given.symbol), given.value) for given in puzzle.answer],
        title=puzzle.title,
        reading=puzzle.reading,
    )
