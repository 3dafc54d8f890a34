"""Scatter walls and blocked tiles on a board, so that it stays connected."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random

from gofai.errors import InputError
from gofai.maze.board import Board, BoardLike, Wall, as_board, wall
from gofai.maze.tilings import Cell
from gofai.seeding import seeded


def with_obstacles(board: BoardLike, *, walls: int = 0, blocked: int = 0, seed: int = 0) -> Board:
    """Add walls and blocked tiles at random. The board's first and last cells stay open.

    >>> board = with_obstacles(Board(5, 5), walls=4, blocked=2)
    >>> len(board.walls), len(board.steps_from((0, 0)))
    (4, 23)
    """
    board = as_board(board)
    if min(walls, blocked) < 0:
        raise InputError("the number of walls or blocked tiles cannot be negative")
    if not walls and not blocked:
        return board
    rng = seeded(seed)
    tree = spanning_tree(board, rng)
    tiles = prune(tree, blocked, {board.cells[0], board.cells[-1], *board.exits}, rng)
    board = replace(board, blocked=board.blocked | tiles)
    spare = sorted(
        {wall(cell, other) for cell, other in open_sides(board) if other not in tree[cell]}
    )
    if len(spare) < walls:
        raise InputError(f"this board has room for {len(spare):,} walls, not {walls:,}")
    return replace(board, walls=board.walls.union(rng.sample(spare, walls)))


def open_sides(board: Board) -> Iterable[Wall]:
    """Yield each pair of neighbouring cells with no wall between them, in both orders."""
    steps = ((cell, board.step(cell, way)) for cell in board.cells for way in board.shape.rook)
    return ((cell, other) for cell, other in steps if other)


def spanning_tree(board: Board, rng: Random) -> dict[Cell, set[Cell]]:
    """Grow a random spanning tree. Obstacles that leave it whole cannot split the board."""
    root = next((cell for cell in board.cells if cell not in board.exits), board.cells[0])
    tree: dict[Cell, set[Cell]] = {root: set()}
    edge = [(root, way) for way in board.shape.rook]
    while edge:
        cell, way = edge.pop(rng.randrange(len(edge)))
        if (other := board.step(cell, way)) and other not in tree:
            tree[other] = {cell}
            tree[cell].add(other)
            edge += [(other, onward) for onward in board.shape.rook]
    return {cell: tree.get(cell, set()) for cell in board.cells}


def prune(tree: dict[Cell, set[Cell]], count: int, kept: set[Cell], rng: Random) -> set[Cell]:
    """Remove `count` random leaves from the tree, but none in `kept`, and return them."""
    leaves = [cell for cell in tree if len(tree[cell]) <= 1 and cell not in kept]
    taken: set[Cell] = set()
    while len(taken) < count:
        if not leaves:
            raise InputError(
                f"this board has room for about {len(taken):,} blocked tiles, not {count:,}"
            )
        leaf = leaves.pop(rng.randrange(len(leaves)))
        taken.add(leaf)
        for parent in tree.pop(leaf):
            tree[parent].remove(leaf)
            if len(tree[parent]) == 1 and parent not in kept:
                leaves.append(parent)
    return taken
