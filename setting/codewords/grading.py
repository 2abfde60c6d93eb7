"""Starters that leave a filled grid one solution, at the grade that is asked for."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import NamedTuple

from solekey.explain.words.steps import word_grade
from solekey.formats.grids.transcript import answer_key
from solekey.formats.settings import settle, statements_of
from solekey.model.assertions import Key
from solekey.model.codeword import Codeword
from solekey.model.deadline import Deadline
from solekey.setting.starters import given_away, other_solutions, slots_of, with_starters
from solekey.solvers.word_problem import WordProblem
from solekey.vocabulary.binding import bindings
from solekey.vocabulary.languages import Language

# The sets of starters that are drawn for a grid, and how many of them are graded. Past a few, another grid is the
# better bet.
_DRAWN, _GRADED = 60, 3
# As newspapers give.
_USUAL_COUNTS = (2, 3)


class Graded(NamedTuple):
    puzzle: Codeword
    grade: int


def as_its_file_reads(puzzle: Codeword, language: Language, deadline: Deadline) -> WordProblem:
    """Judged by the language's dictionary, and by no list that made it. Its other words are allowed."""
    [(puzzle, lexicon)] = bindings(puzzle, settle((), statements_of({"lang": language.code})), deadline)
    key = answer_key(puzzle)
    unlisted = [word for entry in puzzle.checked if (word := entry.word(key)) not in lexicon]
    return WordProblem(replace(puzzle, allowed=tuple(unlisted)), lexicon.allowing(unlisted))


def graded_puzzles(
    problem: WordProblem, starters: int | str | None, grade: int | None, rng: Random, deadline: Deadline
) -> Iterator[Graded]:
    """The grid with a few sets of starters, each of which leaves one solution. They close in on `grade`."""
    puzzle, key = problem.puzzle, answer_key(problem.puzzle)
    sets = [slots_of(starters, key)] if isinstance(starters, str) else _drawn(puzzle, starters, rng)
    # From 0 for the set that helps least to 1 for the most. With no grade in mind, as a newspaper usually is.
    generosity = (5 - (grade or 2)) / 4
    for _ in range(_GRADED):
        if not sets:
            return
        place = round(generosity * (len(sets) - 1))
        slots = sets.pop(place)
        if others := other_solutions(problem, key, slots, deadline):
            sets = [each for each in sets if all(_rules_out(each, key, other) for other in others)]
            continue
        started = with_starters(puzzle, key, slots)
        found = word_grade(replace(problem, puzzle=started), key, deadline).grade
        yield Graded(started, found)
        if grade and abs(found - grade) > 2:
            return
        is_too_hard = grade is not None and found > grade
        generosity = (generosity + 1) / 2 if is_too_hard else generosity / 2


def _rules_out(slots: list[int], key: Key, other: Key) -> bool:
    return any(other[slot] != key[slot] for slot in slots)


def _drawn(puzzle: Codeword, count: int | None, rng: Random) -> list[list[int]]:
    """Sets of slots that give the fewest words away. Those that fill the fewest cells, and so help least, are first."""
    key = answer_key(puzzle)
    counts = [each for each in (_USUAL_COUNTS if count is None else [count]) if each < len(key)]
    if not counts:
        return []
    uses = Counter(slot for entry in puzzle.entries for slot in entry.slots)
    drawn = dict.fromkeys(tuple(sorted(rng.sample(range(len(key)), rng.choice(counts)))) for _ in range(_DRAWN))
    given = {slots: len(given_away(puzzle, key, list(slots))) for slots in drawn}
    fewest = min(given.values())
    sets = [list(slots) for slots in drawn if given[slots] == fewest]
    return sorted(sets, key=lambda slots: sum(uses[slot] for slot in slots))
