"""The readings of a draft, and of a question about its puzzle."""

from solekey.formats.arithmetic.characters import as_letters_of
from solekey.formats.arithmetic.clues.equations import Parser
from solekey.formats.arithmetic.readings.candidates import Readings
from solekey.formats.arithmetic.readings.drawn import drawn_readings
from solekey.formats.arithmetic.readings.forms import as_symbols
from solekey.formats.arithmetic.readings.typed import marks_read, typed_readings
from solekey.formats.arithmetic.tokens import Token, in_line, tokens_of
from solekey.formats.draft import Equations
from solekey.formats.text import Line


def _tokens_in(text: str, line: int) -> list[Token]:
    return [token for each in enumerate(text.split("\n"), line) for token in tokens_of(Line(*each))]


def readings_of_equations(equations: Equations, line: int) -> Readings:
    typed = _tokens_in(equations.typed, line)
    return (
        drawn_readings(list(map(tokens_of, equations.drawing)), typed) if equations.drawing else typed_readings(typed)
    )


def question_template(text: str, letters: str) -> str:
    """An expression in a puzzle's letters, for the parser."""
    tokens = marks_read(_tokens_in(text, 1), Parser.expression)
    folded = [each._replace(text=as_letters_of(letters, each.text)) if each.kind == "word" else each for each in tokens]
    [symbols], _ = as_symbols([folded])
    return in_line(symbols)
