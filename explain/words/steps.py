"""A route through a codeword that a person could follow: each time, the word that takes the least effort.

A person weighs the familiar words that fit an entry. Where several do, they look at an entry that crosses it. Where
that fails too they start from one letter: one that all those words share, or a common letter for the commonest number.
The route knows the answer, and takes only reasoning that leads to it.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import permutations
from typing import NamedTuple

import numpy as np

from solekey.explain.words import effort
from solekey.explain.words.fitting import Fitting, coded, words_for
from solekey.model.assertions import Key
from solekey.model.codeword import Entry
from solekey.model.deadline import Deadline
from solekey.model.steps import Grade, Step
from solekey.model.word_reasons import Choice, FirstLetter, WordReason
from solekey.solvers.word_problem import WordProblem
from solekey.vocabulary.index import FAMILIAR_ZIPF, SCORE_PER_ZIPF

# The most words that a person would list for one entry, and how many a step names.
_MOST_WEIGHED, _EXAMPLES = 12, 4
# How many of the commonest letters a person would try for the commonest number.
_LETTERS_TRIED = 3


class _Open(NamedTuple):
    """An entry that is not finished."""

    choice: Choice
    weighed: Fitting
    # Of the answer. None if the dictionary lacks it.
    zipf: float | None


class _Position:
    """A codeword with some of its letters known."""

    def __init__(self, problem: WordProblem, key: Key, known: set[int], fittings: list[Fitting]) -> None:
        self._problem = problem
        self._key = key
        self._codes = np.array([problem.alphabet.index(letter) for letter in key])
        self._known = known
        letters = {slot: int(self._codes[slot]) for slot in known}
        self._fittings = [fitting.narrowed(letters) for fitting in fittings if not known.issuperset(fitting.slots)]
        self._open = [self._opened(fitting) for fitting in self._fittings]
        # Entries that need not be words prove nothing.
        shortest = problem.puzzle.min_length
        self._listed = [each for each in self._open if each.zipf is not None and len(each.choice.pattern) >= shortest]

    def _opened(self, fitting: Fitting) -> _Open:
        is_answer = (fitting.letters == self._codes[list(fitting.slots), None]).all(axis=0)
        zipf = float(fitting.scores[is_answer][0]) / SCORE_PER_ZIPF if is_answer.any() else None
        weighed = fitting
        if zipf is not None and zipf >= FAMILIAR_ZIPF:
            weighed = fitting.only(fitting.scores >= FAMILIAR_ZIPF * SCORE_PER_ZIPF)
        pattern = "".join(self._key[slot] if slot in self._known else "?" for slot in fitting.entry.slots)
        count = len(weighed.scores)
        examples = weighed.words(self._problem.alphabet) if 1 < count <= _EXAMPLES else ()
        return _Open(Choice(fitting.entry, pattern, len(fitting.scores), count, tuple(examples)), weighed, zipf)

    @property
    def is_finished(self) -> bool:
        return not self._open

    def knowing(self, *slots: int) -> "_Position":
        return _Position(self._problem, self._key, self._known.union(slots), self._fittings)

    def easiest(self) -> WordReason:
        settled = self._settled()
        if settled and settled.effort <= effort.GUESS:
            return settled
        reasons = [settled] if settled else []
        reasons += self._unsettled()
        return min(reasons, key=_effort)

    def reason_for(self, entry: Entry) -> WordReason | None:
        """None if it is finished."""
        if self.is_finished:
            return None
        unsettled = (reason for reason in self._unsettled() if reason.choice.entry == entry)
        return self._settled(entry) or min(unsettled, key=_effort, default=None)

    def _settled(self, only: Entry | None = None) -> WordReason | None:
        """The easiest word that one entry, or two, leave no doubt of."""
        wanted = [each for each in self._listed if only in (None, each.choice.entry)]
        with_one_word = [each for each in wanted if each.choice.weighed == 1]
        alone = [WordReason("alone", each.choice, _recalling(each)) for each in with_one_word]
        best = min(alone, key=_effort, default=None)
        few = [each for each in self._listed if each.choice.weighed <= _MOST_WEIGHED]
        for one, other in permutations(few, 2):
            if only not in (None, one.choice.entry):
                continue
            cost = effort.CROSSING + _recalling(one) + effort.weighing(one.choice)
            # The second entry's words must be thought of too, though not settled.
            cost += (_recalling(other) + effort.weighing(other.choice)) / 2
            if (best is None or cost < best.effort) and self._cross(one, other) and _singles_out(one, other):
                best = WordReason("crossing", one.choice, cost, other.choice)
        return best

    def _cross(self, one: _Open, other: _Open) -> bool:
        """Whether they meet in a cell that is still empty. In a list of entries, whether they share such a number."""
        shared = set(one.weighed.slots).intersection(other.weighed.slots) - self._known
        puzzle = self._problem.puzzle
        if puzzle.is_list or not shared:
            return bool(shared)
        cells = dict(zip(one.choice.entry.cells, one.choice.entry.slots))
        return any(cells.get(cell) in shared for cell in other.choice.entry.cells)

    def _unsettled(self) -> Iterator[WordReason]:
        for each in self._open:
            if len(each.choice.pattern) < self._problem.puzzle.min_length:
                yield WordReason("short", each.choice, effort.UNLISTED + _recalling(each))
            elif each.zipf is None:
                yield WordReason("unlisted", each.choice, effort.UNLISTED + _recalling(each))
        yield from self._trials()
        for first, cost in self._first_letters():
            after = self.knowing(self._problem.puzzle.symbols.index(first.number))
            then = after._settled() or min(after._trials(), key=_effort, default=None)
            if then:
                yield replace(then, first_letter=first, effort=then.effort + cost)

    def _trials(self) -> Iterator[WordReason]:
        for each in self._listed:
            if each.choice.weighed > 1:
                yield WordReason("trial", each.choice, effort.TRIAL + _recalling(each) + effort.weighing(each.choice))

    def _first_letters(self) -> Iterator[tuple[FirstLetter, float]]:
        """Each with the effort of finding it."""
        puzzle = self._problem.puzzle
        seen = set(self._known)
        for each in sorted(self._listed, key=lambda each: each.choice.weighed):
            for slot, letters in zip(each.weighed.slots, each.weighed.letters):
                if slot not in seen and 1 < each.choice.weighed <= _MOST_WEIGHED and (letters == letters[0]).all():
                    seen.add(slot)
                    first = FirstLetter(puzzle.symbols[slot], self._key[slot], each.choice)
                    yield first, _recalling(each) + effort.weighing(each.choice)
        uses = Counter(str(number) for row in puzzle.grid for number in row)
        unknown = [slot for slot in range(len(puzzle.symbols)) if slot not in self._known]
        commonest = max(unknown, key=lambda slot: uses[puzzle.symbols[slot]])
        taken = self._codes[list(self._known)]
        free = [code for code in np.argsort(-self._problem.lexicon.letter_chances) if code not in taken]
        if self._codes[commonest] in free[:_LETTERS_TRIED]:
            yield FirstLetter(puzzle.symbols[commonest], self._key[commonest]), effort.GUESS

    def step(self, reason: WordReason) -> Step:
        """Its first find is the letter that would help most on its own."""
        puzzle, entry = self._problem.puzzle, reason.choice.entry
        uses = Counter(slot for each in puzzle.entries for slot in each.slots)
        open_slots = [slot for slot in entry.slots if slot not in self._known]
        most_used_first = sorted(open_slots, key=lambda slot: -uses[slot])
        finds = {puzzle.symbols[slot]: self._key[slot] for slot in most_used_first}
        if first := reason.first_letter:
            finds = {first.number: first.letter, **finds}
        choice = reason.choice
        return Step(finds, reason, pattern=choice.pattern, candidates=choice.fitting, word=entry.word(self._key))


def _effort(reason: WordReason) -> float:
    return reason.effort


def _recalling(each: _Open) -> float:
    return effort.recalling(each.choice, each.zipf or 0)


def _singles_out(one: _Open, other: _Open) -> bool:
    """Whether just one word of the first entry agrees with any word of the second."""
    agree = np.ones((one.choice.weighed, other.choice.weighed), bool)
    for slot, letters in zip(one.weighed.slots, one.weighed.letters):
        for other_slot, other_letters in zip(other.weighed.slots, other.weighed.letters):
            # The same number has the same letter, and another number another.
            agree &= (letters[:, None] == other_letters) == (slot == other_slot)
    return int(agree.any(axis=1).sum()) == 1


def _start(problem: WordProblem, key: Key, progress: Mapping[str, str]) -> _Position:
    """From the givens, the confirmed words, and the letters that the user has found."""
    puzzle = problem.puzzle
    known = set(coded(problem, progress))
    known.update(puzzle.symbols.index(given.symbol) for given in puzzle.givens if puzzle.holds(given, key))
    confirmed = {word.text for word in puzzle.words if word.confirmed}
    known.update(slot for entry in puzzle.entries if entry.word(key) in confirmed for slot in entry.slots)
    return _Position(problem, key, known, [words_for(problem, entry) for entry in puzzle.entries])


def step_for_entry(problem: WordProblem, key: Key, progress: Mapping[str, str], entry: Entry) -> Step | None:
    """None if its letters are all known."""
    position = _start(problem, key, progress)
    reason = position.reason_for(entry)
    return position.step(reason) if reason else None


def word_steps(problem: WordProblem, key: Key, progress: Mapping[str, str], deadline: Deadline) -> Iterator[Step]:
    position = _start(problem, key, progress)
    while not position.is_finished:
        deadline.check()
        step = position.step(position.easiest())
        yield step
        position = position.knowing(*coded(problem, step.finds))


def word_grade(problem: WordProblem, key: Key, deadline: Deadline) -> Grade:
    return effort.grade_of(step.reason.effort for step in word_steps(problem, key, {}, deadline))
