import random
import re

import inputs
import pytest
from conftest import PUZZLES
from wordfreq import top_n_list

import solekey
from solekey.vocabulary.languages import LANGUAGES, spell
from solekey.vocabulary.lexicon import Lexicon, open_shelf

CROSSWORD, ENGLISH = PUZZLES / "crossword.csv", PUZZLES / "two-starters.csv"
ITALIAN = """uva#vagito#s tirrenica#ha #noir#os#pos #a##ss##sr#s acciaccatura #conterranei
pescivendolo o#colonie#el chanel#era#a oa#t#ap#age# #lord#gn#hit oliodiricino""".split()  # noqa: SIM905
CORNER = "1;2;3\n4;#;#\n5;#;#\n"


@pytest.fixture(scope="module")
def rows():
    return solekey.solve(ENGLISH).solutions[0].text.split()


def puzzle_of(rows, *changes):
    text = "\n".join(rows)
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return inputs.numbered(text.split(), random.Random(0))


@pytest.mark.parametrize("givens", [True, False])
def test_the_reference_puzzle_needs_no_options(givens):
    text = CROSSWORD.read_text()
    result = solekey.solve(text if givens else re.sub(r"\((\d),'.'\)", r"\1", text))
    assert (result.verdict, result.lang, result.solutions[0].text.split()) == ("probable", "it", ITALIAN)
    assert "oliodiricino" in result.solutions[0].unknown_words


@pytest.mark.parametrize("sieve", [True, False])
@pytest.mark.parametrize("option", ["confirm", "allow"])
def test_vouching_for_the_unknown_words_gives_a_proof(option, sieve):
    guess = solekey.solve(CROSSWORD)
    words = re.findall(r"--allow (\w+)", guess.notes[-1])
    result = solekey.solve(CROSSWORD, lang="it", sieve=sieve, **{option: words})
    assert (result.verdict, result.solutions[0].text.split()) == ("unique", ITALIAN)


def test_strict_makes_no_guess():
    result = solekey.solve(CROSSWORD, strict=True)
    assert (result.verdict, result.solutions, result.lang) == ("none", [], "it")
    assert "--allow oliodiricino" in result.reason


def test_noise_and_the_wrong_language_get_advice(rows):
    rng = random.Random(1)
    noise = "\n".join(";".join("#" if c == "#" else str(rng.randint(1, 26)) for c in row) for row in rows)
    for result in (solekey.solve(noise), solekey.solve(CROSSWORD, lang="en")):
        assert (result.verdict, result.solutions) == ("none", [])
        assert "--lang" in result.reason


def test_a_wrong_given_is_named(rows):
    text, key = puzzle_of(rows)
    number = next(n for n, letter in key.items() if letter == "m")
    result = solekey.solve(text, given={number: "b"})
    assert (result.verdict, result.solutions[0].key) == ("probable", key)
    assert f"The given {number}=B is in doubt: this grid has {number}=M." in result.notes
    assert f"no key with {number}=B." in solekey.solve(text, given={number: "b"}, strict=True).reason


def test_a_typo_is_located(rows):
    text, key = puzzle_of(rows, ("equations", "equatiols"))
    number = {letter: n for n, letter in key.items()}
    assert solekey.solve(text).typos == [
        f"row 5, column 8: {number['n']} instead of {number['l']} would make EQUATIONS"
    ]


def test_a_rival_that_needs_an_unknown_word_is_shown(file):
    words = file("cat;50\ncob;1\n" + "".join(f"{a}{b}{a};100\n" for a in "ct" for b in "aou"), "words.txt")
    result = solekey.solve("given: 1=c 2=a 3=t\n" + CORNER, words=words)
    assert result.verdict == "unique"
    assert [rival.unknown_words for rival in result.rivals] == [(rival.words[1],) for rival in result.rivals] != []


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


def test_a_small_puzzle_is_said_to_be_weak_evidence():
    text, _ = puzzle_of(["bookkeeper#mississippi#committee#emmemz#possession"])
    result = solekey.solve(text, lang="en")
    assert result.verdict == "probable"
    assert any("weak evidence" in note for note in result.notes)
    assert result.open_letters


def test_a_clash_is_minimal_and_in_the_users_terms():
    result = solekey.solve(CORNER, given="5=e 2=o", confirm=["cat@r1c1a"], reject="dog")
    assert result.reason == "These cannot all hold: 2=O and confirmed CAT (row 1, column 1, across)."
    assert "does not fit" in solekey.solve(CORNER, confirm="too").reason


def test_a_confirmed_word_finds_its_place_in_a_best_fit():
    result = solekey.solve(CROSSWORD, confirm="Olio di ricino")
    assert result.solutions[0].text.split() == ITALIAN
    assert "oliodiricino" not in result.solutions[0].unknown_words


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


@pytest.mark.parametrize("code", LANGUAGES)
def test_each_language(code):
    language, rng = LANGUAGES[code], random.Random(code)
    dictionary = Lexicon(open_shelf((language,), (), ()))
    commonest = [spell(word, [language]) for word in top_n_list(code, 200) if word.isalpha()]
    assert [w for w in commonest if len(w) > 1 and set(w) <= set(language.alphabet) and w not in dictionary] == []
    rows = next(inputs.sound_grids(code, rng))
    text, key = inputs.numbered(rows, rng)
    with inputs.withheld(code, rng.sample([word for word in inputs.entries(rows) if len(word) > 3], 2)):
        result = solekey.solve(text, lang=code)
    assert result.verdict == "probable"
    found = result.solutions[0].key
    assert sum(found[number] != letter for number, letter in key.items()) <= 1


@pytest.mark.parametrize(
    ("code", "word", "spelt"),
    [
        ("it", "caffè", "caffe"),
        ("es", "cañón", "cañon"),
        ("de", "größe", "groesse"),
        ("sv", "låné", "låne"),
        ("ru", "ёжий", "ежий"),
    ],
)
def test_accents(code, word, spelt):
    assert spell(word, [LANGUAGES[code]]) == spelt


def test_both_english_spellings_are_known():
    dictionary = Lexicon(open_shelf((LANGUAGES["en"],), (), ()))
    assert all(word in dictionary for word in ("colour", "color", "organise", "organize", "her", "cinema"))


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
