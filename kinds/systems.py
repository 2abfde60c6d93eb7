"""Equations that were given as separate puzzles, and may have been meant as one system."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from solekey.formats.arithmetic.blocks.together import one_system
from solekey.formats.draft import Draft
from solekey.formats.settings import Statement
from solekey.kinds.cryptarithm import CryptarithmJob
from solekey.model.deadline import Deadline
from solekey.model.errors import PuzzleError, UndecidedError
from solekey.model.findings.checks import SolvedTogether
from solekey.model.outcome import Outcome
from solekey.solvers.driver import Search

# The seconds that looking into it may add to a batch.
_SECONDS = 3.0


def with_systems_noted(drafts: Sequence[Draft], overrides: tuple[Statement, ...]) -> list[Draft]:
    """The last equation of each such system gets a finding."""
    noted = list(drafts)
    deadline = Deadline(_SECONDS)
    for places in _runs(drafts):
        with suppress(PuzzleError, UndecidedError):
            if found := _together([drafts[place] for place in places], overrides, deadline):
                last = drafts[places[-1]]
                noted[places[-1]] = last._replace(findings=(*last.findings, found))
    return noted


def _runs(drafts: Sequence[Draft]) -> Iterator[list[int]]:
    """The places of equations that are typed arguments, or follow one another in a file under the same options."""
    run: list[int] = []
    for place, draft in enumerate(drafts):
        if run and not _follows(drafts[run[-1]], draft):
            if len(run) > 1:
                yield run
            run = []
        if draft.typed:
            run.append(place)
    if len(run) > 1:
        yield run


def _follows(earlier: Draft, later: Draft) -> bool:
    is_alike = bool(later.typed) and (earlier.source, earlier.statements) == (later.source, later.statements)
    if earlier.line is None or later.line is None:
        return is_alike
    return is_alike and later.line == earlier.line + earlier.typed.count("\n") + 1


def _together(drafts: list[Draft], overrides: tuple[Statement, ...], deadline: Deadline) -> SolvedTogether | None:
    whole = CryptarithmJob(one_system(drafts)._replace(findings=()), overrides)
    # A given may be about a letter that only some of them have.
    rules = tuple(statement for statement in overrides if statement.name != "given")
    parts = [CryptarithmJob(draft, rules) for draft in drafts]
    if not _are_linked([set(part.puzzle.letters) for part in parts]):
        return None
    if not any(_first_two(part, deadline).verdict == "multiple" for part in parts):
        return None
    outcome = _first_two(whole, deadline)
    solution = whole.puzzle.filled_line(outcome.solutions[0].spelling) if outcome.solutions else ""
    return SolvedTogether(len(drafts), outcome.verdict, solution)


def _first_two(job: CryptarithmJob, deadline: Deadline) -> Outcome:
    search = Search(job.problem(deadline), deadline)
    return search.outcome(search.first(2))


def _are_linked(alphabets: list[set[str]]) -> bool:
    reached, *waiting = alphabets
    while touching := [letters for letters in waiting if letters & reached]:
        reached = reached.union(*touching)
        waiting = [letters for letters in waiting if letters not in touching]
    return not waiting
