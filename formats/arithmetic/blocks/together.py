"""Several puzzles as one system."""

from collections.abc import Sequence

from solekey.formats.draft import Draft
from solekey.formats.settings import adds_up


def together(drafts: Sequence[Draft]) -> Draft:
    """An error among them is the result. One of them may be drawn, and the rest are then its conditions."""
    first = drafts[0]
    if len(drafts) == 1:
        return first
    for draft in drafts:
        if draft.form == "error":
            return draft
        if draft.form not in ("typed", "drawn"):
            return draft._replace(
                form="error", text="only the equations of cryptarithms can be solved together", content=None
            )
    drawings = [draft for draft in drafts if draft.form == "drawn"]
    if len(drawings) > 1:
        return drawings[1]._replace(
            form="error", text="only one drawing can be part of a system; type this one as a line"
        )
    statements = tuple(dict.fromkeys(statement for draft in drafts for statement in draft.statements))
    rules = [{each.name: each.value for each in draft.statements if not adds_up(each.name)} for draft in drafts]
    for draft, own in zip(drafts, rules):
        differing = [name for name in own if rules[0].get(name, own[name]) != own[name] and name != "title"]
        if differing:
            return draft._replace(form="error", text=f"one system cannot have two values of {differing[0]!r}")
    text = ";\n".join(draft.text.rstrip(",;. ") for draft in drafts if draft.text)
    findings = tuple(finding for draft in drafts for finding in draft.findings)
    whole = drawings[0] if drawings else first
    return whole._replace(line=first.line, text=text, statements=statements, findings=findings)
