"""A cryptarithm's SMT encoding turned into CNF by Z3's own tactics, so that certificates need no second encoder."""

from itertools import combinations

import z3

from solekey.encoders.arithmetic.smt import Script, pair
from solekey.encoders.cnf import Formula
from solekey.model.cryptarithm import DIGITS, Cryptarithm
from solekey.model.deadline import Deadline
from solekey.model.errors import UndecidedError
from solekey.model.findings.arithmetic import SolverGaveUp
from solekey.solvers.engines.engine_thread import EngineThread

_TRUTHS = {"true": 1, "false": -1}


def bit_blast(puzzle: Cryptarithm, script: Script, deadline: Deadline) -> Formula:
    formula = Formula([puzzle.name_of(symbol) for symbol in puzzle.symbols], DIGITS[: puzzle.base])
    context = z3.Context()
    goal = z3.Goal(ctx=context)
    claims = [f"(assert {claim})" for clue in script.clues for claim in clue]
    goal.add(z3.parse_smt2_string("\n".join(script.lines + claims), ctx=context))
    simplify = z3.With(z3.Tactic("simplify", context), blast_distinct=True)
    tactic = z3.Then(simplify, "nla2bv", simplify, "bit-blast", "tseitin-cnf", ctx=context)
    try:
        (blasted,) = EngineThread(deadline, context.interrupt).run(lambda: tactic(goal))
    except z3.Z3Exception:
        raise UndecidedError(SolverGaveUp("")) from None
    lines = [line.split() for line in blasted.dimacs().splitlines()[1:]]
    digits = range(puzzle.base)
    ours = {pair(name, d): formula.variable(slot, d) for slot, name in enumerate(script.names) for d in digits}
    atoms = {int(line[1]): line[2] for line in lines if line[0] == "c"}
    variables = {number: ours.get(atom) or formula.fresh() for number, atom in atoms.items()}
    # Z3 writes the constants as variables too.
    formula.clauses += [[variables[n] * _TRUTHS[atom]] for n, atom in atoms.items() if atom in _TRUTHS]
    if not z3.Probe("is-propositional", context)(blasted):
        raise UndecidedError(SolverGaveUp(""))
    for line in lines:
        if line[0] != "c":
            formula.clauses.append([variables[n] if n > 0 else -variables[-n] for n in map(int, line[:-1])])
    if blasted.inconsistent():
        formula.clauses = [[1], [-1]]
    # The tactics drop a Boolean that they find no use for, and the map must still mean what it says.
    for slot in range(len(script.names)):
        formula.clauses += [
            [-formula.variable(slot, a), -formula.variable(slot, b)] for a, b in combinations(digits, 2)
        ]
    for given in puzzle.givens:
        formula.assumptions[given] = formula.variable(puzzle.symbols.index(given.symbol), DIGITS.index(given.value))
    return formula
