"""The kinds of value that options have. Each reader takes a caller's own value, or the text of a line or a flag."""

import os
import re
from collections.abc import Callable, Iterable, Mapping, Set
from math import inf
from pathlib import Path
from typing import Any, TypeAlias

from solekey.formats.digit_sets import digit_set
from solekey.formats.files import named_path
from solekey.formats.text import regular
from solekey.model import limits
from solekey.model.solver_names import SOLVERS, UNSUITABLE

Pairs: TypeAlias = str | Iterable[str] | Mapping[Any, Any]
# Files of words, or the words themselves, which a mapping gives scores.
WordSources: TypeAlias = str | os.PathLike[str] | Iterable[str | os.PathLike[str]] | Mapping[str, float]
# A file, or words with their scores where they have them.
WordSource: TypeAlias = Path | tuple[tuple[str, float | None], ...]

_YES = ("yes", "y", "true", "on", "1")
_NO = ("no", "n", "false", "off", "0")
# A folder's separator, or an ending such as .txt.
_LIKE_A_PATH = re.compile(r"[/\\]|\w\.[a-zA-Z]{3,4}$")


class WrongValueError(Exception):
    """Its argument completes "must be ..."."""


def whole_number(least: int, most: int) -> Callable[[object], int]:
    def read(value: Any) -> int:
        if isinstance(value, str) and re.fullmatch("[0-9]{1,9}", value):
            value = int(value)
        if value not in range(least, most + 1):
            raise WrongValueError(f"from {least} to the limit of {most}")
        return int(value)

    return read


def switch(value: object) -> bool:
    if isinstance(value, str) and value.lower() in _YES + _NO:
        return value.lower() in _YES
    if value not in (True, False):
        raise WrongValueError("yes or no")
    return bool(value)


def digits(value: object) -> str:
    """As text, since what `odd` comes to depends on a base that may not be settled yet."""
    written = " ".join(texts(value))
    try:
        digit_set(written, limits.BASE)
    except ValueError:
        raise WrongValueError("some digits, such as 1-9, 2,3,5,7 or odd") from None
    return written


def seconds(value: Any) -> float:
    try:
        number = inf if value is None else float(value)
    except (TypeError, ValueError):
        number = 0
    if not number > 0:
        raise WrongValueError("a number of seconds above 0")
    return number


def one_of(*choices: str) -> Callable[[object], str]:
    def read(value: object) -> str:
        if str(value).lower() not in choices:
            raise WrongValueError(" or ".join(choices))
        return str(value).lower()

    return read


def solver(value: object) -> str:
    name = str(value).lower()
    if name not in SOLVERS:
        why = " (the others cannot keep to a time limit or take assumptions)" if name in UNSUITABLE else ""
        raise WrongValueError(f"one of {', '.join(SOLVERS)}{why}")
    return name


class _HeldFlag:
    """Settings are cached by their values. A caller's flag may have no hash, or be equal to another that is not set."""

    def __init__(self, held: Any) -> None:
        self.is_set = held.is_set


def flag(value: object) -> _HeldFlag:
    if not callable(getattr(value, "is_set", None)):
        raise WrongValueError("an object with is_set(), such as a threading.Event")
    return _HeldFlag(value)


def text(value: object) -> str:
    return regular(str(value))


def _each(value: Any) -> list[Any]:
    return [value] if isinstance(value, str) or not isinstance(value, Iterable) else list(value)


def texts(value: object) -> list[str]:
    return [text(item) for item in _each(value)]


def pairs(value: object) -> list[str | tuple[str, str]]:
    """A mapping's items, or else texts, which may each hold several pairs."""
    if isinstance(value, Mapping):
        return [(text(symbol), text(its_value)) for symbol, its_value in value.items()]
    return [*texts(value)]


def word_sources(value: object) -> list[WordSource]:
    """One string is a file. Several are files if one looks like a path or all are there, and otherwise words."""
    if isinstance(value, Mapping):
        try:
            return [tuple((text(word), float(score)) for word, score in value.items())]
        except (TypeError, ValueError):
            raise WrongValueError("words with a number for each") from None
    items = _each(value)
    if not all(isinstance(item, str | os.PathLike) for item in items):
        raise WrongValueError("files or words")
    if isinstance(value, str) or (not isinstance(value, Set) and all(map(os.path.isfile, items))):
        return list(map(named_path, items))
    if any(isinstance(item, os.PathLike) or _LIKE_A_PATH.search(item) for item in items):
        return list(map(named_path, items))
    return [tuple((text(word), None) for word in items)] if items else []
