"""Starters in the letters that English lacks."""

import re
from dataclasses import replace
from pathlib import Path
from string import ascii_lowercase

import pytest
from conftest import types
from drawn import page_of, saved, small_puzzle, starters_of
from font_source_sans_pro import font_directory
from rendering.fonts import BUNDLED
from slow_cases import slow_after

import solekey
from solekey.formats.draft import Draft
from solekey.model.sighting import UNREAD, SeenCell, Sighting
from solekey.vocabulary.languages import LANGUAGES

# Small enough for a cedilla to clear the line under it.
PRINT = {"letter_font": str(Path(font_directory, "SourceSansPro-Semibold.ttf")), "letter_height": 0.34}


def lettered(starters, code):
    """The small puzzle in other letters, with these as its starters; and its words."""
    puzzle = small_puzzle()
    letters = [*starters, *(letter for letter in LANGUAGES[code].alphabet if letter not in starters)]
    key = dict(zip(sorted(puzzle.key), letters))
    rows = ["".join(key.get(number, "#") for number in row) for row in puzzle.grid]
    words = re.findall(r"\w\w+", " ".join([*rows, *map("".join, zip(*rows))]))
    given = {number: letter for number, letter in key.items() if letter in starters}
    return replace(puzzle, starters=given, solution="\n".join(rows)), words


def in_fours(code):
    letters = "".join(letter for letter in LANGUAGES[code].alphabet if letter not in ascii_lowercase)
    return [(code, letters[start : start + 4]) for start in range(0, len(letters), 4)]


@pytest.mark.parametrize(
    ("code", "starters"),
    slow_after(1, [*(case for code in LANGUAGES for case in in_fours(code)), ("fi", "aosz"), ("es", "nc")]),
)
def test_every_letter_is_read(code, starters, file):
    puzzle, words = lettered(starters, code)
    result = solekey.prove(saved(page_of(puzzle, **PRINT)), lang=code, words=file("\n".join(words)))
    assert starters_of(result) == puzzle.starters
    assert result.reading["grid"] == puzzle.grid
    assert result.passed


def test_a_ring_that_touches_its_letter_does_not_lose_the_starter(file):
    puzzle, words = lettered("åeo", "sv")
    picture = saved(page_of(puzzle, letter_font=str(BUNDLED / "VeraBd.ttf"), letter_height=0.38))
    assert starters_of(solekey.solve(picture, lang="sv", words=file("\n".join(words)))) == puzzle.starters


def test_a_word_list_alone_tells_the_script(file):
    puzzle, words = lettered("нрж", "ru")
    result = solekey.solve(saved(page_of(puzzle, **PRINT)), words=file("\n".join(words)))
    assert starters_of(result) == puzzle.starters


@pytest.mark.slow
def test_a_starter_of_another_alphabet_is_not_dropped_unseen():
    puzzle = small_puzzle()
    number = min(puzzle.starters)
    picture = saved(page_of(replace(puzzle, starters=puzzle.starters | {number: "ю"}), **PRINT))
    result = solekey.prove(picture, lang="en")
    assert number not in starters_of(result)
    assert any(f"a starter for {number}, which cannot be read" in note for note in result.notes)
    assert [puzzle.grid[row - 1][column - 1] for row, column in result.reading["doubtful"]] == [number]
    assert not result.passed


def prove_seen(letters, lookalikes, file, also_fits="", **options):
    """A Swedish puzzle whose key strip shows Ä, which is seen as these letters."""
    puzzle, words = lettered("ä", "sv")
    words += [word.replace("ä", letter) for letter in also_fits for word in words]
    rows = [[SeenCell(((each, 1.0),), is_clear=True) if each else None for each in row] for row in puzzle.grid]
    key = (SeenCell(((min(puzzle.starters), 1.0),), True, letters, lookalikes),)
    draft = Draft(Sighting(tuple(map(tuple, rows)), key=key))
    return solekey.prove(draft, lang="sv", words=file("\n".join(words)), **options)


@pytest.mark.parametrize(
    ("letters", "lookalikes", "also_fits", "is_sure"),
    [("ä", "åa", "", True), ("a", "åä", "", False), (UNREAD, "åä", "", False), ("ä", "åa", "å", False)],
)
def test_the_words_choose_among_lookalikes(letters, lookalikes, also_fits, is_sure, file):
    result = prove_seen(letters, lookalikes, file, also_fits)
    assert list(starters_of(result).values()) == ["ä"]
    assert result.passed == is_sure
    assert bool(result.reading["doubtful"]) == ("unsure-starter" in types(result)) == (not is_sure)


@pytest.mark.parametrize("lookalikes", ["åä", ""])
def test_a_given_settles_an_unsure_starter(lookalikes, file):
    assert prove_seen(UNREAD, lookalikes, file, given=f"{min(small_puzzle().key)}=Ä").passed
