"""Where an order's words come from: the setter's list or the user's, the theme, and the user's pattern."""

from collections.abc import Iterable, Iterator
from itertools import product

from solekey.model.findings.common import Finding
from solekey.setting.codewords.merit import FRAGMENT, OWN_WORD, word_merit
from solekey.setting.codewords.stock import Stock
from solekey.setting.orders import Order
from solekey.setting.unwanted import avoided_words, spelt_abroad
from solekey.setting.word_lists import listed_words
from solekey.vocabulary.languages import Language
from solekey.vocabulary.setters_list import setters_list

# The letters that Italian's own words lack.
_FOREIGN_TO_ITALIAN = frozenset("jkwxy")
# A lively word counts as well known, and by grade gains this merit. Set by trial, for one word in six from grade 4.
_LIVELY_AS_ZIPF = 3.5
_LIVELY: dict[int | None, int] = {3: 4, 4: 24, 5: 24}


def stock_for(language: Language, order: Order, own_words: Iterable[str]) -> tuple[Stock, list[Finding]]:
    """Also returns what was left out of the user's lists."""
    settings, setters = order.settings, setters_list(language)
    zipf = {} if settings.words else dict(setters.zipf)
    lively = sorted(setters.lively) if order.grade in _LIVELY and not settings.words else []
    zipf |= dict.fromkeys(lively, _LIVELY_AS_ZIPF)
    for word in spelt_abroad(order, language):
        zipf.pop(word, None)
    lists = settings.words + settings.add_words
    listed, findings = listed_words(lists, (language,), settings.charset, fixed_alphabet=True)
    # A list is seldom read through, so it is filtered too.
    zipf |= {word: listed[word] for word in listed if word not in setters.offensive}
    merits = {word: word_merit(word, zipf[word], word in setters.lemmas, language.code, order.grade) for word in zipf}
    merits |= {word: merits[word] + _LIVELY[order.grade] for word in lively if word in merits}
    for fragment in _fragments(list(merits), language):
        if fragment not in setters.offensive:
            merits.setdefault(fragment, FRAGMENT)
    for word in avoided_words(order, [language]):
        merits.pop(word, None)
    own = dict.fromkeys(own_words, OWN_WORD)
    # A theme may well have both GARDEN and GARDENER.
    stems = setters.stems | {word: setters.lemmas.get(word, word) for word in own if order.theme}
    return Stock(merits | own, setters.lemmas, stems, language.alphabet), findings


def _fragments(words: list[str], language: Language) -> Iterator[str]:
    """What may fill an entry too short to be checked, as in Italian grids: two initials, or either end of a word."""
    if language.min_length <= 2:
        return
    yield from map("".join, product([each for each in language.alphabet if each not in _FOREIGN_TO_ITALIAN], repeat=2))
    for length in range(3, language.min_length):
        longer = [word for word in words if len(word) > length]
        yield from dict.fromkeys([word[:length] for word in longer] + [word[-length:] for word in longer])
