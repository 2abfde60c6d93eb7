"""A command line to its command and options, or else to help or an error."""

import argparse
import os
import re
from itertools import product
from typing import Any, NoReturn

from solekey import OPTIONS, Option
from solekey.cli.arguments import COMMANDS, PUZZLE_HELP, Parser, YesOrNo

_OVERVIEW = f"Solve cryptarithms and codewords, and prove them unique.\nPUZZLE is {PUZZLE_HELP}."
_EXAMPLES = """examples:
  solekey web                              solve in a browser
  solekey "SEND + MORE = MONEY"            solve a cryptarithm
  solekey grid.csv --given 5=u             solve a codeword
  solekey grid.csv --interactive           and be asked about doubtful words
  solekey photo.jpg                        read a codeword from a picture, and solve it
  solekey hint grid.csv --level 1          be told only where to look
  solekey "TWO + TWO = FOUR" --all --csv   list every solution
  solekey prove catalogue/ --jobs 4        exit 0 only if each puzzle has one solution
  solekey make sum --count 7 -o week.pdf   make new puzzles, ready to print

With no command, solekey solves. `solekey COMMAND --help` lists that command's options.
exit codes: 0 solved or proved, 1 no solution or not proved, 2 bad input, 3 out of time"""

_EXCLUSIVE = [
    ("csv", "json"),
    *product(("all", "csv"), ("interactive", "remember")),
    *product(
        ("all", "csv", "interactive", "remember"),
        ("steps", "all_cases", "ask", "decode", "fill", "spell", "largest", "smallest"),
    ),
    ("largest", "smallest"),
]
# Switches that may stand before the command, as in `solekey --json count ...`.
_LEADING_SWITCHES = ("--json", "--no-sieve", "--strict")
# `-SEND - MORE = -MONEY` or `-A=B`, which argparse would take for an option.
_NEGATIVE_EQUATION = re.compile(r"-[^-=]{2}.*[=<>]|-[^-o][=<>+]")


def _add_option(group: argparse._ArgumentGroup, name: str, option: Option, command: str) -> None:
    """Its value goes to the API as text, to be checked where a file's is."""
    flag = name.replace("_", "-")
    help = argparse.SUPPRESS if command in option.unused_by else option.help
    if option.metavar and option.repeatable:
        group.add_argument(f"--{flag}", action="append", metavar=option.metavar, help=help)
    elif option.metavar:
        group.add_argument(f"--{flag}", metavar=option.metavar, help=help)
    elif option.default:
        group.add_argument(f"--no-{flag}", action="store_false", dest=name, help=help)
    else:
        group.add_argument(f"--{flag}", action=YesOrNo, help=help)


def _parser_for(command: str) -> Parser:
    add_arguments, purpose, example, operands = COMMANDS[command]
    parser = Parser(
        f"solekey {command}",
        description=f"{purpose[0].upper()}{purpose[1:]}.",
        epilog=f"example:\n  solekey {command} {example}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        argument_default=argparse.SUPPRESS,
    )
    add_arguments(parser)
    if command != "web":
        parser.switch("--json", help="one JSON object per puzzle per line")
    options = {name: option for name, option in OPTIONS.items() if command in option.commands}
    for topic in dict.fromkeys(option.topic for option in options.values()):
        group = parser.add_argument_group(topic)
        for name, option in options.items():
            if option.topic == topic:
                _add_option(group, name, option, command)
    # A usage line that lists every option again buries the help.
    parser.usage = f"solekey {command} {operands} [OPTION...]"
    return parser


def _overview(arguments: list[str]) -> NoReturn:
    """Answers `solekey`, `solekey --help` and `solekey --version`."""
    from importlib.metadata import version

    parser = Parser(
        "solekey",
        usage="solekey [COMMAND] PUZZLE... [OPTION...]",
        description=_OVERVIEW,
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"solekey {version('solekey')}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, command in COMMANDS.items():
        commands.add_parser(name, help=command.purpose)
    if arguments == ["--version"]:
        parser.parse_args(arguments)
    parser.print_help()
    raise SystemExit(0 if arguments else 2)


def parse(arguments: list[str]) -> tuple[str, dict[str, Any]]:
    """The command, and the options that were given."""
    if not arguments or arguments[0] in ("-h", "--help", "help", "--version"):
        _overview(arguments[:1])
    arguments = list(arguments)
    first = next((place for place, word in enumerate(arguments) if word not in _LEADING_SWITCHES), 0)
    command = arguments.pop(first) if arguments[first] in COMMANDS else "solve"
    # argparse's own subcommands cannot have options between their puzzles, so the command gets a parser to itself.
    parser = _parser_for(command)
    shielded = [f" {word}" if _NEGATIVE_EQUATION.match(word) else word for word in arguments]
    given = vars(parser.parse_intermixed_args(shielded))
    for one, other in _EXCLUSIVE:
        if one in given and other in given:
            parser.error(f"--{one} and --{other} do not go together")
    if command != "words":
        _refuse_stray_word(parser, command, given.get("puzzles", []))
    return command, given


def _refuse_stray_word(parser: Parser, command: str, puzzles: list[str]) -> None:
    """A mistyped or misplaced command must not end in solving, which would show the whole answer."""
    strays = [word for word in puzzles if word.isalpha() and not os.path.exists(word)]
    is_sum_of_bare_words = len(strays) == len(puzzles) > 2
    if not strays or is_sum_of_bare_words:
        return
    from difflib import get_close_matches

    word = strays[0]
    if word in COMMANDS:
        parser.error(f"the command comes first, as in: solekey {word} PUZZLE")
    if meant := get_close_matches(word.lower(), COMMANDS, 1):
        parser.error(f"there is no command or file {word!r}; did you mean {meant[0]!r}?")
    if len(puzzles) > 1 and word == puzzles[0] and command == "solve":
        parser.error(f"there is no command or file {word!r}; the commands are {', '.join(COMMANDS)}")
