"""A codeword settled by asking its user about doubtful words."""

import os
from pathlib import Path
from typing import NamedTuple, Unpack

from solekey.formats.remembering import append_words
from solekey.formats.settings import Options, Statement
from solekey.formats.text import is_letter, regular
from solekey.formats.wordlists import bare
from solekey.jobs import Source, opened
from solekey.model.assertions import Word
from solekey.model.codeword import Codeword
from solekey.model.errors import PuzzleError
from solekey.model.phrases import capitals, quoted
from solekey.model.results import Result
from solekey.solving import settle


class Question(NamedTuple):
    entry: int
    where: str
    # The likeliest word, and the same with `?` for each open letter.
    word: str
    pattern: str

    @property
    def is_open(self) -> bool:
        return "?" in self.pattern


class Conversation:
    """Each answer becomes an assumption, and can be undone. One that does not fit raises `PuzzleError`."""

    def __init__(self, puzzle: Source, **options: Unpack[Options]) -> None:
        with opened(puzzle, options) as job:
            problem, result = settle(job, job.deadline())
        if isinstance(problem.puzzle, Codeword):
            # The language is found once.
            job = job._replace(
                settings=job.settings._replace(lang=tuple(Statement("lang", c) for c in problem.puzzle.lang))
            )
        self._job = job
        # After each answer: the words asserted, the entries passed over, and the result.
        self._history: list[tuple[tuple[Word, ...], frozenset[int], Result]] = [((), frozenset(), result)]

    @property
    def result(self) -> Result:
        return self._history[-1][2]

    def questions(self) -> list[Question]:
        """Those that still matter, the most decisive first."""
        words, skipped, result = self._history[-1]
        puzzle = result.puzzle
        if not isinstance(puzzle, Codeword) or result.verdict not in ("probable", "multiple"):
            return []
        best, *others = result.solutions
        key, unknown = best.spelling, best.unknown_words
        unsure = {puzzle.symbols.index(number) for number in result.open_letters}
        differing = {slot for other in others for slot in range(len(key)) if other.spelling[slot] != key[slot]}
        # Numbers that only unknown words vouch for.
        vouched = {slot for entry in puzzle.checked if entry.word(key) not in unknown for slot in entry.slots}
        asked, rated = skipped | {word.entry for word in words if word.wanted}, []
        for i, entry in enumerate(puzzle.entries):
            slots, word = set(entry.slots), entry.word(key)
            if i not in asked and (slots & (unsure | differing) or word in unknown):
                pattern = "".join("?" if slot in unsure else key[slot] for slot in entry.slots)
                worth = len(slots & (unsure | differing)), word in unknown, len(slots - vouched), len(word)
                rated.append((worth, Question(i, entry.where, word, pattern)))
        return [question for _, question in sorted(rated, key=lambda pair: pair[0], reverse=True)]

    def _assume(self, *new: Word) -> None:
        words, skipped, _ = self._history[-1]
        puzzle = self._job.puzzle
        assert isinstance(puzzle, Codeword)
        job = self._job._replace(puzzle=puzzle._replace(words=(*puzzle.words, *words, *new)))
        _, result = settle(job, job.deadline())
        if not result.solutions:
            raise PuzzleError(result.reason)
        self._history.append(((*words, *new), skipped, result))

    def confirm(self, question: Question, word: str | None = None) -> None:
        """The entry is this word, or else the one that the question proposed."""
        text = question.word if word is None else bare(regular(word))
        if not text or len(text) > 2 * len(question.word) or not all(map(is_letter, text)):
            raise PuzzleError(f"{quoted(capitals(text))} is not a word of {len(question.word)} letters.")
        self._assume(Word(text, True, question.entry))

    def reject(self, question: Question) -> None:
        self._assume(Word(question.word, False, question.entry))

    def confirm_all(self) -> None:
        """Every word that is in question is right as it is proposed."""
        self._assume(*(Word(question.word, True, question.entry) for question in self.questions()))

    def skip(self, question: Question) -> None:
        words, skipped, result = self._history[-1]
        self._history.append((words, skipped | {question.entry}, result))

    def undo(self) -> bool:
        """Takes the last answer back. False if there is none."""
        return len(self._history) > 1 and bool(self._history.pop())

    def remember(self, path: str | os.PathLike[str]) -> None:
        """Appends the confirmed words to a list that `add_words` reads."""
        puzzle = self.result.puzzle
        words = [word.text for word in puzzle.words if word.wanted] if isinstance(puzzle, Codeword) else []
        append_words(Path(path), words, self._job.settings.charset)
