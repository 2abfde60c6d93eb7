"""Finished puzzles from nothing: graded, and each with one solution."""

import os
import random
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple, Unpack, get_args

from solekey.avoiding import Avoided, codeword_to_revise, words_to_avoid
from solekey.formats.files import read_bytes
from solekey.formats.options import Options
from solekey.formats.phrases import listed, quoted
from solekey.formats.settings import items_of, settle, statements_of
from solekey.formats.wordlists import given_words, read_words
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Finding
from solekey.model.findings.reading import LinesLeftOut
from solekey.model.puzzle import Puzzle
from solekey.results import wording_errors, wording_for
from solekey.setting.orders import Order, Sort, rows_and_columns, shared_grades
from solekey.sources import Source, opened

# A year of daily puzzles is within it.
_MOST_PUZZLES = 1000
# The sorts of puzzle that each argument is for.
_ONLY_FOR = {
    "size": ["codeword"],
    "pattern": ["codeword"],
    "starters": ["codeword"],
    "phrase": ["sum", "multiplication", "division"],
    "letters": ["sum"],
    "skeleton": ["multiplication", "division"],
}


class Made(NamedTuple):
    # The text of a puzzle file, answer included.
    file: str
    grade: int
    words: list[str]
    notes: list[str]

    @property
    def puzzle(self) -> Puzzle:
        """As a `Result` has it, for any function that takes a puzzle."""
        with opened(self.file, {}) as job:
            return job.puzzle

    @property
    def key(self) -> dict[str, Any]:
        """Letters to digits, or numbers to letters, as a `Solution` has them."""
        with opened(self.file, {}) as job:
            values = {given.symbol: given.value for given in job.stated_answer()}
            return job.puzzle.pairs("".join(values[symbol] for symbol in job.puzzle.symbols))


def make(
    sort: Sort,
    *,
    count: int = 1,
    seed: int | None = None,
    grade: int | str | None = None,
    theme: os.PathLike[str] | Iterable[str] | None = None,
    avoid: Avoided = (),
    revise: Source | Made | None = None,
    size: int | str | None = None,
    pattern: str | os.PathLike[str] | None = None,
    starters: int | str | None = None,
    phrase: str = "",
    skeleton: bool = False,
    letters: int | None = None,
    **options: Unpack[Options],
) -> Iterator[Made]:
    """New puzzles, as they are made. The same `seed` gives the same ones. `timeout` is for each.

    `grade` may be a range, as in "1-5", and `size` rows by columns, as in "11x13".
    A request that cannot be met raises `PuzzleError`, or `UndecidedError` if it is time that runs out.
    """
    with wording_errors(options.get("advice")):
        if sort not in get_args(Sort):
            raise PuzzleError(f"Solekey makes a {listed(get_args(Sort), 'or')}, and no {quoted(str(sort))}")
        if not 1 <= count <= _MOST_PUZZLES:
            raise PuzzleError(f"the count must be from 1 to the limit of {_MOST_PUZZLES:,}, not {count:,}")
        grades = shared_grades(grade, count)
        sides = None if size is None else rows_and_columns(size)
        layout = pattern if pattern is None or isinstance(pattern, str) else Path(pattern)
        shape: dict[str, Any] = {"size": sides, "pattern": layout, "starters": starters}
        shape |= {"phrase": phrase, "skeleton": skeleton, "letters": letters}
        for name, value in shape.items():
            # A size or a number of starters is stated even if it is 0.
            is_stated = bool(value) if name in ("phrase", "skeleton") else value is not None
            if is_stated and sort not in _ONLY_FOR[name]:
                raise PuzzleError(f"{quoted(name)} is for a {listed(_ONLY_FOR[name], 'or')}, and not for a {sort}")
        settings = settle((), statements_of(options))
        words, findings = _theme(theme, options.get("charset"))
        avoided, left_out = words_to_avoid(avoid, options.get("charset"))
        findings += left_out
        order = Order(
            sort, random.getrandbits(32) if seed is None else seed, settings, grades[0], words, avoided, **shape
        )
        if revise is not None:
            if sort != "codeword" or count != 1 or grade or words or {size, pattern, starters} != {None}:
                others = "count, size, pattern, starters, grade or theme"
                raise PuzzleError(f"'revise' is for one codeword, and takes no {others}")
            if avoid == ():
                name = "--avoid FILE" if options.get("advice") == "flags" else "avoid="
                raise PuzzleError(f"to revise a codeword, give the words to replace with {name}")
            source = revise.file if isinstance(revise, Made) else revise
            order = replace(order, revise=codeword_to_revise(source, options))
    return _made(order, grades, findings, options)


def _theme(
    theme: os.PathLike[str] | Iterable[str] | None, charset: str | None
) -> tuple[tuple[str, ...], list[Finding]]:
    if theme is None:
        return (), []
    name = "the theme"
    try:
        if isinstance(theme, os.PathLike | str):
            name = os.fspath(theme)
            found = read_words(read_bytes(Path(theme)), charset)
        else:
            found = given_words((word, None) for word in theme)
    except PuzzleError as error:
        raise error.at(name) from None
    left_out: list[Finding] = [LinesLeftOut(name, len(found.skipped), line=found.skipped[0])] if found.skipped else []
    return tuple(dict.fromkeys(found.words)), left_out


def _made(order: Order, grades: list[int | None], findings: list[Finding], options: Options) -> Iterator[Made]:
    # Each maker takes some 40 ms to load.
    if order.revise:
        from solekey.setting.codewords.revising import revised as new_puzzles
    elif order.sort == "codeword":
        from solekey.setting.codewords.making import new_codewords as new_puzzles
    else:
        from solekey.setting.cryptarithms.making import new_cryptarithms as new_puzzles
    with wording_errors(options.get("advice")):
        for product in new_puzzles(order, grades):
            wording = wording_for(order.settings.advice, product.puzzle)
            notes = list(map(wording.sentence, [*findings, *product.findings]))
            yield Made(_language_line(order) + product.file, product.grade, product.words, notes)
            findings = []


def _language_line(order: Order) -> str:
    """A cryptarithm holds no language, but its sheet is printed in one."""
    stated = " ".join(each.value for each in items_of(order.settings.lang))
    return f"lang: {stated}\n" if stated and order.sort != "codeword" else ""
