"""OR-Tools CP-SAT on sums and products of words: one worker, all solutions."""

import re
from math import inf
from time import perf_counter

from ortools.sat.python import cp_model


class _Counter(cp_model.CpSolverSolutionCallback):
    count = 0

    def on_solution_callback(self):
        self.count += 1


def count(text, base=10, timeout=inf):
    model = cp_model.CpModel()
    words = re.findall(r"[^\s\d+*=&']+", text)
    leading = {word[0] for word in words}
    digits = {c: model.new_int_var(int(c in leading), base - 1, c) for c in dict.fromkeys("".join(words))}
    model.add_all_different(digits.values())

    def number(word):
        """Its value, and a bound on that."""
        if word[0] == "'":
            return int(word[1:-1]), int(word[1:-1])
        return sum(digits[c] * base**place for place, c in enumerate(reversed(word))), base ** len(word) - 1

    def product(term):
        (value, most), *others = map(number, term.split("*"))
        for factor, its_most in others:
            most *= its_most
            result = model.new_int_var(0, most, "")
            model.add_multiplication_equality(result, [value, factor])
            value = result
        return value

    for equation in text.replace(" ", "").split("&&"):
        left, right = (sum(map(product, side.split("+"))) for side in equation.split("="))
        model.add(left == right)
    solver, counter = cp_model.CpSolver(), _Counter()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = timeout
    solver.parameters.enumerate_all_solutions = True
    solver.solve(model, counter)
    return counter.count


def seconds_each(texts, base=10):
    """The mean, model building included and start-up not. Every puzzle must have one solution."""
    start = perf_counter()
    for text in texts:
        assert count(text, base) == 1, text
    return (perf_counter() - start) / len(texts)
