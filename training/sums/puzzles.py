"""Text that is shaped like a cryptarithm. It need not add up, since the network is to read and not to guess."""

import random
from functools import cache
from random import choice, randint
from string import ascii_uppercase, digits

from wordfreq import top_n_list

from training.chance import sometimes

# These stand for a blank and for each of ten pictograms, until a style says how they look.
BLANK, PICTOGRAMS = "□", "⓪①②③④⑤⑥⑦⑧⑨"
# Letters that are common, or easy to mistake, come more often.
_LETTERS = ascii_uppercase + "EAIIIJJOOLLTNRQMMWWHHX"
# Their serifs touch, and make one letter or three of them.
_NARROW_PAIRS = ["II", "II", "II", "IL", "LI", "IJ", "JI", "TI", "FI", "IH"]
_FOREIGN = "ÄÖÜÅÉÈÑÇБГДЖЗИЛПФЦЧШЭЮЯΔΘΛΞΣΨΩ"


@cache
def _real_words(length: int) -> list[str]:
    return [word for word in top_n_list("en", 5000) if len(word) == length and word.isascii() and word.isalpha()]


class Puzzles:
    """All in one set of symbols. A rule is a run of `─`."""

    def __init__(self) -> None:
        self.symbols = random.choices(["letters", "blanks", "pictograms"], [52, 32, 16])[0]
        [self._in_case] = random.choices([str.upper, str.lower, str.capitalize], [76, 21, 3])
        self._alphabet = random.sample(_LETTERS + _FOREIGN * sometimes(0.04), randint(4, 10))
        self._share_of_digits = random.uniform(0.05, 0.3) * sometimes(0.08)
        # Or else it would take every real word for prose.
        self._has_real_words = self.symbols == "letters" and sometimes(0.6 if self._in_case is str.lower else 0.15)
        if self.symbols == "blanks":
            self._alphabet = [BLANK] * 9 + self._alphabet[: randint(1, 6)] * sometimes(0.25)
            self._share_of_digits = random.uniform(0.05, choice([0.35, 0.75]))
        elif self.symbols == "pictograms":
            self._alphabet = list(PICTOGRAMS[: randint(3, 10)])

    def word(self, length: int) -> str:
        if self._has_real_words and length > 1:
            return self._in_case(choice(_real_words(length)))
        marks = [choice(digits if sometimes(self._share_of_digits) else self._alphabet) for _ in range(max(length, 1))]
        if self.symbols == "letters" and length > 1 and sometimes(0.1):
            place = randint(0, length - 2)
            marks[place : place + 2] = choice(_NARROW_PAIRS)
        return self._in_case("".join(marks))

    def equation(self) -> list[str]:
        """Its terms and signs."""
        is_short = sometimes(0.85 if self.symbols == "pictograms" else 0.12)
        length = 1 if is_short else randint(2, 6)
        signs = "+" if sometimes(0.5) else "++--××÷/"
        parts = []
        for _ in range(choice([2, 2, 2, 3, 3, 4, 5])):
            parts += [self.word(length + choice([-1, 0, 0, 0, 1])), choice(signs)]
        if parts[1] in "×÷/" and sometimes(0.35):
            parts[choice([0, 2])] = str(randint(2, 19))
        if sometimes(0.04):
            parts[0], parts[2] = "(" + parts[0], parts[2] + ")"
        if sometimes(0.03):
            parts[0] += choice("²²³")
        total = self.word(length + randint(0, 1))
        if sometimes(0.85 if is_short else 0.05):
            total = "?" if sometimes(0.15) else str(randint(0, 10 ** choice([1, 2, 2, length + 1])))
        return [total, "=", *parts[:-1]] if sometimes(0.03) else [*parts[:-1], "=", total]

    def column_sum(self) -> list[str]:
        length = randint(2, 7)
        count = choice([2, 2, 2, 2, 3, 3, 4, 5, 6])
        words = [self.word(length + choice([-2, -1, 0, 0, 0])) for _ in range(count)]
        sign = "+" if count > 2 else choice("+++--×")
        rows = [*_signed(words, sign), self.word(length + choice([-1, 0, 1, 1]))]
        if sometimes(0.025):
            rows = [row[:-2] + "." + row[-2:] if len(row.strip(" +-×")) > 2 else row for row in rows]
        *terms, total = _flush_right(rows, words, sign)
        rule = "─" * max(map(len, [*terms, total]))
        return [*terms, *[rule] * sometimes(0.97), total, *[rule] * sometimes(0.12)]

    def long_multiplication(self) -> list[str]:
        length, count = randint(2, 5), choice([2, 2, 3, 3, 4])
        factors = [self.word(length), self.word(count) if sometimes(0.9) else str(randint(11, 99))]
        padding = choice(["0", "-"]) if sometimes(0.1) else " "
        partial = [self.word(length + randint(0, 1)) + padding * shift for shift in range(count)]
        rows = _flush_right([*_signed(factors, "×"), *partial, self.word(length + count)], factors, "×")
        if sometimes(0.15):
            rows[-2] = "+" + rows[-2]
        rows = [row.rjust(max(map(len, rows))) for row in rows]
        rule = "─" * len(rows[0])
        return [*rows[:2], rule[randint(0, count) * sometimes(0.3) :].rjust(len(rule)), *rows[2:-1], rule, rows[-1]]

    def long_division(self) -> list[str]:
        length, count = choice([1, 1, 2, 2, 2, 3, 3, 4, 6]), randint(2, 4)
        divisor, quotient, dividend = self.word(length), self.word(count), self.word(length + count)
        minus, rows = "-" if sometimes(0.35) else "", []
        for step in range(count):
            end, taken = length + step + 2, self.word(length + randint(0, 1))
            left = self.word(length + randint(0, 1)).rjust(end + 1)
            if step == count - 1:
                left = ("0" if sometimes(0.5) else self.word(randint(1, length))).rjust(end)
            rule = "─" * (len(taken) + randint(0, 1))
            rows += [(minus + taken).rjust(end), rule.rjust(end + (step < count - 1 and sometimes(0.4))), left]
        if sometimes(0.25):
            # It comes out, and the last 0 is not written.
            rows.pop()
        if sometimes(0.1):
            return [f" {dividend}{choice(':÷')}{divisor}={quotient}", *rows]
        if sometimes(0.15):
            width = len(dividend) + 1
            side = [f"|{divisor}", " " + "─" * count, f" {quotient}"]
            first = rows[0].ljust(width) + side[2]
            return [f" {dividend}{side[0]}", " " * width + side[1], first, *rows[1:]]
        indent = " " * length
        head = f"{divisor}){dividend}"
        return [quotient.rjust(len(head)), indent + "─" * (len(dividend) + 1), head, *(indent + row for row in rows)]

    def grid(self) -> list[list[str]]:
        """Rows of five terms and signs."""

        def equation() -> list[str]:
            return [self.word(randint(1, 3)), choice("++--×÷"), self.word(randint(1, 3)), "=", self.word(randint(1, 4))]

        signs = [choice("++--×÷"), "", choice("++--×÷"), "", choice("++--×÷")]
        return [equation(), signs, equation(), ["=", "", "=", "", "="], equation()]


def _signed(words: list[str], sign: str) -> list[str]:
    if sometimes(0.06):
        return words
    if sometimes(0.25):
        return [words[0], *(sign + word for word in words[1:])]
    return [*words[:-1], sign + words[-1]]


def _flush_right(rows: list[str], words: list[str], sign: str) -> list[str]:
    """With the signs next to their words, or at the far left, or after the rows."""
    width = max(map(len, rows)) + choice([0, 0, 1, 1, 2])
    gap = " " * sometimes(0.4)
    bare = [row.removeprefix(sign) for row in rows]
    if sometimes(0.15):
        ends = [sign] * (len(words) - 1) + ["="] if sometimes(0.6) else [" "] * (len(words) - 1) + [sign]
        return [row.rjust(width) + gap + end for row, end in zip(bare, ends + [" "] * len(rows))]
    if sometimes(0.55):
        return [(" " if row == own else sign) + gap + own.rjust(width - 1) for row, own in zip(rows, bare)]
    return [row.rjust(width) for row in rows]
