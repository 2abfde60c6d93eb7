import os
import pwd
import random
from importlib.metadata import version
from types import SimpleNamespace

import inputs
import pytest
from slow_cases import slow_after

import solekey
from solekey.vocabulary import sources
from solekey.vocabulary.languages import LANGUAGES
from solekey.vocabulary.lexicon import Lexicon, open_shared_index

# The 4 is in no entry.
CAT_AND_A_LONE_CELL = "1;2;3\n#;#;#\n4;#;#\n"


def dictionary(code):
    return Lexicon(open_shared_index((LANGUAGES[code],), (), ()))


def codeword(words):
    return inputs.numbered(["#".join(words.split())], random.Random(0))


@pytest.mark.parametrize(
    ("code", "words"),
    slow_after(
        2,
        [
            ("nl", "vrijheid eindelijk schrijven systeem natuurlijk maatschappij gebeuren"),
            ("nl", "vryheid eindelyk schryven systeem natuurlyk maatschappy gebeuren"),
            ("fi", "šakki šeriffi džonkki kissa sydän tietäjä ikkuna varjo pätevä toveri pizza"),
            ("fi", "sakki seriffi dzonkki kissa sydän tietäjä ikkuna varjo pätevä toveri pizza"),
            ("pt", "coraçao cabeça criança palavra trabalho dinheiro possivel momento"),
            ("pt", "coracao cabeca crianca palavra trabalho dinheiro possivel momento"),
        ],
    ),
)
def test_a_puzzle_is_solved_in_either_spelling(code, words):
    text, key = codeword(words)
    result = solekey.solve(text, lang=code, strict=True)
    assert [solution.key for solution in result.solutions[:1]] == [key]


def test_listed_allowed_and_rejected_words_have_both_spellings(file):
    def found(**options):
        return {solution.text for solution in solekey.solve("1 2 3 3 4\n", lang="fi", **options).solutions}

    assert found(words=file("šakki\n", "one.txt")) == {"šakki", "sakki"}
    assert found(words=file("ei\n", "two.txt"), allow="šakki") == {"šakki", "sakki"}
    assert found(words=file("šakki\ntakki\n", "three.txt"), reject="šakki") == {"takki"}
    assert found(words=file("šakki\n", "four.txt"), confirm="šakki") == {"šakki"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "typed", "in_grid"), [("pt", "coração", "coracao"), ("pt", "coração", "coraçao"), ("nl", "vrij", "vry")]
)
def test_a_confirmed_word_takes_the_spelling_that_fits(code, typed, in_grid):
    text, key = codeword(in_grid)
    result = solekey.solve(text, lang=code, confirm=typed)
    assert (result.verdict, result.solutions[0].key) == ("unique", key)


def test_english_has_ordinary_words_but_not_the_spell_checkers_names():
    english = dictionary("en")
    assert [word for word in ("ably", "ifs", "endmost", "yellowy") if word not in english] == []
    assert [word for word in ("jed", "jeds", "hsbc", "zr") if word in english] == []


def test_english_has_nouns_that_lack_a_plural_or_a_singular():
    english = dictionary("en")
    nouns = ("zaniness", "gleanings", "alms", "ninepins", "ska", "feta", "kilojoule", "razorblade")
    assert [word for word in nouns if word not in english] == []
    assert [word for word in ("zelma", "rufus", "upstair", "tomatoe") if word in english] == []


def test_a_dictionarys_identity_names_all_its_data():
    identity = dictionary("en").identity()
    for package in ("simplemma", "wordfreq", "pyspellchecker"):
        assert identity[package] == version(package)


@pytest.mark.parametrize("reinstalled", ["simplemma", "wordfreq", "spellchecker"])
def test_new_word_data_gets_a_new_index(reinstalled, tmp_path, monkeypatch):
    def find_spec(name):
        if not (tmp_path / name).exists():
            (tmp_path / name).touch()
        return SimpleNamespace(origin=tmp_path / name)

    origins = []
    monkeypatch.setattr(sources, "find_spec", find_spec)
    monkeypatch.setattr(sources, "cached", lambda name, origin, build: origins.append(origin))
    for _ in range(2):
        sources.built_in.__wrapped__(LANGUAGES["en"])
    os.utime(tmp_path / reinstalled, (1, 1))
    sources.built_in.__wrapped__(LANGUAGES["en"])
    assert origins[0] == origins[1] != origins[2]


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en+it", "it+en"])
def test_adding_a_language_unchecks_no_entry(lang):
    assert solekey.count("1 1 1\n", lang=lang).count < 26
    assert solekey.count("1 1 1\n", lang=lang, min_length=4).count == 26


@pytest.mark.parametrize("sieve", [True, False])
@pytest.mark.parametrize(("lang", "letters"), [("en", 26), ("es", 27), ("en+sv", 29)])
def test_an_unchecked_cell_takes_any_letter_of_the_language(lang, letters, sieve, file):
    options = {"words": file("cat\nattack\n", "words.txt"), "lang": lang, "sieve": sieve}
    assert solekey.count(CAT_AND_A_LONE_CELL, **options).count == letters - 3
    assert solekey.solve(CAT_AND_A_LONE_CELL, **options).verdict == "multiple"
    assert solekey.prove(CAT_AND_A_LONE_CELL, **options).verdict == "multiple"
    assert solekey.prove(CAT_AND_A_LONE_CELL + "answer: 1=c 2=a 3=t 4=k\n", **options).verdict == "multiple"


@pytest.mark.parametrize("sieve", [True, False])
def test_a_short_entry_takes_any_letters_of_the_language(sieve, file):
    words = file("casa\n", "words.txt")
    assert solekey.count("form: entries\n1 2 3 2\n4 5\n", words=words, lang="it", sieve=sieve).count == 23 * 22


def test_a_list_alone_says_where_its_alphabet_matters(file):
    words = file("cat\nattack\n", "words.txt")
    assert "No checked entry has 4, where only the list's 4 letters" in "".join(
        solekey.solve(CAT_AND_A_LONE_CELL, words=words).notes
    )
    assert "No checked entry" not in "".join(solekey.solve("1 2 3\n", words=words).notes)


def test_a_user_with_no_home_folder_does_without_the_cache(file, tmp_path, monkeypatch):
    def no_such_user(uid):
        raise KeyError(uid)

    for name in ("SOLEKEY_CACHE", "XDG_CACHE_HOME", "HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(pwd, "getpwuid", no_such_user)
    monkeypatch.chdir(tmp_path)
    words = file("cat\n" + "homeless\n" * 10_000, "words.txt")
    assert solekey.solve("1 2 3\n", words=words).solutions[0].text == "cat"
    assert list(tmp_path.iterdir()) == [words]
