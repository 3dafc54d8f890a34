"""A printable book of puzzles: the rules with an example, easy to hard, and the answers."""

from __future__ import annotations

import io
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from textwrap import fill
from typing import TYPE_CHECKING, NamedTuple

from gofai.drawing import INK
from gofai.errors import InputError, excerpt
from gofai.maze.analysis import features
from gofai.maze.board import Board
from gofai.maze.maze import Maze
from gofai.maze.pictures import answer, paint
from gofai.maze.scene import BLOCKED, extent, scene
from gofai.maze.solving import solve
from gofai.maze.text import rules

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PAPERS = {"a4": (8.27, 11.69), "letter": (8.5, 11.0)}  # All measures here are in inches.
BORDER, HEADING, GUTTER = 0.75, 0.6, 0.4
GRADES = ("Easy", "Medium", "Hard")
MAX_TITLE = 80


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float


def wanted_length(board: Board, hardness: float) -> int:
    """A solution's length for a hardness from 0 to 1. More directions make for shorter ones."""
    share = (0.25 + 0.25 * hardness) * (4 / len(board.directions)) ** 0.5
    share *= 0.7 if board.torus else 1
    return max(2, round(min(share * len(board.cells), 20 + 25 * hardness)))


def difficulty(maze: Maze) -> tuple[int, int]:
    """The moves to find, and then the decisions to make from whichever end has fewer."""
    found = features(maze)
    return found.moves or 0, min(found.forward_decisions, found.backward_decisions)


@dataclass
class Page:
    figure: Figure
    width: float
    height: float

    def write(
        self, x: float, y: float, text: str, size: float, *, colour: str = INK, **style: str
    ) -> None:
        place = x / self.width, 1 - y / self.height
        self.figure.text(
            *place,
            text,
            size=size,
            color=colour,
            va="top",
            parse_math=False,
            linespacing=1.45,
            fontdict=style,
        )

    def draw(self, maze: Maze, box: Box, *, solved: bool) -> float:
        """Centre a maze at the top of a box. Return where its lower edge comes."""
        width, height = extent(maze.board)
        scale = min(box.width / width, box.height / height, 0.75)
        shapes = list(scene(maze, (solve(maze).path or []) if solved else []))
        paint(
            self.figure,
            shapes,
            left=box.left + (box.width - width * scale) / 2,
            top=box.top,
            scale=scale,
        )
        return box.top + height * scale

    def boxes(self, across: int, down: int) -> Iterator[Box]:
        width = (self.width - 2 * BORDER + GUTTER) / across
        height = (self.height - 2 * BORDER - HEADING + GUTTER / 2) / down
        for index in range(across * down):
            row, column = divmod(index, across)
            yield Box(
                BORDER + column * width,
                BORDER + HEADING + row * height,
                width - GUTTER,
                height - GUTTER / 2,
            )


def book(
    puzzles: Sequence[Maze], example: Maze, *, title: str = "Jumping Mazes", paper: str = "a4"
) -> bytes:
    """A PDF of the puzzles in order of difficulty. They share the rules of the example."""
    from matplotlib.backends.backend_pdf import PdfPages
    from matplotlib.figure import Figure

    check_cover(title, paper)
    pages: list[Page] = []

    def new_page(heading: str) -> Page:
        page = Page(Figure(figsize=PAPERS[paper]), *PAPERS[paper])
        pages.append(page)
        if heading:
            page.write(BORDER, BORDER - 0.1, heading, 20, weight="bold")
            footer = f"{title}  ·  {len(pages)}"
            page.write(page.width / 2, page.height - 0.55, footer, 9, colour=BLOCKED, ha="center")
        return page

    numbered = list(enumerate(sorted(puzzles, key=difficulty), 1))
    widest = max((extent(maze.board)[0] for maze in puzzles), default=0)
    cover(new_page(""), title, example, len(puzzles))
    for level, grade in enumerate(GRADES):
        graded = [
            entry for entry in numbered if (entry[0] - 1) * len(GRADES) // len(numbered) == level
        ]
        lay_out(
            graded,
            (2, 2) if widest <= 8 else (1, 2) if widest <= 11 else (1, 1),
            new_page,
            grade,
            solved=False,
        )
    lay_out(
        numbered,
        (2, 3) if widest <= 8 else (2, 2) if widest <= 11 else (1, 1),
        new_page,
        "Answers",
        solved=True,
    )
    content = io.BytesIO()
    with PdfPages(content, metadata={"Title": title, "CreationDate": None}) as pdf:
        for page in pages:
            pdf.savefig(page.figure)
    return content.getvalue()


