"""A cryptarithm's SMT encoding turned into CNF by Z3's own tactics, for the operators that `cnf/` lacks.

Integers become bit-vectors, those become Booleans, and Tseitin's encoding makes clauses. Z3's variables are then
renumbered, so that the one-hot variables come first as in any `Formula`.
"""

import z3

from solekey.encoders.arithmetic.cnf.puzzle import symbols_formula
from solekey.encoders.arithmetic.smt.puzzle import Script
from solekey.encoders.arithmetic.smt.writer import pair
from solekey.encoders.cnf import Formula, TooManyClausesError
from solekey.model.cryptarithm import Cryptarithm
from solekey.model.deadline import Deadline
from solekey.model.errors import UndecidedError
from solekey.model.findings.arithmetic import SolverGaveUp
from solekey.solvers.engines.engine_thread import EngineThread

# Z3 takes about 1 kB for each clause that it makes, so this many stay under 500 MB.
_MOST_CLAUSES = 400_000
# Measured on primes, which are nearly all multiples, and on powers, which are nearly all tables.
_CLAUSES_PER_MULTIPLE = 120
_CLAUSES_PER_CHARACTER = 0.25


def bit_blast(puzzle: Cryptarithm, script: Script, deadline: Deadline) -> Formula:
    assertions = [f"(assert {claim})" for clue in script.clues for claim in clue]
    text = "\n".join(script.lines + script.booleans + assertions)
    if _CLAUSES_PER_MULTIPLE * text.count("(* ") + _CLAUSES_PER_CHARACTER * len(text) > _MOST_CLAUSES:
        raise TooManyClausesError(_MOST_CLAUSES)
    formula = symbols_formula(puzzle)
    goal = _propositional_goal(text, deadline)
    formula.begin("bits")
    _copy_clauses(goal, script, formula)
    if goal.inconsistent():
        formula.contradict("simplified")
    # The tactics drop a Boolean that they find no use for, and a symbol must still have at most one digit.
    formula.begin("one-value")
    for slot in range(len(script.names)):
        formula.at_most_one(formula.variables_of(slot))
    return formula


def _propositional_goal(text: str, deadline: Deadline) -> z3.Goal:
    context = z3.Context()
    goal = z3.Goal(ctx=context)
    goal.add(z3.parse_smt2_string(text, ctx=context))
    simplify = z3.With(z3.Tactic("simplify", context), blast_distinct=True)
    tactic = z3.Then(simplify, "nla2bv", simplify, "bit-blast", "tseitin-cnf", ctx=context)
    try:
        (blasted,) = EngineThread(deadline, context.interrupt).run(lambda: tactic(goal))
    except z3.Z3Exception:
        raise UndecidedError(SolverGaveUp("")) from None
    if not z3.Probe("is-propositional", context)(blasted):
        raise UndecidedError(SolverGaveUp(""))
    return blasted


def _copy_clauses(goal: z3.Goal, script: Script, formula: Formula) -> None:
    one_hot = {}
    for slot, name in enumerate(script.names):
        for digit in range(len(formula.alphabet)):
            one_hot[pair(name, digit)] = formula.variable(slot, digit)
    clauses, names = _read_dimacs(goal.dimacs())
    # Our literal for each of Z3's.
    renumbered = {}
    for number, name in names.items():
        variable = one_hot[name] if name in one_hot else formula.fresh()
        renumbered[number] = variable
        renumbered[-number] = -variable
        # Z3 writes the constants as variables too.
        if name == "true":
            formula.clauses.append([variable])
        elif name == "false":
            formula.clauses.append([-variable])
    for clause in clauses:
        formula.clauses.append([renumbered[literal] for literal in clause])


def _read_dimacs(text: str) -> tuple[list[list[int]], dict[int, str]]:
    """The clauses, and the name of each variable, which Z3 gives in a comment: `c NUMBER NAME`."""
    clauses = []
    names = {}
    _header, *lines = text.splitlines()
    for line in lines:
        fields = line.split()
        if fields[0] == "c":
            names[int(fields[1])] = fields[2]
        else:
            # A clause ends with 0.
            clauses.append(list(map(int, fields[:-1])))
    return clauses, names
