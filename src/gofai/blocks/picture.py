"""Stacks drawn for a terminal, and as SVG for a notebook."""

import textwrap
from collections.abc import Collection, Sequence
from itertools import accumulate
from unicodedata import combining, east_asian_width

from gofai.blocks.world import Block, Move, Stacks, Task
from gofai.drawing.markup import INK, ORANGE, SKY, Markup, svg, svg_of, tag
from gofai.text import counted

WIDTH, HEIGHT = 100, 30  # The largest drawing, in characters.
MAX_FRAMES = 16  # A longer plan is listed, not drawn move by move.
MAX_SVG_BLOCKS = 2000
ARROW, GAP = "  ->  ", "   "
CELL, MARGIN = 26, 10  # Pixels.


def draw(*scenes: Stacks) -> str:
    """Configurations from left to right. Those too large to draw are summed up in words.

    >>> print(draw(Stacks([["B", "A"], ["C"]]), Stacks([["B", "A", "C"]])))
                 [B]
    [B]          [A]
    [A] [C]  ->  [C]
    ═══════      ═══
    """
    if not all(map(fits, scenes)):
        return " -> ".join(map(summary, scenes))
    panels = [panel(scene) for scene in scenes]
    if sum(columns(lines[-1] + ARROW) for lines in panels) > WIDTH + len(ARROW):
        return "\n\n  ->\n\n".join(beside([lines]) for lines in panels)
    spacer = [ARROW, " " * len(ARROW)]
    return beside([part for lines in panels for part in (spacer, lines)][1:])


def draw_plan(task: Task, plan: Sequence[Move]) -> str:
    """A short plan as a strip of frames, each over the move that led to it; a long one in words."""
    if len(plan) >= MAX_FRAMES or task.size > MAX_FRAMES:
        return f"{draw(task.start, task.goal)}\n\n{list_moves(plan)}".rstrip()
    scenes = accumulate(plan, Stacks.after, initial=task.start)
    rows: list[list[list[str]]] = [[]]
    for scene, caption in zip(scenes, ["start", *map(str, plan)], strict=True):
        frame = padded([line + GAP for line in [*panel(scene), caption]])
        if rows[-1] and sum(columns(lines[0]) for lines in [*rows[-1], frame]) > WIDTH:
            rows.append([])
        rows[-1].append(frame)
    return "\n\n".join(map(beside, rows))


def list_moves(plan: Sequence[object]) -> str:
    """The moves in a paragraph. NUL stands in for the space in a move, to keep each on one line."""
    unbroken = " ".join(str(move).replace(" ", "\0") for move in plan)
    return textwrap.fill(unbroken, WIDTH, break_on_hyphens=False).replace("\0", " ")


def fits(stacks: Stacks) -> bool:
    return all(len(stack) <= HEIGHT for stack in stacks) and columns(panel(stacks)[-1]) <= WIDTH


def summary(stacks: Stacks) -> str:
    return f"{counted(len(stacks.blocks), 'block')} in {counted(len(stacks), 'stack')}"


def panel(stacks: Stacks) -> list[str]:
    """The lines of one configuration, all of one width, down to the ground."""
    size = max((columns(str(block)) for block in stacks.blocks), default=1)
    towers = [[f"[{' ' * (size - columns(str(b)))}{b}] " for b in stack] for stack in stacks]
    ground = "═" * max(3, len(towers) * (size + 3) - 1)
    return padded([*beside(towers).splitlines(), ground])


def beside(panels: Sequence[list[str]]) -> str:
    """Panels side by side, with their last lines level."""
    height = max(map(len, panels), default=0)
    level = [[" " * columns(lines[0])] * (height - len(lines)) + lines for lines in panels]
    return "\n".join("".join(parts).rstrip() for parts in zip(*level, strict=True))


def padded(lines: list[str]) -> list[str]:
    width = max(map(columns, lines))
    return [line + " " * (width - columns(line)) for line in lines]


def columns(text: str) -> int:
    """How wide a text is in a terminal."""
    return sum(0 if combining(c) else 2 if east_asian_width(c) in "WF" else 1 for c in text)


def as_svg(*scenes: Stacks, marked: Collection[Block] = (), caption: str = "") -> Markup:
    """Configurations from left to right. The marked blocks are orange, with a heavy edge."""
    names = [str(block) for block in scenes[0].blocks]
    if len(names) > MAX_SVG_BLOCKS:
        caption, scenes = f"{' -> '.join(map(summary, scenes))}. {caption}", ()
    wide = max(CELL, 12 + 9 * max(map(columns, names), default=0))
    floor = MARGIN + CELL * max((len(stack) for scene in scenes for stack in scene), default=1)
    parts, x = [], MARGIN
    for index, scene in enumerate(scenes):
        if index:
            parts.append(label("→", x + CELL, floor - CELL / 2))
            x += 2 * CELL
        span = MARGIN + max(1, len(scene)) * (wide + MARGIN)
        for place, stack in enumerate(scene):
            left = x + MARGIN + place * (wide + MARGIN)
            for height, block in enumerate(reversed(stack), 1):
                parts.append(box(block, left, floor - height * CELL, wide, block in marked))
        parts.append(tag("rect", x=x, y=floor, width=span, height=3, fill=INK))
        x += span
    if caption:
        floor += CELL
        parts.append(tag("text", caption, x=MARGIN, y=floor, font_size=13, fill=INK))
    return svg(max(x + MARGIN, 2 * MARGIN + 7 * len(caption)), floor + MARGIN, *parts)


svg_of.register(Stacks, as_svg)
svg_of.register(Task, lambda task: as_svg(task.start, task.goal))


def box(block: Block, x: int, y: int, width: int, marked: bool) -> Markup:
    look = {"fill": ORANGE if marked else SKY, "stroke": INK, "stroke_width": 2.5 if marked else 1}
    face = tag("rect", x=x, y=y + 1, width=width, height=CELL - 2, rx=3, **look)
    return tag("g", face, label(block, x + width / 2, y + CELL / 2))


def label(text: object, x: float, y: float) -> Markup:
    return tag("text", text, x=x, y=y + 5, text_anchor="middle", font_size=14, fill=INK)
