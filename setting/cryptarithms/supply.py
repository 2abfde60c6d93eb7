"""The words that a batch of cryptarithms is made from, and how often it has used each."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from random import Random
from unicodedata import east_asian_width

from solekey.formats.text import is_letter
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Finding
from solekey.model.findings.new_cryptarithms import WideWordsLeftOut
from solekey.model.findings.reading import WordsLeftOut
from solekey.setting.cryptarithms.everyday import everyday_words, familiar_words
from solekey.setting.cryptarithms.phrases import DIGIT_COUNT, Phrase
from solekey.setting.orders import Order
from solekey.setting.unwanted import avoided_words, spelt_abroad
from solekey.setting.word_lists import listed_words, one_letter_words
from solekey.vocabulary.languages import Language, spell

# A longer word does not fit the columns of a sheet.
_LONGEST_WORD = 12
# A phrase that leaves fewer everyday words than this gets the less common ones too.
_PLENTY = 300


class Supply:
    def __init__(
        self, words: Iterable[str], phrase: Phrase, are_users_own: bool, random: Random, most_letters: int = DIGIT_COUNT
    ) -> None:
        # Different ones, in a whole puzzle.
        self.most_letters = most_letters
        self.phrase = phrase
        self.are_users_own = are_users_own
        # Words that the reserve must go without too.
        self.unwanted: frozenset[str] = frozenset()
        self.words = _usable(words, phrase, most_letters)
        random.shuffle(self.words)
        self.uses: Counter[str] = Counter()
        # Whether `pick` may give a word that the batch has had.
        self.allows_reuse = False
        self._random = random
        self._by_length: dict[int, list[str]] = defaultdict(list)
        for word in self.words:
            self._by_length[len(word)].append(word)

    def reserve(self, languages: Sequence[Language]) -> "Supply":
        """Dictionary words to fall back on, down to two letters. The two supplies keep one count of uses."""
        short = [word for language in languages for word in familiar_words(language) if len(word) == 2]
        words = _dictionary_words(languages, self.phrase, self.most_letters)
        words += [word for word in short if word not in self.phrase.words]
        reserve = Supply([word for word in words if word not in self.unwanted], self.phrase, False, self._random)
        reserve.uses = self.uses
        return reserve

    def lengths_among(self, wanted: Iterable[int]) -> list[int]:
        """Those that some word has."""
        return [length for length in wanted if self._by_length.get(length)]

    def has_unused(self, length: int) -> bool:
        return any(word not in self.uses for word in self._by_length.get(length, []))

    def pick(self, length: int, beside: Collection[str], most_letters: int = DIGIT_COUNT) -> str | None:
        """A word that makes no more than so many different letters with the phrase and the words beside it."""
        letters = set(self.phrase.letters).union(*beside)
        words = self._by_length.get(length, [])
        # All of them in turn, from a random one on.
        start = self._random.randrange(len(words) or 1)
        for word in words[start:] + words[:start]:
            is_free = self.allows_reuse or word not in self.uses
            if len(letters.union(word)) <= most_letters and is_free and word not in beside:
                return word
        return None


def _fits(word: str, other_letters: str, most_letters: int) -> bool:
    return len(word) <= _LONGEST_WORD and len(set(word + other_letters)) <= most_letters and all(map(is_letter, word))


def _is_wide(word: str) -> bool:
    return any(east_asian_width(letter) in "WF" for letter in word)


def _usable(words: Iterable[str], phrase: Phrase, most_letters: int) -> list[str]:
    return [word for word in dict.fromkeys(words) if _fits(word, phrase.letters, most_letters)]


def _dictionary_words(languages: Sequence[Language], phrase: Phrase, most_letters: int) -> list[str]:
    words: list[str] = []
    for choice in (everyday_words, familiar_words):
        # Words of two letters are function words, and a word of the phrase would give it away.
        chosen = (word for language in languages for word in choice(language) if len(word) > 2)
        words = _usable((word for word in chosen if word not in phrase.words), phrase, most_letters)
        if len(words) >= _PLENTY:
            break
    return words


def supply_for(
    order: Order, languages: tuple[Language, ...], phrase: Phrase, random: Random
) -> tuple[Supply, list[Finding]]:
    """A theme or a word list takes the dictionary's place. Also returns what was left out of them."""
    settings = order.settings
    most_letters = min(order.letters or settings.base, settings.base)
    if len(phrase.letters) > most_letters:
        raise PuzzleError(f"the phrase has {len(phrase.letters)} different letters, and the sum at most {most_letters}")
    lists = settings.words + settings.add_words
    listed, findings = listed_words(lists, languages, settings.charset, fixed_alphabet=False)
    unindexed = [*order.theme, *one_letter_words(lists, settings.charset)]
    own = [*(spell(word, languages) for word in unindexed), *listed]
    if left_out := tuple(word for word in dict.fromkeys(own) if not _fits(word, "", settings.base)):
        findings.append(WordsLeftOut(left_out, base=settings.base))
    are_users_own = bool(order.theme or settings.words)
    if order.sort != "sum":
        wide = tuple(filter(_is_wide, dict.fromkeys(own)))
        own = [word for word in own if not _is_wide(word)]
        if _is_wide(phrase.letters) or (are_users_own and wide and not own):
            raise PuzzleError(f"wide characters, such as Chinese, do not line up in a long {order.sort}; try a sum")
        if wide:
            findings.append(WideWordsLeftOut(wide))
    avoided = frozenset(avoided_words(order, languages))
    unwanted = avoided.union(*(spelt_abroad(order, language) for language in languages))
    known = [] if are_users_own else _dictionary_words(languages, phrase, most_letters)
    words = [word for word in known if word not in unwanted]
    words += [word for word in own if word not in avoided]
    supply = Supply(words, phrase, are_users_own, random, most_letters)
    supply.unwanted = unwanted
    return supply, findings
