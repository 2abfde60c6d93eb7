"""The routes, and the limits on a request."""

import json
import mimetypes
from collections.abc import Callable
from functools import partial
from importlib.resources import files
from math import inf
from pathlib import Path
from pickle import UnpicklingError
from typing import Any

import anyio
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

import solekey
from solekey import PuzzleError
from solekey.page import actions
from solekey.page.guard import Guard
from solekey.page.records import Record
from solekey.page.requests import read_request
from solekey.page.shelf import Shelf
from solekey.page.workers import Workers

# Bytes: of a file, enough for a 50-megapixel photo; of a puzzle's work, with its pictures; and of any other request.
_LARGEST_FILE, _LARGEST_WORK, _LARGEST_REQUEST = 100_000_000, 20_000_000, 1_000_000
# Seconds: for a request to arrive, for a search unless `timeout` says otherwise, and for the rest of its work.
_ARRIVAL, _SEARCH, _OTHER_WORK = 60, 60, 60
# Python takes these from the registry on Windows, where they can be wrong. A browser then refuses the file.
_CONTENT_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_EXAMPLES = {
    "two-starters.csv": "A codeword",
    "no-starters.csv": "A codeword with no starters",
    "photo.jpg": "A photo of a codeword",
    "crossword.csv": "An Italian codeword",
    "send-more-money.txt": "SEND + MORE = MONEY",
    "long-multiplication.txt": "A long multiplication",
    "seven-sevens.txt": "A division with hidden digits",
    "classics.txt": "Some classic sums",
}
_NOT_THE_PAGES = "This is not a request that the page makes."


class Routes:
    """`first` has the puzzles that the server was started with, and `options` hold for every puzzle."""

    def __init__(self, first: Record, options: Record, shelf: Shelf, workers: Workers) -> None:
        self._first = first
        self._options = options
        self._shelf = shelf
        self._workers = workers
        self._seconds = float(options.get("timeout", _SEARCH) or inf)

    async def start(self, request: Request) -> Response:
        languages = {code: language.name for code, language in solekey.LANGUAGES.items()}
        return JSONResponse({"examples": _EXAMPLES, "languages": languages})

    async def first(self, request: Request) -> Response:
        """They go to the first page that asks. Any other finds them on the shelf."""
        first, self._first = self._first, {}
        return JSONResponse(first)

    async def works(self, request: Request) -> Response:
        summaries, faults = await run_in_threadpool(self._shelf.summaries)
        return JSONResponse({"works": summaries, "faults": faults})

    async def work(self, request: Request) -> Response:
        """Null if there is none, or if it is still of the version that the page has."""
        work = await run_in_threadpool(self._shelf.get, request.path_params["id"])
        is_news = work and str(work["version"]) != request.query_params.get("have")
        return JSONResponse({"work": work if is_news else None})

    async def change_work(self, request: Request) -> Response:
        match await _json(request, _LARGEST_WORK):
            case {"version": int(version), "fields": dict(fields)}:
                id = request.path_params["id"]
            case _:
                raise HTTPException(400, _NOT_THE_PAGES)
        return JSONResponse({"version": await run_in_threadpool(self._shelf.change, id, version, fields)})

    async def delete_work(self, request: Request) -> Response:
        await run_in_threadpool(self._shelf.delete, request.path_params["id"])
        return JSONResponse({})

    async def example(self, request: Request) -> Response:
        name = request.path_params["name"]
        if name not in _EXAMPLES:
            raise HTTPException(404, "There is no such example.")
        return await self._worked(request, actions.upload, files("solekey.puzzles").joinpath(name).read_bytes())

    async def upload(self, request: Request) -> Response:
        return await self._worked(request, actions.upload, await _body(request, _LARGEST_FILE))

    async def action(self, request: Request) -> Response:
        action = actions.ACTIONS.get(request.path_params["name"])
        if action is None:
            raise HTTPException(404, "There is no such action.")
        try:
            asked = read_request(await _json(request, _LARGEST_REQUEST))
        except (ValueError, RecursionError):
            raise HTTPException(400, _NOT_THE_PAGES) from None
        return await self._worked(request, action, asked)

    async def _worked(self, request: Request, action: Callable[[Any, Record], Record], asked: Any) -> Response:
        """The worker is killed if the page stops waiting, or if it overruns."""
        answer: Record = {"error": "This took too long, and was stopped."}
        # The timeout is for each puzzle.
        puzzles = 1 if isinstance(asked, bytes) else max(asked.count, len(asked.puzzles), 1)
        async with anyio.create_task_group() as group:
            group.cancel_scope.deadline = anyio.current_time() + self._seconds * min(puzzles, 100) + _OTHER_WORK
            group.start_soon(_cancel_on_leaving, request, group.cancel_scope)
            try:
                answer = await self._workers.run(partial(actions.perform, action, asked, self._options))
            except (OSError, EOFError, UnpicklingError):
                answer = {"error": "The search died. It may have run out of memory."}
            group.cancel_scope.cancel()
        return Response(solekey.json_text(answer), 422 if "error" in answer else 200, media_type="application/json")


async def _cancel_on_leaving(request: Request, scope: anyio.CancelScope) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
    scope.cancel()


async def _body(request: Request, most: int) -> bytes:
    too_large = HTTPException(413, f"That is larger than the page's limit of {most // 1_000_000} MB.")
    if int(request.headers.get("content-length", 0)) > most:
        raise too_large
    body = bytearray()
    try:
        with anyio.fail_after(_ARRIVAL):
            async for chunk in request.stream():
                body += chunk
                if len(body) > most:
                    raise too_large
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, "That did not arrive in time.") from None
    return bytes(body)


async def _json(request: Request, most: int) -> object:
    try:
        return json.loads(await _body(request, most))
    except (ValueError, RecursionError):
        raise HTTPException(400, _NOT_THE_PAGES) from None


async def _in_words(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code)
    # The page is not told the folders of this machine.
    return JSONResponse({"error": error.cause if isinstance(error, PuzzleError) else str(error)}, 422)


def application(routes: Routes, token: str | None = None) -> Starlette:
    for suffix, content_type in _CONTENT_TYPES.items():
        mimetypes.add_type(content_type, suffix)
    return Starlette(
        routes=[
            Route("/api/start", routes.start),
            Route("/api/first", routes.first, methods=["POST"]),
            Route("/api/works", routes.works),
            Route("/api/works/{id}", routes.work),
            Route("/api/works/{id}", routes.change_work, methods=["PATCH"]),
            Route("/api/works/{id}", routes.delete_work, methods=["DELETE"]),
            Route("/api/example/{name}", routes.example, methods=["POST"]),
            Route("/api/upload", routes.upload, methods=["POST"]),
            Route("/api/{name}", routes.action, methods=["POST"]),
            Mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True, follow_symlink=True)),
        ],
        middleware=[Middleware(Guard, token=token)],
        exception_handlers={HTTPException: _in_words, PuzzleError: _in_words},
    )
