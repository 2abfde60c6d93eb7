"""Gives one error for a puzzle that cannot be read, where each of its rows would have had its own."""

from solekey.formats.arithmetic.blocks import Item
from solekey.formats.arithmetic.shapes import is_sum, parses
from solekey.formats.draft import Draft
from solekey.formats.phrases import quoted
from solekey.formats.text import Line

_HOW_TO_WRITE = (
    "write a sum on one line, as in SEND + MORE = MONEY, or draw it with one number to a row, "
    "the signs beside the rows and a rule of dashes above the total"
)


def with_one_error_each(items: list[Item], lines: list[Line]) -> list[Item]:
    """Joins the faulty drafts that follow one another with no empty line between, unless each is a whole equation."""
    filled = {line.number for line in lines}
    kept: list[Item] = []
    # The first draft of a run, its place among those kept, and the line on which the last of the run starts.
    first: Draft | None = None
    place = last_line = 0
    for item in items:
        if not isinstance(item, Draft) or item.line is None:
            kept.append(item)
            continue
        if first and _are_one_faulty_puzzle(first, item) and filled.issuperset(range(last_line, item.line)):
            # The lines between them were no prose either.
            kept[place:] = [_error(first), *(each for each in kept[place + 1 :] if not isinstance(each, Line))]
        else:
            first, place = item, len(kept)
            # One word under prose is the total of a drawing that was not recognised.
            is_last_row = bool(kept) and isinstance(kept[-1], Line) and item.form == "typed" and item.text.isalnum()
            kept.append(_error(item) if is_last_row else item)
        last_line = item.line
    return kept


def _error(draft: Draft) -> Draft:
    cause = draft.text if draft.form == "error" else f"{quoted(draft.text)} and the lines beside it are no puzzle"
    return Draft("", draft.line, "error", f"{cause}; {_HOW_TO_WRITE}")


def _are_one_faulty_puzzle(first: Draft, second: Draft) -> bool:
    are_equations = all(draft.form == "typed" and "=" in draft.text for draft in (first, second))
    return not are_equations and _is_fragment(first) and _is_fragment(second)


def _is_fragment(draft: Draft) -> bool:
    return draft.form == "error" or (draft.form == "typed" and not is_sum(draft.text) and not parses(draft.text))
