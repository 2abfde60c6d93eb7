"""The words that an order rules out: those that its user avoids, and the other country's spellings."""

from collections.abc import Sequence

from solekey.formats.phrases import quoted
from solekey.formats.settings import Settings, items_of
from solekey.model.errors import PuzzleError
from solekey.setting.orders import Order
from solekey.vocabulary.languages import Language, language_of, region_in, spell
from solekey.vocabulary.setters_list import lemmas_of, setters_list

_IS_BRITISH = {"": False, "us": False, "gb": True, "uk": True}


def is_british(settings: Settings) -> bool:
    names = [name for item in items_of(settings.lang) for name in item.value.split("+")]
    regions = {name: region_in(name) for name in names if language_of(name).code == "en"}
    for name, region in regions.items():
        if region not in _IS_BRITISH:
            raise PuzzleError(f"a new puzzle is spelt as en-GB or en-US, and not as {quoted(name)}")
    choices = {_IS_BRITISH[region] for region in regions.values()}
    if len(choices) > 1:
        raise PuzzleError("a new puzzle has one spelling: en-GB or en-US")
    return any(choices)


def avoided_words(order: Order, languages: Sequence[Language]) -> set[str]:
    """With their lemmas and all their forms, so that to avoid SKIS is to avoid SKI and SKIED."""
    avoided = {spell(word, languages) for word in order.avoid}
    for language in languages if avoided else ():
        roots = avoided | lemmas_of(order.avoid, language)
        avoided = roots | {form for form, lemma in setters_list(language).lemmas.items() if lemma in roots}
    return avoided


def spelt_abroad(order: Order, language: Language) -> frozenset[str]:
    chosen = setters_list(language)
    if order.revise and not order.settings.lang:
        # Its file does not say which spelling it has, so new words suit both.
        return chosen.american | chosen.british
    return chosen.american if is_british(order.settings) else chosen.british
