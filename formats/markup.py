"""Text in JSON and XML, where a curly quote inside a string must not become one that ends it."""

import re

from solekey.formats.text import regular

# `regular` would turn these into signs of the syntax.
_NEAR_SYNTAX = re.compile("([“”„‘’ʼ＂＇＜＞＆＼]+)")


def regular_markup(text: str) -> str:
    # The signs that are kept land at the odd places.
    pieces = _NEAR_SYNTAX.split(text)
    pieces[::2] = map(regular, pieces[::2])
    return "".join(pieces)
