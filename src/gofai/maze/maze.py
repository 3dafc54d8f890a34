"""A maze is a board with a number in each cell, a start and a goal."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any, TypeAlias

from gofai.drawing.markup import Drawn
from gofai.errors import InputError, excerpt
from gofai.maze.board import Board, Position, as_board, as_cell
from gofai.maze.tilings import Cell, Direction

MAX_JUMP = 999_999
UNSOLVABLE = 1_000_000  # The assignment's energy for a maze with no solution.

Grid: TypeAlias = tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class Maze(Drawn):
    """A maze: from a cell that holds k, jump exactly k cells in a line. The goal holds 0.

    The exits of a board end the game too. If it has no other goal, `goal` is the first exit.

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
        """Make a maze from its rows, and check it. By default it goes from corner to corner."""
        grid = as_grid(rows)
        board = as_board(board or (len(grid), len(grid[0]) if grid else 0))
        start, last = as_cell(start), (board.rows - 1, board.columns - 1)
        goal = min(board.exits, default=last) if goal is None else as_cell(goal)
        if [len(row) for row in grid] != [board.columns] * board.rows:
            raise InputError(f"the grid must have {board.rows} rows of {board.columns} numbers")
        if not all(min(row) >= 0 and max(row) <= MAX_JUMP for row in grid):
            raise InputError(f"a jump must be from 0 to {MAX_JUMP:,}")
        check_start(board, start)
        check_cell(board, goal, "the goal")
        for row, column in (goal, *board.blocked, *board.outside, *board.exits):
            grid[row][column] = 0
        goal = min(board.exits) if goal in board.exits else goal
        return cls(board, tuple(map(tuple, grid)), start, goal)

    def __getitem__(self, cell: Cell) -> int:
        return self.grid[cell[0]][cell[1]]

    @property
    def initial(self) -> Position:
        """The player's position before the first jump."""
        return Position(self.start)

    @property
    def goals(self) -> frozenset[Cell]:
        """The cells that end the game."""
        return self.board.exits | {self.goal}

    def moves(self, position: Position) -> dict[Direction, Position]:
        """Return the legal jumps from a position, each under the first direction that allows it."""
        return self.board.moves(position, self[position.cell]).copy()

    def jump(self, position: Position, direction: Direction) -> Position:
        """Return the position after one jump. Refuse an illegal one, with the reason."""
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
        """Return the positions along a path, from the start."""
        positions = [self.initial]
        for direction in path:
            positions.append(self.jump(positions[-1], direction))
        return positions

    def with_jump(self, cell: Cell, length: int) -> Maze:
        """Return the maze with another number in one cell."""
        check_cell(self.board, cell, "the cell")
        if not 0 <= length <= (0 if cell == self.goal or cell in self.board.exits else MAX_JUMP):
            raise InputError(f"a jump must be from 0 to {MAX_JUMP:,}, and the goal holds 0")
        (row, column), grid = cell, self.grid
        changed = (*grid[row][:column], length, *grid[row][column + 1 :])
        return Maze(self.board, (*grid[:row], changed, *grid[row + 1 :]), self.start, self.goal)

    def with_start(self, cell: Cell) -> Maze:
        check_start(self.board, cell)
        return replace(self, start=cell)

    def with_goal(self, cell: Cell, *, vacated: int = 1) -> Maze:
        """Return the maze with its goal moved, and the number `vacated` where it was."""
        if cell == self.goal:
            return self
        exits = self.board.exits
        moved = replace(self, goal=min(exits) if cell in exits else cell).with_jump(cell, 0)
        return moved if self.goal in exits else moved.with_jump(self.goal, vacated)

    def with_board(self, board: Board) -> Maze:
        """Return the same numbers under other rules."""
        return Maze.of(self.grid, board=board, start=self.start, goal=self.goal)


@dataclass(frozen=True)
class Solution:
    """The result of a breadth-first search of a whole maze."""

    path: list[Direction] | None  # One shortest solution.
    shortest_paths: int
    distances: list[list[int | None]]  # Row by row; None where the start does not lead.

    @property
    def moves(self) -> int | None:
        """The length of a shortest solution, or None if there is none."""
        return None if self.path is None else len(self.path)

    @property
    def energy(self) -> int:
        """Minus the length of a shortest solution, or UNSOLVABLE."""
        return UNSOLVABLE if self.path is None else -len(self.path)


def as_grid(rows: Any) -> list[list[int]]:
    """Convert lists, tuples or an array of whole numbers to lists of ints."""
    try:
        grid = [list(row) for row in rows]
    except TypeError:
        raise TypeError(f"a maze is a Maze, rows of numbers or text, not {excerpt(rows)}") from None
    return [row if set(map(type, row)) == {int} else list(map(as_jump, row)) for row in grid]


def as_jump(number: Any) -> int:
    """Convert a whole number to an int, or raise `InputError`."""
    is_number = isinstance(number, Real) and not isinstance(number, bool)
    if not is_number or number % 1:
        raise InputError(f"a row of a maze must hold whole numbers, not {excerpt(number)}")
    return int(number)


def only_zero(grid: Sequence[Sequence[int]], board: Board) -> Cell | None:
    """Return the one cell that holds 0, or None if there are more, none, or any exits."""
    zeros = [(r, c) for r, row in enumerate(grid) if 0 in row for c, k in enumerate(row) if k == 0]
    zeros = [cell for cell in zeros if cell in board]
    return zeros[0] if len(zeros) == 1 and not board.exits else None


def check_start(board: Board, cell: Cell) -> None:
    """Refuse a start that is off the board, blocked or an exit."""
    check_cell(board, cell, "the start")
    if cell in board.exits:
        raise InputError("the start cannot be an exit")


def check_cell(board: Board, cell: Cell, name: str) -> None:
    """Refuse a cell that is blocked or off the board, calling it `name` in the error."""
    if cell not in board:
        fault = "is blocked" if cell in board.blocked else "is off the board"
        raise InputError(f"{name}, {excerpt(list(cell))[1:-1]}, {fault}")


EXAMPLE = Maze.of(
    [[2, 4, 4, 3, 1], [3, 2, 2, 2, 3], [2, 2, 2, 3, 3], [2, 3, 3, 3, 3], [2, 2, 4, 4, 0]]
)
