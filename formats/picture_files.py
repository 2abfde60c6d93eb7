"""A photo, a screenshot or a PDF to a draft for each puzzle in it."""

from collections.abc import Callable, Iterator

from solekey.formats.draft import Draft, Failure, failed_draft
from solekey.formats.files import is_pdf
from solekey.formats.phrases import quoted
from solekey.formats.picture_evidence import (
    SHORT_FILE,
    is_about_puzzles,
    is_answer_page,
    is_convincing,
    is_table,
    may_have_sum,
    puzzles_among,
)
from solekey.formats.picture_flaws import FLAWS
from solekey.formats.picture_sums import sums_on
from solekey.model.deadline import Deadline
from solekey.model.errors import PuzzleError, UndecidedError
from solekey.model.findings.pictures import DoubtfulMark, Flaw, LetteredPictograms, UnreadGrid, UnreadSum, UnusedText
from solekey.model.sighting import Sighting
from solekey.pictures.pages import Page, pdf_pages, picture_pages
from solekey.pictures.reading import read_page, read_tables, why_no_grid
from solekey.pictures.typeset import typeset

# The shortest sum that could be drawn, and not typed, has about this many marks.
_FEWEST_DRAWN = 6


def pages_in(data: bytes) -> Iterator[Page]:
    return pdf_pages(data) if is_pdf(data) else picture_pages(data)


def picture_drafts(
    data: bytes, source: str, deadline: Deadline, progress: Callable[[int, int], None] | None
) -> Iterator[Draft]:
    """Each as its page is read. If the reading is stopped, a last draft stands for the pages that are left."""
    # The latest draft waits for the next. Until then it may be the only one, or the last that can carry a note.
    held: list[Draft] = []
    rest: list[Draft] = []
    refusals: list[Flaw] = []
    notes: list[UnreadGrid | UnreadSum] = []
    count = pages_read = 0
    try:
        for number, page in enumerate(pages_in(data), 1):
            deadline.check()
            found, flaws, unread = puzzles_on(page, number, any(isinstance(each.content, Sighting) for each in held))
            refusals += flaws or ([why_no_grid(page)] if not found and page.total == 1 else [])
            where = number if page.total > 1 else None
            notes += [UnreadGrid(flaw, where) for flaw in dict.fromkeys(flaws) if flaw != "answer"]
            notes += unread
            pages_read = number
            if progress:
                progress(number, page.total)
            if found:
                placed = enumerate(found, 1)
                found = [each._replace(source=source, part=f"page {number}, puzzle {place}") for place, each in placed]
                *ready, last = held + _noted(found, notes)
                held, notes, count = [last], [], count + len(found)
                with deadline.paused():
                    yield from ready
    except UndecidedError as stop:
        name = f"{source or 'picture'}, from page {pages_read + 1} on" if held else source
        rest = [Draft(Failure("the reading was stopped"), name, findings=(stop.finding,))]
    except PuzzleError as error:
        rest = [failed_draft(f"{source or 'picture'}, from page {pages_read + 1} on" if held else source, error)]
    if not held and not rest:
        cause = FLAWS[min(refusals, key=lambda flaw: flaw == "answer", default="no-grid")]
        tried = [f". A sum was read as {quoted(note.read)}" for note in notes if isinstance(note, UnreadSum)]
        raise PuzzleError(cause + "".join(tried[:1]))
    if count == 1 and not rest:
        # A lone puzzle is named by its file, and needs no place.
        held = [held[0]._replace(part="")]
    yield from _noted(held, notes) + rest


def _noted(drafts: list[Draft], notes: list[UnreadGrid | UnreadSum]) -> list[Draft]:
    return [first._replace(findings=(*first.findings, *notes)) for first in drafts[:1]] + drafts[1:]


def puzzles_on(page: Page, number: int, follows_codeword: bool) -> tuple[list[Draft], list[Flaw], list[UnreadSum]]:
    """Its codewords and then its cryptarithms, the flaw of each grid that cannot be read, and such sums."""
    grids, has_drawn_print = _grids_on(page)
    found = [Draft(grid) for grid in grids if isinstance(grid, Sighting) and not is_table(grid)]
    flaws: list[Flaw] = [grid for grid in grids if not isinstance(grid, Sighting)]
    # A codeword is reason enough for a file, and its answer grid must not pass for a sum in columns.
    is_chosen = page.total <= SHORT_FILE and not found and not follows_codeword
    is_worth_a_search = is_chosen or may_have_sum(page.text) or (has_drawn_print and not found)
    if not is_worth_a_search or (number > 1 and is_answer_page(page.text)):
        return found, flaws, []
    drafts, unread = sums_on(page)
    sums = puzzles_among(drafts, page.text, is_chosen)
    may_be_turned = page.total == 1 and not grids and not any(map(_is_upright, sums))
    if may_be_turned and (has_drawn_print or any(each.turns for each in page.characters)):
        sums, unread = _sums_turned(page) or (sums, unread)
    # The boxes of a sum may pass for a grid that cannot be read, and the cells of such a grid for pictograms.
    sums = [each for each in sums if not flaws or (_is_clear(each) and is_convincing(each))]
    is_sum_expected = sums or (not flaws and (is_chosen or is_about_puzzles(page.text)))
    return found + sums, flaws if found or not sums else [], unread if is_sum_expected else []


def _grids_on(page: Page) -> tuple[list[Sighting | Flaw], bool]:
    """Also whether the page has print that is not in its text."""
    if not page.preview:
        return read_page(page), True
    tables, drawn_marks = typeset(page.preview)
    grids = None if tables is None else read_tables(tables, page.preview)
    return read_page(page) if grids is None else grids, drawn_marks >= _FEWEST_DRAWN


def _sums_turned(page: Page) -> tuple[list[Draft], list[UnreadSum]] | None:
    for turns in (1, 3, 2):
        sums, unread = sums_on(page, turns)
        if any(_is_upright(each) and (_is_clear(each) or len(_doubts_of(each)) < 2) for each in sums):
            return puzzles_among(sums, page.text, is_chosen=True), unread
    return None


def _is_upright(draft: Draft) -> bool:
    """Print that is read the wrong way up gives nonsense, with doubts in it or no prose round it."""
    return is_convincing(draft) or (UnusedText() in draft.findings and not _doubts_of(draft))


def _is_clear(draft: Draft) -> bool:
    """Whether every mark is print that could be made out, if not always for certain."""
    return LetteredPictograms() not in draft.findings and all(doubt.other for doubt in _doubts_of(draft))


def _doubts_of(draft: Draft) -> list[DoubtfulMark]:
    return [finding for finding in draft.findings if isinstance(finding, DoubtfulMark)]
