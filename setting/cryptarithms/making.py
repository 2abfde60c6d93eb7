"""New cryptarithms to an order: a maker proposes puzzles, and those with one solution and the right grade are kept."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import zip_longest
from math import inf
from random import Random
from typing import NamedTuple

from solekey.explain.arithmetic.route.board import GivenUpError
from solekey.explain.arithmetic.route.planning import keys_left
from solekey.explain.arithmetic.steps import digit_grade
from solekey.formats.arithmetic.writing import write_text
from solekey.formats.phrases import quoted
from solekey.model.assertions import Key
from solekey.model.cryptarithm import Cryptarithm
from solekey.model.deadline import Deadline
from solekey.model.errors import PuzzleError, UndecidedError
from solekey.model.findings.common import Finding, TimedOut
from solekey.model.findings.new_cryptarithms import NoneInTime, NoneLeft
from solekey.model.puzzle import as_givens
from solekey.model.sought import Sought
from solekey.setting.cryptarithms.lettered import Lettered
from solekey.setting.cryptarithms.phrases import DIGIT_COUNT, Phrase
from solekey.setting.cryptarithms.proposals import Aim, Maker, NoneLeftError, Proposal, read_back
from solekey.setting.cryptarithms.skeletons import Skeletons
from solekey.setting.cryptarithms.sums import sum_maker
from solekey.setting.cryptarithms.supply import Supply, supply_for
from solekey.setting.orders import MadePuzzle, Order
from solekey.solvers.digit_problem import DigitProblem
from solekey.solvers.driver import Search
from solekey.vocabulary.binding import stated_languages
from solekey.vocabulary.languages import language_of

_GRADES = (1, 2, 3, 4, 5)
# In a lower base hardly any words make a sum, and in a higher one hardly any sum has just one solution.
_BASES = range(4, 17)
_FEWEST_LETTERS = 3
# With no grade asked for, a harder puzzle than this is taken only if there is no choice.
_HARDEST_USUAL = 3
# A user's words may never show the signs of a grade. So after this many puzzles are turned down, it grades them all.
_MISSES_WITH_AN_AIM = 40
# After so many tries at one puzzle, it may have words that the batch has had. From the English dictionary a puzzle
# takes far fewer.
_TRIES_WITH_NEW_WORDS = 300
# Some words give nothing in some shapes. So after this many tries in vain, it turns to those of any grade.
_TRIES_AT_A_SHAPE = 20


def _check(order: Order) -> None:
    if order.sort != "sum" and order.settings.is_stated("base"):
        raise PuzzleError(f"a new {order.sort} is in base 10; only a sum can have another")
    base = order.settings.base
    if base not in _BASES:
        raise PuzzleError(f"a new sum's base must be from {_BASES[0]} to {_BASES[-1]}, not {base}")
    if order.letters is not None and order.letters < _FEWEST_LETTERS:
        raise PuzzleError(f"a sum needs at least {_FEWEST_LETTERS} letters, not {order.letters}")
    if order.phrase and base > DIGIT_COUNT:
        raise PuzzleError("a phrase is written in the digits 0 to 9, so it needs a base of 10 or less")
    for name in ("leading_zeros", "lone_zero", "digits", "shared_digits", "given"):
        if order.settings.is_stated(name):
            raise PuzzleError(f"a new cryptarithm has the usual rules, so {quoted(name)} cannot be set")
    if order.skeleton and (order.phrase or order.theme or order.settings.has_word_lists):
        raise PuzzleError("a skeleton has no letters, so it takes no phrase, theme or word list")


def _in_digits(order: Order, puzzle: Cryptarithm, key: Key) -> object:
    """What is the same for one puzzle in other letters, and for a sum with its terms' digits swapped in a column."""
    if order.sort != "sum":
        return puzzle.filled(key)
    *terms, total = puzzle.filled_words(key)
    columns = zip_longest(*map(reversed, terms), fillvalue="")
    return total, *("".join(sorted(column)) for column in columns)


class _Solved(NamedTuple):
    problem: DigitProblem
    key: Key
    words: tuple[str, ...]


