"""Make puzzles that have exactly one solution."""

import os
import random
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple, NoReturn, Unpack

from solekey.executors import spread
from solekey.exporting import Format, written
from solekey.formats.draft import Draft
from solekey.formats.files import read_bytes
from solekey.formats.filled import read_filled
from solekey.formats.settings import Options, Settings, items_of, settle, statements_of
from solekey.formats.text import is_letter, regular
from solekey.formats.wordlists import WordList, bare, read_words
from solekey.jobs import Job
from solekey.model import limits
from solekey.model.deadline import Deadline
from solekey.model.errors import PuzzleError, UndecidedError
from solekey.model.phrases import capitals, counted, listed, quoted
from solekey.proving import answer_key, as_set
from solekey.setting.additions import Brief, Candidates, candidates, unique_among
from solekey.vocabulary.binding import stated_languages
from solekey.vocabulary.languages import languages_to_try, spell


def _listed_words(source: os.PathLike[str] | Iterable[str], charset: str | None) -> WordList:
    if isinstance(source, os.PathLike):
        try:
            return read_words(read_bytes(Path(source)), charset)
        except PuzzleError as error:
            raise error.at(str(source)) from None
    words = [bare(regular(word)) for word in (source.split() if isinstance(source, str) else source)]
    if odd := [word for word in words if not word or not all(map(is_letter, word))]:
        raise PuzzleError(f"{quoted(odd[0])} is not a word")
    return WordList(words, [], [])


class Additions(Iterator[str]):
    """Sums as they are found. `notes` says which lines and words of the list were left out."""

    def __init__(self, sums: Iterator[str], notes: list[str]) -> None:
        self._sums = sums
        self.notes = notes

    def __next__(self) -> str:
        return next(self._sums)


def _unique_in(brief: Brief, deadline: Deadline, parcels: Iterable[Candidates]) -> Iterator[tuple[list[str], str]]:
    """For each parcel its sums, and why the search stopped short, if it did."""
    for parcel in parcels:
        sums, stopped = [], ""
        try:
            for text in unique_among(brief, parcel, deadline):
                sums.append(text)
        except UndecidedError as error:
            stopped = str(error)
        yield sums, stopped


def _lost(parcel: Candidates) -> NoReturn:
    raise UndecidedError("Workers died on some candidates, so the list is not complete.")


def generate(
    word_list: os.PathLike[str] | Iterable[str] | None = None,
    terms: int | Iterable[int] = range(2, 5),
    *,
    total: str | None = None,
    doubly_true: str | None = None,
    up_to: int = 100,
    repeats: bool = False,
    jobs: int = 1,
    scheduler: str | None = None,
    **options: Unpack[Options],
) -> Additions:
    """Each addition of distinct listed words, with a listed word as its total, that has exactly one solution.

    `doubly_true` is a language: the words are then its numbers from 1 to `up_to`, and each sum is also true as read.
    """
    settings = settle(statements_of(options))
    words, _, skipped = _listed_words(() if word_list is None else word_list, settings.charset)
    notes = [f"Left out {counted(len(skipped), 'line')} with no word, from line {skipped[0]}."] if skipped else []
    totals = _listed_words([total], None).words if total is not None else []
    values: dict[str, int] = {}
    if doubly_true:
        from solekey.setting.numerals import number_words

        values = number_words(doubly_true, up_to)
        if totals and totals[0] not in values:
            raise PuzzleError(f"{quoted(totals[0])} is not one of the numbers from 1 to {up_to}")
        notes += _left_out([word for word in words if word not in values], f"not a number from 1 to {up_to}")
        words = [word for word in words or values if word in values]
    elif word_list is None:
        raise PuzzleError("give a word list, or a language for doubly true sums")
    usable = (
        w for w in dict.fromkeys(words + totals) if len(set(w)) <= settings.base and len(w) <= limits.NUMBER_DIGITS
    )
    kept, counts = tuple(usable), [terms] if isinstance(terms, int) else list(terms)
    if min(counts, default=0) < 2:
        raise PuzzleError("an addition has 2 or more terms")
    if word_list is not None or totals:
        too_varied = sorted(set(words + totals) - set(kept))
        notes += _left_out(too_varied, f"too long, or more than {settings.base} different letters")
    if not kept:
        return Additions(iter(()), notes)
    deadline = Deadline(settings.timeout)
    brief = Brief(kept, settings, tuple(values[word] for word in kept if values), repeats)
    places = [i for i, word in enumerate(kept) if not totals or word in totals]
    parcels = (
        parcel
        for count in counts
        if repeats or count < len(kept)
        for parcel in candidates(brief, count, places, deadline)
    )
    found = spread(partial(_unique_in, brief, deadline), parcels, _lost, jobs, scheduler, deadline)
    return Additions(_until(deadline, found), notes)


