"""What comes back from a search."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeAlias

from solekey.model.assertions import Key
from solekey.model.codeword import Codeword
from solekey.model.cryptarithm import DIGITS, Cryptarithm

Puzzle: TypeAlias = Cryptarithm | Codeword
Verdict: TypeAlias = Literal["unique", "multiple", "probable", "none", "undecided", "error"]
Engine: TypeAlias = Literal["sieve", "z3", "sat"]

_DIGIT_VALUES = bytes.maketrans(DIGITS.encode(), bytes(range(len(DIGITS))))


@dataclass(slots=True, eq=False)
class Solution:
    """Two are equal if they fill in their puzzles alike."""

    puzzle: Puzzle
    spelling: Key
    # Entries that a best fit needs and the dictionary lacks.
    unknown_words: tuple[str, ...] = ()

    @property
    def key(self) -> dict[str, Any]:
        """Letters to digits, or numbers to letters."""
        if isinstance(self.puzzle, Codeword):
            return dict(zip(self.puzzle.symbols, self.spelling))
        return dict(zip(self.puzzle.letters, self.spelling.encode().translate(_DIGIT_VALUES)))

    @property
    def text(self) -> str:
        """The puzzle filled in, in its own layout."""
        return self.puzzle.filled(self.spelling)

    @property
    def words(self) -> list[str]:
        """A codeword's entries, or a cryptarithm's numbers."""
        if isinstance(self.puzzle, Codeword):
            return [entry.word(self.spelling) for entry in self.puzzle.entries]
        return self.puzzle.filled(self.spelling, " ".join(self.puzzle.numbers)).split()

    def to_dict(self) -> dict[str, Any]:
        if isinstance(self.puzzle, Codeword):
            return {"key": self.key, "text": self.text, "words": self.words, "unknown_words": list(self.unknown_words)}
        return {"key": self.key, "text": self.text}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Solution) and (self.key, self.text) == (other.key, other.text)

    def __hash__(self) -> int:
        return hash(self.text)

    def __repr__(self) -> str:
        return f"Solution({self.text!r})"


class Step(NamedTuple):
    """Part of the key, and what gives it away."""

    # An entry, or some columns or equations.
    where: str
    finds: dict[str, Any]
    # For a codeword: the entry as far as it is known, such as `in?on?ro`, how many words fit that, and the right one.
    pattern: str = ""
    candidates: int = 0
    word: str = ""


@dataclass(slots=True)
class Result:
    name: str
    verdict: Verdict
    puzzle: Puzzle | None = field(default=None, repr=False)
    # None unless it is exact.
    count: int | None = None
    engine: Engine | None = None
    solutions: list[Solution] = field(default_factory=list)
    # Why the verdict is `none`, `undecided` or `error`, or why a proof or a key failed.
    reason: str = ""
    notes: list[str] = field(default_factory=list)
    # Whether `prove` proved the puzzle, or `verify` accepted the key.
    passed: bool | None = None
    faults: list[str] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    # Keys that are nearly as likely as the solution, and need a word that the dictionary lacks.
    rivals: list[Solution] = field(default_factory=list)
    # Numbers that a best fit is unsure of, with their likeliest letters.
    open_letters: dict[str, str] = field(default_factory=dict)
    typos: list[str] = field(default_factory=list)
    # What was asked or decoded, with every value that the solutions give it.
    answers: dict[str, list[str]] = field(default_factory=dict)

    @property
    def givens(self) -> dict[str, Any]:
        if isinstance(self.puzzle, Cryptarithm):
            return {self.puzzle.name_of(symbol): DIGITS.index(value) for symbol, value in self.puzzle.givens}
        return dict(self.puzzle.givens) if self.puzzle else {}

    @property
    def lang(self) -> str | None:
        """A codeword's language, or several joined by `+`."""
        return "+".join(self.puzzle.lang) or None if isinstance(self.puzzle, Codeword) else None

    def to_dict(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        puzzle = self.puzzle
        record: dict[str, Any] = {
            "puzzle": self.name,
            "kind": puzzle and puzzle.kind,
            "verdict": self.verdict,
            "count": self.count,
            "engine": self.engine,
            "givens": self.givens,
            "solutions": [solution.to_dict() for solution in self.solutions],
        }
        if isinstance(puzzle, Codeword):
            record["lang"] = self.lang
        if puzzle and puzzle.title:
            record["title"] = puzzle.title
        if self.passed is not None:
            record["passed"] = self.passed
        for name in ("reason", "notes", "faults", "open_letters", "typos", "answers"):
            if value := getattr(self, name):
                record[name] = value
        if self.rivals:
            record["rivals"] = [rival.to_dict() for rival in self.rivals]
        if self.steps:
            record["steps"] = [{k: v for k, v in step._asdict().items() if v or step.word} for step in self.steps]
        return record
