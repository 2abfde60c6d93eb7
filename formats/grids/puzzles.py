"""A draft of a codeword, in any form, to the model."""

from collections.abc import Sequence
from dataclasses import replace

from solekey.formats.draft import Content, Draft, GridText, NumberRows, Parsed, StructuredText
from solekey.formats.grids.text.grid import read_grid
from solekey.formats.grids.transcript import Mark, Transcript, codeword_of
from solekey.formats.grids.writing import options_of
from solekey.formats.settings import Settings, Statement, settle, statements_of
from solekey.formats.text import check_length
from solekey.model.codeword import Codeword


def read_codeword(draft: Draft, overrides: tuple[Statement, ...]) -> tuple[Codeword, Settings]:
    content = draft.content
    if isinstance(content, GridText):
        settings = settle(draft.statements, overrides)
        check_length(sum(len(line.text) for line in content.lines))
        transcript = read_grid(content.lines, settings)
        transcript.bars.update(content.bars)
    else:
        transcript, stored = _structured(content)
        settings = settle(draft.statements, stored + overrides)
    transcript.findings += draft.findings
    return codeword_of(transcript, settings), settings


def corrected(puzzle: Codeword, rows: Sequence[Sequence[int | str | None]]) -> Codeword:
    """The puzzle with these rows instead. It keeps its bars, its title, its allowed words and its `min_length`.

    It keeps its answer too, unless there is a new number.
    """
    transcript, _ = _structured(NumberRows([list(row) for row in rows]))
    transcript.is_list, transcript.bars, transcript.title = puzzle.is_list, set(puzzle.bars), puzzle.title
    new = codeword_of(transcript, settle(()))
    answer = tuple(given for given in puzzle.answer if given.symbol in new.symbols)
    is_whole = len(answer) == len(new.symbols)
    return replace(new, allowed=puzzle.allowed, min_length=puzzle.min_length, answer=answer if is_whole else ())


def _structured(content: Content) -> tuple[Transcript, tuple[Statement, ...]]:
    """The puzzle, and the options that are stored with it."""
    # These load libraries, which a grid in text has no need of.
    from solekey.formats.grids.structured.compiler_xml import read_xml
    from solekey.formats.grids.structured.ipuz import load_json, read_document

    match content:
        case StructuredText("json", text):
            return read_document(load_json(text))
        case StructuredText("xml", text):
            return read_xml(text), ()
        case NumberRows(rows):
            return read_document({"grid": rows})
        case Parsed(Codeword() as puzzle):
            return _transcript_of(puzzle), statements_of(options_of(puzzle))
    raise AssertionError("it is no codeword")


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
