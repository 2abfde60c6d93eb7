"""Prints what is found in two long PDFs, how soon, and how long they take: a book of codewords, and a guide."""

import json
import random
import subprocess
import sys
import tempfile
from io import BytesIO
from pathlib import Path
from time import perf_counter

from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import PageBreak, Paragraph, Preformatted, SimpleDocTemplate, Table

SOLEKEY = [sys.executable, "-m", "solekey"]
STYLES = getSampleStyleSheet()
PROSE = "the solver sets a value for each variable by search and then we add one more constraint to this model"
FORMULAS = ["E = mc2", "x = y + 1", "total = price + tax", "a + b = c", "V = I * R", "2x + 3y = 12", "area = w * h"]
PROGRAM = """def cost(price, tax):
    total = price + tax
    x = y + 1
    SIZE = WIDTH * HEIGHT
    count = count - 1
    return total"""
IN_A_SENTENCE = "A classic example is SEND + MORE = MONEY, in which each letter stands for a digit."
IN_COLUMNS = "  DONALD\n+ GERALD\n--------\n  ROBERT"


def table_of_numbers(chance, kind):
    """Of products, of distances, or of counts with gaps. All have square cells and numbers that repeat."""
    side = range(1, 10)
    if kind == 0:
        rows = [[row * column % 23 + 1 for column in side] for row in side]
    elif kind == 1:
        rows = [[3 * abs(row - column) or "" for column in side] for row in side]
    else:
        rows = [[chance.randint(1, 26) if chance.random() > 0.15 else "" for _ in side] for _ in side]
    return Table(rows, 24, 24, style=[("GRID", (0, 0), (-1, -1), 0.5, "black")], spaceBefore=12, spaceAfter=12)


def guide(pages=110, seed=0):
    """Prose, formulas and programs, with three tables of numbers and two cryptarithms."""
    chance = random.Random(seed)

    def prose(*more):
        sentences = [" ".join(chance.choices(PROSE.split(), k=14)).capitalize() + "." for _ in range(7)]
        return Paragraph(" ".join([*sentences[:3], *more, *sentences[3:]]), STYLES["BodyText"])

    extras = {pages * (2 * kind + 1) // 6: table_of_numbers(chance, kind) for kind in range(3)}
    extras[pages // 3] = prose(IN_A_SENTENCE)
    extras[2 * pages // 3] = Preformatted(f"\n{IN_COLUMNS}\n", STYLES["Code"])
    story = []
    for page in range(pages):
        story += [Paragraph(f"Section {page + 1}", STYLES["Heading2"]), prose(f"So {chance.choice(FORMULAS)} holds.")]
        story += [Paragraph(chance.choice(FORMULAS), STYLES["Italic"]), prose(), extras.get(page) or prose()]
        story += [prose(), Preformatted(PROGRAM, STYLES["Code"]), PageBreak()]
    file = BytesIO()
    SimpleDocTemplate(file, invariant=True).build(story)
    return file.getvalue()


def measure(name, path):
    start, times, verdicts = perf_counter(), [], []
    with subprocess.Popen([*SOLEKEY, path, "--json"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        for line in process.stdout:
            times.append(perf_counter() - start)
            verdicts.append(json.loads(line)["verdict"])
    found = f"{len(verdicts)}, of which {verdicts.count('unique')} unique"
    print(f"| {name} | {found} | {times[0]:.1f} s | {perf_counter() - start:.1f} s |")


def main():
    with tempfile.TemporaryDirectory() as folder:
        book, manual = Path(folder, "book.pdf"), Path(folder, "guide.pdf")
        subprocess.run([*SOLEKEY, "make", "codeword", "--count", "100", "--seed", "1", "-o", book], check=True)
        manual.write_bytes(guide())
        print("| Document | Results | The first after | All after |\n|---|---|---|---|")
        measure("A book of 100 codewords, with answers", book)
        measure("A guide of 110 pages, with two cryptarithms", manual)


if __name__ == "__main__":
    main()
