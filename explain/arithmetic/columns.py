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
            words = [term[::-1][first:stop][::-1] for term in terms if isinstance(term, str)]
            numbers = [term % self.base**stop // self.base**first for term in terms if isinstance(term, int)]
            return tuple(filter(None, [*words, *numbers]))

        return Sum(cut(self.terms.added), cut(self.terms.subtracted))


def column_sum(relation: Relation, base: int) -> ColumnSum | None:
    """None unless it is an equation of plain sums and differences."""
    if not isinstance(relation, Comparison) or relation.sign != "=":
        return None
    terms = signed_terms(relation)
    width = 1
    for term in terms.added + terms.subtracted:
        if isinstance(term, str):
            width = max(width, len(term))
        elif isinstance(term, int):
            while term >= base**width:
                width += 1
        else:
            return None
    return ColumnSum(terms, base, width)
