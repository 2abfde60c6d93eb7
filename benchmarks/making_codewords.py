"""Prints how long a graded codeword takes to make, in CPU seconds, and how many of those made pass `prove`."""

import argparse
import os
import platform
from statistics import median
from time import process_time

from run import row

import solekey


def measure(seeds, **order):
    seconds, proved = [], 0
    for seed in seeds:
        start = process_time()
        [made] = solekey.make("codeword", seed=seed, **order)
        seconds.append(process_time() - start)
        proved += solekey.prove(made.file).passed and solekey.grade(made.file).grade == order["grade"]
    return f"median {median(seconds):.2f} s, worst {max(seconds):.2f} s; {proved} of {len(seeds)} proved, at that grade"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=10_000, help="the first seed")
    parser.add_argument("--count", type=int, default=10, help="of each size and grade")
    parser.add_argument("--sizes", type=int, nargs="+", default=[13, 15])
    parser.add_argument("--lang", default="en")
    options = parser.parse_args()
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    print("\n| Work | Measured |\n|---|---|")
    # Warms the cache of words.
    next(solekey.make("codeword", seed=0, lang=options.lang))
    seeds = range(options.seed, options.seed + options.count)
    for size in options.sizes:
        for grade in range(1, 6):
            row(f"{size} × {size}, grade {grade}", measure(seeds, size=size, grade=grade, lang=options.lang))


if __name__ == "__main__":
    main()
