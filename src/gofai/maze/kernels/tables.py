"""A board's jumps as arrays, for the kernels."""

from collections.abc import Callable
from itertools import product
from typing import Any, NamedTuple, TypeAlias, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from gofai.compiling import kernel
from gofai.maze.board import Board
from gofai.maze.maze import Maze
from gofai.maze.tilings import Cell, opposite

F = TypeVar("F", bound=Callable[..., Any])
Array: TypeAlias = NDArray[Any]

NONE = -1


def inlined(function: F) -> F:
    """Make a kernel that is copied into its callers, where a call would cost more than its work."""
    return cast(F, kernel(function, forceinline=True))


class Table(NamedTuple):
    """`Board.jumps` for all cells. A set of directions is a bit mask.

    The first positions are the cells themselves, with nothing barred.
    """

    to: Array  # [cell, length, slot]: the position that a jump lands on, and NONE after the last.
    by: Array  # [cell, length, slot]: the directions of that jump.
    cell: Array  # [position]
    barred: Array  # [position]
    opposite: Array  # [direction]: the bit of the opposite one.


def number(board: Board, cell: Cell) -> int:
    """Return a cell's index in row-major order."""
    return cell[0] * board.columns + cell[1]


def flat(maze: Maze) -> Array:
    """Turn a maze's grid into one array, row after row."""
    return np.array(maze.grid, np.int32).ravel()


def unflat(board: Board, jumps: Array, start: int, goal: int) -> Maze:
    """Make the maze of a flat array of jumps."""
    grid = tuple(map(tuple, jumps.reshape(board.rows, board.columns).tolist()))
    return Maze(board, grid, divmod(start, board.columns), divmod(goal, board.columns))


def table_of_all_lengths(board: Board) -> Table:
    """Tabulate where a jump of every possible length lands, from every cell."""
    lengths = np.arange(max(board.rows, board.columns), dtype=np.int32)
    return jump_table(board, np.tile(lengths, (board.rows * board.columns, 1)))


def bitboards(table: Table) -> Array:
    """Tabulate the cells where each [cell, length] lands, as a 128-bit set in two words.

    The result is empty for a board of more cells, or one that bars U-turns.
    """
    if len(table.cell) > 128 or table.barred.any():
        return np.zeros((0, 0, 2), np.uint64)
    is_landed_on = (table.to[..., None] == np.arange(128)).any(axis=2)
    return np.packbits(is_landed_on, axis=-1, bitorder="little").view("<u8")


def jump_table(board: Board, lengths: Array) -> Table:
    """Tabulate the jumps of the given lengths: entry `[cell, i]` is for `lengths[cell, i]`."""
    names = board.directions
    opposites = np.array([1 << names.index(opposite(name)) for name in names], np.int32)
    to = np.stack([landings(steps(board, name), lengths) for name in names], axis=-1)
    by = merge(to)
    cells, bars = len(lengths), np.zeros(1, np.int32)
    if board.no_u_turn:
        masks = np.flatnonzero(
            np.bincount(by.ravel(), minlength=1) | (np.arange(by.max() + 1) == 0)
        )
        bars = ((masks[:, None] >> np.arange(len(names)) & 1) @ opposites).astype(np.int32)
        to += cells * np.searchsorted(masks, by).astype(np.int32)
    every = np.arange(cells, dtype=np.int32)
    return Table(to, by, np.tile(every, len(bars)), np.repeat(bars, cells), opposites)


def steps(board: Board, direction: str) -> Array:
    """Compute `Board.step` for every cell at once. Near a wall, the board itself is asked."""
    rows, columns = np.indices((board.rows, board.columns)).reshape(2, -1)
    kinds = board.shape.kind(cast(Cell, (rows, columns)))
    down, right = np.array(board.shape.steps(direction))[kinds].T
    rows, columns = rows + down, columns + right
    if board.torus:
        rows, columns = rows % board.rows, columns % board.columns
    inside = (rows >= 0) & (rows < board.rows) & (columns >= 0) & (columns < board.columns)
    ahead = np.where(inside, rows * board.columns + columns, NONE).astype(np.int32)
    closed = [number(board, cell) for cell in board.blocked | board.outside]
    ahead[np.isin(ahead, closed)] = ahead[closed] = NONE
    ahead[[number(board, cell) for cell in board.exits]] = NONE
    for cell in near_walls(board):
        if cell in board and board.step(cell, direction) is None:
            ahead[number(board, cell)] = NONE
    return ahead


def near_walls(board: Board) -> set[Cell]:
    """Return the cells from which a wall might block a step, including a diagonal one."""
    around = list(product(range(-1, 2), range(-2, 3))) if board.queen else [(0, 0)]
    beside = {cell for wall in board.walls for cell in wall}
    return {board.wrap((r + down, c + right)) for r, c in beside for down, right in around}


@kernel
def landings(ahead: Array, lengths: Array) -> Array:
    """Compute `Board.land` in one direction for all cells, following each line of cells once."""
    ends = np.full(lengths.shape, NONE, np.int32)
    run = np.empty(len(ahead), np.int32)
    follows, walked = np.zeros(len(ahead), np.bool_), np.zeros(len(ahead), np.bool_)
    for cell in ahead:
        if cell != NONE:
            follows[cell] = True
    for is_loop in (False, True):  # What is left, once the runs with a first cell are walked.
        for first in range(len(ahead)):
            size, cell = 0, first
            while cell != NONE and not walked[cell] and (is_loop or not follows[first]):
                run[size], walked[cell] = cell, True
                size, cell = size + 1, ahead[cell]
            for place in range(size):
                for index in range(lengths.shape[1]):
                    end = place + lengths[run[place], index]
                    if (is_loop or end < size) and end % size != place:
                        ends[run[place], index] = run[end % size]
    return ends


@kernel
def merge(to: Array) -> Array:
    """Drop duplicate landings from `to`, in place. Return a mask of the directions to each."""
    by = np.zeros(to.shape, np.int32)
    for cell in range(to.shape[0]):
        for index in range(to.shape[1]):
            for direction in range(to.shape[2]):
                end, slot = to[cell, index, direction], 0
                to[cell, index, direction] = NONE
                if end != NONE:
                    while to[cell, index, slot] != NONE and to[cell, index, slot] != end:
                        slot += 1
                    to[cell, index, slot] = end
                    by[cell, index, slot] |= 1 << direction
    return by


@inlined
def jump(table: Table, position: int, length: int, slot: int) -> int:
    """Return where a jump lands, or NONE if there is no such jump or it is barred."""
    cell = table.cell[position]
    is_legal = table.by[cell, length, slot] & ~table.barred[position]
    return table.to[cell, length, slot] if is_legal else NONE
