"""Codewords: best fits, the order of solutions, and the choice of language."""

import random
import re

import inputs
import pytest
from conftest import PUZZLES
from wordfreq import top_n_list

import solekey
from solekey.solvers.ranking import language as choosing
from solekey.vocabulary.languages import LANGUAGES, spell
from solekey.vocabulary.lexicon import Lexicon, open_shared_index

CROSSWORD = PUZZLES / "crossword.csv"
ITALIAN = """uva#vagito#s tirrenica#ha #noir#os#pos #a##ss##sr#s acciaccatura #conterranei
pescivendolo o#colonie#el chanel#era#a oa#t#ap#age# #lord#gn#hit oliodiricino""".split()  # noqa: SIM905
SPARSE = """doodlesacks o###i#w###t urban#imply g###u#f###l helix#twice ##y#####n## temps#vicky ##p#####u##
rehab#forth""".split()  # noqa: SIM905
CORNER = "1;2;3\n4;#;#\n5;#;#\n"


@pytest.mark.parametrize("givens", [True, False])
def test_the_reference_puzzle_needs_no_options(givens):
    text = CROSSWORD.read_text()
    result = solekey.solve(text if givens else re.sub(r"\((\d),'.'\)", r"\1", text))
    assert (result.verdict, result.lang, result.solutions[0].text.split()) == ("probable", "it", ITALIAN)
    assert "oliodiricino" in result.solutions[0].unknown_words


def test_a_grid_that_misleads_the_beam_gets_its_best_fit():
    text, key = inputs.numbered(SPARSE, random.Random(0))
    result = solekey.solve(text)
    assert (result.verdict, result.solutions[0].key) == ("probable", key)
    assert solekey.solve(text, strict=True).findings[0].words == ("doodlesacks",)


def test_a_puzzle_in_the_second_language_waits_for_no_second_look(monkeypatch):
    monkeypatch.delattr(choosing, "second_look")
    assert solekey.solve(CROSSWORD).lang == "it"


def test_none_says_how_many_unknown_words_were_proved(file):
    result = solekey.solve("form: entries\n1 2 3 4\n2 1 4 3\n4 3 2 1\n", words=file("stop\n"))
    assert result.verdict == "none"
    assert result.findings[0].fewest_unknown == 2


def test_a_rival_that_needs_an_unknown_word_is_shown(file):
    words = file("cat;50\ncob;1\n" + "".join(f"{a}{b}{a};100\n" for a in "ct" for b in "aou"), "words.txt")
    result = solekey.solve("given: 1=c 2=a 3=t\n" + CORNER, words=words)
    assert result.verdict == "unique"
    assert result.rivals
    for rival in result.rivals:
        assert rival.unknown_words == (rival.words[1],)


def test_solutions_come_likeliest_first(file):
    words = file("jag;10\nbrat;90\njab;50\ngrat;1\n", "words.txt")
    for sieve in (True, False):
        result = solekey.solve("1 2 3\n4 5 2 6\n", words=words, sieve=sieve)
        assert [solution.words for solution in result.solutions] == [["jag", "brat"], ["jab", "grat"]]


def test_unchecked_entries_count_as_evidence():
    result = solekey.solve("given: 1=o\nform: entries\n1 2\n", lang="en", min_length=3)
    assert (result.count, result.solutions[0].words) == (25, ["of"])


def test_the_likeliest_of_very_many_solutions_is_found():
    assert solekey.solve("1 2 3\n").solutions[0].words == ["the"]


def test_a_confirmed_word_finds_its_place_in_a_best_fit():
    result = solekey.solve(CROSSWORD, confirm="Olio di ricino")
    assert result.solutions[0].text.split() == ITALIAN
    assert "oliodiricino" not in result.solutions[0].unknown_words


@pytest.mark.slow
@pytest.mark.parametrize("code", LANGUAGES)
def test_each_language(code):
    language = LANGUAGES[code]
    rng = random.Random(code)
    dictionary = Lexicon(open_shared_index((language,), (), ()))
    commonest = [spell(word, [language]) for word in top_n_list(code, 200) if word.isalpha()]
    assert [w for w in commonest if len(w) > 1 and set(w) <= set(language.alphabet) and w not in dictionary] == []
    rows = next(inputs.sound_grids(code, rng))
    text, key = inputs.numbered(rows, rng)
    with inputs.withheld(code, rng.sample([word for word in inputs.entries(rows) if len(word) > 3], 2)):
        result = solekey.solve(text, lang=code)
    assert result.verdict == "probable"
    found = result.solutions[0].key
    assert sum(found[number] != letter for number, letter in key.items()) <= 1


def test_the_locales_language_is_tried(monkeypatch):
    rng = random.Random(0)
    text, key = inputs.numbered(inputs.filled_grid(inputs.common_words("nl", 8000), rng), rng)
    monkeypatch.setenv("LC_ALL", "nl_NL.UTF-8")
    result = solekey.solve(text)
    assert (result.lang, result.solutions[0].key) == ("nl", key)


def test_an_own_list_brings_its_alphabet(file):
    letters = [chr(0x3041 + i) for i in range(80)]
    words = file("\n".join(a + b for a, b in zip(letters, letters[1:])) + "\nżółw\n", "words.txt")  # noqa: RUF007
    assert solekey.solve("1 2 3 4\n", words=words).solutions[0].words == ["żółw"]
    assert solekey.count("form: entries\n1 2\n2 3\n", words=words).count == 78


def test_languages_and_lists_make_a_union(file):
    def count(**options):
        return solekey.count("1 2 2 1\n", min_length=2, **options).count

    assert max(count(lang="en"), count(lang="it")) < count(lang=["en", "it"]) < count(lang="en") + count(lang="it")
    assert count(lang="en", add_words=file("noon\nqzzq\n")) == count(lang="en") + 1