class _Batch:
    def __init__(self, order: Order) -> None:
        self._order = order
        # As text, since Random takes -1 for 1.
        self._random = Random(f"{order.sort} {order.seed}")
        self._languages = stated_languages(order.settings)
        if not self._languages and not order.theme and not order.settings.words:
            self._languages = (language_of("en"),)
        self._phrase = Phrase(order.phrase, self._languages)
        self._findings: list[Finding] = []
        if order.skeleton:
            self._supply = Supply([], self._phrase, False, self._random)
        else:
            self._supply, self._findings = supply_for(order, self._languages, self._phrase, self._random)
        self._maker: Maker | None = None
        self._made = 0
        # Every puzzle that has been graded, in digits; and the grades that they had.
        self._seen: set[object] = set()
        self._grades: set[int] = set()

    def next_product(self, grade: int | None) -> MadePuzzle:
        self._order = replace(self._order, grade=grade)
        try:
            product = self._search(self._order.settings.deadline())
        except NoneLeftError:
            raise PuzzleError(finding=NoneLeft(self._sought())) from None
        except UndecidedError as error:
            if not isinstance(error.finding, TimedOut):
                raise
            raise UndecidedError(NoneInTime(self._sought(), error.finding)) from None
        self._supply.uses.update(product.words)
        self._made += 1
        self._findings = []
        return product

    def _sought(self) -> Sought:
        order = self._order
        others = tuple(sorted(self._grades - {order.grade})) if order.grade else ()
        return Sought(order.sort, order.grade, self._phrase.letters, self._supply.are_users_own, self._made, others)

    def _new_maker(self, deadline: Deadline) -> Maker:
        if self._order.sort == "sum":
            return sum_maker(self._supply, self._order.settings.base, self._random, deadline)
        if self._order.skeleton:
            return Skeletons(self._order.sort, self._random)
        # It opens the setter's lists, which are built on first use.
        with deadline.paused():
            return Lettered(self._order.sort, self._supply, self._languages, self._random)

    def _search(self, deadline: Deadline) -> MadePuzzle:
        if self._maker is None:
            self._maker = self._new_maker(deadline)
        wanted = self._order.grade
        # The grade whose shapes are tried.
        shapes = wanted or self._random.choice(self._maker.usual_grades)
        aim = self._maker.aim(shapes)
        tries = misses = in_vain = 0
        while True:
            deadline.check()
            self._supply.allows_reuse = tries >= _TRIES_WITH_NEW_WORDS
            tries += 1
            proposal = self._maker.propose(shapes, deadline)
            solved = self._solved(proposal, deadline) if proposal else None
            if not solved:
                in_vain += 1
                if in_vain % _TRIES_AT_A_SHAPE == 0:
                    is_choosy = not wanted and tries < _TRIES_WITH_NEW_WORDS
                    shapes = self._random.choice(self._maker.usual_grades if is_choosy else _GRADES)
                continue
            grade = self._grade(solved, aim, deadline)
            if grade and self._will_do(grade, aim):
                return self._product(solved, grade)
            misses, in_vain = misses + 1, 0
            if misses >= _MISSES_WITH_AN_AIM:
                aim = None
                if grade and wanted:
                    shapes = min(shapes + 1, _GRADES[-1]) if grade < wanted else max(shapes - 1, _GRADES[0])

    def _will_do(self, grade: int, aim: Aim | None) -> bool:
        if self._order.grade:
            return grade == self._order.grade
        # With no aim, the puzzles are too few to choose among.
        return grade <= _HARDEST_USUAL or aim is None

    def _solved(self, proposal: Proposal, deadline: Deadline) -> _Solved | None:
        """None unless it is new and has one solution. It is solved as it reads back from its text."""
        puzzle = read_back(f"base: {self._order.settings.base}\n{proposal.text}")
        problem = DigitProblem(puzzle, self._order.settings.sieve)
        sieve = problem.cheapest_sieve(deadline)
        if not sieve:
            # It could take minutes to solve, now and whenever its file is read.
            return None
        search = Search(problem, deadline)
        if problem.sieve:
            search.backend = sieve
        keys = search.first_or_raise(2)
        if search.verdict != "unique":
            return None
        [key] = keys
        return None if _in_digits(self._order, puzzle, key) in self._seen else _Solved(problem, key, proposal.words)

    def _grade(self, solved: _Solved, aim: Aim | None, deadline: Deadline) -> int | None:
        """As `solekey grade` gives it, or None if the puzzle is wide of the aim."""
        problem, key = solved.problem, solved.key
        if aim and not aim.fewest_keys <= keys_left(problem.puzzle, deadline) <= aim.most_keys:
            return None
        try:
            grade, _ = digit_grade(problem, key, deadline, aim.most_work if aim else inf)
        except GivenUpError:
            return None
        self._seen.add(_in_digits(self._order, problem.puzzle, key))
        self._grades.add(grade)
        return grade

    def _product(self, solved: _Solved, grade: int) -> MadePuzzle:
        puzzle, key = solved.problem.puzzle, solved.key
        puzzle = replace(puzzle, decode=self._phrase.in_digits(puzzle.pairs(key)))
        words = list(dict.fromkeys(solved.words))
        return MadePuzzle(
            puzzle, write_text(puzzle, {"answer": as_givens(puzzle, key)}), grade, words, tuple(self._findings)
        )


def new_cryptarithms(order: Order, grades: Iterable[int | None]) -> Iterator[MadePuzzle]:
    _check(order)
    batch = _Batch(order)
    yield from map(batch.next_product, grades)
