"""Findings about a key that someone claims, and about proofs."""

from solekey.model.assertions import Given
from solekey.model.findings.common import Finding


class NotASymbol(Finding, type="not-a-symbol", section="faults"):
    pass


class ImpossibleValue(Finding, type="impossible-value", section="faults"):
    """No digit of the base, or no letter of the alphabet."""

    value: str


class Contradiction(Finding, type="contradiction", section="faults"):
    """One symbol has two values."""

    claim: Given
    earlier: Given


class SharedValue(Finding, type="shared-value", section="faults"):
    """Two symbols that must differ have one value."""

    value: int | str


class WrongValue(Finding, type="wrong-value", section="faults"):
    """The solution has other values. It does not say which."""

    claims: tuple[Given, ...]


class JudgedByNearest(Finding, type="judged-by-nearest", section="notes"):
    """There are several solutions."""

    # False if time ran out before every nearer one was ruled out.
    is_certain: bool


class Unsolvable(Finding, type="unsolvable", section="faults"):
    """The puzzle has no solution, so no key is right."""


class Completable(Finding, type="completable", section="reason"):
    missing: int


class JudgedByBestFit(Finding, type="judged-by-best-fit", section="notes"):
    pass


class NotGraded(Finding, type="not-graded", section="notes"):
    """No route of deductions ends in one of several solutions."""


class SolvedTogether(Finding, type="solved-together", section="notes"):
    """This equation and those before it share letters, and one of them has several solutions."""

    equations: int
    # Of them all as one system, and one of its solutions if it has any.
    verdict: str
    solution: str


class UnclearNumber(Finding, type="unclear-number", section="reason"):
    """The words allow two numbers under a typed letter: these two, or this one and one that is nowhere else."""

    letter: str


class NotTheAnswer(Finding, type="not-the-answer", section="reason"):
    """The one solution is not the setter's."""


class AtExtreme(Finding, type="extreme", section="notes"):
    """The first solution gives an expression its greatest or least value."""

    expression: str
    is_largest: bool


class CertificateKept(Finding, type="certificate", section="notes"):
    folder: str


class CertificateRemoved(Finding, type="certificate-removed", section="notes"):
    """There is no new one to take its place."""

    folder: str


class SieveEstablished(Finding, type="sieve-established", section="reason"):
    """What a complete search by the sieve found, where no solver could confirm it."""

    has_solution: bool


class ProofLost(Finding, type="proof-lost", section="reason"):
    pass


class NoCertificate(Finding, type="no-certificate", section="reason"):
    pass
