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


class DeadEnd(Finding, type="dead-end", section="faults"):
    """The key breaks no rule yet, and cannot be completed."""


class Unsolvable(Finding, type="unsolvable", section="notes"):
    """No other key can be completed either."""


class Completable(Finding, type="completable", section="reason"):
    missing: int


class JudgedByBestFit(Finding, type="judged-by-best-fit", section="notes"):
    pass


class NotTheAnswer(Finding, type="not-the-answer", section="reason"):
    """The one solution is not the setter's."""


class CertificateKept(Finding, type="certificate", section="notes"):
    folder: str


class NoCertificate(Finding, type="no-certificate", section="reason"):
    pass
