"""What a newcomer passes gives the natural result, or an error that says what was wanted."""

from pathlib import Path

import numpy as np
import pytest

from gofai import blocks, games, maze, search
from gofai.games.matches import Match
from gofai.games.puzzle import PuzzleProblem
from gofai.maze.notation import maze_to_json

ROWS = [[2, 1, 1], [1, 2, 2], [1, 1, 0]]


def test_a_bare_goal_is_one_node():
    graph = search.Graph({"S": {"G": 1}, "G": {"Goal": 1}}, "S", "Goal")
    assert list(search.solve(graph).plan) == ["G", "Goal"]


def test_numbered_nodes_and_the_text_of_estimates():
    graph = search.parse_graph("0 1 5\n1 2 5", start=2, goal=0, estimates="2 9\n0 0")
    assert (graph.initial, graph.goals, graph.estimate("2")) == ("2", {"0"}, 9)


def test_rows_are_saved_as_their_maze():
    assert maze_to_json(ROWS)["grid"] == ROWS
    assert maze.parse_maze(maze.maze_to_text(ROWS)) == maze.Maze.of(ROWS)


def test_a_match_takes_a_name_and_a_numpy_seed(monkeypatch):
    load = games.Game.load
    monkeypatch.setattr(games.Game, "load", lambda name: load(name, engine="interpreter"))
    first, second = (Match("nim", ["random"] * 2, seed=seed).run() for seed in (np.int64(3), 3))
    assert first.steps == second.steps and type(first.seed) is int
    assert PuzzleProblem("eightpuzzle").score == 100


@pytest.mark.parametrize(
    ("call", "wanted"),
    [
        (lambda: blocks.parse_task(Path("task.txt")), "expected text"),
        (lambda: search.solve(search.romania(), time_limit="5"), "a limit is a number"),
        (lambda: search.Graph({"S": ["G"]}, "S", "G"), "costs by node and neighbour"),
        (lambda: games.Interpreter("nim"), "Game.load"),
    ],
)
def test_anything_else_is_told_what_is_wanted(call, wanted):
    with pytest.raises(TypeError, match=wanted):
        call()
