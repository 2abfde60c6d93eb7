"""How each language spells its words in a grid."""

import pytest

from solekey.vocabulary.languages import LANGUAGES, spell
from solekey.vocabulary.lexicon import Lexicon, open_shared_index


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
    dictionary = Lexicon(open_shared_index((LANGUAGES["en"],), (), ()))
    assert all(word in dictionary for word in ("colour", "color", "organise", "organize", "her", "cinema"))
