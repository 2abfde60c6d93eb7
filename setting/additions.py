"""Additions of listed words that have exactly one solution.

Candidates grow a term at a time, as rows of word numbers, and one with too many letters is dropped with all that would
grow from it. A candidate's equation is the sum of its words' coefficient rows. Most equations need no search:
two of their letters could swap digits, or they have been met before in other letters. The rest share a sieve.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import ceil, inf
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

# The candidates that make one task for a worker, if they share sieves and if each is solved alone.
_SHARED_CHUNK, _LONE_CHUNK = 1 << 14, 512
# The equations in one sieve. Sums of common words took 30 µs each with 512, and 27 µs with 2,048, in 32 MB of tables.
_EQUATIONS_AT_ONCE = 1024
# The most equations that are remembered, at about 150 bytes each. The 100 commonest English words give 370,000.
_MOST_REMEMBERED = 1 << 19
# The pairs of a candidate and a next term that are tried at once, which bounds memory.
_PAIRS_AT_ONCE = 1 << 21
# A shared sieve has tables of 2**base entries for each candidate. Past this base, each candidate is solved alone.
_LARGEST_SHARED_BASE = 12

# Finding a second solution is enough to show that there is not exactly one.
_ENOUGH_SOLUTIONS = 2
# The role of a letter that a candidate lacks, which sorts after every other.
_ABSENT = np.iinfo(np.int64).max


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

    @property
    def shares_sieves(self) -> bool:
        return self.sieve and not self.shared_digits and self.base <= _LARGEST_SHARED_BASE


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


@lru_cache(maxsize=1)
def _equations_ruled_out(request: AdditionRequest) -> set[bytes]:
    """Those that this process has found to have no solution or several, as their sorted roles."""
    return set()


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

    chunk = _SHARED_CHUNK if request.shares_sieves else _LONE_CHUNK
    waiting = np.empty((0, 1 + terms), np.intp)
    for total in totals:
        pool = _possible_terms(request, table, total)
        if len(pool) == 0:
            continue
        for rows in grow(np.array([[total]]), pool):
            waiting = np.concatenate([waiting, rows])
            while len(waiting) >= chunk:
                yield waiting[:chunk]
                waiting = waiting[chunk:]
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


def _can_share_a_sieve(request: AdditionRequest, rows: Candidates) -> NDArray[np.bool_]:
    """For each candidate. Its sums must fit int64, so that depends on its longest word."""
    if not request.shares_sieves:
        return np.zeros(len(rows), bool)
    lengths = _word_table(request).lengths
    words_in_each = rows.shape[1]
    fitting = [n for n in np.unique(lengths).tolist() if linear.fits(words_in_each * request.base**n, request.base)]
    return np.asarray((lengths[rows.T] <= max(fitting, default=0)).all(axis=0))


def _roles(table: _WordTable, rows: Candidates) -> NDArray[np.int64]:
    """[candidate, letter]: all that its equation says of a letter. That is twice its coefficient, plus 1 if not 0."""
    coefficients = -table.coefficients[rows[:, _TOTAL]]
    for term in rows[:, _TERMS].T:
        coefficients += table.coefficients[term]
    nonzero = table.nonzero[rows.T].any(axis=0)
    present = table.has_letter[rows.T].any(axis=0)
    return np.where(present, 2 * coefficients + nonzero, _ABSENT)


def _may_be_unique(equations: NDArray[np.int64], digit_count: int) -> NDArray[np.bool_]:
    """False where any solution would lead to another. Each equation is a row of sorted roles."""
    present = equations != _ABSENT
    # Two letters with one role can swap digits.
    can_swap = ((equations[:, 1:] == equations[:, :-1]) & present[:, 1:]).any(axis=1)
    # A letter that cancels out can take a spare digit instead. If it may not be 0, then 0 must not be the only one.
    spare_digits = digit_count - present.sum(axis=1, keepdims=True)
    coefficients, nonzero = equations >> 1, equations & 1
    can_move = ((coefficients == 0) & (spare_digits > nonzero)).any(axis=1)
    return np.asarray(~can_swap & ~can_move)


def _sieve(request: AdditionRequest, equations: NDArray[np.int64], deadline: Deadline) -> dict[bytes, list[int]]:
    """The equations that have exactly one solution, each with the digits for its roles."""
    solutions = {}
    letter_counts = (equations != _ABSENT).sum(axis=1)
    # The equations in one sieve must have equally many letters.
    for letter_count in np.unique(letter_counts).tolist():
        alike = equations[letter_counts == letter_count]
        for group in np.array_split(alike, ceil(len(alike) / _EQUATIONS_AT_ONCE)):
            roles = group[:, :letter_count]
            sums = linear.Sums(
                coefficients=roles >> 1,
                totals=np.zeros(len(group), np.int64),
                nonzero=roles & 1 == 1,
                used=[linear.barred_digits(request.digits, request.base)] * len(group),
                base=request.base,
            )
            # Most have dozens of solutions, and for those one chunk at a time took a quarter less time than four.
            equation_of_key, keys = sums.first_keys(_ENOUGH_SOLUTIONS, deadline, chunks=1)
            is_alone = np.bincount(equation_of_key)[equation_of_key] == 1
            for equation, key in zip(group[equation_of_key[is_alone]], keys[is_alone].tolist()):
                solutions[equation.tobytes()] = key
    return solutions


def _only_solutions(request: AdditionRequest, rows: Candidates, deadline: Deadline) -> dict[int, dict[str, int]]:
    """For each candidate that has exactly one solution, by its row, the digits of its letters."""
    table = _word_table(request)
    roles = _roles(table, rows)
    # Sorted, the roles are the same for all candidates that differ only in their letters' names.
    equations = np.sort(roles, axis=1)[:, : len(request.digits)]
    hopeful = np.flatnonzero(_may_be_unique(equations, len(request.digits))).tolist()
    equation_of_row = {row: equations[row].tobytes() for row in hopeful}

    ruled_out = _equations_ruled_out(request)
    if len(ruled_out) > _MOST_REMEMBERED:
        ruled_out.clear()
    # One row stands for all that have its equation.
    to_solve = {equation: row for row, equation in equation_of_row.items() if equation not in ruled_out}
    solved = _sieve(request, equations[list(to_solve.values())], deadline)
    ruled_out.update(to_solve.keys() - solved.keys())

    solutions = {}
    for row, equation in equation_of_row.items():
        if equation in solved:
            letters = [table.alphabet[letter] for letter in roles[row].argsort()]
            solutions[row] = dict(zip(letters, solved[equation]))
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

    shares = _can_share_a_sieve(request, rows)
    # By row. None is for a candidate that is yet to be solved.
    solutions: dict[int, dict[str, int] | None] = dict.fromkeys(np.flatnonzero(~shares).tolist())
    shared_rows = np.flatnonzero(shares)
    for position, solution in _only_solutions(request, rows[shares], deadline).items():
        solutions[int(shared_rows[position])] = solution
    for row in sorted(solutions):
        yield from if_unique(row, solutions[row])
