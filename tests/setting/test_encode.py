"""Codewords from a filled grid."""

import json
import random
from itertools import combinations, permutations, product
from xml.etree import ElementTree

import inputs
import puz
import pytest
from conftest import PUZZLES, SAMPLES

import solekey

FILLED = SAMPLES / "filled-grid.txt"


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
