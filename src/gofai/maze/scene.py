"""What a picture of a maze consists of, in the board's own units. `pictures` puts it on paper."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from math import dist
from typing import TypeAlias

from gofai.drawing.markup import BLUE, GREY, INK, PAPER
from gofai.maze.board import Board
from gofai.maze.maze import Maze
from gofai.maze.text import cell_text
from gofai.maze.tilings import Cell, Direction, Point

# Pale enough to write on, and distinct in a black and white copy.
START, GOAL, ON_PATH, BLOCKED = "#c7ecdf", "#fbd98a", "#e3f0f9", "#52606d"
EXIT = "#fdf0cf"
MARGIN = 0.15


@dataclass(frozen=True)
class Patch:
    corners: Sequence[Point]
    fill: str


@dataclass(frozen=True)
class Line:
    ends: Sequence[Point]
    colour: str
    width: float
    dashed: bool = False


@dataclass(frozen=True)
class Ring:
    centre: Point
    radius: float
    width: float


@dataclass(frozen=True)
class Label:
    centre: Point
    text: str
    size: float
    colour: str = INK
    bold: bool = False


Shape: TypeAlias = Patch | Line | Ring | Label


def extent(board: Board) -> tuple[float, float]:
    """The width and height of a board, which begins at the origin."""
    last = product(range(board.rows)[-2:], range(board.columns)[-2:])
    xs, ys = zip(*(point for cell in last for point in board.polygon(cell)), strict=True)
    return max(xs), max(ys)


def scene(maze: Maze, path: Sequence[Direction] = ()) -> Iterator[Shape]:
    """The shapes from back to front. A path's cells show their turn, and point the way on."""
    board, route = maze.board, [position.cell for position in maze.follow(path)]
    fills = dict.fromkeys(route, ON_PATH) | dict.fromkeys(board.blocked, BLOCKED)
    fills |= {maze.start: START} | dict.fromkeys(maze.goals, GOAL)
    fills |= dict.fromkeys(board.exits - {route[-1]}, EXIT)
    for cell in board.tiles:
        yield Patch(board.polygon(cell), fills.get(cell, PAPER))
    yield from lines(board)
    yield Ring(board.shape.centre(maze.start), 0.33, 0.03)
    turns: dict[Cell, list[str]] = {}
    for turn, (cell, direction) in enumerate(zip(route, path, strict=False), 1):
        turns.setdefault(cell, []).append(str(turn))
        yield arrowhead(board, cell, direction)
    for cell in board.cells:
        yield from labels(maze, cell, ",".join(turns.get(cell, [])))


def labels(maze: Maze, cell: Cell, turns: str) -> Iterator[Label]:
    (x, y), text = maze.board.shape.centre(cell), cell_text(maze, cell)
    if turns:
        yield Label((x, y - 0.1), text, min(0.34, 0.8 / len(text)))
        yield Label((x, y + 0.17), turns, min(0.22, 0.95 / len(turns)), BLUE, bold=True)
    elif cell in maze.board.exits:
        yield Label((x, y), text, 0.3)
    else:
        yield Label((x, y), text, min(0.46, 0.8 / len(text)), bold=cell == maze.goal)


def lines(board: Board) -> Iterator[Line]:
    """Sides, the rim, which is dashed where a torus joins up, and walls."""
    outlines = map(board.shape.corners, (tile for tile in board.tiles if tile not in board.exits))
    sides = Counter(tuple(sorted(side)) for ring in outlines for side in pairwise([*ring, ring[0]]))
    for side, cells in sides.most_common():
        ends = [board.shape.point(corner) for corner in side]
        if cells == 2:
            yield Line(ends, GREY, 0.02)
        else:
            yield Line(ends, INK, 0.025 if board.torus else 0.04, dashed=board.torus)
    for ends in board.wall_lines():
        yield Line(ends, INK, 0.13)


def arrowhead(board: Board, cell: Cell, direction: Direction) -> Patch:
    """Two steps give a direction's true line, also where the first one zigzags."""
    shape = board.shape
    second = shape.ahead(shape.ahead(cell, direction), direction)
    (x, y), far = shape.centre(cell), shape.centre(second)
    dx, dy = (far[0] - x) / dist((x, y), far), (far[1] - y) / dist((x, y), far)
    outline = (0.49, 0.0), (0.3, 0.085), (0.355, 0.0), (0.3, -0.085)  # Along the line, and across.
    return Patch([(x + on * dx - off * dy, y + on * dy + off * dx) for on, off in outline], BLUE)
