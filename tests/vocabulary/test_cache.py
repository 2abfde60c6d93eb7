import json
import os
import subprocess

import numpy as np
import pytest
from conftest import COMMAND

import solekey
from solekey.formats.wordlists import WordList
from solekey.model import deadline
from solekey.vocabulary import binding, cache, index, indexing, sources
from solekey.vocabulary.languages import LANGUAGES
from solekey.vocabulary.lexicon import open_shared_index


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SOLEKEY_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


class Builder:
    calls = 0

    def __call__(self):
        self.calls += 1
        return indexing.build([indexing.RatedWords("cat\ndog", *np.zeros((2, 2), np.uint8))], "acdgot")

    def knows_cat(self, origin=b""):
        return cache.cached("test", origin, self).score("cat", bytes([0, 1, 2]), index.DICTIONARY) == 0


def test_an_index_is_built_once_for_each_origin(folder):
    build = Builder()
    assert build.knows_cat() and build.knows_cat() and build.calls == 1
    assert build.knows_cat(b"newer data") and build.calls == 2


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-40], lambda data: data.replace(b"\1\0\5", b"\2\0\5")]
)
def test_a_damaged_index_is_built_again(folder, damage):
    build = Builder()
    build.knows_cat()
    (path,) = folder.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert build.knows_cat() and build.knows_cat() and build.calls == 2


def test_a_pickle_is_not_loaded(folder):
    class Marker:
        def __reduce__(self):
            return os.mkdir, (str(folder / "ran"),)

    build = Builder()
    build.knows_cat()
    (path,) = folder.iterdir()
    np.savez(path, **dict.fromkeys(index.Arrays._fields, np.array([Marker()])))
    assert build.knows_cat() and not (folder / "ran").exists()


def test_a_cache_that_cannot_be_written_is_done_without(folder):
    folder.write_text("a file, where the folder should be")
    assert Builder().knows_cat()


def test_an_interrupted_write_leaves_nothing(folder, monkeypatch):
    def interrupted(stream, **arrays):
        stream.write(b"half")
        raise KeyboardInterrupt

    monkeypatch.setattr(np, "savez", interrupted)
    with pytest.raises(KeyboardInterrupt):
        Builder().knows_cat()
    assert list(folder.iterdir()) == []


def test_two_builders_at_once_and_a_changed_list(folder, file):
    puzzle = file("1 2 3\n")

    def solve_twice():
        command = [*COMMAND, puzzle, "--words", words, "--json"]
        runs = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(2)]
        return [json.loads(run.communicate()[0])["solutions"][0]["text"] for run in runs]

    words = file("cat\n" + "padding\n" * 10_000, "words.txt")
    assert solve_twice() == ["cat", "cat"]
    before = words.stat()
    file("dog\n" + "padding\n" * 10_000, "words.txt")
    os.utime(words, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert solve_twice() == ["dog", "dog"]
    assert len(list(folder.iterdir())) == 2


def test_building_an_index_does_not_count_against_the_timeout(folder, monkeypatch):
    now = [0]
    monkeypatch.setattr(deadline, "monotonic", lambda: now[0])

    def slowly(*arguments):
        now[0] += 100
        return open_shared_index(*arguments)

    monkeypatch.setattr(binding, "open_shared_index", slowly)
    assert solekey.solve("1 2 3 3", words=["ball"], timeout=10).verdict == "unique"
    assert now[0] >= 100


def test_a_pause_puts_off_a_deadline_and_those_within_it_but_no_other(monkeypatch):
    now = [0]
    monkeypatch.setattr(deadline, "monotonic", lambda: now[0])
    ours, other = deadline.Deadline(10), deadline.Deadline(10)
    side_job = ours.within(5)
    now[0] += 1
    with ours.paused():
        now[0] += 50
    now[0] += 2
    assert (ours.left(), side_job.left(), other.left()) == (7, 2, -43)


def test_a_list_is_indexed_alike_in_parts_of_any_size(monkeypatch):
    words = WordList(["ijs", "één", "cat", "a", "ijs", "zoo"], [10, 20, 30, 40, 50, 60], [3])
    whole = sources._build_list(words, (LANGUAGES["nl"],), fixed_alphabet=False)
    monkeypatch.setattr(sources, "PART", 2)
    in_parts = sources._build_list(words, (LANGUAGES["nl"],), fixed_alphabet=False)
    assert all(map(np.array_equal, whole, in_parts)) and index.Index(whole).alphabet == "aceijnostyz"


def test_only_the_caches_own_files_are_deleted(folder):
    folder.mkdir()
    mine = [folder / name for name in ("test-notes1.npz", "test-2024.npz", f"test-{'a' * 24}-copy.npz")]
    for path in mine:
        path.write_text("precious")
        os.utime(path, (0, 0))
    for origin in range(6):
        Builder().knows_cat(bytes([origin]))
    assert all(path.exists() for path in mine)
    assert len(list(folder.iterdir())) == len(mine) + 4
