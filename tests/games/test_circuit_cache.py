"""Blueprints on disk: used when they are right, and built again when they are not."""

import os
import pickle
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from gofai.games import Description, Game
from gofai.games.circuit.building import apart, cache
from gofai.games.circuit.building.worker import run_job

GAME = "(role r) (legal r (go (to é))) (next done) (<= terminal (true done)) (goal r {})"


@pytest.fixture
def builds(monkeypatch, tmp_path):
    """The orders that the builder gets. It runs in this process, which is quicker."""
    orders = []

    def run_worker(order, caps):
        orders.append(order)
        with TemporaryDirectory() as folder:
            return run_job(order, Path(folder))

    monkeypatch.setenv("GOFAI_CACHE", str(tmp_path))
    monkeypatch.setattr(apart, "run_worker", run_worker)
    return orders


def load(goal):
    game = Game.parse(GAME.format(goal), engine="circuit")
    assert game.playouts([game.initial]) == [[goal]]
    return game.blueprint


def place(goal):
    return cache.path_for(Description.parse(GAME.format(goal)).rules)


def test_a_second_load_builds_nothing(builds):
    assert load(10) == load(10)
    assert len(builds) == 1
    load(20)
    assert len(builds) == 2


def test_another_builder_builds_again(builds, monkeypatch):
    load(10)
    monkeypatch.setattr(cache, "builder_source", lambda: b"a later one")
    load(10)
    assert len(builds) == 2


def test_a_pickled_circuit_of_another_builder_is_built_again(builds):
    game = Game.parse(GAME.format(10), engine="circuit")
    game.blueprint = replace(load(20), builder=b"an earlier one")
    assert pickle.loads(pickle.dumps(game)).blueprint == load(10)


def test_a_damaged_or_foreign_file_is_replaced(builds):
    load(10), load(20)
    whole = place(10).read_bytes()
    flipped = whole[:-5] + bytes([whole[-5] ^ 1]) + whole[-4:]
    later = whole.replace(b"circuit 1", b"circuit 2")
    for content in b"", whole[:30], whole[:-1], flipped, later, place(20).read_bytes():
        place(10).write_bytes(content)
        load(10)
        assert place(10).read_bytes() == whole


def test_the_files_used_longest_ago_make_room(builds, monkeypatch):
    for goal in 10, 20:
        load(goal)
        os.utime(place(goal), (goal, goal))
    notes = place(10).with_name("notes.circuit")
    notes.write_bytes(bytes(10_000))
    monkeypatch.setattr(cache, "MAX_BYTES", 2.5 * place(10).stat().st_size)
    load(10), load(30)
    assert set(notes.parent.iterdir()) == {place(10), place(30), notes}


@pytest.mark.parametrize("setting", ["off", "a file"])
def test_games_load_with_no_cache(builds, monkeypatch, tmp_path, setting):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a file").touch()
    monkeypatch.setenv("GOFAI_CACHE", setting)
    load(10), load(10)
    assert len(builds) == 2
    assert [path.name for path in tmp_path.iterdir()] == ["a file"]
