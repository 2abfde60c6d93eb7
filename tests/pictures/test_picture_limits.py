"""A time limit or a cancellation stops the reading of a long file, and the pages that are left get a verdict."""

import json
import threading

import pytest
from conftest import types
from drawn import PLAIN, small_puzzle
from rendering import lay_out_page, pdf_of

import solekey
from solekey.cli import answering
from solekey.formats import picture_files
from solekey.model import deadline


@pytest.fixture
def book(file):
    return file(pdf_of(*[lay_out_page([small_puzzle()], PLAIN)] * 4), "book.pdf")


@pytest.fixture
def pages_read(monkeypatch):
    """By the clock of deadlines, each page takes 1,000 s."""
    pages, read, monotonic = [], picture_files.puzzles_on, deadline.monotonic
    monkeypatch.setattr(picture_files, "puzzles_on", lambda page, *more: pages.append(page) or read(page, *more))
    monkeypatch.setattr(deadline, "monotonic", lambda: monotonic() + 1000 * len(pages))
    return pages


@pytest.mark.parametrize("command", ["solve", "count"])
def test_a_batch_has_a_result_for_the_pages_that_are_left(command, book, pages_read):
    *read, rest = solekey.batch(book, command, timeout=1500, lang="en")
    assert [result.verdict for result in read] == ["unique", "unique"] and len(pages_read) == 2
    assert (rest.verdict, rest.name, types(rest)) == ("undecided", f"{book}, from page 3 on", ["timed-out"])


def test_a_book_is_read_whole_unless_a_limit_is_stated(book, pages_read):
    assert [result.verdict for result in solekey.batch(book, lang="en")] == ["unique"] * 4


def test_the_first_puzzle_does_not_pass_for_the_whole_file(book, pages_read):
    result = solekey.solve(book, timeout=500)
    assert (result.verdict, types(result), len(pages_read)) == ("undecided", ["timed-out"], 1)


def test_each_file_of_a_folder_has_its_own_time(book, file, pages_read):
    file(book.read_bytes(), "other.pdf")
    assert [draft.has_failed for draft in solekey.read(book.parent, timeout=500)] == [False, True] * 2


def test_cancelling_stops_the_reading(book, pages_read):
    cancel = threading.Event()
    cancel.set()
    assert types(solekey.solve(book, cancel=cancel)) == ["cancelled"]
    with pytest.raises(solekey.UndecidedError, match="cancelled"):
        list(solekey.batch(book, cancel=cancel))
    assert not pages_read


@pytest.mark.parametrize(
    ("arguments", "verdicts"),
    [
        (["solve"], ["unique", "undecided"]),
        (["solve", "--pick", 3], ["undecided"]),
        (["hint"], ["undecided"]),
    ],
)
def test_the_command_line_keeps_to_its_limit(arguments, verdicts, book, pages_read, cli):
    code, out, _ = cli(*arguments, book, "--timeout", 500, "--lang", "en", "--json")
    assert (code, len(pages_read)) == (3, 1)
    assert [json.loads(line)["verdict"] for line in out.splitlines()] == verdicts


def test_results_come_before_the_last_page_is_read(book, pages_read):
    assert [len(pages_read) for _ in solekey.batch(book, lang="en")] == [2, 3, 4, 4]


def test_the_command_line_shows_each_result_as_it_comes(book, pages_read, cli, monkeypatch):
    shown = []
    monkeypatch.setattr(answering, "show", lambda text, at_once: shown.append((len(pages_read), at_once)) or True)
    assert cli(book, "--lang", "en")[0] == 0
    assert shown == [(2, True), (3, True), (4, True), (4, True)]


def test_the_pages_after_a_picked_puzzle_are_not_read(book, pages_read, cli):
    assert (cli(book, "--pick", 1, "--lang", "en")[0], len(pages_read)) == (0, 2)


def test_progress_is_told_of_each_page(book):
    told = []
    assert len(list(solekey.iter_read(book, progress=lambda *place: told.append(place)))) == 4
    assert told == [(1, 4), (2, 4), (3, 4), (4, 4)]


def test_the_time_between_puzzles_is_not_that_of_reading(book, monkeypatch):
    taken, monotonic = [], deadline.monotonic
    monkeypatch.setattr(deadline, "monotonic", lambda: monotonic() + 1000 * len(taken))
    taken.extend(draft.has_failed for draft in solekey.iter_read(book, timeout=500))
    assert taken == [False] * 4


def test_a_half_read_book_does_not_hold_up_another_thread(book):
    drafts = solekey.iter_read(book)
    next(drafts)
    other = threading.Thread(target=solekey.read, args=[book], daemon=True)
    other.start()
    other.join(60)
    assert not other.is_alive()
