"""The files in which the server keeps people's work."""

import json

import pytest
from served import running

pytest_plugins = ["served"]


def change(server, version, id="one", **fields):
    response = server.send("PATCH", f"/api/works/{id}", json.dumps({"version": version, "fields": fields}))
    return response.status, json.loads(response.body)


def get(server, path=""):
    return json.loads(server.send("GET", f"/api/works{path}").body)


def test_each_change_raises_the_version_and_keeps_the_other_fields(server):
    assert change(server, 0, name="First", puzzle="A + A = B") == (200, {"version": 1})
    assert change(server, 1, name="Second") == (200, {"version": 2})
    stored = {"solekey:work": 1, "id": "one", "version": 2, "name": "Second", "puzzle": "A + A = B"}
    assert server.works() == [stored]
    assert [get(server, f"/one?have={version}")["work"] for version in (1, 2)] == [stored, None]


def test_a_stale_change_is_refused_unless_its_writer_only_missed_an_answer(server):
    change(server, 0, name="First", writer="phone")
    assert change(server, 0, name="Stale", writer="desk")[0] == 409
    assert server.works()[0]["name"] == "First"
    assert change(server, 0, name="Again", writer="phone") == (200, {"version": 2})


def test_a_page_that_only_looks_gets_in_nobodys_way(server):
    change(server, 0, name="First", status="new", writer="desk")
    assert change(server, 1, status="0 of 8", writer="phone") == (200, {"version": 1})
    assert server.works()[0]["status"] == "0 of 8"
    assert change(server, 1, name="Second", status="1 of 8", writer="desk") == (200, {"version": 2})
    assert change(server, 1, status="0 of 8", writer="phone") == (200, {"version": 1})
    assert server.works()[0]["status"] == "1 of 8"


@pytest.mark.parametrize("content", ["", '{"solekey:work": 1, "vers', "[]", '{"solekey:work": 2, "version": 1}'])
def test_a_damaged_file_is_named_and_left_alone(server, content):
    change(server, 0, name="Sound")
    damaged = server.shelf / "two.solekey.json"
    damaged.write_text(content)
    listed = get(server)
    assert [work["name"] for work in listed["works"]] == ["Sound"]
    assert "two.solekey.json is damaged" in listed["faults"][0]
    assert change(server, 0, "two", name="Over it")[0] == server.send("DELETE", "/api/works/two").status == 422
    assert damaged.read_text() == content


@pytest.mark.parametrize("id", ["..", "..%2fone", "..%5cone", "One", "a.b", "a%00", "a%0a", "a" * 41])
def test_an_id_is_never_a_path(server, id):
    body = json.dumps({"version": 0, "fields": {"name": "Astray"}})
    assert server.send("PATCH", f"/api/works/{id}", body).status in (404, 405, 422)
    assert list(server.shelf.parent.iterdir()) == []


def test_only_what_was_removed_can_be_deleted(server):
    change(server, 0, name="First")
    server.send("DELETE", "/api/works/one")
    assert change(server, 1, is_removed=True)[0] == 200
    server.send("DELETE", "/api/works/one")
    assert server.works() == []
    assert change(server, 2, name="Half of it")[0] == 409


def test_with_no_folder_to_write_in_a_change_gets_a_sentence(file):
    with running(data=file("not a folder")) as server:
        status, answer = change(server, 0, name="First")
        assert status == 422 and "folder cannot be made" in answer["error"]
        assert get(server) == {"works": [], "faults": []}
