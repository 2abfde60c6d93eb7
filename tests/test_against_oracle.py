"""Every route finds the solutions that brute force finds, each once."""

import os
import random

import pytest
from oracle import RandomCodeword, RandomCryptarithm

import solekey
from solekey.solvers import frontier, problems, word_sieve

# More seeds make a longer search for faults.
SEEDS = range(int(os.environ.get("SOLEKEY_SEEDS", "100")))


def found(puzzle, **options):
    return sorted(solution.spelling for solution in solekey.solutions(puzzle.text, **puzzle.options, **options))


def verdict_for(solutions):
    return ["none", "unique", "multiple"][min(len(solutions), 2)]


@pytest.mark.parametrize("linear", [True, False])
@pytest.mark.parametrize("seed", SEEDS)
def test_cryptarithms(seed, linear):
    puzzle = RandomCryptarithm(random.Random(seed), linear)
    expected = sorted(puzzle.solutions())
    assert found(puzzle) == expected, puzzle.text
    assert found(puzzle, sieve=False) == expected, puzzle.text
    assert solekey.count(puzzle.text, **puzzle.options).count == len(expected)
    assert solekey.solve(puzzle.text, **puzzle.options).verdict == verdict_for(expected)


@pytest.mark.parametrize("seed", SEEDS[:40])
def test_the_column_sieve_from_the_left_and_in_small_chunks(seed, monkeypatch):
    from solekey.solvers import column_sieve

    both = column_sieve.column_sieves
    monkeypatch.setattr(column_sieve, "column_sieves", lambda *arguments: list(both(*arguments))[1:])
    monkeypatch.setattr(column_sieve, "_BOUNDED_FROM", 1)
    monkeypatch.setattr(frontier, "_CHUNK", 3)
    puzzle = RandomCryptarithm(random.Random(f"left {seed}"))
    assert found(puzzle) == sorted(puzzle.solutions()), puzzle.text


@pytest.mark.parametrize("limit", [1, 2, 5])
def test_sums_sieved_together(limit, monkeypatch):
    monkeypatch.setattr(frontier, "_CHUNK", 16)
    puzzles = [RandomCryptarithm(random.Random(f"batch {seed}"), linear=True) for seed in range(150)]
    texts = [
        f"base: {p.base}\n"
        + f"{p.zeros}: yes\n" * bool(p.zeros)
        + "".join(f"given: {s}={d}\n" for s, d in p.given.items())
        + p.text
        for p in puzzles
    ]
    for puzzle, result in zip(puzzles, solekey.batch(texts, limit=limit), strict=True):
        expected, shown = puzzle.solutions(), {solution.spelling for solution in result.solutions}
        assert result.verdict == verdict_for(expected), puzzle.text
        assert shown <= expected
        assert len(shown) == min(limit, len(expected))
        assert result.count in (None, len(expected))


@pytest.mark.parametrize("seed", SEEDS)
def test_codewords(seed, file, monkeypatch):
    puzzle = RandomCodeword(random.Random(seed))
    words, expected = file("\n".join(sorted(puzzle.words)), "words.txt"), sorted(puzzle.solutions())
    assert found(puzzle, words=words) == expected
    assert found(puzzle, words=words, sieve=False) == expected
    result = solekey.solve(puzzle.text, words=words, strict=True, **puzzle.options)
    assert result.verdict == verdict_for(expected)
    assert solekey.prove(puzzle.text, words=words, **puzzle.options).passed == (len(expected) == 1)
    guess = solekey.solve(puzzle.text, words=words, **puzzle.options)
    assert guess.verdict in (("none", "probable") if not expected else (result.verdict,))

    monkeypatch.setattr(word_sieve, "_COMPARED", 0)
    monkeypatch.setattr(word_sieve, "_PIECE", 7)
    monkeypatch.setattr(word_sieve, "_CODED", 1)
    assert found(puzzle, words=words) == expected

    # With no budget for the sieve, CaDiCaL gets the pruned words.
    monkeypatch.setattr(problems, "_BUDGET_PER_SOLUTION", -1)
    monkeypatch.setattr(problems, "_BUDGET_FOR_WORDS", -1)
    assert found(puzzle, words=words) == expected


def _draw_product(a, b):
    rows = [(a * int(digit), shift) for shift, digit in enumerate(str(b)[::-1]) if digit != "0"]
    partials = [f"{row:>{12 - shift}}" for row, shift in rows]
    return [f"{a:>12}", f"×{b:>11}", "-" * 12, *partials, "-" * 12, f"{a * b:>12}"], [a, b, a * b]


def _draw_division(dividend, divisor):
    edge, rows, left = len(str(divisor)) + 1, [], 0
    for end, digit in enumerate(str(dividend), edge + 1):
        left = left * 10 + int(digit)
        if left >= divisor:
            rows += [f"{left:>{end}}"] * bool(rows) + [f"{left - left % divisor:>{end}}", f"{'---':>{end}}"]
            left %= divisor
    head = [f"{dividend // divisor:>{end}}", f"{divisor}){dividend}"]
    return [*head, *rows, f"{left:>{end}}"], [dividend // divisor, divisor, dividend]


@pytest.mark.parametrize("seed", SEEDS[:40])
def test_drawings_have_their_own_numbers_among_their_solutions(seed):
    rng = random.Random(seed)
    a, b = rng.randrange(11, 999), rng.randrange(11, 999)
    lines, numbers = _draw_product(a, b) if seed % 2 else _draw_division(a * b + rng.randrange(a) * (seed % 4 == 0), a)
    plain = "\n".join(lines)
    letters = dict(zip(rng.sample("0123456789", 3), "ABC"))
    text = "".join(letters.get(c) or (rng.choice("?*.") if c.isdecimal() and rng.random() < 0.4 else c) for c in plain)
    routes = [{s.text for s in solekey.solutions(text, sieve=sieve)} for sieve in (True, False)]
    assert plain in routes[0], (text, numbers)
    assert routes[0] == routes[1]
