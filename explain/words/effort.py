"""How hard a step through a codeword is for a person, and so the puzzle's grade.

This is a model, and was not tested on people. Its unit is one doubling of the words that must be weighed, and the other
weights are in that unit.
"""

from bisect import bisect
from collections.abc import Iterable
from math import log2

from solekey.model.steps import Grade
from solekey.model.word_reasons import Choice

# Thinking of a word, for each different letter that it lacks, where none is known. Known letters lessen it in
# proportion.
_RECALL = 1.2
# For each step down the Zipf scale from the median of words in published codewords.
_RARITY, _USUAL_ZIPF = 0.75, 3.4
# For each doubling of the words that fit by rare ones, which a person may know after all.
_DOUBT = 0.5
# Keeping two entries in mind, guessing a letter for the commonest number, and following up words that turn out wrong.
CROSSING, GUESS, TRIAL = 1.0, 4.0, 7.0
# A word that the dictionary lacks comes after all that it has.
UNLISTED = 100.0

# Once a few words are in, the rest of a codeword follows. So the hardest steps make its grade.
_HARDEST = 3
# The efforts at which grades 2 to 5 begin. They are the quintiles of 99 published English codewords, rounded.
_BOUNDARIES = (5.0, 6.0, 8.0, 12.0)


def weighing(choice: Choice) -> float:
    return log2(max(choice.weighed, 1))


def recalling(choice: Choice, zipf: float) -> float:
    unknown = [slot for slot, letter in zip(choice.entry.slots, choice.pattern) if letter == "?"]
    lacking = len(set(unknown)) * len(unknown) / len(choice.pattern)
    rare_rivals = log2(max(choice.fitting, 1)) - weighing(choice)
    return _RECALL * lacking + _RARITY * max(_USUAL_ZIPF - zipf, 0) + _DOUBT * rare_rivals


def grade_of(efforts: Iterable[float]) -> Grade:
    """That the dictionary lacks a word says nothing of how hard people find it, so such steps do not count."""
    hardest = sorted(effort for effort in efforts if effort < UNLISTED)[-_HARDEST:]
    effort = round(sum(hardest), 1)
    return Grade(1 + bisect(_BOUNDARIES, effort), effort)
