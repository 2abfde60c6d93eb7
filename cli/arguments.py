"""The command line's grammar."""

import argparse
import os
import re
from itertools import product
from pathlib import Path
from typing import Any, NoReturn

_EXAMPLES = """examples:
  solekey "SEND + MORE = MONEY"            solve a cryptarithm
  solekey grid.csv --given 5=u             solve a codeword
  solekey grid.csv --interactive           and be asked about doubtful words
  solekey "TWO + TWO = FOUR" --all --csv   list every solution
  solekey prove catalogue/ --jobs 4        exit 0 only if each puzzle has one solution
  solekey generate words.txt --terms 2-4   make new cryptarithms

With no command, solekey solves. `solekey COMMAND --help` lists that command's options.
exit codes: 0 solved or proved, 1 no solution or not proved, 2 bad input, 3 out of time"""

_COMMANDS = {
    "solve": ("show the solution and say whether it is the only one", 'solve "SEND + MORE = MONEY" --ask "M+O"'),
    "count": ("count the solutions", 'count "TWO + TWO = FOUR"'),
    "prove": ("have Z3 or CaDiCaL refute every other solution", "prove grid.csv --certificate proof/"),
    "verify": ("check a whole or partial answer", 'verify "SEND + MORE = MONEY" --key "s=9 e=5"'),
    "hint": ("give one next step", "hint grid.csv --given 5=u"),
    "export": ("write a puzzle, or its encoding, in another format", "export grid.csv --to svg -o grid.svg"),
    "generate": ("make additions that have one solution from a word list", "generate --doubly-true en --terms 3-5"),
    "encode": ("make a codeword from a filled grid", "encode filled.txt --seed 1 --starters 3"),
}
_EXCLUSIVE = [
    ("csv", "json"),
    *product(("all", "csv"), ("interactive", "remember")),
    *product(("all", "csv", "interactive", "remember"), ("steps", "ask", "decode")),
]
_PUZZLE = "a file, a folder, - for standard input, or an equation typed in place"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        # The message may quote an argument, and so anything that a file's name can hold.
        super().error("".join(c if c.isprintable() else ascii(c)[1:-1] for c in message))


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)


