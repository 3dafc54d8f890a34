"""Draw stacks, for a terminal and as figures."""

import textwrap
from collections.abc import Collection, Sequence
from itertools import accumulate
from unicodedata import combining, east_asian_width

from gofai.blocks.world import GROUND, Block, Move, Stack, Stacks, Task
from gofai.drawing import pieces
from gofai.drawing.markup import INK, PALE_YELLOW, PAPER, Svg, box, label, svg_of, tag, text_width
from gofai.drawing.pieces import Piece
from gofai.text import counted

WIDTH, HEIGHT = 100, 30  # The largest drawing, in characters.
MAX_FRAMES = 16  # A longer plan is listed, not drawn move by move.
ARROW, GAP = "  ->  ", "   "
BLOCK, SPACE = 32, 10  # Pixels.
MAX_DRAWN_BLOCKS = 200
MAX_STRIP_BLOCKS, MAX_STRIP_MOVES = 16, 24


def draw(*scenes: Stacks) -> str:
    """Draw configurations from left to right. Those that are too large are described in words.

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
    """Draw a short plan as a strip of frames, each over its move; list a long one in words."""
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
    """Wrap the moves as a paragraph. NUL stands in for a move's space, to keep it whole."""
    unbroken = " ".join(str(move).replace(" ", "\0") for move in plan)
    return textwrap.fill(unbroken, WIDTH, break_on_hyphens=False).replace("\0", " ")


def fits(stacks: Stacks) -> bool:
    """Tell whether the stacks are small enough to draw as text."""
    return all(len(stack) <= HEIGHT for stack in stacks) and columns(panel(stacks)[-1]) <= WIDTH


def summary(stacks: Stacks) -> str:
    """Say how many blocks and stacks there are, as in "5 blocks in 2 stacks"."""
    return f"{counted(len(stacks.blocks), 'block')} in {counted(len(stacks), 'stack')}"


def panel(stacks: Stacks) -> list[str]:
    """Return the lines of one configuration, all of one width, down to the ground."""
    size = max((columns(str(block)) for block in stacks.blocks), default=1)
    towers = [[f"[{' ' * (size - columns(str(b)))}{b}] " for b in stack] for stack in stacks]
    ground = "═" * max(3, len(towers) * (size + 3) - 1)
    return padded([*beside(towers).splitlines(), ground])


def beside(panels: Sequence[list[str]]) -> str:
    """Return panels side by side, with their last lines level."""
    height = max(map(len, panels), default=0)
    level = [[" " * columns(lines[0])] * (height - len(lines)) + lines for lines in panels]
    return "\n".join("".join(parts).rstrip() for parts in zip(*level, strict=True))


def padded(lines: list[str]) -> list[str]:
    """Pad the lines with spaces to one width in a terminal."""
    width = max(map(columns, lines))
    return [line + " " * (width - columns(line)) for line in lines]


def columns(text: str) -> int:
    """Return how wide a text is in a terminal."""
    return sum(0 if combining(c) else 2 if east_asian_width(c) in "WF" else 1 for c in text)


@svg_of.register
def stacks_svg(stacks: Stacks) -> Svg:
    if len(stacks.blocks) > MAX_DRAWN_BLOCKS:
        return pieces.text([]).figure(f"Too many to draw: {summary(stacks)}.")
    return scene([*stacks]).figure()


@svg_of.register(Task)
def task_svg(task: Task, *caption: str) -> Svg:
    """Draw the start beside the goal."""
    if task.size > MAX_DRAWN_BLOCKS:
        sizes = f"Too many to draw: from {summary(task.start)} to {summary(task.goal)}."
        return pieces.text([]).figure(sizes, *caption)
    ends = scene([*task.start], "start"), scene([*task.goal], "goal")
    return pieces.flowed(ends, 1400, gap=56, align=1).figure(*caption)


def plan_svg(task: Task, plan: Sequence[Move], *caption: str) -> Svg:
    """Draw the stacks after each move. Of a large task, draw the ends and list the first moves."""
    if task.size > MAX_STRIP_BLOCKS or len(plan) > MAX_STRIP_MOVES:
        moves = " ".join(map(str, plan[:MAX_STRIP_MOVES]))
        more = f" and {len(plan) - MAX_STRIP_MOVES:,} more" * (len(plan) > MAX_STRIP_MOVES)
        return task_svg(task, f"Too large to draw move by move. The plan: {moves}{more}.", *caption)
    frames = list(accumulate(plan, shifted, initial=[*task.start]))
    places = max(map(len, frames))
    titles = ["start", *(f"{number}. {move}" for number, move in enumerate(plan, 1))]
    moved = [[], *([move.what] for move in plan)]
    scenes = [
        scene([*frame, *[()] * (places - len(frame))], title, marked)
        for frame, title, marked in zip(frames, titles, moved, strict=True)
    ]
    area = sum((each.width + 32) * (each.height + 24) for each in scenes)
    return pieces.flowed(scenes, max(900, (2 * area) ** 0.5), gap=32, align=1).figure(*caption)


def shifted(stacks: list[Stack], move: Move) -> list[Stack]:
    """Return the stacks after a move, each in its old column. An empty stack is a free column."""
    after = [stack[1:] if stack[:1] == (move.what,) else stack for stack in stacks] + [()]
    target = [stack[0] if stack else GROUND for stack in after].index(move.where)
    after[target] = (move.what, *after[target])
    return after if after[-1] else after[:-1]


def scene(stacks: Sequence[Stack], title: str = "", marked: Collection[Block] = ()) -> Piece:
    """Draw stacks on the ground, over a title. The marked blocks are shaded, with a heavy edge."""
    wide = max([BLOCK, *(text_width(str(block)) + 12 for stack in stacks for block in stack)])
    width = SPACE + max(1, len(stacks)) * (wide + SPACE)
    floor = BLOCK * max([1, *map(len, stacks)])
    parts = [box(complex(width / 2, floor + 1.5), width, 3, fill=INK, stroke=None)]
    for place, stack in enumerate(stacks):
        for level, block in enumerate(reversed(stack)):
            at = complex(SPACE + wide / 2 + place * (wide + SPACE), floor - (level + 0.5) * BLOCK)
            fill, edge = (PALE_YELLOW, 3.5) if block in marked else (PAPER, 1.5)
            face = box(at, wide, BLOCK - 2, rx=3, fill=fill, stroke_width=edge)
            parts.append(tag("g", face, label(str(block), at), data_id=block))
    below = pieces.text([title] if title else [])
    return pieces.column(pieces.joined(parts, width, floor + 3), below, gap=6)
