"""Case means nothing in a puzzle, but a word in another case than the rest may be a title or a remark."""

import re
from collections import Counter
from typing import Literal, TypeAlias

from solekey.formats.arithmetic.spelling import without_names
from solekey.model.findings.common import Finding
from solekey.model.findings.reading import WordInOtherCase

Case: TypeAlias = Literal["upper", "lower", "mixed", "none"]


def case_of(text: str) -> Case:
    """`none` is for text with no cased letter. The x of a product and the name of a condition do not count."""
    if not text.isupper():
        text = without_names(text)
    letters = text.replace("x", "")
    if letters.isupper():
        return "upper"
    if letters.islower():
        return "lower"
    return "none" if letters == letters.lower() else "mixed"


def case_findings(equation: str, line: int | None) -> tuple[Finding, ...]:
    """Points out the `easy` of `TO + GO = OUT - easy`."""
    if equation.isupper() or equation.islower() or case_of(equation) != "mixed":
        return ()
    words = re.findall(r"\w+", without_names(equation))
    cases = [case_of(word) for word in words]
    counts = Counter(case for case in cases if case != "none")
    # Capitals win a tie, since most puzzles are written in them.
    usual = max(counts, key=lambda case: (counts[case], case == "upper"))
    for word, case in zip(words, cases):
        # One letter, as in `I + Bb = Ill`, shows too little of its case.
        has_letters = sum(map(str.isalpha, word.replace("x", ""))) > 1
        if has_letters and case not in (usual, "none"):
            return (WordInOtherCase(word, line=line),)
    return ()
