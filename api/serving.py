"""The page, started from a program."""

from collections.abc import Iterable
from importlib import import_module
from typing import Unpack

from solekey.formats.options import Options
from solekey.formats.phrases import missing_app
from solekey.model.errors import PuzzleError
from solekey.sources import Source, read_all

# SOLE on a phone's keypad. It is fixed so that a bookmark goes on working.
PORT = 7653


def web(
    puzzles: Source | Iterable[Source] = (),
    *,
    port: int = PORT,
    browser: bool = True,
    lan: bool = False,
    **options: Unpack[Options],
) -> None:
    """Serves the page until Ctrl-C, and prints its address. Port 0 is any free one.

    `lan` opens it to this machine's network, behind a random token.
    """
    if not 0 <= port < 2**16:
        raise PuzzleError(f"a port is from 0 to 65535, not {port}")
    try:
        # The page is built on this API, which cannot import it in turn.
        server = import_module("solekey.page.server")
    except ImportError as error:
        raise missing_app("the page needs", error) from None
    drafts = list(read_all(puzzles, options))
    server.serve(drafts, port, browser, lan, dict(options))
