"""A cryptarithm: clues about numbers whose digits are hidden by letters and blanks."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from solekey.model.assertions import Assertion, Clue, Given, Key
from solekey.model.expressions import Expression, Relation, words_in
from solekey.model.findings.common import Cell, Finding
from solekey.model.findings.pictures import DoubtfulMark, DoubtfulRow
from solekey.model.letters import capitals

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_DIGIT_VALUES = bytes.maketrans(DIGITS.encode(), bytes(range(len(DIGITS))))

# Each blank is a private-use character of its own, so that words and templates stay plain strings.
FIRST_BLANK = "\U000f0000"


def is_blank(character: str) -> bool:
    return character >= FIRST_BLANK


def is_symbol(character: str) -> bool:
    """Whether a character of a word is a letter or a blank, and not a digit or a mark of a decimal."""
    return character not in "0123456789.()"


@dataclass(frozen=True, slots=True)
class Cryptarithm:
    kind: ClassVar[str] = "cryptarithm"
    uses_dictionary: ClassVar[bool] = False

    # The puzzle as laid out. Its symbols are in lower case, so upper case is free for `PRIME(` and a times sign `X`.
    template: str
    letters: str
    blanks: str
    # The words and decimals as they are written, to which the rule against leading zeros applies.
    numbers: tuple[str, ...]
    clues: tuple[Clue, ...]
    base: int = 10
    leading_zeros: bool = False
    lone_zero: bool = False
    givens: tuple[Given, ...] = ()
    drawn: bool = False
    title: str = ""
    findings: tuple[Finding, ...] = ()
    # A line of digits that the key spells as a message.
    decode: str = ""
    # The expressions whose values its question asks for.
    asked: tuple[str, ...] = ()
    # The digits that letters and blanks may stand for, rising. Empty if they may be any.
    digits: tuple[int, ...] = ()
    # Whether different letters may stand for the same digit.
    shared_digits: bool = False
    is_from_picture: bool = False

    @property
    def lang(self) -> tuple[str, ...]:
        return ()

    @property
    def as_read(self) -> dict[str, Any] | None:
        if not self.is_from_picture:
            return None
        doubtful = [finding.read for finding in self.findings if isinstance(finding, DoubtfulMark | DoubtfulRow)]
        return {"text": shown(self.template), "doubtful": list(dict.fromkeys(doubtful)), "mended": []}

    @property
    def symbols(self) -> str:
        return self.letters + self.blanks

    @property
    def portable_template(self) -> str:
        """For text that is to be read again, where an x for times could be taken for a letter."""
        return self.template.replace("X", "×")

    @property
    def allowed_digits(self) -> Sequence[int]:
        return self.digits or range(self.base)

    @property
    def distinct(self) -> str:
        """The symbols that must all have different digits."""
        return "" if self.shared_digits else self.letters

    @property
    def lacks_digits(self) -> bool:
        """Whether there are too few for each letter to have its own."""
        return len(self.distinct) > len(self.allowed_digits)

    @property
    def options(self) -> dict[str, Any]:
        """Its rules, as the keywords that state them."""
        return {
            "base": self.base,
            "leading_zeros": self.leading_zeros,
            "lone_zero": self.lone_zero,
            "digits": list(self.allowed_digits),
            "shared_digits": self.shared_digits,
        }

    @property
    def special_rules(self) -> dict[str, Any]:
        rules = self.options | {"base": None if self.base == 10 else self.base, "digits": list(self.digits)}
        return {name: value for name, value in rules.items() if value}

    @property
    def rules(self) -> tuple[Clue, ...]:
        """The clues that are in force."""
        if self.leading_zeros:
            return tuple(clue for clue in self.clues if not clue.zero_rule)
        return self.clues

    @property
    def guarded_numbers(self) -> list[str]:
        """The numbers that may not start with 0."""
        return without_leading_zero(self.numbers, self.leading_zeros, self.lone_zero)

    @property
    def nonzero(self) -> set[str]:
        """The symbols that may not be 0."""
        return {word[0] for word in self.guarded_numbers}

    @property
    def assertions(self) -> tuple[Assertion, ...]:
        return self.rules + self.givens

    def keeping(self, kept: Collection[Assertion]) -> Self:
        clues = tuple(assertion for assertion in kept if isinstance(assertion, Clue))
        givens = tuple(assertion for assertion in kept if isinstance(assertion, Given))
        return replace(self, clues=clues, givens=givens)

    def must_differ(self, symbol: str) -> bool:
        return not self.shared_digits and not is_blank(symbol)

    def name_of(self, symbol: str) -> str:
        """A letter as it is; a blank as `?3`, by its place in reading order."""
        return f"?{ord(symbol) - ord(FIRST_BLANK) + 1}" if is_blank(symbol) else symbol

    def value_of(self, character: str) -> int:
        return DIGITS.index(character)

    def cells_of(self, symbol: str) -> tuple[Cell, ...]:
        """By line and character of the puzzle's text."""
        lines = enumerate(self.template.split("\n"), 1)
        return tuple((row, column) for row, line in lines for column, mark in enumerate(line, 1) if mark == symbol)

    def pairs(self, key: Key) -> dict[str, Any]:
        return dict(zip(self.letters, key.encode().translate(_DIGIT_VALUES)))

    def filled(self, key: Key, template: str | None = None) -> str:
        if template is None:
            template = self.template
        return template.translate(str.maketrans(self.symbols, key)).lower()

    def spelt(self, key: Key, digits: str) -> str:
        """Digits as letters: `?` for one that no letter has, and `[AB]` for one that several share."""
        letter_of = dict.fromkeys(DIGITS[: self.base], "?")
        for digit in set(key[: len(self.letters)]):
            letters = "".join(letter for letter, its_digit in zip(self.letters, key) if its_digit == digit)
            letter_of[digit] = capitals(letters if len(letters) == 1 else f"[{letters}]")
        return "".join([letter_of.get(character, character) for character in digits])

    def filled_line(self, key: Key) -> str:
        text = self.filled(key)
        if not self.drawn:
            return text.replace("\n", " ")
        rows = [row.strip() for row in text.split("\n")]
        return " | ".join(row for row in rows if any(map(str.isalnum, row)))

    def filled_words(self, key: Key) -> list[str]:
        return self.filled(key, " ".join(self.numbers)).split()


def without_leading_zero(words: Collection[str], leading_zeros: bool, lone_zero: bool) -> list[str]:
    """Those that may not start with 0. The rule is about symbols, so a word that starts with a digit is exempt.

    Of a decimal, only the part before the point counts.
    """
    if leading_zeros:
        return []
    if lone_zero:
        words = [word for word in words if len(word.partition(".")[0]) > 1]
    return [word for word in words if word[0] not in "0123456789."]


def is_rule(line: str) -> bool:
    """For a line of a template."""
    return set(line.strip()) == {"-"}


def shown(template: str) -> str:
    """A piece of template as a reader expects it: symbols in capitals, blanks as `?`, the rest in lower case."""
    return "".join(map(_shown, template))


def _shown(mark: str) -> str:
    if is_blank(mark):
        return "?"
    return mark.lower() if "A" <= mark <= "Z" else capitals(mark)


def symbols_in(node: "Expression | Relation") -> list[str]:
    """Its letters and blanks, each once."""
    return [character for character in dict.fromkeys("".join(words_in(node))) if is_symbol(character)]
