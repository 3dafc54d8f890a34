"""Move a maze's numbers to a board with another size, tiling, rules or obstacles."""

from collections.abc import Set
from dataclasses import replace
from itertools import product
from random import Random
from typing import Literal, TypeVar

from pydantic import Field

from gofai.errors import InputError
from gofai.lab.api.maze.scenes import MAX_SIDE, read
from gofai.lab.work import Job, Query, Seed, Text, operation
from gofai.maze import Board, Maze, maze_to_text
from gofai.maze.board import Wall, wall
from gofai.maze.obstacles import open_sides
from gofai.maze.tilings import Cell

Obstacle = TypeVar("Obstacle", Cell, Wall)


class Varied(Query):
    """A request for another board. A size, tiling or count that is left out stays as it is."""

    text: Text
    rows: int | None = Field(None, ge=1, le=MAX_SIDE)
    columns: int | None = Field(None, ge=1, le=MAX_SIDE)
    tiling: Literal["square", "hex", "triangle"] | None = None
    torus: bool = False
    queen: bool = False
    no_u_turn: bool = False
    walls: int | None = Field(None, ge=0, le=10_000)
    blocked: int | None = Field(None, ge=0, le=10_000)
    seed: Seed = 0


@operation("maze/rules")
def vary(query: Varied, job: Job) -> str:
    """Move the numbers to another board. New cells hold 1; a lost start or goal moves inside."""
    maze, rng = read(query.text), Random(query.seed)
    old = maze.board
    shape = query.model_dump(exclude={"text", "walls", "blocked", "seed"}, exclude_none=True)
    resized = any(
        shape.get(side, n) != n for side, n in [("rows", old.rows), ("columns", old.columns)]
    )
    if resized and (old.outside or old.exits):
        raise InputError("a maze with an outline or exits changes its size only in its text")
    board = replace(old, **shape, walls=frozenset(), blocked=frozenset())
    start, goal = (nearest(board, cell) for cell in (maze.start, maze.goal))
    sides = {wall(*side) for side in open_sides(board)}
    board = replace(
        board,
        walls=with_count(old.walls, query.walls, sides, rng),
        blocked=with_count(
            old.blocked, query.blocked, set(board.cells) - {start, goal, *board.exits}, rng
        ),
    )
    grid = [[1] * board.columns for _ in range(board.rows)]
    for row, column in product(range(board.rows), range(board.columns)):
        if (row, column) in old and (row, column) != maze.goal:
            grid[row][column] = maze[row, column]
    return maze_to_text(Maze.of(grid, board=board, start=start, goal=goal))


def nearest(board: Board, cell: Cell) -> Cell:
    """Return the cell, moved inside the board if it lies outside."""
    return min(cell[0], board.rows - 1), min(cell[1], board.columns - 1)


def with_count(
    present: Set[Obstacle], count: int | None, places: Set[Obstacle], rng: Random
) -> frozenset[Obstacle]:
    """Keep the obstacles that are in `places`, and randomly add or remove some to reach `count`."""
    kept: list[Obstacle] = sorted(present & places)
    free: list[Obstacle] = sorted(places - present)
    if count is None or count == len(present):
        return frozenset(kept)
    if count > len(places):
        raise InputError(f"this board has room for {len(places):,} of those, not {count:,}")
    rng.shuffle(kept)
    rng.shuffle(free)
    return frozenset((kept + free)[:count])
