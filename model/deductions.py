"""The reasoning in a cryptarithm's steps, as data.

An *unknown* is a symbol, or a carry by its name, such as `c3`. Its *domain* is the values that it may still have.
"""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from solekey.model.assertions import Clue
from solekey.model.expressions import Comparison, Product, Relation

# In rising order.
Domain: TypeAlias = tuple[int, ...]
Domains: TypeAlias = dict[str, Domain]


def is_carry(unknown: str) -> bool:
    """A symbol is one character, and a carry's name has more."""
    return len(unknown) > 1


class Carry(NamedTuple):
    name: str
    # The column that it comes out of, from 1 on the right.
    column: int
    values: Domain
    clue: Clue
    # The most that its column can come to.
    most_total: int


class Term(NamedTuple):
    """A number times up to two unknowns."""

    times: int
    unknowns: tuple[str, ...] = ()


Side: TypeAlias = tuple[Term, ...]


class Equation(NamedTuple):
    left: Side
    right: Side

    @property
    def unknowns(self) -> list[str]:
        return list(dict.fromkeys(name for term in self.left + self.right for name in term.unknowns))


class Link(NamedTuple):
    """All that is left of a column is that one letter is so much more than another, as in N = E + 1."""

    larger: str
    smaller: str
    gap: int
    column: int


@dataclass(frozen=True, slots=True)
class CluePart:
    """The part of a puzzle that an argument is about. With no clue, it is the rule that letters differ."""

    clue: Clue | None = None
    # From 1 on the right.
    columns: tuple[int, ...] = ()
    # What each column says, where the clue can be worked in columns.
    equations: tuple[Equation, ...] = ()
    # Whether the second of two equations is taken from the first, and not added to it.
    subtracted: bool = False
    # Whether the clue subtracts, and is read as an addition.
    turned: bool = False


@dataclass(frozen=True, slots=True)
class Solved:
    """So little of the equation is unknown that it can be worked out. `values` is empty if no whole number fits."""

    equation: Equation
    values: dict[str, int]


@dataclass(frozen=True, slots=True)
class Size:
    """One side of the equation can be only so large or small, which limits a term of the other."""

    equation: Equation
    term: Term
    # Whether `limit` is the most that the term's unknown can be, and not the least.
    at_most: bool
    limit: int
    # How far the other side can go, and the rest of the term's own side in the opposite direction.
    other_side: int
    rest: int


@dataclass(frozen=True, slots=True)
class Remainder:
    """Every other unknown term is a multiple of `modulus`, which settles the term's parity or last digit."""

    equation: Equation
    term: Term
    modulus: int
    remainder: int


@dataclass(frozen=True, slots=True)
class Alike:
    """Two letters would have the same digit: as things stand, or else if the last unknown had one of `values`."""

    equation: Equation
    letters: tuple[str, str]
    values: Domain


@dataclass(frozen=True, slots=True)
class Ways:
    """All the ways in which an equation can be filled in, or with no equation a clue or its last digits."""

    equation: Equation | None
    ways: tuple[dict[str, int], ...]
    # Further ways that fit the equation, but leave no digit for the other letter of a link.
    link: Link | None = None
    spoilt: tuple[dict[str, int], ...] = ()


class ShortProduct(NamedTuple):
    """A word times one digit makes a word, as in a row of a long multiplication or division."""

    number: str
    multiplier: str
    product: str


def one_digit_product(relation: Relation, base: int) -> ShortProduct | None:
    match relation:
        case Comparison(Product(one, [("*", other)]), "=", product):
            # A constant is a word of printed digits, if it is written as Python writes it.
            nodes = (one, other, product)
            words = [str(n) for n in nodes if isinstance(n, str) or (isinstance(n, int) and n >= 0 and base == 10)]
            if len(words) == len(nodes) and 1 in map(len, words[:2]):
                return ShortProduct(*words) if len(words[1]) == 1 else ShortProduct(words[1], words[0], words[2])
    return None


@dataclass(frozen=True, slots=True)
class TimesOne:
    """Only times 1 leaves a number as it is, and times 0 leaves nothing."""

    written: ShortProduct
    # Whether the multiplier is known to be 1, so that the digits are copied.
    copies: bool = False


@dataclass(frozen=True, slots=True)
class WorkedOut:
    """One side of a clue is known, and the other is a word."""

    word: str
    value: int
    # Empty if the value does not have the word's length and pattern.
    values: dict[str, int]


@dataclass(frozen=True, slots=True)
class OutOfReach:
    """The two sides of a clue would be too far apart: as things stand, or else with a symbol at `edge` or beyond."""

    left_is_larger: bool
    # The least that the larger side can be, and the most that the smaller can.
    larger: int | Fraction
    smaller: int | Fraction
    edge: int | None = None
    upwards: bool = False


@dataclass(frozen=True, slots=True)
class LeftOver:
    """The other digits are taken or ruled out."""


@dataclass(frozen=True, slots=True)
class OnlyPlace:
    """There are as many letters as digits, and at most one letter can have this digit."""

    digit: int


@dataclass(frozen=True, slots=True)
class Reserved:
    """Some letters need all of some digits between them, or even more."""

    letters: tuple[str, ...]
    digits: Domain


@dataclass(frozen=True, slots=True)
class Tried:
    """Each of these values leads to a dead end."""

    unknown: str
    values: Domain


@dataclass(frozen=True, slots=True)
class Searched:
    """No short argument was found, so the digits come from the solver."""


Reason: TypeAlias = (
    Solved
    | Size
    | Remainder
    | Alike
    | Ways
    | TimesOne
    | WorkedOut
    | OutOfReach
    | LeftOver
    | OnlyPlace
    | Reserved
    | Tried
    | Searched
)


@dataclass(frozen=True, slots=True)
class Facts:
    """What an argument takes from the rules and from earlier steps."""

    known: dict[str, int] = field(default_factory=dict)
    # What earlier steps have left of each domain.
    narrowed: Domains = field(default_factory=dict)
    # Digits that other letters have: those that the argument needs, and all that the reader knows of.
    taken: Domain = ()
    all_taken: Domain = ()
    # Symbols that are not 0, since they start a number.
    leading: tuple[str, ...] = ()
    # What another column says, and whether an earlier step has stated that.
    link: Link | None = None
    is_link_stated: bool = False
    # A carry whose limit is used for the first time, and so needs its reason.
    new_limit: Carry | None = None


@dataclass(frozen=True, slots=True)
class Argument:
    """One deduction. A step's `reason` is one or more of these."""

    place: CluePart
    reason: Reason
    facts: Facts
    # What is left of each domain that it narrows.
    reduced: Domains
    # Whether it shows that a case is impossible.
    fails: bool
    # Those that it names.
    carries: dict[str, Carry]
    # Whether the reader has not yet worked in the columns of its clue.
    is_first_look: bool = True
    # What is left of its column, if a later step uses that.
    leaves: Link | None = None
