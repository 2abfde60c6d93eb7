"""The routes, and the limits on a request."""

import json
import mimetypes
from collections.abc import Callable
from importlib.resources import files
from math import inf
from pathlib import Path
from typing import Any

import anyio
import anyio.to_process
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

import solekey
from solekey.page import actions
from solekey.page.actions import Record
from solekey.page.guard import Guard
from solekey.page.requests import read_request

# Bytes: of a file, enough for a 50-megapixel photo; and of any other request.
_LARGEST_FILE, _LARGEST_REQUEST = 100_000_000, 1_000_000
# Seconds: for a request to arrive, for a search unless `timeout` says otherwise, and for the rest of its work.
_ARRIVAL, _SEARCH, _OTHER_WORK = 60, 60, 60
# Requests that are worked on at once. Each has a process, so that a long one slows no other and can be stopped.
_WORKERS = 8
# Python takes these from the registry on Windows, where they can be wrong. A browser then refuses the file.
_CONTENT_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class Routes:
    """`start` is what the page opens first, and `options` hold for every puzzle."""

    def __init__(self, start: Record, options: Record) -> None:
        self._options = options
        self._seconds = float(options.get("timeout", _SEARCH) or inf)
        self._workers = anyio.CapacityLimiter(_WORKERS)
        self._start = {
            **start,
            "examples": [each.name for each in _examples()],
            "languages": {code: language.name for code, language in solekey.LANGUAGES.items()},
            "seconds": self._seconds if self._seconds < inf else None,
        }

    async def start(self, request: Request) -> Response:
        return JSONResponse(self._start)

    async def example(self, request: Request) -> Response:
        for each in _examples():
            if each.name == request.path_params["name"]:
                return await self._worked(request, actions.upload, each.read_bytes())
        raise HTTPException(404, "There is no such example.")

    async def upload(self, request: Request) -> Response:
        return await self._worked(request, actions.upload, await _body(request, _LARGEST_FILE))

    async def action(self, request: Request) -> Response:
        action = actions.ACTIONS.get(request.path_params["name"])
        if action is None:
            raise HTTPException(404, "There is no such action.")
        try:
            asked = read_request(json.loads(await _body(request, _LARGEST_REQUEST)))
        except (ValueError, RecursionError):
            raise HTTPException(400, "This is not a request that the page makes.") from None
        return await self._worked(request, action, asked)

    async def _worked(self, request: Request, action: Callable[[Any, Record], Record], asked: Any) -> Response:
        """The worker is killed if the page stops waiting, or if it overruns."""
        answer: Record = {"error": "This took too long, and was stopped."}
        async with anyio.create_task_group() as group:
            group.cancel_scope.deadline = anyio.current_time() + self._seconds + _OTHER_WORK
            group.start_soon(_cancel_on_leaving, request, group.cancel_scope)
            try:
                answer = await anyio.to_process.run_sync(
                    actions.perform, action, asked, self._options, cancellable=True, limiter=self._workers
                )
            except Exception as error:
                answer = {"error": f"an internal fault, which is worth reporting: {error!r}"}
            group.cancel_scope.cancel()
        return Response(solekey.json_text(answer), 422 if "error" in answer else 200, media_type="application/json")


def _examples() -> list[Path]:
    folder = Path(str(files("solekey.puzzles")))
    return [path for path in sorted(folder.iterdir()) if path.is_file() and not path.name.startswith("_")]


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


async def _in_words(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    return JSONResponse({"error": error.detail}, error.status_code)


def application(start: Record, options: Record, token: str | None = None) -> Starlette:
    for suffix, content_type in _CONTENT_TYPES.items():
        mimetypes.add_type(content_type, suffix)
    routes = Routes(start, options)
    return Starlette(
        routes=[
            Route("/api/start", routes.start),
            Route("/api/example/{name}", routes.example, methods=["POST"]),
            Route("/api/upload", routes.upload, methods=["POST"]),
            Route("/api/{name}", routes.action, methods=["POST"]),
            Mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True, follow_symlink=True)),
        ],
        middleware=[Middleware(Guard, token=token)],
        exception_handlers={HTTPException: _in_words},
    )
