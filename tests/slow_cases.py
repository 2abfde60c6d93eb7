"""For a test with many costly cases, of which a few are enough for the quick run."""

from collections.abc import Iterable

import pytest


def slow_after(count: int, cases: Iterable[object]) -> list[object]:
    """The cases for `parametrize`, with all but the first `count` marked as slow. A tuple holds several arguments."""
    marked: list[object] = []
    for place, case in enumerate(cases):
        arguments = case if isinstance(case, tuple) else (case,)
        marked.append(pytest.param(*arguments, marks=() if place < count else pytest.mark.slow))
    return marked
