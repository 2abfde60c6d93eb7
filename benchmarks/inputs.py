"""Fresh puzzles from a seed, so that nothing is measured on what it was tuned to."""

import math
import re
from contextlib import contextmanager
from functools import cache
from itertools import groupby, islice

from wordfreq import top_n_list

import solekey
from solekey.model.codeword import pattern_of
from solekey.vocabulary.languages import LANGUAGES, spell
from solekey.vocabulary.lexicon import Lexicon, WordInfo, open_shared_index


@cache
def common_words(lang="en", most=30_000):
    """Dictionary words of 3 to 10 letters, commonest first."""
    language = LANGUAGES[lang]
    dictionary = Lexicon(open_shared_index((language,), (), ()))
    words = dict.fromkeys(spell(word, [language]) for word in top_n_list(lang, most))
    return [word for word in words if 3 <= len(word) <= 10 and word in dictionary]


def _runs(cells, side):
    lines = [[(i, j) for j in range(side)] for i in range(side)]
    lines += [[(j, i) for i, j in line] for line in lines]
    runs = [list(run) for line in lines for is_open, run in groupby(line, cells.__contains__) if is_open]
    return [run for run in runs if len(run) > 1]


def _lattice(rng, side):
    """The entries of a symmetric grid in the British style, as lists of cells."""
    while True:
        cells = {(i, j) for i in range(side) for j in range(side) if not i % 2 or not j % 2}
        for line in range(0, side // 2 + 1, 2) if side > 7 else ():
            for i, j in ((line, rng.randrange(3, side - 3)), (rng.randrange(3, side - 3), line)):
                cells -= {(i, j), (side - 1 - i, side - 1 - j)}
        runs = _runs(cells, side)
        if all(3 <= len(run) <= 10 for run in runs):
            return runs


def filled_grid(words, rng, side=13):
    """Its rows. A grid larger than 13 is tiled from grids of 13."""
    if side > 13:
        tiles = range((side + 1) // 14)
        bands = [[*map("#".join, zip(*(filled_grid(words, rng) for _ in tiles))), "#" * side] for _ in tiles]
        return [row for band in bands for row in band][:-1]
    texts = {length: "\n".join(word for word in words if len(word) == length) for length in range(3, 11)}

    @cache
    def fitting(pattern):
        return re.findall(f"^{pattern}$", texts[len(pattern)], re.M)

    while True:
        runs, letters = _lattice(rng, side), {}
        while runs:
            options = [fitting("".join(letters.get(cell, ".") for cell in run)) for run in runs]
            tightest = min(range(len(runs)), key=lambda i: len(options[i]))
            if not options[tightest]:
                break
            run = runs.pop(tightest)
            crossing = [other for other in runs if not set(other).isdisjoint(run)]

            def room(word, run=run, crossing=crossing, letters=letters):
                trial = letters | dict(zip(run, word))
                return min((len(fitting("".join(trial.get(c, ".") for c in other))) for other in crossing), default=1)

            letters.update(zip(run, max(rng.choices(options[tightest], k=4), key=room)))
        else:
            return ["".join(letters.get((i, j), "#") for j in range(side)) for i in range(side)]


def entries(rows):
    return [word for line in [*rows, *map("".join, zip(*rows))] for word in line.split("#") if len(word) > 1]


def numbered(rows, rng, starters=0):
    """A codeword's text, and its key."""
    letters = sorted(set("".join(rows)) - {"#"})
    rng.shuffle(letters)
    key = {str(number): letter for number, letter in enumerate(letters, 1)}
    number = {"#": "#"} | {letter: number for number, letter in key.items()}
    given = "".join(f"given: {n}={key[n]}\n" for n in rng.sample(sorted(key), starters))
    return given + "".join(";".join(number[cell] for cell in row) + "\n" for row in rows), key


def sound_grids(lang, rng, side=13):
    """Filled grids that have one solution with no starters, without end."""
    while True:
        rows = filled_grid(common_words(lang), rng, side)
        if side < 13 or solekey.solve(numbered(rows, rng)[0], lang=lang).verdict == "unique":
            yield rows


def with_names(rows, rng, count):
    """The grid with some unchecked letters changed, which makes words that no list has."""
    rows = [list(row) for row in rows]
    cells = [(i, j) for i, row in enumerate(rows) for j, cell in enumerate(row) if cell != "#" and (i + j) % 2]
    for i, j in rng.sample(cells, min(count, len(cells))):
        rows[i][j] = rng.choice([c for c in ("aeiou" if rows[i][j] in "aeiou" else "dlmnrst") if c != rows[i][j]])
    return ["".join(row) for row in rows]


@contextmanager
def withheld(lang, words):
    """For a while the language's dictionary and its evidence both lack the words."""
    shared = open_shared_index((LANGUAGES[lang],), (), ())
    matching, look_up = shared.matching, shared.look_up

    def without(pattern, tier):
        letters, scores = matching(pattern, tier)
        for word in (word for word in words if pattern_of(word) == pattern):
            kept = ([shared.alphabet.index(c) for c in dict.fromkeys(word)] != letters.T).any(axis=1)
            letters, scores = letters[:, kept], scores[kept]
        return letters, scores

    shared.matching, shared.look_up = (
        without,
        lambda word: WordInfo(False, False, 0) if word in words else look_up(word),
    )
    try:
        yield
    finally:
        shared.matching, shared.look_up = matching, look_up


def forget_lookups():
    shared = open_shared_index((LANGUAGES["en"],), (), ())
    shared.matching.cache_clear()
    shared.look_up.cache_clear()


def additions(rng, count):
    """With one solution each. Half have 2 to 5 terms and half 6 to 20, as in published collections."""
    found = []
    while len(found) < count:
        alphabet = set("aeiou"[rng.randrange(2) :]) | set(rng.sample("bcdghlmnprst", 6))
        words = [word for word in common_words() if set(word) <= alphabet and len(word) <= 7]
        candidates = []
        for _ in range(500):
            total = rng.choice([word for word in words if len(word) > 4])
            pool = [word for word in words if len(word) <= len(total) and word != total]
            terms = rng.sample(pool, min(rng.choice([rng.randint(2, 5), rng.randint(6, 20)]), len(pool)))
            candidates.append(f"{'+'.join(terms)}={total}")
        found += _unique(candidates)
    return found[:count]


def products(rng, count):
    """With one solution each: two factors against one word, or against two."""

    def candidates():
        while True:
            letters = str.maketrans("0123456789", "".join(rng.sample("abcdefghijklmnopqrstuvwyz", 10)))
            a, b, c, d = (rng.randrange(11, 10 ** rng.randint(2, 3)) for _ in range(4))
            sides = rng.choice([f"{a * b}*{c}={a * b * c}", f"{a * b}*{c * d}={a * c}*{b * d}"])
            yield from _unique([sides.translate(letters)])

    return list(islice(candidates(), count))


def _planted_sum(rng, base, letters, terms, columns):
    """A true sum in which only `letters` different digits occur."""
    digits = rng.sample(range(base), letters)
    letter_of = dict(zip(digits, "abcdefghijklmnopqrstuvwyz"))
    lengths = [columns, *(rng.randint(columns - 3, columns) for _ in range(terms - 1))]
    words, total, carry = [""] * terms, "", 0
    for column in range(columns):
        rows = [row for row in range(terms) if column < lengths[row]]
        # The best of a few tries. If even that fails, the sum is thrown away.
        tries = [rng.choices(digits, k=len(rows)) for _ in range(30)]
        chosen = max(tries, key=lambda each, carry=carry: (carry + sum(each)) % base in digits)
        carry, digit = divmod(carry + sum(chosen), base)
        total = letter_of.get(digit, "?") + total
        for row, digit in zip(rows, chosen):
            words[row] = letter_of[digit] + words[row]
    if carry:
        total = letter_of.get(carry, "?") + total
    return None if "?" in total else f"{'+'.join(words)}={total}"


def large_base_sums(rng, count):
    """Pairs of a sum with one solution and its base, from 17 to 36. They have 2 to 12 terms and up to 11 letters."""
    found = []
    while len(found) < count:
        base, letters = rng.randint(17, 36), rng.randint(7, 11)
        # Past 62 bits CP-SAT refuses a sum.
        columns = rng.randint(6, int(math.log(2**55, base)))
        text = _planted_sum(rng, base, letters, rng.choice([2, 3, rng.randint(4, 12)]), columns)
        if text and solekey.solve(text, base=base, timeout=2).verdict == "unique":
            found.append((text, base))
    return found


def _long_multiplication(rng, top, bottom):
    """A random product with all its working, drawn."""
    multiplicand = rng.randrange(10 ** (top - 1), 10**top)
    digits = rng.choices(range(1, 10), k=bottom)
    multiplier = int("".join(map(str, digits)))
    partials = [f"{multiplicand * digit}{' ' * shift}" for shift, digit in enumerate(reversed(digits))]
    rule = "-" * (top + bottom)
    rows = [str(multiplicand), f"x {multiplier}", rule, *partials, rule, str(multiplicand * multiplier)]
    return "\n".join(row.rjust(top + bottom + 2) for row in rows)


def skeletons(rng, count, top, bottom):
    """Long multiplications of `top` by `bottom` digits, with one solution each.

    A random tenth of the digits are shown, about as many as in published giants, and any more that uniqueness needs.
    """

    def hide(text, places):
        """Many at once if it can, which saves most of the solving."""
        hidden = "".join("*" if place in places else mark for place, mark in enumerate(text))
        if solekey.solve(hidden).verdict == "unique":
            return hidden
        if len(places) == 1:
            return text
        half = len(places) // 2
        return hide(hide(text, places[:half]), places[half:])

    found = []
    for _ in range(count):
        text = _long_multiplication(rng, top, bottom)
        places = [place for place, mark in enumerate(text) if mark.isdigit()]
        rng.shuffle(places)
        found.append(hide(text, places[len(places) // 10 :]))
    return found


def long_sum(rng, terms):
    """It has a solution, since it is made from one."""
    numbers = [rng.randrange(100, 10**6) for _ in range(terms)]
    return f"{'+'.join(map(str, numbers))}={sum(numbers)}".translate(str.maketrans("0123456789", "abcdefghij"))


def word_list(rng, count):
    stems = common_words()
    return [*stems, *(rng.choice(stems) + rng.choice(stems)[:5] for _ in range(count - len(stems)))]


def _unique(texts):
    return [text for text, result in zip(texts, solekey.batch(texts)) if result.verdict == "unique"]
