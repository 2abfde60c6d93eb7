"""Which of a language's words a newspaper would print.

No package says so outright, but each gives evidence. simplemma knows a word's case and its lemma. wordfreq shows
whether its other forms are in use, as a name's are not, and whether it is as common abroad, as names, abbreviations and
foreign words are. In doubt a word is dropped, since plenty remain. The figures were set by reading what they drop.
"""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable
from fnmatch import translate
from functools import cached_property
from statistics import median

from glin_profanity.data.dictionary import dictionary as profanities
from simplemma.strategies.dictionaries import DefaultDictionaryFactory
from spellchecker import SpellChecker
from wordfreq import get_frequency_list

from solekey.vocabulary.index import COMMON_ZIPF, FAMILIAR_ZIPF
from solekey.vocabulary.languages import Language, spell
from solekey.vocabulary.regions import AMERICAN, BRITISH, in_british
from solekey.vocabulary.setters_list import EXCEPTIONS, KINDS, SettersList
from solekey.vocabulary.sources import zipf_of
from solekey.vocabulary.stems import stemmer

# Forms are looked at down to this frequency.
_RAREST_ZIPF = 1.5
# Short tokens owe much of their count to initials and slips, so by length they must be commoner.
_SHORT_WORD_ZIPF = {1: 99.0, 2: 5.0, 3: 3.0, 4: 2.8}
# So common that it is a word of the language, whatever else is true of it.
_EVERYDAY_ZIPF = 5.2
# From here up a short word is no abbreviation, even if it has no other form.
_COMMON_SHORT_ZIPF = 4
# A form is in use if it is at most this far below the word on the Zipf scale.
_FORM_GAP = 1.3
# A word is the language's own if it is this much commoner there than abroad.
_HOME_LEAD = 0.8
# A word that inflects is still taken for English, or a name, if it is this much commoner in English.
_ENGLISH_LEAD = 0.2
# Here a word with no other form in use is mostly a foreign name.
_ALWAYS_INFLECTING = ("fi", "ru")
# From this length a word that is common abroad is mostly a true loan, such as PAPRIKA.
_LOAN_LENGTH = 7
# From this length a German noun with no other form in use is mostly a compound, and no name.
_GERMAN_COMPOUND_LENGTH = 10
# Languages that share few words with the ten, or with each other.
_ABROAD = ("de", "fi", "pl")
# It takes the place of the one that is being vetted.
_ABROAD_INSTEAD = "cs"
# A German word that has no other form in use, and is rarer than this, is mostly slang or a place.
_GERMAN_PARTICLE_ZIPF = 4
# Only names and fresh loans have these in Finnish.
_FOREIGN_TO_FINNISH = frozenset("bcqwxz")
# A lively word is rare in print, but no rarer than this, and has at least this count in film subtitles.
_LIVELY_ZIPF, _LIVELY_COUNT = 1.9, 120
_LIVELY_LENGTHS = range(5, 10)
# A British spelling is American too if it is this much commoner than the other, as DIALOGUE is.
_SHARED_SPELLING_LEAD = 0.5
_VOWELS = frozenset("aeiouyåäöаеиоуыэюя")


def _frequencies(code: str) -> dict[str, float]:
    """The nth of wordfreq's bands holds the tokens that are n hundredths below Zipf 9."""
    bands = get_frequency_list(code)[: round(100 * (9 - _RAREST_ZIPF))]
    return {token: round(9 - place / 100, 2) for place, band in enumerate(bands) for token in band}


