"""Whole SMT-LIB files, for other solvers and for people."""

from collections.abc import Iterator

from solekey.encoders.cnf import Formula
from solekey.encoders.smt import Script, joined
from solekey.model.cryptarithm import DIGITS, Cryptarithm


def _comment(text: str) -> str:
    # Escaped to ASCII, so that nothing in it can end the comment.
    return "; " + ascii(text)[1:-1]


def _file(logic: str, lines: list[str], shown: list[str]) -> str:
    ending = ["(check-sat)", f"(get-value ({' '.join(shown)}))", ""]
    return "\n".join(["(set-option :produce-models true)", f"(set-logic {logic})", *lines, *ending])


def cryptarithm_smt(puzzle: Cryptarithm, script: Script) -> str:
    names = dict(zip(puzzle.symbols, script.names))
    lines = [_comment(line) for line in puzzle.shown(puzzle.template).split("\n")]
    lines += [
        _comment(f"Base {puzzle.base}. Each symbol is an integer, and the Boolean s=9 says that s is 9."),
        *script.lines,
    ]
    for clue, claims in zip(puzzle.rules, script.clues):
        lines += [_comment(puzzle.describe(clue)), *(f"(assert {claim})" for claim in claims)]
    lines += [f"(assert (= {names[symbol]} {DIGITS.index(digit)}))" for symbol, digit in puzzle.givens]
    return _file("QF_LIA", lines, script.names)


def codeword_smt(formula: Formula) -> str:
    letters = [letter if letter.isascii() else f"u{ord(letter):04x}" for letter in formula.alphabet]
    pairs = [f"n{number}={letter}" for number in formula.symbols for letter in letters]
    names = ["", *pairs, *(f"w{i}" for i in range(formula.extra))]

    def lines() -> Iterator[str]:
        yield _comment("The Boolean n5=u says that 5 is U. The others choose words, or switch assertions on.")
        yield from (f"(declare-const {name} Bool)" for name in names[1:])
        for clause in formula.asserted():
            yield f"(assert {joined('or', (names[n] if n > 0 else f'(not {names[-n]})' for n in clause), 'false')})"

    return _file("QF_UF", list(lines()), pairs)
