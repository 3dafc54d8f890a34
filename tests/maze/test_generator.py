import signal
import subprocess
import sys
from collections import Counter, deque
from itertools import islice
from json import dumps
from random import Random
from statistics import fmean, stdev
from threading import Timer

import numpy as np
import pytest

from gofai import InputError
from gofai.deadline import Deadline
from gofai.learn import softmax
from gofai.maze import Board, Design, features, generate, generating, generator, method_named, solve
from gofai.maze.landscape import MazeLandscape
from gofai.maze.methods import on_budget
from gofai.maze.objectives import length_energy
from gofai.maze.obstacles import with_obstacles
from gofai.maze.restarting import (
    GO,
    RESTART,
    RestartPolicy,
    RestartWorld,
    Stage,
    parse_policy,
    restart_bandit,
    restart_sarsa,
)
from gofai.optimize import annealing, descent, restarts, uphill_steps

pytestmark = pytest.mark.slow


def test_a_step_changes_one_cell_to_each_other_legal_number_equally_often():
    mazes, rng = MazeLandscape(Board(3, 4)), Random(0)
    maze = mazes.random_state(rng)
    steps = [mazes.step(maze, rng) for _ in range(6600)]
    changes = Counter((c, s[c]) for s in steps for c in maze.board.cells if s[c] != maze[c])
    assert changes.total() == len(steps)
    assert len(changes) == sum(mazes.longest[cell] - 1 for cell in maze.board.cells[:-1])
    for (cell, _), count in changes.items():
        assert count == pytest.approx(600 / (mazes.longest[cell] - 1), rel=0.2)


@pytest.mark.parametrize(
    ("method", "mean"),
    [
        (descent(100), 9.56),
        (restarts(1000, 10), 18.68),
        (uphill_steps(20_000, 1), 12.32),
        (annealing(20_000, 1, 0.9999), 19.15),
    ],
)
def test_mean_depths_agree_with_an_independent_implementation(method, mean):
    depths = [solve(generate(Board(5, 5), method=method, seed=s)).moves or 0 for s in range(64)]
    assert abs(fmean(depths) - mean) < 4 * stdev(depths) / 8


@pytest.mark.parametrize(
    ("side", "record"), [(5, 21), (6, 32), (7, 45), (8, 60), (9, 77), (10, 96)]
)
def test_the_best_method_reaches_the_records(side, record):
    assert solve(generate(Board(side, side), seed=side)).moves >= record


@pytest.mark.parametrize(
    "board",
    [
        Board(5, 5),
        Board(4, 5, tiling="hex", no_u_turn=True),
        Board(4, 6, tiling="triangle"),
        with_obstacles(Board(4, 5, torus=True, queen=True), walls=5, blocked=2),
    ],
)
def test_a_design_is_sound_and_of_the_wanted_length(board):
    found = features(generate(board, objective=Design(7)))
    assert (found.moves, found.shortest_paths, found.black_holes) == (7, 1, [])


def test_a_large_design_is_long_and_reports_its_own_energy(monkeypatch):
    monkeypatch.setattr(generator, "design_attempt", lambda *_: generator.cooling(15_000, 1.5))
    *_, last = generator.generating(Board(13, 13), objective=Design())
    found = features(last.best)
    assert found.is_sound and found.moves >= 40 and last.best_energy == Design()(last.best)


def test_each_attempt_at_a_large_design_goes_on_from_the_last(monkeypatch):
    monkeypatch.setattr(generator, "design_attempt", lambda *_: generator.cooling(200, 1.5))
    reports = list(generator.generating(Board(13, 13), objective=Design(160)))
    energies = [now.best_energy for now in reports]
    assert energies == sorted(energies, reverse=True) and reports[-1].iterations == 8 * 200


def test_ctrl_c_inside_a_kernel_is_an_ordinary_interrupt():
    reports = generator.generating(Board(8, 8), method=descent(10**15), every=10**6)
    next(reports)
    Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        deque(reports, maxlen=0)


def test_a_design_moves_the_start_and_the_goal():
    made = [
        generate(Board(5, 5), objective=Design(), method=descent(3000), seed=s) for s in range(5)
    ]
    assert len({maze.start for maze in made}) > 1 and len({maze.goal for maze in made}) > 1


def test_any_function_is_an_objective():
    maze = generate(Board(3, 3), objective=lambda m: sum(map(sum, m.grid)), method=descent(200))
    assert maze.grid == ((1, 1, 1), (1, 1, 1), (1, 1, 0))


def test_the_bandit_finds_800_iterations_best():
    tally = deque(restart_bandit(softmax(40), pulls=3000), maxlen=1).pop()
    assert tally.best == 800
    assert tally.means[3] == pytest.approx(155.9, rel=0.15)