class _Evidence:
    def __init__(self, language: Language) -> None:
        self.code = language.code
        self.zipf = _frequencies(language.code)
        self.listed = DefaultDictionaryFactory(cache_max_size=0).get_dictionary(language.code)
        self.lemmas = {token: lemma for token in self.zipf if token.isalpha() and (lemma := self._lemma(token))}
        # By lemma, its forms that are in fairly common use.
        self.forms: dict[str, list[str]] = defaultdict(list)
        for token, lemma in self.lemmas.items():
            if self.zipf[token] >= COMMON_ZIPF:
                self.forms[lemma].append(token)

    @cached_property
    def abroad(self) -> list[dict[str, float]]:
        return [_frequencies(_ABROAD_INSTEAD if code == self.code else code) for code in _ABROAD]

    @cached_property
    def english(self) -> dict[str, float]:
        return {} if self.code == "en" else _frequencies("en")

    @cached_property
    def spell_checked(self) -> dict[str, int] | None:
        return SpellChecker(language="en").word_frequency.dictionary if self.code == "en" else None

    def _lemma(self, token: str) -> str | None:
        """None for what is listed only as a name or an abbreviation. German gives every noun a capital."""
        lemma = self.listed.get(token)
        if self.code == "de":
            lemma = self.listed.get(token.title()) or lemma
            lemma = lemma and lemma[0].lower() + lemma[1:]
        return lemma if lemma and lemma.isalpha() and lemma.islower() else None

    def is_printable(self, word: str) -> bool:
        zipf = self.zipf[word]
        if zipf < _SHORT_WORD_ZIPF.get(len(word), FAMILIAR_ZIPF):
            return False
        if self.spell_checked is not None and word not in self.spell_checked:
            return False
        if zipf >= _EVERYDAY_ZIPF and self._is_native(word):
            return True
        return not any(self._is_name(form) or self._is_stray(form) for form in {word, self.lemmas[word]})

    def is_lively(self, word: str) -> bool:
        """An English noun or verb that is said in films more than it is written."""
        if self.spell_checked is None or not _LIVELY_ZIPF <= self.zipf[word] < FAMILIAR_ZIPF:
            return False
        is_plain = self.lemmas[word] == word and word + "s" in self.spell_checked and word.title() not in self.listed
        return is_plain and len(word) in _LIVELY_LENGTHS and self.spell_checked.get(word, 0) >= _LIVELY_COUNT

    def _other_forms(self, word: str) -> list[str]:
        return [form for form in self.forms[self.lemmas.get(word, word)] if form != word]

    def _inflects(self, word: str) -> bool:
        return any(self.zipf[form] >= self.zipf.get(word, 0) - _FORM_GAP for form in self._other_forms(word))

    def _is_native(self, word: str) -> bool:
        abroad = median(frequencies.get(word, 0) for frequencies in self.abroad)
        return self.zipf.get(word, 0) >= max(abroad + _HOME_LEAD, self.english.get(word, 0))

    def _is_name(self, word: str) -> bool:
        """Mostly, at least. BILL and BROWN are names too, but they have BILLED and BROWNER."""
        others = self._other_forms(word)
        if self.code == "de":
            # A German name has no other form than its genitive.
            is_noun = word.title() in self.listed and word not in self.listed
            return is_noun and set(others) <= {word + "s"} and len(word) < _GERMAN_COMPOUND_LENGTH
        if word.title() in self.listed:
            plain_forms = [form for form in others if form.title() not in self.listed]
            return not plain_forms or (len(others) < 2 and not self._inflects(word))
        # A name has a possessive and no plural.
        possessive = self.zipf.get(word + "'s", 0)
        return possessive > max(map(self.zipf.__getitem__, others), default=0) and not self._is_native(word)

    def _is_stray(self, word: str) -> bool:
        """An abbreviation, a clipped word or a foreign one."""
        if word not in self.zipf:
            # A lemma that nobody uses: its form is counted for some other reason.
            return True
        if self.code in _ALWAYS_INFLECTING and not self._other_forms(word):
            return True
        if self.code == "fi" and not _FOREIGN_TO_FINNISH.isdisjoint(word):
            return True
        if self.code == "de" and len(word) < _LOAN_LENGTH and not self._other_forms(word):
            return self.zipf[word] < _GERMAN_PARTICLE_ZIPF or not self._is_native(word)
        if self.code == "it" and word[-1] in "lmnr":
            # Italian verse and speech clip a last vowel, as in DOTTOR and SIAM.
            return True
        has_many_forms = len(self._other_forms(word)) >= 2
        if len(word) <= 3:
            is_verb = has_many_forms and self.code == "en"
            is_in_use = self._inflects(word) or self.zipf[word] >= _COMMON_SHORT_ZIPF
            is_word = is_verb or (self._is_native(word) and is_in_use)
            return not is_word
        if has_many_forms and self._inflects(word):
            return self.english.get(word, 0) > self.zipf[word] + _ENGLISH_LEAD
        if self._is_native(word):
            return False
        if self.english.get(word, 0) > self.zipf[word]:
            return True
        return len(word) < _LOAN_LENGTH and not self._inflects(word)


