"""Several puzzles as one system."""

from collections.abc import Sequence

from solekey.formats.draft import Draft, Equations, Failure
from solekey.formats.settings import adds_up
from solekey.formats.text import Line


def one_system(drafts: Sequence[Draft]) -> Draft:
    """An error among them is the result. One of them may be drawn, and the rest are then its conditions."""
    first = drafts[0]
    if len(drafts) == 1:
        return first
    texts: list[str] = []
    drawing: tuple[Line, ...] = ()
    for draft in drafts:
        content = draft.content
        if draft.has_failed:
            return draft
        if not isinstance(content, Equations):
            return draft._replace(content=Failure("only the equations of cryptarithms can be solved together"))
        if drawing and content.drawing:
            return draft._replace(content=Failure("only one drawing can be part of a system; type this one as a line"))
        if name := _differing_rule(first, draft):
            return draft._replace(content=Failure(f"one system cannot have two values of {name!r}"))
        texts.append(content.typed.rstrip(",;. "))
        drawing = drawing or content.drawing
    return first._replace(
        content=Equations(";\n".join(filter(None, texts)), drawing),
        statements=tuple(dict.fromkeys(statement for draft in drafts for statement in draft.statements)),
        findings=tuple(finding for draft in drafts for finding in draft.findings),
    )


def _differing_rule(first: Draft, other: Draft) -> str | None:
    rules = {each.name: each.value for each in first.statements if not adds_up(each.name) and each.name != "title"}
    own = {each.name: each.value for each in other.statements}
    return next((name for name in rules if own.get(name, rules[name]) != rules[name]), None)
