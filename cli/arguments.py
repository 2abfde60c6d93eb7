"""The commands, and the arguments that each has of its own. Options about a puzzle are declared in the API."""

import argparse
import re
from collections.abc import Callable
from typing import Any, NamedTuple, NoReturn

from solekey import named_path, safe

PUZZLE_HELP = "a file, a photo, a PDF, a folder, - for standard input, or an equation typed in place"


class _OneValue(argparse.Action):
    """argparse's own action would silently keep the last of two values."""

    def __call__(
        self, parser: argparse.ArgumentParser, given: argparse.Namespace, value: Any, flag: str | None = None
    ) -> None:
        if flag and getattr(given, self.dest, value) != value:
            raise argparse.ArgumentError(self, "given twice, with different values; keep one")
        setattr(given, self.dest, value)


class YesOrNo(_OneValue, argparse.BooleanOptionalAction):
    """Such as `--strict` and `--no-strict`."""

    def __call__(
        self, parser: argparse.ArgumentParser, given: argparse.Namespace, value: Any, flag: str | None = None
    ) -> None:
        super().__call__(parser, given, not str(flag).startswith("--no-"), flag)


class Parser(argparse.ArgumentParser):
    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        # For every argument that names no action of its own.
        self.register("action", None, _OneValue)

    def error(self, message: str) -> NoReturn:
        # The message may quote an argument, and so anything that a file's name can hold.
        super().error(safe(message))

    def switch(self, *flags: str, help: str) -> None:
        self.add_argument(*flags, action="store_true", help=help)


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)


def _terms(text: str) -> range:
    match = re.fullmatch(r"(\d{1,3})(?:-(\d{1,3}))?", text)
    counts = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
    if not counts or counts[0] < 2:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of terms such as 3, or a range such as 2-4")
    return counts


def _many_puzzles(parser: Parser) -> None:
    parser.add_argument("puzzles", nargs="+", metavar="PUZZLE", help=PUZZLE_HELP)
    _pick(parser)
    _workers(parser)


def _pick(parser: Parser) -> None:
    parser.add_argument("--pick", type=_positive, metavar="N", help="of several puzzles, only the Nth")


def _workers(parser: Parser) -> None:
    parser.add_argument("--jobs", type=_positive, metavar="N", help="worker processes (default: 1)")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="send the work to a Dask cluster")


def _file_output(parser: Parser, formats: list[str], default: str) -> None:
    parser.add_argument("--to", choices=formats, help=f"default: {default}")
    parser.add_argument("-o", "--output", type=named_path, metavar="FILE", help="default: standard output")
    parser.switch("--solution", "--with-solution", help="include the solution")


def _solve(parser: Parser) -> None:
    _many_puzzles(parser)
    parser.switch("--all", help="stream every solution")
    parser.add_argument("--limit", type=_positive, metavar="N", help="list at most N")
    parser.switch("--csv", help="solutions as CSV, a row for each")
    parser.switch("--steps", help="show a route that a person could follow")
    parser.switch("--all-cases", help="the same, with each case in full and not as a row of a table")
    parser.add_argument("--ask", action="append", metavar="EXPR", help="the value of an expression in the letters")
    parser.add_argument("--largest", metavar="EXPR", help="show first the solution in which this is greatest")
    parser.add_argument("--smallest", metavar="EXPR", help="the same for its least value")
    parser.add_argument("--decode", action="append", metavar="DIGITS", help="digits as letters; 0-9 gives all in order")
    parser.add_argument("--spell", action="append", metavar="TEXT", help="letters as digits")
    parser.add_argument("--fill", action="append", metavar="TEXT", help='work out each [...], as in "N 51 0[A].[B+C]"')
    parser.switch("--interactive", help="ask about doubtful words")
    parser.add_argument("--remember", type=named_path, metavar="FILE", help="append confirmed words to this list")


