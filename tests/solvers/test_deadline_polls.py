"""Each long loop looks at the deadline as it goes. The looks are counted, so no test here depends on a clock."""

import numpy as np
import pytest
from conftest import parse

import solekey
from solekey.encoders.arithmetic.cnf import columns as cnf_columns
from solekey.encoders.arithmetic.cnf.tables import TableWriter
from solekey.encoders.arithmetic.lowering.passes import lower_puzzle
from solekey.encoders.arithmetic.numerals import Numeral
from solekey.encoders.arithmetic.smt.products import Multiplier
from solekey.encoders.arithmetic.smt.writer import ScriptWriter
from solekey.encoders.cnf import Formula
from solekey.model.deadline import Deadline
from solekey.solvers.digit_problem import DigitProblem
from solekey.solvers.engines import z3_solver
from solekey.solvers.sieves.column import column_sieves
from solekey.solvers.sieves.evaluation import Evaluation

LENGTH = 200


class Counting(Deadline):
    polls = 0

    def check(self):
        self.polls += 1


def puzzle_of(text):
    (draft,) = solekey.read(text)
    return parse(draft)


@pytest.mark.parametrize("values", [range(2), [1]], ids=["digit", "constant"])
def test_a_long_product_whose_tables_are_written_already(values):
    deadline = Counting()
    writer = TableWriter(Formula([], "01"), deadline)
    cnf_columns.multiply(writer, [writer.fresh("x", range(2))] * LENGTH, [writer.fresh("y", values)] * LENGTH)
    assert deadline.polls >= LENGTH


def test_a_long_product_in_smt():
    deadline = Counting()
    writer = ScriptWriter(2, deadline)
    word = Numeral([writer.fresh("x", 0, 1)] * LENGTH)
    Multiplier(writer).multiply(word, word)
    assert deadline.polls >= LENGTH


def test_the_digit_sum_of_a_long_value():
    deadline = Counting()
    system = lower_puzzle(puzzle_of("digitsum(ABC!) = DEF"))
    digits = {symbol: np.array([9]) for symbol in "abcdef"}
    Evaluation(system, digits, False, deadline).value(system.constraints[-1].form)
    # 999! has 2,565 digits.
    assert deadline.polls > 2000


def test_lowering_many_terms():
    deadline = Counting()
    puzzle = puzzle_of(" + ".join(["A * B"] * LENGTH) + " = CDE")
    DigitProblem(puzzle).cheapest_sieve(deadline)
    assert deadline.polls >= LENGTH


def test_planning_a_sieve_for_many_clues():
    deadline = Counting()
    puzzle = puzzle_of("; ".join(f"ABC > {number} * D" for number in range(100, 100 + LENGTH)))
    next(column_sieves(puzzle, lower_puzzle(puzzle), deadline))
    assert deadline.polls >= LENGTH


def test_z3_reads_a_long_script_in_pieces(monkeypatch):
    puzzle = puzzle_of("TO + GO = OUT")
    whole, in_pieces = Counting(), Counting()
    z3_solver.Z3Solver(puzzle, lower_puzzle(puzzle), whole)
    monkeypatch.setattr(z3_solver, "_PIECE_LENGTH", 100)
    solver = z3_solver.Z3Solver(puzzle, lower_puzzle(puzzle), in_pieces)
    assert in_pieces.polls > whole.polls + 10
    assert len(list(solver.blocks())) == 1
