import pytest

from solekey import PuzzleError
from solekey.formats.decoding import decode

RUSSIAN = [
    "УДАЧА + ТРУД = УСПЕХ\n",
    "Saturday\nbase: 11\nДВА x ДВА = ЧЕТЫРЕ; prime(ДА)  # from a book\n",
    "Puzzle 1: А + Б = В\n",
    "lang: ru\n1;2;3\n4;x;x\ngiven: 1=к 2=о\n",
    "Monday\n1=к;2;3\n4;#;#\n",
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["ABCD × 4 = DCBA\r", "ÉTÉ + ÉTÉ = MER", "A + É = B", "1 2 3\n1=é\n2=t", "à\ncafé\n"])
def test_usual_encodings_need_no_name(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("charset", ["windows-1251", "koi8-r"])
@pytest.mark.parametrize("text", RUSSIAN)
def test_another_code_page_must_be_named(text, charset):
    assert decode(text.encode(charset), charset) == text
    with pytest.raises(PuzzleError, match=r"several alphabets"):
        decode(text.encode(charset))


def test_a_byte_order_mark_outranks_the_charset():
    assert decode("ДА".encode("utf-16"), "cp1251") == "ДА"


@pytest.mark.parametrize(
    ("charset", "message"), [("klingon", "no charset"), ("hex", "no charset"), ("utf-8", "not a text file in utf-8")]
)
def test_a_wrong_charset(charset, message):
    with pytest.raises(PuzzleError, match=message):
        decode(b"caf\xe9", charset)
