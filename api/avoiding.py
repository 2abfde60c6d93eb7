"""What `make` reads from finished work: the words to avoid, and a codeword to revise."""

import os
from collections.abc import Iterable, Mapping, Set
from dataclasses import replace
from pathlib import Path
from typing import Any, Protocol, TypeAlias

from solekey.formats.ban_lists import read_ban_list, words_on
from solekey.formats.draft import Draft
from solekey.formats.files import read_bytes
from solekey.formats.option_values import word_sources
from solekey.formats.reading import drafts_in_bytes, files_at
from solekey.kinds import as_codeword
from solekey.kinds.codeword import CodewordJob
from solekey.model.codeword import Codeword
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Finding
from solekey.model.findings.reading import LinesLeftOut
from solekey.model.puzzle import as_givens
from solekey.sources import Source, opened, read


class _Made(Protocol):
    @property
    def file(self) -> str: ...


# A file, or several things: a path is a file, a `Made` stands for its words, and strings are as for `words`.
Avoided: TypeAlias = str | os.PathLike[str] | Iterable[str | os.PathLike[str] | _Made]


def words_to_avoid(avoid: Avoided, charset: str | None) -> tuple[frozenset[str], list[Finding]]:
    """Also returns what was left out of the files."""
    items = [Path(avoid)] if isinstance(avoid, str | os.PathLike) else list(avoid)
    strings = [item for item in items if isinstance(item, str)]
    others = [item for item in items if not isinstance(item, str)]
    words: list[str] = []
    findings: list[Finding] = []
    for item in [*word_sources(set(strings) if isinstance(avoid, Set) else strings), *others]:
        if isinstance(item, os.PathLike):
            for file in files_at(Path(item)):
                words += _words_at(file, charset, findings)
        elif hasattr(item, "file"):
            words += _words_in(read(item.file))
        else:
            words += [word for text, _ in item for word in words_on(text)[0]]
    return frozenset(words), findings


def _words_at(path: Path, charset: str | None, findings: list[Finding]) -> list[str]:
    """It is a list if every line has only words, or if most have and it holds no puzzle."""
    name = "<stdin>" if str(path) == "-" else str(path)
    try:
        data = read_bytes(path)
    except PuzzleError as error:
        raise error.at(name) from None
    drafts = drafts_in_bytes(data, name, charset)
    try:
        listed = read_ban_list(data, charset)
    except PuzzleError:
        # What is not text may still be a picture or a workbook.
        return _words_in(drafts)
    if not listed.lines:
        raise PuzzleError("there are no words in it", source=name)
    if not listed.skipped:
        return listed.words
    if 2 * len(listed.skipped) > listed.lines:
        return _words_in(drafts)
    if any(map(_is_puzzle, puzzles := list(drafts))):
        # Read as a puzzle, a list with one odd line could lose the rest as headings.
        words = listed.words + _words_in(puzzles)
        # A list with a wildcard, such as zomb*, also reads as a product.
        if b"=" in data or b"--" in data or any(draft.kind == "codeword" for draft in puzzles):
            return words
    findings.append(LinesLeftOut(name, len(listed.skipped), line=listed.skipped[0]))
    return listed.words


def _words_in(drafts: Iterable[Draft]) -> list[str]:
    return [word for draft in drafts for word in _words_of(draft)]


def _is_puzzle(draft: Draft) -> bool:
    try:
        with opened(draft, {}):
            return True
    except PuzzleError:
        return False


def _words_of(draft: Draft) -> list[str]:
    with opened(draft, {}) as job:
        if codeword := as_codeword(job):
            puzzle = _answered(codeword)
            letters = {given.symbol: given.value for given in puzzle.answer}
            return [entry.word("".join(map(letters.__getitem__, puzzle.symbols))) for entry in puzzle.checked]
        # With each letter standing for itself, a sum's numbers are its words.
        return job.puzzle.filled_words("".join(symbol if len(symbol) == 1 else "?" for symbol in job.puzzle.symbols))


def _answered(job: CodewordJob) -> Codeword:
    """In its language, with its setter's answer, or else with its solution."""
    deadline = job.settings.deadline()
    job.allow_answers_words(deadline)
    puzzle = job.problem(deadline).puzzle
    if puzzle.answer:
        return replace(puzzle, allowed=job.puzzle.allowed)
    outcome = job.solve(deadline)
    if outcome.verdict not in ("unique", "probable"):
        raise PuzzleError("its words are not known, since it has no answer and not exactly one solution")
    return replace(puzzle, answer=tuple(as_givens(puzzle, outcome.solutions[0].spelling)))


def codeword_to_revise(source: Source, options: Mapping[str, Any]) -> Codeword:
    """Word lists among the options are for the new words, so it is read without them."""
    with opened(source, {name: options[name] for name in options.keys() - {"words", "add_words"}}) as job:
        codeword = as_codeword(job)
        if not codeword or codeword.puzzle.is_list or codeword.puzzle.bars:
            raise PuzzleError("only a codeword's grid, with blocks and no bars, can be revised")
        return _answered(codeword)
