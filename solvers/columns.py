"""A sum read column by column, as a person checks or solves it."""

from typing import NamedTuple

from solekey.model.expressions import Comparison, Expression, Relation, Sum, signed_terms


class ColumnSum(NamedTuple):
    """Words and constants that come to 0. Columns count from 0 on the right."""

    terms: Sum
    base: int
    width: int

    def part(self, first: int, stop: int) -> Sum:
        """The terms' digits from column `first` up to column `stop`."""

        def cut(terms: tuple[Expression, ...]) -> tuple[Expression, ...]:
            words = [t[-stop : -first or None] for t in terms if isinstance(t, str)]
            numbers = [t % self.base**stop // self.base**first for t in terms if isinstance(t, int)]
            return tuple(filter(None, [*words, *numbers]))

        return Sum(cut(self.terms.added), cut(self.terms.subtracted))

    def carry_bounds(self, column: int) -> tuple[int, int]:
        """The least and the most that can be carried into a column."""
        low = high = 0
        for place in range(column):
            added, subtracted = (len(side) * (self.base - 1) for side in self.part(place, place + 1).sides)
            low, high = -((subtracted - low) // self.base), (high + added) // self.base
        return low, high


def column_sum(relation: Relation, base: int) -> ColumnSum | None:
    """None unless it is an equation of plain sums and differences."""
    if not isinstance(relation, Comparison) or relation.sign != "=":
        return None
    terms = signed_terms(relation)
    width = 1
    for term in terms.added + terms.subtracted:
        if isinstance(term, str):
            width = max(width, len(term))
        elif not isinstance(term, int):
            return None
        while isinstance(term, int) and term >= base**width:
            width += 1
    return ColumnSum(terms, base, width)


def column_names(first: int, stop: int) -> str:
    return f"column {stop} from the right" if stop == first + 1 else f"columns {first + 1} to {stop} from the right"
