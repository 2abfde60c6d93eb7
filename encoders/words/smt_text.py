"""A codeword's CNF as an SMT-LIB file of Booleans."""

from collections.abc import Iterator

from solekey.encoders.cnf import Formula
from solekey.encoders.smtlib import comment, joined, smt_file


def codeword_smt(formula: Formula, legend: str) -> str:
    letters = [letter if letter.isascii() else f"u{ord(letter):04x}" for letter in formula.alphabet]
    pairs = [f"n{number}={letter}" for number in formula.symbols for letter in letters]
    names = ["", *pairs, *(f"w{i}" for i in range(formula.extra))]

    def lines() -> Iterator[str]:
        yield comment(legend)
        yield from (f"(declare-const {name} Bool)" for name in names[1:])
        for clause in formula.asserted():
            yield f"(assert {joined('or', (names[n] if n > 0 else f'(not {names[-n]})' for n in clause), 'false')})"

    return smt_file("QF_UF", list(lines()), pairs)
