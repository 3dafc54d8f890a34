"""Reading a drawn cave: rows of P, W, G and dots, with north at the top.

The drawing may be ours, typed by hand, or pasted from a spreadsheet. Walls, row and column numbers,
comments, and the marks of an agent, a path or a percept say nothing new, and are passed over.
One separator parts the squares throughout a drawing.
"""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from gofai.errors import InputError, excerpt, warn
from gofai.wumpus.cave import HOME, MAX_SIDE, Cave, Square, distance
from gofai.wumpus.pictures import AGENT, ARROWS, KEY

MARKS = {*"PWGABS.-_·0", *"".join(AGENT.values()).upper(), *ARROWS.values()}
WALL = re.compile(r"\+[-=+ ]*|\|[: ]*---[-:| ]*|[\u2500-\u257f]{3,}")
PREAMBLE = (KEY, "sep=")
COLUMN_NUMBERS = [str(x) for x in range(1, MAX_SIDE + 1)]
ROW_NUMBER = re.compile(r"\s*([1-9]\d{0,2})(?: *[,;\t]|(?=[ |]))")
SIZE_LINE = re.compile(r"[1-9]\d{0,8}")
DOTTED_ROW = re.compile(r"[A-Za-z-][A-Za-z,]*+(?:\.[A-Za-z-][A-Za-z,]*+)+")
ROCK = re.compile(r"(?=.*#)(?=.*[PWG.])[PWGABS.#\s,;|]++")


class Line(NamedTuple):
    number: int
    label: int | None  # The row's own number, if it shows one.
    text: str


class Row(NamedTuple):
    line: Line
    cells: list[str]


def parse_grid(text: str) -> Cave:
    side, lines = drawn_lines(text)
    is_csv = all("," in line.text for line in lines)
    shared = r'"[A-Z](, ?[A-Z])+"' if is_csv else r"\b[A-Z](, ?[A-Z])+\b"  # As in B,S.
    lines = [
        line._replace(text=re.sub(shared, lambda found: re.sub("[, ]", "", found[0]), line.text))
        for line in lines
    ]
    split = separator([line.text for line in lines])
    rows = [Row(line, ["".join(c.split()).strip('"') for c in split(line.text)]) for line in lines]
    return cave_of(without_margins(filled_out(rows) if split is at_tabs else rows), side)


def parse_dotted(text: str) -> Cave:
    """HCMUS's maps, in which dots part the squares and - is an empty one."""
    side, lines = drawn_lines(text)
    return cave_of([Row(line, re.sub(r"[\s,]", "", line.text).split(".")) for line in lines], side)


def is_dotted(text: str) -> bool:
    """Whether its dots part the squares, rather than being squares."""
    side, lines = drawn_lines(text)
    rows = [line.text.strip() for line in lines]
    if "-" in "".join(rows):
        rows = [row.replace(" ", "") for row in rows]
    if not rows or not all(map(DOTTED_ROW.fullmatch, rows)):
        return False
    if side:
        return side != len(rows[0]) or all(row.count(".") + 1 == side for row in rows)
    if "-" in "".join(rows) or len(set(map(len, rows))) > 1:
        return True
    if "B" in "".join(rows).upper() and len({row.count(".") for row in rows}) == 1:
        raise InputError("a dot may be a square or part two: use --format grid or dotted")
    return False


def drawn_lines(text: str) -> tuple[int | None, list[Line]]:
    """The side of the cave, if a first line gives it, and the lines that hold squares."""
    side, lines = None, list[Line]()
    for number, whole in enumerate(text.replace("…", "...").replace("│", "|").split("\n"), 1):
        line = whole.partition("#")[0].strip(" ")
        if ROCK.fullmatch(whole):
            raise InputError("a cave has no rock: # starts a comment", line=number)
        if is_decoration(line.strip()) or (not line.strip() and (not line or "#" in whole)):
            continue
        if SIZE_LINE.fullmatch(line.strip()) and not lines and not side:
            side = int(line)
            continue
        label = ROW_NUMBER.match(line)
        rest = line[label.end() :].strip(" ") if label else line
        lines.append(Line(number, label and int(label[1]), rest))
        if len(lines) > 10 * MAX_SIDE or len(line) > 100 * MAX_SIDE:
            raise InputError(
                f"the size is over the limit of {MAX_SIDE} squares a side", line=number
            )
    return side, lines


def is_decoration(line: str) -> bool:
    words = re.findall(r"[^\s,;|]+", line)
    is_numbering = bool(words) and words == COLUMN_NUMBERS[: len(words)]
    return is_numbering or line.startswith(PREAMBLE) or bool(WALL.fullmatch(line))


