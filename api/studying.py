"""A puzzle's encoding as objects of python-sat and Z3, to add constraints to and solve again."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Unpack

from solekey.formats.options import Options
from solekey.kinds import as_cryptarithm
from solekey.model.errors import PuzzleError
from solekey.model.outcome import Solution
from solekey.model.puzzle import Puzzle
from solekey.sources import Source, opened


@dataclass(frozen=True)
class CnfEncoding:
    # A `pysat.formula.CNF`.
    cnf: Any = field(repr=False)
    # The variable that says that a symbol has a value, as in `variables["s", 9]` or `variables["5", "u"]`.
    # Also the literal that says so of a carry, as in `variables["carry1", 0]`.
    variables: dict[tuple[str, int | str], int] = field(repr=False)
    puzzle: Puzzle
    _alphabet: str

    def solution(self, model: Iterable[int]) -> Solution:
        """From a solver's model. It is not checked, since the formula may have been changed."""
        true = set(model)
        key = ""
        for symbol in map(self.puzzle.name_of, self.puzzle.symbols):
            values = [each for each in self._alphabet if self.variables[symbol, self.puzzle.value_of(each)] in true]
            if len(values) != 1:
                raise PuzzleError(f"this model gives {symbol} {len(values)} values, and not one")
            key += values[0]
        return Solution(self.puzzle, key)


@dataclass(frozen=True)
class SmtEncoding:
    # Z3's terms, in its main context.
    assertions: list[Any] = field(repr=False)
    # The integer that each symbol is.
    variables: dict[str, Any]
    puzzle: Puzzle = field(repr=False)
    _alphabet: str = field(repr=False)

    def solution(self, model: Any) -> Solution:
        """From a `z3.ModelRef`. It is not checked, since the formula may have been changed."""
        digits = [model.eval(variable, model_completion=True).as_long() for variable in self.variables.values()]
        if not all(0 <= digit < len(self._alphabet) for digit in digits):
            raise PuzzleError("this model gives a symbol a value that is no digit")
        return Solution(self.puzzle, "".join(self._alphabet[digit] for digit in digits))


def cnf(puzzle: Source, **options: Unpack[Options]) -> CnfEncoding:
    """The clauses of `export --to dimacs`."""
    from pysat.formula import CNF

    with opened(puzzle, options) as job:
        deadline = job.settings.deadline()
        problem = job.problem(deadline)
        formula, stated = job.formula(deadline), problem.puzzle
        variables = {
            (stated.name_of(symbol), stated.value_of(value)): formula.variable(slot, place)
            for slot, symbol in enumerate(stated.symbols)
            for place, value in enumerate(problem.alphabet)
        }
        for carry, literals in formula.carries.items():
            variables |= {(carry, value): literal for value, literal in literals.items()}
        return CnfEncoding(CNF(from_clauses=formula.asserted(), by_ref=True), variables, stated, problem.alphabet)


def smt(puzzle: Source, **options: Unpack[Options]) -> SmtEncoding:
    """A cryptarithm's integer arithmetic, as in `export --to smt2`."""
    import z3

    with opened(puzzle, options) as job:
        if not (cryptarithm := as_cryptarithm(job)):
            raise PuzzleError("a codeword is encoded as clauses, and not as integers; use cnf()")
        deadline = job.settings.deadline()
        problem = cryptarithm.problem(deadline)
        stated, names = problem.puzzle, problem.script(deadline).names
        variables = {stated.name_of(symbol): z3.Int(name) for symbol, name in zip(stated.symbols, names)}
        return SmtEncoding(list(z3.parse_smt2_string(job.smt(deadline))), variables, stated, problem.alphabet)
