"""What the comparisons with the oracle share."""

import os

import pytest

import solekey

# More seeds make a longer search for faults.
SEEDS = range(int(os.environ.get("SOLEKEY_SEEDS", "100")))


def sampled(cases, every=5):
    """Parameters for a test, of which the quick set runs one in so many."""
    return [pytest.param(case, marks=pytest.mark.slow if index % every else ()) for index, case in enumerate(cases)]


def found(puzzle, **options):
    return sorted(solution.spelling for solution in solekey.solutions(puzzle.text, **puzzle.options, **options))
