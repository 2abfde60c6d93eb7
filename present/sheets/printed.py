"""All that the sheets show of one puzzle."""

from collections.abc import Sequence
from typing import NamedTuple

from solekey.present.outlines import Outline
from solekey.present.sheets.phrases import Phrases
from solekey.present.view import View


class Printed(NamedTuple):
    # From 1.
    number: int
    phrases: Phrases
    view: View
    # The values that a symbol may have, and the symbols whose values are given, as in a `Board`.
    values: str
    givens: dict[str, str]
    # In words, if it has one.
    grade: str
    # For the pages at the back: the view with one solution, what must be said of that, and the way to it.
    answer: View | None = None
    caveat: str = ""
    steps: Sequence[Outline] = ()
