"""Random small puzzles, and their solutions by trying every key. Nothing here uses the product.

Most are built round a planted key, since a puzzle with no solution cannot show that one has been lost.
"""

from functools import cache
from itertools import count, permutations, product
from math import isqrt

import numpy as np
from oracle_trees import (
    BINARY,
    COMPARISONS,
    CONDITIONS,
    OPERATORS,
    UNARY,
    magnitude,
    operators_in,
    value,
    value_or_none,
    words_in,
    written,
)

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
# The rest are left to chance, so that `none` is tested too.
PLANTED = 0.85


class Cryptarithm:
    """Clues as trees, with at most one blank among them."""

    # The rules on digits: those that symbols may be, if not all, and whether letters may share one.
    digits, shared = None, False

    def __init__(self, clues, base, zeros="", given=None, minimal=True):
        self.clues, self.base, self.zeros, self.given = clues, base, zeros, given or {}
        self.text = "; ".join(written(clue, minimal) for clue in clues)
        self.words = [word for clue in clues for word in words_in(clue)]
        self.letters = list(dict.fromkeys(filter(str.isalpha, "".join(self.words))))
        self.symbols = self.letters + (["?"] if "?" in self.text else [])
        self.options = {"base": base, "given": self.given, **({zeros: True} if zeros else {})}

    def nonzero(self):
        if self.zeros == "leading_zeros":
            return set()
        return {
            word[0]
            for word in self.words
            if word[0] in self.symbols and (len(word.split(".")[0]) > 1 or not self.zeros)
        }

    def keys(self):
        """Every key that keeps to the givens and the rule on zeros."""
        free, nonzero = [letter for letter in self.letters if letter not in self.given], self.nonzero()
        allowed = self.digits or range(self.base)
        if not all(digit in allowed for digit in self.given.values()):
            return
        spare = [digit for digit in allowed if digit not in self.given.values()]
        blanks = [{"?": digit} for digit in allowed] if "?" in self.symbols else [{}]
        choices = product(allowed, repeat=len(free)) if self.shared else permutations(spare, len(free))
        for digits, blank in product(choices, blanks):
            key = self.given | dict(zip(free, digits)) | blank
            if all(key[symbol] for symbol in nonzero):
                yield key

    def solutions(self):
        """Each as its digits: the letters' in order of appearance, then the blank's."""
        keys = (key for key in self.keys() if all(value_or_none(clue, key, self.base) for clue in self.clues))
        return {"".join(DIGITS[key[symbol]] for symbol in self.symbols) for key in keys}


def spelt(number, key, base):
    """A tree that comes to the number, in the key's letters where it has them."""
    if number < 0:
        return "neg", spelt(-number, key, base)
    if number.denominator != 1:
        return "/", spelt(number.numerator, key, base), spelt(number.denominator, key, base)
    symbols = {digit: str(digit) for digit in range(10)} | {digit: s for s, digit in key.items() if s != "?"}
    digits = [int(digit, base) for digit in np.base_repr(int(number), base)]
    return "".join(map(symbols.get, digits)) if number and symbols.keys() >= set(digits) else int(number)


def shifted(tree, gap, key, base):
    """The tree with `gap` added."""
    return ("+" if gap > 0 else "-", tree, spelt(abs(gap), key, base)) if gap else tree


def meeting(name, tree, key, base):
    """The condition, on the tree shifted so that the key meets it."""
    number = value(tree, key, base)
    if name in ("square", "cube"):
        target = isqrt(int(abs(number))) ** 2 if name == "square" else int(np.cbrt(float(number))) ** 3
    else:
        target = next(n for n in count(max(int(number), 0) if name == "prime" else int(number)) if CONDITIONS[name](n))
    return name, shifted(tree, target - number, key, base)


