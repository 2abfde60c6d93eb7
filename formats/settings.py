"""The options in force for one puzzle, from its file's `name: value` lines and from the caller."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from solekey.formats.digit_sets import digit_set
from solekey.formats.option_values import WrongValueError
from solekey.formats.options import OPTIONS, Advice, Options
from solekey.formats.phrases import quoted
from solekey.formats.text import unwrapped
from solekey.model.deadline import Deadline, Flag
from solekey.model.errors import PuzzleError
from solekey.model.stats import Stats

DEFAULT_TIMEOUT = 60.0
_SYNONYMS = {"language": "lang", "givens": "given", "starter": "given", "starters": "given"}
# `Leading zeros: yes`, perhaps with a spreadsheet's separator after the colon.
_OPTION_LINE = re.compile(r"\s*([A-Za-z][A-Za-z_ -]{2,15}?)\s*:[\s,;]*(.*)")
# One of several items in a value.
_ITEM = re.compile(r"[^\s,;]+")
# difflib's likeness from which a name is a slip of typing: one letter in four may be wrong.
_MISSPELT_FROM = 0.75


class Statement(NamedTuple):
    """One option as it was stated. A file's has its line, and text for its value until `settle` has read it."""

    name: str
    value: Any
    line: int | None = None


Statements: TypeAlias = tuple[Statement, ...]


@dataclass(frozen=True)
class Settings:
    """The value in force of each option of `options.py`. A repeatable one keeps its statements, for their lines."""

    given: Statements
    so_far: Statements
    crossed_off: Statements
    answer: Statements
    title: str
    charset: str | None

    base: int
    leading_zeros: bool
    lone_zero: bool
    digits: str
    shared_digits: bool
    together: bool
    decode: str
    ask: Statements

    confirm: Statements
    allow: Statements
    reject: Statements
    lang: Statements
    words: Statements
    add_words: Statements
    min_length: int
    strict: bool
    form: str

    sieve: bool
    solver: str | None
    encoding: str | None
    stats: bool
    timeout: float | None
    cancel: Flag | None
    advice: Advice

    def is_stated(self, name: str) -> bool:
        """Whether the option has another value than its default."""
        return getattr(self, name) not in ((), OPTIONS[name].default)

    def deadline(self, default: float | None = DEFAULT_TIMEOUT) -> Deadline:
        return Deadline(self.timeout or default, self.cancel, Stats() if self.stats else None)

    @property
    def may_sieve(self) -> bool:
        """If a solver or an encoding is asked for by name, a solver does the whole search."""
        return self.sieve and self.solver is None and self.encoding is None

    def allowed_digits(self) -> tuple[int, ...]:
        """Those that letters and blanks may stand for. Empty if they may be any."""
        written, base = self.digits, self.base
        if not written:
            return ()
        try:
            digits = digit_set(written, base)
        except ValueError:
            raise PuzzleError(f"digits must be some of those of base {base}, not {quoted(written)}") from None
        return digits if len(digits) < base else ()

    @property
    def has_word_lists(self) -> bool:
        return bool(self.words or self.add_words)


def adds_up(name: str) -> bool:
    """Whether a second statement of an option adds to the first."""
    return name in OPTIONS and OPTIONS[name].repeatable and OPTIONS[name].adds_up


def statement_in(line: str, number: int) -> Statement | None:
    """The option that a line sets, if it sets one or plainly means to."""
    match = _OPTION_LINE.fullmatch(unwrapped(line)) if ":" in line else None
    if not match:
        return None
    name = re.sub("[ -]", "_", match[1].lower())
    name = _SYNONYMS.get(name, name)
    # As in `Decode: SEND + MORE = MONEY`, where it is a label.
    if name in ("decode", "digit", "digits") and "=" in match[2]:
        return None
    if _is_known_to_users(name) or _meant(name):
        return Statement(name, unwrapped(match[2].rstrip(",; \t")), number)
    return None


