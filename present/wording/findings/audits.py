"""Sentences about a certificate."""

from solekey.formats.phrases import listed_briefly, quoted
from solekey.model.findings import audits
from solekey.model.findings.common import Finding
from solekey.present.statement import assumptions_of
from solekey.present.wording.findings.common import Wording

_MOST_FIELDS = 10


def sentence(finding: Finding, wording: Wording) -> str | None:
    match finding:
        case audits.SoundCertificate():
            claims = {0: "no solution", 1: "this solution and no other"}
            claim = claims.get(finding.solutions, f"the {finding.solutions:,} solutions that are listed, and no other")
            is_plain = not wording.puzzle or not assumptions_of(wording.puzzle)
            puzzle = "The puzzle" if is_plain else "With what is assumed, the puzzle"
            return f"the formula is the puzzle's own, and the proof checks. {puzzle} has {claim}."
        case audits.NotASolution():
            return "What it states as a solution does not solve its puzzle, or is listed twice."
        case audits.Misstated():
            fields = listed_briefly([quoted(field) for field in finding.fields], _MOST_FIELDS)
            return f"In solution.json, what stands under {fields} does not agree with the rest."
        case audits.OtherFormula():
            return "The formula is not the encoding of the puzzle that it states."
        case audits.FailedProof():
            return "The proof does not refute the formula."
        case audits.OtherVersion():
            return (
                "Another version or other words made the formula. "
                "A new proof, also checked, shows that it has the same solutions."
            )
        case audits.OtherWords():
            return (
                f"It names other words ({quoted(finding.name)}), and is judged by those in use now. "
                f"Name any lists again, with {wording.option('words')} or {wording.option('add_words')}."
            )
    return None
