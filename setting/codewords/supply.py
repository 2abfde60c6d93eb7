"""Where an order's words come from: the setter's list or the user's, the theme, and the user's pattern."""

from collections.abc import Iterable, Iterator
from itertools import product

from solekey.model.findings.common import Finding
from solekey.setting.codewords.merit import FRAGMENT, OWN_WORD, word_merit
from solekey.setting.codewords.stock import Stock
from solekey.setting.orders import Order
from solekey.setting.word_lists import listed_words
from solekey.vocabulary.languages import Language
from solekey.vocabulary.setters_list import setters_list

# The letters that Italian's own words lack.
_FOREIGN_TO_ITALIAN = frozenset("jkwxy")


def stock_for(language: Language, order: Order, own_words: Iterable[str]) -> tuple[Stock, list[Finding]]:
    """Also returns what was left out of the user's lists."""
    settings, setters = order.settings, setters_list(language)
    zipf = {} if settings.words else dict(setters.zipf)
    lists = settings.words + settings.add_words
    listed, findings = listed_words(lists, (language,), settings.charset, fixed_alphabet=True)
    # A list is seldom read through, so it is filtered too.
    zipf |= {word: listed[word] for word in listed if word not in setters.offensive}
    merits = {word: word_merit(word, zipf[word], word in setters.lemmas, language.code, order.grade) for word in zipf}
    for fragment in _fragments(list(merits), language):
        if fragment not in setters.offensive:
            merits.setdefault(fragment, FRAGMENT)
    merits |= dict.fromkeys(own_words, OWN_WORD)
    return Stock(merits, setters.lemmas, language.alphabet), findings


def _fragments(words: list[str], language: Language) -> Iterator[str]:
    """What may fill an entry too short to be checked, as in Italian grids: two initials, or either end of a word."""
    if language.min_length <= 2:
        return
    yield from map("".join, product([each for each in language.alphabet if each not in _FOREIGN_TO_ITALIAN], repeat=2))
    for length in range(3, language.min_length):
        longer = [word for word in words if len(word) > length]
        yield from dict.fromkeys([word[:length] for word in longer] + [word[-length:] for word in longer])
