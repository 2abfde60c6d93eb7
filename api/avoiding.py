"""What `make` reads from finished work: the words to avoid, and a codeword to revise."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, Protocol, TypeAlias

from solekey.formats.draft import Draft
from solekey.formats.files import read_bytes
from solekey.formats.wordlists import bare, read_words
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


# A file, or several things: a `str` among them is a word, a path is a file, and a `Made` stands for its words.
Avoided: TypeAlias = str | os.PathLike[str] | Iterable[str | os.PathLike[str] | _Made]


def words_to_avoid(avoid: Avoided, charset: str | None) -> tuple[frozenset[str], list[Finding]]:
    """Also returns what was left out of the files."""
    words: list[str] = []
    findings: list[Finding] = []
    for item in [Path(avoid)] if isinstance(avoid, str | os.PathLike) else avoid:
        if isinstance(item, str):
            words.append(bare(item))
        elif isinstance(item, os.PathLike):
            words += _words_at(Path(item), charset, findings)
        else:
            words += [word for draft in read(item.file) for word in _words_of(draft)]
    return frozenset(words), findings


def _words_at(path: Path, charset: str | None, findings: list[Finding]) -> list[str]:
    """It is a word list if every line is a word, or if it holds no puzzle."""
    try:
        listed = read_words(read_bytes(path), charset)
    except PuzzleError as error:
        drafts = read(path, charset=charset)
        if not any(map(_is_puzzle, drafts)):
            raise error.at(str(path)) from None
    else:
        drafts = read(path, charset=charset) if listed.skipped else []
        if not any(map(_is_puzzle, drafts)):
            if listed.skipped:
                findings.append(LinesLeftOut(str(path), len(listed.skipped), line=listed.skipped[0]))
            return listed.words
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
