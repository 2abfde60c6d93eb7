"""A puzzle as its user has corrected it."""

import re
from contextlib import suppress
from typing import Any

import solekey
from solekey import Board, Message, PuzzleError
from solekey.page.requests import Request

_OPTION_LINE = re.compile(r"\s*([a-z][a-z_ -]*?)\s*:", re.IGNORECASE)
_ANSWER_DROPPED = Message("The setter's answer does not fit the changed puzzle, and is left out.", "doubt")


def edited(request: Request, options: dict[str, Any]) -> tuple[Board, list[Message]]:
    """The editor never shows a setter's answer. It is kept for as long as it is still about the same symbols."""
    try:
        board = _grid(request, options) if request.rows else _sum(request.text, options)
    except PuzzleError as error:
        # The editor has no lines.
        raise PuzzleError(error.cause) from None
    answer = solekey.board(request.draft, **options).answer if request.puzzle else {}
    if not answer or board.answer:
        return board, []
    pairs = " ".join(f"{symbol}={value}" for symbol, value in answer.items())
    if board.kind == "cryptarithm" and answer.keys() <= set(board.symbols):
        with suppress(PuzzleError):
            return solekey.board(f"answer: {pairs}\n{board.file}", **options), []
    return board, [_ANSWER_DROPPED]


def _grid(request: Request, options: dict[str, Any]) -> Board:
    stated: dict[str, Any] = {**options, "given": request.starters, "lang": request.lang}
    if request.puzzle:
        return solekey.board(request.draft, rows=request.rows, **stated)
    return solekey.board(request.rows, **stated)


def _sum(text: str, options: dict[str, Any]) -> Board:
    """There is one puzzle here, so a rule is about it wherever the rule stands."""
    lines = text.split("\n")
    rules_first = "\n".join(sorted(lines, key=lambda line: not _is_option(line)))
    draft, *others = solekey.read(rules_first)
    if others:
        raise PuzzleError(f"this is {len(others) + 1} puzzles. To make them one, end each but the last with ';'")
    return solekey.board(draft, **options)


def _is_option(line: str) -> bool:
    match = _OPTION_LINE.match(line)
    return match is not None and re.sub("[ -]", "_", match[1].lower()) in solekey.OPTIONS
