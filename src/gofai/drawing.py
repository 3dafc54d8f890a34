"""What all pictures share: the colours, markup that keeps text as text, and a figure's bytes."""

from __future__ import annotations

import io
from functools import singledispatch
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING

from gofai.errors import InputError
from gofai.text import FilePath

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Okabe and Ito's palette, which stays distinct under the common kinds of colour blindness.
BLUE, ORANGE, GREEN, RED = "#0072b2", "#e69f00", "#009e73", "#d55e00"
PURPLE, SKY = "#cc79a7", "#56b4e9"
INK, GREY, PAPER = "#1f2933", "#9aa5b1", "#ffffff"
SERIES = (BLUE, ORANGE, GREEN, RED, PURPLE, SKY, INK)

PICTURE_FORMATS = ("svg", "png", "pdf")


class Markup(str):
    """HTML or SVG that needs no more escaping."""


@singledispatch
def svg_of(value: object) -> str | None:
    """The picture of a value. A module of pictures registers those that it can draw."""
    return None


class Drawn:
    """A value that a notebook shows as `svg_of(value)`, and that itself knows no pictures."""

    __slots__ = ()

    def _repr_svg_(self) -> str | None:
        return svg_of(self)


def tag(name: str, /, *children: object, **attributes: object) -> Markup:
    """An HTML or SVG element. Children are text, unless `tag` made them.

    >>> tag("text", "a < b", font_size=12)
    '<text font-size="12">a &lt; b</text>'
    """
    pairs = (f' {key.replace("_", "-")}="{escape(str(v))}"' for key, v in attributes.items())
    inside = (child if isinstance(child, Markup) else escape(str(child)) for child in children)
    return Markup(f"<{name}{''.join(pairs)}>{''.join(inside)}</{name}>")


def svg(width: float, height: float, *children: object) -> Markup:
    """A whole SVG picture on white, so that it reads in a dark notebook too."""
    return tag(
        "svg",
        tag("rect", width=width, height=height, fill=PAPER),
        *children,
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"0 0 {width} {height}",
        font_family="sans-serif",
    )


def new_figure(width: float = 8, height: float = 4.5) -> Figure:
    """A matplotlib figure, sized in inches, that needs no screen."""
    from matplotlib.figure import Figure

    return Figure(figsize=(width, height), layout="constrained")


def picture_format(path: FilePath) -> str:
    """The format that a file's name asks for. Call it before long work, to refuse early."""
    ending = Path(path).suffix.lower().removeprefix(".")
    if ending not in PICTURE_FORMATS:
        raise InputError("a picture's name must end in .svg, .png or .pdf", file=str(path))
    return ending


def figure_bytes(figure: Figure, path: FilePath) -> bytes:
    """A figure in the format that a file's name asks for."""
    buffer = io.BytesIO()
    figure.savefig(buffer, format=picture_format(path), dpi=150)
    return buffer.getvalue()
