"""The notes on what a codeword's file holds and its puzzle does not use."""

import re

from solekey.model.phrases import quoted

OPTION_NAME = re.compile(r"(?i)\b(?:lang|language|min.length|strict|allow|confirm|reject|form|given|answer|title)\b")
_DIGIT = re.compile(r"\d")


def could_matter(comment: str) -> bool:
    return bool(_DIGIT.search(comment) or OPTION_NAME.search(comment))


def unused_text(line: int, text: str) -> str:
    return f"Line {line}, {quoted(text)}, is not part of the puzzle."


def unused_letters(field: str) -> str:
    return f"The letters in {quoted(field)} are taken for a solver's work, and are not used as givens."


def unused_field(name: str) -> str:
    return f"The field {quoted(name)} is not known, and has no effect."
