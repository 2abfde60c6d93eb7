"""Check a certificate, and that it belongs to the puzzle that it states."""

import json
import os
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack

from solekey import encoders, solvers
from solekey.formats.decoding import decode
from solekey.formats.draft import Draft
from solekey.formats.files import read_bytes
from solekey.formats.options import Options
from solekey.formats.settings import statements_of
from solekey.kinds import job_class
from solekey.kinds.job import Job
from solekey.model import limits
from solekey.model.assertions import Key
from solekey.model.deadline import Deadline
from solekey.model.errors import PuzzleError, UndecidedError
from solekey.model.findings.audits import NotASolution, OtherWords, SoundCertificate
from solekey.model.findings.common import Finding
from solekey.model.outcome import Outcome, Solution
from solekey.results import Result, result_of
from solekey.sources import wording_errors


def audit(certificate: str | os.PathLike[str], **options: Unpack[Options]) -> Result:
    """`Result.passed` says whether the folder proves what it claims. Word lists are not in it, so give them again."""
    folder = Path(certificate)
    with wording_errors(options, Draft(str(folder), None, "typed")):
        formula, proof, text = (_text_of(folder / name) for name in ("formula.cnf", "proof.drat", "solution.json"))
        overrides = statements_of(options)
        try:
            statement = json.loads(text)
            job = job_class(statement["kind"]).of_statement(statement, overrides)
            deadline = job.settings.deadline(None)
            key = _key_in(statement, job, deadline)
        except PuzzleError:
            raise
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            raise PuzzleError("its solution.json is damaged, or is not a certificate's") from None
        try:
            outcome = _audited(job, statement, key, formula, proof, deadline)
        except UndecidedError as error:
            outcome = Outcome("undecided", job.puzzle, findings=[error.finding])
        return replace(result_of(job, outcome, "audit"), name=str(folder))


def _text_of(path: Path) -> str:
    try:
        return decode(read_bytes(path, limits.PROOF_BYTES), "utf-8")
    except PuzzleError as error:
        raise error.at(str(path)) from None


def _key_in(statement: dict[str, Any], job: Job, deadline: Deadline) -> Key | None:
    if statement["key"] is None:
        return None
    problem = job.problem(deadline)
    puzzle = problem.puzzle
    characters: dict[object, str] = {puzzle.value_of(character): character for character in problem.alphabet}
    # The key names the letters. The blanks have no names, and are listed in order.
    named, blanks = statement["key"], iter(statement.get("blanks", ()))
    values = [named[symbol] if symbol in named else next(blanks, None) for symbol in puzzle.symbols]
    return "".join(characters.get(value, "") for value in values)


def _audited(
    job: Job, statement: dict[str, Any], key: Key | None, formula: str, proof: str, deadline: Deadline
) -> Outcome:
    problem = job.problem(deadline)
    puzzle = problem.puzzle
    findings: list[Finding] = []
    if key is not None and (len(key) != len(puzzle.symbols) or puzzle.filled(key) != statement.get("text")):
        return Outcome("undecided", puzzle, passed=False, findings=[NotASolution()])
    stated_words, words = statement.get("dictionary"), job.dictionary(deadline)
    if stated_words != words:
        findings.append(OtherWords(str(stated_words.get("name")) if isinstance(stated_words, dict) else "?"))
    is_same_version = statement.get("made_by") == encoders.made_by() and not findings
    findings = [*solvers.audit(problem, key, formula, proof, is_same_version, deadline), *findings]
    if any(finding.section == "faults" for finding in findings):
        return Outcome("undecided", puzzle, passed=False, findings=findings)
    findings.insert(0, SoundCertificate(key is not None))
    if key is None:
        return Outcome("none", puzzle, count=0, findings=findings, passed=True)
    return Outcome("unique", puzzle, 1, solutions=[Solution(puzzle, key)], findings=findings, passed=True)
