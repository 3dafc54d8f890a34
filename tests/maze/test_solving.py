import pytest
from hypothesis import given, settings

from gofai import InputError, search
from gofai.maze import (
    EXAMPLE,
    Board,
    Maze,
    MazeProblem,
    Position,
    features,
    hint,
    parse_maze,
    solve,
)
from tests.maze.strategies import mazes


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
    if solution.path is not None:
        assert maze.follow(solution.path)[-1].cell == maze.goal
    layers = [walks(maze, length) for length in range(4)]
    for row, column in maze.board.cells:
        first = next((far for far, ends in enumerate(layers) if (row, column) in ends), None)
        distance = solution.distances[row][column]
        assert first == (distance if distance is not None and distance < 4 else None)
    if solution.moves in range(4):
        assert solution.shortest_paths == layers[solution.moves].count(maze.goal)


@settings(max_examples=30)
@given(mazes())
def test_following_hints_is_a_shortest_solution(maze):
    position, moves = maze.initial, 0
    while direction := hint(maze, position):
        position, moves = maze.jump(position, direction), moves + 1
    assert solve(maze).moves == (moves if position.cell == maze.goal else None)


@settings(max_examples=30)
@given(mazes())
def test_holes_agree_with_solving_from_every_cell(maze):
    found, distances = features(maze), solve(maze).distances
    for cell in maze.board.cells:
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
