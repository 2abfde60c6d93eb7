"""A puzzle settled with its user's help: words that they confirm or reject, and letters that they give."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, Self, Unpack

from solekey.explain.words.doubts import doubts
from solekey.formats.options import Options
from solekey.formats.phrases import quoted
from solekey.formats.settings import Statement, statements_of
from solekey.formats.text import is_letter, regular
from solekey.formats.wordlist_additions import append_words
from solekey.formats.wordlists import bare
from solekey.kinds import as_codeword, job_for
from solekey.kinds.job import Job
from solekey.model.errors import PuzzleError
from solekey.model.letters import capitals
from solekey.present.wording.entries import entry_name
from solekey.results import Result, errors_of, result_of
from solekey.sources import Source, opened

# The field that marks a saved conversation, and holds the version of its format.
_MARK, _VERSION = "solekey:conversation", 1
_ANSWERS = {"given", "confirm", "reject", "skip"}


class Question(NamedTuple):
    """An entry that is worth asking its user about."""

    # Its place among the entries, and the same in words and as `confirm` takes it.
    entry: int
    where: str
    place: str
    # The likeliest word, and the same with `?` for each open letter.
    word: str
    pattern: str

    @property
    def is_open(self) -> bool:
        return "?" in self.pattern


class _Turn(NamedTuple):
    # An option with its value, or `skip` with an entry's place. The first turn has none.
    answer: dict[str, Any]
    # All the options so far.
    overrides: tuple[Statement, ...]
    job: Job
    result: Result


class Conversation:
    """Each answer becomes an assumption, and can be undone. One that does not fit raises `PuzzleError`."""

    def __init__(self, puzzle: Source, **options: Unpack[Options]) -> None:
        with opened(puzzle, options) as job:
            result = result_of(job, job.solve(job.settings.deadline()), "solve")
        # The language is found once.
        overrides = statements_of(options) + statements_of({"lang": result.lang})
        self._turns = [_Turn({}, overrides, job, result)]

    @property
    def result(self) -> Result:
        return self._turns[-1].result

    def questions(self) -> list[Question]:
        """Those that still matter, the most decisive first."""
        if not (job := as_codeword(self._turns[-1].job)):
            return []
        puzzle = job.problem(job.settings.deadline()).puzzle
        skipped = {turn.answer["skip"] for turn in self._turns if "skip" in turn.answer}
        questions = []
        for doubt in doubts(puzzle, self.result, skipped):
            entry = puzzle.entries[doubt.entry]
            questions.append(Question(doubt.entry, entry_name(entry), entry.place, doubt.word, doubt.pattern))
        return questions

    def _answer(self, answer: dict[str, Any]) -> None:
        last = self._turns[-1]
        if "skip" in answer:
            self._turns.append(last._replace(answer=answer))
            return
        with errors_of(last.job):
            overrides = last.overrides + statements_of(answer)
            job = job_for(last.job.draft, overrides)
            result = result_of(job, job.solve(job.settings.deadline()), "solve")
        if not result.solutions:
            raise PuzzleError(result.reason)
        self._turns.append(_Turn(answer, overrides, job, result))

    def give(self, symbol: str | int, value: str | int) -> None:
        """A number has this letter, or a letter this digit."""
        self._answer({"given": {str(symbol): str(value)}})

    def confirm(self, question: Question, word: str | None = None) -> None:
        """The entry is this word, or else the one that the question proposed."""
        text = question.word if word is None else bare(regular(word))
        if not text or len(text) > 2 * len(question.word) or not all(map(is_letter, text)):
            raise PuzzleError(f"{quoted(capitals(text))} is not a word of {len(question.word)} letters.")
        self._answer({"confirm": [f"{text}@{question.place}"]})

    def reject(self, question: Question) -> None:
        self._answer({"reject": [f"{question.word}@{question.place}"]})

    def confirm_all(self) -> None:
        """Every word that is in question is right as it is proposed."""
        self._answer({"confirm": [f"{question.word}@{question.place}" for question in self.questions()]})

    def skip(self, question: Question) -> None:
        self._answer({"skip": question.entry})

    def undo(self) -> bool:
        """Takes the last answer back. False if there is none."""
        if len(self._turns) == 1:
            return False
        self._turns.pop()
        return True

    def remember(self, path: str | os.PathLike[str]) -> None:
        """Appends the confirmed words to a list that `add_words` reads."""
        job = self._turns[-1].job
        with errors_of(job):
            words = codeword.confirmed_words(job.settings.deadline()) if (codeword := as_codeword(job)) else []
            append_words(Path(path), words, job.settings.charset)

    def saved(self) -> str:
        """JSON text that holds the puzzle and every answer, for `restore`."""
        first = self._turns[0]
        puzzle, _ = job_for(first.job.draft, first.overrides).file(None, None)
        return json.dumps({_MARK: _VERSION, "puzzle": puzzle, "answers": [turn.answer for turn in self._turns[1:]]})

    @classmethod
    def restore(cls, saved: str, **options: Unpack[Options]) -> Self:
        """Its answers can still be undone. Word lists are not saved, so give them again."""
        puzzle, answers = _loaded(saved)
        conversation = cls(puzzle, **options)
        for answer in answers:
            conversation._answer(answer)
        return conversation


def _loaded(saved: str) -> tuple[str, list[dict[str, Any]]]:
    """The puzzle and the answers that `Conversation.saved` wrote."""
    with suppress(ValueError, KeyError, TypeError, AttributeError):
        document = json.loads(saved)
        puzzle, answers = document["puzzle"], document["answers"]
        if document[_MARK] == _VERSION and isinstance(puzzle, str) and all(map(_is_answer, answers)):
            return puzzle, answers
    raise PuzzleError("this is not a conversation that this version of Solekey saved")


def _is_answer(answer: dict[str, Any]) -> bool:
    is_one_known_option = len(answer) == 1 and answer.keys() <= _ANSWERS
    return is_one_known_option and isinstance(answer.get("skip", 0), int)
