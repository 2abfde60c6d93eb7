"""The checker against brute force, and against a second checker."""

import random
from itertools import product

import dratify
import pytest
from oracle_runs import sampled

from solekey.encoders.cnf import bare_dimacs, clause_line
from solekey.model.deadline import Deadline
from solekey.solvers.engines.proof_checker import refutes
from solekey.solvers.engines.sat_solver import refutation

VARIABLES = 8


def random_clause(rng, length, variables=VARIABLES):
    return [rng.choice([-1, 1]) * rng.randint(1, variables) for _ in range(length)]


def has_model(clauses):
    for signs in product([-1, 1], repeat=VARIABLES):
        true = {sign * variable for variable, sign in enumerate(signs, 1)}
        if all(true.intersection(clause) for clause in clauses):
            return True
    return False


def last_with_a_model(rng):
    """A formula that has a model, and a clause that takes the last away."""
    clauses = []
    while has_model([*clauses, clause := random_clause(rng, 3)]):
        clauses.append(clause)
    return clauses, clause


@pytest.mark.parametrize("seed", sampled(range(40)))
def test_no_false_proof_of_a_formula_with_a_model_passes(seed):
    rng = random.Random(seed)
    clauses, last = last_with_a_model(rng)
    # The best forgery is the true proof of a formula that is one clause away.
    near = refutation([*clauses, last], Deadline())
    assert not refutes(near, clauses, Deadline())
    assert not refutes([clause_line(last), *near], clauses, Deadline())
    # Then random lines, with deletions and new variables. Those that are true stay, for later ones to build on.
    lines = []
    for _ in range(40):
        lemma = random_clause(rng, rng.randint(1, 2), VARIABLES + 2)
        lines.append(rng.choice([clause_line(lemma), f"d {clause_line(rng.choice(clauses))}"]))
        assert not refutes([*lines, "0"], clauses, Deadline())
        if not lines[-1].startswith("d") and has_model([*clauses, *([-literal] for literal in lemma)]):
            lines.pop()


@pytest.mark.parametrize("seed", sampled(range(20)))
def test_a_true_proof_passes_both_checkers_and_its_start_neither(seed):
    rng = random.Random(seed)
    clauses = [random_clause(rng, 3, 90) for _ in range(540)]
    clauses = [clause for clause in clauses if len({abs(literal) for literal in clause}) == 3]
    proof = refutation(clauses, Deadline())
    second = dratify.parse_dimacs(bare_dimacs(90, clauses))
    assert refutes(proof, clauses, Deadline()) and dratify.check_proof(second, "\n".join(proof)).ok
    start = [*proof[:3], "0"]
    assert not refutes(start, clauses, Deadline()) and not dratify.check_proof(second, "\n".join(start)).ok


@pytest.mark.parametrize("line", ["2000000000 0", "99999999999999999999 0", "1 0 0", "1", "1.0 0"])
def test_a_line_that_is_no_lemma_fails(line):
    clauses = [[1, 2], [1, -2], [-1, 2], [-1, -2]]
    assert refutes(["1 0", "0"], clauses, Deadline())
    assert not refutes([line, "1 0", "0"], clauses, Deadline())
