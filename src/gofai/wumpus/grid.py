"""Reading a drawn cave: rows of P, W, G and dots, with north at the top.

The drawing may be ours, typed by hand, or pasted from a spreadsheet. Walls, row and column numbers,
comments, and the marks of an agent, a path or a percept add nothing, and are ignored.
A drawing uses one separator between squares throughout.
"""

import re
from itertools import pairwise
from statistics import mode
from typing import NamedTuple

from gofai.delimited import SPACES, delimiter_of, split_line
from gofai.errors import InputError, at_line, excerpt, misfit, warn
from gofai.text import counted
from gofai.wumpus.cave import HOME, MAX_SIDE, Cave, Square, distance
from gofai.wumpus.pictures import AGENT, ARROWS, KEY

MARKS = {*"PWGABS.-_·0", *"".join(AGENT.values()).upper(), *ARROWS.values()}
WALL = re.compile(r"\+[-=+ ]*|\|[: ]*---[-:| ]*|[\u2500-\u257f]{3,}")
COLUMN_NUMBERS = [str(x) for x in range(1, MAX_SIDE + 1)]
ROW_NUMBER = re.compile(r"\s*([1-9]\d{0,2})(?: *[,;\t]|(?=[ |]))")
DOTTED_ROW = re.compile(r"[A-Za-z-][A-Za-z,]*+(?:\.[A-Za-z-][A-Za-z,]*+)+")
ROCK = re.compile(r"(?=.*#)(?=.*[PWG.])[PWGABS.#\s,;|]++")
TOO_LARGE = f"the size is over the limit of {MAX_SIDE} squares a side"


class Line(NamedTuple):
    """A line of the file that holds one row of the cave's map."""

    number: int
    label: int | None  # The row's own number, if it shows one.
    text: str


def parse_grid(text: str) -> Cave:
    """Read squares that are separated by one delimiter throughout, or are a character each."""
    side, lines = drawn_lines(text)
    texts = [re.sub(r"^\s*\||\|\s*$", "", line.text.strip(" ")) for line in lines]
    filled = {x for text in texts for x, cell in enumerate(text.split("\t")) if cell}
    if len(filled) == 1 and not any(text.endswith("\t") for text in texts):  # Tabs only indent.
        texts = [text.strip("\t") for text in texts]
    is_csv = all("," in text for text in texts)  # Otherwise a comma joins marks, as in B,S.
    delimiter = delimiter_of("\n".join(texts), "|\t;" + "," * is_csv)
    delimiter = delimiter or (SPACES if any(" " in text for text in texts) else None)
    rows = []
    for line, row in zip(lines, texts, strict=True):
        with at_line(line.number):
            cells = split_line(re.sub(", +", ",", row), delimiter) if delimiter else list(row)
        rows.append([re.sub(r"[\s,]", "", cell) for cell in cells])
    if delimiter == "\t":
        rows = padded(lines, rows)
    return cave_of(*without_margins(lines, rows), side, delimiter or "", ".")


def parse_dotted(text: str) -> Cave:
    """Read HCMUS's maps, in which dots separate the squares and - is an empty one."""
    side, lines = drawn_lines(text)
    rows = [re.sub(r"[\s,]", "", line.text).split(".") for line in lines]
    return cave_of(lines, [[cell for cell in row if cell] for row in rows], side, ".", "-")


def is_dotted(text: str) -> bool:
    """Tell whether dots separate the squares, as opposed to marking the empty ones."""
    side, lines = drawn_lines(text)
    rows = [line.text.strip() for line in lines]
    if has_hyphens := "-" in "".join(rows):
        rows = [row.replace(" ", "") for row in rows]
    lengths = {*map(len, rows), *filter(None, [side])}
    is_shaped = 2 * sum(bool(DOTTED_ROW.fullmatch(row)) for row in rows) > len(rows)
    return is_shaped and (has_hyphens or len(lengths) > 1)


def drawn_lines(text: str) -> tuple[int | None, list[Line]]:
    """Return the cave's side, if a first line gives it, and the lines that hold squares."""
    side, lines = None, list[Line]()
    for number, whole in enumerate(text.replace("…", "...").replace("│", "|").split("\n"), 1):
        line = whole.partition("#")[0].strip(" ")
        if ROCK.fullmatch(whole):
            raise misfit(
                whole, "a cave has no rock: # starts a comment", example="W . P", line=number
            )
        if is_decoration(line.strip()) or (not line.strip() and (not line or "#" in whole)):
            continue
        if re.fullmatch(r"[1-9]\d{0,8}", line.strip()) and not lines and not side:
            side = int(line)
            continue
        label = ROW_NUMBER.match(line)
        lines.append(Line(number, label and int(label[1]), line[label.end() if label else 0 :]))
        if len(lines) > 10 * MAX_SIDE or len(line) > 100 * MAX_SIDE:
            raise InputError(TOO_LARGE, line=number)
    return side, lines


