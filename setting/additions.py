"""Additions of listed words that have exactly one solution.

Candidates grow a term at a time, as rows of word numbers, and one with too many letters is dropped with all that would
grow from it. A candidate's equation is the sum of its words' coefficient rows, and thousands share one sieve.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solekey.formats.cryptarithms import typed_cryptarithm
from solekey.formats.settings import Settings
from solekey.model.deadline import Deadline
from solekey.model.errors import UndecidedError
from solekey.solvers import linear_sieve
from solekey.solvers.driver import Search
from solekey.solvers.presieve import Sifted
from solekey.solvers.problems import DigitProblem

# A row for each candidate: its total, and then its terms, as places in the word list.
Candidates = NDArray[np.intp]

_PARCEL, _CELLS = 512, 1 << 21


class Brief(NamedTuple):
    words: tuple[str, ...]
    settings: Settings
    # The numbers that the words name, if the sum must also be true as read.
    values: tuple[int, ...] = ()
    repeats: bool = False


class _Words:
    def __init__(self, brief: Brief) -> None:
        words, settings = brief.words, brief.settings
        self.alphabet = sorted(set("".join(words)))
        column = {letter: i for i, letter in enumerate(self.alphabet)}
        self.lengths = np.array(list(map(len, words)))
        self.holds, self.leads = np.zeros((2, len(words), len(column)), bool)
        self.coefficients = np.zeros(self.holds.shape, np.int64)
        for i, word in enumerate(words):
            self.holds[i, [column[letter] for letter in word]] = True
            self.leads[i, column[word[0]]] = not settings.leading_zeros and (len(word) > 1 or not settings.lone_zero)
            if linear_sieve.fits(settings.base ** len(word), settings.base):
                for place, letter in enumerate(reversed(word)):
                    self.coefficients[i, column[letter]] += settings.base**place


_words_of = lru_cache(maxsize=2)(_Words)


def candidates(brief: Brief, terms: int, totals: Sequence[int], deadline: Deadline) -> Iterator[Candidates]:
    """Those whose letters and lengths allow a solution, in parcels. Terms come in the list's order."""
    words, base = _words_of(brief), brief.settings.base
    values = np.array(brief.values or [0] * len(brief.words))
    # Without leading zeros no term is longer than the total, and the longest must be able to reach it.
    slack = len(np.base_repr(terms - 1, base))
    shortest, longest = (0, np.inf) if brief.settings.leading_zeros else (-slack, 0)

    def grow(rows: Candidates, pool: NDArray[np.intp]) -> Iterator[Candidates]:
        deadline.check()
        left = values[rows[:, 0]] - values[rows[:, 1:]].sum(axis=1)
        if rows.shape[1] > terms:
            reach = words.lengths[rows[:, 1:]].max(axis=1) - words.lengths[rows[:, 0]] >= shortest
            yield rows[(reach | brief.settings.leading_zeros) & (left == 0)]
            return
        present = words.holds[rows].any(axis=1)
        # Counts of letters are far too small for float32 to round, and it is what multiplies fast.
        new = (~present).astype(np.float32) @ words.holds[pool].T.astype(np.float32)
        fit = (present.sum(axis=1)[:, None] + new <= base) & (values[pool] <= left[:, None])
        if rows.shape[1] > 1:
            fit &= pool + brief.repeats > rows[:, -1:]
        parents, added = fit.nonzero()
        longer, step = np.column_stack([rows[parents], pool[added]]), max(_CELLS // len(pool), 1)
        for start in range(0, len(longer), step):
            yield from grow(longer[start : start + step], pool)

    waiting = np.empty((0, terms + 1), np.intp)
    for total in totals:
        usable = (words.lengths - words.lengths[total] <= longest) & (
            (words.holds | words.holds[total]).sum(axis=1) <= base
        )
        usable[total] = False
        for rows in grow(np.array([[total]]), usable.nonzero()[0]) if usable.any() else ():
            waiting = np.concatenate([waiting, rows])
            whole = len(waiting) // _PARCEL * _PARCEL
            yield from (waiting[start : start + _PARCEL] for start in range(0, whole, _PARCEL))
            waiting = waiting[whole:]
    if len(waiting):
        yield waiting


def _sifted(brief: Brief, rows: Candidates, deadline: Deadline) -> Iterator[tuple[int, dict[str, int]]]:
    """The candidates that have one solution, and their keys."""
    words, base = _words_of(brief), brief.settings.base
    coefficients = words.coefficients[rows[:, 1:]].sum(axis=1) - words.coefficients[rows[:, 0]]
    present, nonzero = words.holds[rows].max(axis=1), words.leads[rows].max(axis=1)
    sizes = present.sum(axis=1)
    for size in np.unique(sizes).tolist():
        group = (sizes == size).nonzero()[0]
        letters = present[group].nonzero()[1].reshape(-1, size)
        cells = group[:, None], letters
        sums = linear_sieve.Sums(
            coefficients[cells], np.zeros(len(group), np.int64), nonzero[cells], [0] * len(group), base
        )
        owners, keys = sums.first_keys(2, deadline)
        for i in (np.bincount(owners)[owners] == 1).nonzero()[0].tolist():
            yield int(group[owners[i]]), {words.alphabet[c]: d for c, d in zip(letters[owners[i]], keys[i].tolist())}


def unique_among(brief: Brief, rows: Candidates, deadline: Deadline) -> Iterator[str]:
    base, longest = brief.settings.base, int(_words_of(brief).lengths[rows].max())
    keys: dict[int, dict[str, int]] = {}
    if together := brief.settings.sieve and base <= 12 and linear_sieve.fits(rows.shape[1] * base**longest, base):
        keys = dict(_sifted(brief, rows, deadline))
    for i in sorted(keys) if together else range(len(rows)):
        total, *terms = (brief.words[word] for word in rows[i])
        text = f"{' + '.join(terms)} = {total}"
        problem = DigitProblem(typed_cryptarithm(text, brief.settings), brief.settings.sieve)
        sifted = Sifted(np.array([[keys[i][c] for c in problem.puzzle.letters]], np.uint8)) if together else None
        search = Search(problem, deadline, sifted)
        search.first(2)
        if search.stopped:
            raise UndecidedError(search.stopped)
        if search.verdict == "unique":
            yield text
