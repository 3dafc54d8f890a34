"""The built-in games, against published counts and plain Python."""

import random
from math import perm

import pytest

from gofai.games.library import FOLDER, NAMES, locate, source
from gofai.games.puzzle import PuzzleProblem
from gofai.games.tools.check import check
from gofai.games.walk import perft, random_moves, walk
from gofai.search import solve
from tests.games.built_in import built_in

COUNTS = {
    "tictactoe": [9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872],
    "connect4": [7, 49, 343, 2401, 16807, 117649],
    "breakthrough": [22, 484, 11132],
    "reversi": [4, 12, 56, 244, 1396, 8200],
    "goofspiel": [perm(5, n) ** 2 for n in range(1, 6)] + [0],
    "trio": [perm(16, n) for n in range(1, 5)],
    "montyhall": [9, 12, 24, 0],
}


def ends(game, count):
    rng = random.Random(1)
    return [list(walk(game, random_moves(rng)))[-1] for _ in range(count)]


def test_every_file_is_named():
    assert sorted(NAMES) == sorted(path.stem for path in FOLDER.glob("*.[kh]?f"))


def test_a_file_comes_before_a_built_in_game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert locate("nim") == FOLDER / "nim.kif"
    (tmp_path / "nim").write_text("(role me)")
    assert locate("nim").read_text() == "(role me)"


@pytest.mark.parametrize("name", NAMES)
def test_has_no_faults(name):
    report = check(source(name), games=5, time_limit=600, build=lambda _, **__: built_in(name))
    assert (report.findings, report.games) == ([], 5)


@pytest.mark.parametrize("name", COUNTS)
def test_counts(name):
    assert list(perft(built_in(name), len(COUNTS[name]))) == COUNTS[name]


@pytest.mark.parametrize(("name", "length"), [("connect4", 4), ("trio", 3)])
def test_the_winner_has_a_line(name, length):
    game = built_in(name)
    for end in ends(game, 60):
        cells = {(int(f[1]), int(f[2])): f[3] for f in game.facts(end.state) if f[0] == "cell"}
        lined = {
            owner
            for (x, y), owner in cells.items()
            for dx, dy in [(1, 0), (0, 1), (1, 1), (1, -1)]
            if all(cells.get((x + n * dx, y + n * dy)) == owner for n in range(length))
        }
        assert lined == {r for r, goal in zip(game.roles, end.goals, strict=True) if goal == 100}


def test_reversi_counts_discs():
    game = built_in("reversi")
    for end in ends(game, 20):
        owners = [fact[3] for fact in game.facts(end.state) if fact[0] == "cell"]
        lead = owners.count("black") - owners.count("white")
        assert end.goals == ((100, 0) if lead > 0 else (0, 100) if lead < 0 else (50, 50))


def test_the_puzzle_is_a_search_problem():
    problem = PuzzleProblem(built_in("eightpuzzle"))
    result = solve(problem, "astar", heuristic=problem.heuristics["unsolved"])
    tiles = list("4237b1856")
    for _, row, column in result.plan:
        blank, tile = tiles.index("b"), 3 * int(row) + int(column) - 4
        assert abs(blank // 3 - tile // 3) + abs(blank % 3 - tile % 3) == 1
        tiles[blank], tiles[tile] = tiles[tile], tiles[blank]
    assert ("".join(tiles), result.cost) == ("12345678b", 12)
    assert problem.describe(problem.initial) == "4 2 3 / 7 . 1 / 8 5 6 (step 0)"
    assert "3 7 8 ." in problem.picture(result.plan)
