import json
import os
import signal
import subprocess
import sys
from contextlib import closing
from dataclasses import dataclass, field, make_dataclass
from functools import partial
from itertools import islice

import pytest

from gofai import InputError
from gofai.batch import Series, run_batch, seed_at, seeds, stable_name
from gofai.batch.identity import identify
from gofai.deadline import Deadline
from gofai.errors import listening
from tests.batch.work import dawdle, die, doubt, draw, logged_draw, refuse_three

SEEDS = seeds(1, 60)
EXPECTED = [json.loads(json.dumps(draw(seed))) for seed in SEEDS]


def stored(path):
    entries = [json.loads(line) for line in path.read_text().splitlines()[1:]]
    return [entry["result"] for entry in sorted(entries, key=lambda entry: entry["index"])]


@pytest.mark.parametrize("jobs", [1, 3])
def test_results_are_the_same_for_any_number_of_workers(jobs, tmp_path):
    path = tmp_path / "results.jsonl"
    assert list(run_batch(draw, SEEDS, jobs=jobs, results=path)) == EXPECTED == stored(path)


def test_an_interrupted_batch_repeats_no_work(tmp_path):
    work, path = partial(logged_draw, tmp_path / "log"), tmp_path / "results.jsonl"
    first = run_batch(work, SEEDS[:8], results=path)
    assert list(islice(first, 5)) == stored(path)
    first.close()
    assert list(run_batch(work, SEEDS[:8], results=path)) == EXPECTED[:8]
    assert len((tmp_path / "log").read_text().split()) == 8


def test_a_file_cut_at_any_byte_resumes_whole(tmp_path):
    path = tmp_path / "results.jsonl"
    list(run_batch(draw, SEEDS[:3], results=path))
    whole = path.read_bytes()
    for length in range(len(whole) + 1):
        path.write_bytes(whole[:length])
        assert list(run_batch(draw, SEEDS[:3], results=path)) == EXPECTED[:3]
        assert path.read_bytes() == whole


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda text: "my notes", "not a results file"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "upgrade gofai"),
        (lambda text: text.replace('"batch": "', '"batch": "x'), "other input, options or code"),
        (lambda text: text.replace('"index": 1', "oops"), "line 3: is damaged"),
    ],
)
def test_a_file_that_is_not_this_batchs_is_left_alone(tmp_path, edit, cause):
    path = tmp_path / "results.jsonl"
    list(run_batch(draw, SEEDS[:3], results=path))
    path.write_text(text := edit(path.read_text()))
    with pytest.raises(InputError, match=cause):
        list(run_batch(draw, SEEDS[:3], results=path))
    assert path.read_text() == text


def test_other_items_are_another_batch(tmp_path):
    list(run_batch(draw, [1, 2], results=tmp_path / "r"))
    with pytest.raises(InputError, match="other input"):
        list(run_batch(draw, [1, 3], results=tmp_path / "r"))


def test_work_that_differs_only_in_its_object_is_another_batch():
    @dataclass
    class Climb:
        steps: int

        def run(self, seed): ...

    class Walk(Climb): ...

    works = [Climb(1), Climb(2), Walk(1), Climb(1).run, Climb(2).run]
    assert len({identify(work)[0] for work in works}) == len(works)


def test_two_runs_cannot_share_a_file(tmp_path):
    first = run_batch(draw, SEEDS, results=tmp_path / "r")
    next(first)
    with pytest.raises(InputError, match="in use"):
        next(run_batch(draw, SEEDS, results=tmp_path / "r"))


def test_faults_in_workers_reach_the_caller():
    with pytest.raises(InputError, match="numbers, line 4: three"):
        list(run_batch(refuse_three, range(6), jobs=2))
    with pytest.raises(InputError, match="worker process died"):
        list(run_batch(die, range(6), jobs=2))


