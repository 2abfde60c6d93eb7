"""Prints how long a new cryptarithm of each sort and grade takes, in CPU time. Each is made afresh from its seed.

The last row is for `generate`, on a list that is unkind to it.
"""

import argparse
import os
import platform
from statistics import median
from time import process_time

from run import row
from wordfreq import top_n_list

import solekey

SORTS = {
    "Sum": {"sort": "sum"},
    "Multiplication": {"sort": "multiplication"},
    "Division": {"sort": "division"},
    "Skeleton multiplication": {"sort": "multiplication", "skeleton": True},
    "Skeleton division": {"sort": "division", "skeleton": True},
}


def measure(order, seeds):
    """For each seed, the seconds to make its first puzzle and the seconds to prove that."""
    for seed in seeds:
        start = process_time()
        [made] = solekey.make(seed=seed, **order)
        middle = process_time()
        assert solekey.prove(made.file).passed, made.file
        yield middle - start, process_time() - middle


def measure_generate():
    """The commonest words are short and share their letters, so millions of their sums have ten letters or fewer."""
    words = [word for word in top_n_list("en", 400) if len(word) >= 3 and word.isalpha()][:100]
    start = process_time()
    count = len(list(solekey.generate(words, range(2, 4))))
    row("`generate` on the 100 commonest words, 2 to 3 terms", f"{process_time() - start:.1f} s, {count} puzzles")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=10_000, help="the first seed")
    parser.add_argument("--count", type=int, default=15, help="the puzzles of each sort and grade")
    parser.add_argument("--phrase", default="", help="for every puzzle to decode, which leaves out the skeletons")
    options = parser.parse_args()
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    print("\n| Work | Measured |\n|---|---|")
    # Warms the cache of words, and loads the modules.
    list(measure(SORTS["Multiplication"], [0]))
    seeds = range(options.seed, options.seed + options.count)
    for name, order in SORTS.items():
        if options.phrase and "skeleton" in order:
            continue
        for grade in range(1, 6):
            making, proving = zip(*measure({**order, "grade": grade, "phrase": options.phrase}, seeds))
            figures = f"median {median(making):.2f} s, worst {max(making):.2f} s, of {len(making)}"
            row(f"{name}, grade {grade}", f"{figures}; the slowest proof {max(proving):.2f} s")
    measure_generate()


if __name__ == "__main__":
    main()
