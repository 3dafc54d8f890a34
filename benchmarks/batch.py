"""How a long batch scales from one worker to two."""

import time

from benchmarks.measure import Table
from gofai.batch import run_batch, seeds
from gofai.search import solve
from gofai.wumpus import MissionProblem, random_cave

CAVES = 1_000


def cheapest_mission(seed):
    return {"cost": solve(MissionProblem(random_cave(30, seed=seed)), "ucs").cost}


def timed(**where):
    began = time.perf_counter()
    results = list(run_batch(cheapest_mission, seeds(1, CAVES), **where))
    return time.perf_counter() - began, results


def on_dask(workers):
    from distributed import LocalCluster

    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=workers, threads_per_worker=1, **local) as cluster:
        return timed(scheduler=cluster.scheduler_address)


def scaling(name, with_workers):
    (one, expected), (two, results) = with_workers(1), with_workers(2)
    assert results == expected
    return name, f"{one:.1f}", f"{two:.1f}", f"{one / two:.2f}"


def run():
    rows = [
        scaling("Local processes", lambda n: timed(jobs=n)),
        scaling("Dask on loopback", on_dask),
    ]
    method = f"Wall seconds for uniform-cost search on {CAVES:,} seeded 30x30 caves."
    return [Table("Two workers beside one", method, ["Workers", "One", "Two", "Speed-up"], rows)]
