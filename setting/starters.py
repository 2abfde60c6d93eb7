"""The fewest starters that leave a codeword one solution.

Starters must tell the answer from every other solution. So take a smallest set that does for the other solutions known
so far, look for one more that it leaves, and repeat: the implicit hitting set method.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from pysat.examples.hitman import Hitman

from solekey.formats.phrases import listed, quoted
from solekey.formats.text import is_letter, lower_case, regular
from solekey.model.assertions import Given, Key
from solekey.model.codeword import Codeword
from solekey.model.deadline import Deadline
from solekey.model.errors import PuzzleError
from solekey.model.letters import capitals
from solekey.solvers.driver import Search
from solekey.solvers.word_problem import WordProblem
from solekey.vocabulary.languages import Language, spell

# The solutions that one round looks for. Since the sieve finds many almost as quickly as one.
_SOLUTIONS_PER_ROUND = 200
# The most smallest sets that are tried in search of one that gives no word away.
_MOST_SETS_COMPARED = 20


def named_letters(text: str, languages: Sequence[Language]) -> str:
    """The starters that a user names, as in `QZ` or `q, z`: each once, and as the languages' crosswords write it."""
    letters = [spell(mark, languages) for mark in lower_case(regular(text)) if mark not in " ,;"]
    if not letters or not all(len(letter) == 1 and is_letter(letter) for letter in letters):
        raise PuzzleError(f"the starters must be a count, or letters that each fill one cell, not {quoted(text)}")
    return "".join(dict.fromkeys(letters))


def slots_of(letters: str, key: Key) -> list[int]:
    for letter in letters:
        if letter not in key:
            raise PuzzleError(f"the starter {capitals(letter)} is not in the grid")
    return [key.index(letter) for letter in letters]


def given_away(puzzle: Codeword, key: Key, slots: list[int]) -> list[str]:
    """The words that starters spell out whole."""
    starters = set(slots)
    words = [entry.word(key) for entry in puzzle.entries if starters.issuperset(entry.slots)]
    return list(dict.fromkeys(words))


def with_starters(puzzle: Codeword, key: Key, slots: list[int]) -> Codeword:
    return replace(puzzle, givens=tuple(Given(puzzle.symbols[slot], key[slot]) for slot in sorted(slots)))


def other_solutions(problem: WordProblem, key: Key, slots: list[int], deadline: Deadline) -> list[Key]:
    """Some of those that its givens and these starters leave, and none only if there are none."""
    started = with_starters(problem.puzzle, key, slots)
    search = Search(replace(problem, puzzle=replace(started, givens=problem.puzzle.givens + started.givens)), deadline)
    solutions = search.first_or_raise(_SOLUTIONS_PER_ROUND)
    return [solution for solution in solutions if solution != key]


def _differing_slots(key: Key, other: Key) -> tuple[int, ...]:
    return tuple(slot for slot in range(len(key)) if key[slot] != other[slot])


def fewest_starters(problem: WordProblem, key: Key, deadline: Deadline) -> list[int]:
    """Their slots. Among sets of that size it looks for one that gives no word away."""
    # Sets that leave one solution. Hitman offers the smallest first.
    sufficient: list[list[int]] = []
    with Hitman(htype="sorted") as hitman:
        slots: list[int] | None = []
        while slots is not None:
            if sufficient and len(slots) > len(sufficient[0]):
                break
            others = other_solutions(problem, key, slots, deadline)
            if others:
                # Only a starter in a slot where another solution differs can rule that one out.
                for differing in {_differing_slots(key, other) for other in others}:
                    hitman.hit(differing)
            else:
                sufficient.append(slots)
                if not given_away(problem.puzzle, key, slots) or len(sufficient) == _MOST_SETS_COMPARED:
                    break
                hitman.block(slots)
            slots = hitman.get()
    return min(sufficient, key=lambda slots: len(given_away(problem.puzzle, key, slots)))


def padded(puzzle: Codeword, key: Key, slots: list[int], count: int) -> list[int]:
    """More starters, up to `count`: the most used letters that give the fewest words away."""
    if not len(slots) <= count <= len(key):
        raise PuzzleError(f"this grid has one solution with {len(slots)} to {len(key)} starters, and not with {count}")
    uses = Counter(slot for entry in puzzle.entries for slot in entry.slots)
    chosen = list(slots)

    def cost(slot: int) -> tuple[int, int]:
        return len(given_away(puzzle, key, [*chosen, slot])), -uses[slot]

    while len(chosen) < count:
        others = [slot for slot in range(len(key)) if slot not in chosen]
        chosen.append(min(others, key=cost))
    return chosen


def named_starters(problem: WordProblem, key: Key, letters: str, deadline: Deadline) -> list[int]:
    """Their slots. They are refused if they leave another solution."""
    slots = slots_of(letters, key)
    if other_solutions(problem, key, slots, deadline):
        started = replace(problem, puzzle=with_starters(problem.puzzle, key, slots))
        more = listed(capitals(key[slot]) for slot in fewest_starters(started, key, deadline))
        raise PuzzleError(f"with those starters this grid has more than one solution; add {more}")
    return slots
