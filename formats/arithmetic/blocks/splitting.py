"""A text to a draft for each cryptarithm in it. Every line ends in a puzzle, an option, the title or a note."""

from collections.abc import Sequence
from string import ascii_lowercase

from solekey.formats.arithmetic.blocks.bare_words import could_add_up, is_page_of_prose, words_in
from solekey.formats.arithmetic.blocks.collecting import Collection
from solekey.formats.arithmetic.blocks.drawings import Found, drawing_in, run_from
from solekey.formats.arithmetic.blocks.equations import chain_from, error_in, tokens_in
from solekey.formats.arithmetic.blocks.lines import Written, is_sum, option_in, written_lines
from solekey.formats.arithmetic.blocks.typed import take_labels, take_typed
from solekey.formats.arithmetic.characters import one_character_each
from solekey.formats.arithmetic.clues.plain_sums import plain_sum_in
from solekey.formats.arithmetic.tokens import in_columns
from solekey.formats.draft import Draft, Equations, failed_draft
from solekey.formats.text import Line, check_length
from solekey.model.errors import PuzzleError
from solekey.model.findings import reading


def drafts_of(lines: Sequence[Line], source: str) -> list[Draft]:
    lines, notes = one_character_each(lines)
    found = Collection(source)
    found.note(*notes)
    _Splitter(written_lines(lines), found).take_all()
    drafts = found.finished()
    # A text with no puzzle in it is told so once.
    return drafts[:1] if all(draft.has_failed for draft in drafts) else drafts


class _Splitter:
    def __init__(self, lines: Sequence[Written], found: Collection) -> None:
        self._lines = lines
        self._found = found
        self._takes_bare_words = not is_page_of_prose(lines)
        # A drawing has been looked for in the lines before this place, and this one was found.
        self._searched = 0
        self._drawing: Found | None = None

    def take_all(self) -> None:
        place = 0
        while place < len(self._lines):
            place += len(self._take_block(place))

    def _take_block(self, place: int) -> Sequence[Written]:
        """Takes what starts here, and returns its lines."""
        line, found = self._lines[place], self._found
        if not found.is_under_drawing(line) and (sums := self._plain_sums_from(place)):
            found.comments([line])
            found.add_sums(sums)
            return self._lines[place : place + len(sums)]
        block: Sequence[Written] = [line]
        try:
            check_length(len(line.text))
            if line.option:
                found.comments(block)
                found.option(line.option)
            elif len(choices := self._choices_from(place)) > 1:
                block = choices
                found.note(*(reading.SetAside(choice.text.strip(), line=choice.number) for choice in choices))
            else:
                block = chain_from(self._lines, place)
                drawing = self._drawing_at(place, block)
                block = drawing.lines if drawing else self._above_any_drawing(place, block)
                check_length(sum(len(each.text) for each in block))
                found.comments(block)
                if drawing:
                    self._take_drawing(drawing)
                elif not self._take_bare_words(block):
                    take_typed(block, found)
        except PuzzleError as error:
            found.add(failed_draft("", error.at(None, line.number)))
        return block

    def _plain_sums_from(self, place: int) -> list[Line]:
        """Without the last of a run, which the line below it may continue."""
        sums: list[Line] = []
        for line in map(self._lines.__getitem__, range(place, len(self._lines))):
            if not (text := plain_sum_in(line.text)):
                return sums[:-1]
            if sums and line.comments:
                break
            sums.append(Line(line.number, text))
        return sums

    def _choices_from(self, place: int) -> list[Written]:
        """The lines of a multiple choice under a puzzle: `a)`, `b)` and so on, with no sum in any."""
        choices = []
        for letter, line in zip(ascii_lowercase, self._lines[place : place + len(ascii_lowercase)]):
            if not self._found.drafts or line.list_number.strip(" ()[].").lower() != letter or is_sum(line.core):
                break
            choices.append(line)
        return choices

    def _drawing_at(self, place: int, chain: Sequence[Written]) -> Found | None:
        if place >= self._searched:
            run = run_from(self._lines, place)
            self._searched = place + len(run)
            self._drawing = drawing_in(run) if len(run) > 1 else None
        drawing = self._drawing
        if not drawing or drawing.lines[0] is not self._lines[place]:
            return None
        # Lines that continue one another to a whole equation are typed, even if they stand in columns.
        if len(chain) >= len(drawing.lines) and not error_in(tokens_in(chain)):
            return None
        if drawing.error or drawing.has_marks:
            return drawing
        has_labels = any(line.label for line in drawing.lines)
        return drawing if self._takes_bare_words and could_add_up(drawing.rows) and not has_labels else None

    def _above_any_drawing(self, place: int, chain: Sequence[Written]) -> Sequence[Written]:
        """A whole equation does not run on into a drawing whose first row has a sign."""
        if len(chain) > 1 and not error_in(tokens_in(chain[:1])):
            below = self._drawing_at(place + 1, chain[1:])
            if below and not below.error:
                return chain[:1]
        return chain

    def _take_drawing(self, drawing: Found) -> None:
        if drawing.error:
            raise drawing.error
        first, found = drawing.lines[0], self._found
        trimmed = [line for line, row in zip(drawing.lines, drawing.rows) if row != line.tokens]
        options = []
        for line in trimmed:
            if line.label:
                found.note(reading.Note("read-as-label", line.label.strip(), line=line.number))
            if option := option_in(line.side_remark, line.number):
                options.append(option)
            elif line.side_remark:
                found.note(reading.SetAside(line.side_remark.strip(), line=line.number))
        if not drawing.has_marks:
            found.note(reading.Note("read-as-sum", detail=drawing.lines[-1].number, line=first.number))
        if drawing.is_top_doubtful:
            found.note(reading.Note("read-as-arithmetic", first.text.strip(), line=first.number))
        rows = tuple(Line(line.number, in_columns(row)) for line, row in zip(drawing.lines, drawing.rows))
        found.add(Draft(Equations("", rows), line=first.number, statements=tuple(options)))

    def _take_bare_words(self, block: Sequence[Written]) -> bool:
        """Returns whether it is a line such as `BASE BALL GAMES`."""
        tokens = tokens_in(block)
        words = words_in(tokens)
        if not self._takes_bare_words or not could_add_up(words, is_all_there_is=len(self._lines) == 1):
            return False
        *terms, total = (word.text for [word] in words)
        options = take_labels(block, self._found)
        self._found.note(reading.Note("read-as-bare-words", block[0].quote(tokens), line=block[0].number))
        addition = Equations(f"{' + '.join(terms)} = {total}")
        self._found.add(Draft(addition, line=block[0].number, statements=options))
        return True
