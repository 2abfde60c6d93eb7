"""Ordinary English that simplemma lacks, such as ABLY and ENDMOST, from pyspellchecker's list.

Names would only make puzzles ambiguous, but the list is all in lower case, so they must be told by their forms.
"""

from collections.abc import Container, Mapping

from simplemma.strategies.dictionaries import DefaultDictionaryFactory
from spellchecker import SpellChecker
from wordfreq import get_frequency_dict

# Endings of nouns that seldom have a plural, such as ZANINESS and GLEANINGS. Hardly a name has one.
_NOUN_ENDINGS = ("ness", "ism", "ity", "tion", "ment", "ship", "ancy", "ency", "ings", "ics")
# A count in the list, which is of film subtitles: three times the least that it gives any word.
_OFTEN_SPOKEN = 150
# Shorter parts would find a compound in almost any word.
_SHORTEST_PART = 4


def spell_checker_words() -> list[str]:
    counts = SpellChecker(language="en").word_frequency.dictionary
    written = get_frequency_dict("en")
    forms = DefaultDictionaryFactory(cache_max_size=0).get_dictionary("en")
    # What it adds in two letters is nearly all symbols and initials.
    entries = [word for word in counts if len(word) > 2 and word.isalpha()]
    words = [word for word in entries if not _is_name(word, counts, written, forms)]
    # Some compounds are listed only in the plural, such as KILOJOULES.
    singulars = [word[:-1] for word in words if word.endswith("s") and word[-2] != "s" and word[:-1] not in counts]
    known = set(words)
    return words + [word for word in singulars if word in written and _is_compound(word, known)]


def _is_name(word: str, counts: Mapping[str, int], written: Container[str], forms: Container[str]) -> bool:
    """A name has a possessive and no plural. So have some nouns, which are told by their endings or their use."""
    if f"{word}'s" not in counts or f"{word}s" in counts or word.endswith(_NOUN_ENDINGS):
        return False
    if word.endswith("s"):
        # A noun such as ALMS or NINEPINS is a plural already. The test below would pass any name in S.
        return word[:-1] not in forms
    # The possessive of a well-known name gets written, and that of SKA or FETA does not.
    return counts[word] < _OFTEN_SPOKEN or f"{word}'s" in written


def _is_compound(word: str, known: Container[str]) -> bool:
    cuts = range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1)
    return any(word[:cut] in known and word[cut:] in known for cut in cuts)
