"""`prove --certificate` replaces an older certificate, and nothing else."""

import pytest
from conftest import types

import solekey

MONEY = "SEND + MORE = MONEY"
NAMES = ["formula.cnf", "proof.drat", "solution.json"]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("beside_a_certificate", [False, True])
@pytest.mark.parametrize("name", NAMES)
def test_the_puzzle_being_read_is_not_overwritten(cli, tmp_path, name, beside_a_certificate):
    if beside_a_certificate:
        solekey.prove("TO + GO = OUT", certificate=tmp_path)
    (tmp_path / name).write_text(MONEY)
    before = contents(tmp_path)
    code, _, err = cli("prove", tmp_path / name, "--certificate", tmp_path)
    assert code == 2 and "no part of a certificate" in err and name in err
    assert contents(tmp_path) == before


def test_an_exported_formula_is_no_certificate(tmp_path):
    solekey.save(tmp_path / "formula.cnf", solekey.export(MONEY, "dimacs"))
    with pytest.raises(solekey.PuzzleError, match="no part of a certificate"):
        solekey.prove(MONEY, certificate=tmp_path)


def test_an_older_certificate_is_replaced_and_its_neighbours_stay(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    solekey.prove("TO + GO = OUT", certificate=tmp_path)
    solekey.prove(MONEY, certificate=tmp_path)
    assert solekey.audit(tmp_path).solutions[0].key["s"] == 9
    assert (tmp_path / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize(
    ("puzzle", "options"),
    [("TWO + TWO = FOUR", {}), (f"answer: s=8\n{MONEY}", {}), (MONEY, {"timeout": 1e-9})],
    ids=["multiple", "another answer", "undecided"],
)
def test_a_failed_proof_leaves_no_older_certificate(tmp_path, puzzle, options):
    (tmp_path / "notes.txt").write_text("mine")
    solekey.prove("TO + GO = OUT", certificate=tmp_path)
    result = solekey.prove(puzzle, certificate=tmp_path, **options)
    assert not result.passed and "certificate-removed" in types(result)
    assert contents(tmp_path) == {"notes.txt": b"mine"}


def test_a_read_only_certificate_stays_whole(tmp_path):
    solekey.prove("TO + GO = OUT", certificate=tmp_path)
    (tmp_path / "formula.cnf").chmod(0o444)
    before = contents(tmp_path)
    with pytest.raises(solekey.PuzzleError, match="read-only"):
        solekey.prove(MONEY, certificate=tmp_path)
    assert contents(tmp_path) == before
