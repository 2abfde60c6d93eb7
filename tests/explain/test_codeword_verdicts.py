import random
import re

import inputs
import pytest
from conftest import PUZZLES, types

import solekey
from solekey.model.assertions import Given, Word

CROSSWORD, ENGLISH = PUZZLES / "crossword.csv", PUZZLES / "two-starters.csv"
CORNER = "1;2;3\n4;#;#\n5;#;#\n"


@pytest.fixture(scope="module")
def grid():
    return solekey.solve(ENGLISH).solutions[0].text


def numbered(grid):
    return inputs.numbered(grid.split(), random.Random(0))


def only(result, type):
    (finding,) = [finding for finding in result.findings if finding.type == type]
    return finding


@pytest.mark.parametrize("sieve", [True, False])
@pytest.mark.parametrize("option", ["confirm", "allow"])
def test_the_suggested_words_give_a_proof(option, sieve):
    guess = solekey.solve(CROSSWORD)
    words = only(guess, "how-to-prove").change["allow"]
    result = solekey.solve(CROSSWORD, lang="it", sieve=sieve, **{option: words})
    assert (result.verdict, result.solutions) == ("unique", guess.solutions)


def test_strict_makes_no_guess():
    result = solekey.solve(CROSSWORD, strict=True)
    assert (result.verdict, result.solutions, result.lang) == ("none", [], "it")
    assert "oliodiricino" in only(result, "needs-unknown-words").words


def test_noise_and_the_wrong_language_have_no_credible_key(grid):
    rng = random.Random(1)
    noise = [[0 if cell == "#" else rng.randint(1, 26) for cell in row] for row in grid.split()]
    for result in (solekey.solve(noise), solekey.solve(CROSSWORD, lang="en")):
        assert (result.verdict, result.solutions, types(result)) == ("none", [], ["no-credible-key"])


def test_a_wrong_given_is_named(grid):
    text, key = numbered(grid)
    number = next(n for n, letter in key.items() if letter == "m")
    result = solekey.solve(text, given={number: "b"})
    assert (result.verdict, result.solutions[0].key) == ("probable", key)
    doubted = only(result, "doubted-given")
    assert (doubted.symbols, doubted.change, len(doubted.cells)) == (
        (number,),
        {"given": {number: "m"}},
        grid.count("m"),
    )
    strict = solekey.solve(text, given={number: "b"}, strict=True)
    assert only(strict, "dictionary-conflict").assertions == (Given(number, "b"),)
    assert only(solekey.hint(text, given={number: "b"}), "doubted-given").change is None


def test_a_typo_is_located(grid):
    text, key = numbered(grid.replace("equations", "equatiols"))
    number = {letter: n for n, letter in key.items()}
    result = solekey.solve(text)
    sentence = f"Row 5, column 8: {number['n']} instead of {number['l']} would make EQUATIONS."
    assert result.typos == [sentence]
    assert {
        "type": "typo",
        "text": sentence,
        "cells": [[5, 8]],
        "symbols": [number["l"], number["n"]],
        "change": {"number": int(number["n"])},
    } in result.to_dict()["findings"]


def test_a_small_puzzle_is_said_to_be_weak_evidence():
    result = solekey.solve(numbered("bookkeeper#mississippi#committee#emmemz#possession")[0], lang="en")
    assert result.verdict == "probable"
    assert {"weak-evidence", "open-letter"} <= set(types(result))


def test_a_conflict_is_minimal():
    result = solekey.solve(CORNER, given="5=e 2=o", confirm=["cat@r1c1a"], reject="dog")
    assert only(result, "conflict").assertions == (Given("2", "o"), Word("cat", True, 0))
    assert types(solekey.solve(CORNER, confirm="too")) == ["word-does-not-fit"]


@pytest.mark.parametrize("strict", [False, True])
def test_a_hint_names_no_word_but_its_own(strict):
    hint = solekey.hint(CROSSWORD, strict=strict)
    assert hint.verdict == ("none" if strict else "probable")
    assert "oliodiricino" not in str(hint.to_dict()).lower()


def test_steps_take_the_easiest_entry():
    result = solekey.solve(ENGLISH, steps=True)
    known = dict(result.givens)
    for step in result.steps:
        assert re.fullmatch(step.pattern.replace("?", "."), step.word)
        assert set(step.pattern) - {"?"} <= set(known.values())
        assert not step.finds.keys() & known.keys()
        known |= step.finds
    assert known == result.solutions[0].key
    hint = solekey.hint(ENGLISH)
    assert (hint.steps, hint.solutions) == (result.steps[:1], [])
