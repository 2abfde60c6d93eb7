"""Making puzzles: additions from a word list, and codewords from a filled grid."""

import json
import random
from functools import reduce
from itertools import combinations, permutations, product
from xml.etree import ElementTree

import inputs
import puz
import pytest
from conftest import PUZZLES, SAMPLES
from oracle import Cryptarithm

import solekey

FILLED = SAMPLES / "filled-grid.txt"


def random_words(rng, letters):
    return list(dict.fromkeys("".join(rng.choices(letters, k=rng.randint(1, 3))) for _ in range(8)))


@pytest.mark.parametrize("seed", range(9))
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


@pytest.mark.parametrize("seed", range(3))
def test_an_encoded_grid_is_proved_to_have_its_own_answer(seed):
    rows = inputs.filled_grid(inputs.common_words("en", 8000), random.Random(seed), 5)
    result = solekey.prove(solekey.encode("\n".join(rows), seed=seed, lang="en").text)
    assert (result.passed, result.solutions[0].text.split()) == (True, rows)


def test_encode_uses_the_fewest_starters(file):
    """On a dictionary of six letters, so that every key and every set of starters can be tried."""
    rows = ["abc", "d#e", "bca"]
    entries = ["abc", "bca", "adb", "cea"]
    needed = set()
    every = ["".join(word) for word in product("abcdef", repeat=3)]
    keys = [dict(zip("abcde", letters)) for letters in permutations("abcdef", 5)]
    for seed, size in enumerate([5, 20, 40, 60, 80, 100, 130, 160, 190, 210]):
        words = {"abcdef", *entries, *random.Random(seed).sample(every, size)}
        fitting = [key for key in keys if all(entry.translate(str.maketrans(key)) in words for entry in entries)]
        # The answer is the key that maps each letter to itself.
        settling = [
            set(starters)
            for count in range(6)
            for starters in combinations("abcde", count)
            if sum(all(key[letter] == letter for letter in starters) for key in fitting) == 1
        ]
        made = solekey.encode("\n".join(rows), seed=seed, words=file("\n".join(sorted(words)), f"words{seed}.txt"))
        assert {made.key[number] for number in made.starters} in settling
        assert len(made.starters) == len(settling[0])
        needed.add(len(made.starters))
    assert needed >= {0, 1, 2, 3}


def test_encode_warns_and_allows(cli, file):
    code, out, err = cli("encode", file("zqxv\n####\nto##\n"), "--seed", "1", "--starters", "6")
    assert code == 0 and "allow: zqxv" in out and "confirm" not in out
    assert "Not in the dictionary: ZQXV." in err and "Letters never used" in err and "give away ZQXV and TO" in err
    assert cli("encode", file("cat\n"), "--starters", "0")[0] == 2


def test_encode_reads_text_ipuz_and_across_lite(file):
    rows = FILLED.read_text().split()
    across = puz.Puzzle()
    across.width, across.height, across.solution = 9, 7, "".join(rows).replace("#", ".")
    across.fill = "".join(c if c == "." else "-" for c in across.solution)
    sources = [
        file(across.tobytes(), "a.puz"),
        json.dumps({"solution": [list(row) for row in rows]}),
        "\n".join(map(",".join, rows)),
    ]
    assert {solekey.encode(source, seed=3).text for source in sources} == {solekey.encode(FILLED, seed=3).text}
    assert solekey.encode(FILLED, seed=3).key != solekey.encode(FILLED, seed=4).key


def test_svg():
    def letters(puzzle, **options):
        root = ElementTree.fromstring(solekey.export(puzzle, "svg", **options))
        return [node.text for node in root.iter() if node.tag.endswith("text")]

    english = (PUZZLES / "two-starters.csv").read_text() + "title: <script>&\x07\n"
    assert letters(english)[0] == "<script>& "
    assert len({text for text in letters(english)[1:] if text.isalpha()}) == 2
    assert len({text for text in letters(english, solution=True)[1:] if text.isalpha()}) == 25
    assert "".join(letters("TO + GO = OUT", solution=True)) == "TO21+GO+81OUT102"
