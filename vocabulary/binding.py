"""A codeword joined to the words of a language, or of its user's lists."""

from collections.abc import Iterator
from dataclasses import replace

from solekey.formats.phrases import cell_name, listed, quoted
from solekey.formats.settings import Settings, items_of
from solekey.formats.wordlists import bare
from solekey.model import limits
from solekey.model.assertions import Given, Word
from solekey.model.codeword import Codeword, pattern_of
from solekey.model.deadline import Deadline
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Finding
from solekey.model.findings.reading import ListAlphabet, NameLanguage
from solekey.model.letters import capitals
from solekey.model.puzzle import given_values
from solekey.vocabulary.languages import Language, all_spellings, alphabet_of, language_of, languages_to_try, spell
from solekey.vocabulary.lexicon import Lexicon, SharedIndex, open_shared_index
from solekey.vocabulary.sources import name_of


def stated_languages(settings: Settings) -> tuple[Language, ...]:
    languages: list[Language] = []
    for _, name, line in items_of(settings.lang):
        try:
            languages += map(language_of, name.split("+"))
        except PuzzleError as error:
            raise error.at(None, line) from None
    return tuple(dict.fromkeys(languages))


def bindings(puzzle: Codeword, settings: Settings, deadline: Deadline) -> Iterator[tuple[Codeword, Lexicon]]:
    """The one that is stated, or else each that is worth trying. A dictionary is opened only when it is reached."""
    if settings.lang or settings.words:
        yield _bind(puzzle, stated_languages(settings), settings, deadline)
        return
    first, *others = languages_to_try()
    languages = [first, *(language for language in others if _checks_enough(puzzle, language))]
    errors = []
    for language in languages:
        try:
            binding = _bind(puzzle, (language,), settings, deadline)
        except PuzzleError as error:
            errors.append(error)
        else:
            yield binding
    if len(errors) == len(languages):
        raise errors[0]


def _checks_enough(puzzle: Codeword, language: Language) -> bool:
    """Whether half the letters are in entries that must be words. With fewer, anything would seem to fit."""
    min_length = puzzle.min_length or language.min_length
    lengths = [len(entry.slots) for entry in puzzle.entries]
    return 2 * sum(length for length in lengths if length >= min_length) >= sum(lengths)


def _bind(
    puzzle: Codeword, languages: tuple[Language, ...], settings: Settings, deadline: Deadline
) -> tuple[Codeword, Lexicon]:
    # The smallest, so that adding a language never leaves an entry unchecked.
    min_length = min((language.min_length for language in languages), default=2)
    codes = tuple(language.code for language in languages)
    puzzle = replace(_respelt(puzzle, languages), lang=codes, min_length=puzzle.min_length or min_length)
    for given in puzzle.givens:
        if len(given.value) > 1:
            cause = f"the letter given to {given.symbol} is written {capitals(given.value)} here, in two cells"
            raise PuzzleError(cause)
    given_letters = [given.value for given in puzzle.givens]
    allowed = [*puzzle.allowed, *(word.text for word in puzzle.words if word.confirmed)]
    if not settings.words:
        _check_letters(given_letters + allowed, languages)
        _check_number_count(puzzle, languages)

    # Otherwise a puzzle could run out of time while an index is built on first use, and not on the next.
    with deadline.paused():
        shared = _index_for(languages, settings)
    # A cell that no word constrains may hold any letter of the language, whether or not a list uses it.
    lexicon = Lexicon(shared, allowed, alphabet_of(languages) + "".join(given_letters))
    findings = shared.findings
    if not languages:
        findings += _unchecked_numbers(puzzle, lexicon.alphabet)
    lists, added = (tuple(name_of(each.value) for each in part) for part in (settings.words, settings.add_words))
    puzzle = replace(puzzle, usual_min_length=min_length, lists=lists, added_lists=added)
    return replace(puzzle, findings=(*puzzle.findings, *findings)), lexicon


def _index_for(languages: tuple[Language, ...], settings: Settings) -> SharedIndex:
    instead = [path.value for path in settings.words]
    on_top = [path.value for path in settings.add_words]
    return open_shared_index(languages, instead, on_top, settings.charset)


def lexicon_for(settings: Settings) -> tuple[Lexicon, tuple[Language, ...], list[Finding]]:
    """The words that the options name where there is no puzzle: English, unless they say otherwise."""
    languages = stated_languages(settings)
    if not languages and not settings.words:
        languages = (language_of("en"),)
    shared = _index_for(languages, settings)
    allowed, _ = all_spellings([bare(item.value) for item in items_of(settings.allow)], languages)
    return Lexicon(shared, allowed), languages, shared.findings


def _respelt(puzzle: Codeword, languages: tuple[Language, ...]) -> Codeword:
    """With its user's letters and words as the languages' crosswords write them."""
    words: list[Word] = []
    for word in puzzle.words:
        spellings, _ = all_spellings([word.text], languages)
        if word.confirmed:
            words.append(replace(word, text=_fitting_spelling(puzzle, word, spellings)))
        else:
            words += [replace(word, text=text) for text in spellings]
    allowed, _ = all_spellings(puzzle.allowed, languages)
    return replace(
        puzzle,
        givens=tuple(Given(given.symbol, spell(given.value, languages)) for given in puzzle.givens),
        answer=tuple(Given(given.symbol, spell(given.value, languages)) for given in puzzle.answer),
        words=tuple(words),
        allowed=tuple(allowed),
    )


def _fitting_spelling(puzzle: Codeword, word: Word, spellings: list[str]) -> str:
    """A confirmed word stands as it was typed, unless only its second spelling has the pattern of an entry."""
    patterns = {pattern_of(entry.slots) for entry in puzzle.entries_for(word)}
    for text in spellings:
        if len(text) <= limits.GRID_SIDE and pattern_of(text) in patterns:
            return text
    return spellings[0]


def _unchecked_numbers(puzzle: Codeword, alphabet: str) -> list[Finding]:
    """With no language the alphabet is the list's own, which matters only to numbers that no word constrains."""
    checked_slots = {slot for entry in puzzle.checked for slot in entry.slots}
    given = given_values(puzzle)
    free = [number for slot, number in enumerate(puzzle.symbols) if slot not in checked_slots and number not in given]
    return [ListAlphabet(len(alphabet), symbols=tuple(free))] if free else []


def _check_letters(texts: list[str], languages: tuple[Language, ...]) -> None:
    alphabet = set(alphabet_of(languages))
    for text in texts:
        if not set(text) <= alphabet:
            names = listed(language.name for language in languages)
            raise PuzzleError(f"{quoted(capitals(text))} is not in the alphabet of {names}", finding=NameLanguage())


def _check_number_count(puzzle: Codeword, languages: tuple[Language, ...]) -> None:
    letter_count = len(alphabet_of(languages))
    if len(puzzle.symbols) <= letter_count:
        return
    # The likeliest slip is a number past the alphabet's size: the least used of those, and then the highest.
    too_high = [number for number in map(int, puzzle.symbols) if number > letter_count]
    suspect = min(too_high, key=lambda number: (len(puzzle.cells_of(str(number))), -number))
    row, column = puzzle.cells_of(str(suspect))[0]
    names = listed(language.name for language in languages)
    raise PuzzleError(
        f"there are {len(puzzle.symbols)} different numbers, and only {letter_count} letters in {names}; "
        f"check the {suspect} at {cell_name((row, column), puzzle.is_list)}",
        puzzle.lines[row - 1] if puzzle.lines else None,
        finding=NameLanguage(),
    )
