"""Prints a table of speeds, from one run. Puzzles are made afresh from a seed, unless files are named."""

import argparse
import json
import os
import platform
import random
import subprocess
import sys
import tempfile
from itertools import islice
from pathlib import Path
from statistics import mean, median
from time import perf_counter
from urllib.request import urlopen

import inputs
import peer

import solekey
from solekey.vocabulary.languages import LANGUAGES

ROOT = Path(__file__).parent.parent
SOLEKEY = str(Path(sys.executable).with_name("solekey"))
# A small parent, since a child's peak memory starts at its parent's.
WATCHER = """import resource, subprocess, sys, time
start = time.perf_counter()
code = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL).returncode
print(code, time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)"""


def process(*arguments, program=SOLEKEY, repeats=1, codes=(0,)):
    """The least seconds that a whole process takes, and its peak in MB."""
    runs = []
    for _ in range(repeats):
        code, *figures = subprocess.check_output([sys.executable, "-c", WATCHER, program, *map(str, arguments)]).split()
        assert int(code) in codes, arguments
        runs.append(tuple(map(float, figures)))
    return min(runs)


def timed(function, texts, **options):
    """Each text's seconds and result, in this process."""
    runs = []
    for text in texts:
        start = perf_counter()
        result = function(text, **options)
        runs.append((perf_counter() - start, result))
    return runs


def spread(runs):
    seconds = [run[0] for run in runs]
    return f"median {median(seconds) * 1000:.1f} ms, worst {max(seconds) * 1000:,.0f} ms, of {len(seconds)}"


def row(work, figure):
    print(f"| {work} | {figure} |", flush=True)


