"""A codeword joined to the words of a language, or of its user's lists."""

from collections.abc import Iterator

from solekey.formats.settings import Settings, items_of
from solekey.model.assertions import Given
from solekey.model.codeword import Codeword
from solekey.model.errors import PuzzleError
from solekey.model.phrases import capitals, listed, quoted
from solekey.vocabulary.languages import Language, language_of, languages_to_try, spell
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
    errors: list[PuzzleError | None] = []
    languages = languages_to_try()
    for language in languages:
        # A language that checks few of the entries would seem to fit anything.
        checked = [len(e.slots) for e in puzzle.entries if len(e.slots) >= (puzzle.min_length or language.min_length)]
        if language != languages[0] and 2 * sum(checked) < sum(len(entry.slots) for entry in puzzle.entries):
            continue
        try:
            binding = _bind(puzzle, (language,), settings)
        except PuzzleError as error:
            errors.append(error)
            continue
        errors.append(None)
        yield binding
    if errors[0] and all(errors):
        raise errors[0]


def _bind(puzzle: Codeword, languages: tuple[Language, ...], settings: Settings) -> tuple[Codeword, Lexicon]:
    def spelt(givens: tuple[Given, ...]) -> tuple[Given, ...]:
        return tuple(Given(number, spell(letter, languages)) for number, letter in givens)

    puzzle = puzzle._replace(
        givens=spelt(puzzle.givens),
        answer=spelt(puzzle.answer),
        words=tuple(word._replace(text=spell(word.text, languages)) for word in puzzle.words),
        allowed=tuple(spell(word, languages) for word in puzzle.allowed),
        lang=tuple(language.code for language in languages),
        min_length=puzzle.min_length or max((language.min_length for language in languages), default=2),
    )
    vouched = [*puzzle.allowed, *(word.text for word in puzzle.words if word.wanted)]
    if long := [(number, letter) for number, letter in puzzle.givens if len(letter) > 1]:
        raise PuzzleError(f"the letter given to {long[0][0]} is written {capitals(long[0][1])} here, in two cells")
    if not settings.words:
        _check_alphabet(puzzle, languages, vouched)
    shelf = open_shelf(languages, [s.value for s in settings.words], [s.value for s in settings.add_words])
    notes = tuple(note for source in shelf.sources for note in source.notes)
    lexicon = Lexicon(shelf, vouched, "".join(letter for _, letter in puzzle.givens))
    return puzzle._replace(notes=puzzle.notes + notes), lexicon


def _check_alphabet(puzzle: Codeword, languages: tuple[Language, ...], words: list[str]) -> None:
    alphabet = {letter for language in languages for letter in language.alphabet}
    names = listed(language.name for language in languages)
    for text in (*(letter for _, letter in puzzle.givens), *words):
        if not set(text) <= alphabet:
            raise PuzzleError(
                f"{quoted(capitals(text))} is not in the alphabet of {names}; name the language with --lang"
            )
    if len(puzzle.symbols) > len(alphabet):
        # The likeliest slip: a number past the alphabet's size, and of those the least used.
        odd = min(puzzle.symbols[::-1], key=lambda n: (int(n) <= len(alphabet), int((puzzle.grid == int(n)).sum())))
        cell = puzzle.first_cell(odd)
        raise PuzzleError(
            f"there are {len(puzzle.symbols)} different numbers, and only {len(alphabet)} letters in {names}; "
            f"check the {odd} at {puzzle.cell_name(cell)}, or name the language with --lang",
            puzzle.lines[cell[0] - 1] if puzzle.lines else None,
        )
