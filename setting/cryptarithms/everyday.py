"""The words that a teacher would put on a sheet: everyday nouns and verbs, as a dictionary lists them."""

from solekey.vocabulary.languages import Language
from solekey.vocabulary.setters_list import setters_list

# Set by reading the English words at each end. Rarer ones are not known to every pupil, and commoner ones are mostly
# function words.
_RAREST_ZIPF, _COMMONEST_ZIPF = 3.6, 5.8
# Picked by a language model from the English words that pass the rules. A newspaper would print them all.
_GRIM = """
abuse addict affair alcohol assault asylum babe beating beer belly bikini bleed blonde bomb bomber bombing booze breast
burial cancer casino cemetery choke cigar cocktail coffin corpse cult dead death devil die divorce drug drunk execute
facial fascist fat felony freak funeral gang gun hang hanging harass heroin homicide hooker hostage idiot jerk kill
killer killing liquor loser lover lust massacre mistress murder murderer overdose pistol psycho racist rifle riot screw
seizure shoot shooter shooting shotgun slaughter sniper stab strip stud sucker terror thug torture tumor victim virgin
vodka weed whiskey wine
"""
_NAMES_AND_FRAGMENTS = """
amp ass auto belle bio bob chile combo con dale demo fed fisher glen guinea hank homer hype indie inter lee mac macro
mar marc mason max meme mic mod para pat pic ping pro prof promo psych quad ref rep rev roger rob sec semi sim spec sub
temp wheeler
"""
_FUNCTION_WORDS = "down here might must nobody nothing off other out over someone then up well where while why yeah yes"
_NOT_FOR_A_CLASS = frozenset((_GRIM + _NAMES_AND_FRAGMENTS + _FUNCTION_WORDS).split())


def familiar_words(language: Language) -> list[str]:
    """With inflected and less common words, for when the everyday ones are too few."""
    chosen = setters_list(language)
    if language.code != "en":
        return list(chosen.zipf)
    return [word for word in chosen.zipf if _NOT_FOR_A_CLASS.isdisjoint([word, chosen.lemmas.get(word)])]


def everyday_words(language: Language) -> list[str]:
    chosen = setters_list(language)
    # Function words and adverbs have no other form. In English, a form in -s is what marks a noun or a verb.
    ending = "s" if language.code == "en" else ""
    inflecting = {lemma for form, lemma in chosen.lemmas.items() if form.endswith(ending)}
    return [
        word
        for word in familiar_words(language)
        if word in inflecting and word not in chosen.lemmas and _RAREST_ZIPF <= chosen.zipf[word] <= _COMMONEST_ZIPF
    ]
