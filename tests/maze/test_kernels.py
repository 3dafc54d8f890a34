"""Each kernel equals its plain definition, on every variant."""

from math import comb
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gofai.maze import Board, Design, Maze, solve
from gofai.maze.kernels.growing import Regrowth
from gofai.maze.kernels.solving import solve_compiled
from gofai.maze.kernels.walking import CompiledLandscape
from gofai.maze.landscape import MazeLandscape
from gofai.maze.objectives import length_energy
from gofai.optimize import Method, annealing, minimize, watch
from tests.maze.strategies import boards, mazes

pytestmark = pytest.mark.slow

seeds = st.integers(0, 999)
objectives = st.sampled_from([length_energy, Design(), Design(5)])
methods = st.builds(
    Method,
    st.just(15),
    descents=st.integers(1, 2),
    uphill=st.sampled_from([0, 0.3, 1]),
    temperature=st.sampled_from([0, 2, 500]),
    decay=st.sampled_from([1, 0.9]),
    enough=st.sampled_from([-1000, -3]),
)


@given(mazes())
def test_solving(maze):
    assert solve_compiled(maze) == solve(maze)


@given(boards(exits=False), objectives, methods, seeds)
def test_a_seed_gives_the_same_walk(board, objective, method, seed):
    plain, compiled = MazeLandscape(board, objective), CompiledLandscape(board, objective)
    assert compiled.longest == plain.longest
    assert minimize(compiled, method, seed=seed) == minimize(plain, method, seed=seed)


@pytest.mark.parametrize("size", [(8, 8), (10, 10), (8, 16), (12, 12)])
def test_walks_on_one_word_on_two_and_on_more_cells_than_fit(size):
    plain, compiled = (kind(Board(*size)) for kind in (MazeLandscape, CompiledLandscape))
    method = annealing(300, 1, 0.99)
    assert list(watch(compiled, method, every=20)) == list(watch(plain, method, every=20))


@settings(max_examples=50)
@given(boards(exits=False), seeds)
def test_a_grown_maze_has_legal_numbers_and_the_length_it_claims(board, seed):
    growths, rng = Regrowth(board), Random(seed)
    growth = growths.random_state(rng)
    for _ in range(5):
        maze = growths.maze(growth)
        assert growths.energy(growth) == length_energy(maze)
        assert all(1 <= maze[cell] <= board.longest_jump(cell) for cell in board.cells[:-1])
        growth = growths.step(growth, rng)


def test_a_large_maze_counts_its_solutions_beyond_64_bits():
    solution = solve(Maze.of([[1] * 150] * 150))
    assert (solution.moves, solution.shortest_paths) == (298, comb(298, 149))
