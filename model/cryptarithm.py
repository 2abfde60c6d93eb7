"""A cryptarithm: clues about numbers whose digits are hidden by letters and blanks."""

from collections.abc import Collection
from typing import NamedTuple

from solekey.model.assertions import Assertion, Clue, Given, Key
from solekey.model.phrases import capitals

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"

# Each blank is a private-use character of its own, so that words and templates stay plain strings.
FIRST_BLANK = "\U000f0000"


class Cryptarithm(NamedTuple):
    # The puzzle as laid out. Its symbols are in lower case, so upper case is free for `PRIME(` and a times sign `X`.
    template: str
    letters: str
    blanks: str
    # The words as they are written, to which the rule against leading zeros applies.
    numbers: tuple[str, ...]
    clues: tuple[Clue, ...]
    base: int = 10
    leading_zeros: bool = False
    lone_zero: bool = False
    givens: tuple[Given, ...] = ()
    drawn: bool = False
    title: str = ""
    notes: tuple[str, ...] = ()

    @property
    def kind(self) -> str:
        return "cryptarithm"

    @property
    def symbols(self) -> str:
        return self.letters + self.blanks

    @property
    def rules(self) -> tuple[Clue, ...]:
        """The clues that are in force."""
        return tuple(clue for clue in self.clues if not clue.zero_rule) if self.leading_zeros else self.clues

    @property
    def nonzero(self) -> set[str]:
        """The symbols that may not be 0."""
        if self.leading_zeros:
            return set()
        return {word[0] for word in self.numbers if word[0] > "9" and (len(word) > 1 or not self.lone_zero)}

    @property
    def assertions(self) -> tuple[Assertion, ...]:
        return self.rules + self.givens

    def keeping(self, kept: Collection[Assertion]) -> "Cryptarithm":
        return self._replace(
            clues=tuple(a for a in kept if isinstance(a, Clue)), givens=tuple(a for a in kept if isinstance(a, Given))
        )

    def filled(self, key: Key, template: str | None = None) -> str:
        return (template or self.template).translate(str.maketrans(self.symbols, key)).lower()

    def shown(self, template: str) -> str:
        """A piece of the template as a reader expects it."""
        return "".join("?" if c >= FIRST_BLANK else c.lower() if "A" <= c <= "Z" else capitals(c) for c in template)

    def name_of(self, symbol: str) -> str:
        """A letter as it is; a blank as `?3`, by its place in reading order."""
        return f"?{ord(symbol) - ord(FIRST_BLANK) + 1}" if symbol >= FIRST_BLANK else symbol

    def describe(self, assertion: Assertion) -> str:
        if isinstance(assertion, Given):
            return f"{capitals(self.name_of(assertion.symbol))}={DIGITS.index(assertion.value)}"
        assert isinstance(assertion, Clue)
        return self.shown(assertion.label)
