from itertools import product
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings

from gofai import InputError, search
from gofai.maze import EXAMPLE, Board, Maze, MazeProblem, features, hint, parse_maze, picture, solve
from gofai.maze.board import Position
from gofai.maze.notation import maze_to_json
from gofai.maze.objectives import length_energy
from tests.maze.strategies import mazes

pytestmark = pytest.mark.slow


def walks(maze, length):
    """The ends of all walks of a length, with repeats."""
    ends = [maze.initial]
    for _ in range(length):
        ends = [to for end in ends for to in maze.moves(end).values()]
    return [end.cell for end in ends]


@given(mazes())
def test_solutions_agree_with_brute_force_and_with_general_search(maze):
    solution, problem = solve(maze), MazeProblem(maze)
    for heuristic in problem.heuristics.values():
        plan = search.solve(problem, "astar", heuristic=heuristic).plan
        assert solution.moves == (None if plan is None else len(plan))
    assert length_energy(maze) == solution.energy
    if solution.path is not None:
        assert maze.follow(solution.path)[-1].cell in maze.goals
    layers = [walks(maze, length) for length in range(4)]
    for row, column in maze.board.cells:
        first = next((far for far, ends in enumerate(layers) if (row, column) in ends), None)
        distance = solution.distances[row][column]
        assert first == (distance if distance is not None and distance < 4 else None)
    if solution.moves in range(4):
        assert solution.shortest_paths == sum(map(layers[solution.moves].count, maze.goals))


@settings(max_examples=30)
@given(mazes())
def test_following_hints_is_a_shortest_solution(maze):
    position, moves = maze.initial, 0
    while direction := hint(maze, position):
        position, moves = maze.jump(position, direction), moves + 1
    assert solve(maze).moves == (moves if position.cell in maze.goals else None)


@settings(max_examples=30)
@given(mazes())
def test_holes_agree_with_solving_from_every_cell(maze):
    found, distances = features(maze), solve(maze).distances
    for cell in set(maze.board.cells) - maze.board.exits:
        reaches = solve(maze, origin=Position(cell)).path is not None
        reached = distances[cell[0]][cell[1]] is not None
        assert (cell in found.white_holes) == (reaches and not reached)
        if not maze.board.no_u_turn:
            assert (cell in found.black_holes) == (reached and not reaches)


def test_a_cell_is_a_black_hole_if_one_way_of_arriving_is_a_trap():
    rows = [[2, 1, 2], [0, 0, 0], [0, 0, 0]]
    assert (0, 2) not in features(Maze.of(rows, goal=(2, 0))).black_holes
    barred = Maze.of(rows, goal=(2, 0), board=Board(3, 3, no_u_turn=True))
    assert (0, 2) in features(barred).black_holes


@pytest.mark.parametrize(
    ("text", "path", "white", "decisions", "clusters", "energy"),
    [
        ("34131/333G2/31223/42333/41432", "DRLUDLRULLRDU", 2, (10, 10), [3], -6),
        ("32141/32133/33214/31233/1443G", "RDLRUDRLRLUDLDRRUDD", 0, (14, 13), [2, 3, 3], -4),
    ],
)
def test_the_features_of_nellers_published_mazes(text, path, white, decisions, clusters, energy):
    maze = parse_maze(text)
    found = features(maze)
    assert "".join(solve(maze).path) == path
    assert found.is_sound and len(found.white_holes) == white
    assert (found.forward_decisions, found.backward_decisions) == decisions
    assert sorted(map(len, found.clusters)) == clusters
    assert found.neller_energy == energy


def test_forced_moves_and_changes_of_direction():
    found = features(Maze.of([[3, 9, 1, 1], [9, 9, 9, 9]], goal=(1, 2)))  # R, L, D
    assert (found.initial_forced_moves, found.forced_moves, found.direction_changes) == (1, 1, 1)


def test_editing_gives_a_new_maze():
    assert solve(EXAMPLE.with_jump((0, 0), 4)).moves != solve(EXAMPLE).moves == 17
    moved = EXAMPLE.with_goal((1, 1), vacated=3)
    assert (moved.goal, moved[1, 1], moved[4, 4]) == ((1, 1), 0, 3)
    for cell, length in ((4, 4), 1), ((5, 0), 1), ((0, 0), -1):
        with pytest.raises(InputError):
            EXAMPLE.with_jump(cell, length)


def fewest_jumps_out(jumps, start):
    """Loyd's rule, a step at a time: of a queen's jump, only the last step is off the board."""
    layer, seen = {start}, {start}
    for moves in range(1, len(jumps) + 1):
        ends = set()
        for (r, c), (down, right) in product(layer, set(product((-1, 0, 1), repeat=2)) - {(0, 0)}):
            *over, end = [(r + down * k, c + right * k) for k in range(1, jumps[r, c] + 1)]
            ends |= {end} if all(cell in jumps for cell in over) else set()
        if ends - jumps.keys():
            return moves
        layer, seen = ends - seen, seen | ends
    return None


def test_a_round_maze_is_left_by_exactly_one_step():
    found = set()
    for rng in map(Random, range(40)):
        disc = [(r, c) for r in range(11) for c in range(11) if (r - 5) ** 2 + (c - 5) ** 2 < 19]
        jumps = {cell: rng.choice([1, 2, 4, 9, 9, 9, 9, 9, 9]) for cell in disc} | {(5, 5): 2}
        rows = "\n".join(
            " ".join(str(jumps.get((r, c), ".")) for c in range(11)) for r in range(11)
        )
        maze = parse_maze(f"Maze: 11x11, queen, exits all around\nStart: (5, 5)\n{rows}")
        assert solve(maze).moves == fewest_jumps_out(jumps, (5, 5))
        found.add(solve(maze).moves)
    assert len(found) > 2


def test_only_a_maze_with_an_outline_is_of_version_2():
    assert maze_to_json(EXAMPLE)["version"] == 1
    for outline in {"outside": [(2, 2)]}, {"exits": [(2, 2)]}:
        assert maze_to_json(EXAMPLE.with_board(Board(5, 5, **outline)))["version"] == 2


ROWS = [[2, 1, 1], [1, 2, 2], [1, 1, 0]]


@pytest.mark.parametrize(
    "given", [ROWS, np.array(ROWS), np.array(ROWS, float), "211/122/110", {"grid": ROWS}]
)
def test_rows_and_text_stand_for_a_maze(given):
    assert solve(given).moves == features(given).moves == -length_energy(given) == 3
    assert hint(given, (2, 1)) == "R" and MazeProblem(given).maze == Maze.of(ROWS)
    assert picture(given) == picture(Maze.of(ROWS))


@pytest.mark.parametrize(
    "given", [5, None, [], [1, 2], [[1, 0.5]], [[1, None]], ["12", "10"], [[1], []]]
)
def test_what_is_no_maze_is_refused(given):
    with pytest.raises((InputError, TypeError), match=r"maze|rows"):
        solve(given)