def _matching(patterns: list[str], tokens: Iterable[str]) -> set[str]:
    """The patterns that are plain words, and the tokens that match the others."""
    wildcards = re.compile("|".join(translate(pattern) for pattern in patterns if not pattern.isalpha()))
    return {*filter(str.isalpha, patterns), *(token for token in tokens if token.isalpha() and wildcards.match(token))}


def _offensive(language: Language, evidence: _Evidence, exceptions: dict[str, str]) -> frozenset[str]:
    """The listed words, with all their forms."""
    listed = {word.casefold() for word in profanities.get_words(language.name.lower()) if word.isalpha()}
    # The package gives an empty list for one that it cannot read.
    assert listed, f"glin-profanity has no list for {language.name}"
    listed |= _matching(exceptions["offensive"].split(), evidence.zipf)
    harmless = set(exceptions.get("harmless", "").split())
    listed -= harmless
    forms = {form for form, lemma in evidence.lemmas.items() if lemma in listed}
    return frozenset(spell(word, [language]) for word in (listed | forms) - harmless)


def offensive_in(language: Language) -> frozenset[str]:
    """Far quicker than `vetted`, for those who need no more."""
    return _offensive(language, _Evidence(language), tomllib.loads(EXCEPTIONS.read_text("utf-8"))[language.code])


def vetted(language: Language) -> SettersList:
    evidence = _Evidence(language)
    exceptions, kinds = (tomllib.loads(path.read_text(encoding="utf-8"))[language.code] for path in (EXCEPTIONS, KINDS))
    offensive = _offensive(language, evidence, exceptions)
    fit = {word: word for word in exceptions.get("fit", "").split() if word in evidence.zipf}
    candidates = evidence.lemmas | fit
    unfit = _matching(" ".join([exceptions.get("unfit", ""), *kinds.values()]).split(), candidates)
    zipf: dict[str, float] = {}
    lemmas: dict[str, str] = {}
    lively: set[str] = set()
    for token, lemma in candidates.items():
        if token in unfit or lemma in unfit:
            continue
        is_familiar = token in fit or evidence.is_printable(token)
        if not is_familiar and not evidence.is_lively(token):
            continue
        word = spell(token, [language])
        if word in zipf or word in offensive or _VOWELS.isdisjoint(word) or zipf_of(word, language) is None:
            continue
        if not is_familiar:
            lively.add(word)
            continue
        zipf[word] = evidence.zipf[token]
        if lemma.casefold() != token:
            lemmas[word] = spell(lemma, [language])
    chosen = SettersList(zipf, lemmas, offensive, frozenset(lively), {}, frozenset(), frozenset())
    if language.code == "en":
        chosen = _with_regions(chosen, language, evidence)
    stem = stemmer(language.code, chosen.zipf)
    return chosen._replace(
        stems={word: stem(chosen.lemmas.get(word, word)) for word in [*chosen.zipf, *sorted(lively)]}
    )


def _with_regions(chosen: SettersList, language: Language, evidence: _Evidence) -> SettersList:
    """The spell checker is American, so a British spelling is taken to be as fit as its American one."""
    zipf, lemmas = dict(chosen.zipf), dict(chosen.lemmas)
    pairs = {word: respelt for word in [*zipf, *sorted(chosen.lively)] if (respelt := in_british(word)) != word}
    british = set()
    for word, respelt in pairs.items():
        if evidence.zipf.get(respelt, 0) < evidence.zipf[word] + _SHARED_SPELLING_LEAD:
            british.add(respelt)
        if word in zipf and respelt in evidence.zipf and zipf_of(respelt, language) is not None:
            zipf[respelt] = max(zipf[word], evidence.zipf[respelt])
            lemmas.pop(respelt, None)
            if word in lemmas and in_british(lemmas[word]) != respelt:
                lemmas[respelt] = in_british(lemmas[word])
    for word in sorted(BRITISH):
        if word in evidence.zipf and zipf_of(word, language) is not None:
            zipf[word] = evidence.zipf[word]
            lemmas.pop(word, None)

    def forms(listed: frozenset[str]) -> set[str]:
        return {word for word in [*zipf, *chosen.lively] if word in listed or lemmas.get(word) in listed}

    american = frozenset({*pairs, *forms(AMERICAN)} - BRITISH)
    return chosen._replace(zipf=zipf, lemmas=lemmas, american=american, british=frozenset(british | forms(BRITISH)))
