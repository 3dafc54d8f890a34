"""Reading a drawn cave: rows of P, W, G and dots, with north at the top.

The drawing may be ours, typed by hand, or saved from a spreadsheet. Walls, row and column numbers,
comments, and the marks of an agent or a path say nothing about the cave, and are passed over.
"""

import re
from typing import NamedTuple

from gofai.errors import InputError, excerpt
from gofai.wumpus.cave import HOME, MAX_SIDE, Cave, Square
from gofai.wumpus.pictures import AGENT, ARROWS, KEY

START = {"A", "S"}
FLOOR = {*".-_·0", *START, *"".join(AGENT.values()).upper(), *ARROWS.values()}
WALL = re.compile(r"\+[-=+ ]*|\|[: ]*---[-:| ]*|[\u2500-\u257f]{3,}")
PREAMBLE = (KEY, "```", "sep=")
COLUMN_NUMBERS = [str(x) for x in range(1, MAX_SIDE + 1)]
ROW_NUMBER = re.compile(r"([1-9]\d{0,2})(?:\s*[,;]|(?=[\s|│]))")


class Row(NamedTuple):
    line: int
    number: int | None
    cells: list[str]


def parse_grid(text: str) -> Cave:
    rows = without_padding(grid_rows(text))
    if not rows:
        raise InputError("there is no cave: give JSON, or draw rows of P, W, G and dots")
    width, height = len(rows[0].cells), len(rows)
    found: dict[str, list[Square]] = {"P": [], "W": [], "G": []}
    for y, row in zip(range(height, 0, -1), rows, strict=True):
        for x, cell in enumerate(row.cells, 1):
            for letter in things_in(cell, (x, y), row):
                if letter != "P" and found[letter]:
                    cause = f"a cave has one {letter}, and here is a second"
                    raise InputError(cause, line=row.line)
                found[letter].append((x, y))
        if len(row.cells) != width:
            cause = f"this row has {len(row.cells)} squares, but the first has {width}"
            raise InputError(cause, line=row.line)
        if row.number not in (None, y):
            cause = f"this row is numbered {row.number}, but it is row {y} from the bottom"
            raise InputError(cause, line=row.line)
    for letter, thing in ("W", "wumpus"), ("G", "gold"):
        if not found[letter]:
            raise InputError(f"the cave has no {thing}: mark its square with {letter}")
    pits, [wumpus], [gold] = frozenset(found["P"]), found["W"], found["G"]
    return Cave(width=width, height=height, pits=pits, wumpus=wumpus, gold=gold)


def things_in(cell: str, square: Square, row: Row) -> list[str]:
    """Which of P, W and G a square holds."""
    marks = set(cell.upper())
    if not marks <= {*"PWG", *FLOOR}:
        cause = f"{excerpt(cell)} is not a square: use {KEY}, and a dot for nothing"
        raise InputError(cause, line=row.line)
    if marks & START and square != HOME:
        raise InputError("the agent must start at the bottom left", line=row.line)
    return sorted(marks - FLOOR)


def grid_rows(text: str) -> list[Row]:
    rows: list[Row] = []
    for number, whole in enumerate(text.replace("…", "...").split("\n"), 1):
        line = whole.partition("#")[0].strip()
        if not is_decoration(line):
            label = ROW_NUMBER.match(line)
            cells = cells_of(line[label.end() :].strip() if label else line)
            rows.append(Row(number, int(label[1]) if label else None, cells))
            if max(len(rows), len(cells)) > MAX_SIDE:
                cause = f"the size is over the limit of {MAX_SIDE} squares a side"
                raise InputError(cause, line=number)
    return rows


def without_padding(rows: list[Row]) -> list[Row]:
    """Where every bare square has its dot, empty rows and trailing cells are a spreadsheet's."""
    trimmed = [row._replace(cells="\n".join(row.cells).rstrip().split("\n")) for row in rows]
    filled = [row for row in trimmed if any(row.cells)]
    is_dotted = any("." in row.cells for row in filled) and all(all(row.cells) for row in filled)
    return filled if is_dotted else rows


def is_decoration(line: str) -> bool:
    words = re.findall(r"[^\s,;|]+", line)
    is_numbering = bool(words) and words == COLUMN_NUMBERS[: len(words)]
    return not line or is_numbering or line.startswith(PREAMBLE) or bool(WALL.fullmatch(line))


def cells_of(line: str) -> list[str]:
    """A row's squares: between bars, commas or spaces, or else one to a character."""
    inside = line.replace("│", "|").removeprefix("|").removesuffix("|")
    for separator in "|,;":
        if separator in inside:
            return ["".join(cell.split()).strip('"') for cell in inside.split(separator)]
    words = inside.split()
    return words if len(words) > 1 or inside != inside.strip() else list(inside)
