"""Every solution from an incremental solver, written once for all of them.

Blocking each solution with a clause slows a solver down as they mount up. Here the space is split round each solution
instead, by assumptions alone, so the solver carries nothing from one to the next but what it has learnt.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

import numpy as np

from solekey.encoders.arithmetic.lowering.polynomials import System
from solekey.model.cryptarithm import Cryptarithm
from solekey.solvers.backend import Block

# A slot, a value, and whether the slot has that value.
Decision: TypeAlias = tuple[int, int, bool]


def split(
    solve: Callable[[Sequence[Decision]], list[int] | None], order: Sequence[int], cubes: Sequence[Sequence[int]]
) -> Iterator[Block]:
    """`solve` gives a key that keeps to the decisions, if there is one. Slots are split on in `order`.

    Each cube has values for the first slots, and not for all. The one empty cube is the whole space.
    """
    # Each space: the values of the first slots, and those that the next slot may not have.
    spaces: list[tuple[list[int], list[int]]] = [(list(cube), []) for cube in cubes]
    while spaces:
        fixed, barred = spaces.pop()
        depth = len(fixed)
        decisions = [(slot, value, True) for slot, value in zip(order, fixed)]
        decisions += [(order[depth], value, False) for value in barred]
        key = solve(decisions)
        if key is None:
            continue
        yield np.array([key], np.uint8)
        # Any other key in this space first differs from this one at the next slot, or at a later one.
        values = [key[slot] for slot in order]
        spaces.append((fixed, [*barred, values[depth]]))
        for later in range(depth + 1, len(order)):
            spaces.append((values[:later], [values[later]]))


def heaviest_first(puzzle: Cryptarithm, system: System) -> list[int]:
    """The slots, by each symbol's weight in the last constraint that has it. A heavy symbol settles the most."""
    weights = {}
    for constraint in system.constraints:
        for symbol, coefficient in constraint.form.items():
            weights[symbol] = abs(coefficient)
    return sorted(range(len(puzzle.symbols)), key=lambda slot: -weights.get(puzzle.symbols[slot], 0))


def units_first(puzzle: Cryptarithm) -> list[int]:
    """The slots, by each symbol's lowest place in any number, and then the commonest first.

    The last digits of a product depend only on the last digits of its factors, so these rule out the most.
    """
    places: dict[str, list[int]] = {symbol: [] for symbol in puzzle.symbols}
    for number in puzzle.numbers:
        for place, symbol in enumerate(reversed(number)):
            if symbol in places:
                places[symbol].append(place)
    ranks = [(min(found, default=0), -len(found)) for found in places.values()]
    return sorted(range(len(ranks)), key=lambda slot: ranks[slot])
