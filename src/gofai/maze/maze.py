"""A maze is a board with a number in each cell, a start and a goal."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from gofai.drawing import Drawn
from gofai.errors import InputError, excerpt
from gofai.maze.board import Board, Position
from gofai.maze.tilings import Cell, Direction

MAX_JUMP = 999_999
UNSOLVABLE = 1_000_000  # The assignment's energy for a maze with no solution.

Grid: TypeAlias = tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class Maze(Drawn):
    """From a cell that holds k, jump exactly k cells in a straight line. The goal holds 0.

    >>> maze = Maze.of([[2, 1, 1], [1, 2, 2], [1, 1, 0]])
    >>> {direction: to.cell for direction, to in maze.moves(maze.initial).items()}
    {'D': (2, 0), 'R': (0, 2)}
    """

    board: Board
    grid: Grid
    start: Cell
    goal: Cell

    @classmethod
    def of(
        cls,
        rows: Sequence[Sequence[int]],
        *,
        board: Board | None = None,
        start: Cell = (0, 0),
        goal: Cell | None = None,
    ) -> Maze:
        """A maze from its rows, checked. By default a rook goes from corner to corner."""
        board = board or Board(len(rows), len(rows[0]) if rows else 0)
        goal = goal or (board.rows - 1, board.columns - 1)
        if [len(row) for row in rows] != [board.columns] * board.rows:
            raise InputError(f"the grid must have {board.rows} rows of {board.columns} numbers")
        if not all(min(row) >= 0 and max(row) <= MAX_JUMP for row in rows):
            raise InputError(f"a jump must be from 0 to {MAX_JUMP:,}")
        check_cell(board, start, "the start")
        check_cell(board, goal, "the goal")
        grid = [list(row) for row in rows]
        for row, column in (goal, *board.blocked):
            grid[row][column] = 0
        return cls(board, tuple(map(tuple, grid)), start, goal)

    def __getitem__(self, cell: Cell) -> int:
        return self.grid[cell[0]][cell[1]]

    @property
    def initial(self) -> Position:
        return Position(self.start)

    def moves(self, position: Position) -> dict[Direction, Position]:
        """The legal jumps from a position, each under the first of its directions not barred."""
        return self.board.moves(position, self[position.cell]).copy()

    def jump(self, position: Position, direction: Direction) -> Position:
        """The position after one jump. An illegal one is bad input, and the message says why."""
        length = self[position.cell]
        if direction not in self.board.directions:
            known = ", ".join(self.board.directions)
            raise InputError(f"{excerpt(direction)} is not a direction: use {known}")
        if direction in position.barred:
            raise InputError(f"{direction} would be a U-turn")
        for directions, to in self.board.jumps(position.cell, length):
            if direction in directions:
                return to
        raise InputError(f"there is no room to jump {length} going {direction}")

    def follow(self, path: Iterable[Direction]) -> list[Position]:
        """The positions along a path, from the start."""
        positions = [self.initial]
        for direction in path:
            positions.append(self.jump(positions[-1], direction))
        return positions

    def with_jump(self, cell: Cell, length: int) -> Maze:
        """The maze with another number in one cell."""
        check_cell(self.board, cell, "the cell")
        if not 0 <= length <= (0 if cell == self.goal else MAX_JUMP):
            raise InputError(f"a jump must be from 0 to {MAX_JUMP:,}, and the goal holds 0")
        (row, column), grid = cell, self.grid
        changed = (*grid[row][:column], length, *grid[row][column + 1 :])
        return Maze(self.board, (*grid[:row], changed, *grid[row + 1 :]), self.start, self.goal)

    def with_start(self, cell: Cell) -> Maze:
        check_cell(self.board, cell, "the start")
        return replace(self, start=cell)

    def with_goal(self, cell: Cell, *, vacated: int = 1) -> Maze:
        """The maze with its goal elsewhere, and the number `vacated` where the goal was."""
        if cell == self.goal:
            return self
        return replace(self, goal=cell).with_jump(cell, 0).with_jump(self.goal, vacated)

    def with_board(self, board: Board) -> Maze:
        """The same numbers under other rules."""
        return Maze.of(self.grid, board=board, start=self.start, goal=self.goal)


@dataclass(frozen=True)
class Solution:
    path: list[Direction] | None  # One shortest solution.
    shortest_paths: int
    distances: list[list[int | None]]  # Row by row; None where the start does not lead.

    @property
    def moves(self) -> int | None:
        return None if self.path is None else len(self.path)

    @property
    def energy(self) -> int:
        return UNSOLVABLE if self.path is None else -len(self.path)


def check_cell(board: Board, cell: Cell, name: str) -> None:
    if cell not in board:
        fault = "is blocked" if cell in board.blocked else "is off the board"
        raise InputError(f"{name}, {excerpt(list(cell))[1:-1]}, {fault}")


EXAMPLE = Maze.of(
    [[2, 4, 4, 3, 1], [3, 2, 2, 2, 3], [2, 2, 2, 3, 3], [2, 3, 3, 3, 3], [2, 2, 4, 4, 0]]
)
