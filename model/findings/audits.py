"""Findings about a certificate."""

from solekey.model.findings.common import Finding


class SoundCertificate(Finding, type="sound-certificate", section="reason"):
    solutions: int


class NotASolution(Finding, type="not-a-solution", section="faults"):
    """What it states as the solution is not one."""


class Misstated(Finding, type="misstated", section="faults"):
    """These fields of its statement are not true of the puzzle that the others state."""

    fields: tuple[str, ...]


class OtherFormula(Finding, type="other-formula", section="faults"):
    """Its formula is not the encoding of its puzzle."""


class FailedProof(Finding, type="failed-proof", section="faults"):
    pass


class OtherVersion(Finding, type="other-version", section="notes"):
    """Its formula has other clauses than today's encoding, and the same solutions."""


class OtherWords(Finding, type="other-words", section="notes"):
    """It was made with another dictionary or word list."""

    name: str