def check_cover(title: str, paper: str) -> None:
    if paper not in PAPERS:
        raise InputError(f"the paper is a4 or letter, not {excerpt(paper)}")
    if len(title) > MAX_TITLE:
        raise InputError(f"a title has at most {MAX_TITLE} characters")


def cover(page: Page, title: str, example: Maze, count: int) -> None:
    middle, inner = page.width / 2, page.width - 2 * BORDER
    page.write(
        middle,
        1.1,
        fill(title, 42),
        min(38, 780 / min(42, len(title) + 1)),
        weight="bold",
        ha="center",
    )
    contents = (
        f"{count} puzzle{'s' * (count != 1)}, from easy to hard, with the answers at the back"
    )
    page.write(middle, 2.0, contents, 12, colour=BLOCKED, ha="center")
    page.write(middle, 2.7, "Name  " + "_" * 40, 12, ha="center")
    page.write(BORDER, 3.5, "How to play", 15, weight="bold")
    sentences = [
        "Start on the ringed number and land on G, in as few jumps as you can.",
        *rules(example.board),
    ]
    bullets = "\n".join(
        fill(text, 84, initial_indent="•  ", subsequent_indent="    ") for text in sentences
    )
    page.write(BORDER, 3.9, bullets, 11)
    top = 4.3 + 0.225 * (bullets.count("\n") + 1)
    page.write(BORDER, top, "An example", 15, weight="bold")
    for half, solved in enumerate((False, True)):
        box = Box(BORDER + half * (inner + GUTTER) / 2, top + 0.5, (inner - GUTTER) / 2, 3.0)
        bottom = page.draw(example, box, solved=solved)
    key = "In an answer, the small numbers count the jumps, and the arrows show the way. "
    key += "U is up, D down, L left and R right. "
    key += f"Here there are {answer(example.board, solve(example).path)}."
    page.write(BORDER, bottom + 0.3, fill(key, 84), 11)


def lay_out(
    entries: Sequence[tuple[int, Maze]],
    grid: tuple[int, int],
    new_page: Callable[[str], Page],
    heading: str,
    *,
    solved: bool,
) -> None:
    across, down = grid
    for first in range(0, len(entries), across * down):
        page = new_page(heading)
        for (number, maze), box in zip(entries[first:], page.boxes(across, down), strict=False):
            entry(page, box, number, maze, solved=solved)


def entry(page: Page, box: Box, number: int, maze: Maze, *, solved: bool) -> None:
    """A puzzle with a line to write on, or its answer with the path spelled out."""
    middle, path = box.left + box.width / 2, solve(maze).path
    page.write(middle, box.top, f"Puzzle {number}", 12, weight="bold", ha="center")
    if solved:
        caption = fill(answer(maze.board, path), int(box.width * 16))
    else:
        line = "_" * int(box.width * 15)
        caption = f"It can be done in {len(path or [])} moves.\n\n{line}\n\n{line}"
    room = box.height - 0.45 - (0.16 if solved else 0.18) * (caption.count("\n") + 1)
    bottom = page.draw(maze, Box(box.left, box.top + 0.3, box.width, room), solved=solved)
    page.write(middle, bottom + 0.12, caption, 8 if solved else 9, colour=BLOCKED, ha="center")
