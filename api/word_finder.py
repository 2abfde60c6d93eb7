"""The words that fit a pattern, or one entry of a codeword."""

from collections.abc import Iterable
from typing import Unpack

from solekey.explain.words.fitting import words_at
from solekey.formats.grids.stated_words import entry_at
from solekey.formats.option_values import Pairs
from solekey.formats.options import Options
from solekey.formats.settings import settle, statements_of
from solekey.formats.word_patterns import read_pattern
from solekey.helping import Answer, progress_of
from solekey.kinds import as_codeword
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Finding
from solekey.results import wording_errors, wording_for
from solekey.sources import Source, opened
from solekey.vocabulary.binding import lexicon_for
from solekey.vocabulary.finding import words_fitting
from solekey.vocabulary.languages import spell


class Words(list[str]):
    """Likeliest first, with the `pattern` that they fit and `notes` on what was read."""

    def __init__(self, found: Iterable[str], pattern: str, notes: Iterable[str]) -> None:
        super().__init__(found)
        self.pattern = pattern
        self.notes = list(notes)


def words(
    pattern: Source,
    *,
    entry: str | None = None,
    key: Pairs | None = None,
    answer: Answer | None = None,
    **options: Unpack[Options],
) -> Words:
    """In a pattern `.` or `?` is any letter, a letter is itself, and equal digits are equal letters.

    With `entry`, such as `r3c2a`, the first argument is a codeword. The words are then those that fit there, given its
    starters and the user's `key` or `answer` so far, right or wrong.
    """
    advice = options.get("advice")
    findings: Iterable[Finding]
    if entry is not None:
        with opened(pattern, options) as job:
            if not (codeword := as_codeword(job)):
                raise PuzzleError("only a codeword has entries to find words for")
            deadline = job.settings.deadline()
            claims, findings = progress_of(job, key, answer, deadline)
            problem = codeword.problem(deadline)
            puzzle = problem.puzzle
            shown, found = words_at(problem, puzzle.entries[entry_at(puzzle, entry)], claims)
            wording = wording_for(advice, puzzle)
            return Words(found, shown, map(wording.sentence, [*puzzle.findings, *findings]))
    with wording_errors(advice):
        if not isinstance(pattern, str) or key is not None or answer is not None:
            raise PuzzleError("to find words for a puzzle, name one of its entries, such as r3c2a")
        lexicon, languages, findings = lexicon_for(settle((), statements_of(options)))
        cells = read_pattern(pattern, lambda text: spell(text, languages))
        return Words(words_fitting(lexicon, cells), pattern, map(wording_for(advice, None).sentence, findings))
