"""Checks a cryptarithm's steps by brute force, from their public fields and the clue that each is about.

It works out the columns for itself, and shares no logic with the code that makes the steps.
"""

import re
from contextlib import suppress
from itertools import pairwise
from math import prod

from solekey.model.check import Values
from solekey.model.cryptarithm import DIGITS, is_blank, is_symbol, symbols_in
from solekey.model.deductions import Searched
from solekey.model.expressions import Comparison, Product, Sum
from solekey.model.letters import capitals
from solekey.present.wording.steps.places import blank_name, number_with


class NotPolynomialError(Exception):
    pass


def difference(relation):
    if not isinstance(relation, Comparison):
        raise NotPolynomialError
    return Sum((relation.left,), (relation.right,))


def monomials(node, base):
    """An expression multiplied out, as (number, column from 0, symbols)."""
    if isinstance(node, str):
        marks = enumerate(reversed(node))
        return [(1, column, (mark,)) if is_symbol(mark) else (int(mark), column, ()) for column, mark in marks]
    if isinstance(node, int):
        digits = [(node // base**column % base, column, ()) for column in range(node.bit_length())]
        return [digit for digit in digits if digit[0]]
    if isinstance(node, Sum):
        added = [each for term in node.added for each in monomials(term, base)]
        return added + [(-n, column, marks) for term in node.subtracted for n, column, marks in monomials(term, base)]
    if not isinstance(node, Product) or any(sign != "*" for sign, _ in node.rest):
        raise NotPolynomialError
    result = monomials(node.first, base)
    for _, factor in node.rest:
        result = [(n * m, i + j, a + b) for n, i, a in result for m, j, b in monomials(factor, base)]
    return result


def value_of(terms, values):
    total = 0
    for number, names in terms:
        for name in names:
            number *= values[name]
        total += number
    return total


def within_reach(terms, sign, domains):
    """Whether terms could compare so with 0, going by each one's least and greatest value."""
    ends = [[n * prod(end(domains[name]) for name in names) for end in (min, max)] for n, names in terms]
    low, high = sum(map(min, ends)), sum(map(max, ends))
    return {"=": low <= 0 <= high, "<": low < 0, "<=": low <= 0, ">": high > 0, ">=": high >= 0}.get(sign, True)


class Checker:
    def __init__(self, puzzle):
        self.puzzle, self.base = puzzle, puzzle.base
        self.symbol = {puzzle.name_of(symbol): symbol for symbol in puzzle.symbols}
        allowed = set(puzzle.digits or range(self.base))
        self.start = {symbol: allowed - ({0} if symbol in puzzle.nonzero else set()) for symbol in puzzle.symbols}
        self.start |= {given.symbol: {DIGITS.index(given.value)} for given in puzzle.givens}

    def check(self, steps, refutes=False):
        """Raises `AssertionError` unless each step follows from what it cites."""
        self.steps = steps
        self.carries, self.in_columns = {}, {}
        self.learn_carries(steps)
        self.in_columns = {clue: self.columns(clue) for clue in self.in_columns}
        for number, step in enumerate(steps, 1):
            assert all(0 < used < number for used in step.uses)
            self.check_step(step, [], must_fail=refutes and step is steps[-1])

    def learn_carries(self, steps):
        """Takes only each carry's name and column from the steps."""
        for step in steps:
            for argument in step.reason:
                if argument.place.equations:
                    self.in_columns[argument.place.clue] = None
                    for name, carry in argument.carries.items():
                        self.carries[argument.place.clue, carry.column] = name
            for case in step.cases:
                self.learn_carries(case.steps)

    def columns(self, clue):
        """For each column, terms that come to 0; and the range of each carry."""
        terms = monomials(difference(clue.relation), self.base)
        width = 1 + max(column for _, column, _ in terms)

        def most(sign, column):
            picked = [(sign * n, marks) for n, at, marks in terms if at == column and sign * n > 0]
            return sum(n * (self.base - 1) ** len(marks) for n, marks in picked)

        if max(most(-1, column) for column in range(width)) > max(most(1, column) for column in range(width)):
            terms = [(-n, column, marks) for n, column, marks in terms]
        names = [self.carries.get((clue, column), (clue, column)) for column in range(width + 1)]
        ranges = {names[0]: {0}}
        equations = []
        for column, (carry_in, carry_out) in enumerate(pairwise(names)):
            own = [(n, marks) for n, at, marks in terms if at == column]
            totals = ranges[carry_in]
            for n, marks in own:
                ends = (0, n * (self.base - 1) ** len(marks)) if marks else (n,)
                totals = {min(totals) + min(ends), max(totals) + max(ends)}
            ranges[carry_out] = set(range(-(-min(totals) // self.base), max(totals) // self.base + 1))
            equations.append([*own, (1, (carry_in,)), (-self.base, (carry_out,))])
        ranges[names[-1]] = {0}
        return equations, ranges

    def told_by(self, step):
        """Each unknown with a test of its value."""
        facts = [(self.symbol[name], {value}.__contains__) for name, value in step.finds.items()]
        for name, values in step.rules_out.items():
            facts.append((self.symbol.get(name, name), lambda value, values=values: value not in values))
        return facts

    def is_said(self, symbol, digit, text):
        if not is_blank(symbol):
            return f"{capitals(symbol)} = {digit}" in text
        name, (number, word) = blank_name(symbol, self.puzzle), number_with(symbol, self.puzzle)
        text = text.lower()
        if name in text and any(f"{subject} is {digit}" in text for subject in (name, "this digit")):
            return True
        whole = re.search(r"\d × \d+ = (\d+)\.$", text) or re.search(rf"{number} must be (\d+)\.", text)
        return bool(whole) and whole[1].zfill(len(word))[word.index(symbol)] == str(digit)

    def check_step(self, step, supposed, must_fail):
        assert step.because and step.where and step.nudge
        assert must_fail or step.finds or step.rules_out
        # What later steps take as settled has been said in words.
        for argument in step.reason:
            for name, values in argument.reduced.items():
                if len(values) == 1 and not argument.fails and name not in argument.carries:
                    assert self.is_said(name, values[0], step.because), step
        if isinstance(step.reason[-1].reason, Searched):
            return
        domains = {name: set(values) for name, values in self.start.items()}
        for _, ranges in self.in_columns.values():
            domains |= {name: set(values) for name, values in ranges.items()}
        for name, allows in supposed + [fact for used in step.uses for fact in self.told_by(self.steps[used - 1])]:
            domains[name] = set(filter(allows, domains[name]))

        for case in step.cases:
            ((name, value),) = case.suppose.items()
            name = self.symbol.get(name, name)
            inside = [*supposed, (name, {value}.__contains__)]
            for inner in case.steps:
                assert set(inner.uses) <= set(step.uses)
                self.check_step(inner, inside, must_fail=inner is case.steps[-1])
                inside = inside + self.told_by(inner)
            domains[name].discard(value)

        tests, involved = self.constraints(step)
        if step.reason[-1].place.clue and not step.columns:
            # A whole clue has too many fillings to try, unless those that are out of reach are left early.
            with suppress(NotPolynomialError):
                relation = step.reason[-1].place.clue.relation
                terms = [(n * self.base**at, names) for n, at, names in monomials(difference(relation), self.base)]
                heaviest_first = sorted(terms, key=lambda term: -abs(term[0]))
                involved = [name for _, names in heaviest_first for name in names] + involved

                def may_hold(values):
                    return within_reach(terms, relation.sign, domains | {name: [v] for name, v in values.items()})

                tests += [([name], may_hold) for name in involved]
        if must_fail:
            assert not self.can_be_filled(domains, tests, involved), f"no contradiction: {step}"
        for name, allows in [] if must_fail else self.told_by(step):
            otherwise = {value for value in domains[name] if not allows(value)}
            assert not self.can_be_filled(domains | {name: otherwise}, tests, [name, *involved]), f"unproved: {step}"

    def constraints(self, step):
        """The tests that the step's columns or clue set, each with its unknowns; and all unknowns to fill in."""
        place = step.reason[-1].place
        if place.clue is None:
            names = [self.symbol.get(name, name) for case in step.cases for name in case.suppose]
            return [], names or [*(self.symbol[name] for name in step.symbols), *self.puzzle.letters]
        relation = place.clue.relation
        tests = []
        if place.equations:
            equations = self.in_columns[place.clue][0]
            # A link such as N = E + 1 is not taken on trust, but worked out again from its column.
            linked = {argument.facts.link.column for argument in step.reason if argument.facts.link}
            for terms in (equations[column - 1] for column in [*step.columns, *linked]):
                names = [name for _, names in terms for name in names]
                tests.append((names, lambda values, terms=terms: value_of(terms, values) == 0))
        elif step.columns:
            width = len(step.columns)
            terms = monomials(difference(relation), self.base)
            terms = [(n * self.base**column, marks) for n, column, marks in terms if column < width]
            names = [name for _, names in terms for name in names]
            tests.append((names, lambda values: value_of(terms, values) % self.base**width == 0))
        else:

            def holds(values):
                key = "".join(DIGITS[values.get(symbol, 0)] for symbol in self.puzzle.symbols)
                return Values(self.puzzle, [key]).satisfy(relation)

            tests.append((symbols_in(relation), holds))
        return tests, [name for names, _ in tests for name in names]

    def can_be_filled(self, domains, tests, involved):
        letters = set() if self.puzzle.shared_digits else set(self.puzzle.letters)
        settled = [letter for letter in self.puzzle.letters if len(domains[letter]) <= 1]
        order = list(dict.fromkeys(settled + involved))
        if not tests:
            order.sort(key=lambda name: len(domains[name]))
        due = [[test for names, test in tests if max(map(order.index, names)) == at] for at in range(len(order))]
        dead_ends = set()

        def fill(at, values, used):
            if at == len(order):
                return True
            if not tests and (at, used) in dead_ends:
                return False
            name = order[at]
            for value in domains[name] - used if name in letters else domains[name]:
                more = values | {name: value}
                now_used = used | {value} if name in letters else used
                if all(test(more) for test in due[at]) and fill(at + 1, more, now_used):
                    return True
            dead_ends.add((at, used))
            return False

        return fill(0, {}, frozenset())
