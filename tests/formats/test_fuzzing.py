"""Mangled input gives a result or a `PuzzleError`, and nothing else. SOLEKEY_FUZZ sets the rounds for a long run."""

import json
import os
import random
import re
from collections import Counter
from contextlib import suppress

import puz
import pytest
from conftest import PUZZLES, SAMPLES
from notations import SAME

import solekey
from solekey.cli.output import Output

ROUNDS, SEED = int(os.environ.get("SOLEKEY_FUZZ", "90")), os.environ.get("SOLEKEY_FUZZ_SEED", "")
PIECES = [
    *"□△🍎―√…\\\u200d\ufe0f\u3000",
    *"0179axXAZ#;,.=+-*/^!?()[]{}<>'\" \t\n\r|:_@&%×é²İßΣ\u0301\u200b\x00\x1b一",
    *("null", "[]", "{}", "-1", "1e99", "9" * 30, "\n\n", "\n---\n", "prime(", "(1,'a')", "\\ud800", "true"),
    *(" and ", " or ", "not ", "||", "√", "∛", "sqrt(", "digitsum(", ".(", "**0.5", "^(1/3)", "\ndigits: 1-3\n"),
    *("\nshared-digits: yes\n", "\ndigits: 0\n", " to "),
    *("\ngiven: 1=a\n", "\nbase: 3\n", "\nconfirm: a@r1c1a\n", "\nform: entries\n", "\nanswer: 1=b\n", "\nlang: de\n"),
]
FORMS, FILLED = SAMPLES / "forms", (SAMPLES / "filled-grid.txt").read_bytes()
WORDS = b"algorithm;60\ntransform\nsovereign,3\nsequences\nartists\nre-serve\nmoments\n"


def across_lite():
    puzzle = puz.Puzzle()
    puzzle.width, puzzle.height, puzzle.solution, puzzle.fill = 3, 2, "CATO..", "----.."
    return puzzle.tobytes()


def contents(*paths):
    return [path.read_bytes() for path in paths]


SEEDS = {
    "equations": [*(PUZZLES / "classics.txt").read_bytes().split(b"\n")[1:-1], b"A^B!%C//2>=-D; prime(AB), '10'*?=A0"],
    "wider arithmetic": [
        b"M.GG + M.MP = G.PG",
        b"  M.GG\n+ M.MP\n------\n  G.PG",
        b"digits: 0-5 8\nEVE / DID = .(TALK) or not prime(A.B(CD) * 990)",
        "√CAB = AB and (cbrt(C + 2) = digitsum(A * B + 1) || AB**0.5 = B)".encode(),
    ],
    "drawings": contents(*sorted((SAMPLES / "layouts").iterdir())),
    "notations": [text.encode() for texts in SAME.values() for text in texts],
    "grids": contents(*sorted(FORMS.glob("*.txt")), *sorted(FORMS.glob("*.csv"))),
    "json": contents(FORMS / "coded.ipuz", FORMS / "nested-lists.json"),
    "xml": contents(FORMS / "crossword-compiler.xml", FORMS / "zipped.jpz"),
    "words": [WORDS],
    "filled": [FILLED, json.dumps({"solution": [list("CAT"), list("O##")], "puzzle": [[1]]}).encode(), across_lite()],
    "answers": [FILLED, b"9567 + 1085 = 10652"],
    "options": [b"s=9 e=5", b"SEND=9567", b"1=a, 15=l", b"algorithm@r1c1a", b"S*E-N!", b"en"],
}


def mistyped(rng, data):
    """One digit or letter in place of another. This often gets past the reader, to what lies behind it."""
    spot = rng.choice(list(re.finditer(rb"[0-9A-Za-z]", data)) or [re.search(rb".", data)])
    other = rng.choice("0123456789" if spot[0].isdigit() else "aeost" if spot[0].islower() else "AEOST")
    return data[: spot.start()] + other.encode() + data[spot.end() :]


def mangled(rng, data):
    for _ in range(rng.choice([1, 1, 2, 3, 8])):
        start = rng.randrange(len(data) + 1)
        stop = start + rng.choice([0, 0, 1, 1, 2, 10, 1000])
        other = rng.randrange(len(data) + 1)
        piece = rng.choice([b"", data[other : other + 12], *[rng.choice(PIECES).encode()] * 5, rng.randbytes(1)])
        data = data[:start] + piece + data[stop:]
    return data


def use(parser, path, words, rng):
    quick = {"timeout": 0.05, "words": words}
    some = rng.choice(["SEND + MORE = MONEY", FORMS / "header-lines.txt"])
    if parser == "words":
        return [solekey.solve(FORMS / "header-lines.txt", words=path, timeout=0.05)]
    if parser == "filled":
        return [solekey.solve(solekey.encode(path, **quick).text, **quick)]
    if parser == "answers":
        return [solekey.verify(some, answer=path, **quick)]
    if parser == "options":
        text = path.read_bytes().decode(errors="replace")
        name = rng.choice(["given", "confirm", "reject", "allow", "ask", "decode", "key"])
        return [(solekey.verify if name == "key" else solekey.solve)(some, **{name: text}, **quick)]
    results = []
    for draft in solekey.read(path)[:3]:
        with suppress(solekey.PuzzleError):
            results.append(rng.choice([solekey.solve] * 4 + [solekey.prove, solekey.hint])(draft, **quick))
            solekey.export(draft, rng.choice(["svg", "csv", "ipuz"]), **quick).encode()
    return results


@pytest.mark.parametrize("parser", SEEDS)
def test_only_clean_errors(parser, file):
    rng, words, failures = random.Random(parser + SEED), file(WORDS, "words.txt"), {}
    outcomes = Counter()
    for _ in range(ROUNDS):
        data = rng.choice([mangled, mangled, mistyped])(rng, rng.choice(SEEDS[parser]))
        try:
            results = use(parser, file(data), words, rng)
            for result in results:
                for form in ("text", "json", "csv"):
                    Output(form, False, solekey.Terminal(True, True)).printout(result).out.encode()
            outcomes["result" if results else "error"] += 1
        except solekey.UndecidedError:
            # It was read, and only the search ran out of time.
            outcomes["result"] += 1
        except solekey.PuzzleError:
            outcomes["error"] += 1
        except Exception as error:
            failures.setdefault(repr(error)[:60], data)
    assert failures == {}
    # Mangling that broke every input would test only the first check, and mangling that broke none would test none.
    assert outcomes["result"] >= ROUNDS / 20, outcomes
    assert outcomes["error"] >= ROUNDS / 12, outcomes


@pytest.mark.parametrize(
    ("parser", "data"),
    [
        ("json", b'{"title": "\\ud800", "grid": [[1, 2]]}'),
        ("filled", b"CAT\n[\nDOGS"),
        ("answers", b"[]"),
        ("drawings", b"A + B = C\n+   +   +\nA +|B = C\n=   =   =\nD + E = F"),
        ("drawings", b"K - R J<\n  =       =\nL K"),
        ("grids", b"1,2,3\n4,x\n[]"),
        ("words", "\u0301".encode()),
    ],
)
def test_past_finds(parser, data, file):
    actions = {
        "filled": lambda path: solekey.encode(path),
        "answers": lambda path: solekey.verify(FORMS / "header-lines.txt", answer=path),
        "words": lambda path: solekey.solve(FORMS / "header-lines.txt", words=path),
    }
    with pytest.raises(solekey.PuzzleError):
        actions.get(parser, solekey.solve)(file(data))
