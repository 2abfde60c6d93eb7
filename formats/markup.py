"""Text in JSON and XML, where a curly quote inside a string must not become one that ends it."""

import re

from solekey.formats.text import regular

# `regular` would turn these into signs of the syntax.
_NEAR_SYNTAX = re.compile("([“”„‘’ʼ＂＇＜＞＆＼]+)")
_LINE_BREAK = re.compile(r"(?i)<br ?/?>")
# Only the tags that format text, so that the title "A<B or C>D" stays whole.
_TAG = re.compile(r"(?i)</?(?:a|b|i|s|u|p|em|strong|big|small|su[bp]|span|div|font|h\d)(?:\s+[\w-]+=[^<>]*)?>")


def regular_markup(text: str) -> str:
    # The signs that are kept land at the odd places.
    pieces = _NEAR_SYNTAX.split(text)
    pieces[::2] = map(regular, pieces[::2])
    return "".join(pieces)


def without_html(text: str) -> str:
    # Imported here, since its table of entities is slow to load and few files have any.
    import html

    return " ".join(html.unescape(_TAG.sub("", _LINE_BREAK.sub(" ", text))).split())
