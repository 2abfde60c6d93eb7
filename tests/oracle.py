"""Random small puzzles, and their solutions by trying every key. Nothing here uses the product."""

import operator
from fractions import Fraction
from itertools import permutations, product
from math import factorial

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
OPERATORS |= {"//": lambda a, b: Fraction(a // b), "%": operator.mod, "^": operator.pow}
COMPARISONS = {"=": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt}
COMPARISONS[">="] = operator.ge
CONDITIONS = {
    "prime": lambda n: n > 1 and all(n % d for d in range(2, int(n**0.5) + 1)),
    "square": lambda n: n >= 0 and round(n**0.5) ** 2 == n,
    "cube": lambda n: round(abs(n) ** (1 / 3)) ** 3 == abs(n),
    "odd": lambda n: n % 2 == 1,
    "even": lambda n: n % 2 == 0,
}


class RandomCryptarithm:
    """Each piece is made as its text and a function from a key to its value."""

    def __init__(self, rng, linear=False):
        self.rng, self.linear = rng, linear
        self.base = rng.choice([2, 3, 4, 5, 6, 7, 10, 12, 17] if linear else [2, 3, 4, 5, 6, 7, 10])
        self.pool = "abcde"[: min(self.base, 5 if self.base < 7 else 3)]
        self.zeros = rng.choice(["", "", "lone_zero", "leading_zeros"])
        self.words, self.blanks = [], 0
        while not self.words:
            self.clues = [self.clue() for _ in range(1 if linear else rng.choice([1, 1, 2]))]
        self.text = "; ".join(text for text, _ in self.clues)
        self.letters = list(dict.fromkeys(s for word in self.words for s in word if s in list(self.pool)))
        self.given = {rng.choice(self.letters): rng.randrange(self.base)} if self.letters and rng.random() < 0.2 else {}
        self.options = {"base": self.base, "given": self.given, **({self.zeros: True} if self.zeros else {})}

    def word(self, longest=3):
        rng = self.rng
        if rng.random() < 0.15:
            value = rng.randrange(5 if longest == 1 else 20)
            return f"'{value}'", lambda key: Fraction(value)
        word = [
            rng.choice(self.pool)
            for _ in range(rng.randint(1, longest if self.linear or self.base < 5 else min(longest, 2)))
        ]
        if not self.linear and self.blanks < 1 and rng.random() < 0.1:
            word[rng.randrange(len(word))], self.blanks = "?", 1
        elif len(word) > 1 and rng.random() < 0.1:
            word[rng.randrange(len(word))] = str(rng.randrange(min(self.base, 10)))
        self.words.append(word)
        return "".join(word), lambda key: Fraction(int("".join(key.get(s, s) for s in word), self.base))

    def expression(self, depth):
        rng = self.rng
        if not depth or rng.random() < 0.25:
            return self.word()
        sign = rng.choice("++-" if self.linear else ["+", "-", "*", "*", "/", "//", "%", "^", "!", "neg"])
        if sign == "!":
            (a, f), (b, g) = self.word(1), self.word(1) if rng.random() < 0.3 else ("0", lambda key: 0)
            return f"(({a} - {b})!)", lambda key: Fraction(factorial(int(f(key) - g(key))))
        a, f = self.expression(0 if sign == "^" and depth > 1 else depth - 1)
        if sign == "neg":
            return f"(-{a})", lambda key: -f(key)
        b, g = self.word(1) if sign == "^" else self.expression(depth - 1)
        if sign == "^" and rng.random() < 0.3:
            return f"((-{a}) ^ ({b} - '2'))", lambda key: (-f(key)) ** (g(key) - 2)
        return f"({a} {sign} {b})", lambda key: OPERATORS[sign](f(key), g(key))

    def clue(self):
        rng = self.rng
        a, f = self.expression(2)
        if not self.linear and rng.random() < 0.2 and "^" not in a and "!" not in a:
            name = rng.choice(list(CONDITIONS))
            return f"{name}({a})", lambda key: f(key).denominator == 1 and CONDITIONS[name](int(f(key)))
        sign, (b, g) = "=" if self.linear else rng.choice(["=", "=", "=", *COMPARISONS]), self.expression(1)
        return f"{a} {sign} {b}", lambda key: COMPARISONS[sign](f(key), g(key))

    def solutions(self):
        """Each as its digits: the letters' in order of appearance, then the blank's."""
        leading = {w[0] for w in self.words if self.zeros != "leading_zeros" and (len(w) > 1 or not self.zeros)}
        digits, found = DIGITS[: self.base], set()
        for chosen, blank in product(permutations(digits, len(self.letters)), digits if self.blanks else [""]):
            key = {**dict(zip(self.letters, chosen)), "?": blank}
            if any(key.get(s) == "0" for s in leading) or any(key[s] != DIGITS[d] for s, d in self.given.items()):
                continue
            try:
                if all(holds(key) for _, holds in self.clues):
                    found.add("".join(chosen) + blank)
            except (ZeroDivisionError, ValueError):
                continue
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
        self.words = {self.alphabet, *rng.sample(every, int(len(every) * rng.choice([0.3, 0.6, 0.85])))}
        self.min_length = rng.choice([2, 2, 3])

        def some_words():
            key = str.maketrans("12345", "".join(rng.sample(self.alphabet, 5)))
            return [rng.choice(self.entries).translate(key) for _ in range(rng.choice([0, 0, 0, 1, 2]))]

        self.confirm, self.reject, self.allow = some_words(), some_words(), some_words()
        self.given = {rng.choice(self.numbers): rng.choice(self.alphabet)} if rng.random() < 0.4 else {}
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
