"""The fewest starters that leave a codeword one solution.

Starters must tell the answer from every other solution. So take a smallest set that does for the other solutions known
so far, look for one more that it leaves, and repeat: the implicit hitting set method.
"""

from collections import Counter
from dataclasses import replace

from pysat.examples.hitman import Hitman

from solekey.model.assertions import Given, Key
from solekey.model.codeword import Codeword
from solekey.model.deadline import Deadline
from solekey.model.errors import PuzzleError, UndecidedError
from solekey.solvers.driver import Search
from solekey.solvers.word_problem import WordProblem

_RIVALS_AT_ONCE, _EQUALS_COMPARED = 200, 20


def given_away(puzzle: Codeword, key: Key, slots: list[int]) -> list[str]:
    """The words that starters spell out whole."""
    return list(dict.fromkeys(entry.word(key) for entry in puzzle.entries if set(entry.slots) <= set(slots)))


def with_starters(puzzle: Codeword, key: Key, slots: list[int]) -> Codeword:
    return replace(puzzle, givens=tuple(Given(puzzle.symbols[slot], key[slot]) for slot in sorted(slots)))


def fewest_starters(problem: WordProblem, key: Key, deadline: Deadline) -> list[int]:
    """Slots. Among sets of that size it looks for one that gives no word away."""
    sufficient: list[list[int]] = []
    with Hitman(htype="sorted") as hitman:
        slots: list[int] | None = []
        while slots is not None and (not sufficient or len(slots) == len(sufficient[0])):
            search = Search(replace(problem, puzzle=with_starters(problem.puzzle, key, slots)), deadline)
            others = [other for other in search.first(_RIVALS_AT_ONCE) if other != key]
            if search.stopped:
                raise UndecidedError(search.stopped)
            for differing in {tuple(i for i, (a, b) in enumerate(zip(key, other)) if a != b) for other in others}:
                hitman.hit(differing)
            if not others:
                sufficient.append(slots)
                if not given_away(problem.puzzle, key, slots) or len(sufficient) == _EQUALS_COMPARED:
                    break
                hitman.block(slots)
            slots = hitman.get()
    return min(sufficient, key=lambda slots: len(given_away(problem.puzzle, key, slots)))


def padded(puzzle: Codeword, key: Key, slots: list[int], count: int) -> list[int]:
    """More starters, up to `count`: the most used letters that give the fewest words away."""
    if not len(slots) <= count <= len(key):
        raise PuzzleError(f"this grid has one solution with {len(slots)} to {len(key)} starters, and not with {count}")
    uses, slots = Counter(slot for entry in puzzle.entries for slot in entry.slots), list(slots)
    while len(slots) < count:
        others = (slot for slot in range(len(key)) if slot not in slots)
        slots.append(min(others, key=lambda slot: (len(given_away(puzzle, key, [*slots, slot])), -uses[slot])))
    return slots
