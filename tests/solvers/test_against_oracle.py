"""Every route finds the solutions that brute force finds, each once."""

import random
from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

import pytest
from oracle import (
    BigNumbers,
    Choices,
    Decimals,
    Lookalikes,
    OtherRules,
    RandomCodeword,
    RandomCryptarithm,
    TenFreeLetters,
    TenLetters,
    Towers,
)
from oracle_runs import SEEDS, found, sampled
from oracle_trees import COMPARISONS, CONDITIONS, OPERATORS, operators_in

import solekey
from solekey.model.solver_names import SOLVERS
from solekey.solvers import problem, word_problem
from solekey.solvers.sieves import column, frontier, join

SAT_SOLVERS = [name for name in SOLVERS if name != "z3"]


class Family(NamedTuple):
    make: Callable
    # The share of the seeds that it gets. Slower families get fewer.
    percent: int
    # The solvers take one puzzle in this many, or none if it is 0.
    z3_every: int


FAMILIES = {
    "sums": Family(partial(RandomCryptarithm, linear=True), 60, 1),
    "mixed": Family(RandomCryptarithm, 100, 1),
    "other rules, sums": Family(partial(OtherRules, linear=True), 40, 1),
    "other rules": Family(OtherRules, 40, 2),
    "decimal sums": Family(partial(Decimals, linear=True), 30, 2),
    "decimals": Family(Decimals, 40, 2),
    "choices": Family(Choices, 80, 2),
    # These test the lowering, which Z3 shares with the sieve.
    "lookalikes": Family(Lookalikes, 100, 0),
    "towers": Family(Towers, 40, 4),
    "big sums": Family(partial(BigNumbers, linear=True), 20, 4),
    "big": Family(BigNumbers, 40, 0),
    "ten letters": Family(TenLetters, 30, 15),
    "ten free letters, sums": Family(partial(TenFreeLetters, linear=True), 4, 0),
    "ten free letters, products": Family(TenFreeLetters, 4, 0),
}


def verdict_for(solutions):
    return ["none", "unique", "multiple"][min(len(solutions), 2)]


@cache
def drawn(family, seed):
    """A puzzle, and its solutions by brute force."""
    puzzle = FAMILIES[family].make(random.Random(f"{family} {seed}"))
    return puzzle, sorted(puzzle.solutions())


