"""Additions of listed words that have exactly one solution.

Candidates grow a term at a time, as rows of word numbers, and one with too many letters is dropped with all that would
grow from it. A candidate's equation is the sum of its words' coefficient rows, and thousands share one sieve.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solekey.formats.arithmetic.puzzles import typed_cryptarithm
from solekey.formats.settings import settle, statements_of
from solekey.model.cryptarithm import without_leading_zero
from solekey.model.deadline import Deadline
from solekey.model.errors import UndecidedError
from solekey.solvers.digit_problem import DigitProblem
from solekey.solvers.driver import Search
from solekey.solvers.sieves import linear
from solekey.solvers.sieves.together import Sieved

# A row for each candidate: its total, and then its terms, as places in the word list.
Candidates = NDArray[np.intp]

_CHUNK, _CELLS = 512, 1 << 21


class Request(NamedTuple):
    words: tuple[str, ...]
    # The numbers that the words name, if the sum must also be true as read.
    values: tuple[int, ...]
    repeats: bool
    base: int
    leading_zeros: bool
    lone_zero: bool
    sieve: bool


class _Words:
    def __init__(self, request: Request) -> None:
        words = request.words
        guarded = set(without_leading_zero(words, request.leading_zeros, request.lone_zero))
        self.alphabet = sorted(set("".join(words)))
        column = {letter: i for i, letter in enumerate(self.alphabet)}
        self.lengths = np.array(list(map(len, words)))
        self.holds, self.leads = np.zeros((2, len(words), len(column)), bool)
        self.coefficients = np.zeros(self.holds.shape, np.int64)
        for i, word in enumerate(words):
            self.holds[i, [column[letter] for letter in word]] = True
            self.leads[i, column[word[0]]] = word in guarded
            if linear.fits(request.base ** len(word), request.base):
                for place, letter in enumerate(reversed(word)):
                    self.coefficients[i, column[letter]] += request.base**place


_words_of = lru_cache(maxsize=2)(_Words)


def candidates(request: Request, terms: int, totals: Sequence[int], deadline: Deadline) -> Iterator[Candidates]:
    """Those whose letters and lengths allow a solution, in chunks. Terms come in the list's order."""
    words, base = _words_of(request), request.base
    values = np.array(request.values or [0] * len(request.words))
    # Without leading zeros no term is longer than the total, and the longest must be able to reach it.
    slack = len(np.base_repr(terms - 1, base))
    shortest, longest = (0, np.inf) if request.leading_zeros else (-slack, 0)

    def grow(rows: Candidates, pool: NDArray[np.intp]) -> Iterator[Candidates]:
        deadline.check()
        left = values[rows[:, 0]] - values[rows[:, 1:]].sum(axis=1)
        if rows.shape[1] > terms:
            reach = words.lengths[rows[:, 1:]].max(axis=1) - words.lengths[rows[:, 0]] >= shortest
            yield rows[(reach | request.leading_zeros) & (left == 0)]
            return
        present = words.holds[rows].any(axis=1)
        # Counts of letters are far too small for float32 to round, and it is what multiplies fast.
        new = (~present).astype(np.float32) @ words.holds[pool].T.astype(np.float32)
        fit = (present.sum(axis=1)[:, None] + new <= base) & (values[pool] <= left[:, None])
        if rows.shape[1] > 1:
            fit &= pool + request.repeats > rows[:, -1:]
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
            whole = len(waiting) // _CHUNK * _CHUNK
            yield from (waiting[start : start + _CHUNK] for start in range(0, whole, _CHUNK))
            waiting = waiting[whole:]
    if len(waiting):
        yield waiting


def _sieved(request: Request, rows: Candidates, deadline: Deadline) -> Iterator[tuple[int, dict[str, int]]]:
    """The candidates that have one solution, and their keys."""
    words, base = _words_of(request), request.base
    coefficients = words.coefficients[rows[:, 1:]].sum(axis=1) - words.coefficients[rows[:, 0]]
    present, nonzero = words.holds[rows].max(axis=1), words.leads[rows].max(axis=1)
    sizes = present.sum(axis=1)
    for size in np.unique(sizes).tolist():
        group = (sizes == size).nonzero()[0]
        letters = present[group].nonzero()[1].reshape(-1, size)
        cells = group[:, None], letters
        sums = linear.Sums(coefficients[cells], np.zeros(len(group), np.int64), nonzero[cells], [0] * len(group), base)
        owners, keys = sums.first_keys(2, deadline)
        for i in (np.bincount(owners)[owners] == 1).nonzero()[0].tolist():
            yield int(group[owners[i]]), {words.alphabet[c]: d for c, d in zip(letters[owners[i]], keys[i].tolist())}


def unique_among(request: Request, rows: Candidates, deadline: Deadline) -> Iterator[str]:
    base, longest = request.base, int(_words_of(request).lengths[rows].max())
    rules = {"base": base, "leading_zeros": request.leading_zeros, "lone_zero": request.lone_zero}
    settings = settle((), statements_of(rules))
    keys: dict[int, dict[str, int]] = {}
    if together := request.sieve and base <= 12 and linear.fits(rows.shape[1] * base**longest, base):
        keys = dict(_sieved(request, rows, deadline))
    for i in sorted(keys) if together else range(len(rows)):
        total, *terms = (request.words[word] for word in rows[i])
        text = f"{' + '.join(terms)} = {total}"
        problem = DigitProblem(typed_cryptarithm(text, settings), request.sieve)
        sieved = Sieved(np.array([[keys[i][c] for c in problem.puzzle.letters]], np.uint8)) if together else None
        search = Search(problem, deadline, sieved)
        search.first(2)
        if search.stopped:
            raise UndecidedError(search.stopped)
        if search.verdict == "unique":
            yield text
