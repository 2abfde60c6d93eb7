"""Every addition of some words that has one solution, found by as many workers as there are."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NoReturn

from solekey.formats.settings import Settings
from solekey.model.deadline import Deadline
from solekey.model.errors import UndecidedError
from solekey.model.findings.common import Finding, WorkLost
from solekey.setting.additions import AdditionRequest, Candidates, candidates, unique_among
from solekey.setting.word_choice import WordChoice
from solekey.workers.tasks import spread


def _search(
    request: AdditionRequest, deadline: Deadline, chunks: Iterable[Candidates]
) -> Iterator[tuple[list[str], Finding | None]]:
    """For each chunk its sums, and why the search stopped short, if it did."""
    for chunk in chunks:
        sums, stopped = [], None
        try:
            for text in unique_among(request, chunk, deadline):
                sums.append(text)
        except UndecidedError as error:
            stopped = error.finding
        yield sums, stopped


def _lost(chunk: Candidates) -> NoReturn:
    raise UndecidedError(WorkLost())


def unique_sums(
    choice: WordChoice, terms: Sequence[int], repeats: bool, settings: Settings, jobs: int, scheduler: str | None
) -> Iterator[str]:
    if not choice.words:
        return
    deadline = settings.deadline(None)
    request = AdditionRequest(
        choice.words,
        choice.values,
        repeats,
        settings.base,
        settings.leading_zeros,
        settings.lone_zero,
        settings.allowed_digits() or tuple(range(settings.base)),
        settings.shared_digits,
        settings.sieve,
    )
    possible = [count for count in terms if repeats or count < len(choice.words)]
    chunks = (chunk for count in possible for chunk in candidates(request, count, choice.totals, deadline))
    for sums, stopped in spread(partial(_search, request, deadline), chunks, _lost, jobs, scheduler, deadline):
        yield from sums
        if stopped:
            raise UndecidedError(stopped)
        deadline.check()
