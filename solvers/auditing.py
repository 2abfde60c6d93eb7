"""Whether a certificate's formula and proof show what it claims of a puzzle. The proof's checker is dratify."""

import dratify
from pysat.solvers import Cadical195

from solekey import solvers
from solekey.encoders.cnf import bare_dimacs
from solekey.model.assertions import Key
from solekey.model.deadline import Deadline
from solekey.model.findings import audits
from solekey.model.findings.common import Finding
from solekey.solvers.problem import Problem

Clauses = list[list[int]]


def audit(
    problem: Problem, key: Key | None, formula: str, proof: str, is_same_version: bool, deadline: Deadline
) -> list[Finding]:
    """`key` is None for a claim that there is no solution. The certificate is sound unless a finding is a fault."""
    if key is not None and not problem.solved_by([key]):
        return [audits.NotASolution()]
    own = problem.formula(deadline)
    expected = own.asserted() if key is None else [*own.asserted(), own.other_than(key)]
    clauses, names = _clauses_in(formula), _names_in(formula)
    is_own = clauses == expected and names == _names_of(problem)
    if clauses is None or (not is_own and is_same_version):
        return [audits.OtherFormula()]
    if not _refutes(proof, clauses):
        return [audits.FailedProof()]
    if is_own:
        return []
    # Another version may write other clauses. They are the puzzle's if they have the same models over its symbols,
    # which takes a proof of today's clauses too.
    steps = solvers.refutation(expected, deadline)
    if steps is None or not _refutes("\n".join(steps), expected):
        return [audits.OtherFormula()]
    if key is not None and not _blocks_only(clauses, names, problem, key):
        return [audits.OtherFormula()]
    return [audits.OtherVersion()]


def _clauses_in(formula: str) -> Clauses | None:
    """None if it is not one clause a line."""
    lines = [line.split() for line in formula.split("\n") if line.strip() and not line.startswith(("c", "p"))]
    try:
        clauses = [list(map(int, line)) for line in lines]
    except ValueError:
        return None
    if any(clause[-1] != 0 or 0 in clause[:-1] for clause in clauses):
        return None
    return [clause[:-1] for clause in clauses]


def _names_in(formula: str) -> dict[str, str]:
    """From the comments such as `c map s=9 10`."""
    lines = [line.split() for line in formula.split("\n") if line.startswith("c map ")]
    return {line[2]: line[-1] for line in lines if len(line) == 4}


def _name(problem: Problem, symbol: str, value: str) -> str:
    return f"{problem.puzzle.name_of(symbol)}={problem.puzzle.value_of(value)}"


def _names_of(problem: Problem) -> dict[str, str]:
    names = [_name(problem, symbol, value) for symbol in problem.puzzle.symbols for value in problem.alphabet]
    return {name: str(variable) for variable, name in enumerate(names, 1)}


def _refutes(proof: str, clauses: Clauses) -> bool:
    """The checker gets the clauses that were compared, and never the file, which it might read otherwise."""
    variables = max((abs(literal) for clause in clauses for literal in clause), default=0)
    try:
        return bool(dratify.check_proof(dratify.parse_dimacs(bare_dimacs(variables, clauses)), proof).ok)
    except ValueError:
        return False


def _blocks_only(clauses: Clauses, names: dict[str, str], problem: Problem, key: Key) -> bool:
    """Whether the last clause rules out just the key, and the others admit it."""
    *others, last = clauses or [[]]
    variables = [names.get(_name(problem, symbol, value), "") for symbol, value in zip(problem.puzzle.symbols, key)]
    if sorted(variables) != sorted(str(-literal) for literal in last):
        return False
    with Cadical195(bootstrap_with=others) as solver:
        return bool(solver.solve([-literal for literal in last]))
