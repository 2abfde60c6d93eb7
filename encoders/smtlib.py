"""Pieces of SMT-LIB text."""

from collections.abc import Iterable


def joined(operator: str, terms: Iterable[str], empty: str) -> str:
    terms = list(terms)
    return f"({operator} {' '.join(terms)})" if len(terms) > 1 else terms[0] if terms else empty


def comment(text: str) -> str:
    # Escaped to ASCII, so that nothing in it can end the comment.
    return "; " + ascii(text)[1:-1]


def smt_file(logic: str, lines: list[str], shown: list[str]) -> str:
    ending = ["(check-sat)", f"(get-value ({' '.join(shown)}))", ""]
    return "\n".join(["(set-option :produce-models true)", f"(set-logic {logic})", *lines, *ending])
