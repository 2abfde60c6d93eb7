import pytest

import solekey
from solekey.vocabulary.languages import LANGUAGES
from solekey.vocabulary.regions import in_british
from solekey.vocabulary.setters_list import setters_list


def one(sort="codeword", **order):
    [made] = solekey.make(sort, **{"seed": 1, **order})
    return made


def test_british_spelling_has_rules_and_their_exceptions():
    pairs = {"colorize": "colourise", "centered": "centred", "traveler": "traveller", "cozy": "cosy"}
    assert {word: in_british(word) for word in pairs} == pairs
    assert all(in_british(word) == word for word in ["prize", "capsize", "humorous", "cluster", "laborious", "molten"])


def test_a_region_has_its_own_spelling_only():
    assert one(lang="en-GB", pattern="FLAVO..").words == ["flavour"]
    assert one(lang="en-US", pattern="THEAT..").words == ["theater"]
    assert one(lang="en-GB", pattern="THEAT..").words == ["theatre"]
    with pytest.raises(solekey.PuzzleError, match="no familiar word fits"):
        one(lang="en-US", pattern="FLAVOU.")


@pytest.mark.parametrize("lang", ["en-XX", "it-GB", "en-CA", "en-GB+en-US"])
def test_a_region_that_means_nothing_is_refused(lang):
    with pytest.raises(solekey.PuzzleError, match=r"region|en-GB or en-US"):
        one(lang=lang)


@pytest.mark.parametrize(
    "code, struck, kept",
    [
        ("en", "kinda ugh crore oriental dementia arthritis leukaemia scum subhuman", "academic lustre"),
        pytest.param("it", "coito sfiga orgia tumore razza stragi salma", "casa razzo", marks=pytest.mark.slow),
        pytest.param("de", "ausm emden demenz", "haus", marks=pytest.mark.slow),
        pytest.param("fi", "insta bluetooth", "talo", marks=pytest.mark.slow),
    ],
)
def test_words_are_struck_by_kind(code, struck, kept):
    words = setters_list(LANGUAGES[code]).zipf.keys()
    assert words.isdisjoint(struck.split()) and words >= set(kept.split())


def test_a_grid_has_one_word_of_a_family():
    stems = setters_list(LANGUAGES["en"]).stems
    assert stems["lazy"] == stems["laziness"] and stems["happy"] == stems["unhappily"] != stems["harp"]
    with pytest.raises(solekey.PuzzleError, match="No way was found"):
        one(pattern="LAZY####\n########\nLAZINES.")


def test_only_higher_grades_have_lively_words():
    lively = setters_list(LANGUAGES["en"]).lively
    assert lively.isdisjoint(one(grade=1).words) and not lively.isdisjoint(one(grade=4).words)


@pytest.mark.parametrize("sort", ["codeword", "sum", "multiplication"])
def test_the_words_of_an_earlier_file_or_a_list_are_avoided(sort, tmp_path):
    first = one(sort)
    (tmp_path / "old.txt").write_text(first.file)
    (tmp_path / "ban.txt").write_text("\n".join(first.words))
    for avoid in (tmp_path / "old.txt", [tmp_path / "ban.txt"], [first]):
        assert set(one(sort, avoid=avoid).words).isdisjoint(first.words)


def test_a_revised_codeword_keeps_most_of_its_words():
    old = one()
    new = one(revise=old, avoid=old.words[:2])
    assert set(new.words).isdisjoint(old.words[:2]) and len(set(new.words) & set(old.words)) >= len(old.words) - 8
    assert new.key == old.key and solekey.prove(new.file).passed
    assert one(revise=old, avoid=["aardvark"]).file == old.file


def test_an_italian_pattern_need_not_be_symmetric():
    result = solekey.prove(solekey.encode("CASA\n####\nMARE\n####", lang="it").text)
    assert result.puzzle.asymmetric_cells and "asymmetric" not in {finding.type for finding in result.findings}


def test_a_proof_notes_what_an_editor_would_query():
    grid = solekey.encode("BITCHES\n#######\nBITCHES\n#######", lang="en").text
    first, second = solekey.batch([grid, grid], "prove")
    assert first.passed and second.passed
    assert {"repeated-word", "asymmetric", "offensive-word"} <= {finding.type for finding in first.findings}
    assert "More than once in the grid: BITCHES." in first.notes
    assert [note for note in second.notes if note not in first.notes] == ["Also in puzzle: BITCHES."]
