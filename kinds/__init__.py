"""The two kinds of puzzle behind one protocol, `Job`. Nothing above this folder asks which kind it holds."""

from functools import cache
from importlib import import_module

from solekey.formats.draft import Draft
from solekey.formats.settings import Statement
from solekey.kinds.job import Job
from solekey.model.errors import PuzzleError

_CLASSES = {"cryptarithm": "CryptarithmJob", "codeword": "CodewordJob"}


@cache
def job_class(kind: str) -> type[Job]:
    """Loaded on demand, since a command's time is mostly imports and most commands need one kind."""
    name = _CLASSES[kind]
    found: type[Job] = getattr(import_module(f"solekey.kinds.{kind}"), name)
    return found


def job_for(draft: Draft, overrides: tuple[Statement, ...]) -> Job:
    if draft.form == "error":
        raise PuzzleError(draft.text, finding=draft.content)
    return job_class(draft.kind)(draft, overrides)
