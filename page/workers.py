"""Processes that work on requests, so that a long one slows no other and can be stopped at once.

They are not asyncio's subprocesses. One of those that is starting or being killed as the server stops outlives the
event loop, and then prints a traceback.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, Any, cast

import anyio

# Requests that are worked on at once.
_MOST = 8


class _Worker:
    def __init__(self) -> None:
        # In a group of its own it does not hear the terminal's Ctrl-C, which is for the server to act on.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "solekey.page.workers"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._requests = cast(IO[bytes], self._process.stdin)
        self._answers = cast(IO[bytes], self._process.stdout)

    def perform(self, call: Callable[[], Any]) -> Any:
        pickle.dump(call, self._requests)
        self._requests.flush()
        return pickle.load(self._answers)

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()


class Workers:
    def __init__(self) -> None:
        self._limiter = anyio.CapacityLimiter(_MOST)
        # One is started now, to be ready for the first request.
        self._idle = [_Worker()]

    async def run(self, call: Callable[[], Any]) -> Any:
        """If this is cancelled, the process is killed."""
        async with self._limiter:
            # The system may have ended one to free its memory.
            self._idle = [worker for worker in self._idle if worker.is_alive()]
            worker = self._idle.pop() if self._idle else _Worker()
            try:
                answer = await anyio.to_thread.run_sync(worker.perform, call, abandon_on_cancel=True)
            except BaseException:
                worker.kill()
                raise
            self._idle.append(worker)
            return answer

    def close(self) -> None:
        while self._idle:
            self._idle.pop().kill()


def _listen(calls: SimpleQueue[Callable[[], Any]]) -> None:
    """The pipe closes however the server ends, and then so does this process, even in mid-search."""
    try:
        # Not `sys.stdin`, which a forked child closes, and would wait for ever for this thread to let go of.
        with open(os.dup(0), "rb") as requests:
            while True:
                calls.put(pickle.load(requests))
    finally:
        os._exit(0)


def _work() -> None:
    # Whatever a library prints must not get among the answers.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    import solekey.page.actions  # noqa: F401 - loaded while nobody waits for it

    calls: SimpleQueue[Callable[[], Any]] = SimpleQueue()
    threading.Thread(target=_listen, args=[calls], daemon=True).start()
    with suppress(BrokenPipeError), answers:
        while True:
            call = calls.get()
            pickle.dump(call(), answers)
            answers.flush()


if __name__ == "__main__":
    _work()
