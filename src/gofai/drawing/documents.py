"""Documents: a list of blocks as a PDF or a self-contained HTML file. Text is never read as markup.

>>> blocks = [Heading("Quiz 1"), Together([Paragraph("Is 1 < 2?"), Space(2)])]
>>> b"Is 1 &lt; 2?" in document_bytes(blocks, "html", title="Quiz 1")
True
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from gofai.drawing.exporting import svg_size, typeset
from gofai.drawing.markup import Markup, tag
from gofai.errors import InputError, excerpt
from gofai.files import extension
from gofai.text import FilePath

HERE = Path(__file__).parent
PAPERS = {"a4": "a4", "letter": "us-letter"}  # Our names and Typst's.
POINTS = 0.62  # Per pixel of a figure, so that its labels are as large as the text around it.


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 1  # From 1 to 3, or 0 for the title on a cover.


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Preformatted:
    text: str


@dataclass(frozen=True)
class Table:
    """Cells are shown as `str` gives them. The header, if not empty, repeats on each page."""

    header: Sequence[object]
    rows: Sequence[Sequence[object]]


@dataclass(frozen=True)
class Figure:
    """SVG that gofai drew. It shrinks to fit the page's width, and `height` points."""

    svg: str
    height: float = 300
    zoom: float = 1


@dataclass(frozen=True)
class Space:
    """Ruled lines for an answer."""

    lines: int = 3


@dataclass(frozen=True)
class PageBreak:
    """Start a page, unless this one is empty. A `footer` also starts the page numbers again."""

    footer: str | None = None


@dataclass(frozen=True)
class Together:
    """Blocks that stay on one page, unless they nearly fill one."""

    blocks: Sequence[Block]
    centred: bool = False


@dataclass(frozen=True)
class Columns:
    """Blocks side by side, in columns of equal width."""

    blocks: Sequence[Block]


Block: TypeAlias = (
    Heading | Paragraph | Preformatted | Table | Figure | Space | PageBreak | Together | Columns
)


def document_format(path: FilePath) -> str:
    """Return the format that a file's name asks for. Call it before long work, to refuse early."""
    ending = extension(path)
    if ending not in ("pdf", "html"):
        raise InputError("a document's name must end in .pdf or .html", file=str(path))
    return ending


def check_paper(paper: str) -> None:
    if paper not in PAPERS:
        raise InputError(f"the paper is a4 or letter, not {excerpt(paper)}")


def document_bytes(blocks: Sequence[Block], format: str, *, title: str, paper: str = "a4") -> bytes:
    """Typeset blocks as "pdf" or "html". The title names the file, and is the first footer."""
    check_paper(paper)
    if format == "pdf":
        data = {"title": title, "paper": PAPERS[paper], "blocks": list(map(as_data, blocks))}
        return typeset((HERE / "document.typ").read_text("utf-8"), data)
    style = f"@page {{ size: {paper}; }}\n" + (HERE / "document.css").read_text("utf-8")
    head = tag(
        "head", Markup('<meta charset="utf-8">'), tag("title", title), tag("style", Markup(style))
    )
    page = tag("html", head, tag("body", *map(as_html, blocks)), lang="en")
    return f"<!doctype html>\n{page}\n".encode()


def printed_width(figure: Figure) -> float:
    """Return a figure's width in points, before it is fitted to its column."""
    width, height = svg_size(figure.svg)
    return width * min(POINTS * figure.zoom, figure.height / height)


def padded_rows(table: Table) -> list[list[str]]:
    """Return the header and the rows as text, all of one length."""
    rows = [table.header, *table.rows]
    columns = max(1, *map(len, rows))
    return [[*map(str, row), *[""] * (columns - len(row))] for row in rows]


def as_data(block: Block) -> dict[str, object]:
    """Turn a block into the JSON values that document.typ reads."""
    fields: dict[str, object]
    match block:
        case Together(blocks) | Columns(blocks):
            fields = vars(block) | {"blocks": list(map(as_data, blocks))}
        case Table(header):
            first, *rows = padded_rows(block)
            fields = {"columns": len(first), "header": first if header else [], "rows": rows}
        case Figure(svg):
            fields = {"svg": svg, "width": printed_width(block)}
        case _:
            fields = vars(block)
    return {"kind": type(block).__name__, **fields}


def as_html(block: Block) -> Markup:
    match block:
        case Heading(text, level):
            return tag(f"h{level or 1}", text)
        case Paragraph(text):
            return tag("p", text)
        case Preformatted(text):
            return tag("pre", text)
        case Table(header):
            first, *rows = padded_rows(block)
            head = tag("thead", tag("tr", *(tag("th", cell) for cell in first))) if header else None
            body = (tag("tr", *(tag("td", cell) for cell in row)) for row in rows)
            return tag("table", head, tag("tbody", *body))
        case Figure(svg):
            return tag("figure", Markup(svg), style=f"width: {printed_width(block):.0f}pt")
        case Space(lines):
            return tag("div", *[tag("div")] * lines, **{"class": "space"})
        case PageBreak():
            return tag("div", **{"class": "page-break"})
        case Together(blocks, centred):
            return tag(
                "section", *map(as_html, blocks), style="text-align: center" if centred else None
            )
        case Columns(blocks):
            return tag("div", *map(as_html, blocks), **{"class": "columns"})
