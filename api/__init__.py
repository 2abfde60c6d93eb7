"""Solekey solves cryptarithms and codewords, and proves their solutions unique.

>>> import solekey
>>> solekey.solve("SEND + MORE = MONEY").solutions[0].text
'9567 + 1085 = 10652'
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from solekey.batches import batch as batch
    from solekey.conversation import Conversation as Conversation
    from solekey.conversation import Question as Question
    from solekey.exporting import export as export
    from solekey.exporting import save as save
    from solekey.formats.columns import set_out as set_out
    from solekey.formats.draft import Draft as Draft
    from solekey.formats.json_text import json_text as json_text
    from solekey.formats.settings import Options as Options
    from solekey.jobs import read as read
    from solekey.making import Encoded as Encoded
    from solekey.making import encode as encode
    from solekey.making import generate as generate
    from solekey.model.codeword import Codeword as Codeword
    from solekey.model.cryptarithm import Cryptarithm as Cryptarithm
    from solekey.model.errors import PuzzleError as PuzzleError
    from solekey.model.errors import UndecidedError as UndecidedError
    from solekey.model.phrases import capitals as capitals
    from solekey.model.results import Result as Result
    from solekey.model.results import Solution as Solution
    from solekey.model.results import Step as Step
    from solekey.proving import prove as prove
    from solekey.proving import verify as verify
    from solekey.solving import Solutions as Solutions
    from solekey.solving import count as count
    from solekey.solving import hint as hint
    from solekey.solving import solutions as solutions
    from solekey.solving import solve as solve

# Each name is imported on first use, so that a command pays only for what it needs.
_NAMES = {
    "batches": "batch",
    "conversation": "Conversation Question",
    "exporting": "export save",
    "formats.columns": "set_out",
    "formats.draft": "Draft",
    "formats.json_text": "json_text",
    "formats.settings": "Options",
    "jobs": "read",
    "making": "Encoded encode generate",
    "model.codeword": "Codeword",
    "model.cryptarithm": "Cryptarithm",
    "model.errors": "PuzzleError UndecidedError",
    "model.phrases": "capitals",
    "model.results": "Result Solution Step",
    "proving": "prove verify",
    "solving": "Solutions count hint solutions solve",
}
_HOMES = {name: module for module, names in _NAMES.items() for name in names.split()}

if not TYPE_CHECKING:
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'solekey' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"solekey.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return __all__
