"""Pieces of SMT-LIB text."""

from collections.abc import Iterable


def joined(operator: str, terms: Iterable[str], empty: str) -> str:
    """The operator over any number of terms, though SMT-LIB wants two or more. `empty` is its value over none."""
    terms = list(terms)
    if not terms:
        return empty
    if len(terms) == 1:
        return terms[0]
    return f"({operator} {' '.join(terms)})"


def ascii_name(letter: str) -> str:
    return letter if letter.isascii() else f"u{ord(letter):04x}"


def comment(text: str) -> str:
    # What is not printable is escaped, so that nothing in it can end the comment.
    quoted = repr(text)
    return "; " + quoted[1:-1]


def smt_file(logic: str, lines: list[str], shown: list[str]) -> str:
    """A whole file, which asks for a model and for the values of the variables in `shown`."""
    ending = ["(check-sat)", f"(get-value ({' '.join(shown)}))", ""]
    return "\n".join(["(set-option :produce-models true)", f"(set-logic {logic})", *lines, *ending])
