"""Who may talk to the server, and what a browser may do with its answers."""

import ipaddress
import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    # Nothing is loaded from elsewhere, no text becomes a script, and no other site can frame the page.
    "content-security-policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-cache",
}


class Guard:
    """With a `token` the page is open to a network, and each visitor must have brought that once."""

    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app = app
        self._token = token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        await (self._instead(HTTPConnection(scope)) or self._app)(scope, receive, send_with_headers)

    def _instead(self, request: HTTPConnection) -> Response | None:
        host = request.headers.get("host", "")
        name, _, port = host.partition(":")
        if not self._is_own(name) or not (port or "80").isdecimal():
            return PlainTextResponse("Use the address that the terminal shows.", 403)
        if request.headers.get("origin", f"http://{host}") != f"http://{host}":
            return PlainTextResponse("Only Solekey's own page may ask this.", 403)
        # A browser sends a cookie to every port of its host, so two servers need two names.
        cookie = f"solekey-{port}"
        if self._is_token(request.query_params.get("token", "")):
            # The token moves out of the address, and so out of sight.
            response = RedirectResponse("/", 303)
            response.set_cookie(cookie, self._token or "", httponly=True, samesite="lax")
            return response
        if self._token and not self._is_token(request.cookies.get(cookie, "")):
            return PlainTextResponse("Scan the code that the terminal shows now, or open the address above it.", 403)
        return None

    def _is_token(self, text: str) -> bool:
        return self._token is not None and secrets.compare_digest(text.encode(), self._token.encode())

    def _is_own(self, name: str) -> bool:
        """Another site can point a name of its own at this machine, but cannot be a bare address."""
        try:
            return ipaddress.ip_address(name).is_loopback or self._token is not None
        except ValueError:
            return name == "localhost"