def is_decoration(line: str) -> bool:
    """Tell whether a line is a wall, the columns' numbers, our key, or Excel's `sep=`."""
    words = re.findall(r"[^\s,;|]+", line)
    is_numbering = bool(words) and words == COLUMN_NUMBERS[: len(words)]
    return is_numbering or line.startswith((KEY, "sep=")) or bool(WALL.fullmatch(line))


def padded(lines: list[Line], rows: list[list[str]]) -> list[list[str]]:
    """Restore the empty squares at the ends of rows, whose tabs an editor has cut off."""
    width = max(map(len, rows))
    if all(len(row) == width for row in rows) or all(map(all, rows)):
        return rows
    for above, below in pairwise(line.number for line in lines):
        if below > above + 1:
            cause = "this line may be blank or a row of empty squares: mark those with dots"
            raise InputError(cause, line=above + 1)
    warn(f"short rows are filled out with empty squares, to a cave of {width}x{len(rows)}")
    return [row + [""] * (width - len(row)) for row in rows]


def without_margins(lines: list[Line], rows: list[list[str]]) -> tuple[list[Line], list[list[str]]]:
    """Drop a spreadsheet's empty rows and columns, if every square in the rest has a mark."""
    used = sorted({x for row in rows for x, cell in enumerate(row) if cell})
    marked = [[row[x] for x in used if x < len(row)] for row in rows if any(row)]
    if all(map(all, marked)) and any("." in row for row in marked):
        return [line for line, row in zip(lines, rows, strict=True) if any(row)], marked
    if used and not (any(rows[0]) and used[-1] == len(rows[0]) - 1):
        size = f"{len(rows[0])}x{len(rows)}"
        warn(f"the empty cells along an edge are read as squares, so the cave is {size}")
    return lines, rows


def cave_of(
    lines: list[Line], rows: list[list[str]], side: int | None, delimiter: str, empty: str
) -> Cave:
    """Make the cave from its rows of squares. `delimiter` and `empty` spell an error's example."""
    if not rows:
        raise InputError("there is no cave: give JSON, or draw rows of P, W, G and dots")
    height, width = len(rows), side if side and side in map(len, rows) else mode(map(len, rows))
    if max(width, height) > MAX_SIDE:
        raise InputError(TOO_LARGE)
    found: dict[str, dict[Square, int]] = {mark: {} for mark in MARKS}  # With their lines.
    for y, line, cells in zip(range(height, 0, -1), lines, rows, strict=True):
        if odd := [cell for cell in cells if not set(cell.upper()) <= MARKS]:
            cause = f"{excerpt(odd[0])} is not a square: use {KEY}, and {empty} for nothing"
        elif len(cells) != width:
            cause = f"this row has {counted(len(cells), 'square')}, and not {width}"
        elif line.label not in (None, y):
            cause = f"this row is numbered {line.label}, but it is row {y} from the bottom"
        else:
            for x, cell in enumerate(cells, 1):
                for mark in cell.upper():
                    found[mark][x, y] = line.number
            continue
        understood = f"{counted(height - y, 'row')} of {width} squares" if y < height else ""
        example = delimiter.join("P" + empty * (min(width, 20) - 1))
        raise misfit(line.text, cause, example=example, understood=understood, line=line.number)
    if side and (side, side) != (width, height):
        raise InputError(f"the first line gives the size {side}, but {width}x{height} is drawn")
    wumpus, gold = single_square(found["W"], "W", "wumpus"), single_square(found["G"], "G", "gold")
    cave = Cave(width=width, height=height, pits=frozenset(found["P"]), wumpus=wumpus, gold=gold)
    check_marks(cave, found)
    if len({below.number - above.number for above, below in pairwise(lines)}) > 1:
        warn(f"the rows are unevenly spaced: each line of squares is read as one of {height} rows")
    return cave


def single_square(squares: dict[Square, int], letter: str, thing: str) -> Square:
    """Return the one square that has a letter. Refuse none, or several."""
    if not squares:
        raise InputError(f"the cave has no {thing}: mark its square with {letter}")
    if len(squares) > 1:
        cause = f"a cave has one {letter}, and here is a second"
        raise InputError(cause, line=list(squares.values())[1])
    return next(iter(squares))


def check_marks(cave: Cave, found: dict[str, dict[Square, int]]) -> None:
    """Check the marks of the agent and the percepts against the cave. S may also be the start."""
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