def _certifying(parser: Parser) -> None:
    _many_puzzles(parser)
    parser.add_argument(
        "--certificate", type=named_path, metavar="DIR", help="keep the formula, its proof and the solutions"
    )


def _audit(parser: Parser) -> None:
    parser.add_argument("certificate", type=named_path, metavar="PATH", help="a certificate: its folder or zip file")


def _claims(parser: Parser) -> None:
    parser.add_argument("--key", action="append", metavar="PAIRS", help='such as "s=9 e=5" or "5=u 7=n"')
    parser.add_argument("--answer", type=named_path, metavar="FILE", help="the sum or the grid, filled in")


def _verify(parser: Parser) -> None:
    parser.add_argument("puzzles", nargs=1, metavar="PUZZLE", help=PUZZLE_HELP)
    _pick(parser)
    _claims(parser)


def _hint(parser: Parser) -> None:
    _verify(parser)
    levels = "1 where to look, 2 one letter or digit, 3 the whole step (default)"
    parser.add_argument("--level", type=int, choices=(1, 2, 3), help=levels)
    parser.add_argument("--about", metavar="SYMBOL", help="give this number's letter, or this letter's digit")
    parser.add_argument("--entry", metavar="PLACE", help="for a codeword, the entry to help with, such as r3c2a")


def _words(parser: Parser) -> None:
    pattern = "a letter is itself, . or ? is any letter, and equal digits are equal letters; or a codeword"
    parser.add_argument("puzzles", nargs="+", metavar="PATTERN", help=pattern)
    parser.add_argument("--limit", type=_positive, metavar="N", help="list at most N (on a terminal, 40)")
    parser.add_argument("--entry", metavar="PLACE", help="for a codeword, the entry to fit, such as r3c2a")
    _claims(parser)
    _pick(parser)


def _web(parser: Parser) -> None:
    parser.add_argument("puzzles", nargs="*", default=[], metavar="PUZZLE", help=f"to open first: {PUZZLE_HELP}")
    parser.add_argument("--port", type=int, metavar="N", help="default: 7653; 0 is any free one")
    parser.add_argument("--no-browser", action="store_false", dest="browser", help="do not open a browser")
    parser.switch("--lan", help="open it to a phone on the same network, behind a QR code")
    _pick(parser)


def _export(parser: Parser) -> None:
    parser.add_argument("puzzles", nargs="+", metavar="PUZZLE", help=f"{PUZZLE_HELP}; a PDF takes many")
    _pick(parser)
    _file_output(parser, ["pdf", "smt2", "dimacs", "text", "csv", "ipuz", "svg"], "by the name after -o")
    parser.switch("--steps", help="in a PDF, the answers with their worked steps")
    _sheet(parser)


def _sheet(parser: Parser) -> None:
    parser.add_argument("--paper", metavar="SIZE", help="of a PDF: a4 (default), letter, a5, 6x9in, 150x230mm")
    parser.switch("--large-print", help="in a PDF, larger type and cells")
    parser.switch("--no-grades", help="in a PDF, leave out the grades")
    parser.add_argument("--answers", type=named_path, metavar="FILE", help="a second PDF, for the answers")
    parser.add_argument("--title", metavar="TEXT", help="of a PDF, over its first page")


def _generate(parser: Parser) -> None:
    parser.add_argument(
        "word_list", nargs="?", default=None, type=named_path, metavar="WORDLIST", help="one word a line"
    )
    parser.add_argument("--terms", type=_terms, metavar="A-B", help="how many terms (default: 2-4)")
    parser.add_argument("--total", metavar="WORD", help="only sums with this total")
    parser.add_argument("--doubly-true", metavar="LANG", help="use number words, in sums that are true as read")
    parser.add_argument("--up-to", type=_positive, metavar="N", help="the largest number word (default: 100)")
    parser.switch("--repeats", help="a term may stand more than once")
    parser.add_argument("--limit", type=_positive, metavar="N", help="list at most N")
    _workers(parser)