def _is_known_to_users(name: str) -> bool:
    """An option that only programs can set is an ordinary word in a file."""
    # A file's `Encoding: UTF-8` is about its characters.
    return name in OPTIONS and name != "encoding" and (OPTIONS[name].in_files or bool(OPTIONS[name].commands))


def _meant(name: str) -> str | None:
    from difflib import get_close_matches

    in_files = [known for known, option in OPTIONS.items() if option.in_files or option.repeatable]
    # `Code:`, `Task:` and `Altogether:` are ordinary words, and no slips.
    in_files = [known for known in in_files if known not in ("decode", "ask", "together")]
    return next(iter(get_close_matches(name, in_files, 1, _MISSPELT_FROM)), None)


def typed_statements(name: str, value: object, line: int | None = None) -> list[Statement]:
    """A statement for the value, or for each of its items."""
    option = OPTIONS[name]
    try:
        typed = option.read(value)
    except WrongValueError as error:
        raise PuzzleError(f"{name.replace('_', '-')} must be {error}, not {quoted(str(value))}", line) from None
    return [Statement(name, item, line) for item in (typed if option.repeatable else [typed])]


def statements_of(options: Mapping[str, Any]) -> tuple[Statement, ...]:
    """A caller's keyword arguments, checked. None leaves an option unstated, except that it lifts the time limit."""
    statements = []
    for name, value in options.items():
        if name not in Options.__annotations__:
            raise TypeError(f"unexpected keyword argument {name!r}")
        if value is not None or name == "timeout":
            statements += typed_statements(name, value)
    return tuple(statements)


def _read_line(line: Statement) -> list[Statement]:
    shown_name = line.name.replace("_", "-")
    if not _is_known_to_users(line.name):
        meant = str(_meant(line.name)).replace("_", "-")
        raise PuzzleError(f"there is no option {shown_name!r}; is it {meant!r}?", line.line)
    if not OPTIONS[line.name].in_files:
        raise PuzzleError(f"{shown_name!r} is for the command line only", line.line)
    return typed_statements(*line)


# The puzzles of one file mostly share their lines.
@lru_cache(maxsize=64)
def settle(lines: tuple[Statement, ...], overrides: tuple[Statement, ...] = ()) -> Settings:
    """A later statement overrides a single value and adds to a repeatable one, which an empty line clears."""
    single = {name: option.default for name, option in OPTIONS.items() if not option.repeatable}
    repeated: dict[str, list[Statement]] = {name: [] for name, option in OPTIONS.items() if option.repeatable}

    def apply(statements: Iterable[Statement]) -> None:
        for statement in statements:
            if statement.name in single:
                single[statement.name] = statement.value
            elif statement.value:
                repeated[statement.name].append(statement)

    for line in lines:
        statements = _read_line(line)
        if line.name in repeated and not (line.value and adds_up(line.name)):
            repeated[line.name].clear()
        apply(statements)
    apply(overrides)
    values: dict[str, Any] = single | {name: tuple(items) for name, items in repeated.items()}
    return Settings(**values)


def items_of(statements: Iterable[Statement]) -> list[Statement]:
    """One statement per item, where a value may hold several."""
    return [each._replace(value=item) for each in statements for item in _ITEM.findall(each.value)]


def pairs_of(statement: Statement) -> list[tuple[str, str]]:
    """The two sides of each `left=right` in a value."""
    if isinstance(statement.value, tuple):
        left, right = statement.value
        return [(left.strip(), right.strip())]
    pairs = []
    unspaced = " ".join(statement.value.split()).replace(" =", "=").replace("= ", "=")
    for item in _ITEM.findall(unspaced):
        sides = [side.strip("'\"") for side in re.split("[=:]", item)]
        if len(sides) != 2 or not all(sides):
            raise PuzzleError(f"{quoted(item)} is not a pair such as s=9 or 5=u", statement.line)
        pairs.append((sides[0], sides[1]))
    return pairs
