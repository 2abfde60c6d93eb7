import json
import random
from itertools import combinations
from xml.etree import ElementTree

import inputs
import puz
import pytest
from conftest import PUZZLES, SAMPLES

import solekey

FILLED = SAMPLES / "filled-grid.txt"


def random_words(rng, count=8):
    return list({"".join(rng.choices("abcdef", k=rng.randint(1, 3))): 0 for _ in range(count)})


@pytest.mark.parametrize("seed", range(8))
def test_generate_finds_exactly_the_unique_sums(seed):
    rng = random.Random(seed)
    words, options = (
        random_words(rng),
        {"base": rng.choice([4, 5, 6]), rng.choice(["leading_zeros", "lone_zero"]): seed % 2},
    )
    sums = [
        f"{' + '.join(terms)} = {total}"
        for n in (2, 3, 4)
        for total in words
        for terms in combinations(words, n)
        if total not in terms
    ]
    made = list(solekey.generate(words, range(2, 5), **options))
    assert made == [text for text in sums if solekey.count(text, **options).count == 1]
    assert all(solekey.prove(text, **options).passed for text in made[:5])


def test_generate_options(cli, file):
    words = file("send\nmore\nmoney\nto\ngo\nout\n")
    assert cli("generate", words, "--terms", "2", "--total", "money")[1] == "send + more = money\n"
    assert cli("generate", words, "--terms", "2-3", "--limit", "1")[1].count("\n") == 1
    assert list(solekey.generate(words, 2, sieve=False)) == list(solekey.generate(words, 2))


def test_doubly_true(cli):
    assert "six + seven + seven = twenty\n" in cli("generate", "--doubly-true", "en", "--terms", "3", "--repeats")[1]
    assert "ten + ten + forty = sixty" in solekey.generate(None, 3, doubly_true="en", up_to=60, repeats=True)
    values = {"un": 1, "deux": 2, "trois": 3, "quatre": 4, "cinq": 5, "six": 6, "sept": 7, "neuf": 9, "dix": 10}
    values |= {"onze": 11, "douze": 12, "treize": 13, "seize": 16, "vingt": 20, "trente": 30}
    made = list(solekey.generate(values, range(2, 7), doubly_true="fr", repeats=True))
    assert made
    for *terms, total in (text.split()[::2] for text in made):
        assert sum(map(values.get, terms)) == values[total]


@pytest.mark.parametrize("seed", range(6))
def test_encode_uses_the_fewest_starters(seed):
    rows = inputs.filled_grid(inputs.common_words("en", 8000), random.Random(seed), 5)
    made = solekey.encode("\n".join(rows), seed=seed, lang="en")
    result = solekey.prove(made.text)
    assert (result.passed, result.solutions[0].text.split()) == (True, rows)
    bare = "\n".join(line for line in made.text.split("\n") if not line.startswith("given"))
    others = [s.key for s in solekey.solutions(bare, given={}) if s.key != made.key] if len(made.starters) < 3 else None
    for fewer in combinations(made.key, len(made.starters) - 1) if made.starters else ():
        given = {number: made.key[number] for number in fewer}
        if others is None:
            assert solekey.solve(bare, given=given, strict=True).verdict == "multiple"
        else:
            assert any(given.items() <= other.items() for other in others)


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
