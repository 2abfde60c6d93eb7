"""Judging words and fills. Merit is in hundredths of a step on the Zipf scale."""

from collections.abc import Collection, Sequence
from statistics import fmean
from typing import NamedTuple

from solekey.setting.codewords.layout import Layout
from solekey.setting.codewords.stock import Stock

# A word gains nothing by being commoner than this. Published words have a median of 3.4.
_WELL_KNOWN_ZIPF = 3.5
# So common that it is dull, such as THAT.
_DULL_ZIPF, _DULL = 5.3, 40
# Plurals and other inflected forms. English papers print some, and those of other languages few.
_INFLECTED_IN_ENGLISH, _INFLECTED = 35, 110
# By grade, for each letter that a word repeats. Repeats give a word away, as in LLAMA, so hard grids need few.
_TELLTALE: dict[int | None, int] = {4: 15, 5: 45}
# A word that the user asked for, and a short entry that is no word.
OWN_WORD, FRAGMENT = 400, -1000
# The greatest share of a fill's words that may be inflected, unless no other fill is found.
_MOST_INFLECTED = 0.4


def word_merit(word: str, zipf: float, is_inflected: bool, language: str, grade: int | None) -> int:
    merit = round(100 * min(zipf, _WELL_KNOWN_ZIPF))
    if zipf >= _DULL_ZIPF:
        merit -= _DULL
    if is_inflected:
        merit -= _INFLECTED_IN_ENGLISH if language == "en" else _INFLECTED
    return merit - _TELLTALE.get(grade, 0) * (len(word) - len(set(word)))


class Fill(NamedTuple):
    grid: Layout
    words: list[str]
    # The letters that it should have, and has not.
    lacking: str
    theme_words: int
    is_too_inflected: bool
    merit: float

    @property
    def rank(self) -> tuple[int, int, bool, float]:
        """The best fill has the greatest."""
        return -len(self.lacking), self.theme_words, not self.is_too_inflected, self.merit


def judged(grid: Layout, words: Sequence[str], stock: Stock, letters: str, theme: Collection[str]) -> Fill:
    merits = sorted(stock.merits[word] for word in words)
    inflected = sum(word in stock.lemmas for word in words)
    return Fill(
        grid,
        list(words),
        lacking="".join(letter for letter in letters if letter not in grid.cells),
        theme_words=sum(word in theme for word in words),
        is_too_inflected=inflected > _MOST_INFLECTED * len(words),
        # Solvers remember the worst words, so those count twice.
        merit=fmean(merits) + fmean(merits[:3]),
    )
