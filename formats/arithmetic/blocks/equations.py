"""Finds typed equations: over several lines, or inside a sentence."""

from collections.abc import Sequence

from solekey.formats.arithmetic.blocks.lines import Written, has_operator, has_relation, is_sum
from solekey.formats.arithmetic.clues.equations import Parser
from solekey.formats.arithmetic.readings.equation_grids import is_rule
from solekey.formats.arithmetic.readings.typed import marks_read, typed_readings
from solekey.formats.arithmetic.readings.typed_marks import REMAINDER_WORDS
from solekey.formats.arithmetic.tokens import (
    CROSSES,
    JOINERS,
    OPERATORS,
    RELATIONS,
    Token,
    Tokens,
    at,
    case_of,
    differ_in_case,
)
from solekey.formats.text import screen_width
from solekey.model.errors import PuzzleError

# What no equation can start or end with, or only in the rare case of a leading sign.
_OPEN = OPERATORS | RELATIONS | JOINERS | {":", "||"}
# Signs of prose. Some are also arithmetic, where nothing but a number follows at once.
_PUNCTUATION = frozenset(',;"•[]«»¿¡')
_STOPS = frozenset(".:!…")


def error_in(tokens: Tokens) -> PuzzleError | None:
    """None if they make a puzzle."""
    try:
        typed_readings(tokens)
    except PuzzleError as error:
        return error
    return None


def is_expression(tokens: Tokens) -> bool:
    try:
        marks_read(tokens, Parser.expression)
    except PuzzleError:
        return False
    return True


def body_of(line: Written) -> Tokens:
    """A typed line without its label, unless that is its first term, as in `(2) * A = B` or `ABC: DE = F`."""
    body = [token for token in line.tokens if token.start >= len(line.label)]
    if line.is_listed or not body or not line.label:
        return body or line.tokens
    if line.label.endswith(":"):
        is_dividend = not has_operator(body) or any(token.text == ":" for token in body)
        is_dividend = is_dividend and not differ_in_case(line.tokens[: -len(body)], body)
        return [token for token in line.tokens if token.start >= len(line.list_number)] if is_dividend else body
    is_term = line.label.endswith(")") and body[0].text in _OPEN and not error_in(line.tokens)
    return line.tokens if is_term else body


def tokens_in(chain: Sequence[Written]) -> Tokens:
    return [token for line in chain for token in body_of(line)]


def chain_from(lines: Sequence[Written], start: int) -> list[Written]:
    """The lines from here on that continue one another."""
    chain = [lines[start]]
    is_whole = has_relation(body_of(chain[0]))
    has_word = any(token.kind == "word" for token in chain[0].tokens)
    if has_word and (is_whole or _is_fragment(body_of(chain[0])) or _ends_in_arithmetic(lines[start : start + 2])):
        for place in range(start + 1, len(lines)):
            line, after = lines[place], lines[place + 1 : place + 3]
            if line.option or not _continues(body_of(chain[-1]), is_whole, line, after):
                break
            chain.append(line)
            is_whole = is_whole or has_relation(body_of(line))
    return chain if len(chain) > 1 else _worked_lines(lines, start)


def _is_fragment(tokens: Tokens) -> bool:
    """Whether it could be part of an equation, and is no prose and no banner such as `*** SUMS ***`."""
    first, last = tokens[0], tokens[-1]
    is_banner = first.kind == "sign" and len(first.text) > 1 and first.text == last.text
    inside = tokens[first.text in CROSSES : len(tokens) - (last.text in (*_OPEN, *CROSSES, "."))]
    return len(phrases_of(inside)) <= 1 and not is_banner


def _ends_in_arithmetic(lines: Sequence[Written]) -> bool:
    """Whether the first does: `Solve FORTY + TEN`, or `Solve FORTY` over `+ TEN + TEN = SIXTY`."""
    signs = ("+", "×", "÷")
    ending, below = phrases_of(lines[0].tokens)[-1], lines[-1]
    if any(token.text in signs for token in ending[1:]):
        return True
    may_go_on = case_of(ending) == "upper" and not below.gap and has_relation(below.tokens)
    return may_go_on and below.tokens[0].text in signs


