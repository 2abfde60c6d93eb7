"""The other ways to write a sign or a rule, and emoji of several characters, each brought to one usual character."""

import re
from collections.abc import Sequence

from solekey.formats.arithmetic.spelling import SHAPES
from solekey.formats.text import ZERO_WIDTH_JOINER, Line
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Finding
from solekey.model.findings.reading import ReadAsOneSymbol

_USUAL = str.maketrans(
    {
        **dict.fromkeys("➕﹢", "+"),
        **dict.fromkeys("➖﹣﹘―‒⎯⸺⸻⁃╌╍┄┅┈┉▬", "-"),
        **dict.fromkeys("✖⨯╳", "×"),
        **dict.fromkeys("➗∕∶", "÷"),
        **dict.fromkeys("🟰﹦゠", "="),
        **dict.fromkeys("┃丨∣", "│"),
        **dict.fromkeys("∗⁎", "*"),
        "￣": "‾",
    }
)
# `~~~~`, and dashes that are letters or hyphens elsewhere. A lone `一` is the number one.
_OTHER_RULE = re.compile(r"\s*(?:[~〜ーｰ‐‑-]{2,}|一{5,})\s*")
# In a line with none of these, the Japanese mark of a long vowel is a minus.
_KANA = re.compile("[ぁ-ヺｦ-ｯｱ-ﾟ]")
# A Cyrillic х between words, or before a row.
_CYRILLIC_TIMES = re.compile(r"(?:(?<=\w\w )|^)( *)х(?= +\w(?! \w))|(?<=[А-ЯЁ] )х(?= [А-ЯЁ])|(?<=-- )х$")
# A flag, or an emoji with a skin tone or with others joined to it.
_LONG_EMOJI = re.compile(f"[🇦-🇿]{{2}}|[{SHAPES}](?:[🏻-🏿]|{ZERO_WIDTH_JOINER}[{SHAPES}])+")


def with_usual_signs(lines: Sequence[Line]) -> tuple[list[Line], list[Finding]]:
    """The lines, and a finding for each emoji that is shown by one of its parts."""
    whole = "\n".join(line.text for line in lines)
    if _is_usual(whole):
        return list(lines), []
    parts = _parts_for_long_emoji(whole)
    if parts:
        lines = [Line(number, _LONG_EMOJI.sub(lambda emoji: parts[emoji[0]], text)) for number, text in lines]
    usual = [Line(number, _usual(text)) for number, text in lines]
    return usual, [ReadAsOneSymbol(emoji, symbols=(part,)) for emoji, part in parts.items()]


def _is_usual(text: str) -> bool:
    return text.isascii() and "~" not in text


def _usual(text: str) -> str:
    # Text such as a title has no sign to mend, and must be shown as it is.
    if _is_usual(text) or text.lower().startswith("title:"):
        return text
    text = text.translate(_USUAL)
    if _OTHER_RULE.fullmatch(text):
        return re.sub(r"\S", "-", text)
    if not _KANA.search(text):
        text = re.sub("[ーｰ]", "-", text)
    return _CYRILLIC_TIMES.sub(lambda times: times[0][:-1] + "×", re.sub("。$", ".", text))


def _parts_for_long_emoji(text: str) -> dict[str, str]:
    """A symbol is one character, so each long emoji gets one of its own that is not otherwise in the text."""
    long_emoji = dict.fromkeys(_LONG_EMOJI.findall(text))
    if not long_emoji:
        return {}
    taken = set(_LONG_EMOJI.sub("", text)) | {ZERO_WIDTH_JOINER}
    parts = {}
    for emoji in long_emoji:
        part = next((part for part in emoji if part not in taken), None)
        if not part:
            raise PuzzleError(f"{emoji} is made of emoji that stand for other digits here: put a letter in its place")
        parts[emoji] = part
        taken.add(part)
    return parts
