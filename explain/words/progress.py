"""The letters that a solver has written in a picture, settled into one for each number.

The words never choose a letter, since a wrong one is what the solver wants to be told of.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from solekey.model.assertions import Given
from solekey.model.findings.common import Cell, Finding
from solekey.model.findings.pictures import TwoLetters, UnreadLetters
from solekey.model.sighting import SeenCell

# The chance from which one copy of a letter is read, and that from which it stands against other copies.
_READ, _PLAIN = 0.6, 0.9
# A copy with this chance of being some letter may be a poor copy of it.
_POSSIBLE = 0.004


class Copy(NamedTuple):
    """One cell's letter."""

    number: int
    # None in the key strip.
    cell: Cell | None
    seen: SeenCell
    is_doubtful: bool = False


class Progress(NamedTuple):
    letters: list[Given]
    # Both letters of each number that has two.
    clashing: list[Given]
    findings: list[Finding]


def settled_progress(
    copies: Sequence[Copy], starters: Mapping[int, str], key: Mapping[int, str], alphabet: str
) -> Progress:
    """The words' `key` only ever leaves a letter out, where a misreading would be reported as the solver's mistake."""
    by_number = defaultdict(list)
    for copy in copies:
        by_number[copy.number].append(copy)
    progress, unread = Progress([], [], []), []
    for number, own in sorted(by_number.items()):
        # A letter in a cell whose number is in doubt may belong to another.
        own = [copy for copy in own if not copy.is_doubtful] or own[: number not in starters]
        chances = [_in_alphabet(copy.seen, alphabet) for copy in own]
        letter = starters.get(number) or _voted(chances)
        if letter is None or (number not in starters and _may_be_misread(letter, key.get(number), chances)):
            unread += own
        elif others := {copy: other for copy, its in zip(own, chances) if (other := _plainly_not(letter, its))}:
            letters = tuple(dict.fromkeys([letter, *others.values()]))
            progress.clashing.extend(Given(str(number), each) for each in letters)
            progress.findings.append(TwoLetters(letters, symbols=(str(number),), cells=_cells(list(others))))
        elif number not in starters:
            progress.letters.append(Given(str(number), letter))
    if unread:
        symbols = tuple(dict.fromkeys(str(copy.number) for copy in unread))
        progress.findings.append(UnreadLetters(symbols=symbols, cells=_cells(unread)))
    return progress


def _cells(copies: Sequence[Copy]) -> tuple[Cell, ...]:
    return tuple(copy.cell for copy in copies if copy.cell)


def _in_alphabet(seen: SeenCell, alphabet: str) -> dict[str, float]:
    pairs = ((next((each for each in shapes if each in alphabet), ""), chance) for shapes, chance in seen.written)
    return {letter: chance for letter, chance in pairs if letter}


def _voted(chances: Sequence[dict[str, float]]) -> str | None:
    votes: Counter[str] = Counter()
    for each in chances:
        votes.update(each)
    return next((letter for letter, most in votes.most_common(1) if most >= _READ), None)


def _may_be_misread(letter: str, expected: str | None, chances: Sequence[dict[str, float]]) -> bool:
    if expected is None or expected == letter:
        return False
    # Accents and most of Cyrillic are not read in handwriting, so such a letter has no chance and is not ruled out.
    return all(its.get(expected, 1) > _POSSIBLE for its in chances)


def _plainly_not(letter: str, chances: dict[str, float]) -> str | None:
    """The other letter that a copy shows, if it cannot be a poor copy of this one."""
    other = max(chances, key=chances.__getitem__, default=None)
    if other is None or other == letter or chances[other] < _PLAIN:
        return None
    return None if _may_be_misread(other, letter, [chances]) else other
