"""The tests that the column sieve runs, and orders of the symbols that let it run them early.

An equation holds modulo every power of the base, so its last columns can be tested long before all of it is known.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from solekey.encoders.arithmetic.lowering.polynomials import Constraint, System
from solekey.model.cryptarithm import Cryptarithm, is_symbol
from solekey.model.deadline import Deadline
from solekey.model.puzzle import given_values
from solekey.solvers.sieves.shapes import EXACT, SMALL_BELOW, Shapes

# A modulus to discard most keys in int64, before an equation in larger numbers is worked out. It is the largest prime
# below 2**31, so two residues multiply without wrapping.
_FINGERPRINT = (1 << 31) - 1
# An equation is tested on fewer last columns than this, and then whole. This bounds the time to plan.
_MOST_COLUMNS = 60
# An equation discards more keys than any other test, which so counts as needing this many more symbols.
_WEAK_TEST_PENALTY = 1.5


class Filter(NamedTuple):
    """A constraint, or what an equation says modulo some number."""

    constraint: Constraint
    # The symbols that must have digits before it can run.
    needs: frozenset[str]
    # EXACT for the constraint itself.
    modulus: int
    # Whether it can be worked out in int64.
    small: bool

    @property
    def is_equation(self) -> bool:
        return self.constraint.test == "zero"


def filters_of(system: System, deadline: Deadline) -> Iterator[Filter]:
    shapes = Shapes(system)
    for constraint in system.constraints:
        deadline.check()
        all_symbols = shapes.needs(constraint.form)
        small = shapes.is_small(constraint.form)
        if constraint.test == "zero":
            # Of the moduli that need the same symbols, the largest tells most.
            largest_modulus = {}
            for columns in range(1, _MOST_COLUMNS):
                deadline.check()
                modulus = system.base**columns
                needs = shapes.needs(constraint.form, modulus)
                if needs == all_symbols:
                    break
                largest_modulus[needs] = modulus
            for needs, modulus in largest_modulus.items():
                yield Filter(constraint, needs, modulus, small and modulus < SMALL_BELOW)
            if not small:
                yield Filter(constraint, all_symbols, _FINGERPRINT, small=False)
        yield Filter(constraint, all_symbols, EXACT, small)


def order_from_the_right(puzzle: Cryptarithm, filters: Sequence[Filter], deadline: Deadline) -> list[str]:
    """The givens, and then each time the most used symbol of the filter that is nearest to being usable."""
    uses = Counter(symbol for each in filters for symbol in each.needs)

    def distance(waiting_filter: tuple[frozenset[str], float]) -> tuple[float, int]:
        missing, penalty = waiting_filter
        return len(missing) + penalty, -sum([uses[symbol] for symbol in missing])

    order = list(given_values(puzzle))
    # For each filter, the symbols that it still lacks, and its penalty.
    waiting = [(each.needs.difference(order), 0 if each.is_equation else _WEAK_TEST_PENALTY) for each in filters]
    while True:
        deadline.check()
        waiting = [(missing, penalty) for missing, penalty in waiting if missing]
        if not waiting:
            return order + [symbol for symbol in puzzle.symbols if symbol not in order]
        nearest, _ = min(waiting, key=distance)
        chosen = max(sorted(nearest), key=lambda symbol: uses[symbol])
        order.append(chosen)
        waiting = [(missing - {chosen}, penalty) for missing, penalty in waiting]


def order_from_the_left(puzzle: Cryptarithm) -> list[str]:
    """The givens, and then the symbols with the highest place values, which narrow the bounds most."""
    # Columns count from the right, and are negative so that the leftmost sorts first.
    columns = []
    for word in puzzle.numbers:
        for column, character in enumerate(word, start=-len(word)):
            if is_symbol(character):
                columns.append((column, character))
    leftmost_first = [symbol for _, symbol in sorted(columns)]
    return list(dict.fromkeys([*given_values(puzzle), *leftmost_first, *puzzle.symbols]))
