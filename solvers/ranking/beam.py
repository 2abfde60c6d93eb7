"""The likeliest keys of a codeword, by beam search, when its words need not all be known.

Numbers get their letters one at a time. An entry scores the summed weight of the words that still match it, plus a
small allowance for a word that no list has. Keys that agree on an entry's letters share one node, and its words.
"""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from solekey.encoders.words.tables import Placement, distinct
from solekey.model.assertions import Key
from solekey.model.codeword import pattern_of
from solekey.model.deadline import Deadline
from solekey.solvers.problem import spelt
from solekey.solvers.ranking.likelihood import allowance
from solekey.solvers.word_problem import WordProblem

_WIDTH = 300
# Keys further than this behind the best, in natural logarithms, are dropped.
_DEPTH = 22.0


class _Entry:
    def __init__(self, slots: tuple[int, ...], problem: WordProblem, strict: bool) -> None:
        self.uses = Counter(slots)
        self._rows = {slot: row for row, slot in enumerate(self.uses)}
        closed = strict and len(slots) >= problem.puzzle.min_length
        unlisted = 0.0 if closed else allowance(problem.puzzle, len(slots))
        self._words, weights = problem.lexicon.weighted(pattern_of(slots), with_evidence=not closed)
        self._weights, self._chances = weights * (1 - unlisted), problem.lexicon.letter_chances
        self.size = len(weights)
        self._node_of_word = np.zeros(self.size, np.intp)
        # For each node: its allowance, and that plus the weight of its words.
        self._spare = np.array([unlisted])
        self._mass = self._spare + self._weights.sum() + 1e-300

    def gains(self, slot: int) -> NDArray[np.float64]:
        """For each node and letter, the change in score."""
        letters = len(self._chances)
        self._cells = self._node_of_word * letters + self._words[self._rows.pop(slot)]
        self._spares = self._spare[:, None] * self._chances ** self.uses[slot]
        self._masses = np.bincount(self._cells, self._weights, self._spares.size).reshape(-1, letters) + self._spares
        return np.asarray(np.log(self._masses / self._mass[:, None]))

    def advance(self, cells: NDArray[np.intp]) -> NDArray[np.intp]:
        """Keeps the nodes that the chosen node-letter cells lead to, and returns each key's."""
        node = np.full(self._spares.size, -1)
        node[cells] = 0
        live = (node == 0).nonzero()[0]
        node[live] = np.arange(len(live))
        if self._rows:
            self._spare, self._mass = self._spares.take(live), self._masses.take(live)
            of_word = node.take(self._cells)
            kept = (of_word >= 0).nonzero()[0]
            self._node_of_word, self._weights = of_word.take(kept), self._weights.take(kept)
            self._words = self._words.take(kept, axis=1)
        return node.take(cells)


def _order(entries: list[_Entry], slots: int, fixed: Placement) -> list[int]:
    """Next comes the number that tells most: one in many entries, with few words or many letters known."""
    holds = np.zeros((len(entries), slots))
    for i, entry in enumerate(entries):
        holds[i, list(entry.uses)] = list(entry.uses.values())
    doubt = np.log([entry.size + 20 for entry in entries])
    order = list(fixed)
    while len(order) < slots:
        known = (holds[:, order] > 0).sum(axis=1)
        worth = ((1 + known) / np.maximum(doubt - known, 3))[:, None] * holds
        worth = worth.sum(axis=0)
        worth[order] = -1
        order.append(int(worth.argmax()))
    return order


def likely_keys(problem: WordProblem, fixed: Placement, deadline: Deadline, strict: bool = False) -> list[Key]:
    """Likeliest first. With `strict`, every checked entry is a dictionary word."""
    slots, letters = len(problem.puzzle.symbols), len(problem.alphabet)
    entries = [_Entry(entry, problem, strict) for entry in distinct(problem.puzzle.entries)]
    keys, scores = np.zeros((1, slots), np.uint8), np.zeros(1)
    # For each key and letter: 0, or minus infinity once the letter is used.
    barred, nodes = np.zeros((1, letters)), np.zeros((len(entries), 1), np.intp)
    for slot in _order(entries, slots, fixed):
        deadline.check()
        touched = [i for i, entry in enumerate(entries) if slot in entry.uses]
        options = barred + scores[:, None]
        if slot in fixed:
            options[:, np.arange(letters) != fixed[slot]] = -np.inf
        with np.errstate(divide="ignore"):
            for i in touched:
                options += entries[i].gains(slot).take(nodes[i], axis=0)
        chosen = (options.ravel() > options.max() - _DEPTH).nonzero()[0]
        if not len(chosen):
            return []
        if len(chosen) > _WIDTH:
            chosen = chosen[np.argpartition(options.take(chosen), -_WIDTH)[-_WIDTH:]]
        parents, letter = np.divmod(chosen, letters)
        keys, barred, nodes, scores = keys[parents], barred[parents], nodes[:, parents], options.take(chosen)
        keys[:, slot], barred[np.arange(len(letter)), letter] = letter, -np.inf
        for i in touched:
            nodes[i] = entries[i].advance(nodes[i] * letters + letter)
    return spelt(keys[np.argsort(-scores, kind="stable")], problem.alphabet)
