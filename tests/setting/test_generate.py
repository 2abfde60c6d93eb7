"""Every addition that a word list gives."""

import random
from functools import reduce
from itertools import combinations

import pytest
from oracle import Cryptarithm
from slow_cases import slow_after

import solekey


def random_words(rng, letters):
    return list(dict.fromkeys("".join(rng.choices(letters, k=rng.randint(1, 3))) for _ in range(8)))


@pytest.mark.parametrize("seed", slow_after(5, range(9)))
def test_generate_finds_exactly_the_unique_sums(seed):
    base = 4 + seed // 3
    zeros = ["", "leading_zeros", "lone_zero"][seed % 3]
    words = random_words(random.Random(seed), "abcde")
    expected = []
    for count in (2, 3, 4):
        for total in words:
            for terms in combinations([word for word in words if word != total], count):
                puzzle = Cryptarithm([("=", reduce(lambda a, b: ("+", a, b), terms), total)], base, zeros)
                if len(puzzle.solutions()) == 1:
                    expected.append(puzzle.text)
    options = {"base": base}
    if zeros:
        options[zeros] = True
    assert expected
    assert list(solekey.generate(words, range(2, 5), **options)) == expected
    assert all(solekey.prove(text, **options).passed for text in expected[:3])


def test_generate_options(cli, file):
    words = file("send\nmore\nmoney\nto\ngo\nout\n")
    assert cli("generate", words, "--terms", "2", "--total", "money")[1] == "send + more = money\n"
    assert cli("generate", words, "--terms", "2-3", "--limit", "1")[1].count("\n") == 1
    made = list(solekey.generate(words, 2))
    assert {"send + more = money", "to + go = out"} <= set(made)
    assert list(solekey.generate(words, 2, sieve=False)) == made


def test_doubly_true(cli):
    assert "six + seven + seven = twenty\n" in cli("generate", "--doubly-true", "en", "--terms", "3", "--repeats")[1]
    assert "ten + ten + forty = sixty" in solekey.generate(None, 3, doubly_true="en", up_to=60, repeats=True)
    values = {"un": 1, "deux": 2, "trois": 3, "quatre": 4, "cinq": 5, "six": 6, "sept": 7, "neuf": 9, "dix": 10}
    values |= {"onze": 11, "douze": 12, "treize": 13, "seize": 16, "vingt": 20, "trente": 30}
    made = list(solekey.generate(values, range(2, 7), doubly_true="fr", repeats=True))
    assert made
    for *terms, total in (text.split()[::2] for text in made):
        assert sum(map(values.get, terms)) == values[total]
