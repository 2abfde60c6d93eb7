"""Words as a tree of letters, which can say how promising a part of a word is."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

# The node that a letter leads to if no word goes on that way, and the node of no letters.
DEAD, ROOT = 0, 1


class WordTree:
    """A letter is coded by its place in the alphabet."""

    def __init__(self, words: Sequence[str], alphabet: str) -> None:
        points = np.array(words).view(np.uint32).reshape(len(words), -1)
        codes = np.zeros(max(map(ord, alphabet)) + 1, np.int64)
        codes[list(map(ord, alphabet))] = range(len(alphabet))
        # By word, its last node.
        self.ends = np.full(len(words), ROOT)
        steps = [np.zeros(2, np.int64)]
        for column in points.T:
            going = np.flatnonzero(column)
            new, places = np.unique(self.ends[going] * len(alphabet) + codes[column[going]], return_inverse=True)
            self.ends[going] = places + sum(map(len, steps))
            steps.append(new)
        self._parents, letters = np.divmod(np.concatenate(steps), len(alphabet))
        self.size = len(letters)
        # By node and letter.
        self.children = np.zeros((self.size, len(alphabet)), np.int32)
        self.children[self._parents[2:], letters[2:]] = range(2, self.size)
        # By node, the chance that a crossing word has its letter.
        self._chances = (np.bincount(codes[points[points > 0]]) / np.count_nonzero(points))[letters]
        self._chances[[DEAD, ROOT]] = 0

    def prospects(self, scores: NDArray[np.float32], cells: int) -> NDArray[np.float32]:
        """By cells left in a line and by node: the log of the weight of all the ways to finish the line.

        `scores` has, by node, the log of the weight of ending an entry there.
        """
        ending = np.exp(scores.astype(np.float64))
        ways = [ending]
        for _ in range(cells):
            by_letter = np.bincount(self._parents, ways[-1] * self._chances, self.size)
            ways.append(by_letter + ending * ways[-1][ROOT])
        with np.errstate(divide="ignore"):
            return np.log(ways).astype(np.float32)