class RandomCryptarithm(Cryptarithm):
    """Any operators, or with `linear` one equation of sums and differences. It is small enough for every back end."""

    bases, linear_bases = (2, 3, 4, 5, 6, 7, 10), (2, 3, 4, 5, 6, 7, 10, 12, 17)
    smallest, largest = 0, 10**5

    def __init__(self, rng, linear=False):
        self.rng, self.linear = rng, linear
        self.base = rng.choice(self.linear_bases if linear else self.bases)
        self.zeros = rng.choice(["", "", "lone_zero", "leading_zeros"])
        self.planted = rng.random() < PLANTED
        while not self.draw():
            pass

    def draw(self):
        """One attempt, which fails if the planted key is not allowed or makes something undefined."""
        rng, self.pool = self.rng, self.alphabet()
        self.key = dict(zip(self.pool, self.letters_digits())) | {"?": rng.randrange(self.base)}
        try:
            clues = [self.clue() for _ in range(1 if self.linear else rng.choice([1, 1, 2]))]
        except ArithmeticError:
            return False
        bare = Cryptarithm(clues, self.base, self.zeros)
        if not self.is_wanted(bare) or not all(self.key[symbol] for symbol in bare.nonzero()):
            return False
        given = {letter: self.key[letter] for letter in rng.sample(bare.letters, self.givens(len(bare.letters)))}
        super().__init__(clues, self.base, self.zeros, given, minimal=rng.random() < 0.6)
        return True

    def letters_digits(self):
        return self.rng.sample(range(self.base), len(self.pool))

    def alphabet(self):
        return "abcde"[: min(self.base, 5 if self.base < 7 else 3)]

    def is_wanted(self, puzzle):
        return puzzle.letters and puzzle.text.count("?") <= 1

    def givens(self, letters):
        return int(self.rng.random() < 0.2)

    def length(self):
        return self.rng.randint(1, 3) if self.linear or self.base < 5 else self.rng.randint(1, 2)

    def word(self, length):
        rng = self.rng
        if rng.random() < 0.12:
            return rng.randrange(5 if length == 1 else 20)
        word = rng.choices(self.pool, k=length)
        if not self.linear and rng.random() < 0.05:
            word[rng.randrange(length)] = "?"
        elif length > 1 and rng.random() < 0.1:
            word[rng.randrange(length)] = str(rng.randrange(min(self.base, 10)))
        return "".join(word)

    def tree(self, depth, names, short=False):
        """Words are short inside a power or a factorial."""
        if not depth or self.rng.random() < 0.2:
            return self.word(1 if short else self.length())
        name = self.rng.choice(names)
        short = short or name in ("^", "!")
        return name, *(self.tree(depth - 1, names, short) for _ in range(1 if name in UNARY else 2))

    def expression(self, depth):
        while True:
            tree = self.tree(depth, ["+", "+", "-"] if self.linear else ["*", *OPERATORS])
            if magnitude(tree, self.base) <= self.largest:
                return tree

    def left_side(self):
        while True:
            tree = self.expression(self.rng.choice([2, 2, 3]))
            if magnitude(tree, self.base) >= self.smallest:
                return tree

    def clue(self):
        rng, left = self.rng, self.left_side()
        if not self.linear and rng.random() < 0.2:
            name = rng.choice(list(CONDITIONS))
            return meeting(name, left, self.key, self.base) if self.planted else (name, left)
        return self.comparison(left)

    def comparison(self, left):
        rng, right = self.rng, self.expression(1)
        sign = "=" if self.linear else rng.choice(["=", "=", "=", *COMPARISONS])
        if not self.planted:
            return sign, left, right
        # The planted key only just passes, so that being out by one shows.
        target = value(left, self.key, self.base) + {"<": 1, ">": -1, "!=": 1}.get(sign, 0)
        if rng.random() < 0.5:
            return sign, left, spelt(target, self.key, self.base)
        return sign, left, shifted(right, target - value(right, self.key, self.base), self.key, self.base)


