"""What the makers of each sort of cryptarithm have in common."""

from math import inf
from typing import NamedTuple, Protocol

from solekey.formats.arithmetic.puzzles import read_cryptarithm
from solekey.formats.reading import drafts_in
from solekey.model.cryptarithm import Cryptarithm
from solekey.model.deadline import Deadline


class Proposal(NamedTuple):
    """A puzzle that is yet to be solved and graded."""

    text: str
    words: tuple[str, ...] = ()


class NoneLeftError(Exception):
    """The maker has proposed every puzzle that it can."""


class Aim(NamedTuple):
    """The signs of a grade, by which a puzzle can be dropped long before it is graded.

    The makers' figures are from a few hundred puzzles of each sort. They decide only how soon a puzzle is found.
    """

    # What `explain.keys_left` may come to.
    fewest_keys: float = 0
    most_keys: float = inf
    # The work after which grading is given up, since the puzzle is most likely too hard or too long.
    most_work: float = inf


class Maker(Protocol):
    @property
    def usual_grades(self) -> tuple[int, ...]:
        """With no grade asked for, it aims at one of these, which suit most people."""

    def aim(self, grade: int) -> Aim | None:
        """None if its puzzles are too few to drop any."""

    def propose(self, grade: int, deadline: Deadline) -> Proposal | None:
        """One short try, which may come to nothing, at a shape that often has this grade."""


def read_back(text: str) -> Cryptarithm:
    [draft] = drafts_in(text)
    choices, _ = read_cryptarithm(draft, ())
    return next(iter(choices[0].values()))
