"""The mechanism of requests, on operations made for the purpose."""

import json
from contextlib import ExitStack
from math import inf
from threading import Semaphore
from time import sleep

import httpx
import pytest
from pydantic import Field

from gofai import InputError
from gofai.errors import warn
from gofai.lab import work
from gofai.lab.api import answer
from gofai.lab.server import MAX_RUNNING, create_app
from gofai.lab.work import Job, Options, Query, operation
from tests.lab.serving import serving

ended = Semaphore(0)


class Count(Query):
    to: int = Field(0, ge=0, le=10)


@operation("test/count")
def count(query: Count, job: Job):
    for number in range(query.to):
        job.partial(number)
    job.progress("Nearly there")
    if query.to == 4:
        warn("four is unlucky to some", line=5)
    if query.to == 7:
        raise InputError("seven is unlucky", line=2, column=3)
    return {"far": inf, "inverse": 1 / query.to}


@operation("test/forever")
def forever(query: Query, job: Job):
    try:
        while True:
            job.progress("Thinking", 1, 2)
            sleep(0.02)
    finally:
        ended.release()


@pytest.fixture(scope="module")
def client():
    with (
        serving(create_app(Options())) as address,
        httpx.Client(base_url=f"{address}api/test/", trust_env=False, timeout=30) as client,
    ):
        yield client


def messages(client, path, **query):
    return [json.loads(line) for line in client.post(path, json=query).iter_lines()]


def test_pieces_arrive_in_order_before_the_result(client):
    result = {"result": {"far": None, "inverse": 0.5}}
    *earlier, last = messages(client, "count", to=2)
    assert ([line["partial"] for line in earlier if "partial" in line], last) == ([0, 1], result)


def test_bad_input_arrives_with_its_place(client):
    error = messages(client, "count", to=7)[-1]["error"]
    assert (error["cause"], error["line"], error["column"]) == ("seven is unlucky", 2, 3)


def test_a_warning_arrives_before_the_result(client):
    *_, warning, last = messages(client, "count", to=4)
    assert (warning["warning"]["line"], "result" in last) == (5, True)


def test_the_messages_are_the_same_with_no_server(client):
    for query in {"to": 4}, {"to": 7}, {"to": 11}:
        lines = []
        answer("test/count", json.dumps(query), Job(lines.append))
        assert list(map(json.loads, lines)) == messages(client, "count", **query)


def test_a_failure_is_told_to_the_page_and_logged(client, caplog):
    assert "ZeroDivisionError" in messages(client, "count", to=0)[-1]["error"]["cause"]
    assert "division by zero" in caplog.text


@pytest.mark.parametrize("query", [{"to": 11}, {"to": "many"}, {"from": 1}])
def test_a_field_out_of_bounds_is_named(client, query):
    answer = client.post("count", json=query)
    assert answer.status_code == 422
    assert answer.json()["error"]["cause"].startswith(next(iter(query)))


def test_long_work_is_bounded_blocks_nothing_and_ends_when_the_page_leaves(client):
    with ExitStack() as connections:
        streams = []

        def begin():
            answer = connections.enter_context(client.stream("POST", "forever", json={}))
            streams.append(answer.iter_lines())
            return json.loads(next(streams[-1]))["progress"]["doing"]

        assert {begin() for _ in range(MAX_RUNNING - 1)} == {"Thinking"}
        assert "result" in messages(client, "count", to=1)[-1]
        assert [begin(), begin()] == ["Thinking", "Waiting for other work"]
        assert client.get(client.base_url.join("/")).status_code == 200
    assert all(ended.acquire(timeout=30) for _ in range(MAX_RUNNING))
    assert "result" in messages(client, "count", to=1)[-1]


def test_work_ends_at_the_time_limit(client, monkeypatch):
    monkeypatch.setattr(work, "MAX_SECONDS", 0.2)
    assert "limit of 0.2 seconds" in messages(client, "forever")[-1]["error"]["cause"]
    assert ended.acquire(timeout=30)
