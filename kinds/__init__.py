"""The two kinds of puzzle. Each is loaded when it turns up, since a command's time is mostly imports."""

from functools import cache
from typing import TYPE_CHECKING, cast

from solekey.formats.draft import Draft, Failure
from solekey.formats.settings import Statement
from solekey.kinds.job import Job
from solekey.model.errors import PuzzleError

if TYPE_CHECKING:
    from solekey.kinds.codeword import CodewordJob
    from solekey.kinds.cryptarithm import CryptarithmJob


@cache
def job_class(kind: str) -> type[Job]:
    if kind == "codeword":
        from solekey.kinds.codeword import CodewordJob

        return CodewordJob
    if kind == "cryptarithm":
        from solekey.kinds.cryptarithm import CryptarithmJob

        return CryptarithmJob
    raise KeyError(kind)


def job_for(draft: Draft, overrides: tuple[Statement, ...]) -> Job:
    if isinstance(draft.content, Failure):
        raise PuzzleError(draft.content.cause, finding=draft.content.finding)
    return job_class(draft.kind)(draft, overrides)


def as_codeword(job: Job) -> "CodewordJob | None":
    return cast("CodewordJob", job) if job.puzzle.kind == "codeword" else None


def as_cryptarithm(job: Job) -> "CryptarithmJob | None":
    return cast("CryptarithmJob", job) if job.puzzle.kind == "cryptarithm" else None
