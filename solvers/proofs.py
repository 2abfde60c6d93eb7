"""Uniqueness on a solver's word alone, and certificates that let others check that word."""

import json
from typing import Any

from solekey.encoders.cnf import Formula, dimacs
from solekey.formats.writing import write_csv
from solekey.model.assertions import Key
from solekey.model.deadline import Deadline
from solekey.model.errors import UndecidedError
from solekey.model.results import Result, Solution
from solekey.solvers.driver import Search
from solekey.solvers.problems import DigitProblem, Problem


def prove(problem: Problem, name: str, deadline: Deadline) -> Result:
    """The sieve may supply a solution, or two. That there is no other is for Z3 or CaDiCaL to show."""
    finding = Search(problem, deadline)
    keys = finding.first(2)
    if finding.verdict != "unique" or finding.engine != "sieve":
        return finding.result(name, keys)
    refuting = Search(problem, deadline, found=1)
    try:
        refuting.backend = solver = problem.solver(deadline)
        solver.exclude(keys[0])
        keys += refuting.first(2)
    except UndecidedError as error:
        refuting.stopped = str(error)
    return refuting.result(name, keys)


def dimacs_text(problem: Problem, formula: Formula, clauses: list[list[int]]) -> str:
    values = list(map(str, range(problem.puzzle.base))) if isinstance(problem, DigitProblem) else problem.alphabet
    return "\n".join(dimacs(formula, clauses, values)) + "\n"


def certificate(problem: Problem, key: Key, deadline: Deadline) -> dict[str, str]:
    """Three files, by name, for a key that is the only solution."""
    from solekey.solvers.cadical import refutation

    formula = problem.formula(deadline)
    clauses = [*formula.asserted(), formula.other_than(key)]
    if (steps := refutation(clauses, deadline)) is None:
        raise AssertionError("the CNF has a second model, though the solver found no second solution")
    return {
        "formula.cnf": dimacs_text(problem, formula, clauses),
        "proof.drat": "\n".join(steps) + "\n",
        "solution.json": json.dumps(_statement(problem, key), ensure_ascii=False, indent=1) + "\n",
    }


def _statement(problem: Problem, key: Key) -> dict[str, Any]:
    puzzle = problem.puzzle
    common = {"kind": puzzle.kind, "givens": Result("", "unique", puzzle).givens, **Solution(puzzle, key).to_dict()}
    if isinstance(problem, DigitProblem):
        digits = problem.puzzle
        rules = {"base": digits.base, "leading_zeros": digits.leading_zeros, "lone_zero": digits.lone_zero}
        blanks = [int(digit, 36) for digit in key[len(digits.letters) :]]
        return {"puzzle": digits.shown(digits.template), "rules": rules, **common, "blanks": blanks}
    grid = problem.puzzle
    return {
        "puzzle": write_csv(grid._replace(bars=frozenset()), None),
        "bars": sorted(grid.bars),
        "rules": {"lang": grid.lang, "min_length": grid.min_length, "alphabet": problem.alphabet},
        **common,
        "dictionary": problem.lexicon.identity(),
        "allowed": sorted(problem.lexicon.vouched),
        "confirmed": [word.text for word in grid.words if word.wanted],
        "rejected": [word.text for word in grid.words if not word.wanted],
    }
