"""A photo, a screenshot or a PDF to a draft for each puzzle in it."""

from collections.abc import Callable, Iterator

from solekey.formats.draft import Draft, Equations, Failure
from solekey.formats.files import is_pdf
from solekey.formats.picture_flaws import FLAWS
from solekey.formats.picture_sums import sums_on
from solekey.formats.trial import is_puzzle
from solekey.model.deadline import Deadline
from solekey.model.errors import PuzzleError, UndecidedError
from solekey.model.findings.pictures import Flaw, UnreadGrid
from solekey.model.sighting import Sighting
from solekey.pictures.pages import Page, pdf_pages, picture_pages
from solekey.pictures.reading import read_page, why_no_grid


def pages_in(data: bytes) -> Iterator[Page]:
    return pdf_pages(data) if is_pdf(data) else picture_pages(data)


def picture_drafts(
    data: bytes, source: str, deadline: Deadline, drafts_in: Callable[[str, str], list[Draft]]
) -> list[Draft]:
    """If the deadline stops the reading, a last draft stands for the pages that are left."""
    drafts: list[Draft] = []
    unread: list[tuple[int, Flaw]] = []
    texts: list[str] = []
    without_grid: Flaw = "no-grid"
    rest: list[Draft] = []
    for number, page in enumerate(pages_in(data), 1):
        try:
            deadline.check()
        except UndecidedError as stop:
            name = f"{source or 'picture'}, from page {number} on" if drafts else source
            rest = [Draft(Failure("the reading was stopped"), name, findings=(stop.finding,))]
            break
        grids = read_page(page)
        sightings = [grid for grid in grids if isinstance(grid, Sighting)]
        found = [Draft(sighting) for sighting in sightings] or sums_on(page)
        for place, draft in enumerate(found, 1):
            drafts.append(draft._replace(source=source, part=f"page {number}, puzzle {place}"))
        if sightings or not found:
            unread += [(number, grid) for grid in grids if not isinstance(grid, Sighting)]
        texts.append(page.text)
        if number == 1 and not grids:
            without_grid = why_no_grid(page)

    flawed = [(number, flaw) for number, flaw in unread if flaw != "answer"]
    if not drafts:
        if rest:
            return rest
        if not unread and (typed := _typed_puzzles(drafts_in("\n".join(texts), source))):
            return typed
        flaws = [flaw for _, flaw in flawed or unread]
        raise PuzzleError(FLAWS[flaws[0] if flaws else without_grid])
    findings = tuple(UnreadGrid(flaw, number if len(texts) > 1 else None) for number, flaw in dict.fromkeys(flawed))
    drafts[0] = drafts[0]._replace(findings=drafts[0].findings + findings)
    drafts += rest
    # A lone puzzle is named by its file, and needs no place.
    return drafts if len(drafts) > 1 else [drafts[0]._replace(part="")]


def _typed_puzzles(drafts: list[Draft]) -> list[Draft]:
    """Those in a PDF's text. Not drawings, since that text has lost the spaces that line their columns up."""
    has_drawing = any(isinstance(draft.content, Equations) and draft.content.drawing for draft in drafts)
    return drafts if not has_drawing and any(map(is_puzzle, drafts)) else []
