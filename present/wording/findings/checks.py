"""Sentences about a key that someone claims, and about proofs."""

from solekey.formats.phrases import cell_name, listed
from solekey.model.findings import checks
from solekey.model.findings.common import Finding
from solekey.model.letters import capitals
from solekey.present.wording.findings.common import Wording

_AS_A_SYSTEM = {
    "unique": "have one solution: {}",
    "multiple": "have several solutions, such as {}",
    "none": "have no solution",
    "undecided": "may have another answer",
}


def sentence(finding: Finding, wording: Wording) -> str | None:
    symbols = [capitals(symbol) for symbol in finding.symbols]
    match finding:
        case checks.NotASymbol():
            return f"{symbols[0]} is not a symbol of the puzzle."
        case checks.ImpossibleValue():
            return f"{symbols[0]} cannot be {capitals(finding.value)}."
        case checks.Contradiction():
            earlier = wording.describe(finding.earlier)
            if wording.puzzle and finding.earlier in wording.puzzle.givens:
                earlier = f"the given {earlier}"
            return f"{wording.describe(finding.claim)} contradicts {earlier}."
        case checks.SharedValue():
            return f"{listed(symbols)} are both {capitals(str(finding.value))}."
        case checks.WrongValue():
            return f"{wording.describe_all(finding.claims)} {'is' if len(finding.claims) == 1 else 'are'} wrong."
        case checks.JudgedByNearest():
            found = "" if finding.is_certain else " that was found in time"
            return f"The puzzle has more than one solution, so this is judged against the nearest{found}."
        case checks.Unsolvable():
            return "The puzzle has no solution, so no key is right."
        case checks.NotGraded():
            return "Only a cryptarithm with one solution can be graded."
        case checks.Completable(missing=0):
            return "It is a solution."
        case checks.Completable():
            return f"It can be completed, with {finding.missing} to go."
        case checks.JudgedByBestFit():
            return "The dictionary alone cannot tell, so this is judged against the best fit: not a proof."
        case checks.SolvedTogether():
            found = _AS_A_SYSTEM[finding.verdict].format(finding.solution)
            how = wording.options({"together": True})
            return f"As one system, these {finding.equations} equations {found}. To ask for that alone, add {how}"
        case checks.UnclearNumber():
            letter, numbers = capitals(finding.letter), [*finding.symbols, "a number that is nowhere else"][:2]
            where = f"{letter} at {cell_name(finding.cells[0])}"
            return f"the {where} could be over {listed(numbers, 'or')}; write it with its number, as in 5={letter}"
        case checks.NotTheAnswer():
            return "The one solution is not the answer in the file."
        case checks.AtExtreme():
            scale = "" if getattr(wording.puzzle, "base", 10) == 10 else ", which is given here in decimal"
            extreme = "largest" if finding.is_largest else "smallest"
            return f"The first solution gives {finding.expression} its {extreme} value{scale}."
        case checks.CertificateKept():
            return f"The certificate is in {finding.folder}."
        case checks.CertificateRemoved():
            return f"There is no certificate of this, so the older one in {finding.folder} was removed."
        case checks.SieveEstablished():
            found = "this solution and no other" if finding.has_solution else "no solution"
            return f"The sieve's search was complete and found {found}, but no solver has confirmed that."
        case checks.ProofLost():
            return "Workers died on a part of the proof; they may have run out of memory."
        case checks.NoCertificate():
            return "No certificate was made."
    return None