def separator(lines: list[str]) -> Callable[[str], list[str]]:
    """How every row is cut into squares: at bars, commas, tabs or spaces, or into characters."""
    for mark in "|,;":
        if any(mark in unframed(line) for line in lines):
            return lambda line: unframed(line).split(mark)
    cells = [(n, cell.strip()) for line in lines for n, cell in enumerate(at_tabs(line))]
    columns = {column for column, cell in cells if cell}
    if len(columns) > 1 or any(line.endswith("\t") for line in lines):  # Or they only indent.
        return at_tabs
    if any(" " in unframed(line) for line in lines):
        return lambda line: unframed(line).split()
    return lambda line: list(unframed(line))


def unframed(line: str) -> str:
    return line.strip().removeprefix("|").removesuffix("|")


def at_tabs(line: str) -> list[str]:
    return line.split("\t")


def filled_out(rows: list[Row]) -> list[Row]:
    """An editor may have cut the tabs from the ends of lines. Then an empty row cannot be seen."""
    width = max(len(row.cells) for row in rows)
    is_cut = any(len(row.cells) < width for row in rows)
    if not is_cut or all(all(row.cells) for row in rows):
        return rows
    for above, below in pairwise(row.line.number for row in rows):
        if below > above + 1:
            cause = "this line may be blank or a row of empty squares: mark those with dots"
            raise InputError(cause, line=above + 1)
    warn(f"short rows are filled out with empty squares, to a cave of {width}x{len(rows)}")
    return [Row(line, cells + [""] * (width - len(cells))) for line, cells in rows]


def without_margins(rows: list[Row]) -> list[Row]:
    """Where every bare square has its dot, empty rows and cells around are a spreadsheet's."""
    filled = [row for row in rows if any(row.cells)]
    left = min((next(n for n, cell in enumerate(row.cells) if cell) for row in filled), default=0)
    trimmed = [Row(line, "\n".join(cells[left:]).rstrip().split("\n")) for line, cells in filled]
    has_dots = any("." in row.cells for row in trimmed) and all(all(r.cells) for r in trimmed)
    if has_dots:
        return trimmed
    rows = [row for row in rows if row.cells]
    if filled and not (any(rows[0].cells) and any(row.cells[-1] for row in rows)):
        size = f"{len(rows[0].cells)}x{len(rows)}"
        warn(f"the empty cells along an edge are read as squares, so the cave is {size}")
    return rows


def cave_of(rows: list[Row], side: int | None) -> Cave:
    if not rows:
        raise InputError("there is no cave: give JSON, or draw rows of P, W, G and dots")
    width, height = len(rows[0].cells), len(rows)
    if max(width, height) > MAX_SIDE:
        raise InputError(f"the size is over the limit of {MAX_SIDE} squares a side")
    found: dict[str, dict[Square, int]] = {mark: {} for mark in MARKS}  # With their lines.
    for y, (line, cells) in zip(range(height, 0, -1), rows, strict=True):
        for x, cell in enumerate(cells, 1):
            if not set(cell.upper()) <= MARKS:
                cause = f"{excerpt(cell)} is not a square: use {KEY}, and a dot for nothing"
                raise InputError(cause, line=line.number)
            for mark in cell.upper():
                found[mark][x, y] = line.number
        if len(cells) != width:
            cause = f"this row has {len(cells)} squares, but the first has {width}"
            raise InputError(cause, line=line.number)
        if line.label not in (None, y):
            cause = f"this row is numbered {line.label}, but it is row {y} from the bottom"
            raise InputError(cause, line=line.number)
    if side and (side, side) != (width, height):
        raise InputError(f"the first line gives the size {side}, but {width}x{height} is drawn")
    wumpus, gold = the_one(found["W"], "W", "wumpus"), the_one(found["G"], "G", "gold")
    cave = Cave(width=width, height=height, pits=frozenset(found["P"]), wumpus=wumpus, gold=gold)
    check_marks(cave, found)
    if len({below.line.number - above.line.number for above, below in pairwise(rows)}) > 1:
        warn(f"the rows are unevenly spaced: each line of squares is read as one of {height} rows")
    return cave


def the_one(squares: dict[Square, int], letter: str, thing: str) -> Square:
    if not squares:
        raise InputError(f"the cave has no {thing}: mark its square with {letter}")
    if len(squares) > 1:
        cause = f"a cave has one {letter}, and here is a second"
        raise InputError(cause, line=list(squares.values())[1])
    return next(iter(squares))


def check_marks(cave: Cave, found: dict[str, dict[Square, int]]) -> None:
    """The agent and the percepts must be where the cave has them. S is a stench, or the start."""
    odd = {s: n for s, n in found["S"].items() if s != HOME and distance(s, cave.wumpus) > 1}
    for square, line in (found["A"] or odd).items():
        if square != HOME:
            raise InputError("the agent must start at the bottom left", line=line)
    for square, line in odd.items():
        warn(f"the S at {list(square)} is passed over: the wumpus is not beside it", line=line)
    if len(found["S"]) == 1 and not found["A"] and HOME not in found["S"]:
        warn("the S is read as a stench: the agent starts at the bottom left")
    for square, line in found["B"].items():
        if not cave.is_breezy(square):
            warn(f"the B at {list(square)} is passed over: no pit is beside it", line=line)
