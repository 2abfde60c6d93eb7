"""A codeword joined to the words of a language, or of its user's lists."""

from collections.abc import Iterator

from solekey.formats.settings import Settings, items_of
from solekey.model import limits
from solekey.model.assertions import Given, Word
from solekey.model.codeword import Codeword, pattern_of
from solekey.model.errors import PuzzleError
from solekey.model.phrases import capitals, listed, quoted
from solekey.vocabulary.languages import Language, all_spellings, alphabet_of, language_of, languages_to_try, spell
from solekey.vocabulary.lexicon import Lexicon, open_shelf


def stated_languages(settings: Settings) -> tuple[Language, ...]:
    languages: list[Language] = []
    for _, name, line in items_of(settings.lang):
        try:
            languages += map(language_of, name.split("+"))
        except PuzzleError as error:
            raise error.at(None, line) from None
    return tuple(dict.fromkeys(languages))


def bindings(puzzle: Codeword, settings: Settings) -> Iterator[tuple[Codeword, Lexicon]]:
    """The one that is stated, or else each that is worth trying. A dictionary is opened only when it is reached."""
    if settings.lang or settings.words:
        yield _bind(puzzle, stated_languages(settings), settings)
        return
    first, *others = languages_to_try()
    languages = [first, *(language for language in others if _checks_enough(puzzle, language))]
    errors = []
    for language in languages:
        try:
            binding = _bind(puzzle, (language,), settings)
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


def _bind(puzzle: Codeword, languages: tuple[Language, ...], settings: Settings) -> tuple[Codeword, Lexicon]:
    # The smallest, so that adding a language never leaves an entry unchecked.
    min_length = min((language.min_length for language in languages), default=2)
    puzzle = _respelt(puzzle, languages)._replace(
        lang=tuple(language.code for language in languages), min_length=puzzle.min_length or min_length
    )
    for number, letter in puzzle.givens:
        if len(letter) > 1:
            raise PuzzleError(f"the letter given to {number} is written {capitals(letter)} here, in two cells")
    given_letters = [letter for _, letter in puzzle.givens]
    vouched = [*puzzle.allowed, *(word.text for word in puzzle.words if word.wanted)]
    if not settings.words:
        _check_letters(given_letters + vouched, languages)
        _check_number_count(puzzle, languages)

    instead, on_top = [path.value for path in settings.words], [path.value for path in settings.add_words]
    shelf = open_shelf(languages, instead, on_top, settings.charset)
    # A cell that no word constrains may hold any letter of the language, whether or not a list uses it.
    lexicon = Lexicon(shelf, vouched, alphabet_of(languages) + "".join(given_letters))
    notes = [note for source in shelf.sources for note in source.notes]
    if not languages:
        notes += _unchecked_numbers_note(puzzle, lexicon.alphabet)
    return puzzle._replace(notes=(*puzzle.notes, *notes)), lexicon


def _respelt(puzzle: Codeword, languages: tuple[Language, ...]) -> Codeword:
    """With its user's letters and words as the languages' crosswords write them."""
    words: list[Word] = []
    for word in puzzle.words:
        spellings, _ = all_spellings([word.text], languages)
        if word.wanted:
            words.append(word._replace(text=_fitting_spelling(puzzle, word, spellings)))
        else:
            words += [word._replace(text=text) for text in spellings]
    allowed, _ = all_spellings(puzzle.allowed, languages)
    return puzzle._replace(
        givens=tuple(Given(number, spell(letter, languages)) for number, letter in puzzle.givens),
        answer=tuple(Given(number, spell(letter, languages)) for number, letter in puzzle.answer),
        words=tuple(words),
        allowed=tuple(allowed),
    )


def _fitting_spelling(puzzle: Codeword, word: Word, spellings: list[str]) -> str:
    """A confirmed word stands as it was typed, unless only its second spelling has the pattern of an entry."""
    entries = puzzle.entries if word.entry is None else [puzzle.entries[word.entry]]
    patterns = {pattern_of(entry.slots) for entry in entries}
    for text in spellings:
        if len(text) <= limits.GRID_SIDE and pattern_of(text) in patterns:
            return text
    return spellings[0]


def _unchecked_numbers_note(puzzle: Codeword, alphabet: str) -> list[str]:
    """With no language the alphabet is the list's own, which matters only to numbers that no word constrains."""
    checked_slots = {slot for entry in puzzle.checked for slot in entry.slots}
    given = {number for number, _ in puzzle.givens}
    free = [number for slot, number in enumerate(puzzle.symbols) if slot not in checked_slots and number not in given]
    if not free:
        return []
    return [
        f"No checked entry has {listed(free)}, where only the list's {len(alphabet)} letters were tried; "
        "--lang adds a language's whole alphabet."
    ]


def _check_letters(texts: list[str], languages: tuple[Language, ...]) -> None:
    alphabet = set(alphabet_of(languages))
    for text in texts:
        if not set(text) <= alphabet:
            names = listed(language.name for language in languages)
            raise PuzzleError(
                f"{quoted(capitals(text))} is not in the alphabet of {names}; name the language with --lang"
            )


def _check_number_count(puzzle: Codeword, languages: tuple[Language, ...]) -> None:
    letter_count = len(alphabet_of(languages))
    if len(puzzle.symbols) <= letter_count:
        return
    # The likeliest slip is a number past the alphabet's size: the least used of those, and then the highest.
    too_high = [number for number in map(int, puzzle.symbols) if number > letter_count]
    suspect = min(too_high, key=lambda number: (int((puzzle.grid == number).sum()), -number))
    row, column = puzzle.first_cell(str(suspect))
    names = listed(language.name for language in languages)
    raise PuzzleError(
        f"there are {len(puzzle.symbols)} different numbers, and only {letter_count} letters in {names}; "
        f"check the {suspect} at {puzzle.cell_name((row, column))}, or name the language with --lang",
        puzzle.lines[row - 1] if puzzle.lines else None,
    )
