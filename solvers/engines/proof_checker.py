"""Checks a proof in DRAT by reverse unit propagation (RUP).

A lemma follows from the clauses if assuming that it is false leads, by unit propagation alone, to a conflict. It then
joins them. MiniSat does the propagating, since CaDiCaL writes the proofs.

Deletions are ignored, which is sound because every clause that is kept follows from the formula. A lemma that needs
DRAT's other rule, RAT, fails. CaDiCaL writes none unless it is told to.
"""

from collections.abc import Callable, Sequence
from functools import partial

from pysat.solvers import Minisat22

from solekey.encoders.cnf import clause_in
from solekey.model.deadline import Deadline
from solekey.solvers.engines.engine_thread import EngineThread
from solekey.solvers.engines.sat_solver import load

# Lines of a proof between two looks at the deadline: some tens of milliseconds.
_LINES_PER_SLICE = 1000

# It is told how many lines are checked, and of how many.
ProofProgress = Callable[[int, int], object]


def refutes(
    proof: Sequence[str], clauses: Sequence[list[int]], deadline: Deadline, progress: ProofProgress | None = None
) -> bool:
    """Whether these lines show that the clauses have no model."""
    thread = EngineThread(deadline)
    with Minisat22() as solver:
        load(solver, clauses, deadline)
        for start in range(0, len(proof), _LINES_PER_SLICE):
            if progress:
                progress(start, len(proof))
            answer = thread.run(partial(_check, solver, proof[start : start + _LINES_PER_SLICE]))
            if answer is not None:
                return answer
    return False


def _check(solver: Minisat22, lines: Sequence[str]) -> bool | None:
    """True at the empty clause, False at a line that does not follow, and None if the proof goes on."""
    variables = solver.nof_vars()
    for line in lines:
        if not line.strip() or line.startswith(("d", "c")):
            continue
        lemma = clause_in(line, variables)
        if lemma is None:
            return False
        is_consistent, _ = solver.propagate([-literal for literal in lemma])
        if is_consistent:
            return False
        if not lemma:
            return True
        solver.add_clause(lemma)
    return None
