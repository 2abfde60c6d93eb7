"""The words that fit a pattern."""

from collections.abc import Sequence

import numpy as np

from solekey.vocabulary.index import Letters
from solekey.vocabulary.lexicon import Lexicon


def likeliest_first(words: Letters, scores: Letters, alphabet: str) -> list[str]:
    """`words` has a row for each letter. Those that are as likely come in the order of the alphabet."""
    order = np.lexsort([*words[::-1], -scores.astype(int)])
    characters = np.array(list(alphabet))[words[:, order].T]
    return list(np.ascontiguousarray(characters).view(f"U{len(words)}").ravel().tolist())


def words_fitting(lexicon: Lexicon, cells: Sequence[str | int | None]) -> list[str]:
    """As in a codeword, a number is the same letter wherever it stands, and no other number's or stated letter."""
    words, scores = lexicon.of_length(len(cells))
    fits = np.ones(len(scores), bool)
    # The first place of each letter and number.
    places: dict[str | int, int] = {}
    for place, cell in enumerate(cells):
        if cell is None:
            continue
        if isinstance(cell, str):
            fits &= words[place].astype(int) == lexicon.alphabet.find(cell)
        for earlier, earlier_place in places.items():
            fits &= (words[place] == words[earlier_place]) == (cell == earlier)
        places.setdefault(cell, place)
    return likeliest_first(words[:, fits], scores[fits], lexicon.alphabet)
