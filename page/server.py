"""Starts the server, and says where it is."""

import io
import ipaddress
import secrets
import socket
import sys
import threading
import webbrowser
from contextlib import closing
from typing import Any

import ifaddr
import segno
import uvicorn

import solekey
from solekey import Draft, PuzzleError
from solekey.page.actions import boards
from solekey.page.app import Routes, application
from solekey.page.records import as_json
from solekey.page.shelf import Shelf, data_folder
from solekey.page.workers import Workers

# The options that hold for every puzzle. The others are rules of the one that the server starts with.
_LASTING = ("words", "add_words", "charset", "sieve", "timeout")
# Seconds that requests get to end, once the server is told to stop.
_GRACE = 1
# Segno draws the light squares in the colour of text, which on a light terminal would make a negative.
# These two of the 256 colours are the same in every theme.
_WHITE_ON_BLACK, _RESET = "\x1b[38;5;231;48;5;16m", "\x1b[0m"


def serve(drafts: list[Draft], port: int, browser: bool, lan: bool, options: dict[str, Any]) -> None:
    start = as_json(boards(drafts, {**options, "advice": "page"}))
    if drafts and not start["boards"]:
        raise PuzzleError(start["messages"][0]["text"])
    lasting = {name: options[name] for name in _LASTING if name in options}
    # This refuses a bad value now, and not on every request.
    solekey.board([[1, 2]], **lasting)
    try:
        listener = socket.create_server(("" if lan else "127.0.0.1", port))
    except OSError as error:
        raise PuzzleError(f"port {port} cannot be used: {error.strerror}; choose another with --port") from None
    token = secrets.token_urlsafe(16) if lan else None
    path = f":{listener.getsockname()[1]}/" + (f"?token={token}" if token else "")
    address = f"http://127.0.0.1{path}"
    print(address, flush=True)
    if lan:
        invite([f"http://{host}{path}" for host in _own_addresses()])
    print("Solekey is running at that address. Press Ctrl-C to stop it.", file=sys.stderr)
    if browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    with closing(Workers()) as workers:
        app = application(Routes(start, lasting, Shelf(data_folder()), workers), token)
        config = uvicorn.Config(
            app, log_level="critical", ws="none", lifespan="off", proxy_headers=False, timeout_graceful_shutdown=_GRACE
        )
        uvicorn.Server(config).run([listener])


def _own_addresses() -> list[str]:
    """Those of a home network first, since 172.x is often a virtual machine's."""
    found = [ipaddress.ip_address(str(ip.ip)) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    usable = [str(address) for address in found if not address.is_loopback and not address.is_link_local]
    return sorted(usable, key=lambda address: (not address.startswith("192.168."), address.startswith("172.")))


def invite(addresses: list[str]) -> None:
    if not addresses:
        print("This machine is on no network that a phone could reach.", file=sys.stderr)
        return
    print("On a phone on the same network, scan the code or open:", *addresses, sep="\n")
    code = io.StringIO()
    segno.make_qr(addresses[0]).terminal(code, compact=True)
    for line in code.getvalue().splitlines():
        print(f"{_WHITE_ON_BLACK}{line}{_RESET}" if sys.stdout.isatty() else line)
    sys.stdout.flush()
