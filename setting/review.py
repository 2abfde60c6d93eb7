"""What an editor would query in a codeword that is otherwise sound."""

from collections import Counter

from solekey.formats.grids.transcript import answer_key
from solekey.model.codeword import Codeword
from solekey.model.findings.common import Finding
from solekey.model.findings.new_codewords import Asymmetric, RepeatedWord
from solekey.model.outcome import Outcome
from solekey.setting.answers import offensive_among
from solekey.vocabulary.languages import language_of


def answers_words(outcome: Outcome) -> list[str]:
    """Of a codeword's one solution, or else of its setter's answer. Entries that need not be words are left out."""
    puzzle = outcome.puzzle
    if not isinstance(puzzle, Codeword) or not (outcome.verdict == "unique" or puzzle.answer):
        return []
    key = outcome.solutions[0].spelling if outcome.verdict == "unique" else answer_key(puzzle)
    return [entry.word(key) for entry in puzzle.checked]


def queries(outcome: Outcome) -> list[Finding]:
    puzzle = outcome.puzzle
    if not isinstance(puzzle, Codeword):
        return []
    findings: list[Finding] = []
    words = answers_words(outcome)
    # A list of entries has no pattern, and may be a sentence, whose words repeat.
    if not puzzle.is_list:
        if twice := tuple(word for word, uses in Counter(words).items() if uses > 1):
            findings.append(RepeatedWord(twice))
        # Italian papers print grids with no symmetry.
        if "it" not in puzzle.lang and (cells := puzzle.asymmetric_cells):
            findings.append(Asymmetric(cells=tuple(cells)))
    return findings + (offensive_among(words, map(language_of, puzzle.lang)) if words else [])


class BatchReview:
    def __init__(self) -> None:
        # By language and word, the name of the first puzzle that had it.
        self._first: dict[tuple[tuple[str, ...], str], str] = {}

    def repeats(self, outcome: Outcome, name: str) -> list[Finding]:
        """One finding for each earlier puzzle that shares words with this one."""
        lang = outcome.puzzle.lang if isinstance(outcome.puzzle, Codeword) else ()
        shared: dict[str, list[str]] = {}
        for word in dict.fromkeys(answers_words(outcome)):
            if (lang, word) in self._first:
                shared.setdefault(self._first[lang, word], []).append(word)
            else:
                self._first[lang, word] = name
        return [RepeatedWord(tuple(words), earlier) for earlier, words in shared.items()]