def test_a_cluster_loses_nothing_when_a_worker_is_killed(tmp_path, pytestconfig):
    from distributed import Client, LocalCluster

    log, path = tmp_path / "log", tmp_path / "results.jsonl"
    local = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=0, **local) as cluster, Client(cluster) as client:
        address = cluster.scheduler_address
        command = [sys.executable, "-m", "dask", "worker", address, "--host", "127.0.0.1"]
        command += ["--nthreads", "1", "--no-nanny", "--no-dashboard"]
        environment = {**os.environ, "PYTHONPATH": str(pytestconfig.rootpath)}
        workers = [subprocess.Popen(command, env=environment) for _ in range(2)]
        try:
            client.wait_for_workers(2, timeout=120)
            batch = run_batch(partial(logged_draw, log), SEEDS, scheduler=address, results=path)
            results = list(islice(batch, 10))
            os.kill(int(log.read_text().split()[-1]), signal.SIGKILL)
            results += batch
            assert sum(worker.poll() is None for worker in workers) == 1
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()
    assert results == EXPECTED == stored(path)


def test_a_lost_scheduler_is_reported_and_the_batch_resumes(tmp_path, monkeypatch):
    from distributed import LocalCluster

    monkeypatch.setattr("gofai.batch.workers.CONNECT_SECONDS", 4)  # Dask retries for this long.
    work, path = partial(logged_draw, tmp_path / "log"), tmp_path / "results.jsonl"
    local = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=1, threads_per_worker=1, processes=False, **local) as cluster:
        batch = run_batch(work, SEEDS, scheduler=cluster.scheduler_address, results=path)
        next(batch)
    with pytest.raises(InputError, match="was lost"):
        list(batch)
    assert list(run_batch(work, SEEDS, results=path)) == EXPECTED


def test_a_new_field_at_its_default_is_the_same_batch():
    old = make_dataclass("Order", ["size"])
    new = make_dataclass("Order", ["size", ("walls", int, 0)])
    assert identify(old(5)) == identify(new(5)) != identify(new(5, walls=1))


def test_a_renamed_class_or_field_with_a_stable_name_is_the_same_batch():
    old = make_dataclass("Order", ["size"])
    new = make_dataclass("Job", [("side", int, field(metadata={"stable_name": "size"}))])
    assert identify(old(5)) != identify(new(5))
    assert identify(old(5)) == identify(stable_name("Order")(new)(5))


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_huge_batch_makes_its_items_as_it_goes(jobs, tmp_path):
    items = Series(partial(seed_at, 1), 10**12)
    with closing(run_batch(draw, items, jobs=jobs, results=tmp_path / "r")) as batch:
        assert list(islice(batch, 60)) == EXPECTED


def test_a_huge_batch_refuses_the_file_of_another_without_listing_its_items(tmp_path):
    def items(seed):
        return Series(partial(seed_at, seed), 10**12)

    with closing(run_batch(draw, items(1), results=tmp_path / "r")) as batch:
        next(batch)
    with pytest.raises(InputError, match="other input"):
        next(run_batch(draw, items(2), results=tmp_path / "r"))


def test_a_long_series_resumes_a_file_that_was_begun_with_a_list(tmp_path):
    work, path = partial(logged_draw, tmp_path / "log"), tmp_path / "r"
    for items in seeds(1, 3000), Series(partial(seed_at, 1), 3000):
        with closing(run_batch(work, items, results=path)) as batch:
            assert list(islice(batch, 3)) == EXPECTED[:3]
    assert len((tmp_path / "log").read_text().split()) == 3
    with pytest.raises(InputError, match="other input"):
        next(run_batch(work, Series(partial(seed_at, 2), 3000), results=path))


def test_warnings_in_workers_reach_the_caller():
    heard = []
    with listening(heard.append):
        list(run_batch(doubt, [1, 2, 3], jobs=2))
    assert sorted(map(str, heard)) == [f"line {n}: doubtful" for n in (1, 2, 3)]


def test_a_deadline_ends_busy_workers():
    with Deadline(0.3) as deadline:
        list(run_batch(dawdle, [1, 2], jobs=2))
    assert deadline.interrupted
