"""Whether a certificate's formula and proof show what it claims of a puzzle."""

from collections.abc import Sequence

from solekey.encoders.cnf import clause_in
from solekey.model.assertions import Key
from solekey.model.deadline import Deadline
from solekey.model.findings import audits
from solekey.model.findings.common import Finding
from solekey.solvers.engines.proof_checker import ProofProgress, refutes
from solekey.solvers.engines.sat_solver import refutation
from solekey.solvers.problem import Problem

Clauses = list[list[int]]


def audit_findings(
    problem: Problem,
    keys: Sequence[Key],
    formula: str,
    proof: str,
    is_same_version: bool,
    deadline: Deadline,
    progress: ProofProgress | None,
) -> list[Finding]:
    """The claim is that there is no solution but these. The certificate is sound unless a finding is a fault."""
    own = problem.formula(deadline)
    expected = [*own.asserted(), *map(own.other_than, keys)]
    clauses, names = _read_formula(formula, deadline)
    is_own = clauses == expected and names == _names_of(problem)
    if clauses is None or (not is_own and is_same_version):
        return [audits.OtherFormula()]
    if not refutes(proof.split("\n"), clauses, deadline, progress):
        return [audits.FailedProof()]
    if is_own:
        return []
    # Another version may write other clauses. They are the puzzle's if they have the same models over its symbols,
    # which takes a proof of today's clauses too.
    steps = refutation(expected, deadline)
    if steps is None or not refutes(steps, expected, deadline, progress):
        return [audits.OtherFormula()]
    if not _blocks_only(clauses, names, problem, keys, deadline):
        return [audits.OtherFormula()]
    return [audits.OtherVersion()]


def _read_formula(formula: str, deadline: Deadline) -> tuple[Clauses | None, dict[str, str]]:
    """Its clauses, or None if it is not one a line. Also the variables that comments such as `c map s=9 10` name."""
    clauses, names = [], {}
    for line in formula.split("\n"):
        deadline.check()
        if line.startswith("c map ") and len(fields := line.split()) == 4:
            names[fields[2]] = fields[3]
        elif line.strip() and not line.startswith(("c", "p")):
            # No honest formula has more variables than characters.
            clause = clause_in(line, len(formula))
            if clause is None:
                return None, names
            clauses.append(clause)
    return clauses, names


def _name(problem: Problem, symbol: str, value: str) -> str:
    return f"{problem.puzzle.name_of(symbol)}={problem.puzzle.value_of(value)}"


def _names_of(problem: Problem) -> dict[str, str]:
    names = [_name(problem, symbol, value) for symbol in problem.puzzle.symbols for value in problem.alphabet]
    return {name: str(variable) for variable, name in enumerate(names, 1)}


def _blocks_only(
    clauses: Clauses, names: dict[str, str], problem: Problem, keys: Sequence[Key], deadline: Deadline
) -> bool:
    """Whether the last clauses rule out just the keys, and the others admit each."""
    start = len(clauses) - len(keys)
    if start < 0:
        return False
    for key, blocking in zip(keys, clauses[start:]):
        variables = [names.get(_name(problem, symbol, value), "") for symbol, value in zip(problem.puzzle.symbols, key)]
        if sorted(variables) != sorted(str(-literal) for literal in blocking):
            return False
        if refutation([*clauses[:start], *([-literal] for literal in blocking)], deadline) is not None:
            return False
    return True
