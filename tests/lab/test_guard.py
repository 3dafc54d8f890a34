import re

import pytest

from gofai.lab.guard import MAX_BODY
from gofai.lab.server import STATIC


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.org"},
        {"Host": "localhost.example.org"},
        {"Origin": "http://example.org"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_other_sites_are_refused(client, headers):
    assert client.get("/", headers=headers).status_code == 403
    assert client.post("api/search/run", json={}, headers=headers).status_code == 403


def test_a_forwarded_port_is_served(client):
    headers = {"Host": "localhost:9000", "Origin": "http://localhost:9000"}
    assert client.get("/", headers=headers).status_code == 200


@pytest.mark.parametrize("address", ["/", "/shared/dom.js", "/nowhere"])
def test_every_answer_carries_the_policy(client, address):
    policy = client.get(address).headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize("address", ["/%2e%2e/server.py", "/..%2fserver.py", "/docs", "/shared/"])
def test_only_the_pages_are_served(client, address):
    assert client.get(address).status_code == 404


def test_a_page_is_found_without_its_slash(client):
    assert client.get("/search").headers["location"] == "/search/"


def test_a_request_is_json_of_a_stated_and_bounded_length(client):
    def status(content, kind="application/json"):
        headers = {"Content-Type": kind}
        return client.post("api/search/run", content=content, headers=headers).status_code

    assert status(b"{}", "text/plain") == 415
    assert status(iter([b"{}"])) == 411
    assert status(b" " * (MAX_BODY + 1)) == 413


@pytest.mark.parametrize(
    ("operation", "field"),
    [
        ("search/run", "heuristic"),
        ("search/run", "algorithm"),
        ("wumpus/play", "policy"),
        ("wumpus/play", "rules"),
    ],
)
def test_a_request_cannot_name_code_to_run(ask, tmp_path, operation, field):
    code, trace = tmp_path / "mine.py", tmp_path / "ran"
    code.write_text(f"open({str(trace)!r}, 'w').close()\nh = len\n", encoding="utf-8")
    assert "error" in ask(operation, **{field: f"{code}:h"})
    assert not trace.exists()


def test_a_path_in_place_of_a_text_is_not_opened(ask, tmp_path):
    cave = tmp_path / "cave.txt"
    cave.write_text(ask("wumpus/texts")["cave"], encoding="utf-8")
    for operation in "wumpus/play", "search/world":
        assert "error" not in ask(operation, text=cave.read_text(encoding="utf-8"))
        assert "error" in ask(operation, text=str(cave))


def test_the_pages_need_no_network_and_make_no_markup_from_text():
    for file in filter(lambda path: path.is_file(), STATIC.rglob("*")):
        text = file.read_text(encoding="utf-8").replace("http://www.w3.org/2000/svg", "")
        assert not re.search(r"https?://|innerHTML|insertAdjacentHTML|\beval\(", text), file