def _left_out(words: list[str], why: str) -> list[str]:
    if not words:
        return []
    return [f"Left out {counted(len(words), 'word')}, such as {quoted(capitals(words[0]))}: {why}."]


def _until(deadline: Deadline, found: Iterable[tuple[list[str], str]]) -> Iterator[str]:
    for sums, stopped in found:
        yield from sums
        if stopped:
            raise UndecidedError(stopped)
        deadline.check()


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
    starters: int | None = None,
    to: Format | None = None,
    solution: bool = False,
    **options: Unpack[Options],
) -> Encoded:
    """A codeword made from a filled grid, with the fewest starters that leave one solution, or with `starters`."""
    from solekey.setting import starters as setting

    source = "" if isinstance(grid, str) else str(grid)
    try:
        filled = read_filled(grid if isinstance(grid, str) else Path(grid), charset=options.get("charset"))
        settings = settle((*filled.statements, *statements_of(options)))
        if settings.given or settings.confirm or settings.reject:
            raise PuzzleError("a filled grid takes no givens, and no confirmed or rejected words")
        filled.rows = _respelt(filled.rows, settings)
        allowed = tuple(bare(item.value) for item in items_of(settings.allow))
        # With no seed the grid is its own, so that a puzzle and its answer sheet can be made by separate runs.
        puzzle = setting.numbered(filled, random.Random(repr(filled.rows) if seed is None else seed))
        puzzle = puzzle._replace(title=settings.title, min_length=settings.min_length, allowed=allowed)
        job = Job(Draft(source, None, "grid"), puzzle, settings)
        problem, lacking, warnings = as_set(job)
        warnings = [*filled.notes, *warnings]
        key = answer_key(problem.puzzle)
        if strangers := set(key).difference(problem.lexicon.shelf.alphabet) if not settings.words else set():
            raise PuzzleError(
                f"{capitals(min(strangers))} is not in the language's alphabet; name the language with --lang"
            )
        slots = setting.fewest_starters(problem, key, job.deadline())
        slots = slots if starters is None else setting.padded(puzzle, key, slots, starters)
        if spelt := setting.given_away(puzzle, key, slots):
            warnings.append(f"The starters give away {listed(map(capitals, spelt))}.")
        if settings.words or settings.add_words:
            warnings.append("The puzzle has one solution with the same word lists, which its file cannot name.")
        made = setting.with_starters(puzzle._replace(lang=problem.puzzle.lang, allowed=allowed + lacking), key, slots)
        text = written(made, to or ("ipuz" if made.bars else "csv"), key if solution else None, settings.strict)
    except PuzzleError as error:
        raise error.at(source or None) from None
    return Encoded(text, dict(made.givens), dict(zip(made.symbols, key)), warnings)


def _respelt(rows: list[list[str]], settings: Settings) -> list[list[str]]:
    """With accents dropped as the language drops them, before letters are numbered."""
    languages = stated_languages(settings) or (() if settings.words else languages_to_try())
    return [[spell(letter, languages) for letter in row] for row in rows]
