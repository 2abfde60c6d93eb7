"""Every addition that a word list gives."""

import random
from functools import reduce
from itertools import combinations, combinations_with_replacement

import pytest
from oracle import Cryptarithm
from slow_cases import slow_after

import solekey
from solekey.setting import additions


def random_words(rng, letters):
    return list(dict.fromkeys("".join(rng.choices(letters, k=rng.randint(1, 3))) for _ in range(8)))


def by_brute_force(words, counts, base, zeros="", digits=None, shared=False, repeats=False):
    choose = combinations_with_replacement if repeats else combinations
    for count in counts:
        for total in words:
            for terms in choose([word for word in words if word != total], count):
                puzzle = Cryptarithm([("=", reduce(lambda a, b: ("+", a, b), terms), total)], base, zeros)
                puzzle.digits, puzzle.shared = digits, shared
                if len(puzzle.solutions()) == 1:
                    yield puzzle.text


@pytest.mark.parametrize("seed", slow_after(5, range(9)))
def test_generate_finds_exactly_the_unique_sums(seed):
    base = 4 + seed // 3
    zeros = ["", "leading_zeros", "lone_zero"][seed % 3]
    words = random_words(random.Random(seed), "abcde")
    expected = list(by_brute_force(words, (2, 3, 4), base, zeros))
    options = {"base": base}
    if zeros:
        options[zeros] = True
    assert expected
    assert list(solekey.generate(words, range(2, 5), **options)) == expected
    assert all(solekey.prove(text, **options).passed for text in expected[:3])


@pytest.mark.parametrize("seed", slow_after(16, range(48)))
def test_generate_under_any_mixture_of_rules(seed, monkeypatch):
    # So small that equations are remembered from one chunk to the next, and forgotten too.
    monkeypatch.setattr(additions, "_SHARED_CHUNK", 40)
    monkeypatch.setattr(additions, "_EQUATIONS_AT_ONCE", 5)
    monkeypatch.setattr(additions, "_MOST_REMEMBERED", 50)
    rng = random.Random(seed)
    base = rng.randint(3, 5)
    zeros = rng.choice(["", "leading_zeros", "lone_zero"])
    digits = sorted(rng.sample(range(base), base - 1)) if rng.random() < 0.3 else None
    shared, repeats = rng.random() < 0.2, rng.random() < 0.5
    words = random_words(rng, "abcd")[:7]
    options = {"base": base, "digits": digits, "shared_digits": shared, **({zeros: True} if zeros else {})}
    expected = list(by_brute_force(words, (2, 3), base, zeros, digits, shared, repeats))
    assert list(solekey.generate(words, (2, 3), repeats=repeats, **options)) == expected


def test_a_letter_that_cancels_out_is_settled_if_only_a_forbidden_zero_is_spare():
    assert "ab + b = ac" in solekey.generate(["ab", "b", "ac"], 2, digits=[0, 1, 2, 3], base=5)


def test_words_too_long_for_the_shared_sieve_keep_their_place_among_the_rest():
    words = ["a", "b" * 35, "a" + "c" * 35, "b", "ac"]
    expected = list(by_brute_force(words, [2], 4))
    assert {len(text) > 35 for text in expected} == {True, False}
    assert list(solekey.generate(words, 2, base=4)) == expected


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
