"""Prove that a solution is the only one."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from solekey.certifying import certified
from solekey.formats.certificates import older_certificate
from solekey.formats.options import Options
from solekey.kinds import as_codeword
from solekey.model.errors import PuzzleError
from solekey.model.findings.checks import NotTheAnswer
from solekey.model.findings.pictures import UnsureReading
from solekey.model.puzzle import as_givens
from solekey.results import Result, result_of
from solekey.solvers import proofs
from solekey.sources import Source, opened, undecided_if_unread


@undecided_if_unread
def prove(
    puzzle: Source,
    *,
    certificate: str | os.PathLike[str] | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    **options: Unpack[Options],
) -> Result:
    """Has a solver refute every other solution. `Result.passed` says whether it did.

    If the puzzle holds its setter's answer, that must be the one. `certificate` is a folder to keep the proof in,
    which may also be a proof that there is no solution. `jobs` processes, or a cluster, share a cryptarithm's proof.
    """
    with opened(puzzle, options) as job:
        if jobs < 1:
            raise PuzzleError(f"jobs must be 1 or more, not {jobs}")
        if certificate is not None:
            # A folder that cannot take it is refused before the search.
            older_certificate(Path(certificate))
        deadline = job.settings.deadline()
        codeword = as_codeword(job)
        advice = codeword.allow_answers_words(deadline) if codeword else []
        answer = job.stated_answer()
        problem = job.problem(deadline)
        faults = job.faults(answer, deadline) if answer else []
        proved = proofs.prove(problem, deadline, jobs, scheduler)
        # The reason for `none` may come from a sieve, but the verdict does not.
        outcome = replace(job.explained(proved, deadline), engine=proved.engine, solver=proved.solver)
        outcome = outcome.noting(*advice, *faults)
        if codeword:
            # The word data is slow to load, and a cryptarithm has no need of it.
            from solekey.setting.review import queries

            outcome = outcome.noting(*queries(outcome))
        outcome = replace(outcome, passed=outcome.verdict == "unique")
        if outcome.passed:
            if (reading := problem.puzzle.as_read) and (reading["doubtful"] or reading["mended"]):
                outcome = replace(outcome, passed=False).noting(UnsureReading())
            elif faults or not set(answer) <= set(as_givens(problem.puzzle, outcome.solutions[0].spelling)):
                outcome = replace(outcome, passed=False).noting(NotTheAnswer())
        if certificate is not None:
            is_proved = outcome.passed or outcome.verdict == "none"
            keys = [solution.spelling for solution in outcome.solutions] if is_proved else None
            outcome = certified(job, outcome, keys, Path(certificate), deadline)
        return result_of(job, outcome, "prove", deadline.stats)
