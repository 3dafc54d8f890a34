"""Draw a maze as a figure. The side of a square cell is `UNIT` pixels."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise, product
from math import dist
from textwrap import wrap

from gofai.drawing import markup
from gofai.drawing.exporting import PICTURE_FORMATS, converted
from gofai.drawing.markup import BLUE, GREY, INK, Markup, Svg, label, line, svg, svg_of, tag
from gofai.errors import InputError, excerpt
from gofai.maze.board import Board
from gofai.maze.maze import Maze
from gofai.maze.notation import MazeLike, as_maze
from gofai.maze.solving import solve_plain
from gofai.maze.text import cell_text, destination, rules, runs_together
from gofai.maze.tilings import Cell, Direction, Point
from gofai.text import counted

MAX_DRAWN_SIDE = 100
UNIT = 56
# Pale enough to write on, and distinct in a black and white copy.
START, GOAL, ON_PATH, EXIT = markup.PALE_GREEN, markup.GOLD, markup.FAINT_BLUE, "#fdf0cf"


def picture(maze: MazeLike, format: str = "svg", *, solution: bool = False) -> bytes:
    """Make the content of a picture file: the maze, and below it the rules or the solution."""
    maze = as_maze(maze)
    if format not in PICTURE_FORMATS:
        raise InputError(f"a picture is svg, png or pdf, not {excerpt(format)}")
    path = solve_plain(maze).path if solution else []
    task = " ".join([f"Get from the ring to {destination(maze)}.", *rules(maze.board)])
    caption = answer(maze.board, path) if solution else task
    return converted(maze_svg(maze, path or [], caption=[caption]), format)


def answer(board: Board, path: Sequence[Direction] | None) -> str:
    """Write a solution as a caption: the number of moves, and their directions."""
    if path is None:
        return "There is no solution."
    first = path[:200]  # Single letters are easier to follow in fives.
    shown = " ".join(wrap("".join(first), 5)) if runs_together(board) else ", ".join(first)
    shown += " ..." * (len(path) > len(first))
    return f"{counted(len(path), 'move')}: {shown}"


@svg_of.register(Maze)
def maze_svg(
    maze: Maze,
    path: Sequence[Direction] = (),
    *,
    distances: Mapping[Cell, object] | None = None,
    caption: Sequence[str] = (),
) -> Svg:
    """Draw a maze. Under its number, a cell shows its distance, or else its turns on the path."""
    board = maze.board
    markup.check_size(max(board.rows, board.columns), MAX_DRAWN_SIDE, "rows and columns")
    route = [position.cell for position in maze.follow(path)]
    fills = dict.fromkeys(route, ON_PATH) | dict.fromkeys(board.blocked, markup.SOFT)
    fills |= {maze.start: START} | dict.fromkeys(maze.goals, GOAL)
    fills |= dict.fromkeys(board.exits - {route[-1]}, EXIT)
    notes: dict[Cell, str] = {}
    for turn, cell in enumerate(route[:-1], 1):
        notes[cell] = f"{notes[cell]},{turn}" if cell in notes else str(turn)
    if distances is not None:
        notes = {cell: str(far) for cell, far in distances.items() if far is not None}
    tiles = [
        tag(
            "g",
            polygon(board.polygon(cell), fills.get(cell, markup.PAPER)),
            None if cell in board.blocked else numbers(maze, cell, notes.get(cell, "")),
            data_id=f"{cell[0]},{cell[1]}",
        )
        for cell in board.tiles
    ]
    start = pixel(board.shape.centre(maze.start))
    ring = tag(
        "circle",
        cx=start.real,
        cy=start.imag,
        r=0.36 * UNIT,
        fill="none",
        stroke=INK,
        stroke_width=1.7,
    )
    heads = (polygon(arrowhead(board, *jump), BLUE) for jump in zip(route, path, strict=False))
    above = tag("g", *lines(board), ring, *heads, stroke_linecap="round", pointer_events="none")
    width, height = extent(board)
    return svg(width * UNIT, height * UNIT, *tiles, above, caption=caption)


def extent(board: Board) -> tuple[float, float]:
    """Measure the width and height of a board, which begins at the origin."""
    last = product(range(board.rows)[-2:], range(board.columns)[-2:])
    xs, ys = zip(*(point for cell in last for point in board.polygon(cell)), strict=True)
    return max(xs), max(ys)


def pixel(point: Point) -> complex:
    """Scale a point from board units to pixels, as the complex number x + yj."""
    return complex(*point) * UNIT


def polygon(corners: Sequence[Point], fill: str) -> Markup:
    """Draw a filled SVG polygon, whose corners are in board units."""
    return tag("polygon", points=markup.coordinates(map(pixel, corners)), fill=fill)


def numbers(maze: Maze, cell: Cell, note: str) -> Markup:
    """Draw a cell's number or letter as SVG, above a smaller note if it has one."""
    at, text = pixel(maze.board.shape.centre(cell)), cell_text(maze, cell)
    if note:
        jump = label(text, at - 0.1j * UNIT, UNIT * min(0.34, 0.8 / len(text)))
        size = UNIT * min(0.22, 0.95 / len(note))
        return Markup(jump + label(note, at + 0.19j * UNIT, size, fill=BLUE, font_weight="bold"))
    size = UNIT * min(0.3 if cell in maze.board.exits else 0.46, 0.8 / len(text))
    return label(text, at, size, font_weight="bold" if cell == maze.goal else None)


def lines(board: Board) -> Iterator[Markup]:
    """Yield SVG lines for the cells' sides, the border (dashed on a torus) and the walls."""
    outlines = map(board.shape.corners, (tile for tile in board.tiles if tile not in board.exits))
    sides = Counter(tuple(sorted(side)) for ring in outlines for side in pairwise([*ring, ring[0]]))
    rim = {"stroke_width": 1.4, "stroke_dasharray": "5.6"} if board.torus else {"stroke_width": 2.2}
    for side, cells in sides.most_common():
        ends = [pixel(board.shape.point(corner)) for corner in side]
        yield line(ends, stroke=GREY, stroke_width=1.1) if cells == 2 else line(ends, **rim)
    for wall in board.wall_lines():
        yield line(map(pixel, wall), stroke_width=7)


def arrowhead(board: Board, cell: Cell, direction: Direction) -> list[Point]:
    """Return the outline of an arrowhead that points out of a cell in a direction.

    It aims at the cell two steps ahead, since on some tilings single steps zigzag.
    """
    shape = board.shape
    second = shape.ahead(shape.ahead(cell, direction), direction)
    (x, y), far = shape.centre(cell), shape.centre(second)
    dx, dy = (far[0] - x) / dist((x, y), far), (far[1] - y) / dist((x, y), far)
    outline = (0.49, 0.0), (0.3, 0.085), (0.355, 0.0), (0.3, -0.085)  # Along the line, and across.
    return [(x + on * dx - off * dy, y + on * dy + off * dx) for on, off in outline]
