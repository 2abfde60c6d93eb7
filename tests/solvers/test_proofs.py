import json
import random
import re
from functools import partial

import cvc5
import dratify
import pytest
from conftest import SAMPLES
from oracle import DIGITS, RandomCodeword, RandomCryptarithm, Towers
from pysat.formula import CNF
from pysat.solvers import Glucose4

import solekey

MONEY = "SEND + MORE = MONEY"
CODEWORD = SAMPLES / "forms" / "header-lines.txt"
FILLED = SAMPLES / "filled-grid.txt"


def mapped(dimacs):
    return {
        int(variable): (symbol, value)
        for symbol, value, variable in re.findall(r"^c map (\S+)=(\S+) (\d+)$", dimacs, re.M)
    }


def dimacs_models(dimacs, drop_last=False):
    names, clauses, found = mapped(dimacs), CNF(from_string=dimacs).clauses, []
    with Glucose4(bootstrap_with=clauses[: len(clauses) - drop_last]) as solver:
        while solver.solve():
            true = [literal for literal in solver.get_model() if literal in names]
            found.append(dict(names[literal] for literal in true))
            assert len(found[-1]) == len(true)
            solver.add_clause([-literal for literal in true])
    return found


def smt_models(text):
    terms = cvc5.TermManager()
    solver = cvc5.Solver(terms)
    solver.setOption("incremental", "true")
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, text.rpartition("(check-sat)")[0], "puzzle")
    while not (command := parser.nextCommand()).isNull():
        assert "error" not in command.invoke(solver, parser.getSymbolManager())
    declared = {term.getSymbol(): term for term in parser.getSymbolManager().getDeclaredTerms()}
    shown = re.search(r"\(get-value \((.*)\)\)", text)[1].split()
    while solver.checkSat().isSat():
        values = {name: solver.getValue(declared[name]) for name in shown}
        yield {name: value.toPythonObj() for name, value in values.items()}
        differs = [terms.mkTerm(cvc5.Kind.DISTINCT, declared[name], value) for name, value in values.items()]
        solver.assertFormula(terms.mkTerm(cvc5.Kind.OR, *differs, terms.mkFalse()))


def exported(make, count):
    """Puzzles with their solutions. Each has a few, except every sixth, which has none."""
    cases, rng = [], random.Random("export")
    while len(cases) < count:
        puzzle = make(rng)
        expected = sorted(puzzle.solutions())
        if len(expected) < 20 and bool(expected) != (len(cases) % 6 == 5):
            cases.append((puzzle, expected))
    return cases


class SmallBase(RandomCryptarithm):
    """cvc5 is slow on larger ones."""

    bases = linear_bases = (2, 3, 4)


@pytest.mark.parametrize(
    ("make", "count"),
    [(RandomCryptarithm, 36), (partial(RandomCryptarithm, linear=True), 18), (Towers, 6)],
    ids=["mixed", "sums", "towers"],
)
def test_glucose_agrees_on_exported_cryptarithms(make, count):
    for puzzle, expected in exported(make, count):
        dimacs = solekey.export(puzzle.text, "dimacs", **puzzle.options)
        models = dimacs_models(dimacs)
        assert sorted("".join(DIGITS[int(d)] for d in key.values()) for key in models) == expected, puzzle.text
        assert f"c p show {' '.join(map(str, mapped(dimacs)))} 0\n" in dimacs


@pytest.mark.parametrize("linear", [False, True])
def test_cvc5_agrees_on_exported_cryptarithms(linear):
    for puzzle, expected in exported(partial(SmallBase, linear=linear), 12 if linear else 24):
        models = smt_models(solekey.export(puzzle.text, "smt2", **puzzle.options))
        assert sorted("".join(DIGITS[d] for d in key.values()) for key in models) == expected, puzzle.text


def test_other_solvers_agree_on_exported_codewords(file):
    for i, (puzzle, expected) in enumerate(exported(RandomCodeword, 12)):
        options = {"words": file("\n".join(sorted(puzzle.words)), f"words{i}.txt"), **puzzle.options}
        models = dimacs_models(solekey.export(puzzle.text, "dimacs", **options))
        assert sorted("".join(key.values()) for key in models) == expected, puzzle.text
        models = smt_models(solekey.export(puzzle.text, "smt2", **options))
        assert {"".join(name[-1] for name, true in key.items() if true) for key in models} == set(expected), puzzle.text


def test_symbols_stay_text_in_smt():
    assert list(smt_models(solekey.export("Я + Я = ?; Я > 3", "smt2"))) == [{"u044f": 4, "blank1": 8}]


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
