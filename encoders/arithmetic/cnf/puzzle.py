"""A cryptarithm as CNF, with a Boolean for each value of each digit. This file walks the system, and these write:

tables.py   a function of two digits, as a table
columns.py  sums, products and comparisons
sizes.py    bounds on products, from their first digits
binary.py   a long sum, as a running total in binary
"""

from solekey.encoders.arithmetic.cnf.binary import require_zero_in_binary
from solekey.encoders.arithmetic.cnf.columns import (
    Terms,
    add_multiple,
    add_up,
    multiply,
    require_sign,
    require_zero,
    terms_of,
)
from solekey.encoders.arithmetic.cnf.sizes import Factor, require_no_larger
from solekey.encoders.arithmetic.cnf.tables import TableWriter, Variable
from solekey.encoders.arithmetic.lowering.polynomials import ONE, Derived, LinearForm, System, constant
from solekey.encoders.arithmetic.numerals import Numeral, numeral_between
from solekey.encoders.cnf import Formula
from solekey.model.cryptarithm import DIGITS, Cryptarithm, shown
from solekey.model.deadline import Deadline

# The signs that a form may have under each test.
_SIGNS: dict[str, tuple[int, ...]] = {"zero": (0,), "nonzero": (-1, 1), "nonnegative": (0, 1)}
# A product is worked out, and a test gives a flag. The rest are free, and the system's constraints pin them down.
_OPERATIONS = ("times", *_SIGNS, "quotient", "remainder", "root")
# The clauses that add up logarithms grow with the square of this.
_MOST_FACTORS = 8


def has_tables(system: System) -> bool:
    """Whether `encode_in_tables` can say all of it."""
    tests = [constraint.test for constraint in system.constraints + system.definitions]
    operations = [derived.operation for derived in system.derived.values()]
    return all(test in _SIGNS for test in tests) and all(operation in _OPERATIONS for operation in operations)


def encode_in_tables(puzzle: Cryptarithm, system: System, deadline: Deadline, in_binary: bool) -> Formula:
    """Each given is an assumption, and so is each clue if there are several. `in_binary` is for the equations."""
    writer = TableWriter(symbols_formula(puzzle), deadline)
    formula = writer.formula
    forms = _ClauseEncoder(writer, system, _declare_symbols(writer, puzzle, system))
    rules = puzzle.rules
    for place, clue in enumerate(rules):
        if len(rules) > 1:
            guard = formula.assumptions.setdefault(clue, formula.fresh())
            writer.begin("assumed-clue", guard, shown(clue.label))
        else:
            guard = writer.true
            writer.begin("clue", shown(clue.label))
        for constraint in system.constraints + system.definitions:
            if constraint.clue != place:
                continue
            if in_binary and constraint.test == "zero":
                require_zero_in_binary(writer, forms.terms(constraint.form), guard)
            else:
                forms.require(constraint.test, constraint.form, guard)
    formula.check_size()
    return formula


def symbols_formula(puzzle: Cryptarithm) -> Formula:
    """The one-hot variables and the givens, with nothing yet about the clues."""
    formula = Formula([puzzle.name_of(symbol) for symbol in puzzle.symbols], DIGITS[: puzzle.base])
    for given in puzzle.givens:
        formula.assumptions[given] = formula.variable(puzzle.symbols.index(given.symbol), DIGITS.index(given.value))
    if puzzle.lacks_digits:
        # This is the pigeonhole principle, which takes a SAT solver exponential time to find out.
        formula.contradict("pigeonhole")
    return formula


def _declare_symbols(writer: TableWriter, puzzle: Cryptarithm, system: System) -> dict[str, Variable]:
    formula = writer.formula
    variables = {}
    for slot, symbol in enumerate(puzzle.symbols):
        name = puzzle.name_of(symbol)
        low, high = system.range_of(symbol)
        literals = dict(enumerate(formula.variables_of(slot)))
        allowed = {digit: literals[digit] for digit in puzzle.allowed_digits if low <= digit <= high}
        writer.begin("symbol", name)
        formula.clauses.append(list(literals.values()))
        formula.clauses += [[-literal] for digit, literal in literals.items() if digit not in allowed]
        formula.at_most_one(allowed.values())
        # If no digit is allowed, those clauses have no model, and any variable will do.
        variables[symbol] = Variable(name, allowed or literals)
    if len(puzzle.distinct) > 1:
        slots = [puzzle.symbols.index(letter) for letter in puzzle.distinct]
        uses_every_digit = len(slots) >= len(puzzle.allowed_digits)
        for digit in puzzle.allowed_digits:
            writer.begin("used-digit" if uses_every_digit else "digit", digit)
            letters = [formula.variable(slot, digit) for slot in slots]
            formula.at_most_one(letters)
            if uses_every_digit:
                formula.clauses.append(letters)
    return variables


