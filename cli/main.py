"""The `solekey` command."""

import gc
import io
import os
import sys

from solekey.cli.arguments import parse

_INTERRUPTED = 130


def run(arguments: list[str]) -> int:
    command, options = parse(arguments)
    from solekey import PuzzleError, UndecidedError
    from solekey.cli import commands
    from solekey.cli.display import safe

    try:
        if command in ("export", "encode", "generate"):
            code: int = getattr(commands, command)(options)
            return code
        return commands.on_puzzles(command, options)
    except (PuzzleError, UndecidedError) as error:
        print(f"solekey: {safe(str(error))}", file=sys.stderr)
        return 2 if isinstance(error, PuzzleError) else 3
    except (AssertionError, MemoryError, RecursionError) as error:
        # Python's own exit code, 1, would read as "no solution".
        print(f"solekey: an internal fault, which is worth reporting: {error!r}", file=sys.stderr)
        return 2


def main() -> int:
    # Nothing here is large enough for threaded linear algebra, whose threads are slow to start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Solving makes millions of objects and next to no cycles.
    gc.set_threshold(20_000)
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        code = run(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt as interrupt:
        print(f"\nsolekey: {interrupt.args[0] if interrupt.args else 'Stopped.'}", file=sys.stderr)
        return _INTERRUPTED
    except OSError as error:
        # Without this, Python would fail on the same stream again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return 0
        print(f"solekey: {error}", file=sys.stderr)
        return 2
    return code
