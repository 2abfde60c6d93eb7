"""Pipes, signals, workers and clusters: the exit code tells the truth, and nothing is left running."""

import signal
import subprocess
import sys
import threading

import psutil
import pytest
from conftest import COMMAND, PUZZLES, shell
from slow_cases import slow_after

import solekey

MONEY, FOUR = "SEND + MORE = MONEY", "TWO + TWO = FOUR"
ENDLESS = "????????? + ????????? = ?????????"


def python(script, file):
    return subprocess.run([sys.executable, file(script, "script.py")], capture_output=True, text=True, timeout=100)


@pytest.mark.parametrize(
    ("command", "lines", "code"),
    slow_after(
        2,
        [
            ("prove", [FOUR], 1),
            ("prove", [MONEY], 0),
            ("prove", ["A = 1; " * 99 + "A = 1"] * 40 + [FOUR], 1),
            ("solve", ["AA + BB = AA"], 1),
        ],
    ),
)
def test_the_exit_code_holds_when_nobody_reads(command, lines, code, file):
    with subprocess.Popen([*COMMAND, command, file("\n".join(lines))], stdout=subprocess.PIPE) as run:
        run.stdout.close()
        assert run.wait(60) == code


@pytest.mark.parametrize(
    ("line", "code"),
    slow_after(
        2,
        [
            ("- <&-", 2),
            (f"'{MONEY}' >&-", 0),
            (f"prove '{FOUR}' >&- 2>&-", 1),
            (f"{PUZZLES}/crossword.csv --interactive <&-", 0),
        ],
    ),
)
def test_closed_streams(line, code):
    run = subprocess.run(f"{' '.join(COMMAND)} {line}", shell=True, capture_output=True, text=True)
    assert (run.returncode, "Traceback" in run.stderr) == (code, False)


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["hnit", MONEY], "did you mean 'hint'?"),
        (["Hint", MONEY], "did you mean 'hint'?"),
        ([MONEY, "hint"], "the command comes first"),
        (["--base", "10", "hint", MONEY], "the command comes first"),
        (["nudge", MONEY], "the commands are solve"),
    ],
)
def test_a_mistyped_command_shows_no_solution(arguments, advice):
    run = shell(*arguments)
    assert (run.returncode, run.stdout) == (2, "")
    assert advice in run.stderr


def test_ctrl_c_still_ends_a_wait_after_z3_has_run(file):
    script = f"""
import os, signal, threading, solekey
solekey.prove({MONEY!r}, solver="z3")
solekey.export("A^B = 81", "dimacs")
threading.Timer(0.2, signal.pthread_kill, [threading.get_ident(), signal.SIGINT]).start()
try:
    os.read(os.pipe()[0], 1)
except KeyboardInterrupt:
    print("heard")
"""
    assert python(script, file).stdout == "heard\n"


def test_an_abandoned_proof_is_not_written_into_another_file(file, tmp_path):
    script = f"""
import itertools, os
from solekey import UndecidedError
from solekey.model.deadline import Deadline
from solekey.solvers.engines.sat_solver import refutation
pigeons = [[p * 12 + hole + 1 for hole in range(12)] for p in range(13)]
apart = [[-a, -b] for hole in zip(*pigeons) for a, b in itertools.combinations(hole, 2)]
try:
    refutation(pigeons + apart, Deadline(0.2))
except UndecidedError:
    print("abandoned")
for i in range(9):
    os.open({str(tmp_path)!r} + f"/{{i}}.kept", os.O_WRONLY | os.O_CREAT)
"""
    assert python(script, file).stdout == "abandoned\n"
    assert [path.read_bytes() for path in tmp_path.glob("*.kept")] == [b""] * 9


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_workers_end_with_their_parent(number, file):
    path = file("\n".join(["ABCDE + FGHIJ > 110000"] * 3 + [ENDLESS] * 4))
    with subprocess.Popen([*COMMAND, "count", path, "--jobs", "2"], stdout=subprocess.DEVNULL) as run:
        while len(workers := psutil.Process(run.pid).children(recursive=True)) < 2:
            with pytest.raises(subprocess.TimeoutExpired):
                run.wait(0.1)
        run.send_signal(number)
    _, alive = psutil.wait_procs(workers, timeout=3)
    assert [worker for worker in alive if worker.status() != psutil.STATUS_ZOMBIE] == []


@pytest.mark.slow
def test_a_script_with_no_main_guard_is_told_so(file):
    script = """
import multiprocessing, solekey
multiprocessing.set_start_method("spawn", force=True)
print(len(list(solekey.batch(["ABCDE + FGHIJ > 110000"] * 6, "count", jobs=2))))
"""
    run = python(script, file)
    assert (run.returncode, run.stdout) == (1, "")
    assert "PuzzleError: worker processes could not start" in run.stderr


def cluster(workers):
    from distributed import LocalCluster

    return LocalCluster(
        n_workers=workers, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )


def test_a_cluster_with_no_workers_is_an_error(cli, monkeypatch):
    monkeypatch.setattr("solekey.workers.cluster._CLUSTER_PATIENCE", 1)
    with cluster(0) as empty:
        code, _, err = cli(MONEY, FOUR, "--scheduler", empty.scheduler_address)
    assert (code, "has no workers" in err) == (2, True)


def test_a_lost_scheduler_is_an_error(cli):
    lost = cluster(0)
    closing = threading.Timer(1.5, lost.close)
    closing.start()
    code, _, err = cli(MONEY, FOUR, "--scheduler", lost.scheduler_address)
    closing.join()
    assert (code, "was lost" in err) == (2, True)


def test_generate_keeps_to_its_time_inside_a_task(monkeypatch):
    from solekey.model import deadline

    # A clock that moves a second each time that it is read, so that the limit passes inside the first task.
    ticks = iter(range(10**9))
    monkeypatch.setattr(deadline, "monotonic", lambda: next(ticks))
    words = [a + b + c for a in "abc" for b in "def" for c in "ghi"]
    with pytest.raises(solekey.UndecidedError):
        list(solekey.generate(words, 2, sieve=False, timeout=200))
    assert next(ticks) < 300
