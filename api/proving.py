"""Prove that a solution is the only one."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from solekey.formats.certificates import Certificate, older_certificate, remove_certificate, write_certificate
from solekey.formats.options import Options
from solekey.kinds import as_codeword
from solekey.kinds.job import Job
from solekey.model.deadline import Deadline
from solekey.model.errors import PuzzleError, UndecidedError
from solekey.model.findings.checks import CertificateKept, CertificateRemoved, NoCertificate, NotTheAnswer
from solekey.model.findings.pictures import UnsureReading
from solekey.model.outcome import Outcome
from solekey.model.puzzle import as_givens
from solekey.present.wording.formulas import dimacs_text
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
        outcome = replace(outcome, passed=outcome.verdict == "unique")
        if outcome.passed:
            if (reading := problem.puzzle.as_read) and (reading["doubtful"] or reading["mended"]):
                outcome = replace(outcome, passed=False).noting(UnsureReading())
            elif faults or not set(answer) <= set(as_givens(problem.puzzle, outcome.solutions[0].spelling)):
                outcome = replace(outcome, passed=False).noting(NotTheAnswer())
        if certificate is not None:
            outcome = _certified(job, outcome, Path(certificate), deadline)
        return result_of(job, outcome, "prove", deadline.stats)


def _certified(job: Job, outcome: Outcome, folder: Path, deadline: Deadline) -> Outcome:
    """The folder ends with this outcome's certificate or with none, so that no older one can be taken for it."""
    if outcome.passed or outcome.verdict == "none":
        key = outcome.solutions[0].spelling if outcome.passed else None
        problem = job.problem(deadline)
        try:
            formula, proof = proofs.refute_others(problem, key, deadline)
        except UndecidedError as error:
            outcome = replace(outcome, passed=False).stopped_by(NoCertificate(), error.finding)
        else:
            made = Certificate(job.statement(key, deadline), dimacs_text(problem.puzzle, formula, key), proof)
            write_certificate(folder, made)
            return outcome.noting(CertificateKept(str(folder)))
    if remove_certificate(folder):
        return outcome.noting(CertificateRemoved(str(folder)))
    return outcome.noting(NoCertificate()) if outcome.verdict == "unique" else outcome
