"""An order for codewords, checked and worked out: what every puzzle of the batch is made from."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from solekey.formats.phrases import quoted
from solekey.model.deadline import Deadline
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Finding
from solekey.model.findings.new_codewords import ThemeUnusable
from solekey.model.letters import capitals
from solekey.setting.codewords.filling import Aims, Filler
from solekey.setting.codewords.layout import EMPTY
from solekey.setting.codewords.merit import FRAGMENT
from solekey.setting.codewords.own_pattern import OwnPattern, read_pattern
from solekey.setting.codewords.patterns import SIZES
from solekey.setting.codewords.stock import Stock
from solekey.setting.codewords.supply import stock_for
from solekey.setting.orders import Order
from solekey.setting.starters import named_letters
from solekey.setting.unwanted import avoided_words
from solekey.vocabulary.binding import stated_languages
from solekey.vocabulary.languages import Language, language_of, spell

_USUAL_SIZE = (13, 13)
# Where a codeword is expected to use the whole alphabet, and where its grid is dense.
_WHOLE_ALPHABET, _DENSE = {"en"}, {"it"}


class Plan(NamedTuple):
    language: Language
    # Rows and columns.
    size: tuple[int, int]
    own: OwnPattern | None
    grade: int | None
    # How many, or which letters.
    starters: int | str | None
    stock: Stock
    theme: set[str]
    # The words that the user's pattern spells out whole.
    written: list[str]
    # Parts of words, which are used only if a grid cannot be filled without them.
    last_resorts: set[str]
    findings: list[Finding]

    @property
    def title(self) -> str:
        return self.own.title if self.own else ""

    @property
    def is_dense(self) -> bool:
        return self.language.code in _DENSE

    @property
    def named_starters(self) -> str:
        return self.starters if isinstance(self.starters, str) else ""

    @property
    def letters(self) -> str:
        """Those that the grid should have."""
        return self.language.alphabet if self.language.code in _WHOLE_ALPHABET else self.named_starters


def plan_for(order: Order) -> Plan:
    for name in ("given", "confirm", "reject", "allow", "min_length"):
        if order.settings.is_stated(name):
            raise PuzzleError(f"{quoted(name)} is for solving a codeword, and cannot be set for a new one")
    language, *others = stated_languages(order.settings) or [language_of("en")]
    if others:
        raise PuzzleError("a new codeword has one language")
    size = _USUAL_SIZE if order.size is None else order.size
    for side in size:
        if side not in SIZES:
            raise PuzzleError(f"the size must be from {SIZES[0]} to {SIZES[-1]}, not {side}")
    if order.pattern is not None and order.size is not None:
        raise PuzzleError("a pattern has its own size, so give one or the other")
    starters = _starters(order.starters, language)

    own = None if order.pattern is None else read_pattern(order.pattern, language, order.settings.charset)
    entries = [own.layout.text(run) for run in own.layout.runs()] if own else []
    written = [text for text in entries if EMPTY not in text]
    lengths = set(map(len, entries)) if own else set(range(2 if language.code in _DENSE else 3, max(size) + 1))
    theme, unusable = _theme(order.theme, lengths, language)
    avoided = avoided_words(order, [language])
    if clashes := avoided.intersection(written):
        raise PuzzleError(f"the pattern has {capitals(min(clashes))}, which is to be avoided")
    theme = [word for word in theme if word not in avoided]
    stock, findings = stock_for(language, order, theme + written)
    if unusable:
        findings.append(ThemeUnusable(tuple(unusable)))
    if own:
        _check_fillable(own, stock, order.settings.deadline())
        findings += own.findings

    last_resorts = {word for word, merit in stock.merits.items() if merit == FRAGMENT and len(word) > 2}
    return Plan(language, size, own, order.grade, starters, stock, set(theme), written, last_resorts, findings)


def _theme(words: Iterable[str], lengths: set[int], language: Language) -> tuple[list[str], list[str]]:
    """The words that an entry can hold, and the others, as the language's crosswords spell them."""
    usable, unusable = [], []
    for word in dict.fromkeys(spell(word, [language]) for word in words):
        if len(word) in lengths and set(word) <= set(language.alphabet):
            usable.append(word)
        else:
            unusable.append(word)
    if unusable and not usable:
        raise PuzzleError("no word of the theme has the length of an entry, and only the language's letters")
    return usable, unusable


def _starters(starters: int | str | None, language: Language) -> int | str | None:
    most = len(language.alphabet) - 1
    if isinstance(starters, str):
        starters = named_letters(starters, [language])
        if strangers := set(starters).difference(language.alphabet):
            raise PuzzleError(f"the starter {quoted(capitals(min(strangers)))} is no letter of {language.name}")
    count = len(starters) if isinstance(starters, str) else starters or 0
    if not 0 <= count <= most:
        raise PuzzleError(f"there can be 0 to {most} starters, and not {count}")
    return starters


def _check_fillable(own: OwnPattern, stock: Stock, deadline: Deadline) -> None:
    filler = Filler(own.layout, stock, Aims("", (), set()), Random(0), deadline)
    if filler.impossible is None:
        return
    run = filler.runs[filler.impossible]
    text = own.layout.text(run)
    cause = f"no familiar word fits {capitals(text)} {'across' if run.step == 1 else 'down'}"
    has_words = stock.table(len(text)).matching(text)
    raise own.error(run.start, f"{cause} and the entries that cross it" if has_words else cause)
