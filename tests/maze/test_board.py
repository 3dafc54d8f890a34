import pickle
from dataclasses import replace
from math import atan2, degrees, isclose

import pytest
from hypothesis import given, settings

from gofai import InputError
from gofai.maze import Board, Maze
from gofai.maze.board import Position
from gofai.maze.obstacles import with_obstacles
from gofai.maze.tilings import TILINGS, opposite
from tests.maze.strategies import boards

SQUARE = {"R": 0, "UR": 45, "U": 90, "UL": 135}
SIXFOLD = {"R": 0, "URR": 30, "UR": 60, "U": 90, "UL": 120, "ULL": 150}


@pytest.mark.parametrize("tiling", TILINGS)
@pytest.mark.parametrize("cell", [(8, 8), (8, 9), (9, 8)])
def test_directions_are_straight_lines_on_the_page(tiling, cell):
    board = Board(20, 20, tiling=tiling, queen=True)
    for direction, angle in (SQUARE if tiling == "square" else SIXFOLD).items():
        (x, y), (far_x, far_y) = map(board.shape.centre, (cell, board.land(cell, direction, 4)))
        assert isclose(degrees(atan2(y - far_y, far_x - x)), angle, abs_tol=1e-6)


@pytest.mark.parametrize("tiling", TILINGS)
def test_a_rook_crosses_sides_and_all_of_them(tiling):
    board = Board(5, 5, tiling=tiling)
    for cell in (2, 2), (1, 2):
        touching = {other for other in board.cells if board.shape.side(cell, other)}
        assert {board.step(cell, way) for way in board.directions} == touching
        assert len(touching) == len(board.polygon(cell))


@settings(max_examples=40)
@given(boards())
def test_a_jump_is_so_many_steps_and_each_can_be_taken_back(board):
    for cell in board.cells:
        for direction in board.directions:
            here = cell
            for length in range(1, 8):
                before, here = here, here and board.step(here, direction)
                assert board.land(cell, direction, length) == here
                if here and here not in board.exits:
                    assert board.step(here, opposite(direction)) == before


def test_legal_numbers_are_the_assignments():
    board = Board(7, 7)
    assert all(board.longest_jump((r, c)) == max(r, c, 6 - r, 6 - c) for r, c in board.cells)


def test_a_wall_stops_what_crosses_or_touches_it():
    board = Board(3, 3, queen=True, walls={((1, 2), (1, 1))})
    assert {way for way in board.directions if not board.step((1, 1), way)} == {"R", "UR", "DR"}
    assert board.land((1, 0), "R", 2) is None


def test_a_wall_on_the_seam_of_a_torus_shows_on_both_edges():
    board = Board(3, 3, torus=True, walls={((0, 0), (0, 2))})
    assert board.step((0, 0), "L") is None
    assert board.wall_lines() == [[(0, 0), (0, 1)], [(3, 0), (3, 1)]]


def test_a_blocked_tile_cannot_be_jumped_over():
    assert Board(1, 3, blocked={(0, 1)}).jumps((0, 0), 2) == []


def test_two_directions_to_one_cell_are_one_jump():
    maze = Maze.of([[2] * 4] * 4, board=Board(4, 4, torus=True))
    assert maze.moves(maze.initial) == {"U": Position((2, 0)), "L": Position((0, 2))}
    assert maze.jump(maze.initial, "R").cell == (0, 2)


def test_no_u_turn_bars_the_way_back():
    maze = Maze.of([[1, 1, 1, 0]], board=Board(1, 4, no_u_turn=True))
    with pytest.raises(InputError, match="U-turn"):
        maze.follow("RL")


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"tiling": "penrose"}, "not one of"),
        ({"tiling": "hex", "torus": True}, "even number of rows"),
        ({"blocked": {(5, 0)}}, "off the board"),
        ({"walls": {((0, 0), (1, 1))}}, "share no side"),
    ],
)
def test_impossible_boards_are_refused(rules, cause):
    with pytest.raises(InputError, match=cause):
        Board(5, 5, **rules)


def test_a_board_is_pickled_without_its_memos():
    board = Board(9, 9, queen=True)
    board.jumps((0, 0), 3)
    assert pickle.dumps(board) == pickle.dumps(replace(board))
    assert pickle.loads(pickle.dumps(board)).jumps((0, 0), 3) == board.jumps((0, 0), 3)


@pytest.mark.parametrize("tiling", TILINGS)
@pytest.mark.parametrize("seed", range(5))
def test_obstacles_leave_the_board_in_one_piece(tiling, seed):
    board = with_obstacles(Board(6, 8, tiling=tiling), walls=6, blocked=4, seed=seed)
    assert (len(board.walls), len(board.blocked)) == (6, 4)
    assert set(board.steps_from((0, 0))) == set(board.cells)
    assert (5, 7) in board


@pytest.mark.parametrize("wish", [{"walls": 17}, {"blocked": 17}])
def test_too_many_obstacles_are_refused(wish):
    with pytest.raises(InputError, match="has room for"):
        with_obstacles(Board(5, 5), **wish)
