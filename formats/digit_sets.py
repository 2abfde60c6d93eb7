"""A set of digits as people write it: `1-9`, `1 to 9`, `2,3,5,7`, `0-5 8`, `2357`, `prime`, `odd except 1`."""

import re

from solekey.model.cryptarithm import DIGITS

_NAMED = {
    "all": range(len(DIGITS)),
    "any": range(len(DIGITS)),
    "nonzero": range(1, len(DIGITS)),
    "odd": range(1, len(DIGITS), 2),
    "even": range(0, len(DIGITS), 2),
    "prime": (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31),
}
_TO = r" ?(?:[-–—−~〜…]|\.\.+|\b(?:to|through)\b) ?"
_EXCEPT = r"\b(?:except|without|but not|but|not|no)\b"
# The words that add nothing to `only the odd digits` or `all prime`.
_FILLER = r"\b(?:only|the|from|and|or|digits|numbers|all(?= \w))\b"


def digit_set(text: str, base: int) -> tuple[int, ...]:
    """In rising order. Raises `ValueError` unless the text names some digits, and only those of the base."""
    text = " ".join(text.lower().replace("non-zero", "nonzero").split()).rstrip(".")
    wanted, *unwanted = re.split(_EXCEPT, text)
    digits = _digits_in(wanted if wanted.strip() else "all", base)
    for part in unwanted:
        digits -= _digits_in(part, base)
    if not digits:
        raise ValueError(text)
    return tuple(sorted(digits))


def _digits_in(text: str, base: int) -> set[int]:
    items = re.findall(r"[^\s,;、{}\[\]()]+", re.sub(_TO, "-", re.sub(_FILLER, "", text)))
    if not items:
        raise ValueError(text)
    # `2357`. Two figures are left to be one digit of a large base, such as 12.
    if len(items) == 1 and len(items[0]) > 2 and items[0].isdecimal():
        items = list(items[0])
    digits: set[int] = set()
    for item in items:
        if named := _NAMED.get(item.removesuffix("s")):
            digits.update(digit for digit in named if digit < base)
            continue
        ends = [DIGITS.index(end) if len(end) == 1 else int(end) for end in item.split("-", 1)]
        if not ends[0] <= ends[-1] < base:
            raise ValueError(item)
        digits.update(range(ends[0], ends[-1] + 1))
    return digits


def written_set(digits: tuple[int, ...]) -> str:
    """As `0-5, 8`, which reads back the same."""
    runs: list[list[int]] = []
    for digit in digits:
        if runs and runs[-1][-1] == digit - 1:
            runs[-1].append(digit)
        else:
            runs.append([digit])
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs)
