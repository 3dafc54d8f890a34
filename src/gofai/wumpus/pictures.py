"""A cave drawn for a terminal, which `parse_cave` reads back, and as a figure."""

from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise, product

from gofai.drawing import markup
from gofai.drawing.markup import INK, PAPER, SMALL, Markup, Svg, box, label, tag, text_width
from gofai.wumpus.cave import EAST, HOME, NORTH, SOUTH, WEST, Cave, Square, ahead
from gofai.wumpus.state import State

AGENT = {NORTH: "^", EAST: ">", SOUTH: "v", WEST: "<"}
ARROWS = {NORTH: "↑", EAST: "→", SOUTH: "↓", WEST: "←"}
KEY = "P pit, W wumpus, G gold"
SIDE, RIM = 84, 26  # Of a square, and of the margin for its numbers, in pixels.
MAX_DRAWN_SIDE = 50


def draw_grid(size: tuple[int, int], labels: Mapping[Square, str]) -> str:
    """Draw a numbered text grid of the labels, with north at the top and dots for empty squares."""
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
    """Return the letters in each square that holds something. A dead wumpus is an x."""
    now = state or State()
    things = [(pit, "P") for pit in cave.pits] + [(cave.wumpus, "W" if now.wumpus_alive else "x")]
    things += [] if now.has_gold else [(cave.gold, "G")]
    things += [(state.square, AGENT[state.facing])] if state else []
    labels: dict[Square, str] = {}
    for square, letter in things:
        labels[square] = labels.get(square, "") + letter
    return labels


def draw_cave(cave: Cave, state: State | None = None, *, path: Sequence[Square] = ()) -> str:
    """Return the cave, with the agent if a state is given, and arrows along a path.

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
        for facing, sign in ARROWS.items():
            if ahead(here, facing) == there:
                labels[here] = labels.get(here, "") + sign
    return draw_grid(cave.size, labels)


@markup.svg_of.register(Cave)
def cave_svg(cave: Cave, *, path: Sequence[Square] = (), caption: Sequence[str] = ()) -> Svg:
    """Draw a cave. Each arrow of a path has the number of the step that first takes it."""
    letters = contents(cave)
    letters[HOME] = letters.get(HOME, "") + "A"
    insides = {square: tokens(centre(cave.size, square), each) for square, each in letters.items()}
    steps = [(a, b) for a, b in pairwise(path) if a != b]
    arrows = []
    for step, number in {step: n for n, step in reversed([*enumerate(steps, 1)])}.items():
        start, end = (centre(cave.size, square) for square in step)
        way, border = end - start, (start + end) / 2
        tail, tip = (border + way * (along + 0.09j) for along in (-0.2, 0.2))
        place, width = border + way * 0.27j, text_width(str(number), SMALL) + 2
        arrows += [
            markup.arrow([tail, tip], markup.BLUE, 3),
            box(place, width, SMALL + 1, stroke=None),
        ]
        arrows.append(label(str(number), place, SMALL))
    key = f"A agent, {KEY}." + " The arrows count the steps." * bool(steps)
    return grid_svg(cave.size, insides, arrows, caption=[key, *caption])


def known_svg(
    size: tuple[int, int],
    percepts: Mapping[Square, Sequence[str]],
    *,
    marks: Mapping[Square, str] | None = None,
) -> Svg:
    """Draw the visited squares, with the words for what was perceived in each. The rest are grey.

    A mark, such as "OK" or "P?", is written large.
    """
    marks, insides = marks or {}, {}
    for square in {*percepts, *marks}:
        middle, words, mark = centre(size, square), percepts.get(square, ()), marks.get(square, "")
        small = min(15, *((SIDE - 6) / text_width(word, 1) for word in ["-", *words]))
        small = min(small, (40 if mark else 60) / max(1, len(words)))
        large = min(22, (SIDE - 6) / text_width(mark or "-", 1) / 1.15)
        insides[square] = Markup(
            label(words, middle - (13j if mark else 0), small)
            + label(mark, middle + (26j if words else 0), large, font_weight="bold")
        )
    squares = product(range(1, size[0] + 1), range(1, size[1] + 1))
    unseen = {square for square in squares if square not in percepts}
    return grid_svg(size, insides, [], shaded=unseen, caption=["Shaded: not visited."])


def centre(size: tuple[int, int], square: Square) -> complex:
    """Return the pixel position of a square's centre in the figure, as x + yj."""
    return complex(RIM + (square[0] - 0.5) * SIDE, (size[1] - square[1] + 0.5) * SIDE)


def tokens(middle: complex, letters: str) -> Markup:
    """Draw the things in a square side by side, each in a shape of its own."""
    side, parts = 42 / len(letters), []
    for place, letter in enumerate(letters):
        at = middle + (place - (len(letters) - 1) / 2) * side
        fill = {"P": INK, "W": markup.PALE_GREY, "G": markup.PALE_YELLOW, "A": PAPER}[letter]
        parts.append(box(at, side, side, rx=side * (0.1 if letter in "WG" else 0.5), fill=fill))
        ink = PAPER if letter == "P" else INK
        parts.append(label(letter, at, side * 0.55, fill=ink, font_weight="bold"))
    return Markup("".join(parts))


def grid_svg(
    size: tuple[int, int],
    insides: Mapping[Square, Markup],
    above: Sequence[Markup],
    *,
    shaded: Collection[Square] = (),
    caption: Sequence[str],
) -> Svg:
    """Draw numbered squares with what is inside each, and then what lies above them all."""
    markup.check_size(max(size), MAX_DRAWN_SIDE, "squares a side")
    xs, ys = range(1, size[0] + 1), range(1, size[1] + 1)
    parts = [label(str(x), centre(size, (x, 1)) + (SIDE + RIM) * 0.5j) for x in xs]
    parts += [label(str(y), centre(size, (1, y)) - (SIDE + RIM) / 2) for y in ys]
    for x, y in product(xs, ys):
        fill = markup.PALE_GREY if (x, y) in shaded else PAPER
        floor = box(centre(size, (x, y)), SIDE, SIDE, fill=fill, stroke=markup.SOFT, stroke_width=1)
        parts.append(tag("g", floor, insides.get((x, y)), data_id=f"{x},{y}"))
    parts.append(tag("g", *above, pointer_events="none"))
    return markup.svg(size[0] * SIDE + 2 * RIM, size[1] * SIDE + RIM, *parts, caption=caption)


# Set here so that `print` draws a cave, since `cave.py` cannot import this module.
Cave.__str__ = draw_cave  # type: ignore[method-assign, assignment]
