"""Prints how often rendered pictures are read rightly, or how fast. Each picture is made afresh from its seed."""

import argparse
import multiprocessing
import os
import platform
import random
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from statistics import median
from typing import NamedTuple

import cv2
from inputs import additions
from rendering import image_bytes, random_case, sum_screenshot, system_fonts
from run import process, row

import solekey

# From best to worst. A file of several puzzles counts as its worst.
OUTCOMES = RIGHT, RIGHT_IN_DOUBT, REFUSED, WRONG_IN_DOUBT, WRONG = (
    "Right, with no doubt shown",
    "Right, with a doubt shown",
    "Refused with a message",
    "Wrong, with a doubt shown",
    "Wrong, with no doubt shown",
)
TWELVE_MEGAPIXELS = (3000, 4000)
# The peer only reads the text, and solves nothing.
PEER = "import sys, rapidocr; rapidocr.RapidOCR()(sys.argv[1])"


class Score(NamedTuple):
    seed: int
    kind: str
    outcome: str
    has_right_starters: bool
    # For each number whose letter was read as the solver's own, whether it is the one that was written.
    own_letters: tuple = ()


def outcome_of(result, puzzle):
    if result.verdict == "error":
        return REFUSED
    shows_doubt = result.reading and (result.reading["doubtful"] or result.reading["mended"])
    if result.solutions and result.solutions[0].text == puzzle.solution:
        return RIGHT_IN_DOUBT if shows_doubt else RIGHT
    return WRONG_IN_DOUBT if shows_doubt else WRONG


def has_right_starters(result, puzzle):
    """Compared by their cells, since a starter that is printed without its number may be given another."""
    if not result.reading:
        return False
    given = {int(number): letter for number, letter in result.givens.items()}
    read = [[given.get(number) for number in numbers] for numbers in result.reading["grid"]]
    return read == [[puzzle.starters.get(number) for number in numbers] for numbers in puzzle.grid]


def own_letters(result, puzzle, is_written_in):
    """The renderer writes only right letters."""
    so_far = result.reading.get("so_far", {}) if result.reading else {}
    return [is_written_in and puzzle.key.get(int(number)) == letter for number, letter in so_far.items()]


def score(seed):
    case = random_case(seed)
    results = list(solekey.batch(case.data))
    if len(results) == len(case.puzzles):
        outcome = max(map(outcome_of, results, case.puzzles), key=OUTCOMES.index)
        has_starters = all(map(has_right_starters, results, case.puzzles))
        own = [each for pair in zip(results, case.puzzles) for each in own_letters(*pair, "handwriting" in case.about)]
        return Score(seed, case.about["kind"], outcome, has_starters, tuple(own))

    # With a puzzle too few or too many, only a message makes it a refusal, and only if the rest are right.
    refusals = [
        result
        for result in results
        if result.verdict == "error" or any(finding.type == "unread-grid" for finding in result.findings)
    ]
    outcomes = [REFUSED if refusals else WRONG]
    for result in results:
        outcomes.append(min((outcome_of(result, puzzle) for puzzle in case.puzzles), key=OUTCOMES.index))
    return Score(seed, case.about["kind"], max(outcomes, key=OUTCOMES.index), False)


def rate(seeds):
    with multiprocessing.get_context("spawn").Pool(initializer=cv2.setNumThreads, initargs=[1]) as pool:
        scores = pool.map(score, seeds, chunksize=1)
    kinds = Counter(each.kind for each in scores)
    outcomes = Counter(each.outcome for each in scores)
    row("Files", f"{len(scores)} (photos {kinds['photo']}, screenshots {kinds['screenshot']}, PDFs {kinds['pdf']})")
    right = outcomes[RIGHT] + outcomes[RIGHT_IN_DOUBT]
    row("Whole solution right", f"{right} ({right / len(scores):.1%})")
    for outcome in OUTCOMES[1:]:
        row(outcome, outcomes[outcome])
    row("Starters right", sum(each.has_right_starters for each in scores))
    own = [is_right for each in scores for is_right in each.own_letters]
    row("Numbers read as written in, and of those wrongly", f"{len(own)}, {own.count(False)}")

    print()
    for outcome in OUTCOMES[1:]:
        print(f"{outcome}, seeds:", *(each.seed for each in scores if each.outcome == outcome))
    print("Starters not right, seeds:", *(each.seed for each in scores if not each.has_right_starters))
    print("Written letters not right, seeds:", *(each.seed for each in scores if not all(each.own_letters)))


def files_to_time(seed):
    """The name of each work, and its file's suffix and bytes."""
    for work, kind in {"A 12-megapixel photo": "photo", "A screenshot": "screenshot", "A PDF": "pdf"}.items():
        case = random_case(seed, kind, size=TWELVE_MEGAPIXELS)
        yield f"{work} of a codeword", case.suffix, case.data
    rng = random.Random(seed)
    short = [text for text in additions(rng, 30) if text.count("+") < 5]
    yield "A screenshot of a sum", ".png", image_bytes(sum_screenshot(short[0], rng))


def speed(seeds):
    runs = defaultdict(list)
    for seed in seeds:
        runs["`import cv2, onnxruntime`"].append(timed_process("-c", "import cv2, onnxruntime", program=sys.executable))
        for work, suffix, data in files_to_time(seed):
            with tempfile.TemporaryDirectory() as folder:
                path = Path(folder, f"puzzle{suffix}")
                path.write_bytes(data)
                try:
                    runs[work].append(timed_process(path))
                except AssertionError:
                    print(f"{work}, of seed {seed}, was not solved, and so is not timed", file=sys.stderr)
                if suffix in (".jpg", ".png"):
                    runs[f"{work}, by RapidOCR"].append(timed_process("-c", PEER, path, program=sys.executable))
    for work in sorted(runs):
        row(work, time_and_memory(runs[work]))


def timed_process(*arguments, **options):
    """Seconds by the clock, peak MB, and seconds of CPU, which other work on the machine changes less."""
    before = os.times()
    seconds, memory = process(*arguments, **options)
    after = os.times()
    return seconds, memory, after.children_user + after.children_system - before.children_user - before.children_system


def time_and_memory(runs):
    seconds, memory, cpu = zip(*runs)
    times = (
        f"median {median(seconds):.2f} s (CPU {median(cpu):.2f} s), worst {max(seconds):.2f} s (CPU {max(cpu):.2f} s)"
    )
    return f"{times}, at most {max(memory):.0f} MB, of {len(runs)}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["rate", "speed"])
    parser.add_argument("--seed", type=int, default=10_000, help="the first seed")
    parser.add_argument("--count", type=int, help="by default 300 for the rate, and 9 of each kind for speed")
    options = parser.parse_args()
    measure, usual_count = {"rate": (rate, 300), "speed": (speed, 9)}[options.measure]
    fonts = len(system_fonts())
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}, {fonts} fonts")
    print("\n| Work | Measured |\n|---|---|")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # Warms the caches of words, bytecode and files.
    process(Path(__file__).parent.parent / "puzzles" / "photo.jpg")
    measure(range(options.seed, options.seed + (options.count or usual_count)))


if __name__ == "__main__":
    main()