class Benchmark:
    def __init__(self, options, folder):
        self.options, self.folder, self.files = options, folder, 0

    def rng(self, purpose):
        return random.Random(f"{self.options.seed} {purpose}")

    def file(self, lines):
        self.files += 1
        path = self.folder / f"{self.files}.txt"
        path.write_text(lines if isinstance(lines, str) else "\n".join(lines) + "\n", encoding="utf-8")
        return path

    def puzzles(self, path, make, count):
        return path.read_text(encoding="utf-8").splitlines() if path else make(self.rng(make.__name__), count)

    def additions(self):
        texts = self.puzzles(self.options.additions, inputs.additions, 2000)
        repeated = (texts * 100_000)[:100_000]
        theirs = peer.seconds_each(texts[:: max(len(texts) // 400, 1)])
        ours, memory = process(self.file(repeated[:10_000]), "--json", repeats=3)
        row(
            "10,000 additions, whole process",
            f"{theirs / ours * 1e4:.0f} times CP-SAT's speed: {ours / 10:.2f} ms each against {theirs * 1000:.0f}",
        )
        once, _ = process(self.file(texts), "--json", repeats=3)
        row(f"{len(texts):,} additions, whole process", f"{theirs / once * len(texts):.0f} times CP-SAT's speed")
        row("One addition through the API", spread(timed(solekey.solve, texts[:500])))
        path = self.file(repeated)
        (one, its_memory), (two, _) = process(path, "--json"), process(path, "--json", "--jobs", 2)
        row("100,000 additions", f"{one / ours:.1f} times as long as 10,000; {its_memory:.0f} MB against {memory:.0f}")
        row("The same with `--jobs 2`", f"{one / two:.2f} times as fast")
        theirs, (ours, _) = peer.seconds_each(texts[:100]), process(self.file(texts[:100]), "--json", "--solver", "z3")
        row(
            "100 additions on the Z3 route, whole process",
            f"{ours / len(texts[:100]) / theirs:.1f} times CP-SAT's time",
        )

    def products(self):
        texts = self.puzzles(self.options.products, inputs.products, 100)
        theirs, runs = peer.seconds_each(texts), timed(solekey.solve, texts)
        ours, _ = process(self.file(texts), "--json", repeats=3)
        row(
            "Products through the API",
            f"{theirs / mean(run[0] for run in runs):.0f} times CP-SAT's speed; {spread(runs)}",
        )
        row("Products, whole process", f"{theirs * len(texts) / ours:.0f} times CP-SAT's speed")
        slowest = max(process(path)[0] for path in (ROOT / "tests" / "samples" / "layouts").iterdir())
        row("The slowest of 12 drawn puzzles, whole process", f"{slowest:.2f} s")
        for path in self.options.file:
            for draft in solekey.read(path):
                base = "".join(f"base: {s.value}\n" for s in draft.statements if s.name == "base")
                row(f"{path.name}:{draft.line}", "{:.2f} s, {:.0f} MB".format(*process(self.file(base + draft.typed))))

    def shell(self):
        floor, _ = process("-c", "import numpy", program=sys.executable, repeats=15)
        for work, puzzle in {
            "One sum": "SEND + MORE = MONEY",
            "One codeword": ROOT / "puzzles" / "no-starters.csv",
            "One best fit, no language stated": ROOT / "puzzles" / "crossword.csv",
        }.items():
            row(
                f"{work}, from the shell",
                f"{process(puzzle, repeats=15)[0] / floor:.1f} times `import numpy` ({floor * 1000:.0f} ms)",
            )
        for lang in ("en", "it"):
            os.environ["SOLEKEY_CACHE"] = str(self.folder / f"empty-{lang}")
            row(f"First use of {LANGUAGES[lang].name}", f"{process(self.file('1 2 3 4'), '--lang', lang)[0]:.1f} s")
        os.environ["SOLEKEY_CACHE"] = str(self.folder / "cache")

    def grids(self, count, side=13, names=0, starters=0):
        rng = self.rng(f"{side} {names}")
        made = islice(inputs.sound_grids("en", rng, side), count)
        return ["lang: en\n" + inputs.numbered(inputs.with_names(rows, rng, names), rng, starters)[0] for rows in made]

    def codewords(self):
        if self.options.codewords:
            with_starters = [path.read_text(encoding="utf-8") for path in sorted(self.options.codewords.iterdir())]
        else:
            with_starters = self.grids(80, starters=2) + self.grids(20, names=2, starters=2)
        texts = ["\n".join(line for line in text.split("\n") if not line.startswith("given")) for text in with_starters]
        # Nothing that making the grids looked up may be remembered.
        inputs.forget_lookups()
        timed(solekey.solve, texts[:1] + texts[-1:])
        runs = timed(solekey.solve, texts)
        known = [i for i, (_, result) in enumerate(runs) if result.verdict == "unique"]
        row("A codeword with no starters, through the API", spread([runs[i] for i in known]))
        row("A best fit with no starters", spread([run for run in runs if run[1].verdict == "probable"]))
        rng, words = self.rng("sparse"), inputs.common_words()
        sparse = ["form: entries\n" + inputs.numbered(rng.sample(words, rng.randint(2, 6)), rng)[0] for _ in range(50)]
        row("5 × 5 grids", spread(timed(solekey.solve, self.grids(30, 5) + self.grids(20, 5, names=1))))
        row("Lists of 2 to 6 entries", spread(timed(solekey.solve, sparse, lang="en")))
        seconds, _ = process(*(self.file(with_starters[i]) for i in known), "--json", repeats=3)
        row(f"{len(known)} codewords as one batch, whole process", f"{seconds / len(known) * 1000:.1f} ms each")
        row(
            "`prove` with starters",
            spread(timed(solekey.prove, [with_starters[i] for i in known if "given" in with_starters[i]])),
        )
        row("`prove` without", spread(timed(solekey.prove, [texts[i] for i in known])))

    def help(self):
        if self.options.codewords:
            grids = [path.read_text(encoding="utf-8") for path in sorted(self.options.codewords.iterdir())]
        else:
            grids = self.grids(80, starters=2) + self.grids(20, names=2, starters=2)
        sums = self.puzzles(self.options.additions, inputs.additions, 2000)
        sums = [text for text in sums if text.count("+") < 4][:100]
        for kind, texts in (("codeword", grids), ("sum of up to four terms", sums)):
            inputs.forget_lookups()
            solekey.hint(texts[0])
            row(f"A hint for a {kind}", spread(timed(solekey.hint, texts)))
            row(f"All the steps of a {kind}", spread(timed(solekey.solve, texts, steps=True)))
            grades = timed(solekey.grade, texts)
            counts = [sum(result.grade == grade for _, result in grades) for grade in range(1, 6)]
            row(f"The grade of a {kind}", f"{spread(grades)}; grades 1 to 5: {counts}")
        row("Words for a pattern", spread(timed(solekey.words, ["112.2", "c.t", "1.......", "..1.1...e", "." * 9])))

    def page(self):
        command = [SOLEKEY, "web", "--no-browser", "--port", "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
            address = server.stdout.readline().strip()

            def ask(puzzle, action):
                key = {symbol: str(value) for symbol, value in list(keys[puzzle].items())[:2]}
                with urlopen(f"{address}api/{action}", json.dumps({"puzzle": puzzle, "key": key}).encode()) as response:
                    return response.read()

            sums = [text for text in inputs.additions(self.rng("page"), 300) if text.count("+") < 4][:50]
            for kind, texts in (("codeword", self.grids(50, starters=2)), ("sum", sums)):
                keys = {text: solekey.solve(text).solutions[0].key for text in texts}
                ask(texts[0], "hint")
                for action in ("check", "hint"):
                    row(f"A {action} of a {kind}, from the page's server", spread(timed(ask, texts, action=action)))
            server.terminate()

    def enumeration(self):
        puzzle = "ABC + ??? = ????"
        for work, arguments in {
            "Counting": ["count", MILLION],
            "Listing as text": [MILLION, "--all"],
            "Listing as JSON": [MILLION, "--all", "--json"],
            "Listing as CSV": [MILLION, "--all", "--csv"],
        }.items():
            row(
                f"{work} {solekey.count(MILLION).count:,} solutions", "{:.1f} s, {:.0f} MB".format(*process(*arguments))
            )
        few, many = (process(puzzle, "--no-sieve", "--json", "--limit", limit)[0] for limit in (1000, 10_000))
        row("Listing 10,000 with `--no-sieve`", f"{many / few:.1f} times as long as 1,000")

    def scale(self):
        rng, grid = self.rng("scale"), self.file(self.grids(1)[0])
        lists = [self.file(inputs.word_list(rng, count)) for count in (200_000, 2_000_000)]
        for work, small, large in [
            ("A 41 × 41 grid against 13 × 13", [grid], [self.file(self.grids(1, 41)[0])]),
            ("A list of 2 million words against 200,000, first use", *([grid, "--words", path] for path in lists)),
            ("A sum of 400 terms against 40", *([self.file(inputs.long_sum(rng, terms))] for terms in (40, 400))),
        ]:
            (seconds, memory), (more_seconds, more_memory) = process(*small), process(*large)
            row(
                work,
                f"{more_seconds:.2f} s against {seconds:.2f}; {more_memory:.0f} MB against {memory:.0f}",
            )

    def setting(self):
        given = [(Path(path), terms) for path, terms in self.options.generate]
        for path, terms in given or [(self.file(self.rng("list").sample(inputs.common_words()[:3000], 100)), "2-4")]:
            row(
                f"`generate` on {path.name if given else '100 words'}, {terms} terms",
                f"{process('generate', path, '--terms', terms)[0]:.1f} s",
            )

    def languages(self):
        """Grids are filled from a language's common words, and solved with one or two of theirs withheld."""
        for code, language in LANGUAGES.items():
            rng, right, flagged = self.rng(code), 0, 0
            for i, rows in enumerate(islice(inputs.sound_grids(code, rng), 50)):
                text, key = inputs.numbered(rows, rng)
                checked = sorted({word for word in inputs.entries(rows) if len(word) >= language.min_length})
                with inputs.withheld(code, rng.sample(checked, 1 + i % 2)):
                    result = solekey.solve(text, lang=code)
                found = result.solutions[0].key if result.solutions else {}
                wrong = {number for number, letter in key.items() if found.get(number) != letter}
                right += not wrong
                flagged += bool(wrong) and (
                    wrong <= result.open_letters.keys() or key in [r.key for r in result.rivals]
                )
            row(
                f"{language.name}, 1 or 2 words withheld",
                f"{right} of 50 keys right; {flagged} more wrong only where flagged",
            )


MILLION = "ABCDE + FGHIJ > 110000"
SECTIONS = [
    "additions",
    "products",
    "shell",
    "codewords",
    "help",
    "page",
    "enumeration",
    "scale",
    "setting",
    "languages",
]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=SECTIONS, default=SECTIONS)
    parser.add_argument("--seed", default="1")
    parser.add_argument("--additions", type=Path, metavar="FILE", help="sums with one solution each, one a line")
    parser.add_argument("--products", type=Path, metavar="FILE", help="products, likewise")
    parser.add_argument("--file", type=Path, action="append", default=[], help="cryptarithms to time one by one")
    parser.add_argument(
        "--codewords", type=Path, metavar="DIR", help="codewords, with their starters on `given:` lines"
    )
    parser.add_argument("--generate", nargs=2, action="append", default=[], metavar=("WORDLIST", "TERMS"))
    options = parser.parse_args()
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    print("\n| Work | Measured |\n|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SOLEKEY_CACHE"] = f"{folder}/cache"
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        solekey.solve(ROOT / "puzzles" / "crossword.csv")
        benchmark = Benchmark(options, Path(folder))
        for section in options.only:
            getattr(benchmark, section)()


if __name__ == "__main__":
    main()
