"""Codewords in Crossword Compiler's XML, which a `.jpz` file holds zipped and its web export as a string."""

import io
import json
import re

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import ParseError, iterparse

from solekey.formats.grids.numerals import cell_number
from solekey.formats.grids.transcript import Mark, Transcript, check_size
from solekey.formats.phrases import cell_name
from solekey.formats.text import regular
from solekey.model.errors import PuzzleError
from solekey.model.findings.reading import Note

_ESCAPE = re.compile(r"\\(.)")


def xml_in_script(literal: str) -> str:
    """From the string that the web export assigns to a variable, and any `;` after it. Nothing is run."""
    # JavaScript, unlike JSON, may escape an apostrophe.
    literal = _ESCAPE.sub(lambda escape: "'" if escape[1] == "'" else escape[0], literal)
    try:
        text, end = json.JSONDecoder(strict=False).raw_decode(literal)
    except ValueError:
        raise PuzzleError("a Crossword Compiler web export whose text is damaged or cut short") from None
    if literal[end:].strip("; \t\n"):
        raise PuzzleError("this Crossword Compiler web export has more after its puzzle")
    return str(text)


def read_xml(text: str) -> Transcript:
    if not re.search(r"[<:]coded\b", text):
        raise PuzzleError("there is no puzzle in it: this is HTML, or XML with no <coded> element")
    try:
        return _read(text)
    except PuzzleError:
        # A word processor curls the quotes round attributes too.
        return _read(regular(text))


def _read(text: str) -> Transcript:
    transcript = Transcript()
    cells: dict[tuple[int, int], int] = {}
    in_coded = in_title = False
    try:
        for event, element in iterparse(io.StringIO(text.lstrip()), ("start", "end")):
            # Without its {namespace}.
            tag = element.tag.rpartition("}")[2]
            if tag == "coded":
                in_coded = event == "start"
            elif tag == "title":
                in_title = event == "start"
                if not in_title and not transcript.title and not cells:
                    transcript.title = " ".join("".join(element.itertext()).split())
            elif event == "end" and not in_title:
                if tag == "cell" and in_coded:
                    _add_cell(element.attrib, cells, transcript)
                element.clear()
    except ParseError as error:
        raise PuzzleError(f"not valid XML: {str(error).partition(':')[0]}", error.position[0]) from None
    except DefusedXmlException:
        raise PuzzleError("XML entities are not read") from None
    if not cells:
        raise PuzzleError("this XML is not a codeword: it has no cells in a <coded> element")
    height = max(row for row, _ in cells)
    width = max(column for _, column in cells)
    transcript.rows = [[cells.get((i, j), 0) for j in range(1, width + 1)] for i in range(1, height + 1)]
    return transcript


def _add_cell(fields: dict[str, str], cells: dict[tuple[int, int], int], transcript: Transcript) -> None:
    place = cell_number(fields.get("y"), "a cell's y"), cell_number(fields.get("x"), "a cell's x")
    where = cell_name(place)
    check_size(*place)
    if place in cells or 0 in place:
        raise PuzzleError(f"{where} is there twice, or outside the grid")
    sides = [side for side in ("top", "right", "bottom", "left") if fields.get(f"{side}-bar") in ("true", "1")]
    transcript.add_bars(place, [side[0].upper() for side in sides])
    cells[place] = 0 if fields.get("type") in ("block", "void") else cell_number(fields.get("number", ""), where)
    if cells[place]:
        _add_letters(fields, Mark(cells[place], "", None, place), transcript)


def _add_letters(fields: dict[str, str], cell: Mark, transcript: Transcript) -> None:
    """`solution` is the setter's letter, and `solve-state` the one on show."""
    solution, shown = fields.get("solution", "").strip(), fields.get("solve-state", "").strip()
    if solution:
        transcript.answer.append(cell._replace(letter=solution))
    if fields.get("hint") in ("true", "1"):
        if not shown and not solution:
            raise PuzzleError(f"a cell numbered {cell.number} is a hint, but has no letter")
        transcript.givens.append(cell._replace(letter=shown or solution))
    elif shown and Note("saved-letters", "solve-state") not in transcript.findings:
        transcript.findings.append(Note("saved-letters", "solve-state"))
