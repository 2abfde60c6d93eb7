"""The words that a batch has used, which later puzzles go without."""

from collections import Counter
from collections.abc import Iterable

from solekey.setting.codewords.stock import Stock

# A long batch would use up the short words, and those with a Q. So at most this share of the words of one length, or
# with one letter, is withheld.
_MOST_WITHHELD = 0.8


class UsedWords:
    def __init__(self, stock: Stock) -> None:
        # The last used is the last here.
        self._words: dict[str, None] = {}
        self._stock = stock

    def __contains__(self, word: str) -> bool:
        return word in self._words

    def add(self, words: Iterable[str]) -> None:
        for word in words:
            self._words.pop(word, None)
            self._words[word] = None

    def withheld(self) -> set[str]:
        """All of them, or if that would leave too few, the latest."""
        # How many words have each length, and each letter.
        supplies: Counter[int | str] = Counter(map(len, self._stock.merits))
        for letter, uses in zip(self._stock.alphabet, self._stock.uses):
            supplies[letter] = uses
        taken: Counter[int | str] = Counter()
        withheld = set()
        for word in reversed(self._words):
            traits: list[int | str] = [len(word), *word]
            if all(taken[trait] < _MOST_WITHHELD * supplies[trait] for trait in traits):
                taken.update(traits)
                withheld.add(word)
        return withheld
