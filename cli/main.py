"""The `solekey` command."""

import gc
import io
import os
import signal
import sys
from typing import Any

import solekey
from solekey import PuzzleError, UndecidedError, safe
from solekey.cli.parsing import parse
from solekey.cli.streams import discard, flush, tell

_INTERRUPTED = 130


def _dispatch(command: str, options: dict[str, Any]) -> int:
    # Only now is NumPy loaded: after `main` has set its threads, and not at all for `--help`.
    from solekey.cli import answering, exporting, making, puzzles, word_finder

    if command == "web":
        solekey.web(puzzles.take_drafts(options), **options)
        return 0
    handlers = {
        "audit": answering.audit,
        "words": word_finder.words,
        "export": exporting.export,
        "make": making.make,
        "encode": making.encode,
        "generate": making.generate,
    }
    if command in handlers:
        return handlers[command](options)
    return answering.answer(command, options)


def run(arguments: list[str]) -> int:
    command, options = parse(arguments)
    options["advice"] = "flags"
    try:
        return _dispatch(command, options)
    except (PuzzleError, UndecidedError) as error:
        tell(f"solekey: {safe(str(error))}\n")
        return 2 if isinstance(error, PuzzleError) else 3
    except (AssertionError, MemoryError, RecursionError) as error:
        # Python's own exit code, 1, would read as "no solution".
        tell(f"solekey: an internal fault, which is worth reporting: {error!r}\n")
        return 2


def _terminate(number: int, frame: object) -> None:
    # An exception, so that workers are stopped and temporary files removed on the way out.
    raise SystemExit(128 + number)


def _prepare_streams() -> None:
    """A stream that the shell has closed is None. What is written to it goes nowhere."""
    sys.stdout = sys.stdout or open(os.devnull, "w")  # noqa: SIM115 - open until the process ends
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: SIM115
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # Windows gives a file or a pipe an old code page, which lacks most letters.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty() and not os.environ.get("PYTHONIOENCODING"):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def main() -> int:
    # Nothing here is large enough for threaded linear algebra, whose threads are slow to start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Solving makes millions of objects and next to no cycles.
    gc.set_threshold(20_000)
    # Once glibc has freed a block this large it reuses smaller ones, instead of mapping fresh pages for each array.
    # That saved a sixth of the time of 30 counts and a batch of 3,000 sums.
    bytes(1 << 24)
    signal.signal(signal.SIGTERM, _terminate)
    _prepare_streams()
    try:
        code = run(sys.argv[1:])
        flush()
    except KeyboardInterrupt as interrupt:
        tell(f"\nsolekey: {interrupt.args[0] if interrupt.args else 'Stopped.'}\n")
        return _INTERRUPTED
    except OSError as error:
        discard(sys.stdout)
        tell(f"solekey: {error}\n")
        return 2
    # Python would search all that was imported for cycles on its way out, which takes a tenth of a short run.
    gc.freeze()
    return code
