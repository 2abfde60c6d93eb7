"""A solver that gets a codeword one entry at a time answers as brute force does on the whole."""

import random
from itertools import combinations
from pathlib import Path

import pytest
from oracle import RandomCodeword
from oracle_runs import SEEDS, found, sampled

import solekey
from solekey.model.deadline import Deadline
from solekey.model.errors import UndecidedError
from solekey.model.solver_names import SOLVERS
from solekey.solvers.driver import Search, minimal_conflict
from solekey.sources import opened

GRID = Path(__file__).parents[2] / "puzzles" / "no-starters.csv"


def problem_of(text, **options):
    with opened(text, {**options, "sieve": False}) as job:
        return job.problem(Deadline())


def drawn(seed, file):
    """A random puzzle with few words, so that letters are forced early, and the file of those words."""
    rng = random.Random(f"entries {seed}")
    puzzle = RandomCodeword(rng)
    kept = {puzzle.alphabet, *rng.sample(sorted(puzzle.words), len(puzzle.words) // 8)}
    solutions = sorted(puzzle.solutions())
    for key in rng.sample(solutions, min(len(solutions), seed % 4)):
        kept |= {entry.translate(str.maketrans(dict(zip(puzzle.numbers, key)))) for entry in puzzle.entries}
    puzzle.words = kept
    return puzzle, file("\n".join(sorted(kept)), "words.txt")


@pytest.mark.parametrize("seed", sampled(SEEDS, every=3))
def test_solutions_are_those_of_brute_force_less_any_that_are_excluded(seed, file):
    puzzle, words = drawn(seed, file)
    expected = sorted(puzzle.solutions())
    assert found(puzzle, words=words, solver=list(SOLVERS)[seed % len(SOLVERS)]) == expected
    problem = problem_of(puzzle.text, words=words, **puzzle.options)
    solver = problem.solver(Deadline())
    for key in expected[::2]:
        solver.exclude(key)
    assert sorted(Search(problem, Deadline(), solver).first(1000)) == expected[1::2]


@pytest.mark.parametrize("seed", sampled(SEEDS, every=3))
def test_a_conflict_is_minimal(seed, file):
    puzzle, words = drawn(seed, file)
    rng = random.Random(seed)
    puzzle.options["given"] = dict(zip(puzzle.numbers, rng.sample(puzzle.alphabet, seed % 3)))
    problem = problem_of(puzzle.text, words=words, **puzzle.options)
    # The sieve, which has no unsat cores, is the judge.
    judge = type(problem)(problem.puzzle, problem.lexicon)

    def is_solvable(assertions):
        return bool(Search(judge.keeping(assertions), Deadline()).first(1))

    conflict = minimal_conflict(problem, Deadline())
    assert (conflict is None) == is_solvable(problem.puzzle.assertions)
    if conflict is not None:
        assert not is_solvable(conflict)
    if conflict:
        assert all(map(is_solvable, combinations(conflict, len(conflict) - 1)))


def test_a_proof_encodes_little_of_a_full_grid():
    problem = problem_of(GRID, lang="en")
    result = solekey.prove(GRID, lang="en", stats=True)
    stats = result.to_dict()["stats"]
    assert result.passed
    assert 4000 < stats["clauses"] < len(problem.formula(Deadline()).clauses) / 5
    total = stats["seconds"].pop("total")
    assert sum(stats["seconds"].values()) <= total + 0.001


def test_adding_entries_stops_at_the_deadline(monkeypatch):
    solver = problem_of(GRID, lang="en").solver(Deadline())

    def expired(self):
        raise UndecidedError(None)

    monkeypatch.setattr(Deadline, "check", expired)
    with pytest.raises(UndecidedError):
        next(solver.blocks())
