"""A maze as SVG, PNG or PDF."""

from __future__ import annotations

import io
from collections.abc import Sequence
from textwrap import wrap
from typing import TYPE_CHECKING

from gofai.drawing.exporting import PICTURE_FORMATS
from gofai.drawing.markup import INK, Markup, svg, svg_of, tag
from gofai.errors import InputError, excerpt
from gofai.maze.board import Board
from gofai.maze.maze import Maze
from gofai.maze.notation import MazeLike, as_maze
from gofai.maze.scene import MARGIN, Label, Line, Patch, Ring, Shape, extent, scene
from gofai.maze.solving import solve_plain
from gofai.maze.text import destination, rules, runs_together
from gofai.maze.tilings import Direction
from gofai.text import counted

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MAX_DRAWN_SIDE = 100
PIXELS = 56  # To the unit, in SVG.
INCHES = 0.7  # To the unit, on paper, while the maze fits a page.
DASHES = 0.1, 0.1
CAPTION_SIZE, CAPTION_LEADING = 0.2, 0.29


def picture(maze: MazeLike, format: str = "svg", *, solution: bool = False) -> bytes:
    """The content of a picture file: the maze, and below it the rules or the solution."""
    maze = as_maze(maze)
    if format not in PICTURE_FORMATS:
        raise InputError(f"a picture is svg, png or pdf, not {excerpt(format)}")
    if max(maze.board.rows, maze.board.columns) > MAX_DRAWN_SIDE:
        raise InputError(f"mazes are drawn with at most {MAX_DRAWN_SIDE} rows and columns")
    path = solve_plain(maze).path if solution else []
    words = (
        answer(maze.board, path)
        if solution
        else " ".join([f"Get from the ring to {destination(maze)}.", *rules(maze.board)])
    )
    width, height = extent(maze.board)
    size = max(1, width / 10)  # The caption grows with a maze that must shrink to fit a page.
    width = max(width, 3)
    caption = wrap(words, int(width / size / CAPTION_SIZE / 0.56))
    shapes = list(scene(maze, path or []))
    for line in caption:
        height += CAPTION_LEADING * size
        shapes.append(Label((width / 2, height + 0.05), line, CAPTION_SIZE * size))
    height += CAPTION_LEADING * size
    if format == "svg":
        return scene_svg(shapes, width, height).encode()
    return scene_file(shapes, width, height, format)


def answer(board: Board, path: Sequence[Direction] | None) -> str:
    if path is None:
        return "There is no solution."
    first = path[:200]  # Single letters are easier to follow in fives.
    shown = " ".join(wrap("".join(first), 5)) if runs_together(board) else ", ".join(first)
    shown += " ..." * (len(path) > len(first))
    return f"{counted(len(path), 'move')}: {shown}"


@svg_of.register
def maze_svg(maze: Maze) -> Markup | None:
    """The picture that a notebook shows, if the maze is small enough to draw."""
    is_drawable = max(maze.board.rows, maze.board.columns) <= MAX_DRAWN_SIDE
    return scene_svg(list(scene(maze)), *extent(maze.board)) if is_drawable else None


def scene_svg(shapes: Sequence[Shape], width: float, height: float) -> Markup:
    shift = f"translate({px(MARGIN)} {px(MARGIN)})"
    group = tag(
        "g", *map(element, shapes), transform=shift, text_anchor="middle", stroke_linecap="round"
    )
    return svg(px(width + 2 * MARGIN), px(height + 2 * MARGIN), group)


def px(units: float) -> float:
    return round(units * PIXELS, 1)


def element(shape: Shape) -> Markup:
    match shape:
        case Patch(corners, fill):
            return tag(
                "polygon", points=" ".join(f"{px(x)},{px(y)}" for x, y in corners), fill=fill
            )
        case Line(ends, colour, width, dashed):
            points = " ".join(f"{px(x)},{px(y)}" for x, y in ends)
            dashes = {"stroke_dasharray": " ".join(str(px(d)) for d in DASHES)} if dashed else {}
            return tag("polyline", points=points, stroke=colour, stroke_width=px(width), **dashes)
        case Ring((x, y), radius, width):
            return tag(
                "circle",
                cx=px(x),
                cy=px(y),
                r=px(radius),
                fill="none",
                stroke=INK,
                stroke_width=px(width),
            )
        case Label((x, y), text, size, colour, bold):
            weight = {"font_weight": "bold"} if bold else {}
            return tag(
                "text",
                text,
                x=px(x),
                y=px(y + 0.36 * size),
                font_size=px(size),
                fill=colour,
                **weight,
            )


def scene_file(shapes: Sequence[Shape], width: float, height: float, format: str) -> bytes:
    from matplotlib.figure import Figure

    scale = min(INCHES, 7.5 / (width + 2 * MARGIN), 10 / (height + 2 * MARGIN))
    figure = Figure(figsize=((width + 2 * MARGIN) * scale, (height + 2 * MARGIN) * scale))
    paint(figure, shapes, left=MARGIN * scale, top=MARGIN * scale, scale=scale)
    content = io.BytesIO()
    figure.savefig(content, format=format, dpi=max(150, 30 / scale))
    return content.getvalue()


def paint(
    figure: Figure, shapes: Sequence[Shape], *, left: float, top: float, scale: float
) -> None:
    """Draw with the scene's origin so many inches into the figure, at `scale` inches a unit."""
    from matplotlib.collections import LineCollection, PolyCollection
    from matplotlib.patches import Circle

    axes, points = sheet(figure, left, top, scale), 72 * scale
    patches = [shape for shape in shapes if isinstance(shape, Patch)]
    axes.add_collection(
        PolyCollection([p.corners for p in patches], facecolors=[p.fill for p in patches]),
        autolim=False,
    )
    lines = [shape for shape in shapes if isinstance(shape, Line)]
    strokes = LineCollection(
        [line.ends for line in lines],
        colors=[line.colour for line in lines],
        linewidths=[line.width * points for line in lines],
        linestyles=[
            (0, [d / line.width for d in DASHES]) if line.dashed else "solid" for line in lines
        ],
        capstyle="round",
    )
    axes.add_collection(strokes, autolim=False)
    for shape in shapes:
        match shape:
            case Ring(centre, radius, width):
                axes.add_patch(Circle(centre, radius, fill=False, color=INK, lw=width * points))
            case Label((x, y), text, size, colour, bold):
                weight = "bold" if bold else "normal"
                axes.text(
                    x,
                    y + 0.36 * size,
                    text,
                    size=size * points,
                    color=colour,
                    weight=weight,
                    ha="center",
                )


def sheet(figure: Figure, left: float, top: float, scale: float) -> Axes:
    """Invisible axes over the whole figure, in a scene's units."""
    width, height = figure.get_size_inches()
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set(
        xlim=(-left / scale, (width - left) / scale), ylim=((height - top) / scale, -top / scale)
    )
    axes.set_axis_off()
    return axes
