"""Colours, SVG elements with their text escaped, and labels of known size."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache, singledispatch
from html import escape
from typing import Any

from gofai.errors import InputError

# Okabe and Ito's palette, which stays distinct under the common kinds of colour blindness.
BLUE, ORANGE, GREEN, RED = "#0072b2", "#e69f00", "#009e73", "#d55e00"
PURPLE, SKY = "#cc79a7", "#56b4e9"
INK, SOFT, GREY, PAPER = "#1f2933", "#52606d", "#9aa5b1", "#ffffff"
PALE_BLUE, PALE_YELLOW, PALE_GREY = "#d6e9f7", "#fdeab8", "#e4e7eb"  # Fills to write on.
PALE_GREEN, GOLD, FAINT_BLUE = "#c7ecdf", "#fbd98a", "#e3f0f9"
SERIES = (BLUE, ORANGE, GREEN, RED, PURPLE, SKY, INK)

FONT = "DejaVu Sans, Verdana, sans-serif"
SIZE, SMALL = 16, 13  # Font sizes, in pixels.
LEADING = 1.25
MARGIN = 12

# Upper bounds on the widths of characters in FONT, as shares of the font size.
WIDTHS = {
    **dict.fromkeys(map(chr, range(32, 127)), 0.64),
    **dict.fromkeys("ABCDEGHKNOQRUVXZ&", 0.79),
    **dict.fromkeys("w#+<=>^~¬∧∨⇒⇔→≤≥−∞□", 0.84),  # noqa: RUF001
    **dict.fromkeys("mMW%@", 1.0),
    **dict.fromkeys("frtIJ!()[]-/\\:;|", 0.45),
    **dict.fromkeys("ijl.,' ", 0.35),
    **dict.fromkeys("αβ", 0.66),
}
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Markup(str):
    """HTML or SVG that needs no more escaping."""


class Svg(Markup):
    """A whole figure. A notebook shows it as a picture."""

    def _repr_svg_(self) -> str:
        return str(self)


class TooLarge(InputError):
    """A figure would be too large to read."""


@singledispatch
def svg_of(value: object) -> str | None:
    """Draw a value, or return None if it has no figure. Modules of pictures register theirs."""
    return value if isinstance(value, Svg) else None


@singledispatch
def problem_svg(problem: object, plan: Sequence[Any] | None, caption: Sequence[str]) -> Svg | None:
    """Draw a search problem with a plan, or return None. Each world registers its problems."""
    return None


class Drawn:
    """A value that a notebook shows as `svg_of(value)`, or as text if it is too large for that."""

    __slots__ = ()

    def _repr_svg_(self) -> str | None:
        try:
            return svg_of(self)
        except TooLarge:
            return None


def check_size(count: int, limit: int, things: str) -> None:
    """Refuse a figure of more than `limit` things."""
    if count > limit:
        raise TooLarge(f"a figure shows at most {limit:,} {things}, and this has {count:,}")


def tag(name: str, /, *children: object, **attributes: object) -> Markup:
    """Make an HTML or SVG element. Children are text unless they are Markup. None is left out.

    >>> tag("text", "a < b", font_size=12, x=1 / 3, fill=None)
    '<text font-size="12" x="0.33">a &lt; b</text>'
    """
    pairs = (
        f' {key.replace("_", "-")}="{escaped(round(v, 2) if isinstance(v, float) else v)}"'
        for key, v in attributes.items()
        if v is not None
    )
    inside = (c if isinstance(c, Markup) else escaped(c) for c in children if c is not None)
    return Markup(f"<{name}{''.join(pairs)}>{''.join(inside)}</{name}>")


def escaped(value: object) -> str:
    """Escape a value's text for HTML or SVG, replacing characters that XML forbids."""
    return escape(NOT_XML.sub("\ufffd", str(value)))


def svg(width: float, height: float, *children: object, caption: Sequence[str] = ()) -> Svg:
    """Make a figure: a drawing of this size on white, with a margin and a caption below it."""
    room = max(width, 540)
    size = max(SMALL, room / 75)  # A wide figure is shown smaller, so its caption is larger.
    lines = [line for paragraph in caption for line in wrapped(paragraph, room, size)]
    text_wide, text_high = text_size(lines, size)
    wide = round(max(width, text_wide) + 2 * MARGIN)
    high = round(height + 2 * MARGIN + (text_high + size if lines else 0))
    figure = tag(
        "svg",
        tag("rect", width=wide, height=high, fill=PAPER),
        moved(complex((wide - width) / 2, MARGIN), *children),
        label(lines, complex(wide / 2, high - MARGIN - text_high / 2), size),
        xmlns="http://www.w3.org/2000/svg",
        width=wide,
        height=high,
        viewBox=f"0 0 {wide} {high}",
        font_family=FONT,
        text_anchor="middle",
    )
    return Svg(figure)


