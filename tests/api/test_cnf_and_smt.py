import pytest
import z3
from pysat.solvers import Glucose4

import solekey

TWO = "TWO + TWO = FOUR"


@pytest.mark.parametrize(
    ("puzzle", "options"),
    [(TWO, {}), ("A? + 1 = B0", {"base": 12}), ("1 2 3\n4 # #\n5 # #", {"words": ["cat", "cub", "dog"]})],
)
def test_the_models_of_the_clauses_are_the_solutions(puzzle, options):
    encoding = solekey.cnf(puzzle, **options)
    found = set()
    with Glucose4(bootstrap_with=encoding.cnf) as solver:
        while solver.solve():
            found.add(encoding.solution(model := solver.get_model()))
            solver.add_clause([-variable for variable in encoding.variables.values() if variable in model])
    assert found == set(solekey.solutions(puzzle, **options)) != set()


def test_a_constraint_added_to_the_integers():
    encoding = solekey.smt(TWO, given="f=1")
    solver = z3.Solver()
    solver.add(*encoding.assertions, encoding.variables["t"] == encoding.variables["o"] + 1)
    found = set()
    while solver.check() == z3.sat:
        found.add(encoding.solution(model := solver.model()))
        solver.add(z3.Or([variable != model[variable] for variable in encoding.variables.values()]))
    assert found == {each for each in solekey.solutions(TWO) if each.key["t"] == each.key["o"] + 1} != set()


def test_what_has_no_such_encoding_or_is_no_model():
    with pytest.raises(solekey.PuzzleError, match="cnf"):
        solekey.smt([[1, 2, 3]])
    with pytest.raises(solekey.PuzzleError, match="0 values"):
        solekey.cnf(TWO).solution([])
