"""Options, from a puzzle file's `name: value` lines and from the caller."""

import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias, TypedDict

from solekey.formats.text import regular, unwrapped
from solekey.model import limits
from solekey.model.errors import PuzzleError
from solekey.model.phrases import quoted

Files: TypeAlias = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]
Pairs: TypeAlias = str | Iterable[str] | Mapping[Any, Any]


class Options(TypedDict, total=False):
    """The keyword arguments that every function on a puzzle takes."""

    base: int
    leading_zeros: bool
    lone_zero: bool
    given: Pairs
    confirm: str | Iterable[str]
    allow: str | Iterable[str]
    reject: str | Iterable[str]
    lang: str | Iterable[str]
    words: Files
    add_words: Files
    min_length: int
    strict: bool
    sieve: bool
    timeout: float | None
    charset: str


class Statement(NamedTuple):
    """One option as it was stated, not yet checked. It has no line if it came from the caller."""

    name: str
    value: str
    line: int | None = None


class Settings(NamedTuple):
    base: int = 10
    leading_zeros: bool = False
    lone_zero: bool = False
    given: tuple[Statement, ...] = ()
    confirm: tuple[Statement, ...] = ()
    allow: tuple[Statement, ...] = ()
    reject: tuple[Statement, ...] = ()
    lang: tuple[Statement, ...] = ()
    words: tuple[Statement, ...] = ()
    add_words: tuple[Statement, ...] = ()
    answer: Statement | None = None
    title: str = ""
    form: str = ""
    min_length: int = 0
    strict: bool = False
    sieve: bool = True
    # None leaves it to the job.
    timeout: float | None = None
    charset: str | None = None


REPEATABLE = ("given", "confirm", "allow", "reject", "lang", "words", "add_words")
_RANGES = {"base": (2, limits.BASE), "min_length": (1, limits.GRID_SIDE + 1)}
_SWITCHES = dict.fromkeys(("yes", "y", "true", "on", "1"), True) | dict.fromkeys(
    ("no", "n", "false", "off", "0"), False
)
_IN_FILES = [name for name in Settings._fields if name not in ("sieve", "timeout", "charset")]
_SYNONYMS = {"language": "lang", "givens": "given", "starter": "given", "starters": "given"}
_SETTING = re.compile(r"\s*([A-Za-z][A-Za-z_ -]{2,15}?)\s*:[\s,;]*(.*)")


def statement_in(line: str, number: int) -> Statement | None:
    """The option that a line sets, if it sets one or plainly means to."""
    if ":" not in line or not (match := _SETTING.fullmatch(unwrapped(line))):
        return None
    name, value = re.sub("[ -]", "_", match[1].lower()), match[2].rstrip(",; \t")
    name = _SYNONYMS.get(name, name)
    if name in Settings._fields or _meant(name):
        return Statement(name, unwrapped(value), number)
    return None


def _meant(name: str) -> str | None:
    from difflib import get_close_matches

    return next(iter(get_close_matches(name, _IN_FILES, 1, 0.75)), None)


def statements_of(options: Mapping[str, Any]) -> tuple[Statement, ...]:
    """A caller's keyword arguments, in the form of a file's lines."""
    statements = []
    for name, value in options.items():
        if name not in Options.__annotations__:
            raise TypeError(f"unexpected keyword argument {name!r}")
        if isinstance(value, Mapping):
            value = [f"{symbol}={its}" for symbol, its in value.items()]
        elif value is None:
            value = ["inf"] if name == "timeout" else []
        elif isinstance(value, str) or not isinstance(value, Iterable):
            value = [value]
        statements += [Statement(name, str(v) if name.endswith("words") else regular(str(v))) for v in value]
    return tuple(statements)


@lru_cache(maxsize=64)
def settle(statements: tuple[Statement, ...]) -> Settings:
    """A later statement overrides a single value and adds to a repeatable one, which an empty statement clears."""
    last = {statement.name: statement for statement in statements}
    values = {name: _value(statement) for name, statement in last.items()}
    for name in values.keys() & REPEATABLE:
        stated: list[Statement] = []
        for statement in (s for s in statements if s.name == name):
            _value(statement)
            if statement.value:
                stated.append(statement)
            elif statement.line:
                stated.clear()
        values[name] = tuple(stated)
    return Settings(**values)


def _value(statement: Statement) -> Any:
    name, text, line = statement
    option = name.replace("_", "-")
    if name not in Settings._fields:
        raise PuzzleError(f"there is no option {option!r}; is it {str(_meant(name)).replace('_', '-')!r}?", line)
    if line and name in ("words", "add_words", "sieve", "timeout", "charset"):
        raise PuzzleError(f"{option!r} is for the command line only", line)
    if name in _RANGES:
        least, most = _RANGES[name]
        if not re.fullmatch("[0-9]{1,9}", text) or not least <= int(text) <= most:
            raise PuzzleError(f"{option} must be from {least} to the limit of {most}, not {quoted(text)}", line)
        return int(text)
    if isinstance(Settings._field_defaults[name], bool):
        if text.lower() not in _SWITCHES:
            raise PuzzleError(f"{option} must be yes or no, not {quoted(text)}", line)
        return _SWITCHES[text.lower()]
    if name == "timeout":
        return _seconds(text)
    if name == "form" and text.lower() not in ("grid", "entries"):
        raise PuzzleError(f"form must be grid or entries, not {quoted(text)}", line)
    return statement if name == "answer" else text.lower() if name == "form" else text


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if float(text) > 0:
            return float(text)
    raise PuzzleError(f"timeout must be a number of seconds above 0, not {quoted(text)}")


def items_of(statements: Iterable[Statement]) -> list[Statement]:
    """One statement per item, where a value may hold several."""
    return [s._replace(value=item) for s in statements for item in re.findall(r"[^\s,;]+", s.value)]


def pairs_of(statement: Statement) -> list[tuple[str, str]]:
    """The two sides of each `left=right` in a value."""
    pairs = []
    for item in re.findall(r"[^\s,;]+", " ".join(statement.value.split()).replace(" =", "=").replace("= ", "=")):
        sides = [side.strip("'\"") for side in re.split("[=:]", item)]
        if len(sides) != 2 or not all(sides):
            raise PuzzleError(f"{quoted(item)} is not a pair such as s=9 or 5=u", statement.line)
        pairs.append((sides[0], sides[1]))
    return pairs
