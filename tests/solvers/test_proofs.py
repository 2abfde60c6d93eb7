import json
import random
import re

import dratify
import pytest
from conftest import SAMPLES
from numpy import base_repr
from other_solvers import dimacs_models, mapped
from pysat.formula import CNF

import solekey
from solekey.model.deadline import Deadline
from solekey.solvers import sharing
from solekey.solvers.digit_problem import DigitProblem
from solekey.solvers.driver import Search
from solekey.solvers.engines import sat_solver

MONEY = "SEND + MORE = MONEY"
CODEWORD = SAMPLES / "forms" / "header-lines.txt"
FILLED = SAMPLES / "filled-grid.txt"


@pytest.mark.parametrize(
    "puzzle", ["TO + GO = OUT", "A? * 7 = 91", "given: o=4\nTWO + TWO = FOUR", "A^B = 81; A > B", CODEWORD]
)
def test_certificates_check_and_tampered_ones_do_not(puzzle, tmp_path, file):
    words = "algorithm transform sovereign sequences artists reserve moments allowance preserve deserve momenta"
    folder = tmp_path / "proof"
    result = solekey.prove(puzzle, certificate=folder, words=file(words.replace(" ", "\n")))
    assert (result.passed, result.engine) == (True, "z3" if "^" in str(puzzle) else "sat")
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
    if "TWO" in str(puzzle):
        # Unit propagation alone may refute the others, which then need no proof.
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


@pytest.mark.parametrize(
    "puzzle", ["AB * C = DEFG", "TWO + TWO = FIVE; T < 5", "A^A = BB", "ABCDEF + GHIJK = LMNOPQ", "1 1 2\n"]
)
def test_none_comes_from_a_solver_and_has_a_certificate(puzzle, tmp_path, file):
    options = {"words": file("cat\ndog\n")} if "=" not in puzzle else {}
    folder = tmp_path / "proof"
    result = solekey.prove(puzzle, certificate=folder, **options)
    assert (result.verdict, result.passed) == ("none", False)
    assert result.engine != "sieve" and "refuted every key." in str(result)
    formula, proof = (folder / "formula.cnf").read_text(), (folder / "proof.drat").read_text()
    assert formula == solekey.export(puzzle, "dimacs", **options)
    assert dratify.check_proof(dratify.parse_dimacs(formula), proof).ok
    assert json.loads((folder / "solution.json").read_text())["key"] is None
    audited = solekey.audit(folder, **options)
    assert (audited.verdict, audited.passed) == ("none", True)


def test_a_false_none_from_the_sieve_is_overruled(monkeypatch):
    from solekey.solvers.sieves import linear as linear_sieve

    monkeypatch.setattr(linear_sieve, "with_givens", lambda block, equation: block[:0])
    assert solekey.count(MONEY).count == 0
    result = solekey.prove(MONEY)
    assert (result.verdict, result.passed, result.solutions[0].key["y"]) == ("unique", True, 2)


@pytest.mark.parametrize(("puzzle", "found"), [(MONEY, "this solution and no other"), ("AB + C = DEFG", "no solution")])
def test_a_proof_that_runs_out_says_what_the_sieve_established(puzzle, found, monkeypatch):
    def run_out(problem, deadline):
        deadline.hasten(0)
        deadline.check()

    monkeypatch.setattr(DigitProblem, "solver", run_out)
    result = solekey.prove(puzzle)
    assert (result.verdict, result.passed) == ("undecided", False)
    assert f"The sieve's search was complete and found {found}," in result.reason


@pytest.mark.parametrize("puzzle", [MONEY, "A^B = 81; A > B", SAMPLES.parent.parent / "puzzles" / "two-starters.csv"])
@pytest.mark.parametrize(("name", "engine", "told"), [("z3", "z3", "Z3"), ("glucose4", "sat", "Glucose 4")])
def test_the_solver_that_is_named_does_the_work(puzzle, name, engine, told):
    result = solekey.prove(puzzle, solver=name, stats=True)
    record = result.to_dict()
    assert (record["passed"], record["engine"], record["solver"]) == (True, engine, name)
    assert f"and {told} refuted every other" in str(result)
    assert record["stats"]["partial_keys"] == 0 < record["stats"]["variables"]


