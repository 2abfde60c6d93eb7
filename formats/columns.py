"""A cryptarithm set out as it would be on paper."""

from solekey.model.cryptarithm import Cryptarithm
from solekey.model.expressions import Comparison, Product, Sum

_MOST_ROWS = 60


def _rows(puzzle: Cryptarithm) -> list[tuple[str, object]]:
    """The signs and terms of a lone sum or product, and last its total."""
    relation = puzzle.clues[0].relation
    if len(puzzle.clues) > 1 or not isinstance(relation, Comparison) or relation.sign != "=":
        return []
    work, total = (relation.right, relation.left) if isinstance(relation.left, str) else (relation.left, relation.right)
    if isinstance(work, Sum) and work.added:
        first, *others = work.added
        return [(" ", first), *(("+", t) for t in others), *(("-", t) for t in work.subtracted), (" ", total)]
    if isinstance(work, Product) and [sign for sign, _ in work.rest] == ["*"]:
        return [(" ", work.first), ("X", work.rest[0][1]), (" ", total)]
    return []


def set_out(puzzle: Cryptarithm) -> list[str]:
    """Lines of template, for `shown` or `filled`."""
    rows = [] if puzzle.drawn else _rows(puzzle)
    plain = all(isinstance(term, str) or (isinstance(term, int) and puzzle.base == 10) for _, term in rows)
    if not rows or not plain or len(rows) > _MOST_ROWS:
        return puzzle.template.split("\n")
    width = max(len(str(term)) for _, term in rows)
    lines = [f"{sign} {term!s:>{width}}" for sign, term in rows]
    return [*lines[:-1], "-" * (width + 2), lines[-1]]
