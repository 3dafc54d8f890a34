"""A cave drawn for a terminal or a notebook. `parse_cave` reads the terminal's picture back."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from gofai.drawing.markup import BLUE, GREY, INK, ORANGE, PAPER, RED, svg, svg_of, tag
from gofai.wumpus.cave import EAST, HOME, NORTH, SOUTH, WEST, Cave, Square, ahead
from gofai.wumpus.state import State

AGENT = {NORTH: "^", EAST: ">", SOUTH: "v", WEST: "<"}
ARROWS = {NORTH: "↑", EAST: "→", SOUTH: "↓", WEST: "←"}
KEY = "P pit, W wumpus, G gold"


def draw_grid(size: tuple[int, int], labels: Mapping[Square, str]) -> str:
    """Any labels on a numbered grid, with north at the top and a dot where there is none."""
    xs, ys = range(1, size[0] + 1), range(size[1], 0, -1)
    cell = max(len(text) for text in ["..", str(size[0]), *labels.values()])
    margin = len(str(size[1]))
    rows = [
        f"{y:>{margin}} | {' '.join((labels.get((x, y)) or '.').ljust(cell) for x in xs)} |"
        for y in ys
    ]
    wall = f"{'':{margin}} +{'-' * ((cell + 1) * len(xs) + 1)}+"
    numbers = f"{'':{margin}}   {' '.join(str(x).ljust(cell) for x in xs)}"
    return "\n".join([wall, *rows, wall, numbers.rstrip()])


def contents(cave: Cave, state: State | None = None) -> dict[Square, str]:
    """The letters in each square that holds something. A dead wumpus is an x."""
    now = state or State()
    things = [(pit, "P") for pit in cave.pits] + [(cave.wumpus, "W" if now.wumpus_alive else "x")]
    things += [] if now.has_gold else [(cave.gold, "G")]
    things += [(state.square, AGENT[state.facing])] if state else []
    labels: dict[Square, str] = {}
    for square, letter in things:
        labels[square] = labels.get(square, "") + letter
    return labels


def draw_cave(cave: Cave, state: State | None = None, *, path: Sequence[Square] = ()) -> str:
    """The cave, with the agent if a state is given, and arrows along a path.

    >>> from gofai.wumpus import TEXTBOOK_CAVE
    >>> print(draw_cave(TEXTBOOK_CAVE, path=[(1, 1), (1, 2), (2, 2), (2, 3)]))
      +-------------+
    4 | .  .  .  P  |
    3 | W  G  P  .  |
    2 | →  ↑  .  .  |
    1 | ↑  .  P  .  |
      +-------------+
        1  2  3  4
    """
    if not isinstance(cave, Cave):
        raise TypeError("expected a Cave: parse_cave makes one from text")
    labels = contents(cave, state)
    for here, there in dict.fromkeys(pairwise(path)):
        for facing, arrow in ARROWS.items():
            if ahead(here, facing) == there:
                labels[here] = labels.get(here, "") + arrow
    return draw_grid(cave.size, labels)


def cave_svg(cave: Cave, *, path: Sequence[Square] = ()) -> str:
    """The cave as an SVG picture, with a path if one is given."""
    side = max(4, min(56, 640 // max(cave.size)))

    def centre(square: Square) -> tuple[float, float]:
        return (square[0] - 0.5) * side + 1, (cave.height - square[1] + 0.5) * side + 1

    def token(square: Square, letter: str, colour: str, place: int, count: int) -> list[str]:
        """One of the `count` discs that stand side by side in a square."""
        (x, y), radius = centre(square), side * 0.36 / count
        x += (2 * place + 1 - count) * radius
        style = {"font_size": radius * 1.1, "text_anchor": "middle", "font_weight": "bold"}
        return [
            tag("circle", cx=x, cy=y, r=radius, fill=colour),
            tag("text", letter, x=x, y=y + radius * 0.4, fill=PAPER, **style),
        ]

    width, height = cave.width * side, cave.height * side
    lines = [f"M{x + 1} 1v{height}" for x in range(0, width + 1, side)]
    lines += [f"M1 {y + 1}h{width}" for y in range(0, height + 1, side)]
    points = " ".join("{},{}".format(*centre(square)) for square in path)
    labels = contents(cave)
    labels[HOME] = labels.get(HOME, "") + "A"
    colours = {"P": INK, "W": RED, "G": ORANGE, "A": BLUE}
    return svg(
        width + 2,
        height + 2,
        tag("title", f"A {cave.width}x{cave.height} cave: A agent, {KEY}"),
        tag("path", d="".join(lines), stroke=GREY, fill="none"),
        tag("polyline", points=points, stroke=BLUE, stroke_width=side / 12, fill="none"),
        *(
            shape
            for square, letters in sorted(labels.items())
            for place, letter in enumerate(letters)
            for shape in token(square, letter, colours[letter], place, len(letters))
        ),
    )


# A cave knows nothing of pictures. This is how `print` and a notebook come to show it.
Cave.__str__ = draw_cave  # type: ignore[method-assign, assignment]
svg_of.register(Cave, cave_svg)
