"""However the server is stopped, it prints no traceback and leaves no worker. `running` checks both as it ends."""

import os
import signal
from contextlib import suppress

import psutil
import pytest
from served import MONEY, running, until

pytest_plugins = ["served"]


def seconds_worked(server):
    return sum(worker.cpu_times().user for worker in server.workers())


def as_a_worker_starts(server):
    server.waiting = [server.search_for_ever(), server.search_for_ever()]
    until(lambda: len(server.workers()) > 1)


def in_mid_search(server):
    server.ask("check", puzzle=MONEY, key={"s": "9"})
    before = seconds_worked(server)
    server.waiting = server.search_for_ever()
    until(lambda: seconds_worked(server) > before + 0.3)


def after_stop(server):
    in_mid_search(server)
    server.waiting.close()


def refuses(server):
    with suppress(ConnectionError):
        server.connect().connect()
        return False
    return True


@pytest.mark.parametrize(
    ("moment", "send"),
    [
        pytest.param(as_a_worker_starts, os.killpg, marks=pytest.mark.slow),
        (in_mid_search, os.kill),
        pytest.param(after_stop, os.killpg, marks=pytest.mark.slow),
    ],
)
def test_ctrl_c(moment, send):
    with running(start_new_session=True) as server:
        moment(server)
        send(server.process.pid, signal.SIGINT)
        assert server.process.wait(30) in (0, 130)


@pytest.mark.slow
def test_ctrl_c_twice():
    with running(start_new_session=True) as server:
        in_mid_search(server)
        os.killpg(server.process.pid, signal.SIGINT)
        until(lambda: refuses(server))
        # The second comes as this block ends.


def test_a_search_ends_with_the_terminal_that_is_closed():
    with running(start_new_session=True) as server:
        in_mid_search(server)
        os.killpg(server.process.pid, signal.SIGHUP)
        server.process.wait(30)


def test_an_idle_worker_that_has_died_costs_no_request():
    with running() as server:
        assert server.ask("check", puzzle=MONEY, key={"s": "9"})["passed"]
        (worker,) = server.workers()
        worker.kill()
        until(lambda: worker.status() == psutil.STATUS_ZOMBIE and worker.num_threads() == 1)
        assert server.ask("check", puzzle=MONEY, key={"s": "9"})["passed"]
