"""Whether text that a codeword's file sets aside is worth a finding."""

import re

OPTION_NAME = re.compile(r"(?i)\b(?:lang|language|min.length|strict|allow|confirm|reject|form|given|answer|title)\b")
_DIGIT = re.compile(r"\d")


def could_matter(comment: str) -> bool:
    return bool(_DIGIT.search(comment) or OPTION_NAME.search(comment))
