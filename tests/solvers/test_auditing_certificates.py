import json
import shutil
import threading
import zipfile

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
        ("solution.json", "9567", "9568", "misstated"),
        ("solution.json", 'MONEY"', 'MONEY (base 16)"', "misstated"),
        ("solution.json", 'MONEY"', 'MONEY\\n# with leading zeros"', "misstated"),
        ("solution.json", '"puzzle": "', '"puzzle": "base: 16\\n', "misstated"),
        ("solution.json", '"kind"', '"verdict": "none", "kind"', "misstated"),
        ("solution.json", '"blanks": []', '"blanks": [1]', "misstated"),
        ("solution.json", '"givens": {}', '"givens": {"s": 9}', "other-formula"),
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
    assert (audited.passed, types(audited)) == (False, ["misstated", "other-words"])


def test_a_times_sign_is_spelt_one_way_and_the_first_releases_x_is_still_read(tmp_path):
    solekey.prove("A x BB = CC; A = 3; B = 2", certificate=tmp_path)
    path = tmp_path / "solution.json"
    statement = json.loads(path.read_bytes())
    assert statement["puzzle"].startswith("A × BB") and statement["text"].startswith("3 × 22")
    path.write_text(json.dumps(statement, ensure_ascii=False).replace("×", "x"))
    assert solekey.audit(tmp_path).passed


@pytest.mark.parametrize("release", ["first", "second"])
@pytest.mark.parametrize("kind", ["cryptarithm", "codeword"])
def test_the_certificates_of_both_releases(release, kind, file):
    words = file("cat\ncub\ndog\ncog\n", "w.txt")
    audited = solekey.audit(SAMPLES / "certificates" / f"{release}-{kind}.zip", words=words)
    assert audited.passed and audited.verdict == "unique"
    of_words = {"words": ["w.txt"], "allow": ["cow"], "confirm": ["cat@r1c1a"], "reject": ["cog", "cow"]}
    assert audited.rules == (of_words if kind == "codeword" else {"base": 6})


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("givens", {"1": "d"}),
        ("rules", {"lang": ["it"]}),
        ("rules", {"min_length": 4}),
        ("rules", {"alphabet": "abc"}),
        ("rejected", []),
        ("confirmed", ["dog"]),
        ("words", ["dog", "cog"]),
        ("unknown_words", ["cat"]),
    ],
)
def test_every_field_of_a_codewords_statement_is_checked(tmp_path, field, value):
    words = ["cat", "cub", "cog"]
    assert solekey.prove("1 2 3\n4 # #\n5 # #", words=words, given="2=a", reject="cog", certificate=tmp_path).passed
    path = tmp_path / "solution.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {field: value}))
    audited = solekey.audit(tmp_path, words=words)
    assert (audited.passed, types(audited)) == (False, ["misstated"])
    assert field in audited.faults[0]


def test_a_title_is_not_shown_since_nothing_checks_it(tmp_path):
    solekey.prove("1 2 3\n4 # #\n5 # #", words=["cat", "cub"], given="2=a", certificate=tmp_path)
    edit(tmp_path / "solution.json", '"puzzle": "', '"puzzle": "title: In “Welsh”\\n')
    audited = solekey.audit(tmp_path, words=["cat", "cub"])
    assert audited.passed and "Welsh" not in str(audited) + json.dumps(audited.to_dict()) + audited._repr_html_()


def test_a_field_that_stands_twice_is_an_error(folder):
    edit(folder / "solution.json", '"givens"', '"givens": {"s": 1}, "givens"')
    with pytest.raises(solekey.PuzzleError, match="damaged"):
        solekey.audit(folder)


def test_a_definition_that_is_deleted_proves_nothing(folder):
    """DRAT's rule RAT, with a careless deletion, once let this pass for a proof that there is no solution."""
    statement = json.loads((folder / "solution.json").read_bytes())
    del statement["text"]
    (folder / "solution.json").write_text(json.dumps(statement | {"key": None}))
    formula = solekey.export("SEND + MORE = MONEY", "dimacs")
    (folder / "formula.cnf").write_text(formula)
    x = solekey.cnf("SEND + MORE = MONEY").cnf.nv + 1
    y = x + 1
    (folder / "proof.drat").write_text(f"{x} 0\n{y} -{x} 0\nd {y} -{x} 0\n-{y} 0\n0\n")
    audited = solekey.audit(folder)
    assert (audited.passed, types(audited)) == (False, ["failed-proof"])


@pytest.mark.parametrize("inside", ["", "proof/"])
def test_a_zip_file(folder, cli, tmp_path_factory, inside):
    packed = tmp_path_factory.mktemp("zip") / "certificate.zip"
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in folder.iterdir():
            archive.write(path, inside + path.name)
            archive.writestr(f"__MACOSX/{inside}._{path.name}", "")
    code, out, _ = cli("audit", packed)
    assert code == 0 and "9567" in out
    packed.write_bytes(packed.read_bytes().replace(b"proof.drat", b"proof.text"))
    code, _, err = cli("audit", packed)
    assert code == 2 and "proof.drat" in err


def test_a_long_proof_tells_its_progress_and_can_be_stopped(folder):
    proof = folder / "proof.drat"
    # A lemma that is true of anything.
    proof.write_text("1 -1 0\n" * 5000 + proof.read_text())
    told, stop = [], threading.Event()
    assert solekey.audit(folder, progress=lambda done, total: told.append((done, total))).passed
    assert len(told) > 3 and told == sorted(told) and told[-1][0] < told[-1][1]
    audited = solekey.audit(folder, cancel=stop, progress=lambda done, total: done and stop.set())
    assert (audited.verdict, audited.passed, types(audited)) == ("undecided", None, ["cancelled"])
    assert types(solekey.audit(folder, timeout=1e-9)) == ["timed-out"]
