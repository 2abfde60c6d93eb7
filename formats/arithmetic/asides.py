"""Text of a cryptarithm file that is set aside, and whether that is worth a finding."""

import re

from solekey.formats.draft import Draft
from solekey.formats.text import Line
from solekey.model.findings.common import Finding
from solekey.model.findings.reading import ReadAsComment, ReadAsTitle

# `  # the first`, but not the # of `E#`.
REMARK = re.compile(r"(?<!\S)#.*")
# What could change a puzzle's meaning: `3`, `A > B`, `A - B` (but not `well-known`), `Base`, `prime`.
_SIGNIFICANT = re.compile(
    r"[\d+*/%^=<>×÷·−≠≤≥²³]|\s[-–:]|[-–]\s|[A-Z][-–:][A-Z]"
    r"|(?i:\b(?:base|givens?|starters?|leading|lone|zeroe?s?|title|answer|form|lang|language|strict|min.length"
    r"|allow|confirm|reject|words|timeout|sieve|prime|square|cube|odd|even)\b)"
)


def noted(draft: Draft, *findings: Finding) -> Draft:
    if not findings:
        return draft
    return draft._replace(findings=(*draft.findings, *findings))


def is_significant(text: str) -> bool:
    return bool(_SIGNIFICANT.search(text))


def remark_findings(remark: Line) -> tuple[Finding, ...]:
    """A remark or a comment is passed over in silence only if it is plain prose."""
    if not is_significant(remark.text.lstrip("#/ ")):
        return ()
    return (ReadAsComment(remark.text, line=remark.number),)


def title_findings(title: Line) -> tuple[Finding, ...]:
    """A title is pointed out if it could be meant as more: a condition, an option, or terms in one case."""
    text = title.text
    if is_significant(text) or text.isupper() or text.islower():
        return (ReadAsTitle(text, line=title.number),)
    return ()
