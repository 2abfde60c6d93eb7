import json
import shutil

import pytest
from conftest import SAMPLES, types

import solekey

WORDS = [
    "algorithm",
    "transform",
    "sovereign",
    "sequences",
    "artists",
    "reserve",
    "moments",
    "allowance",
    "preserve",
    "deserve",
    "momenta",
]
CODEWORD = SAMPLES / "forms" / "header-lines.txt"
BARRED = json.dumps(
    {
        "kind": ["http://crosswordnexus.com/ipuz/coded#1"],
        "puzzle": [[{"cell": 1, "style": {"barred": "R"}}, 2, 2], [3, "#", "#"]],
        "solekey:options": {"confirm": ["oo@r1c2a", "at@r1c1d"]},
    }
)
DRAWN = "  SEE\nx  SO\n-----\n EMOO\nMESS\n-----\nMIMEO"


@pytest.mark.parametrize(
    "puzzle",
    ["TO + GO = OUT", "A? * 7 = 91", "given: o=4\nTWO + TWO = FOUR", "base: 6\nFEE^2 = FARES", DRAWN, CODEWORD, BARRED],
    ids=range(7),
)
def test_what_prove_certifies_is_sound(puzzle, tmp_path):
    proved = solekey.prove(puzzle, certificate=tmp_path, words=WORDS)
    audited = solekey.audit(tmp_path, words=WORDS)
    assert (audited.passed, types(audited)) == (True, ["sound-certificate"])
    assert audited.solutions[0].key == proved.solutions[0].key


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new, 1))


@pytest.fixture
def folder(tmp_path):
    solekey.prove("SEND + MORE = MONEY", certificate=tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    ("name", "old", "new", "fault"),
    [
        ("solution.json", '"s": 9', '"s": 8', "not-a-solution"),
        ("solution.json", "9567", "9568", "not-a-solution"),
        # With leading zeros the key is still a solution, and no longer the only one.
        ("solution.json", '"leading_zeros": false', '"leading_zeros": true', "other-formula"),
        ("formula.cnf", " 0\n-", " 0\n1 0\n-", "other-formula"),
        ("formula.cnf", "c map s=9", "c map q=9", "other-formula"),
    ],
)
def test_a_changed_certificate_is_not_sound(folder, cli, name, old, new, fault):
    edit(folder / name, old, new)
    assert (solekey.audit(folder).passed, types(solekey.audit(folder))) == (False, [fault])
    assert cli("audit", folder)[0] == 1


@pytest.mark.parametrize("proof", ["0\n", "", "hello\n"])
def test_a_proof_that_proves_nothing(folder, proof):
    (folder / "proof.drat").write_text(proof)
    assert types(solekey.audit(folder)) == ["failed-proof"]


@pytest.mark.parametrize("line_end", ["\r", "\f", "\x85", "\u2028"])
def test_clauses_inside_a_comment_prove_nothing(folder, line_end):
    formula = folder / "formula.cnf"
    formula.write_bytes(f"c note{line_end}1 0 -1 0\n".encode() + formula.read_bytes())
    (folder / "proof.drat").write_text("0\n")
    assert types(solekey.audit(folder)) == ["failed-proof"]


@pytest.mark.parametrize("text", ["", "[]", '{"kind": "os"}', '{"kind": "codeword", "puzzle": 1}', None])
def test_what_is_no_certificate_is_an_error(folder, cli, text):
    (folder / "solution.json").unlink()
    if text is not None:
        (folder / "solution.json").write_text(text)
    code, _, err = cli("audit", folder)
    assert code == 2 and "solution.json" in err


def test_a_certificate_of_the_first_release(tmp_path):
    shutil.copytree(SAMPLES / "first-release-certificate", tmp_path, dirs_exist_ok=True)
    assert solekey.audit(tmp_path).passed
    # Without the version's name, a formula that is false whatever the puzzle must still fail.
    header = [line for line in (tmp_path / "formula.cnf").read_text().split("\n") if line.startswith("c map")]
    last = (tmp_path / "formula.cnf").read_text().split("\n")[-2]
    (tmp_path / "formula.cnf").write_text("\n".join([*header, "p cnf 40 3", "1 0", "-1 0", last, ""]))
    (tmp_path / "proof.drat").write_text("0\n")
    assert types(solekey.audit(tmp_path)) == ["other-formula"]


def test_other_words_are_pointed_out(tmp_path):
    solekey.prove("1 2 3\n4 # #\n5 # #", words=["cat", "cub"], given="2=a", certificate=tmp_path)
    audited = solekey.audit(tmp_path)
    assert (audited.passed, types(audited)) == (False, ["other-formula", "other-words"])


def test_a_times_sign_is_spelt_one_way_and_the_first_releases_x_is_still_read(tmp_path):
    solekey.prove("A x BB = CC; A = 3; B = 2", certificate=tmp_path)
    path = tmp_path / "solution.json"
    statement = json.loads(path.read_bytes())
    assert statement["puzzle"].startswith("A × BB") and statement["text"].startswith("3 × 22")
    path.write_text(json.dumps(statement, ensure_ascii=False).replace("×", "x"))
    assert solekey.audit(tmp_path).passed
