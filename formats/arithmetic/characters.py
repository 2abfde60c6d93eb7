"""The first stage: every way to write a sign becomes one, and a puzzle's letters are folded together."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from solekey.formats.text import ZERO_WIDTH_JOINER, CharacterMap, Line, is_letter, lower_case
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Finding
from solekey.model.findings.reading import Note, ReadAsOneLetter

# Each sign, and the others that are written for it. No later stage knows those.
SPELLINGS = {
    "+": "➕﹢",
    "-": "−–—‐‑‒―➖﹣﹘⁃⎯⸺⸻─━╌╍┄┅┈┉▬",
    "×": "·⋅∙✕✖⨯╳",
    "*": "∗⁎",
    "÷": "➗∕∶",
    "=": "🟰﹦゠═‖",
    # It is no sign, but a run of it is a rule.
    "~": "‾¯￣〜",
    "|": "│┃丨∣├└",
    ")": "⟌",
    "…": "⋯",
    ".": "。・",
    ",": "、",
    " ": "┌",
}
_PLAIN_SIGNS = str.maketrans({other: sign for sign, others in SPELLINGS.items() for other in others})
# The Japanese mark of a long vowel is a minus in a line with no kana. A lone `一` is one, and five are a rule.
_KANA = "[ぁ-ヺｦ-ｯｱ-ﾟ]"
_LIKE_DASHES = "[ーｰ]|一{5,}"
_UNDERLINE = "\u0332"

# Shapes, dingbats and emoji, which stand for digits. These are ranges, for a pattern's class of characters.
SHAPES = "※⌚⌛⏩-⏳■-✔✗-❵⬒-⬯⭐-⭕〇\U0001f000-\U0001f0ff\U0001f170-\U0001faff"
# A flag, or an emoji with a skin tone or with others joined to it.
_LONG_EMOJI = f"[🇦-🇿]{{2}}|[{SHAPES}](?:[🏻-🏿]|{ZERO_WIDTH_JOINER}[{SHAPES}])+"

# Letters that look alike stand in one column. A space marks a gap.
_LOOKALIKES = {
    "LATIN": "ABCEHIKMNOPTXYZaceopxy",
    "CYRILLIC": "АВСЕНІКМ ОРТХУ асеорху",
    "GREEK": "ΑΒ ΕΗΙΚΜΝΟΡΤΧΥΖ   ο   ",
}


def plain_signs(text: str) -> str:
    """With the same length, so that every character keeps its column."""
    if text.isascii():
        return text
    if not re.search(_KANA, text):
        text = re.sub(_LIKE_DASHES, lambda dashes: "-" * len(dashes[0]), text)
    return text.translate(_PLAIN_SIGNS)


def is_shape(character: str) -> bool:
    return not character.isascii() and bool(re.match(f"[{SHAPES}]", character))


def one_character_each(lines: Iterable[Line]) -> tuple[list[Line], list[Finding]]:
    """Lines in which each character is one symbol or sign. Underlining becomes a rule, and a long emoji one part."""
    plain = []
    for number, text in lines:
        plain.append(Line(number, text.replace(_UNDERLINE, "")))
        if _UNDERLINE in text:
            plain.append(Line(number, "-" * len(plain[-1].text)))
    parts = _parts_for_long_emoji("\n".join(text for _, text in plain if not text.isascii()))
    if parts:
        plain = [Line(number, re.sub(_LONG_EMOJI, lambda emoji: parts[emoji[0]], text)) for number, text in plain]
    return plain, [Note("read-as-one-symbol", emoji, symbols=(part,)) for emoji, part in parts.items()]


def _parts_for_long_emoji(text: str) -> dict[str, str]:
    """Each gets a part of its own that is not otherwise in the text."""
    taken = set(re.sub(_LONG_EMOJI, "", text)) | {ZERO_WIDTH_JOINER}
    parts = {}
    for emoji in dict.fromkeys(re.findall(_LONG_EMOJI, text)):
        part = next((part for part in emoji if part not in taken), None)
        if not part:
            raise PuzzleError(f"{emoji} is made of emoji that stand for other digits here: put a letter in its place")
        parts[emoji] = part
        taken.add(part)
    return parts


def _script_of(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]


def _lookalike(letter: str, script: str) -> str:
    """Empty if that script has none."""
    own = _LOOKALIKES.get(_script_of(letter), "")
    return _LOOKALIKES[script][own.index(letter)].strip() if letter in own and script in _LOOKALIKES else ""


def folding(written: str) -> tuple[CharacterMap, list[Finding]]:
    """A table from all the letters of one puzzle, as written, to its symbols in lower case."""
    strays: dict[str, str] = {}
    if not written.isascii():
        letters = list(filter(is_letter, written))
        for script, _ in Counter(map(_script_of, letters)).most_common():
            others = {letter: _lookalike(letter, script) for letter in letters if _script_of(letter) != script}
            # Otherwise the scripts are plainly mixed on purpose.
            if all(others.values()):
                strays = {stray: usual for stray, usual in others.items() if lower_case(usual) in lower_case(written)}
                break
    # Only Turkic alphabets have İ, and in them I is another letter.
    turkic = "İ" if "İ" in written else ""
    table = CharacterMap(
        lambda letter: lower_case(strays.get(letter, letter) + turkic).removesuffix(lower_case(turkic))
    )
    notes: list[Finding] = [
        ReadAsOneLetter(stray, _script_of(stray).title(), _script_of(usual).title()) for stray, usual in strays.items()
    ]
    return table, notes


def as_letters_of(letters: str, written: str) -> str:
    """A word from outside a puzzle, such as a given, folded as that puzzle's own `letters` were."""

    def symbol(letter: str) -> str:
        if letter == "I" and "ı" in letters:
            return "ı"
        alike = [lower_case(_lookalike(letter, script)) for script in _LOOKALIKES]
        return next((each for each in [lower_case(letter), *alike] if each and each in letters), lower_case(letter))

    return lower_case(written) if written.isascii() and letters.isascii() else "".join(map(symbol, written))
