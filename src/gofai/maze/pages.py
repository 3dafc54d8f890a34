"""Pages to write and draw mazes on, and a PDF of them. All measures are in inches."""

from __future__ import annotations

import io
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from gofai.drawing.markup import INK
from gofai.maze.maze import Maze
from gofai.maze.pictures import paint
from gofai.maze.scene import extent, scene
from gofai.maze.solving import solve_plain

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PAPERS = {"a4": (8.27, 11.69), "letter": (8.5, 11.0)}
BORDER, HEADING, GUTTER = 0.75, 0.6, 0.4
SOFT = "#52606d"  # For the small print.


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float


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
        shapes = list(scene(maze, (solve_plain(maze).path or []) if solved else []))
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


@dataclass
class Document:
    title: str
    paper: str
    pages: list[Page] = field(default_factory=list)

    def new_page(self, heading: str | None = None) -> Page:
        """A page with a heading has a footer too."""
        from matplotlib.figure import Figure

        page = Page(Figure(figsize=PAPERS[self.paper]), *PAPERS[self.paper])
        self.pages.append(page)
        if heading:
            page.write(BORDER, BORDER - 0.1, heading, 20, weight="bold")
            footer = f"{self.title}  ·  {len(self.pages)}"
            page.write(page.width / 2, page.height - 0.55, footer, 9, colour=SOFT, ha="center")
        return page

    def pdf(self) -> bytes:
        from matplotlib.backends.backend_pdf import PdfPages

        content = io.BytesIO()
        with PdfPages(content, metadata={"Title": self.title, "CreationDate": None}) as pdf:
            for page in self.pages:
                pdf.savefig(page.figure)
        return content.getvalue()


def unprintable(text: str) -> str:
    """The characters that the pages' font, in bold, has no glyph for."""
    from matplotlib.font_manager import FontProperties, findfont, get_font

    glyphs = get_font(findfont(FontProperties(weight="bold"))).get_charmap()
    return "".join(dict.fromkeys(c for c in text if ord(c) not in glyphs and not c.isspace()))
