"""Every option about a puzzle, declared once: for the API's keywords, the command line's flags and a file's lines."""

from collections.abc import Callable, Iterable
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias, TypedDict

from solekey.formats import option_values as values
from solekey.formats.option_values import Pairs, WordSources
from solekey.model import limits
from solekey.model.deadline import Flag

Advice: TypeAlias = Literal["keywords", "flags", "page"]

_ON_PUZZLES = ("solve", "count", "prove", "verify", "hint", "grade", "export", "web")
_ON_SUMS = (*_ON_PUZZLES, "generate")
_ON_WORDS = (*_ON_PUZZLES, "encode", "words")
# For what `words` takes only with a puzzle.
_ON_ENTRIES = (*_ON_PUZZLES, "words")
_SEARCHING = ("solve", "count", "prove")
_EVERY = (*_ON_PUZZLES, "generate", "encode", "words", "make", "audit")


class Option(NamedTuple):
    # Checks a caller's value or a file's text, and returns it typed. A repeatable option's gives a list of items.
    read: Callable[[Any], Any]
    default: Any = None
    repeatable: bool = False
    # Whether a repeatable option's items join those stated earlier, or take their place.
    adds_up: bool = True
    in_files: bool = True
    # For the command line: the commands that take it, and its place in their help. A switch has no metavar.
    commands: tuple[str, ...] = ()
    topic: Literal["puzzle", "cryptarithms", "codewords", "search"] = "puzzle"
    metavar: str = ""
    help: str = ""
    # Commands that take it and have no use for it, so that one set of options can serve them all.
    unused_by: tuple[str, ...] = ()


def _for_sums(read: Callable[[Any], Any], default: object, metavar: str, help: str) -> Option:
    return Option(read, default, commands=_ON_SUMS, topic="cryptarithms", metavar=metavar, help=help)


def _word_option(commands: tuple[str, ...], metavar: str, help: str) -> Option:
    return Option(values.texts, repeatable=True, commands=commands, topic="codewords", metavar=metavar, help=help)


def _word_list(help: str) -> Option:
    return _word_option((*_ON_WORDS, "make", "audit"), "FILE", help)._replace(read=values.word_sources, in_files=False)


