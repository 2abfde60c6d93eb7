"""Additions of listed words that have exactly one solution.

Candidates grow a term at a time, as rows of word numbers, and one with too many letters is dropped with all that would
grow from it. A candidate's equation is the sum of its words' coefficient rows, and hundreds share one sieve.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solekey.encoders.arithmetic.lowering.ratios import form_of_words
from solekey.formats.arithmetic.puzzles import sum_of_words
from solekey.formats.settings import settle, statements_of
from solekey.model.cryptarithm import without_leading_zero
from solekey.model.deadline import Deadline
from solekey.solvers.digit_problem import DigitProblem
from solekey.solvers.driver import Search
from solekey.solvers.sieves import linear
from solekey.solvers.sieves.together import Sieved

# A row for each candidate: its total, and then its terms, as positions in the word list.
Candidates = NDArray[np.intp]
_TOTAL = 0
_TERMS = slice(1, None)

# The candidates that share one sieve, and make one task for a worker.
_CHUNK = 512
# The pairs of a candidate and a next term that are tried at once, which bounds memory.
_PAIRS_AT_ONCE = 1 << 21
# A shared sieve has tables of 2**base entries for each candidate. Past this base, each candidate is solved alone.
_LARGEST_SHARED_BASE = 12

# Finding a second solution is enough to show that there is not exactly one.
_ENOUGH_SOLUTIONS = 2


class AdditionRequest(NamedTuple):
    """The words to make additions of, and the rules that those must follow."""

    words: tuple[str, ...]
    # The numbers that the words name, if the sum must also be true as read.
    values: tuple[int, ...]
    # Whether a word may be a term more than once.
    repeats: bool
    base: int
    leading_zeros: bool
    lone_zero: bool
    digits: tuple[int, ...]
    shared_digits: bool
    sieve: bool

    @property
    def most_letters(self) -> float:
        return inf if self.shared_digits else len(self.digits)


class _WordTable:
    """The words as arrays."""

    def __init__(self, request: AdditionRequest) -> None:
        words = request.words
        self.alphabet = sorted(set("".join(words)))
        # [word]. If the words name no numbers they all count as 0, so that every sum is true as read.
        self.lengths = np.array([len(word) for word in words])
        self.values = np.array(request.values or [0] * len(words))
        # [word, letter]: whether the word has the letter, whether it forbids it to be 0, and its place values there.
        shape = (len(words), len(self.alphabet))
        self.has_letter = np.zeros(shape, bool)
        self.nonzero = np.zeros(shape, bool)
        self.coefficients = np.zeros(shape, np.int64)

        column_of = {letter: column for column, letter in enumerate(self.alphabet)}
        guarded = set(without_leading_zero(words, request.leading_zeros, request.lone_zero))
        for row, word in enumerate(words):
            columns = [column_of[letter] for letter in word]
            self.has_letter[row, columns] = True
            self.nonzero[row, columns[0]] = word in guarded
            # A word that is too long for int64 never reaches the shared sieve.
            if linear.fits(request.base ** len(word), request.base):
                for letter, weight in form_of_words([word], [], request.base).items():
                    self.coefficients[row, column_of[letter]] = weight


# Every chunk of a request needs the same table.
_word_table = lru_cache(maxsize=2)(_WordTable)


def candidates(request: AdditionRequest, terms: int, totals: Sequence[int], deadline: Deadline) -> Iterator[Candidates]:
    """Those whose letters and lengths allow a solution, in chunks. Terms come in the list's order."""
    table = _word_table(request)

    def grow(rows: Candidates, pool: NDArray[np.intp]) -> Iterator[Candidates]:
        deadline.check()
        if rows[:, _TERMS].shape[1] == terms:
            yield rows[_may_add_up(request, table, rows)]
            return
        longer = _with_another_term(request, table, rows, pool)
        at_once = max(_PAIRS_AT_ONCE // len(pool), 1)
        for start in range(0, len(longer), at_once):
            yield from grow(longer[start : start + at_once], pool)

    waiting = np.empty((0, 1 + terms), np.intp)
    for total in totals:
        pool = _possible_terms(request, table, total)
        if len(pool) == 0:
            continue
        for rows in grow(np.array([[total]]), pool):
            waiting = np.concatenate([waiting, rows])
            while len(waiting) >= _CHUNK:
                yield waiting[:_CHUNK]
                waiting = waiting[_CHUNK:]
    if len(waiting) > 0:
        yield waiting


def _possible_terms(request: AdditionRequest, table: _WordTable, total: int) -> NDArray[np.intp]:
    letters_with_total = (table.has_letter | table.has_letter[total]).sum(axis=1)
    possible = letters_with_total <= request.most_letters
    if not request.leading_zeros:
        possible &= table.lengths <= table.lengths[total]
    possible[total] = False
    return np.flatnonzero(possible)


def _shortfall(table: _WordTable, rows: Candidates) -> NDArray[np.int64]:
    """By how much each candidate's terms, as read, fall short of its total."""
    return np.asarray(table.values[rows[:, _TOTAL]] - table.values[rows[:, _TERMS]].sum(axis=1))


def _with_another_term(
    request: AdditionRequest, table: _WordTable, rows: Candidates, pool: NDArray[np.intp]
) -> Candidates:
    """Each candidate with each word of the pool that can come next."""
    # [candidate, letter]
    present = table.has_letter[rows].any(axis=1)
    # The rest are [candidate, word of the pool]. Counts this small are exact in float32, which multiplies fast.
    new_letters = (~present).astype(np.float32) @ table.has_letter[pool].T.astype(np.float32)
    viable = present.sum(axis=1)[:, None] + new_letters <= request.most_letters
    viable &= table.values[pool] <= _shortfall(table, rows)[:, None]
    terms = rows[:, _TERMS]
    if terms.shape[1] > 0:
        last_term = terms[:, -1:]
        viable &= (pool >= last_term) if request.repeats else (pool > last_term)
    parents, added = viable.nonzero()
    return np.column_stack([rows[parents], pool[added]])


def _may_add_up(request: AdditionRequest, table: _WordTable, rows: Candidates) -> NDArray[np.bool_]:
    """Which complete candidates are true as read, and have a term long enough to reach their total."""
    possible: NDArray[np.bool_] = _shortfall(table, rows) == 0
    if not request.leading_zeros:
        terms = rows[:, _TERMS]
        # The carry out of a column is less than the number of terms.
        carry_digits = len(np.base_repr(terms.shape[1] - 1, request.base))
        possible &= table.lengths[terms].max(axis=1) + carry_digits >= table.lengths[rows[:, _TOTAL]]
    return possible


def _can_share_a_sieve(request: AdditionRequest, rows: Candidates) -> bool:
    if not request.sieve or request.shared_digits or request.base > _LARGEST_SHARED_BASE:
        return False
    longest = int(_word_table(request).lengths[rows].max())
    words_in_each = rows.shape[1]
    return linear.fits(words_in_each * request.base**longest, request.base)


def _only_solutions(request: AdditionRequest, rows: Candidates, deadline: Deadline) -> dict[int, dict[str, int]]:
    """For each candidate that has exactly one solution, by its row, the digits of its letters."""
    table = _word_table(request)
    # [candidate, letter]
    coefficients = table.coefficients[rows[:, _TERMS]].sum(axis=1) - table.coefficients[rows[:, _TOTAL]]
    present = np.asarray(table.has_letter[rows].any(axis=1))
    nonzero = np.asarray(table.nonzero[rows].any(axis=1))

    solutions = {}
    letter_counts = present.sum(axis=1)
    # The equations in one sieve must have equally many letters.
    for letter_count in np.unique(letter_counts).tolist():
        group = (letter_counts == letter_count).nonzero()[0]
        # [equation, slot]: the letter, as its position in the alphabet.
        letters = present[group].nonzero()[1].reshape(-1, letter_count)
        sums = linear.Sums(
            coefficients=coefficients[group[:, None], letters],
            totals=np.zeros(len(group), np.int64),
            nonzero=nonzero[group[:, None], letters],
            used=[linear.barred_digits(request.digits, request.base)] * len(group),
            base=request.base,
        )
        equation_of_key, keys = sums.first_keys(_ENOUGH_SOLUTIONS, deadline)
        is_alone = np.bincount(equation_of_key)[equation_of_key] == 1
        for equation, key in zip(equation_of_key[is_alone].tolist(), keys[is_alone].tolist()):
            names = [table.alphabet[letter] for letter in letters[equation]]
            solutions[int(group[equation])] = dict(zip(names, key))
    return solutions


def unique_among(request: AdditionRequest, rows: Candidates, deadline: Deadline) -> Iterator[str]:
    """The candidates that have exactly one solution, as text. Each is read back, and passes the exact check."""
    rules = {name: getattr(request, name) for name in ("base", "leading_zeros", "lone_zero", "digits", "shared_digits")}
    settings = settle((), statements_of(rules))

    def if_unique(row: int, only_solution: dict[str, int] | None) -> Iterator[str]:
        total, *terms = (request.words[word] for word in rows[row])
        text = f"{' + '.join(terms)} = {total}"
        problem = DigitProblem(sum_of_words([*terms, total], settings), request.sieve)
        search = Search(problem, deadline)
        if only_solution is not None:
            key = [only_solution[letter] for letter in problem.puzzle.letters]
            search.backend = Sieved(np.array([key], np.uint8))
        search.first_or_raise(_ENOUGH_SOLUTIONS)
        if search.verdict == "unique":
            yield text

    if _can_share_a_sieve(request, rows):
        solutions = _only_solutions(request, rows, deadline)
        for row in sorted(solutions):
            yield from if_unique(row, solutions[row])
    else:
        for row in range(len(rows)):
            yield from if_unique(row, None)
