"""The entries of a codeword that are worth asking its user about."""

from collections.abc import Collection
from typing import NamedTuple

from solekey.model.codeword import Codeword
from solekey.model.outcome import Outcome


class Doubt(NamedTuple):
    # Its place among the entries.
    entry: int
    # The likeliest word, and the same with `?` for each open letter.
    word: str
    pattern: str


def doubts(puzzle: Codeword, outcome: Outcome, skipped: Collection[int]) -> list[Doubt]:
    """The most decisive first."""
    if outcome.verdict not in ("probable", "multiple"):
        return []
    best, *others = outcome.solutions
    key = best.spelling
    open_slots = {puzzle.symbols.index(number) for number in outcome.open_letters}
    differing = {slot for other in others for slot in range(len(key)) if other.spelling[slot] != key[slot]}
    in_known_words = {
        slot for entry in puzzle.checked if entry.word(key) not in best.unknown_words for slot in entry.slots
    }
    answered = {*skipped, *(word.entry for word in puzzle.words if word.confirmed)}

    rated = []
    for place, entry in enumerate(puzzle.entries):
        word = entry.word(key)
        slots = set(entry.slots)
        settles = len(slots & (open_slots | differing))
        is_unknown = word in best.unknown_words
        if place not in answered and (settles or is_unknown):
            pattern = "".join("?" if slot in open_slots else key[slot] for slot in entry.slots)
            worth = (settles, is_unknown, len(slots - in_known_words), len(word))
            rated.append((worth, Doubt(place, word, pattern)))
    rated.sort(key=lambda pair: pair[0], reverse=True)
    return [doubt for _, doubt in rated]
