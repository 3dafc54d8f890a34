"""Arranging drawings of known size in columns, rows and trees, with no overlap."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, zip_longest
from typing import NamedTuple

from gofai.drawing.markup import (
    BLUE,
    PALE_BLUE,
    SIZE,
    SMALL,
    SOFT,
    Markup,
    Svg,
    arrow,
    box,
    label,
    line,
    moved,
    svg,
    text_size,
)

# Styles that differ in black and white too.
HEAVY = {"fill": PALE_BLUE, "stroke": BLUE, "stroke_width": 3.5}
HEAVY_EDGE = {"stroke": BLUE, "stroke_width": 4.5}
DASHED = {"stroke": SOFT, "stroke_width": 1.2, "stroke_dasharray": "5 4"}

SLIDE_WIDTH, SLIDE_HEIGHT = 2100, 1400  # Beyond these, labels are too small on a slide.
SIBLING_GAP = 10


class Piece(NamedTuple):
    """A drawing with its top left corner at the origin."""

    markup: Markup
    width: float
    height: float

    @property
    def fits_slide(self) -> bool:
        """Whether the drawing is small enough for a presentation slide."""
        return self.width <= SLIDE_WIDTH and self.height <= SLIDE_HEIGHT

    def figure(self, *caption: str) -> Svg:
        """Make a whole SVG picture of this piece, with a caption."""
        return svg(self.width, self.height, self.markup, caption=caption)


def joined(parts: Iterable[str], width: float, height: float) -> Piece:
    """Make one piece of this size from some SVG elements."""
    return Piece(Markup("".join(parts)), width, height)


def text(lines: Sequence[str], size: float = SIZE, **style: object) -> Piece:
    """Draw some lines of text as a piece of their own size."""
    width, height = text_size(lines, size)
    return Piece(label(lines, complex(width, height) / 2, size, **style), width, height)


def boxed(inside: Piece, **style: object) -> Piece:
    """Draw a rounded frame around a piece."""
    width, height = max(38, inside.width + 14), inside.height + 14
    frame = box(complex(width, height) / 2, width, height, rx=7, **style)
    content = moved(complex(width - inside.width, 14) / 2, inside.markup)
    return joined([frame, content], width, height)


def named(piece: Piece, name: str) -> Piece:
    """Give a piece a `data-id`, by which a page of the lab can find it."""
    return piece._replace(markup=moved(0, piece.markup, data_id=name))


def labelled_arrow(lines: Sequence[str] = ()) -> Piece:
    """Draw an arrow that points right, with some lines of text above it."""
    words = text(lines, SMALL)
    width, middle = max(36, words.width + 8), words.height + 6
    shaft = arrow([middle * 1j, width + middle * 1j])
    return joined([moved((width - words.width) / 2, words.markup), shaft], width, 2 * middle)


def column(*pieces: Piece, gap: float = 0, align: float = 0.5) -> Piece:
    """Set pieces one under another. `align` runs from 0 for the left to 1 for the right."""
    shown = [piece for piece in pieces if piece.height]
    width = max((piece.width for piece in shown), default=0)
    tops = list(accumulate((piece.height + gap for piece in shown), initial=0.0))
    parts = (
        moved(complex(align * (width - piece.width), top), piece.markup)
        for piece, top in zip(shown, tops, strict=False)
    )
    return joined(parts, width, max(0, tops[-1] - gap))


def row(*pieces: Piece, gap: float = 0, align: float = 0.5) -> Piece:
    """Set pieces side by side. `align` runs from 0 for the top to 1 for the bottom."""
    height = max((piece.height for piece in pieces), default=0)
    lefts = list(accumulate((piece.width + gap for piece in pieces), initial=0.0))
    parts = (
        moved(complex(left, align * (height - piece.height)), piece.markup)
        for piece, left in zip(pieces, lefts, strict=False)
    )
    return joined(parts, max(0, lefts[-1] - gap), height)


def flowed(pieces: Iterable[Piece], width: float, *, gap: float, align: float = 0.5) -> Piece:
    """Set pieces in as many rows of this width as they need."""
    rows: list[list[Piece]] = [[]]
    for piece in pieces:
        if rows[-1] and sum(each.width + gap for each in rows[-1]) + piece.width > width:
            rows.append([])
        rows[-1].append(piece)
    return column(*(row(*each, gap=gap, align=align) for each in rows), gap=24, align=0)


@dataclass(eq=False)
class Branch:
    """A tree's node with its subtrees. Its edges attach `shift` to the right of its middle."""

    piece: Piece
    children: list[Branch] = field(default_factory=list)
    edge: Mapping[str, object] = field(default_factory=dict)  # The style of the edge to its parent.
    is_cut: bool = False  # Whether two strokes cross that edge.
    shift: float = 0


