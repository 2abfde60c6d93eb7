"""Check a certificate, and that it belongs to the puzzle that it states."""

import json
import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack

from solekey.certifying import statement_of
from solekey.encoders.identity import made_by
from solekey.formats.arithmetic.characters import plain_signs
from solekey.formats.certificates import Certificate, damaged_statement, read_certificate
from solekey.formats.options import Options
from solekey.formats.settings import statements_of
from solekey.kinds import job_class
from solekey.kinds.job import Job
from solekey.model.assertions import Key
from solekey.model.deadline import Deadline
from solekey.model.errors import PuzzleError, UndecidedError
from solekey.model.findings.audits import Misstated, NotASolution, OtherWords, SoundCertificate
from solekey.model.findings.common import Finding
from solekey.model.outcome import Outcome, Solution, Verdict
from solekey.results import Result, result_of, wording_errors
from solekey.solvers.auditing import audit_findings
from solekey.solvers.problem import Problem

Progress = Callable[[int, int], object]


def audit(
    certificate: str | os.PathLike[str], *, progress: Progress | None = None, **options: Unpack[Options]
) -> Result:
    """`Result.passed` says whether a folder, or its zip file, proves what it claims.

    Word lists are not in it, so give them again. `progress` is told how many lines are checked, and of how many.
    """
    path = Path(certificate)
    with wording_errors(options.get("advice"), str(path)):
        overrides = statements_of(options)
        stated = read_certificate(path)
        try:
            job = job_class(stated.statement["kind"]).of_statement(stated.statement, overrides)
        except PuzzleError as error:
            # Its line would be one of the puzzle's text, and not of any file.
            raise PuzzleError(f"its puzzle cannot be read: {error.cause}", finding=error.finding) from None
        except (ValueError, KeyError, TypeError, AttributeError):
            raise damaged_statement() from None
        deadline = job.settings.deadline(None)
        puzzle = job.problem(deadline).puzzle
        try:
            outcome = _audited(job, stated, deadline, progress)
        except UndecidedError as error:
            outcome = Outcome("undecided", puzzle, findings=[error.finding])
        # Nothing can check a title, so none is shown.
        shown: Any = outcome.puzzle
        outcome = replace(outcome, puzzle=replace(shown, title=""))
        return replace(result_of(job, outcome, "audit"), name=str(path))


def _audited(job: Job, certificate: Certificate, deadline: Deadline, progress: Progress | None) -> Outcome:
    statement, formula, proof = certificate
    problem = job.problem(deadline)
    puzzle = problem.puzzle
    notes: list[Finding] = []
    words = statement.get("dictionary")
    if words != job.statement(deadline).get("dictionary"):
        notes.append(OtherWords(str(words.get("name")) if isinstance(words, dict) else "?"))

    keys = _keys_in(statement, problem)
    are_whole = all(len(key) == len(puzzle.symbols) for key in keys)
    findings: list[Finding]
    if keys and not (are_whole and len(set(keys)) == len(keys) and problem.solved_by(keys)):
        findings = [NotASolution()]
    elif fields := _misstated(statement, statement_of(job, keys, deadline), has_other_words=bool(notes)):
        findings = [Misstated(fields)]
    else:
        is_same_version = statement.get("made_by") == made_by() and not notes
        findings = audit_findings(problem, sorted(keys), formula, proof, is_same_version, deadline, progress)
    findings += notes

    if any(finding.section == "faults" for finding in findings):
        return Outcome("undecided", puzzle, passed=False, findings=findings)
    verdict: Verdict = "multiple" if len(keys) > 1 else "unique" if keys else "none"
    shown = [Solution(puzzle, key) for key in keys[:2]]
    findings.insert(0, SoundCertificate(len(keys)))
    return Outcome(verdict, puzzle, len(keys), solutions=shown, findings=findings, passed=True)


def _keys_in(statement: dict[str, Any], problem: Problem) -> list[Key]:
    puzzle = problem.puzzle
    characters: dict[object, str] = {puzzle.value_of(character): character for character in problem.alphabet}
    keys = []
    try:
        for solution in statement.get("solutions", [statement]):
            if solution["key"] is None:
                continue
            # The key names the letters. The blanks have no names, and are listed in order.
            named, blanks = solution["key"], iter(solution.get("blanks", ()))
            values = [named[symbol] if symbol in named else next(blanks, None) for symbol in puzzle.symbols]
            keys.append("".join(characters.get(value, "") for value in values))
    except (TypeError, KeyError):
        raise damaged_statement() from None
    return keys


def _misstated(stated: dict[str, Any], own: dict[str, Any], has_other_words: bool) -> tuple[str, ...]:
    """The fields that differ from those that `prove` would write for the puzzle that is being checked."""
    # A certificate of `none` may have an empty list of blanks.
    claims, facts = _fields(stated), {"blanks": [], **_fields(json.loads(json.dumps(own)))}
    # These tell what made the certificate, which is free to differ from what checks it.
    of_its_making = {"made_by", "dictionary", "rules.alphabet"} if has_other_words else {"made_by"}
    return tuple(
        name
        for name, claim in claims.items()
        if name not in of_its_making and not (name in facts and _agrees(name, claim, facts[name]))
    )


def _fields(statement: dict[str, Any]) -> dict[str, Any]:
    """With each rule as a field of its own."""
    fields = dict(statement)
    if isinstance(fields["rules"], dict):
        fields |= {f"rules.{name}": value for name, value in fields.pop("rules").items()}
    return fields


def _agrees(name: str, claim: object, fact: object) -> bool:
    if name == "puzzle" and isinstance(claim, str):
        # Line by line, since a codeword's text gains a line for each word in the field `allowed`.
        return set(_bare_lines(claim)) <= set(_bare_lines(str(fact)))
    if name == "text" and isinstance(claim, str):
        return _bare_lines(claim) == _bare_lines(str(fact))
    if name == "solutions" and isinstance(claim, list) and isinstance(fact, list) and len(claim) == len(fact):
        return all(_agrees(field, one[field], other.get(field)) for one, other in zip(claim, fact) for field in one)
    return claim == fact


def _bare_lines(text: str) -> list[str]:
    """Without what releases write differently: spaces, the spellings of signs, rules and the title."""
    lines = ["".join(plain_signs(line).split()).replace("×", "x").rstrip(";") for line in text.split("\n")]
    return [line for line in lines if line.strip("-=_~+") and not line.startswith(("title:", '"title:'))]
