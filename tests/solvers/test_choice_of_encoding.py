"""Each encoding that can be asked for has the solutions that brute force finds, or is refused."""

import random

import pytest
from oracle import Choices, OtherRules, RandomCryptarithm
from oracle_runs import SEEDS, found, sampled
from pysat.solvers import Glucose4

import solekey

ENCODINGS = ["columns", "binary", "bits", "integers"]
SEND = "SEND + MORE = MONEY"


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("seed", sampled(SEEDS[: len(SEEDS) * 3 // 10]))
def test_an_encoding_has_the_oracles_solutions(encoding, seed):
    family = [RandomCryptarithm, OtherRules, Choices][seed % 3]
    puzzle = family(random.Random(f"encodings {seed}"))
    try:
        solutions = found(puzzle, encoding=encoding, solver="z3" if seed % 4 == 0 else None)
    except solekey.PuzzleError:
        assert encoding in ("columns", "binary")
        assert "turned into bits" in solekey.export(puzzle.text, "dimacs", **puzzle.options)
    else:
        assert solutions == sorted(puzzle.solutions()), puzzle.text


def test_each_encoding_is_another_formula():
    results = [solekey.solve(SEND, encoding=encoding, stats=True).to_dict() for encoding in ENCODINGS]
    assert [result["solver"] for result in results] == ["minisat22", "minisat22", "minisat22", "z3"]
    assert len({result["stats"]["clauses"] for result in results}) == len(ENCODINGS)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_certificate_is_sound_whatever_the_encoding(encoding, tmp_path):
    assert solekey.prove(SEND, encoding=encoding, certificate=tmp_path / "proof").passed
    assert solekey.audit(tmp_path / "proof").passed


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: solekey.solve("A ^ B = CD", encoding="columns"), "cannot express"),
        (lambda: solekey.prove("A ^ B = CD", encoding="binary"), "cannot express"),
        (lambda: solekey.count(SEND, encoding="integers", solver="glucose4"), "only for the solver z3"),
        (lambda: solekey.cnf(SEND, encoding="integers"), "has no clauses"),
        (lambda: solekey.export("A ^ B = CD", "dimacs", encoding="binary"), "cannot express"),
        (lambda: solekey.export(SEND, "smt2", encoding="bits"), "for dimacs"),
        (lambda: solekey.solve([[1, 2, 3]], encoding="bits"), "only a cryptarithm"),
        (lambda: solekey.solve(SEND, encoding="utf-8"), "must be columns or"),
    ],
)
def test_an_encoding_that_does_not_suit(call, message):
    with pytest.raises(solekey.PuzzleError, match=message):
        call()


def test_a_carry_can_be_assumed():
    encoding = solekey.cnf("A + B = CD")
    with Glucose4(bootstrap_with=encoding.cnf) as solver:
        assert solver.solve([encoding.variables["carry1", 1]])
        assert not solver.solve([encoding.variables["carry1", 0]])
    assert ("carry1", 0) in solekey.cnf("A + B = CD", encoding="binary").variables