def seeds_of(family):
    return SEEDS[: len(SEEDS) * FAMILIES[family].percent // 100]


def cryptarithm_cases():
    """The quick set has the first fifth of each family. Seeds in a row take the solvers in turn."""
    for family in FAMILIES:
        for seed in seeds_of(family):
            is_quick = seed < FAMILIES[family].percent // 5
            yield pytest.param(family, seed, marks=() if is_quick else pytest.mark.slow)


@pytest.mark.parametrize(("family", "seed"), list(cryptarithm_cases()))
def test_cryptarithms(family, seed):
    puzzle, expected = drawn(family, seed)
    assert found(puzzle) == expected, puzzle.text
    assert solekey.count(puzzle.text, **puzzle.options).count == len(expected), puzzle.text
    assert solekey.solve(puzzle.text, **puzzle.options).verdict == verdict_for(expected), puzzle.text
    every = FAMILIES[family].z3_every
    if every and seed % every == 0:
        assert found(puzzle, solver="z3") == expected, puzzle.text
        assert found(puzzle, solver=SAT_SOLVERS[seed // every % len(SAT_SOLVERS)]) == expected, puzzle.text
        proved = solekey.prove(puzzle.text, **puzzle.options)
        assert (proved.verdict, proved.passed) == (verdict_for(expected), len(expected) == 1), puzzle.text
        assert proved.engine != "sieve" or proved.verdict == "multiple"


@pytest.mark.slow
@pytest.mark.parametrize("family", FAMILIES)
def test_most_cryptarithms_have_solutions(family):
    counts = [len(drawn(family, seed)[1]) for seed in seeds_of(family)]
    assert sum(map(bool, counts)) >= 0.75 * len(counts)


@pytest.mark.slow
def test_the_oracle_reaches_every_verdict_and_operator():
    cases = [drawn("mixed", seed) for seed in SEEDS]
    verdicts = Counter(verdict_for(expected) for _, expected in cases)
    assert min(verdicts[verdict] for verdict in ("none", "unique", "multiple")) >= 0.04 * len(cases)
    used = {name for puzzle, expected in cases if expected for clue in puzzle.clues for name in operators_in(clue)}
    assert used == {*OPERATORS, *COMPARISONS, *CONDITIONS}


def test_most_codewords_have_solutions():
    verdicts = Counter(verdict_for(RandomCodeword(random.Random(seed)).solutions()) for seed in SEEDS)
    assert 0.03 * len(SEEDS) <= verdicts["none"] <= 0.25 * len(SEEDS)
    assert verdicts["unique"] >= 0.1 * len(SEEDS)


@pytest.mark.parametrize("family", ["mixed", "big", "ten letters"])
@pytest.mark.parametrize("seed", sampled(SEEDS[: len(SEEDS) // 5]))
def test_the_column_sieve_from_the_left_and_in_small_chunks(family, seed, monkeypatch):
    both = column.column_sieves
    monkeypatch.setattr(column, "column_sieves", lambda *arguments: list(both(*arguments))[1:])
    monkeypatch.setattr(column, "_BOUNDED_FROM", 1)
    monkeypatch.setattr(frontier, "_CHUNK", 3)
    puzzle, expected = drawn(family, seed)
    assert found(puzzle) == expected, puzzle.text


def with_its_options(puzzle):
    lines = [f"base: {puzzle.base}"]
    if puzzle.zeros:
        lines.append(f"{puzzle.zeros}: yes")
    if puzzle.digits:
        lines.append(f"digits: {' '.join(map(str, puzzle.digits))}")
    if puzzle.shared:
        lines.append("shared-digits: yes")
    lines += [f"given: {letter}={digit}" for letter, digit in puzzle.given.items()]
    return "\n".join([*lines, puzzle.text])


@pytest.mark.parametrize("limit", sampled([2, 1, 5]))
def test_sums_sieved_together(limit, monkeypatch):
    monkeypatch.setattr(frontier, "_CHUNK", 16)
    puzzles = [RandomCryptarithm(random.Random(f"batch {seed}"), linear=True) for seed in range(150)]
    puzzles += [OtherRules(random.Random(f"batch {seed}"), linear=True) for seed in range(100)]
    texts = [with_its_options(puzzle) for puzzle in puzzles]
    for puzzle, result in zip(puzzles, solekey.batch(texts, limit=limit), strict=True):
        expected = puzzle.solutions()
        shown = {solution.spelling for solution in result.solutions}
        assert result.verdict == verdict_for(expected), puzzle.text
        assert shown <= expected
        assert len(shown) == min(limit, len(expected))
        assert result.count in (None, len(expected))


@pytest.mark.parametrize("seed", sampled(SEEDS, every=7))
def test_codewords(seed, file, monkeypatch):
    puzzle = RandomCodeword(random.Random(seed))
    words = file("\n".join(sorted(puzzle.words)), "words.txt")
    expected = sorted(puzzle.solutions())
    assert found(puzzle, words=words) == expected
    assert found(puzzle, words=words, sieve=False) == expected
    assert found(puzzle, words=words, solver=list(SOLVERS)[seed % len(SOLVERS)]) == expected
    result = solekey.solve(puzzle.text, words=words, strict=True, **puzzle.options)
    assert result.verdict == verdict_for(expected)
    assert solekey.prove(puzzle.text, words=words, **puzzle.options).passed == (len(expected) == 1)
    guess = solekey.solve(puzzle.text, words=words, **puzzle.options)
    if expected:
        assert guess.verdict == verdict_for(expected)
    else:
        assert guess.verdict in ("none", "probable")

    # Joins by sorting, in small pieces, with most shared letters compared afterwards.
    monkeypatch.setattr(join, "_MOST_COMPARED", 0)
    monkeypatch.setattr(join, "_PAIRS_AT_ONCE", 7)
    monkeypatch.setattr(join, "_PACKED_LETTERS", 1)
    assert found(puzzle, words=words) == expected

    # With no budget for the sieve, a solver gets the pruned words.
    monkeypatch.setattr(problem, "BUDGET_PER_SOLUTION", -1)
    monkeypatch.setattr(word_problem, "BUDGET_PER_SOLUTION", -1)
    monkeypatch.setattr(word_problem, "_BUDGET", -1)
    assert found(puzzle, words=words) == expected


def _draw_product(a, b):
    rows = [(a * int(digit), shift) for shift, digit in enumerate(str(b)[::-1]) if digit != "0"]
    partials = [f"{row:>{12 - shift}}" for row, shift in rows]
    return [f"{a:>12}", f"×{b:>11}", "-" * 12, *partials, "-" * 12, f"{a * b:>12}"], [a, b, a * b]


def _draw_division(dividend, divisor):
    edge = len(str(divisor)) + 1
    rows = []
    left = 0
    for end, digit in enumerate(str(dividend), edge + 1):
        left = left * 10 + int(digit)
        if left >= divisor:
            # The first step subtracts from the dividend itself.
            if rows:
                rows.append(f"{left:>{end}}")
            rows += [f"{left - left % divisor:>{end}}", f"{'---':>{end}}"]
            left %= divisor
    head = [f"{dividend // divisor:>{end}}", f"{divisor}){dividend}"]
    return [*head, *rows, f"{left:>{end}}"], [dividend // divisor, divisor, dividend]


@pytest.mark.parametrize("seed", sampled(SEEDS[:40]))
def test_drawings_have_their_own_numbers_among_their_solutions(seed):
    rng = random.Random(seed)
    a, b = rng.randrange(11, 999), rng.randrange(11, 999)
    if seed % 2 == 1:
        lines, numbers = _draw_product(a, b)
    else:
        remainder = rng.randrange(a)
        lines, numbers = _draw_division(a * b + remainder if seed % 4 == 0 else a * b, a)
    plain = "\n".join(lines)
    letters = dict(zip(rng.sample("0123456789", 3), "ABC"))

    def hidden(character):
        if character in letters:
            return letters[character]
        if character.isdecimal() and rng.random() < 0.4:
            return rng.choice("?*.")
        return character

    text = "".join(map(hidden, plain))
    routes = [{s.text for s in solekey.solutions(text, sieve=sieve)} for sieve in (True, False)]
    assert plain in routes[0], (text, numbers)
    assert routes[0] == routes[1]
