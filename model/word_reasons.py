"""Why a person could write a word into a codeword."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from solekey.model.codeword import Entry

# What singles the word out: the entry alone, a second entry, or trying each word that fits. Nothing does if the
# dictionary lacks it, or if it is too short to have to be a word.
Grounds: TypeAlias = Literal["alone", "crossing", "trial", "unlisted", "short"]


@dataclass(frozen=True, slots=True)
class Choice:
    """The words that a person would weigh for one entry."""

    entry: Entry
    # As far as it is known: `in?on?ro`.
    pattern: str
    # How many of the dictionary's words fit, and how many of those are weighed: the familiar ones, if the answer is.
    fitting: int
    weighed: int
    # Those, likeliest first, if there are a few.
    examples: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class FirstLetter:
    """A letter that comes before any word does."""

    number: str
    letter: str
    # The entry whose words all have it. Without one, it is a guess from how often the number occurs.
    shared_by: Choice | None = None


@dataclass(frozen=True, slots=True)
class WordReason:
    grounds: Grounds
    choice: Choice
    # How hard the step is; see `explain/words/effort.py`.
    effort: float
    crossing: Choice | None = None
    first_letter: FirstLetter | None = None
