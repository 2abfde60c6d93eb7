"""Prove that a solution is the only one."""

import json
import os
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from solekey.formats.files import make_folder, write_file
from solekey.formats.options import Options
from solekey.kinds.job import Job
from solekey.model.deadline import Deadline
from solekey.model.errors import PuzzleError, UndecidedError
from solekey.model.findings.checks import CertificateKept, NoCertificate, NotTheAnswer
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
        deadline = job.settings.deadline()
        answer, advice = job.setters_answer(deadline)
        problem = job.problem(deadline)
        faults = job.faults(answer, deadline) if answer else []
        proved = proofs.prove(problem, deadline, jobs, scheduler)
        # The reason for `none` may come from a sieve, but the verdict does not.
        outcome = replace(job.explained(proved, deadline), engine=proved.engine, solver=proved.solver)
        outcome = outcome.noting(*advice, *faults)
        if outcome.verdict == "none" and certificate is not None:
            outcome = _certified(job, outcome, Path(certificate), deadline)
        elif outcome.verdict != "unique":
            outcome = replace(outcome, passed=False)
        elif (reading := problem.puzzle.as_read) and (reading["doubtful"] or reading["mended"]):
            outcome = replace(outcome, passed=False).noting(UnsureReading())
        elif faults or not set(answer) <= set(as_givens(problem.puzzle, outcome.solutions[0].spelling)):
            outcome = replace(outcome, passed=False).noting(NotTheAnswer())
        elif certificate is None:
            outcome = replace(outcome, passed=True)
        else:
            outcome = _certified(job, outcome, Path(certificate), deadline)
        return result_of(job, outcome, "prove", deadline.stats)


def _certified(job: Job, outcome: Outcome, folder: Path, deadline: Deadline) -> Outcome:
    key = outcome.solutions[0].spelling if outcome.verdict == "unique" else None
    try:
        formula, proof = proofs.refute_others(job.problem(deadline), key, deadline)
    except UndecidedError as error:
        return replace(outcome, passed=False).stopped_by(NoCertificate(), error.finding)
    make_folder(folder)
    write_file(folder / "formula.cnf", dimacs_text(job.problem(deadline).puzzle, formula, key))
    write_file(folder / "proof.drat", proof)
    write_file(folder / "solution.json", json.dumps(job.statement(key, deadline), ensure_ascii=False, indent=1) + "\n")
    return replace(outcome, passed=key is not None).noting(CertificateKept(str(folder)))
