import json
import runpy
import sys
from pathlib import Path

import pytest

from gofai.blocks import parse_task, solve
from gofai.course.handouts import STARTERS
from gofai.course.kits import kit_files
from gofai.wumpus import World, parse_cave
from gofai.wumpus.generate import requires_kill


@pytest.mark.parametrize(
    ("kind", "words"),
    [("wumpus", "Perception"), ("blocks", "Expanded"), ("search", "Cost 11"), ("maze", "Moves")],
)
def test_each_starter_runs(gofai, capsys, monkeypatch, kind, words):
    [record] = gofai("course", "new", kind, "a/b", "--count", 1, "--json").records
    assert all(Path("a/b", name).stat().st_size for name in record["files"])
    monkeypatch.setattr(sys, "argv", [STARTERS[kind]])
    runpy.run_path(f"a/b/{STARTERS[kind]}", run_name="__main__")
    assert words in capsys.readouterr().out


def test_an_unknown_kit_is_refused_with_the_known_ones(gofai):
    done = gofai("course", "new", "chess")
    assert (done.status, "use wumpus, blocks" in done.err) == (2, True)
    assert not Path("chess").exists()


def test_work_is_never_overwritten(gofai):
    Path("search").mkdir()
    Path("search/heuristic.py").write_text("mine")
    done = gofai("course", "new", "search", "--count", 1)
    assert (done.status, "heuristic.py: is already there" in done.err) == (2, True)
    assert [path.read_text() for path in Path("search").iterdir()] == ["mine"]


def test_the_reference_games_win_in_full():
    kit = kit_files("wumpus", count=2)
    assert kit == kit_files("wumpus", count=2) != kit_files("wumpus", count=2, seed=1)
    for name, rules in ("caves.jsonl", "course"), ("caves-part2.jsonl", "rocks"):
        for line in kit[name].splitlines():
            world = World(parse_cave(line), rules)
            state = world.initial
            for action in json.loads(line)["reference"]["actions"]:
                state = world.step(state, action)
            assert (state.status, state.score) == ("won", 1100)
            assert rules == "course" or requires_kill(world.cave)


def test_the_reference_lengths_agree_with_the_exact_solver():
    texts = [text for name, text in kit_files("blocks", count=1).items() if "problems" in name]
    lengths = [solve(parse_task(text), "exact").length for text in texts]
    assert lengths == [json.loads(text)["path_length"] for text in texts]
    assert len(lengths) == 5


def test_a_finished_maze_starter_matches_the_answers(gofai, capsys):
    def distances(maze):
        found, queue = {(0, 0): 0}, [(0, 0)]
        for r, c in queue:
            k = maze[r][c]
            for cell in (r + k, c), (r - k, c), (r, c + k), (r, c - k):
                if cell not in found and 0 <= min(cell) <= max(cell) < len(maze):
                    found[cell] = found[r, c] + 1
                    queue.append(cell)
        return found

    gofai("course", "new", "maze", "--count", 3)
    student = {"__file__": "maze/maze.py", "__name__": "maze"}
    exec(Path("maze/maze.py").read_text(), student)
    assert not student["check"]()
    assert "wrong" in capsys.readouterr().out
    student["distances"] = distances
    assert student["check"]()
    assert capsys.readouterr().out.count("right") == 3
