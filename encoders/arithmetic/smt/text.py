"""A cryptarithm's encoding as an SMT-LIB file, for other solvers and for people."""

from solekey.encoders.arithmetic.smt.puzzle import Script
from solekey.encoders.smtlib import comment, smt_file
from solekey.model.cryptarithm import DIGITS, Cryptarithm, shown
from solekey.model.puzzle import given_values


def cryptarithm_smt(puzzle: Cryptarithm, script: Script, legend: str) -> str:
    names = dict(zip(puzzle.symbols, script.names))
    lines = [comment(line) for line in shown(puzzle.template).split("\n")]
    lines.append(comment(legend))
    lines += script.lines
    for clue, claims in zip(puzzle.rules, script.clues):
        lines.append(comment(shown(clue.label)))
        lines += [f"(assert {claim})" for claim in claims]
    for symbol, digit in given_values(puzzle).items():
        lines.append(f"(assert (= {names[symbol]} {DIGITS.index(digit)}))")
    return smt_file("QF_LIA", lines, script.names)