def _starters(text: str) -> int | str:
    return int(text) if text.isdecimal() else text


def _make(parser: Parser) -> None:
    parser.add_argument("sort", choices=["codeword", "sum", "multiplication", "division"], help="what to make")
    parser.add_argument("--count", type=_positive, metavar="N", help="how many (default: 1)")
    parser.add_argument("--grade", metavar="N", help="from 1, the easiest, to 5; or a range, as in 1-5")
    parser.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same puzzles")
    parser.add_argument("--theme", type=named_path, metavar="FILE", help="words to work in, one a line")
    parser.add_argument(
        "--avoid", type=named_path, action="append", metavar="FILE", help="use no word of this list or these puzzles"
    )
    parser.add_argument(
        "--revise", type=named_path, metavar="FILE", help="this codeword, with its avoided words replaced"
    )
    _pick(parser)
    parser.add_argument("--size", metavar="N", help="a codeword's side, from 7 to 21 (default: 13); or 11x13")
    parser.add_argument("--letters", type=int, metavar="N", help="the most different letters in a sum")
    parser.add_argument(
        "--pattern", type=named_path, metavar="FILE", help="a codeword's blocks, with any letters in it"
    )
    parser.add_argument("--starters", type=_starters, metavar="N", help="how many, or which letters")
    parser.add_argument("--phrase", metavar="TEXT", help="a cryptarithm whose key decodes a line of digits to this")
    parser.switch("--skeleton", help="a multiplication or division with blanks and a few digits, and no letters")
    parser.add_argument("-o", "--output", type=named_path, metavar="FILE", help="a puzzle file, or a .pdf with answers")
    _sheet(parser)


def _encode(parser: Parser) -> None:
    parser.add_argument("grid", type=named_path, metavar="GRID", help="a filled grid: text, ipuz or .puz")
    parser.add_argument("--seed", type=int, metavar="N", help="for another numbering")
    parser.add_argument("--starters", type=_starters, metavar="N", help="how many, or which letters (default: fewest)")
    _file_output(parser, ["csv", "ipuz", "svg"], "by the name after -o, or csv")


class _Command(NamedTuple):
    add_arguments: Callable[[Parser], None]
    purpose: str
    example: str
    # What the usage line calls its positional arguments.
    operands: str = "PUZZLE"


COMMANDS = {
    "solve": _Command(
        _solve, "show the solution and say whether it is the only one", '"SEND + MORE = MONEY" --ask M+O'
    ),
    "web": _Command(_web, "open a page to solve in, with help at a touch", "--lan", "[PUZZLE]"),
    "count": _Command(_certifying, "count the solutions", '"TWO + TWO = FOUR"'),
    "prove": _Command(_certifying, "have a solver refute every other solution", "grid.csv --certificate proof/"),
    "audit": _Command(_audit, "check a certificate, and that it belongs to its puzzle", "proof/", "PATH"),
    "verify": _Command(
        _verify, "check a whole or partial answer, and name what is wrong", '"SEND + MORE = MONEY" --key "s=9 e=5"'
    ),
    "hint": _Command(_hint, "give a nudge, a letter or one next step", 'grid.csv --key "5=u 7=n" --level 1'),
    "words": _Command(_words, "list the words that fit a pattern, or an entry of a codeword", "112.2", "PATTERN"),
    "grade": _Command(_many_puzzles, "estimate how hard a puzzle is, from 1 to 5", "grid.csv"),
    "export": _Command(_export, "write a puzzle, or its encoding, in another format", "grid.csv -o grid.svg"),
    "make": _Command(_make, "make new, graded puzzles", "codeword --count 7 --grade 3 -o week.pdf", "SORT"),
    "generate": _Command(
        _generate, "make additions that have one solution from a word list", "words.txt --terms 3-5", "[WORDLIST]"
    ),
    "encode": _Command(_encode, "make a codeword from a filled grid", "filled.txt --seed 1 --starters 3", "GRID"),
}
