"""What the makers of each sort of cryptarithm have in common."""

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


class Maker(Protocol):
    @property
    def levels(self) -> int:
        """How many shapes of puzzle it has. They are numbered from 0, and the later ones tend to be harder."""

    def propose(self, level: int, deadline: Deadline) -> Proposal | None:
        """One short try, which may come to nothing."""


def read_back(text: str) -> Cryptarithm:
    [draft] = drafts_in(text)
    puzzle, _ = read_cryptarithm(draft, ())
    return puzzle
