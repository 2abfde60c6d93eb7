"""Prints the CPU time of `prove` on codewords, beside CP-SAT with a table constraint for each entry.

The file has a JSON object on each line: `lang`, `givens` as {"5": "f"}, and either `entries` or `grid`, as lists of
lists of numbers. `prove` is timed from text to result. CP-SAT is handed each entry's words, already filtered by
pattern and starters, and is timed on building its model and looking for two solutions with one worker.
"""

import argparse
import json
import os
import platform
import random
from collections import defaultdict
from pathlib import Path
from statistics import mean, median
from time import process_time

from ortools.sat.python import cp_model

import solekey
from solekey.encoders.words.tables import Tables, tables_of
from solekey.sources import opened

VERDICTS = ("none", "unique", "multiple")


class _UpToTwo(cp_model.CpSolverSolutionCallback):
    count = 0

    def on_solution_callback(self) -> None:
        self.count += 1
        if self.count == 2:
            self.stop_search()


def peer_verdict(tables: Tables, timeout: float) -> str:
    model = cp_model.CpModel()
    letters = [model.new_int_var(0, tables.letters - 1, "") for _ in range(tables.slots)]
    model.add_all_different(letters)
    for given in tables.assumptions:
        [(slot, letter)] = given.placements[0].items()
        model.add(letters[slot] == letter)
    for table in tables.tables:
        model.add_allowed_assignments([letters[slot] for slot in table.slots], table.words.T.tolist())
    solver, counter = cp_model.CpSolver(), _UpToTwo()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = timeout
    solver.parameters.enumerate_all_solutions = True
    status = solver.solve(model, counter)
    is_decided = counter.count == 2 or status in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
    return VERDICTS[counter.count] if is_decided else "undecided"


def text_of(form: str, rows: list[list[int]]) -> str:
    return "\n".join([f"form: {form}", *(" ".join(str(number or "#") for number in row) for row in rows)])


def variants(record: dict, rng: random.Random) -> dict[str, tuple[str, dict]]:
    """The puzzle as published, and made harder. Each is a text and its options."""
    form = "grid" if "grid" in record else "entries"
    text = text_of(form, record[form])
    options = {"lang": record["lang"]}
    puzzle = solekey.solve(text, **options, strict=True).puzzle
    entries = [[int(puzzle.symbols[slot]) for slot in entry.slots] for entry in puzzle.checked]
    made = {
        "No starters": (text, options),
        "Half the entries": (text_of("entries", rng.sample(entries, len(entries) // 2)), options),
        "The shorter half": (text_of("entries", sorted(entries, key=len)[: len(entries) // 2]), options),
    }
    return {"With starters": (text, {**options, "given": record["givens"]}), **made} if record["givens"] else made


def measure(text: str, options: dict, timeout: float) -> tuple[str, float, float]:
    """The verdict, and the seconds of `prove` and of CP-SAT."""
    with opened(text, options) as job:
        problem = job.problem(job.settings.deadline())
    tables = tables_of(problem.puzzle, problem.lexicon)
    tables = tables.narrowed(given.placements[0] for given in tables.assumptions)
    start = process_time()
    verdict = solekey.prove(text, **options, timeout=timeout).verdict
    middle = process_time()
    theirs = peer_verdict(tables, timeout)
    end = process_time()
    assert verdict == theirs or "undecided" in (verdict, theirs), text
    return verdict, middle - start, end - middle


def summary(seconds: tuple[float, ...]) -> str:
    return ", ".join(f"{figure(seconds) * 1000:.0f}" for figure in (median, mean, max))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("puzzles", type=Path)
    parser.add_argument("--start", type=int, default=0, help="the first line to take, from 0")
    parser.add_argument("--step", type=int, default=1, help="take one line in this many")
    parser.add_argument("--timeout", type=float, default=10, help="seconds for each solver on each puzzle")
    options = parser.parse_args()
    rng = random.Random(0)
    lines = options.puzzles.read_text(encoding="utf-8").splitlines()[options.start :: options.step]
    cases = [case for line in lines for case in variants(json.loads(line), rng).items()]
    # Imports are not to be timed.
    measure(*cases[0][1], options.timeout)
    rows = defaultdict(list)
    for name, case in cases:
        verdict, *seconds = measure(*case, options.timeout)
        rows[name, verdict].append(seconds)
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    print("\n| Puzzles | Verdict | Count | `prove`: median, mean, worst ms | CP-SAT | Ratio of medians |")
    print("|---|---|---|---|---|---|")
    for (name, verdict), pairs in sorted(rows.items()):
        ours, theirs = zip(*pairs)
        ratio = median(ours) / median(theirs)
        print(f"| {name} | {verdict} | {len(pairs)} | {summary(ours)} | {summary(theirs)} | {ratio:.2f} |")


if __name__ == "__main__":
    main()
