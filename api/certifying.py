"""Keeps a proof that a puzzle has no solutions but those that were found."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from solekey.formats.certificates import Certificate, remove_certificate, write_certificate
from solekey.kinds.job import Job
from solekey.model.assertions import Key
from solekey.model.deadline import Deadline
from solekey.model.errors import UndecidedError
from solekey.model.findings.checks import CertificateKept, CertificateRemoved, NoCertificate
from solekey.model.outcome import Outcome
from solekey.present.wording.formulas import dimacs_text
from solekey.solvers.proofs import refute_others


def statement_of(job: Job, keys: Sequence[Key], deadline: Deadline) -> dict[str, Any]:
    """What a certificate says. The fields of one solution stand among the rest, and those of several in a list."""
    solutions = job.certified_solutions(keys, deadline)
    if len(keys) > 1:
        return {**job.statement(deadline), "count": len(keys), "solutions": solutions}
    return {**job.statement(deadline), **(solutions[0] if keys else {"key": None})}


def certified(job: Job, outcome: Outcome, keys: Sequence[Key] | None, folder: Path, deadline: Deadline) -> Outcome:
    """`keys` are all the solutions, or None if there is nothing to certify.

    The folder ends with this outcome's certificate or with none, so that no older one can be taken for it.
    """
    if keys is not None:
        problem = job.problem(deadline)
        try:
            formula, proof = refute_others(problem, keys, deadline)
        except UndecidedError as error:
            outcome = replace(outcome, passed=False, count=None).stopped_by(NoCertificate(), error.finding)
        else:
            text = dimacs_text(problem.puzzle, formula, keys)
            write_certificate(folder, Certificate(statement_of(job, keys, deadline), text, proof))
            return outcome.noting(CertificateKept(str(folder)))
    if remove_certificate(folder):
        return outcome.noting(CertificateRemoved(str(folder)))
    return outcome.noting(NoCertificate()) if outcome.verdict == "unique" else outcome
