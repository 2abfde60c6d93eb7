"""Takes what is on typed lines: puzzles, what is said about a puzzle, and prose."""

from collections.abc import Sequence
from itertools import pairwise

from solekey.formats.arithmetic.blocks.collecting import Collection, could_be_system, symbols_of
from solekey.formats.arithmetic.blocks.equations import body_of, error_in, phrases_of, tokens_in
from solekey.formats.arithmetic.blocks.lines import Written, has_relation, is_sum, option_in
from solekey.formats.arithmetic.blocks.questions import Stretch, prose_in, stretches_of
from solekey.formats.arithmetic.readings.equation_grids import is_rule, is_sign_row
from solekey.formats.arithmetic.tokens import JOINERS, OPERATORS, Tokens, case_of
from solekey.formats.draft import Draft, Equations
from solekey.formats.phrases import quoted
from solekey.formats.settings import Statement
from solekey.formats.text import Line
from solekey.model.errors import PuzzleError
from solekey.model.findings import reading


def take_typed(chain: Sequence[Written], found: Collection) -> None:
    """`chain` is a line, with those that continue it."""
    if len(chain) > 1 and _are_separate(chain, found):
        for line in chain:
            take_typed([line], found)
        return
    first, tokens = chain[0], tokens_in(chain)
    stretches = stretches_of(tokens)
    if stretches[0].is_whole_line:
        _take_equations(chain, stretches[0], found)
    elif any(stretch.role == "sum" for stretch in stretches):
        _take_question(chain, stretches, found)
    else:
        # A numbered line starts another question.
        said = [
            each for each in stretches if each.role != "prose" and found.is_about_last(each) and not first.list_number
        ]
        if not said and _lacks_only_relation(tokens):
            raise error_in(tokens) or PuzzleError("there is no '='")
        if is_sign_row(tokens) and any(token.gap > 1 for token in tokens[1:]):
            raise PuzzleError("these signs are not right between two rows of a grid")
        is_underline = is_rule(tokens) and not first.gap and found.has_title and not found.drafts
        if said:
            take_labels(chain, found)
            rest = [each if each in said else each._replace(role="prose") for each in stretches]
            prose = [_as_written(chain, run) for run in prose_in(rest)]
        else:
            prose = [Line(line.number, line.text.strip(" \t,;")) for line in chain if not is_underline]
        for aside in prose:
            found.find_base(aside, is_about_last=not first.gap and not first.label)
            found.set_aside(aside)
        for stretch in said:
            found.join(stretch, _as_written(chain, stretch.tokens))


def _take_equations(chain: Sequence[Written], stretch: Stretch, found: Collection) -> None:
    """Lines that are all arithmetic are a puzzle, unless they only say something about the one above."""
    first, written = chain[0], _as_written(chain, stretch.tokens)
    options = take_labels(chain, found)
    for above, line in pairwise(chain):
        if above.tokens[-1].text in OPERATORS and is_sum(line.tokens) and not error_in(line.tokens):
            found.note(reading.Note("read-as-continued", line.text.strip(), line=line.number))
    is_under_drawing = found.is_under_drawing(first) and stretch.role != "asked"
    if is_under_drawing and (stretch.role != "sum" or found.is_linked(stretch)):
        found.join_drawing(written, chain[-1].number)
    elif stretch.role != "sum" and not first.list_number and found.is_about_last(stretch):
        found.join(stretch, written)
    else:
        found.add(Draft(Equations(written.text), line=first.number, statements=options))


def _take_question(chain: Sequence[Written], stretches: Sequence[Stretch], found: Collection) -> None:
    """Sums in a sentence. What else it says is about the last of them."""
    options = take_labels(chain, found)
    for number, text in (_as_written(chain, prose) for prose in prose_in(stretches)):
        found.note(reading.SetAside(text, line=number))
        found.find_base(Line(number, text), is_about_last=False)
    has_sum = False
    for before, stretch in pairwise([stretches[0], *stretches]):
        if stretch.role != "sum":
            continue
        written = _as_written(chain, stretch.tokens)
        if [token.text for token in stretch.tokens].count("!") == 1 and written.text.endswith("!"):
            found.note(reading.Note("read-as-sign", "!", "a factorial"))
        is_same_sentence = before.tokens[0].kind == "word" or before.tokens[0].text in JOINERS
        if has_sum and is_same_sentence and found.is_linked(stretch):
            found.join(stretch, written)
        else:
            found.add(Draft(Equations(written.text), line=written.number, statements=options))
        has_sum = True
    for stretch in stretches:
        if stretch.role in ("prose", "sum"):
            continue
        written = _as_written(chain, stretch.tokens)
        if found.is_about_last(stretch) or (stretch.role == "condition" and found.is_linked(stretch)):
            found.join(stretch, written)
        else:
            found.note_on_last(reading.SetAside(written.text, line=written.number))


def _as_written(chain: Sequence[Written], tokens: Tokens) -> Line:
    """A line break is kept only between equations, so that each is shown whole."""
    texts = filter(None, (line.quote(tokens) for line in chain))
    return Line(
        tokens[0].line, "".join(text + ("\n" if text.endswith(tuple(JOINERS)) else " ") for text in texts).strip()
    )


def take_labels(chain: Sequence[Written], found: Collection) -> tuple[Statement, ...]:
    """Notes each label that is no plain list number, and returns the options that are among them."""
    options = []
    for line in chain:
        body = body_of(line)
        label = line.text[: body[0].start].strip()
        if not label:
            continue
        if label == "-":
            found.note(reading.Note("read-as-bullets", line=line.number))
        elif option := option_in(label, line.number):
            options.append(option)
        elif (
            label[:-1].isalpha()
            and label[-1] == ":"
            and case_of(line.tokens) != "mixed"
            and len(label) > len(body[0].text)
        ):
            raise PuzzleError(
                f"{quoted(label)} may be a label, or a number to divide: write '/' to divide, or take it out"
            )
        elif label != line.list_number.strip() or line.is_listed:
            found.note(reading.Note("read-as-label", label, line=line.number))
            found.find_base(Line(line.number, label), is_about_last=False)
    return tuple(options)


def _are_separate(chain: Sequence[Written], found: Collection) -> bool:
    """If even the last line ends in a separator, those may be a spreadsheet's empty column."""
    first, last = chain[0].number, chain[-1].number
    ends = {line.tokens[-1].text for line in chain}
    if ends not in ({","}, {";"}) or not all(is_sum(line.tokens) for line in chain):
        return False
    if ends == {";"}:
        found.note(reading.Note("read-as-system", detail=last, line=first))
        return False
    if could_be_system([symbols_of(line.core) for line in chain]):
        raise PuzzleError(
            f"lines {first} to {last} all end with ',', so they may be one puzzle or one each: "
            "take off the last comma for one puzzle, or every comma for one each"
        )
    found.note(reading.Note("read-as-separate", detail=last, line=first))
    return True


def _lacks_only_relation(tokens: Tokens) -> bool:
    """`SEND + MORE` or `COUNT - COIN`, but not `Well-known ones` or `*** SUMS ***`."""
    signs = [token.text for token in tokens if token.text in OPERATORS]
    if has_relation(tokens) or not signs or tokens[0].kind != "word" or len(phrases_of(tokens)) > 1:
        return False
    return case_of(tokens) == "upper" or ("+" in signs and case_of(tokens) != "none")
