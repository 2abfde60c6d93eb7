"""The server as a user starts it."""

import http.client
import json
import signal
import subprocess
from contextlib import contextmanager
from urllib.parse import urlsplit

from conftest import COMMAND

# It has no solution that any route finds in a minute.
ENDLESS = "?" * 60 + " * " + "?" * 60 + " = " + "7" * 119


class Server:
    def __init__(self, process):
        self.process = process
        self.address = process.stdout.readline().strip()
        self.port = urlsplit(self.address).port

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)

    def send(self, method, path, body=None, **headers):
        connection = self.connect()
        connection.request(method, path, body, {name.replace("_", "-"): value for name, value in headers.items()})
        response = connection.getresponse()
        response.body = response.read()
        connection.close()
        return response

    def ask(self, action, **request):
        return json.loads(self.send("POST", f"/api/{action}", json.dumps(request)).body)


@contextmanager
def running(*arguments, port=0, **how):
    command = [*COMMAND, "web", "--no-browser", "--port", str(port), *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8", **how) as process:
        try:
            yield Server(process)
        finally:
            process.send_signal(signal.SIGINT)
            _, errors = process.communicate(timeout=30)
    assert "Traceback" not in errors, errors