def place_subtrees(node: Branch, offsets: dict[Branch, float]) -> list[tuple[float, float]]:
    """Place each subtree as close to its left siblings as their outlines allow (Reingold-Tilford).

    Record each offset from the parent, and return the left and right of each level.
    """
    outline: list[tuple[float, float]] = []
    for child in node.children:
        levels = place_subtrees(child, offsets)
        overlaps = (right - left for (_, right), (left, _) in zip(outline, levels, strict=False))
        offsets[child] = x = max(overlaps, default=0) + SIBLING_GAP * (1 + (len(levels) > 1))
        outline = [
            ((old or new)[0], (new or old)[1])
            for old, new in zip_longest(outline, [(a + x, b + x) for a, b in levels])
        ]
    middle = (offsets[node.children[0]] + offsets[node.children[-1]]) / 2 if outline else 0
    for child in node.children:
        offsets[child] -= middle
    own = -node.piece.width / 2 - node.shift, node.piece.width / 2 - node.shift
    return [own, *((left - middle, right - middle) for left, right in outline)]


def tree(root: Branch, *, upward: bool = False) -> Piece:
    """Draw a tree with its root at the top, or the bottom. Edges run only between the levels."""
    offsets: dict[Branch, float] = {}
    lefts, rights = zip(*place_subtrees(root, offsets), strict=True)
    xs, levels = {root: -min(lefts)}, [[root]]
    while below := [child for node in levels[-1] for child in node.children]:
        xs |= {child: xs[node] + offsets[child] for node in levels[-1] for child in node.children}
        levels.append(below)
    heights = [max(node.piece.height for node in level) for level in levels]
    reaches = [max(abs(offsets[node]) for node in level) for level in levels[1:]]
    gaps = [min(110, 28 + reach / 6) for reach in reaches]  # A wide fan of edges needs more height.
    total = sum(heights) + sum(gaps)

    def at(node: Branch, depth: float) -> complex:
        """Return a node's position in the drawing, given its distance from the root's end."""
        return complex(xs[node], total - depth if upward else depth)

    edges, nodes, top = [], [], 0.0
    for level, height, gap in zip(levels, heights, [*gaps, 0], strict=True):
        for node in level:
            piece, fork = node.piece, at(node, top + height)
            corner = at(node, top + piece.height * upward) - piece.width / 2 - node.shift
            nodes.append(moved(corner, piece.markup))
            for child in node.children:
                end = at(child, top + height + gap)
                edges.append(line([at(node, top + piece.height), fork, end], **child.edge))
                edges += cut_marks(fork, end) if child.is_cut else []
        top += height + gap
    return joined([*edges, *nodes], max(rights) - min(lefts), total)


def cut_marks(start: complex, end: complex) -> list[Markup]:
    """Draw the two strokes that mark an edge as cut."""
    along, middle = (end - start) / abs(end - start), start + 0.6 * (end - start)
    ends = ([middle + along * (step + 8j), middle + along * (step - 8j)] for step in (-3, 3))
    return [line(points, stroke_width=2.5) for points in ends]