# A point is a complex number, x + yj, with y growing downward.


def moved(offset: complex, *children: object, **attributes: object) -> Markup:
    """Group some elements, and translate them by an offset."""
    return tag("g", *children, transform=f"translate({coordinates([offset])})", **attributes)


def coordinates(points: Iterable[complex]) -> str:
    """Write points as the `x,y x,y` text of an SVG `points` attribute."""
    return " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in points)


def box(centre: complex, width: float, height: float, **style: object) -> Markup:
    """Draw an SVG rectangle around a centre."""
    x, y = centre.real - width / 2, centre.imag - height / 2
    look = {"fill": PAPER, "stroke": INK, "stroke_width": 1.5} | style
    return tag("rect", x=x, y=y, width=width, height=height, **look)


def line(points: Iterable[complex], **style: object) -> Markup:
    """Draw an SVG polyline through some points."""
    look = {"fill": "none", "stroke": INK, "stroke_width": 1.5} | style
    return tag("polyline", points=coordinates(points), stroke_linejoin="round", **look)


def arrow(points: Sequence[complex], colour: str = INK, width: float = 1.5) -> Markup:
    """Draw a line with a head at its last point."""
    tip, length = points[-1], 8 + 2 * width
    shaft = [points[0], *(point for point in points[1:] if abs(point - tip) > length)]
    back = (shaft[-1] - tip) / abs(shaft[-1] - tip) * length
    head = coordinates([tip, tip + back * (1 + 0.38j), tip + back * (1 - 0.38j)])
    stem = line([*shaft, tip + 0.9 * back], stroke=colour, stroke_width=width)
    return Markup(stem + tag("polygon", points=head, fill=colour))


def label(
    text: str | Sequence[str], centre: complex, size: float = SIZE, **style: object
) -> Markup:
    """Write a line of text, or several, centred on a point."""
    lines = [text] if isinstance(text, str) else text
    first = centre.imag + size * (0.36 - LEADING * (len(lines) - 1) / 2)
    look = {"font_size": size, "fill": INK} | style
    return Markup(
        "".join(
            tag("text", words, x=centre.real, y=first + row * size * LEADING, **look)
            for row, words in enumerate(lines)
            if words
        )
    )


@lru_cache(maxsize=4096)
def text_width(text: str, size: float = SIZE) -> float:
    """Return an upper estimate of a text's width, without loading a font."""
    letters = (c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))
    return size * sum(WIDTHS.get(c) or (0.92 if c.islower() else 1.12) for c in letters)


def text_size(lines: Sequence[str], size: float = SIZE) -> tuple[float, float]:
    """Estimate the width and height that `label` needs."""
    return max((text_width(words, size) for words in lines), default=0), len(lines) * size * LEADING


def wrapped(text: str, width: float, size: float = SIZE, *, limit: int | None = None) -> list[str]:
    """Break a text into lines that fit a width. If there are over `limit`, end with an ellipsis.

    >>> wrapped("Rimnicu Vilcea", 100), wrapped("a b c", 12, limit=2)
    (['Rimnicu', 'Vilcea'], ['a', 'b…'])
    """
    lines: list[str] = []
    rest = " ".join(text.split())
    while rest:
        if len(lines) == limit:
            return [*lines[:-1], lines[-1] + "…"]
        end, used = 1, text_width(rest[0], size)
        while end < len(rest) and (used := used + text_width(rest[end], size)) <= width:
            end += 1
        if end < len(rest) and " " in rest[: end + 1]:
            end = rest.rindex(" ", 0, end + 1)
        lines.append(rest[:end])
        rest = rest[end:].lstrip()
    return lines


def number(value: float, digits: int = 10) -> str:
    """Write a number briefly.

    >>> number(418.0), number(2 / 3), number(float("inf"))
    ('418', '0.6667', '∞')
    """
    brief = f"{round(value, 4) or value:.{digits}g}".replace("inf", "∞")
    return brief.replace("-", "\N{MINUS SIGN}")
