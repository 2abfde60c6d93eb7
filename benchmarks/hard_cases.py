"""Times proofs, audits and unkind inputs, in one run. Puzzles are made afresh, unless files are named."""

import argparse
import os
import platform
import random
import tempfile
from pathlib import Path
from statistics import median

import inputs
import peer
from run import process, timed

import solekey

FRACTIONS = "NORTH / SOUTH = EAST / WEST"
LONG_PRODUCT = "ABCDEFG * HIJABCD = ??????????????"
# What `prove` gets for a sum in a large base.
SECONDS = 60


def row(work, measured):
    print(f"| {work} | {measured} |", flush=True)


def seconds_of(runs):
    return [seconds for seconds, _ in runs]


def against_peer(function, texts, base=10, **options):
    """The ratio of total times, in this process, and the worst time of ours."""
    runs = timed(function, texts, base=base, **options)
    assert all(result.verdict == "unique" for _, result in runs)
    ours = seconds_of(runs)
    ratio = sum(ours) / (peer.seconds_each(texts, base) * len(texts))
    return f"{ratio:.2g} times CP-SAT's time over {len(texts)}; the slowest {max(ours):.2g} s"


class HardCases:
    def __init__(self, options, folder):
        self.options, self.folder = options, folder

    def rng(self, purpose):
        return random.Random(f"{self.options.seed} {purpose}")

    def puzzles(self, path, make, count):
        if not path:
            return make(self.rng(make.__name__), count)
        lines = path.read_text(encoding="utf-8").splitlines()
        return lines[:: max(len(lines) // count, 1)][:count]

    def proofs(self):
        solekey.prove("TO + GO = OUT")
        products = self.puzzles(self.options.products, inputs.products, self.options.count)
        row("`prove` on products", against_peer(solekey.prove, products))
        row(f"`prove` on {FRACTIONS}", f"{timed(solekey.prove, [FRACTIONS])[0][0]:.2g} s")
        additions = self.puzzles(self.options.additions, inputs.additions, self.options.count)
        row("`prove` on additions", against_peer(solekey.prove, additions))
        with_z3 = against_peer(solekey.solve, additions, solver="z3")
        row("Additions with `--solver z3`", with_z3)
        row("Additions with `--no-sieve`", against_peer(solekey.solve, additions, sieve=False))

    def audits(self):
        proving, auditing = [], []
        for text in self.puzzles(self.options.products, inputs.products, self.options.count):
            [(made, _)] = timed(solekey.prove, [text], certificate=self.folder / "proof", timeout=None)
            [(checked, result)] = timed(solekey.audit, [self.folder / "proof"])
            assert result.passed
            proving.append(made)
            auditing.append(checked)
        worst = max(checked / made for made, checked in zip(proving, auditing))
        ratio = sum(auditing) / sum(proving)
        measured = f"{ratio:.2g} times `prove --certificate` over {len(proving)}; at worst {worst:.2g} times"
        row("`audit` on products", measured)

    def large_proofs(self):
        for path in self.options.large:
            for seconds, result in timed(solekey.prove, solekey.read(path), timeout=SECONDS):
                name = Path(result.name).name
                row(f"`prove` on {name}", f"{result.verdict} after {seconds:.0f} s")

    def sieves(self):
        skeletons = inputs.skeletons(self.rng("skeletons"), 10, 24, 20)
        solekey.solve(skeletons[0])
        seconds = seconds_of(timed(solekey.solve, skeletons))
        row(
            "A skeleton of 24 × 20 digits",
            f"median {median(seconds) * 1000:.0f} ms, worst {max(seconds) * 1000:.0f}",
        )
        ratios = []
        for text, base in inputs.large_base_sums(self.rng("bases"), 20):
            [(ours, _)] = timed(solekey.solve, [text], base=base)
            # CP-SAT can take many minutes, and stopping it only understates the lead.
            [(theirs, _)] = timed(peer.count, [text], base=base, timeout=2)
            ratios.append(ours / theirs)
        measured = f"a median of {median(ratios):.2g} times CP-SAT's time, and at worst {max(ratios):.2g}"
        row("Sums in bases 17 to 36", measured)
        row("`prime(ABCDEFGHIJ)`", f"{timed(solekey.solve, ['prime(ABCDEFGHIJ)'])[0][0]:.2g} s")

    def languages(self):
        (self.folder / "entry.txt").write_text("1 2 3 4")
        runs = {}
        for code in solekey.LANGUAGES:
            os.environ["SOLEKEY_CACHE"] = str(self.folder / code)
            runs[code] = process(self.folder / "entry.txt", "--lang", code, "--timeout", 1)
        os.environ["SOLEKEY_CACHE"] = str(self.folder / "en")
        slowest, largest = (max(runs, key=lambda code: runs[code][figure]) for figure in (0, 1))
        measured = f"at most {runs[slowest][0]:.1f} s ({slowest}) and {runs[largest][1]:.0f} MB ({largest})"
        row("First use of each language", measured)

    def exports(self):
        for puzzle in ("prime(ABCDEFGH)", LONG_PRODUCT):
            measured = "{:.1f} s, {:.0f} MB".format(*process("export", puzzle, "--to", "dimacs", codes=(0, 2, 3)))
            row(f"`export --to dimacs` of `{puzzle}`", measured)


SECTIONS = ["proofs", "audits", "large_proofs", "sieves", "languages", "exports"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=SECTIONS, default=SECTIONS)
    parser.add_argument("--seed", default="1")
    parser.add_argument("--count", type=int, default=25, help="of the products and additions that a solver gets")
    parser.add_argument("--additions", type=Path, metavar="FILE", help="sums with one solution each, one a line")
    parser.add_argument("--products", type=Path, metavar="FILE", help="products, likewise")
    parser.add_argument("--large", type=Path, nargs="+", default=[], metavar="FILE", help="sums in base 15 or 16")
    options = parser.parse_args()
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    print("\n| Work | Measured |\n|---|---|")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as folder:
        cases = HardCases(options, Path(folder))
        for section in options.only:
            getattr(cases, section)()


if __name__ == "__main__":
    main()