def test_the_restart_world_follows_the_assignment():
    world = RestartWorld(seed=1)
    stage = world.reset()
    assert world.actions(stage) == (GO,)
    assert world.actions(Stage(5, 17)) == (RESTART,)
    while actions := world.actions(stage):
        after, reward = world.step(actions[0])
        assert after.gos == (stage.gos + 1 if actions[0] == GO else 0)
        assert reward == (after.depth >= 18) - (actions[0] == GO)
        stage = after
    assert solve(world.search.now.state).moves >= 18


def test_sarsa_learns_to_go_on_from_deep_mazes_only():
    policy = RestartPolicy.learned(deque(restart_sarsa(episodes=1500), maxlen=1).pop())
    assert [policy.action(Stage(1, 16)), policy.action(Stage(2, 17))] == [GO, GO]
    assert [policy.action(Stage(2, 14)), policy.action(Stage(3, 15))] == [RESTART, RESTART]
    assert parse_policy(dumps(policy.to_json())) == policy


def test_a_fixed_period_costs_what_is_known():
    runs = list(islice(RestartPolicy.fixed(5).runs(), 400))
    assert all(solve(maze).moves >= 18 for maze, _ in runs)
    assert fmean(iterations for _, iterations in runs) == pytest.approx(3941, rel=0.2)


@pytest.mark.parametrize(
    "text", ["[]", '{"go": 3}', '{"go": [[9, 9]]}', '{"go": [], "version": 2}']
)
def test_bad_policies_are_refused(text):
    with pytest.raises(InputError):
        parse_policy(text)


WITHOUT_KERNELS = """
import sys
sys.modules.update(dict.fromkeys(["numba", "numpy", "psutil", "multiprocessing"]))
import threading
threading.Thread.start = None
from gofai.lab.api.maze import searches
from gofai.lab.work import Job
from gofai.maze import Board, Maze, features, generate, parse_maze, solve

job, text = Job(len), "1 1 1 1\\n1 1 1 1\\n1 1 1 1\\n1 1 1 G"
assert features(parse_maze(searches.new(searches.Variant(rows=4, columns=4), job))).is_sound
assert searches.search(searches.Search(text=text, iterations=50), job) == 51
assert searches.bandit(searches.Bandit(pulls=6), job) == 6
assert searches.sarsa(searches.Sarsa(episodes=1), job) == 1
assert solve(generate(Board(3, 3))).moves == 4  # The most, of all 128 such mazes.
assert solve(Maze.of([[1999] * 2000] * 8, goal=(0, 1999))).moves == 1
"""


def test_the_labs_searches_run_without_numba_numpy_or_threads():
    subprocess.run([sys.executable, "-c", WITHOUT_KERNELS], check=True, timeout=120)


@pytest.mark.parametrize("objective", [length_energy, lambda maze: maze[0, 0]])
def test_a_block_ends_a_search_between_two_reports_that_are_far_apart(objective):
    reports = generating(Board(5, 5), objective=objective, method=descent(10**15), every=10**14)
    next(reports)
    with Deadline(0.02) as deadline:
        next(reports)
    assert deadline.interrupted


def test_a_time_limit_reports_the_work_since_the_last_report():
    first, last = generating(Board(5, 5), method=descent(10**15), every=10**14, time_limit=0.05)
    assert first.iterations == 0 < last.iterations


def test_methods_by_name_share_their_defaults_and_a_budget():
    assert method_named("anneal") == method_named(decay=0.9999) == annealing(20_000, 1, 0.9999)
    assert on_budget("restarts", 1000, descents=3, decay=0.5) == restarts(333, 3)
    assert on_budget("restarts", 4) == restarts(1, 4)
    with pytest.raises(InputError, match="no method is called 'tabu'"):
        method_named("tabu")


def test_sizes_names_and_numpy_seeds_stand_for_boards_methods_and_seeds():
    made = generate(Board(4, 4), objective=Design(), method=descent(20_000), seed=3)
    for size in 4, np.int64(4), (4, 4), "4x4":
        assert generate(size, objective="design", method="descent", seed=np.int64(3)) == made
    assert with_obstacles(4, walls=2, seed=np.int64(0)) == with_obstacles(Board(4, 4), walls=2)
    assert next(restart_bandit(softmax(1), seed=np.int64(0))) == next(restart_bandit(softmax(1)))
    assert next(restart_sarsa(seed=np.int64(0))) == next(restart_sarsa())
    for wrong in {"board": 4.5}, {"method": 3}, {"objective": 3}, {"objective": "fun"}:
        with pytest.raises((InputError, TypeError), match=r"a size is|no method is|objective"):
            generate(**{"board": 4} | wrong)


def test_a_design_on_a_ragged_board_with_exits():
    board = Board(4, 5, outside={(0, 0), (3, 4)}, exits={(0, 4), (3, 0)})
    maze = generate(board, objective=Design(5))
    assert maze.goals == board.exits and Design(5).is_met(maze)
