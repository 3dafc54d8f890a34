"""Reading a figure back from its SVG, with each text measured in the real font."""

from functools import cache
from itertools import combinations, pairwise
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import matplotlib
from PIL import ImageFont

NAMES = [
    *"SABCDEG",
    "WWWWWWWWWWWWWWWWWWWWWWWW",
    "Llanfairpwllgwyngyllgogerychwyrndrobwllllantysiliogogogoch",
    "Rimnicu Vilcea",
    "a name of so many words that no box has room for all of them, " * 3,
    "Щёлково ЖЖЖ",
    "<b>&amp;</b>",
    '"quoted" #1 $x$',
    "Ωμέγα",
]


class Box(NamedTuple):
    text: str
    left: float
    top: float
    right: float
    bottom: float

    @property
    def centre(self):
        return complex(self.left + self.right, self.top + self.bottom) / 2

    def holds(self, point, margin=0):
        across = self.left - margin < point.real < self.right + margin
        return across and self.top - margin < point.imag < self.bottom + margin

    def meets(self, other):
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def is_crossed_by(self, points):
        for a, b in pairwise(points):
            xs, ys = sorted([a.real, b.real]), sorted([a.imag, b.imag])
            if self.meets(Box("", xs[0], ys[0], xs[1], ys[1])):
                steps = int(abs(b - a)) + 1
                if any(self.holds(a + (b - a) * step / steps) for step in range(steps + 1)):
                    return True
        return False


@cache
def ink(text, is_bold):
    """The box of a text at size 1, from the start of its baseline, and its advance."""
    file = Path(matplotlib.get_data_path(), "fonts/ttf", f"DejaVuSans{'-Bold' * is_bold}.ttf")
    font = ImageFont.truetype(file, 200)
    return [side / 200 for side in font.getbbox(text, anchor="ls")], font.getlength(text) / 200


def points_of(text, origin):
    return [origin + complex(*map(float, pair.split(","))) for pair in text.split()]


class Figure:
    def __init__(self, svg):
        root = ElementTree.fromstring(svg)
        self.size = complex(float(root.get("width")), float(root.get("height")))
        self.labels, self.lines, self.tips = [], [], []
        self.shapes, self.words, self.styles = {}, {}, {}  # By data-id.
        self.read(root, 0, None)
        self.text = " ".join(label.text for label in self.labels)

    def read(self, element, origin, owner):
        kind, get = element.tag.split("}")[1], element.get
        if moved := get("transform"):
            [origin] = points_of(moved.removeprefix("translate(").removesuffix(")"), origin)
        if get("data-id") is not None:
            owner = get("data-id")
            self.words[owner] = []
        at = origin + complex(float(get("x", 0)), float(get("y", 0)))
        corners = points_of(get("points", ""), origin)
        if kind == "text":
            size = float(get("font-size"))
            sides, advance = ink(element.text, get("font-weight") == "bold")
            at -= 0 if get("text-anchor") == "start" else advance * size / 2
            placed = (
                size * side + start
                for side, start in zip(sides, [at.real, at.imag] * 2, strict=True)
            )
            self.labels.append(Box(element.text, *placed))
            self.words.get(owner, []).append(element.text)
        elif kind == "polyline":
            self.lines.append((corners, element.attrib))
        elif kind == "polygon" and owner is None:
            self.tips.append(corners[0])
        elif kind in ("rect", "polygon") and owner is not None and owner not in self.shapes:
            corners = corners or [at, at + complex(float(get("width")), float(get("height")))]
            xs, ys = [p.real for p in corners], [p.imag for p in corners]
            self.shapes[owner] = Box(owner, min(xs), min(ys), max(xs), max(ys))
            self.styles[owner] = element.attrib
        for child in element:
            self.read(child, origin, owner)

    def check_labels(self):
        """No label meets another, or leaves the figure."""
        assert self.labels
        assert not [(a.text, b.text) for a, b in combinations(self.labels, 2) if a.meets(b)]
        for text, left, top, right, bottom in self.labels:
            assert 0 <= left <= right <= self.size.real, text
            assert 0 <= top <= bottom <= self.size.imag, text
        return self

    def check_lines(self):
        """No line runs through a label."""
        for points, _ in self.lines:
            assert not [label.text for label in self.labels if label.is_crossed_by(points)]
        return self
