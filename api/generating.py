"""Every addition of listed words that has exactly one solution."""

import os
from collections.abc import Iterable, Iterator
from typing import Any, Unpack

from solekey.formats.draft import Draft, Equations
from solekey.formats.options import Options
from solekey.formats.settings import settle, statements_of
from solekey.kinds import job_for
from solekey.model.errors import PuzzleError
from solekey.present.statement import assuming, assumptions_of
from solekey.results import wording_errors, wording_for
from solekey.setting.generating import unique_sums
from solekey.setting.word_choice import choose_words


class Additions(Iterator[str]):
    """Sums as they are found. `rules` are as in a `Result`. `notes` names them, and what the list lost."""

    def __init__(self, sums: Iterator[str], rules: dict[str, Any], notes: list[str], options: Options) -> None:
        self._sums = sums
        self._options = options
        self.rules = rules
        self.notes = notes

    def __next__(self) -> str:
        with wording_errors(self._options.get("advice")):
            return next(self._sums)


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
    with wording_errors(options.get("advice")):
        settings = settle((), statements_of(options))
        choice = choose_words(word_list, total, doubly_true, up_to, settings)
        counts = [terms] if isinstance(terms, int) else list(terms)
        if min(counts, default=0) < 2:
            raise PuzzleError("an addition has 2 or more terms")
        # The sums all have the same rules, so one can stand for the rest.
        any_sum = job_for(Draft(Equations("a + b = c")), statements_of({**options, "given": None})).puzzle
    notes = list(map(wording_for(settings.advice, None).sentence, choice.findings))
    if assumptions := assumptions_of(any_sum):
        notes.append(assuming(assumptions))
    sums = unique_sums(choice, counts, repeats, settings, jobs, scheduler)
    return Additions(sums, any_sum.special_rules, notes, options)
