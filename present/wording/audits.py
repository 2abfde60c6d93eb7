"""Sentences about a certificate."""

from solekey.model.findings import audits
from solekey.model.findings.common import Finding
from solekey.present.wording.common import Wording


def sentence(finding: Finding, wording: Wording) -> str | None:
    match finding:
        case audits.SoundCertificate():
            claim = "this solution and no other" if finding.has_solution else "no solution"
            return f"the formula is the puzzle's own, and the proof checks. The puzzle has {claim}."
        case audits.NotASolution():
            return "What it states as the solution does not solve its puzzle."
        case audits.OtherFormula():
            return "The formula is not the encoding of the puzzle that it states."
        case audits.FailedProof():
            return "The proof does not refute the formula."
        case audits.OtherVersion():
            return "Another version wrote the formula. A new proof, also checked, shows that it has the same solutions."
        case audits.OtherWords():
            return (
                f"It was made with other words ({finding.name}), and is judged by those in use now. "
                f"Name any lists again, with {wording.option('words')} or {wording.option('add_words')}."
            )
    return None