def _seconds(text: str) -> float:
    if not re.fullmatch(r"(\d+\.?\d*|\.\d+)(e-?\d+)?|inf", text) or not float(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds above 0")
    return float(text)


def _terms(text: str) -> range:
    if not (match := re.fullmatch(r"(\d{1,3})(?:-(\d{1,3}))?", text)) or not 2 <= int(match[1]) <= int(match[2] or 999):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of terms such as 3, or a range such as 2-4")
    return range(int(match[1]), int(match[2] or match[1]) + 1)


def _options(parser: argparse.ArgumentParser, command: str) -> None:
    def option(commands: str, *flags: str, **how: Any) -> None:
        if command in commands.split():
            how.setdefault("action", "store" if how.keys() & {"metavar", "choices"} else "store_true")
            parser.add_argument(*flags, **how)

    many, on_puzzles = "solve count prove", "solve count prove verify hint export"
    digits, words = f"{on_puzzles} generate", f"{on_puzzles} encode"
    option(many, "puzzles", nargs="+", metavar="PUZZLE", help=_PUZZLE)
    option("verify hint export", "puzzles", nargs=1, metavar="PUZZLE", help=_PUZZLE)
    option("generate", "word_list", nargs="?", default=None, type=Path, metavar="WORDLIST", help="one word a line")
    option("encode", "grid", type=Path, metavar="GRID", help="a filled grid: text, ipuz or .puz")
    option("solve", "--all", help="stream every solution")
    option("solve generate", "--limit", type=_positive, metavar="N", help="list at most N")
    option("solve", "--csv", help="solutions as CSV, a row for each")
    option("solve", "--steps", help="show a route that a person could follow")
    option("solve", "--ask", action="append", metavar="EXPR", help="the value of an expression in the letters")
    option("solve", "--decode", action="append", metavar="DIGITS", help="spell digits as letters")
    option("solve", "--interactive", help="ask about doubtful words")
    option("solve", "--remember", type=Path, metavar="FILE", help="append confirmed words to this list")
    option("prove", "--certificate", type=Path, metavar="DIR", help="keep the formula, its DRAT proof and the solution")
    option("verify", "--key", action="append", metavar="PAIRS", help='such as "s=9 e=5" or "5=u 7=n"')
    option("verify", "--answer", type=Path, metavar="FILE", help="the sum or the grid, filled in")
    option("export", "--to", choices=["smt2", "dimacs", "csv", "ipuz", "svg"], help="default: by the name after -o")
    option("encode", "--to", choices=["csv", "ipuz", "svg"], help="default: by the name after -o, or csv")
    option("export encode", "-o", "--output", type=Path, metavar="FILE", help="default: standard output")
    option("export encode", "--solution", "--with-solution", help="include the solution")
    option("generate", "--terms", type=_terms, metavar="A-B", help="how many terms (default: 2-4)")
    option("generate", "--total", metavar="WORD", help="only sums with this total")
    option("generate", "--doubly-true", metavar="LANG", help="use number words, in sums that are true as read")
    option("generate", "--up-to", type=_positive, metavar="N", help="the largest number word (default: 100)")
    option("generate", "--repeats", help="a term may stand more than once")
    option("encode", "--seed", type=int, metavar="N", help="for another numbering")
    option("encode", "--starters", type=int, metavar="N", help="default: the fewest that leave one solution")
    option(on_puzzles, "--given", action="append", metavar="PAIRS", help="such as s=9, SEND=9567 or 5=u")
    option(digits, "--base", type=int, metavar="N", help="2 to 36 (default: 10)")
    option(digits, "--leading-zeros", action=argparse.BooleanOptionalAction, help="any number may start with 0")
    option(digits, "--lone-zero", action=argparse.BooleanOptionalAction, help="a one-letter number may be 0")
    option(
        on_puzzles,
        "--confirm",
        action="append",
        metavar="WORD[@PLACE]",
        help="it is in the solution; PLACE is like r3c2a",
    )
    option(words, "--allow", action="append", metavar="WORD", help="it counts as being in the dictionary")
    option(on_puzzles, "--reject", action="append", metavar="WORD", help="it is not in the solution")
    option(words, "--lang", action="append", metavar="CODE", help="en, it, fr, de, es, pt, nl, sv, fi or ru")
    option(words, "--words", action="append", metavar="FILE", help="a word list instead of the dictionary")
    option(words, "--add-words", action="append", metavar="FILE", help="a word list on top of it")
    option(words, "--min-length", type=int, metavar="N", help="shorter entries need not be words (2; 4 in Italian)")
    option(on_puzzles, "--strict", help="no best fit: every checked entry must be a known word")
    option(
        f"{words} generate", "--no-sieve", action="store_false", dest="sieve", help="leave the search to Z3 or CaDiCaL"
    )
    option(words, "--timeout", type=_seconds, metavar="S", help="seconds per puzzle (60; none for --all and count)")
    option("generate", "--timeout", type=_seconds, metavar="S", help="seconds in all")
    option(f"{words} generate", "--charset", metavar="NAME", help="the encoding of the files read, such as cp1251")
    option(f"{many} generate", "--jobs", type=_positive, metavar="N", help="worker processes (default: 1)")
    option(f"{many} generate", "--scheduler", metavar="ADDRESS", help="send the work to a Dask cluster")
    option(f"{words} generate", "--json", help="one JSON object per puzzle per line")


def parse(arguments: list[str]) -> tuple[str, dict[str, Any]]:
    """The command, and the options that were given."""
    style = argparse.RawDescriptionHelpFormatter
    if arguments[:1] == ["--version"]:
        from importlib.metadata import version

        print(f"solekey {version('solekey')}")
        raise SystemExit(0)
    if not arguments or arguments[0] in ("-h", "--help", "help"):
        commands = "\n".join(f"  {name:10}{purpose}" for name, (purpose, _) in _COMMANDS.items())
        print(
            "usage: solekey [COMMAND] PUZZLE... [OPTION...]\n\nSolve cryptarithms and codewords, and prove them unique."
        )
        print(f"PUZZLE is {_PUZZLE}.\n\ncommands:\n{commands}\n\n{_EXAMPLES}")
        raise SystemExit(0 if arguments else 2)
    # A command may follow switches, as in `solekey --json count ...`.
    first = next((i for i, word in enumerate(arguments) if word not in ("--json", "--no-sieve", "--strict")), 0)
    command = arguments[first] if arguments[first] in _COMMANDS else "solve"
    rest = arguments[:first] + arguments[first + (arguments[first] == command) :]
    purpose, example = _COMMANDS[command]
    parser = _Parser(
        f"solekey {command}",
        description=f"{purpose[0].upper()}{purpose[1:]}.",
        epilog=f"example:\n  solekey {example}",
        formatter_class=style,
        argument_default=argparse.SUPPRESS,
    )
    _options(parser, command)
    # A leading space keeps an equation that starts with a minus from looking like an option.
    given = vars(
        parser.parse_intermixed_args([f" {w}" if re.match(r"-[^-=]{2}.*[=<>]|-[^-o][=<>+]", w) else w for w in rest])
    )
    for pair in _EXCLUSIVE:
        if given.keys() >= set(pair):
            parser.error(f"--{pair[0]} and --{pair[1]} do not go together")
    _refuse_stray_word(parser, given.get("puzzles", []))
    return command, given


def _refuse_stray_word(parser: argparse.ArgumentParser, puzzles: list[str]) -> None:
    """A mistyped or misplaced command must not end in solving, which would show the whole answer."""
    strays = [word for word in puzzles if word.isalpha() and not os.path.exists(word)]
    is_sum_of_bare_words = len(strays) == len(puzzles) > 2
    if not strays or is_sum_of_bare_words:
        return
    from difflib import get_close_matches

    word = strays[0]
    if word in _COMMANDS:
        parser.error(f"the command comes first, as in: solekey {word} PUZZLE")
    if meant := get_close_matches(word.lower(), _COMMANDS, 1):
        parser.error(f"there is no command or file {word!r}; did you mean {meant[0]!r}?")
    if len(puzzles) > 1 and word == puzzles[0] and parser.prog.endswith("solve"):
        parser.error(f"there is no command or file {word!r}; the commands are {', '.join(_COMMANDS)}")
