"""What the public functions return: an outcome in words, which can show itself."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace

from solekey.formats.options import Advice
from solekey.kinds import job_class
from solekey.kinds.job import Job
from solekey.model.errors import PuzzleError, UndecidedError
from solekey.model.findings.common import BadInput, Finding
from solekey.model.outcome import Outcome
from solekey.model.puzzle import Puzzle
from solekey.model.stats import Stats
from solekey.present.characters import Terminal
from solekey.present.report import Report
from solekey.present.result import WordedOutcome
from solekey.present.view import View
from solekey.present.wording.findings.common import Wording

_PLAIN = Terminal()


@dataclass(frozen=True)
class Result(WordedOutcome):
    @classmethod
    def of_error(cls, name: str, error: PuzzleError | UndecidedError) -> "Result":
        """For bad input, or for a puzzle whose time ran out while it was being read."""
        if isinstance(error, UndecidedError):
            return cls("undecided", name=name, findings=[replace(error.finding, text=f"{name}: {error}")])
        return cls("error", name=name, findings=[BadInput(text=str(error), line=error.line)])

    def view(self) -> View:
        """The puzzle as cells with roles, filled in as far as this result tells."""
        if self.puzzle is None:
            raise ValueError("an error has no puzzle to show")
        return job_class(self.puzzle.kind).view(self.puzzle, self)

    def report(self, terminal: Terminal = _PLAIN, named: bool = False) -> Report:
        """The result as the command line tells it."""
        return Report(self, self.view, terminal, named)

    def __str__(self) -> str:
        return self.report().text()

    def _repr_html_(self) -> str:
        """For Jupyter."""
        from html import escape

        from solekey.present.svg import draw

        drawing = draw(self.view()) if self.puzzle else ""
        return f"{drawing}<pre>{escape(self.report().text(drawn=False))}</pre>"


def wording_for(advice: Advice | None, puzzle: Puzzle | None) -> Wording:
    advice = advice or "keywords"
    return job_class(puzzle.kind).wording(advice, puzzle) if puzzle else Wording(advice)


@contextmanager
def wording_errors(
    advice: Advice | None, source: str = "", line: int | None = None, puzzle: Puzzle | None = None
) -> Iterator[None]:
    """Puts into words whatever the block raises, with its file and line."""
    try:
        yield
    except PuzzleError as error:
        raise wording_for(advice, puzzle).worded_error(error.at(source or None, line)) from None
    except UndecidedError as error:
        raise UndecidedError(wording_for(advice, puzzle).worded(error.finding)) from None


def errors_of(job: Job) -> AbstractContextManager[None]:
    return wording_errors(job.settings.advice, job.draft.origin, job.draft.line, job.puzzle)


def result_of(job: Job, outcome: Outcome, command: str, stats: Stats | None = None) -> Result:
    fields = vars(outcome)
    if stats:
        fields = {**fields, "stats": stats.to_dict()}
    if outcome.findings or outcome.steps:
        wording = wording_for(job.settings.advice, outcome.puzzle)
        findings = [wording.worded(finding) for finding in outcome.findings]
        steps = [wording.worded_step(step) if step.reason else step for step in outcome.steps]
        fields = {**fields, "findings": findings, "steps": steps}
    return Result(**fields, name=job.draft.name, command=command)


def unsolved(job: Job, puzzle: Puzzle, findings: Iterable[Finding]) -> Result:
    """What can be told of a puzzle before any search: its view, its assumptions and its notes."""
    return result_of(job, Outcome("undecided", puzzle, findings=list(findings)), "export")


def raise_if_undecided(result: Result) -> None:
    """For a function that returns no `Result`, and so cannot say `undecided`."""
    if result.verdict == "undecided":
        raise UndecidedError(next(finding for finding in result.findings if finding.section == "reason"))
