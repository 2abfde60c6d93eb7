import json
import re

import dratify
import pytest
from conftest import SAMPLES
from other_solvers import dimacs_models, mapped
from pysat.formula import CNF

import solekey

MONEY = "SEND + MORE = MONEY"
CODEWORD = SAMPLES / "forms" / "header-lines.txt"
FILLED = SAMPLES / "filled-grid.txt"


@pytest.mark.parametrize("puzzle", ["TO + GO = OUT", "A? * 7 = 91", "given: o=4\nTWO + TWO = FOUR", CODEWORD])
def test_certificates_check_and_tampered_ones_do_not(puzzle, tmp_path, file):
    words = "algorithm transform sovereign sequences artists reserve moments allowance preserve deserve momenta"
    folder = tmp_path / "proof"
    result = solekey.prove(puzzle, certificate=folder, words=file(words.replace(" ", "\n")))
    assert (result.passed, result.engine) == (True, "sat" if puzzle == CODEWORD else "z3")
    formula, proof = (folder / "formula.cnf").read_text(), (folder / "proof.drat").read_text()
    assert dratify.check_proof(dratify.parse_dimacs(formula), proof).ok

    (model,) = dimacs_models(formula, drop_last=True)
    assert "".join(model.values()) == result.solutions[0].spelling
    *others, last = CNF(from_string=formula).clauses
    assert dict(mapped(formula)[-literal] for literal in last) == model
    statement = json.loads((folder / "solution.json").read_text())
    assert statement["key"] == result.solutions[0].key
    assert ("dictionary" in statement) == (puzzle == CODEWORD)

    weakened = CNF(from_clauses=[*others, [-literal for literal in last]]).to_dimacs()
    assert not dratify.check_proof(dratify.parse_dimacs(weakened), proof).ok
    if puzzle != CODEWORD:
        # Unit propagation alone refutes the codeword's formula, which so needs no proof.
        assert not dratify.check_proof(dratify.parse_dimacs(formula), "0\n").ok


def test_a_proof_does_not_trust_the_sieve(monkeypatch):
    from solekey.solvers.sieves import linear as linear_sieve

    monkeypatch.setattr(linear_sieve, "with_givens", lambda block, equation: block[:1])
    assert solekey.solve("TWO + TWO = FOUR").verdict == "unique"
    result = solekey.prove("TWO + TWO = FOUR")
    assert (result.verdict, result.passed, len(result.solutions)) == ("multiple", False, 2)


def test_the_setters_gate(cli, file):
    made = solekey.encode(FILLED.read_text().replace("SEQUENCES", "SEQUENZES"), seed=1, solution=True).text
    unallowed = re.sub("allow: .*\n", "", made)
    code, out, _ = cli("prove", file(unallowed))
    assert code == 0
    assert "Not in the dictionary: SEQUENZES." in out and "Letters never used: B C D J K P W X Y." in out
    assert cli("prove", file(solekey.export(unallowed, "ipuz", solution=True)))[0] == 0
    assert cli("prove", SAMPLES / "forms" / "zipped.jpz")[0] == 0
    # The dictionary's own key is then a second solution.
    assert cli("prove", file(re.sub("given: .*\n", "", unallowed)))[0] == 1
    assert cli("prove", file(f"answer: SEND=9567\n{MONEY}"))[0] == 0
    code, out, _ = cli("prove", file(f"answer: s=8\n{MONEY}"))
    assert code == 1 and "not the answer in the file" in out
    assert cli("solve", file(f"answer: s=8\n{MONEY}"))[0] == 0


def test_a_sum_is_not_taken_for_a_power_with_the_same_parts():
    result = solekey.prove("A!^B! + (A - B) > 6; A = 3; B < 3")
    assert (result.verdict, result.passed) == ("multiple", False)
    assert {solution.spelling for solution in result.solutions} == {"31", "32"}
