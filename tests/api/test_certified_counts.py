"""`count` with a certificate proves that the solutions that it lists are all."""

import json
import random

import pytest
from oracle import RandomCodeword, RandomCryptarithm

import solekey
from solekey.model import limits

FOUR = "TWO + TWO = FOUR"


@pytest.mark.parametrize("sieve", [True, False])
@pytest.mark.parametrize("seed", range(10))
def test_against_brute_force(seed, sieve, tmp_path):
    puzzle = RandomCryptarithm(random.Random(seed), linear=seed % 2 == 0)
    counted = solekey.count(puzzle.text, certificate=tmp_path, sieve=sieve, **puzzle.options)
    audited = solekey.audit(tmp_path)
    assert audited.passed, audited.faults
    assert counted.count == audited.count == len(puzzle.solutions())


@pytest.mark.parametrize("seed", range(6))
def test_codewords_against_brute_force(seed, tmp_path, file):
    puzzle = RandomCodeword(random.Random(seed))
    words = file("\n".join(sorted(puzzle.words)), "words.txt")
    counted = solekey.count(puzzle.text, certificate=tmp_path / "proof", words=words, **puzzle.options)
    audited = solekey.audit(tmp_path / "proof", words=words)
    assert audited.passed, audited.faults
    assert counted.count == audited.count == len(puzzle.solutions())


def drop_one(statement):
    statement["solutions"].pop()
    statement["count"] -= 1


def repeat_one(statement):
    statement["solutions"].append(statement["solutions"][0])
    statement["count"] += 1


@pytest.mark.parametrize(
    "forge",
    [
        drop_one,
        repeat_one,
        lambda statement: statement.update(count=8),
        lambda statement: statement["solutions"][3].update(text="1 + 1 = 2"),
        lambda statement: statement["solutions"][3]["key"].update(t=0),
    ],
)
@pytest.mark.parametrize("made_by", [{}, {"made_by": "another version"}])
def test_a_forged_list_fails(forge, made_by, tmp_path):
    solekey.count(FOUR, certificate=tmp_path)
    path = tmp_path / "solution.json"
    statement = json.loads(path.read_text()) | made_by
    forge(statement)
    path.write_text(json.dumps(statement))
    assert solekey.audit(tmp_path).passed is False


def test_the_order_of_the_list_does_not_matter(tmp_path):
    solekey.count(FOUR, certificate=tmp_path)
    path = tmp_path / "solution.json"
    statement = json.loads(path.read_text())
    statement["solutions"].reverse()
    path.write_text(json.dumps(statement))
    assert solekey.audit(tmp_path).passed


def test_too_many_solutions_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "CERTIFIED_SOLUTIONS", 6)
    with pytest.raises(solekey.PuzzleError, match="limit of 6"):
        solekey.count(FOUR, certificate=tmp_path)
    assert not list(tmp_path.iterdir())
