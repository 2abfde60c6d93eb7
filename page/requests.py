"""All that the page may say in a request. None of it is ever taken for a path."""

from dataclasses import dataclass, field
from typing import Any

import solekey


@dataclass(frozen=True)
class Request:
    puzzle: str = ""
    # Symbols, with the values that the user has written in.
    key: dict[str, str] = field(default_factory=dict)
    level: int = 3
    # The entry to find words for, or that a question was about; and the answer to that.
    entry: str = ""
    is_right: bool = False
    # A new puzzle to make. Grade 0 is any.
    sort: str = ""
    grade: int = 0
    lang: str = "en"
    # For printing.
    paper: str = "a4"
    # A grid as it was typed or corrected.
    rows: list[list[str]] = field(default_factory=list)
    # Options that a puzzle's file could state too. Word lists, which are paths, are not among those.
    change: dict[str, Any] = field(default_factory=dict)

    @property
    def draft(self) -> solekey.Draft:
        return solekey.read(self.puzzle)[0]


def read_request(record: object) -> Request:
    """Raises `ValueError` unless each field has the type of its default."""
    defaults = vars(Request())
    if not isinstance(record, dict):
        raise ValueError(record)
    for name, value in record.items():
        if name not in defaults or type(value) is not type(defaults[name]):
            raise ValueError(name)
    request = Request(**record)
    rules = {name for name in solekey.Options.__annotations__ if solekey.OPTIONS[name].in_files}
    if not rules.issuperset(request.change) or not all(isinstance(row, list) for row in request.rows):
        raise ValueError(record)
    return request
