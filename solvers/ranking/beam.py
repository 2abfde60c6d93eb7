"""The likeliest keys of a codeword, by beam search, when its words need not all be known.

Numbers get their letters one at a time, and only the best partial keys go on. An entry's chance is the summed weight of
the words that still match it, plus a small allowance for a word that no list has. Keys that agree on an entry's letters
share one node of that entry, and its words. Nuhn, Schamper and Ney search the same way in "Beam search for solving
substitution ciphers", with n-grams where this has words.
"""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from solekey.encoders.words.tables import Placement, distinct
from solekey.model.assertions import Key
from solekey.model.codeword import pattern_of
from solekey.model.deadline import Deadline
from solekey.solvers.problem import spelt
from solekey.solvers.ranking.likelihood import LEAST_CHANCE, unlisted_chance
from solekey.solvers.word_problem import WordProblem

# The most partial keys that go on, and how far behind the best one may be, in natural logarithms. Both are generous:
# 16 searches on published codewords had the same best keys with widths of 10 to 1,000, or thresholds of 11 to 44.
_WIDTH = 300
_THRESHOLD = 22.0
# These keep an entry with very few words from deciding the order of the slots alone: the words that are
# added to each entry's count, and the least doubt that an entry is taken to leave.
_EXTRA_WORDS = 20
_LEAST_DOUBT = 3

_DROPPED = -1


class _Entry:
    """An entry's words, grouped into nodes by the letters that its slots have had so far.

    Each step of the search calls `gains` and then `advance`. Between the two, a node has a branch for every letter,
    numbered `node * letters + letter`.
    """

    def __init__(self, slots: tuple[int, ...], problem: WordProblem, strict: bool) -> None:
        # How many of its cells each slot has.
        self.uses = Counter(slots)
        # The slots with no letter yet, and their rows in `_words`.
        self._open_rows = {slot: row for row, slot in enumerate(self.uses)}
        must_be_listed = strict and len(slots) >= problem.puzzle.min_length
        unlisted = 0.0 if must_be_listed else unlisted_chance(problem.puzzle, len(slots))
        self._letter_chances = problem.lexicon.letter_chances

        # The words are [row, word], and their weights and nodes are [word].
        self._words, weights = problem.lexicon.weighted(pattern_of(slots), with_evidence=not must_be_listed)
        self._weights = weights * (1 - unlisted)
        self.word_count = len(weights)
        self._node_of_word = np.zeros(self.word_count, np.intp)
        # [node]: its allowance for an unlisted word, and that plus the weight of its words.
        self._allowance = np.array([unlisted])
        self._chance = self._allowance + self._weights.sum() + LEAST_CHANCE

    def gains(self, slot: int) -> NDArray[np.float64]:
        """[node, letter]: the change in score if the slot gets that letter."""
        letters = len(self._letter_chances)
        row = self._open_rows.pop(slot)
        self._branch_of_word = self._node_of_word * letters + self._words[row]
        self._branch_allowance = self._allowance[:, None] * self._letter_chances ** self.uses[slot]
        listed = np.bincount(self._branch_of_word, self._weights, minlength=self._branch_allowance.size)
        self._branch_chance = listed.reshape(-1, letters) + self._branch_allowance
        return np.asarray(np.log(self._branch_chance / self._chance[:, None]))

    def advance(self, branch_of_key: NDArray[np.intp]) -> NDArray[np.intp]:
        """Makes nodes of the branches that some key took, drops the others, and returns each key's node."""
        is_taken = np.zeros(self._branch_allowance.size, bool)
        is_taken[branch_of_key] = True
        taken = is_taken.nonzero()[0]
        node_of_branch = np.full(len(is_taken), _DROPPED)
        node_of_branch[taken] = np.arange(len(taken))
        # An entry that is full is never scored again.
        if self._open_rows:
            self._allowance = self._branch_allowance.take(taken)
            self._chance = self._branch_chance.take(taken)
            node_of_word = node_of_branch.take(self._branch_of_word)
            kept = (node_of_word != _DROPPED).nonzero()[0]
            self._node_of_word = node_of_word.take(kept)
            self._weights = self._weights.take(kept)
            self._words = self._words.take(kept, axis=1)
        return node_of_branch.take(branch_of_key)


def _slot_order(entries: list[_Entry], slots: int, fixed: Placement) -> list[int]:
    """Next comes the slot that tells most: one in many entries, with few words or many letters known."""
    # [entry, slot]: how many cells.
    uses = np.zeros((len(entries), slots))
    for i, entry in enumerate(entries):
        uses[i, list(entry.uses)] = list(entry.uses.values())
    # [entry]: the logarithm of its number of words. Each known letter is taken to lower that by 1.
    first_doubt = np.log([entry.word_count + _EXTRA_WORDS for entry in entries])
    order = list(fixed)
    while len(order) < slots:
        known = (uses[:, order] > 0).sum(axis=1)
        doubt = np.maximum(first_doubt - known, _LEAST_DOUBT)
        entry_worth = (1 + known) / doubt
        slot_worth = (entry_worth[:, None] * uses).sum(axis=0)
        slot_worth[order] = -np.inf
        order.append(int(slot_worth.argmax()))
    return order


def _best(scores: NDArray[np.float64], width: int) -> NDArray[np.intp]:
    """The positions, in the flattened array, of the scores that stay in the beam."""
    chosen = np.flatnonzero(scores > scores.max() - _THRESHOLD)
    if len(chosen) > width:
        chosen = chosen[np.argpartition(scores.take(chosen), -width)[-width:]]
    return chosen


def likely_keys(
    problem: WordProblem, fixed: Placement, deadline: Deadline, strict: bool = False, width: int = _WIDTH
) -> list[Key]:
    """Likeliest first. With `strict`, every checked entry is a dictionary word."""
    slots = len(problem.puzzle.symbols)
    letters = len(problem.alphabet)
    entries = [_Entry(entry_slots, problem, strict) for entry_slots in distinct(problem.puzzle.entries)]
    # The beam starts with the empty key. Keys are [key, slot], their scores [key], and their nodes [entry, key].
    keys = np.zeros((1, slots), np.uint8)
    scores = np.zeros(1)
    nodes = np.zeros((len(entries), 1), np.intp)
    # [key, letter]: 0, or minus infinity once the key has used the letter.
    penalties = np.zeros((1, letters))

    for slot in _slot_order(entries, slots, fixed):
        deadline.check()
        touched = [i for i, entry in enumerate(entries) if slot in entry.uses]
        # [key, letter]
        child_scores = penalties + scores[:, None]
        if slot in fixed:
            child_scores[:, np.arange(letters) != fixed[slot]] = -np.inf
        # A chance of 0 rightly scores minus infinity.
        with np.errstate(divide="ignore"):
            for i in touched:
                child_scores += entries[i].gains(slot).take(nodes[i], axis=0)
        chosen = _best(child_scores, width)
        if len(chosen) == 0:
            return []

        parents, new_letters = np.divmod(chosen, letters)
        scores = child_scores.take(chosen)
        keys = keys[parents]
        keys[:, slot] = new_letters
        penalties = penalties[parents]
        penalties[np.arange(len(chosen)), new_letters] = -np.inf
        nodes = nodes[:, parents]
        for i in touched:
            nodes[i] = entries[i].advance(nodes[i] * letters + new_letters)
    return spelt(keys[np.argsort(-scores, kind="stable")], problem.alphabet)
