"""What words of one family share, such as LAZY and LAZINESS, so that a grid has only one of them.

Endings are cut off until none is left. That joins some strangers, such as CAR and CARE, which does no harm.
The endings were listed by a language model, as crosswords spell them.
"""

import re
from collections.abc import Callable, Container

_ENDINGS = {
    "en": "ness less ment ship hood able ible ation ition ance ence ical ful ish ism ist ity ous ive ize ise ing "
    "ion ant ent est age ery ary ate ure dom al ic ly er or ed en th e i y s",
    "it": "mente zion ment issim abil ibil ezz ism ist tor tric ett ell ant ent anz enz ier ar er ir at it ut os al "
    "in on ic a e i o",
    "de": "schaft heit keit lich isch ung bar sam los haft chen lein nis end ig er en in e n s t",
    "fi": "llinen minen ainen inen sesti sti ton uus yys us ys ja ri la ta da sto kas ttaa a ä e i o u y",
    "fr": "ment ation able isme iste euse eur eux ite age ant ier er ir if iv al e s",
    "es": "mente cion miento idad able ism ist dor os ar er ir ad id al a e o s",
    "pt": "mente ção çao mento idade avel ism ist dor os ar er ir ad id al a e o s",
    "nl": "heid lijk baar loos isch ing tje ig er en e s",
    "sv": "het lig ning ande else isk bar are ig er ar en a e s",
    "ru": "ость ение ание тель ник ный ский ать ить еть ый ий ой ка ик ок а е и о ы ь я",
}
_PREFIXES = {
    "en": ("un", "re", "dis", "mis", "non", "in", "im"),
    "it": ("ri", "in", "dis"),
    "de": ("un",),
    "fi": ("epä",),
}
_SHORTEST_STEM = 3
# With less left, a prefix would be found in READ and INCH.
_SHORTEST_AFTER_PREFIX = 4


def stemmer(code: str, words: Container[str]) -> Callable[[str], str]:
    """A prefix is cut off only if that leaves one of the words."""
    # The last choice is the second of a doubled letter, as in SUNNY.
    ending = re.compile(rf"(?<=.{{{_SHORTEST_STEM}}})(?:{'|'.join(_ENDINGS[code].split())}|(?<=(.))\1)$")

    def stem(word: str) -> str:
        for prefix in _PREFIXES.get(code, ()):
            rest = word.removeprefix(prefix)
            if len(rest) >= _SHORTEST_AFTER_PREFIX and rest in words:
                word = rest
        while found := ending.search(word):
            word = word[: found.start()]
        return word

    return stem