class _ClauseEncoder:
    """Forms as terms and as digits. A derived variable is defined when a form first needs it."""

    def __init__(self, writer: TableWriter, system: System, symbols: dict[str, Variable]) -> None:
        self._writer = writer
        self._system = system
        self._one = writer.constant(1)
        self._variables: dict[str, Terms] = {symbol: {variable: 1} for symbol, variable in symbols.items()}
        self._variables[ONE] = {self._one: 1}
        self._numerals: dict[object, Numeral[Variable]] = {}

    def require(self, test: str, form: LinearForm, guard: int) -> None:
        if test == "zero":
            require_zero(self._writer, self.terms(form), guard)
            self._require_equal_sizes(form, guard)
        else:
            require_sign(self._writer, self.terms(form), _SIGNS[test], guard)

    def terms(self, form: LinearForm) -> Terms:
        total: Terms = {}
        for variable, coefficient in form.items():
            if variable not in self._variables:
                self._variables[variable] = self._define(self._system.derived[variable])
            add_multiple(total, self._variables[variable], coefficient)
        return total

    def _define(self, derived: Derived) -> Terms:
        if derived.operation == "times":
            return self._product(self._numeral(derived.a), self._numeral(derived.b))
        if derived.operation in _SIGNS:
            flag = self._writer.fresh(f"flag for {derived.operation}", (0, 1))
            self.require(derived.operation, derived.a, guard=flag.literals[1])
            return {flag: 1}
        terms = self._value_of(self._fresh_numeral(derived.operation, derived.low, derived.high))
        # Its digits could spell more than its bounds allow, and the system leaves out what those imply.
        for bound, signs in ((derived.low, (0, 1)), (derived.high, (-1, 0))):
            difference = dict(terms)
            add_multiple(difference, {self._one: 1}, -bound)
            require_sign(self._writer, difference, signs, self._writer.true)
        return terms

    def _product(self, a: Numeral[Variable], b: Numeral[Variable]) -> Terms:
        # For digits X and Y with offsets p and q, (X + p)(Y + q) = XY + Xq + (Y + q)p.
        terms = multiply(self._writer, a.digits, b.digits)
        add_multiple(terms, terms_of(a.digits, self._writer.base), b.offset)
        add_multiple(terms, self._value_of(b), a.offset)
        return terms

    def _value_of(self, numeral: Numeral[Variable]) -> Terms:
        terms = terms_of(numeral.digits, self._writer.base)
        add_multiple(terms, {self._one: 1}, numeral.offset)
        return terms

    def _fresh_numeral(self, role: str, low: int, high: int) -> Numeral[Variable]:
        def new_digit(place: int, highest: int) -> Variable:
            return self._writer.fresh(f"digit {place + 1} of a {role}", range(highest + 1))

        return numeral_between(low, high, self._writer.base, new_digit)

    def _numeral(self, form: LinearForm) -> Numeral[Variable]:
        signature = frozenset(form.items())
        if signature not in self._numerals:
            self._numerals[signature] = self._spell(self.terms(form), *self._system.bounds(form))
        return self._numerals[signature]

    def _spell(self, terms: Terms, low: int, high: int) -> Numeral[Variable]:
        writer = self._writer
        if all(weight >= 0 for weight in terms.values()):
            digits = add_up(writer, terms)
            # The value's bounds show that these first digits are 0.
            while digits and writer.base ** (len(digits) - 1) > high:
                digits.pop()
            return Numeral(digits)
        numeral = self._fresh_numeral("difference", low, high)
        add_multiple(terms, self._value_of(numeral), -1)
        require_zero(writer, terms, writer.true)
        return numeral

    def _require_equal_sizes(self, form: LinearForm, guard: int) -> None:
        """Only where each side is a product of numbers from 1 up, or one such number."""
        added = {variable: weight for variable, weight in form.items() if weight > 0}
        taken = {variable: -weight for variable, weight in form.items() if weight < 0}
        sides = [self._factors(added), self._factors(taken)]
        forms = sides[0] + sides[1]
        if not 2 < len(forms) <= _MOST_FACTORS:
            return
        if any(self._system.bounds(factor)[0] < 1 for factor in forms):
            return
        left, right = ([self._as_factor(factor) for factor in side] for side in sides)
        require_no_larger(self._writer, left, right, guard)
        require_no_larger(self._writer, right, left, guard)

    def _as_factor(self, form: LinearForm) -> Factor:
        low, _ = self._system.bounds(form)
        return Factor(self._numeral(form).digits, low)

    def _factors(self, form: LinearForm) -> list[LinearForm]:
        if len(form) == 1:
            ((variable, weight),) = form.items()
            derived = self._system.derived.get(variable)
            if derived and derived.operation == "times":
                multiple = [] if weight == 1 else [constant(weight)]
                return [*multiple, *self._factors(derived.a), *self._factors(derived.b)]
        return [form]
