"""A codeword's CNF as an SMT-LIB file of Booleans."""

from solekey.encoders.cnf import Formula
from solekey.encoders.smtlib import ascii_name, comment, joined, smt_file


def codeword_smt(formula: Formula, legend: str) -> str:
    letters = [ascii_name(letter) for letter in formula.alphabet]
    pairs = [f"n{number}={letter}" for number in formula.symbols for letter in letters]
    names = pairs + [f"w{i}" for i in range(formula.extra)]
    lines = [comment(legend)]
    text_of = {}
    for variable, name in enumerate(names, start=1):
        lines.append(f"(declare-const {name} Bool)")
        text_of[variable] = name
        text_of[-variable] = f"(not {name})"
    for clause in formula.asserted():
        literals = [text_of[literal] for literal in clause]
        lines.append(f"(assert {joined('or', literals, 'false')})")
    return smt_file("QF_UF", lines, pairs)
