"""A message that a puzzle's key spells from a line of digits."""

from collections.abc import Mapping, Sequence

from solekey.formats.phrases import one_line, quoted
from solekey.formats.text import is_letter, lower_case, regular
from solekey.model.errors import PuzzleError
from solekey.model.findings.reading import NameLanguage
from solekey.model.letters import capitals
from solekey.vocabulary.languages import Language, alphabet_of, spell

DIGIT_COUNT = 10
# What stays as it is among the digits.
_MARKS = " '-,.!?"
# A few lines on a sheet.
_LONGEST = 200


class Phrase:
    """It is empty if none was asked for."""

    def __init__(self, text: str, languages: Sequence[Language]) -> None:
        self.text = spell(lower_case(one_line(regular(text))), languages)
        self.letters = "".join(dict.fromkeys(filter(is_letter, self.text)))
        self.words = "".join(mark if is_letter(mark) else " " for mark in self.text).split()
        if text:
            self._check(languages)

    def _check(self, languages: Sequence[Language]) -> None:
        if len(self.text) > _LONGEST:
            raise PuzzleError(f"the phrase is longer than the limit of {_LONGEST} characters")
        for mark in self.text:
            if not is_letter(mark) and mark not in _MARKS:
                punctuation = " ".join(_MARKS.strip())
                raise PuzzleError(f"a phrase may have letters, spaces and {punctuation} but no {quoted(mark)}")
            if languages and is_letter(mark) and mark not in alphabet_of(languages):
                cause = f"the phrase's {quoted(capitals(mark))} is not in the alphabet of {languages[0].name}"
                raise PuzzleError(cause, finding=NameLanguage())
        if not self.letters:
            raise PuzzleError("the phrase has no letters")
        # A file's line does not keep one there.
        if "," in (self.text[0], self.text[-1]):
            raise PuzzleError("a phrase cannot start or end with a comma")
        if len(self.letters) > DIGIT_COUNT:
            letters = " ".join(capitals(self.letters))
            raise PuzzleError(
                f"the phrase has {len(self.letters)} different letters ({letters}), and there are only ten digits"
            )

    def in_digits(self, digit_of: Mapping[str, object]) -> str:
        return "".join(str(digit_of.get(mark, mark)) for mark in self.text)