def _continues(above: Tokens, is_whole: bool, line: Written, after: Sequence[Written]) -> bool:
    """`is_whole` says that the lines above already have their `=` or other relation."""
    below = body_of(line)
    # Under `find H +`, a lone `T.` is no label.
    has_label = line.label and not (above[-1].text == "+" and len(line.tokens) == 2)
    if is_rule(below) or (has_label and (is_sum(below) or not has_relation(below))):
        return False
    last, first = above[-1], below[0]
    if last.text in JOINERS or first.text in JOINERS:
        return is_whole
    ends_question = first.text in ("+", "×") and [token.text for token in below[-2:]] == ["=", "?"]
    are_both_whole = is_whole and has_relation(below) and not ends_question
    if are_both_whole and (last.text.lower() in ("and", "or", "||") or first.text.lower() in ("and", "or", "||")):
        # `A + B = OR` is whole as it is.
        return bool(error_in(above) or error_in(below))
    if is_whole and len(below) == 1 and first.kind == "sign":
        # A lone sign between two equations only divides them.
        return bool(after) and not has_relation(tokens_in(after[: 1 + (after[0].tokens[-1].text in _OPEN)]))
    if last.text == ":":
        return not line.gap and not differ_in_case(above, below) and not is_sum(below) and _is_fragment(below)
    if last.text in _OPEN or last.text == "(":
        is_blank = last.text.strip("*") == "" and are_both_whole
        is_question = last.text == "=" and len(phrases_of(above)) > 1 and len(below) < 2
        # A sentence may go on after the rest of its sum.
        is_resumed = len(first.text) > 1 and case_of([first]) == case_of(above[-2:-1]) == "upper"
        return not is_blank and not is_question and (has_relation(below) or _is_fragment(below) or is_resumed)
    if are_both_whole or not _is_fragment(phrases_of(below)[0] if has_relation(below) else below):
        return False
    is_broken_at_x = (last.text in CROSSES and last.gap > 0) or (first.text in CROSSES and at(below, 1).gap > 0)
    return first.text in _OPEN or first.text == ")" or (is_broken_at_x and len(above) + len(below) > 2)


def _worked_lines(lines: Sequence[Written], start: int) -> list[Written]:
    """A worked sum may have a step on each line, such as `- UGI = HUH`."""
    end = start + 1
    while end < len(lines) and at(lines[end].tokens, 0).text in ("+", "-") and not lines[end].gap:
        end += 1
    tokens = [token for line in lines[start:end] for token in body_of(line)]
    is_worked = end > start + 1 and not error_in(tokens) and typed_readings(tokens)[-1][0].drawing
    return list(lines[start : end if is_worked else start + 1])


def phrases_of(tokens: Tokens) -> list[list[Token]]:
    """The longest stretches that could each be arithmetic. A word of prose, or a sign of it, is a phrase by itself."""
    phrases: list[list[Token]] = [[tokens[0]]] if tokens else []
    for place, token in enumerate(tokens[1:], 1):
        if _is_prose_sign(tokens, place - 1) or _is_prose_sign(tokens, place) or _is_break(phrases[-1], tokens, place):
            phrases.append([])
        phrases[-1].append(token)
    return phrases


def _is_prose_sign(tokens: Tokens, place: int) -> bool:
    token, before, after = tokens[place], at(tokens, place - 1), at(tokens, place + 1)
    if token.kind != "sign":
        return False
    if token.text == "-" and token.gap and after.gap:
        # `Try this - SEND + MORE = MONEY - it is fun`, or `- 5 points`.
        is_beside_two_words = any(at(tokens, place + side).kind == "word" for side in (-2, 2))
        following = tokens[place + 1 : place + 2 + after.text.isdecimal()]
        return is_beside_two_words and differ_in_case([before], following)
    if token.text == '"':
        return before.text not in _OPEN and after.text not in _OPEN
    if token.text[0] in _STOPS:
        ends_sentence = not token.gap and (
            after.gap > 0 or after.line != token.line or screen_width(after.text) > len(after.text)
        )
        return ends_sentence and after.text not in _OPEN and (token.text != "!" or len(before.text) > 2)
    return token.text[0] in _PUNCTUATION


def _is_break(phrase: Tokens, tokens: Tokens, place: int) -> bool:
    """Whether a term starts here, straight after another."""
    before, token = tokens[place - 1], tokens[place]
    if token.text == ")":
        return sum(each.text == "(" for each in phrase) <= sum(each.text == ")" for each in phrase)
    if (before.kind != "word" and before.text != ")") or (token.kind != "word" and token.text not in "(√"):
        return False
    is_apart = token.gap > 0 or token.line != before.line
    if not is_apart:
        # Chinese and Japanese have no spaces.
        is_wide = [screen_width(each.text) > len(each.text) and each.text.isalpha() for each in (before, token)]
        others = [each for each in (before, token) if each.text.isascii() and each.text[0].isalpha()]
        return any(is_wide) and (bool(others) or ("=" in [each.text for each in phrase] and before.text.isdecimal()))
    is_spaced_word = len(before.text) == len(token.text) == 1 and not differ_in_case(_last_with_case(phrase), [token])
    is_division = any(each.text in ("/", "÷", ":") for each in phrase)
    return not is_spaced_word and not any(_is_infix(tokens, each, is_division) for each in (place - 1, place))


def _last_with_case(phrase: Tokens) -> Tokens:
    """So that the `e` of `O = 4 e T = 7` is compared with the O."""
    return next(([token] for token in reversed(phrase) if case_of([token]) != "none"), [])


def _is_infix(tokens: Tokens, place: int, is_division: bool) -> bool:
    """A word that is a sign between two terms: an x, or the `r` of a remainder."""
    token, before, after = tokens[place], at(tokens, place - 1), at(tokens, place + 1)
    is_sign = token.text in CROSSES or (is_division and token.text.lower() in REMAINDER_WORDS)
    is_between = (before.kind == "word" or before.text == ")") and (after.kind == "word" or after.text == "(")
    return is_sign and is_between and not differ_in_case([before], [after])
