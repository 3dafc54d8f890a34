import json
import re
import runpy
import sys
from pathlib import Path

import pytest

from gofai.blocks import parse_task, solve
from gofai.course.answers import maze
from gofai.course.kits import kit_files
from gofai.wumpus import World, parse_cave
from gofai.wumpus.generate import requires_kill


@pytest.mark.parametrize(
    ("kind", "words"),
    [
        ("wumpus", "Perception"),
        ("blocks", "Expanded"),
        ("search", "Cost 11"),
        ("maze", "Moves"),
        ("game", "no move yet"),
    ],
)
def test_each_starter_runs(gofai, capsys, monkeypatch, kind, words):
    pack = [] if kind == "maze" else ["--answers", "key"]
    [record] = gofai("course", "new", kind, "a/b", "--count", 1, "--json", *pack).records
    assert all(Path("a/b", name).stat().st_size for name in record["files"])
    assert Path("key/answers.md").exists() == bool(pack)
    for script in Path("a/b").glob("*.py"):
        monkeypatch.setattr(sys, "argv", [script.name])
        runpy.run_path(str(script), run_name="__main__")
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


def test_the_answers_may_not_lie_in_the_kit(gofai):
    done = gofai("course", "new", "game", "kit", "--answers", "kit/key")
    assert (done.status, "which the students get" in done.err) == (2, True)
    assert not Path("kit").exists()


@pytest.mark.parametrize("seed", [1, 2])
def test_the_model_answers_have_the_figures_that_a_student_would_get(gofai, seed):
    gofai("course", "new", "search", "--count", 1, "--seed", seed, "--answers", "key")
    answers = Path("key/answers.md").read_text(encoding="utf-8").split("## Question")

    def solved(question, kind, *options):
        cave = f"search/questions/{question}.txt"
        return gofai("search", "solve", kind, cave, "--json", "--algorithm", *options).records[0]

    fewest, cheapest = (solved(2, "mission", name) for name in ("bfs", "ucs"))
    assert "Shoot" in fewest["plan"] and "Shoot" not in cheapest["plan"]
    assert fewest["cost"] > cheapest["cost"] and f"which cost {fewest['cost']}." in answers[2]
    assert f"makes {solved(4, 'route', 'dfs')['expanded']} expansions" in answers[4]
    tour, triple = (solved(5, "mission", "astar", "--heuristic", h) for h in ("tour", "triple"))
    assert tour["cost"] < triple["cost"] and tour["expanded"] > triple["expanded"]
    assert f"costs {triple['cost']}, where {tour['cost']} is" in answers[5]


@pytest.mark.slow
def test_the_maze_experiments_show_their_effects():
    answers = maze.worked_questions(0, runs=5)
    figures = re.findall(r"([\d.]+) ±", answers["3.1 Hill descent"])
    short, _, long, _, _, refusing_ties = map(float, figures)
    assert short < long > refusing_ties
    restart, go = map(float, re.findall(r"(-?[\d.]+) for [RG]", answers["6 SARSA"]))
    assert restart > go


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
