import gc
import multiprocessing
import os
import random
import signal
import time

import pytest
from conftest import shell
from oracle import RandomCryptarithm

import solekey
from solekey.workers import tasks

WORDS = "alpha beta gamma delta zeta eta theta iota kappa lambda mu nu pi rho sigma tau phi chi psi omega".split()  # noqa: SIM905
TEXTS = [RandomCryptarithm(random.Random(seed), linear=True).text for seed in range(300)]


@pytest.fixture
def eager_pool(monkeypatch):
    monkeypatch.setattr(tasks, "_WARM_UP", 0)


def test_workers_give_the_same_results_in_order(eager_pool):
    texts = [*TEXTS[:50], "A +", *TEXTS[50:]]
    alone = [result.to_dict() for result in solekey.batch(texts)]
    assert [result.to_dict() for result in solekey.batch(texts, jobs=2)] == alone
    assert alone[50]["verdict"] == "error"
    assert list(solekey.generate(WORDS, 3, jobs=2)) == list(solekey.generate(WORDS, 3))


def test_a_batch_holds_on_to_no_tables():
    from solekey.solvers.sieves.linear import Sums

    gc.collect()
    gc.disable()
    try:
        assert len(list(solekey.batch(TEXTS))) == len(TEXTS)
        assert not [each for each in gc.get_objects() if type(each) is Sums]
    finally:
        gc.enable()


def test_a_small_job_starts_no_pool(monkeypatch):
    monkeypatch.setattr(tasks, "_WARM_UP", 60)
    monkeypatch.setattr(tasks, "Processes", None)
    assert [result.verdict for result in solekey.batch(["A + A = B", "A = 1"], jobs=2)] == ["multiple", "unique"]


def test_a_batch_ends_only_its_own_processes(eager_pool):
    results = solekey.batch(["A = 1"] * 5, jobs=2)
    next(results)
    other = multiprocessing.Process(target=time.sleep, args=(60,))
    other.start()
    assert len(list(results)) == 4
    other.terminate()
    other.join()
    assert other.exitcode == -signal.SIGTERM


def die_on_z(result):
    if result.name == "Z = 1" and result.verdict != "error":
        os.kill(os.getpid(), signal.SIGKILL)
    return result.verdict


def test_a_dead_worker_costs_one_result(eager_pool):
    texts = ["A = 1"] * 40 + ["Z = 1"] + ["A = 1"] * 40
    assert list(solekey.batch(texts, "solve", die_on_z, jobs=2)) == ["unique"] * 40 + ["error"] + ["unique"] * 40


@pytest.mark.slow
def test_a_cluster_gives_the_same_output_though_a_worker_is_killed(file):
    from distributed import Client, LocalCluster

    with (
        LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0") as cluster,
        Client(cluster) as client,
    ):
        address, made = cluster.scheduler_address, []
        victim = next(iter(client.run(os.getpid).values()))
        for text in solekey.generate(WORDS, range(2, 6), scheduler=address):
            made.append(text)
            if len(made) == 3:
                os.kill(victim, signal.SIGKILL)
                time.sleep(0.1)
        assert made == list(solekey.generate(WORDS, range(2, 6)))
        path = file("\n".join(TEXTS))
        assert shell(path, "--json", "--scheduler", address).stdout == shell(path, "--json").stdout != ""