class OtherRules(RandomCryptarithm):
    """With a set of digits, or letters that may share one, or both. The planted key keeps to them."""

    bases = linear_bases = (3, 4, 5, 6, 7, 10, 12)

    def __init__(self, rng, linear=False):
        self.shared = rng.random() < 0.5
        super().__init__(rng, linear)
        self.options["shared_digits"] = self.shared
        if not self.shared or rng.random() < 0.5:
            planted = {self.key[symbol] for symbol in self.symbols} if self.planted else {1}
            self.digits = sorted(planted | set(rng.sample(range(self.base), self.base // 2)))
            self.options["digits"] = self.digits

    def letters_digits(self):
        return self.rng.choices(range(self.base), k=len(self.pool)) if self.shared else super().letters_digits()


class Decimals(RandomCryptarithm):
    """Many words have a point, and some have digits that repeat."""

    bases = linear_bases = (3, 4, 5, 10)

    def word(self, length):
        rng, word = self.rng, super().word(length)
        if isinstance(word, int) or rng.random() < 0.3:
            return word
        point = rng.randrange(len(word))
        if rng.random() < 0.7:
            return f"{word[:point]}.{word[point:]}"
        period = rng.randrange(point, len(word))
        return f"{word[:point]}.{word[point:period]}({word[period:]})"

    def is_wanted(self, puzzle):
        # The product takes the digit sum of a decimal as it is written, and a line's first `1.` as a list number.
        has_digit_sum = any("digitsum" in operators_in(clue) for clue in puzzle.clues)
        return (
            super().is_wanted(puzzle) and "." in puzzle.text and not has_digit_sum and not puzzle.words[0][0].isdigit()
        )


class Choices(RandomCryptarithm):
    """Clues under `and`, `or` and `not`, some of which the planted key fails or leaves undefined."""

    bases, largest = (3, 4, 5, 6), 2000

    def clue(self):
        clue = self.choice(2)
        return clue if not self.planted or value(clue, self.key, self.base) else ("not", clue)

    def choice(self, depth):
        rng = self.rng
        if depth == 2 or (depth and rng.random() < 0.7):
            name = rng.choice(["or", "or", "and", "not"])
            return name, *(self.choice(depth - 1) for _ in range(1 if name == "not" else 2))
        if rng.random() < 0.3:
            return rng.choice(list(CONDITIONS)), self.expression(2)
        return (
            super().clue() if rng.random() < 0.5 else (rng.choice(list(COMPARISONS)), self.expression(2), self.word(1))
        )


class Lookalikes(RandomCryptarithm):
    """A sum of different operations on the same two words, whose terms a solver might take for one another."""

    bases = (3, 4)

    def left_side(self):
        rng, words = self.rng, self.rng.sample(self.pool, 2)
        total = 0
        for name, wrapper in rng.sample(list(product(BINARY, [None, *UNARY])), rng.randint(6, 16)):
            operands = [(wrapper, word) if wrapper else word for word in words]
            total = rng.choice("++++-"), total, (name, *operands)
        return total


class Towers(RandomCryptarithm):
    """Powers and factorials that can reach thousands of digits, compared with something small."""

    bases, largest = (5, 6, 7), 200

    def alphabet(self):
        return "abc"

    def clue(self):
        while True:
            tower = self.tree(3, ["^", "^", "!", "+", "*"], short=True)
            if 10**20 < magnitude(tower, self.base) < 1 << 150_000 and operators_in(tower) & {"^", "!"}:
                break
        if value(tower, self.key, self.base) > 2000:
            raise OverflowError
        other = self.tree(1, ["+", "-", "*", "/", "%", "neg"])
        return self.comparison(self.rng.choice([tower, ("+", tower, other), ("-", other, tower)]))


class BigNumbers(RandomCryptarithm):
    """Values that no machine integer holds, and some just either side of that size."""

    bases = linear_bases = (4, 10, 16, 36)
    smallest, largest = 1 << 58, 10**80

    def alphabet(self):
        return "abcd"[: {4: 4, 10: 3}.get(self.base, 2)]

    def length(self):
        bits = self.rng.choice([4, 30, 32, 60, 62, 64, 100])
        return max(round(bits / np.log2(self.base)), 1)


class TenLetters(RandomCryptarithm):
    """Any operators on ten letters, of which enough are given for every key to be tried."""

    bases = linear_bases = (10, 11)
    largest = 10**9

    def alphabet(self):
        return "abcdefghij"

    def length(self):
        return self.rng.randint(2, 5)

    def is_wanted(self, puzzle):
        return len(puzzle.letters) == 10 and "?" not in puzzle.text

    def givens(self, letters):
        return 5


@cache
def _all_keys():
    """The 10! orders of the digits, as columns."""
    keys = np.zeros((0, 1), np.int8)
    for digit in range(10):
        keys = np.hstack([np.insert(keys, place, digit, axis=0) for place in range(digit + 1)])
    return keys


class TenFreeLetters(TenLetters):
    """An equation of + - and * on ten letters with none given. NumPy tries every key."""

    bases = linear_bases = (10,)

    def givens(self, letters):
        return 0

    def clue(self):
        a, b, c = ("".join(self.rng.sample(self.pool, self.rng.randint(3, 5))) for _ in range(3))
        left = self.rng.choice("+-"), ("+" if self.linear else "*", a, b), c
        return "=", left, spelt(value(left, self.key, 10), self.key, 10)

    def solutions(self):
        found = set()
        for keys in np.array_split(_all_keys(), 100, axis=1):
            digits = dict(zip(self.letters, keys.astype(np.int64)))
            tests = [value(clue, digits, 10) for clue in self.clues] + [digits[s] > 0 for s in self.nonzero()]
            found.update("".join(map(str, key)) for key in keys.T[np.all(tests, axis=0)])
        return found


class RandomCodeword:
    def __init__(self, rng):
        self.alphabet = "abcdef"
        height, width = rng.randint(2, 4), rng.randint(3, 4)
        self.entries = []
        while not self.entries:
            self.rows = [[rng.choice([0, 0, 1, 2, 3, 4, 5]) for _ in range(width)] for _ in range(height)]
            lines = ["".join(map(str, line)) for line in [*self.rows, *zip(*self.rows)]]
            self.entries = [run for line in lines for run in line.split("0") if len(run) > 1]
        self.numbers = sorted({str(n) for row in self.rows for n in row if n})
        every = ["".join(word) for length in (2, 3, 4) for word in product(self.alphabet, repeat=length)]
        self.words = {self.alphabet, *rng.sample(every, int(len(every) * rng.choice([0.05, 0.3, 0.6, 0.85])))}
        self.min_length = rng.choice([2, 2, 3])

        def some_key():
            return dict(zip(self.numbers, rng.sample(self.alphabet, len(self.numbers))))

        def some_words(key):
            return [rng.choice(self.entries).translate(str.maketrans(key)) for _ in range(rng.choice([0, 0, 0, 1, 2]))]

        key = some_key()
        self.confirm, self.reject, self.allow = some_words(key), some_words(some_key()), some_words(some_key())
        if rng.random() < PLANTED:
            answer = {entry.translate(str.maketrans(key)) for entry in self.entries}
            # Words that the user allows need not be in the dictionary.
            self.words |= answer - {*self.confirm, *self.allow}
            self.reject = [word for word in self.reject if word not in answer]
        else:
            key = some_key()
        self.given = {number: key[number] for number in rng.sample(self.numbers, rng.random() < 0.4)}
        self.text = "form: grid\n" + "".join(";".join(str(n or "#") for n in row) + "\n" for row in self.rows)
        self.options = {name: getattr(self, name) for name in ("given", "confirm", "reject", "allow", "min_length")}

    def solutions(self):
        known, found = {*self.words, *self.allow, *self.confirm}, set()
        for letters in permutations(self.alphabet, len(self.numbers)):
            key = dict(zip(self.numbers, letters))
            spelt = {"".join(key[n] for n in entry) for entry in self.entries}
            if (
                all(word in known or len(word) < self.min_length for word in spelt)
                and spelt.issuperset(self.confirm)
                and spelt.isdisjoint(self.reject)
                and self.given.items() <= key.items()
            ):
                found.add("".join(letters))
        return found