class Options(TypedDict, total=False):
    """The keyword arguments that every function on a puzzle takes."""

    given: Annotated[
        Pairs,
        Option(
            values.pairs, repeatable=True, commands=_ON_ENTRIES, metavar="PAIRS", help="such as s=9, SEND=9567 or 5=u"
        ),
    ]
    # A solver's own letters or digits, right or wrong. `verify`, `hint` and `words` take them if given no others.
    so_far: Annotated[Pairs, Option(values.pairs, repeatable=True)]
    # The digits that a solver has ruled out for a cryptarithm's letters. Only `export` and `board` use them.
    crossed_off: Annotated[Pairs, Option(values.pairs, repeatable=True)]
    charset: Annotated[
        str | None,
        Option(
            values.text, in_files=False, commands=_EVERY, metavar="NAME", help="the files' encoding, such as cp1251"
        ),
    ]

    base: Annotated[
        int,
        _for_sums(values.whole_number(2, limits.BASE), 10, "N", "2 to 36; for make, 4 to 16 (default: 10)")._replace(
            commands=(*_ON_SUMS, "make")
        ),
    ]
    leading_zeros: Annotated[bool, _for_sums(values.switch, False, "", "any number may start with 0")]
    lone_zero: Annotated[bool, _for_sums(values.switch, False, "", "a one-letter number may be 0")]
    # Empty allows every digit of the base.
    digits: Annotated[
        str | Iterable[int], _for_sums(values.digits, "", "SET", "for letters and blanks, such as 1-9, 2,3,5,7 or odd")
    ]
    shared_digits: Annotated[bool, _for_sums(values.switch, False, "", "different letters may be the same digit")]
    together: Annotated[
        bool,
        Option(
            values.switch, False, commands=_ON_PUZZLES, topic="cryptarithms", help="all the equations are one system"
        ),
    ]

    confirm: Annotated[
        str | Iterable[str], _word_option(_ON_PUZZLES, "WORD[@PLACE]", "it is in the solution; PLACE is like r3c2a")
    ]
    allow: Annotated[str | Iterable[str], _word_option(_ON_WORDS, "WORD", "it counts as being in the dictionary")]
    reject: Annotated[str | Iterable[str], _word_option(_ON_ENTRIES, "WORD", "it is not in the solution")]
    lang: Annotated[
        str | Iterable[str], _word_option((*_ON_WORDS, "make"), "CODE", "en, it, fr, de, es, pt, nl, sv, fi or ru")
    ]
    words: Annotated[WordSources, _word_list("a word list instead of the dictionary")]
    add_words: Annotated[WordSources, _word_list("a word list on top of the dictionary")]
    # 0 leaves it to the language.
    min_length: Annotated[
        int,
        Option(
            values.whole_number(1, limits.GRID_SIDE + 1),
            default=0,
            commands=_ON_WORDS,
            topic="codewords",
            metavar="N",
            help="shorter entries need not be words (2; 4 in Italian)",
        ),
    ]
    strict: Annotated[
        bool,
        Option(
            values.switch,
            default=False,
            commands=_ON_PUZZLES,
            topic="codewords",
            help="no best fit: every checked entry must be a known word",
            unused_by=("count", "prove"),
        ),
    ]

    sieve: Annotated[
        bool,
        Option(
            values.switch,
            default=True,
            in_files=False,
            commands=_EVERY,
            topic="search",
            help="leave the search to Z3 or a SAT solver",
        ),
    ]
    solver: Annotated[
        str | None,
        Option(
            values.solver,
            in_files=False,
            commands=_SEARCHING,
            topic="search",
            metavar="NAME",
            help="leave it to this one: z3, cadical195, glucose4, minisat22, ...",
        ),
    ]
    encoding: Annotated[
        str | None,
        Option(
            values.one_of("columns", "binary", "bits", "integers"),
            in_files=False,
            commands=(*_SEARCHING, "export"),
            topic="search",
            metavar="NAME",
            help="give a solver a cryptarithm as columns, binary, bits or integers",
        ),
    ]
    stats: Annotated[
        bool,
        Option(
            values.switch,
            default=False,
            in_files=False,
            commands=_SEARCHING,
            topic="search",
            help="show the seconds by stage and the size of the search",
        ),
    ]
    # Left out, it is the command's own default. None is no limit.
    timeout: Annotated[
        float | None,
        Option(
            values.seconds,
            in_files=False,
            commands=_EVERY,
            topic="search",
            metavar="S",
            help="seconds for each puzzle (60; no limit for count, generate, audit and --all)",
        ),
    ]
    # Setting it, from any thread, ends the search as `undecided`.
    cancel: Annotated[Flag | None, Option(values.flag, in_files=False)]
    # How sentences name options.
    advice: Annotated[Advice, Option(values.one_of("keywords", "flags", "page"), default="keywords", in_files=False)]


class FileOptions(Options, total=False):
    """With those that only a file states."""

    title: Annotated[str, Option(values.text, default="")]
    # Empty leaves it to the rows.
    form: Annotated[str, Option(values.one_of("grid", "entries"), default="")]
    # Digits for the key to spell. Unlike the other lines, it holds for one puzzle only.
    decode: Annotated[str, Option(values.text, default="")]
    # Expressions whose values are wanted. They too are for one puzzle only.
    ask: Annotated[str, Option(values.texts, repeatable=True)]
    answer: Annotated[Pairs, Option(values.pairs, repeatable=True, adds_up=False)]


OPTIONS: dict[str, Option] = {name: hint.__metadata__[0] for name, hint in FileOptions.__annotations__.items()}