@pytest.mark.parametrize("name", ["z3", "minisat22"])
def test_a_named_solver_blames_the_clues_that_clash(name, file):
    assert "A > B" not in solekey.solve("A + B = 17; A > B; A < 5", solver=name).reason
    result = solekey.solve("1 2 3\n", words=file("cat\ndog\n"), given="1=c 2=o", strict=True, solver=name)
    assert (result.verdict, result.solver) == ("none", name)


def test_a_solver_that_cannot_be_stopped_is_refused(cli):
    code, _, err = cli("prove", MONEY, "--solver", "kissat404")
    assert code == 2 and "minisat22" in err and "cannot keep to a time limit" in err


def test_stats(cli):
    assert "stats" not in solekey.prove(MONEY).to_dict()
    stats = solekey.prove("AB * CD = EFGA; A < C; B = 8", stats=True, sieve=False).stats
    assert stats["conflicts"] > 0 and stats["clauses"] > stats["variables"] > 0
    assert stats["seconds"].keys() == {"encode", "solver", "check", "total"}
    for result in solekey.batch([MONEY, "TO + GO = OUT"], stats=True):
        assert result.stats["partial_keys"] > 0 == result.stats["clauses"]
    for arguments in (["count"], ["solve"], ["solve", "--all"], ["solve", "--csv"]):
        _, out, err = cli(*arguments, MONEY, "--stats")
        assert "Seconds: encode" in out + err and "Search by the sieve: 0 variables" in out + err


@pytest.mark.slow
@pytest.mark.parametrize("solver", [None, "z3", "minisat22"])
@pytest.mark.parametrize(
    ("puzzle", "verdict"),
    [(MONEY, "unique"), ("A + A = 8", "unique"), ("TWO + TWO = FOUR", "multiple"), ("AB * C = DEFG", "none")],
)
def test_workers_share_a_proof(puzzle, verdict, solver):
    result = solekey.prove(puzzle, jobs=2, solver=solver)
    assert (result.verdict, len(result.solutions)) == (verdict, ["none", "unique", "multiple"].index(verdict))


@pytest.mark.parametrize("solver", ["z3", "minisat22"])
def test_the_shares_of_a_proof_cover_every_key(solver):
    puzzle = solekey.solve("A + B + C = D", base=5, leading_zeros=True, shared_digits=True).puzzle
    problem = DigitProblem(puzzle, False, solver)
    answers = sharing._search(problem, [], 125, Deadline(), range(125))
    keys = [key for answer in answers for key in answer.keys]
    assert sorted(keys) == sorted(Search(DigitProblem(puzzle), Deadline()).first(100))
    assert len(keys) == 35


@pytest.mark.parametrize("terms", [12, 16], ids=["in columns", "in binary"])
@pytest.mark.parametrize("seed", range(5))
def test_splitting_a_long_sum_loses_no_solution_and_no_blame(seed, terms, monkeypatch):
    monkeypatch.setattr(sat_solver, "_CONFLICTS_BEFORE_SPLITTING", 1)
    rng = random.Random(seed)
    numbers = [rng.randrange(6, 36) for _ in range(terms)]
    *words, total = ["".join("ABCDEF"[int(digit)] for digit in base_repr(n, 6)) for n in [*numbers, sum(numbers)]]
    text = f"{' + '.join(words)} = {total}"
    expected = set(solekey.solutions(text, base=6))
    assert expected and set(solekey.solutions(text, base=6, solver="minisat22")) == expected
    used = {solution.key[total[0].lower()] for solution in expected}
    given = {total[0]: min(set(range(1, 6)) - used)}
    by_sieve, by_solver = (solekey.solve(text, base=6, given=given, solver=name) for name in (None, "minisat22"))
    assert (by_solver.verdict, by_solver.reason) == ("none", by_sieve.reason)


def test_a_sum_beside_a_clue_that_always_holds_keeps_its_share_of_the_blame():
    by_sieve, by_z3 = (solekey.solve("A + B = C; A > 0", given="a=9", solver=name) for name in (None, "z3"))
    assert "A + B = C" in by_z3.reason
    assert by_z3.reason == by_sieve.reason


def test_stats_count_the_search_of_a_codeword(file):
    stats = solekey.solve("1 2 3\n", words=file("cat\ndog\n"), stats=True).stats
    assert stats["partial_keys"] > 0 and "sieve" in stats["seconds"]
