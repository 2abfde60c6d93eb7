"""The models of exported formulas, as solvers that Solekey does not use find them."""

import re

import cvc5
from pysat.formula import CNF
from pysat.solvers import Glucose4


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
