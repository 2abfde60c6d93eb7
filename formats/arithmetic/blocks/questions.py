"""A typed line, whole or as a sentence: its puzzles, what it says about a puzzle, and the prose that is left."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise, takewhile
from typing import Literal, NamedTuple

from solekey.formats.arithmetic.blocks.equations import error_in, is_expression, phrases_of
from solekey.formats.arithmetic.blocks.lines import has_operator, has_relation, is_sum
from solekey.formats.arithmetic.tokens import Token, Tokens, at, case_of, differ_in_case, in_line
from solekey.formats.phrases import quoted
from solekey.model.errors import PuzzleError

# A word beside an equation and in its case may lack only its sign. These cannot be meant so.
_LEAD_INS = ("if", "solve", "where", "with", "and", "given", "when", "then", "so")
_WORDS_OF_LOGIC = ("or", "not")
# `t` ends `isn't` and `can't`.
_DENIALS = ("not", "cannot", "never", "t", "wrong", "false", "non", "nicht", "pas", "no", "não", "niet", "inte", "не")
_CLAUSE_ENDS = (",", ";", ".", ":", "!", "and", "or")


class Stretch(NamedTuple):
    role: Literal["sum", "condition", "given", "asked", "prose"]
    tokens: Tokens
    is_whole_line: bool = False
    # Arithmetic that its sentence denies or asks about.
    is_doubted: bool = False


def _role_of(tokens: Tokens) -> Literal["sum", "condition", "given"]:
    """For tokens that make a puzzle. `E = 5` and `SEND = 9567` are givens."""
    if is_sum(tokens):
        return "sum"
    texts = [token.text for token in tokens if token.text != "."]
    is_pair = len(texts) == 3 and texts[1] == "=" and texts[0].isalpha() and texts[2].isdecimal()
    return "given" if is_pair and len(texts[0]) == len(texts[2]) else "condition"


def stretches_of(tokens: Tokens) -> list[Stretch]:
    """Every token is in one of them. Raises `PuzzleError` for arithmetic with a slip in it."""
    if len(tokens) == 1 and tokens[0].kind == "sign":
        return [Stretch("prose", tokens)]
    _refuse_unwanted(tokens)
    tokens = _without_emphasis(tokens)
    error = error_in(tokens)
    if not error:
        return [Stretch("asked" if without_equals(tokens) != tokens else _role_of(tokens), tokens, is_whole_line=True)]
    phrases = _with_logic_joined(phrases_of(tokens))
    stretches = []
    for place, phrase in enumerate(phrases):
        asked = without_equals(_without_question_mark(phrase))
        if has_relation(asked) or (is_sum(phrase) and not has_relation(phrase)):
            equation = asked if len(phrases) > 1 else phrase
            if own_error := error_in(equation):
                if len(phrases) == 1 or has_operator(equation):
                    raise own_error if len(phrases) > 3 else error
                stretches.append(Stretch("prose", phrase))
                continue
            _refuse_loose_word(phrases, place, error)
            role = _role_of(equation)
            if role != "sum" and _is_not_stated(phrases, place):
                stretches.append(Stretch("prose", phrase, is_doubted=True))
                continue
            if role != "sum":
                _refuse_shorthand(phrases, place)
            stretches.append(Stretch(role, equation))
        elif asked and (without_equals(phrase) != phrase or _may_be_asked(asked, phrases, place)):
            stretches.append(Stretch("asked", asked))
        else:
            stretches.append(Stretch("prose", phrase))
    if _has_broken_arithmetic(stretches):
        raise error
    return stretches


def _has_broken_arithmetic(stretches: Sequence[Stretch]) -> bool:
    """Beside a sum, what has its case and a sign such as `+` or `=` is no prose."""
    cases = {case_of(each.tokens) for each in stretches if each.role == "sum"}
    for each in stretches:
        has_sign = any(token.text in ("+", "×", "÷", "=") for token in each.tokens)
        if each.role == "prose" and has_sign and not each.is_doubted and case_of(each.tokens) in cases:
            return True
    return False


def _without_emphasis(tokens: Tokens) -> Tokens:
    """The stars of `Try **A + B = C** today`."""
    stars = [place for place, token in enumerate(tokens) if token.text[0] == "*"]
    if len(stars) != 2:
        return tokens
    start, end = stars
    hug = not at(tokens, start + 1).gap and not tokens[end].gap and tokens[start].text == tokens[end].text
    if hug and tokens[start].gap and differ_in_case([at(tokens, start - 1)], tokens[start:end]):
        return [*tokens[:start], tokens[start + 1]._replace(gap=1), *tokens[start + 2 : end], *tokens[end + 1 :]]
    return tokens


def _is_not_stated(phrases: Sequence[Tokens], place: int) -> bool:
    """`O = 4 is not allowed`, or `Is O = 4?`."""
    if phrases[place][-1].text.endswith("?") and len(phrases) == 2:
        return True
    for side in (phrases[:place][::-1], phrases[place + 1 :]):
        clause = takewhile(lambda phrase: phrase[0].text not in _CLAUSE_ENDS and not has_relation(phrase), side)
        if any(token.text in _DENIALS for phrase in clause for token in phrase):
            return True
    return False


def _refuse_shorthand(phrases: Sequence[Tokens], place: int) -> None:
    """Half of `T = 7 or 8`, or of `A, B > 3`, would be another condition."""
    before, own, after = phrases[max(place - 2, 0) : place], phrases[place], phrases[place + 1 : place + 4]
    texts = [in_line(phrase) for phrase in after] + ["."]
    is_number_next = len(after) > 1 and texts[1].rstrip("?").isdecimal() and texts[0] != "."
    if is_number_next and (texts[2] in _CLAUSE_ENDS or texts[2] == texts[0]):
        raise PuzzleError("write each value with its letter, as in T = 7 or T = 8")
    is_listed = [len(in_line(phrase)) for phrase in before] == [1, 1] and in_line(before[1]) == ","
    if is_listed and case_of(before[0]) == case_of(own):
        raise PuzzleError("write the condition for each letter, as in A > 3, B > 3")


def _with_logic_joined(phrases: list[list[Token]]) -> list[list[Token]]:
    """`R = 4 or R = 6` is one condition, and so is `not R = 4`."""
    joined: list[list[Token]] = []
    for phrase in phrases:
        word = in_line(joined[-1]).lower() if joined else ""
        if has_relation(phrase) and word in _WORDS_OF_LOGIC:
            phrase = joined.pop() + phrase
            if word == "or" and joined and has_relation(joined[-1]):
                phrase = joined.pop() + phrase
        joined.append(phrase)
    return joined


def _without_question_mark(phrase: Tokens) -> Tokens:
    """In a sentence, a last `?` ends it, if there is no other."""
    last = phrase[-1]
    if sum(token.text.count("?") for token in phrase) != 1 or not last.text.endswith("?") or last.text == "?":
        return phrase[:-1] if last.text == "?" and at(phrase, len(phrase) - 2).kind == "word" else phrase
    return [*phrase[:-1], last._replace(text=last.text[:-1])]


def without_equals(phrase: Tokens) -> Tokens:
    """`F + U + R =` and `F + U + R = ?` ask for that value."""
    for ending in (["="], ["=", "?"]):
        asked = phrase[: -len(ending)]
        if [token.text for token in phrase[-len(ending) :]] == ending and not has_relation(asked):
            return asked
    return phrase


def _may_be_asked(expression: Tokens, phrases: Sequence[Tokens], place: int) -> bool:
    """An expression with an operator, or a word in capitals that ends a sentence in small letters."""
    if not has_operator(expression):
        following = phrases[place + 1][0].text if place + 1 < len(phrases) else "."
        is_after_prose = (
            place > 0 and case_of(phrases[place - 1]) in ("lower", "mixed") and case_of(expression) == "upper"
        )
        # Where a line merely ends, an I is the pronoun.
        is_pronoun = in_line(phrases[place]) == "I" and place + 1 == len(phrases)
        if is_pronoun or not is_after_prose or following not in (".", "!") or len(expression) > 1:
            return False
    is_hyphenated = (
        all(token.kind == "word" or token.text == "-" for token in expression) and case_of(expression) != "upper"
    )
    return not is_hyphenated and is_expression(expression)


def _refuse_loose_word(phrases: Sequence[Tokens], place: int, error: PuzzleError) -> None:
    """In `FORTY TEN + TEN = SIXTY` a sign is missing, and FORTY is no prose."""
    equation = phrases[place]
    for side in (phrases[:place][::-1], phrases[place + 1 :]):
        if not side or case_of(side[0]) != case_of(equation) or in_line(side[0]).lower() in _LEAD_INS:
            continue
        is_word = any(token.kind == "word" for token in side[0])
        if is_word and (len(side) == 1 or has_operator(side[0])) and not has_relation(side[0]):
            raise error


def _refuse_unwanted(tokens: Tokens) -> None:
    """Notations that are not read, each with one that is."""
    if not has_relation(tokens):
        return
    texts = [token.text for token in tokens]
    is_command = any(text == "\\" and at(tokens, place + 1).text.isalpha() for place, text in enumerate(texts))
    if is_command or texts.count("$") > 1 or "$$" in texts:
        raise PuzzleError("LaTeX is not read; type it plainly, as in AB / C = DE × F^2")
    if any(text.startswith("--") and after in ("=", "+", "×") for text, after in pairwise(texts)):
        raise PuzzleError("a stacked fraction is not read; type it on one line, as in EVE / DID = .(TALK)")
    for place, token in enumerate(tokens):
        before, after = at(tokens, place - 1).text, at(tokens, place + 1)
        if token.text == "," and before.isdecimal() and re.fullmatch("[0-9]{3}", after.text) and not after.gap:
            raise PuzzleError(f"{before},{after.text} is ambiguous: leave the comma out, or use ; between equations")
    words = [text for text in texts if text[0].isalpha()]
    squared = [word for word in words if word[-1] in "23" and word[:-1].isalpha()]
    has_other_digits = sum(map(str.isdecimal, "".join(texts))) > len(squared)
    is_all_squared = len(squared) == len(words) > 2 and len({word[-1] for word in words}) == 1
    is_all_there_is = len(squared) == 1 and len(texts) == 3 and texts[1] == "="
    if (is_all_squared or is_all_there_is) and not has_other_digits:
        word, power = squared[0][:-1], squared[0][-1]
        raise PuzzleError(f"the {power} of {quoted(squared[0])} seems to be a lost power; write it as {word}^{power}")


def prose_in(stretches: Sequence[Stretch]) -> list[Tokens]:
    """Each run of prose that has a word in it."""
    runs = [list(run) for is_prose, run in groupby(stretches, lambda each: each.role == "prose") if is_prose]
    texts = [[token for stretch in run for token in stretch.tokens] for run in runs]
    return [tokens for tokens in texts if any(token.kind == "word" for token in tokens)]
