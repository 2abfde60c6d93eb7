"""Whether a clue can be decided by rational arithmetic although it has roots.

The lowering and the exact check both drop a key under which a root is irrational. That is right for `√AB + C = D`,
which is then false. It would be wrong for `√A * √B = C` or `√A < B`, so those are refused.

An expression is *telling* if it is irrational whenever a root in it is.
"""

from solekey.encoders.arithmetic.lowering.builder import SystemBuilder
from solekey.encoders.arithmetic.lowering.capping import without_brackets
from solekey.encoders.arithmetic.lowering.ratios import ratio_of
from solekey.model.errors import PuzzleError
from solekey.model.expressions import (
    Comparison,
    Condition,
    DigitSum,
    Expression,
    Factorial,
    Power,
    Product,
    Sum,
    parts,
    signed_terms,
)
from solekey.model.findings.arithmetic import Unsupported


class RootCheck:
    """For what a builder has lowered already, so that it knows which powers are roots."""

    def __init__(self, builder: SystemBuilder) -> None:
        self._builder = builder
        self._roots = builder.roots

    def relation(self, relation: Comparison | Condition) -> None:
        """Raises `PuzzleError` if it could hold although a root is irrational."""
        if isinstance(relation, Condition):
            if self.expression(relation.of) and not relation.holds:
                raise _refusal()
            return
        terms = without_brackets(signed_terms(relation))
        if relation.sign == "=" and self._is_gap_between_square_roots(terms):
            return
        if self.expression(terms) and relation.sign != "=":
            raise _refusal()

    def expression(self, node: Expression) -> bool:
        """Whether it may be irrational. Raises `PuzzleError` unless it is then telling."""
        if isinstance(node, Sum):
            node = without_brackets(node)
        doubtful = [part for part in parts(node) if self.expression(part)]
        # These take whole numbers only, so an irrational operand is as undefined as a fraction.
        if isinstance(node, Factorial | DigitSum):
            return False
        if not doubtful:
            return node in self._roots
        if not self._stays_irrational(node, doubtful):
            raise _refusal()
        return True

    def _stays_irrational(self, node: Expression, doubtful: list[Expression]) -> bool:
        if isinstance(node, Power):
            return node in self._roots and abs(self._roots[node].numerator) == 1
        if isinstance(node, Product):
            others = [part for part in parts(node) if part not in doubtful]
            is_plain = all(sign in ("*", "/") for sign, _ in node.rest)
            return is_plain and len(doubtful) == 1 and all(map(self._is_never_zero, others))
        assert isinstance(node, Sum)
        # Positive roots cannot cancel: their sum is rational only if each is.
        is_on_one_side = set(doubtful).isdisjoint(node.added) or set(doubtful).isdisjoint(node.subtracted)
        return len(doubtful) == 1 or (is_on_one_side and all(map(self._is_positive_root, doubtful)))

    def _is_gap_between_square_roots(self, terms: Sum) -> bool:
        """If √a - √b is a rational r other than 0, then √a + √b is (a - b) / r, and so both are rational."""
        roots = [term for term in parts(terms) if self._is_square_root(term)]
        if len(roots) != 2:
            return False
        added, subtracted = ([term for term in side if term not in roots] for side in (terms.added, terms.subtracted))
        rest = Sum(tuple(added), tuple(subtracted))
        return not self.expression(rest) and self._is_never_zero(rest)

    def _is_square_root(self, node: Expression) -> bool:
        return self._is_plain_root(node) and self._roots[node].denominator == 2

    def _is_plain_root(self, node: Expression) -> bool:
        """A root of something rational."""
        return node in self._roots and not any(map(self.expression, parts(node)))

    def _is_positive_root(self, node: Expression) -> bool:
        """Or a positive multiple of one. It may also be 0."""
        if isinstance(node, Product):
            return all(self._is_positive_root(part) or self._is_natural(part) for part in parts(node))
        return self._is_square_root(node) or (self._is_plain_root(node) and self._is_natural(parts(node)[0]))

    def _is_natural(self, node: Expression) -> bool:
        """Whether it is rational and never negative."""
        return not self.expression(node) and all(low >= 0 for low, _ in self._bounds(node))

    def _is_never_zero(self, node: Expression) -> bool:
        (low, high), _ = self._bounds(node)
        return not low <= 0 <= high

    def _bounds(self, node: Expression) -> list[tuple[int, int]]:
        """Of its numerator and its denominator."""
        trial = self._builder.trial()
        return [trial.system.bounds(form) for form in ratio_of(trial, node)]


def _refusal() -> PuzzleError:
    return PuzzleError(finding=Unsupported("irrational"))
