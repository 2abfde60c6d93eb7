"""New codewords to an order.

Filling a grid takes a few milliseconds, and grading it ten times as long. So each round fills many grids, and only the
best are given starters and graded. Rounds are counted and never timed, so that a seed always gives the same puzzles.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from random import Random

from solekey.formats.grids.transcript import answer_key
from solekey.formats.grids.writing import options_of, write_csv
from solekey.model.deadline import Deadline
from solekey.model.errors import PuzzleError, UndecidedError
from solekey.model.findings.common import Finding, TimedOut
from solekey.model.findings.new_codewords import LettersLeftOut, NotMade, Obstacle, ThemeUsed, WordsRepeated
from solekey.setting.answers import offensive_among
from solekey.setting.codewords.batch import UsedWords
from solekey.setting.codewords.dense import DenseGrids
from solekey.setting.codewords.filling import Aims, Filler
from solekey.setting.codewords.grading import Graded, as_its_file_reads, graded_puzzles
from solekey.setting.codewords.layout import BLOCK, Layout
from solekey.setting.codewords.merit import Fill, judged
from solekey.setting.codewords.patterns import new_pattern
from solekey.setting.codewords.plan import Plan, plan_for
from solekey.setting.encoding import numbered
from solekey.setting.orders import MadePuzzle, Order

# In one round: the patterns, the fills of each, and the fills that are graded. Set by trial, for about a second's work.
_PATTERNS, _FILLS, _GRADED = 8, 6, 5
# A request that so many rounds cannot meet is given up.
_MOST_ROUNDS = 40
# For so many rounds only a grid with the whole alphabet will do. After each as many more, another letter may go.
_ROUNDS_FOR_A_LETTER = 3
# For so many, only a grid with a word of the theme will do. That is longer, since the user asked for the theme.
_ROUNDS_FOR_THE_THEME = 2 * _ROUNDS_FOR_A_LETTER
# For so many, a dense grid must have as few blocks and as long an entry as published ones.
_ROUNDS_FOR_FEW_BLOCKS = 15


def new_codewords(order: Order, grades: Iterable[int | None]) -> Iterator[MadePuzzle]:
    plan = plan_for(order)
    rng = Random(order.seed)
    used = UsedWords(plan.stock)
    findings = plan.findings
    for wanted in grades:
        if wanted != plan.grade:
            plan = plan_for(replace(order, grade=wanted))
        search = _Search(plan, used, rng, order.settings.deadline())
        fill, (puzzle, grade) = search.run()
        words = fill.words
        notes = (*findings, *_notes(plan, fill, words, used))
        used.add(words)
        # The language's own `min-length` goes without saying.
        options = options_of(replace(puzzle, min_length=0))
        yield MadePuzzle(puzzle, write_csv(puzzle, answer_key(puzzle), options), grade, words, notes)
        findings = []


def _notes(plan: Plan, fill: Fill, words: list[str], used: UsedWords) -> Iterator[Finding]:
    if fill.lacking:
        yield LettersLeftOut(fill.lacking)
    if plan.theme:
        left = sum(word not in used and word not in fill.words for word in plan.theme)
        yield ThemeUsed(tuple(word for word in fill.words if word in plan.theme), left)
    if repeated := [word for word in words if word in used and word not in plan.written]:
        yield WordsRepeated(tuple(repeated))
    yield from offensive_among(words, [plan.language])


def _most_lacking(round_: int, fewest_lacking: int) -> int:
    """How many letters a grid may lack in this round, given the fewest that any grid so far has lacked."""
    concessions = round_ // _ROUNDS_FOR_A_LETTER
    if fewest_lacking == 0 or concessions == 0:
        return 0
    return fewest_lacking + concessions - 1


class _Search:
    """For one puzzle."""

    def __init__(self, plan: Plan, used: UsedWords, rng: Random, deadline: Deadline) -> None:
        self._plan = plan
        self._rng = rng
        self._deadline = deadline
        self._theme = {word for word in plan.theme if word not in used}
        self._aims = Aims(plan.letters, self._theme, used.withheld() | (plan.theme - self._theme))
        # Italian has few short words, and a dense grid needs many. So a batch avoids these, but may use them again.
        short = {word for word in self._aims.withheld if len(word) < plan.language.min_length}
        self._short_repeats = short - plan.theme - plan.last_resorts
        self._obstacle: Obstacle = "fill"
        self._grades: set[int] = set()

    def run(self) -> tuple[Fill, Graded]:
        try:
            for fill in self._best_fills():
                for graded in self._graded(fill):
                    if self._plan.grade in (None, graded.grade):
                        return fill, graded
                    self._obstacle = "grade"
                    self._grades.add(graded.grade)
        except UndecidedError as error:
            if isinstance(error.finding, TimedOut):
                raise UndecidedError(self._failure(error.finding.seconds)) from None
            raise
        raise PuzzleError(finding=self._failure(None))

    def _failure(self, seconds: float | None) -> NotMade:
        return NotMade(self._obstacle, tuple(sorted(self._grades)), seconds)

    def _best_fills(self) -> Iterator[Fill]:
        waiting: list[Fill] = []
        without_theme: list[Fill] = []
        seen: set[Layout] = set()
        fewest_lacking = len(self._plan.letters)
        for round_ in range(_MOST_ROUNDS):
            for fill in self._fills(round_, is_stuck=round_ > 0 and not seen):
                if not fill or fill.grid in seen:
                    continue
                seen.add(fill.grid)
                if self._theme and not fill.theme_words:
                    without_theme.append(fill)
                else:
                    waiting.append(fill)
            if round_ >= _ROUNDS_FOR_THE_THEME:
                waiting += without_theme
                without_theme.clear()
            fewest_lacking = min([fewest_lacking, *(len(fill.lacking) for fill in waiting)])
            waiting.sort(key=lambda fill: fill.rank)
            most_lacking = _most_lacking(round_, fewest_lacking)
            for _ in range(_GRADED):
                if waiting and len(waiting[-1].lacking) <= most_lacking:
                    yield waiting.pop()

    def _fills(self, round_: int, is_stuck: bool) -> list[Fill | None]:
        if self._plan.is_dense and not self._plan.own:
            return [self._dense_fill(round_)]
        return [self._best_of_one_pattern(round_, is_stuck) for _ in range(_PATTERNS)]

    @cached_property
    def _dense_grids(self) -> DenseGrids:
        plan = self._plan
        aims = self._aims._replace(withheld=self._aims.withheld | plan.last_resorts)
        return DenseGrids(plan.size, plan.stock, aims, self._short_repeats)

    def _dense_fill(self, round_: int) -> Fill | None:
        plan = self._plan
        grid = self._dense_grids.new(self._rng, self._deadline)
        if not grid or not set(grid.cells).issuperset(plan.named_starters):
            return None
        if round_ < _ROUNDS_FOR_FEW_BLOCKS and not self._dense_grids.is_as_published(grid):
            return None
        return judged(grid, list(map(grid.text, grid.runs())), plan.stock, plan.letters, self._theme)

    def _best_of_one_pattern(self, round_: int, is_stuck: bool) -> Fill | None:
        plan = self._plan
        if plan.own:
            layout = plan.own.layout
        else:
            lengths = list(map(len, self._theme))
            layout = new_pattern(plan.size, lengths, self._rng, self._deadline)
        withheld = self._aims.withheld - self._short_repeats if round_ else self._aims.withheld
        if is_stuck:
            # No grid has been filled yet, so parts of words will do, and each round searches longer.
            aims, patience = self._aims._replace(withheld=withheld), 1 + round_
        else:
            aims, patience = self._aims._replace(withheld=withheld | plan.last_resorts), 1
        filler = Filler(layout, plan.stock, aims, self._rng, self._deadline)
        fills = []
        for _ in range(_FILLS):
            # With every theme word that fits, the rest may not fill, so some tries place fewer.
            theme_words = self._rng.randint(1, len(filler.runs)) // (1 + round_ % 3) if self._theme else 0
            if words := filler.fill(theme_words, patience):
                fills.append(judged(layout.written(filler.runs, words), words, plan.stock, plan.letters, self._theme))
        with_starters = [fill for fill in fills if set(fill.grid.cells).issuperset(plan.named_starters)]
        return max(with_starters, key=lambda fill: fill.rank, default=None)

    def _graded(self, fill: Fill) -> Iterator[Graded]:
        plan = self._plan
        if self._obstacle == "fill":
            self._obstacle = "starters"
        rows = [["" if cell == BLOCK else cell for cell in row] for row in fill.grid.rows]
        puzzle = replace(numbered(rows, self._rng), title=plan.title)
        problem = as_its_file_reads(puzzle, plan.language, self._deadline)
        return graded_puzzles(problem, plan.starters, plan.grade, self._rng, self._deadline)
