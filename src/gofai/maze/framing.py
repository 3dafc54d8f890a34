"""Find a maze's rows among the lines of its file, and account for all the other lines.

    file  = words* [size] words* [labels] row+ ["0"] [distances] [energy] (words | answer)*

Lines of words are ignored, with a warning. A line that could be a mistyped row is an error.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise, takewhile
from statistics import mode
from string import ascii_lowercase
from typing import NamedTuple

from gofai.errors import InputError, excerpt, misfit, warn
from gofai.maze.layouts import MARKS, Line, are_cells, is_cell
from gofai.maze.maze import UNSOLVABLE
from gofai.text import counted

AND = r"[\s,;x\u00d7]++\d{1,9}"
SIZE = re.compile(rf"(?i)((size|n) ?[:=] ?)?[1-9]\d{{0,8}}({AND}(({AND}){{4}})?)?[,;]*")
CLOSING = re.compile(rf"0|-\d+|{UNSOLVABLE}")  # The course's last line, or a transcript's energy.
ANSWERS = "moves|distance|depth|solution|path|route"
ANSWER = re.compile(rf"(?i)(?!.*(maze|puzzle))(\W*(shortest )?({ANSWERS})|\D*({ANSWERS}).*:)")
WORD = re.compile(r"[^\W\d]{3}|^\w+ ?[:=]|^\? ")  # Or a label, or a reply.
TOKEN = re.compile(r"#[A-Z/0]++[!?]?|[^\s,;|&\[\](){}\"']+")
CORNERS = "", "row", "id", "index", "name"  # What heads a column of row names.
NOT_A_JUMP = "is not a jump: expected a number, or G for the goal"
SECOND_GRID = "a second grid begins here: keep one maze a file, or one a line in a .jsonl batch"


class Frame(NamedTuple):
    """The rows of a maze, the lines around them, and the numbers of its header."""

    above: list[Line]
    rows: list[Line]
    below: list[Line]
    header: tuple[int, ...] = ()

    @property
    def shape(self) -> tuple[int, int]:
        """The number of rows, and the width that most of them have."""
        return len(self.rows), mode([len(row.cells) for row in self.rows] or [0])

    def misfit(self, line: Line, cause: str) -> InputError:
        """Make the error for a line that is no valid row, quoting a good row as an example."""
        read, width = sum(row.number < line.number for row in self.rows), self.shape[1]
        understood = f"{counted(read, 'row')} of {width}" if read else ""
        others = (row for row in self.rows[:3] if row is not line and len(row.cells) == width)
        example = next((row.text for row in others if len(row.text) < 60), "2 1 G")
        return misfit(line.text, cause, example=example, understood=understood, line=line.number)


def frame_of(lines: list[Line], *, has_heading: bool, has_start: bool) -> Frame:
    """Find the rows and their header. Below a heading, no line is taken for a header or labels."""
    if has_heading:
        frame = split(lines)
    else:
        lines = without_replies(without_margin(lines))
        frame = with_header(lines) or split(without_labels(lines, has_start))
    check_neighbours(frame)
    check_one_grid(frame, is_sized=has_heading or bool(frame.header))
    is_transcript = any(line.text == "Moves from start:" for line in frame.below[:1])
    unread = [
        line
        for line in frame.below
        if not CLOSING.fullmatch(line.text)
        and not (is_transcript and (line.is_row or re.search("(?i)move|solution", line.text)))
    ]
    for first, *others in filter(None, [frame.above, unread]):
        more = f", with {counted(len(others), 'more line')}" * bool(others)
        cause = f"{excerpt(first.text)} is no part of the maze, and is passed over{more}"
        warn(cause, line=first.number)
    return frame


def blocks_of(rows: list[Line]) -> list[list[Line]]:
    """Split the rows into runs that are on consecutive lines of the file."""
    gaps = [at for at in range(1, len(rows)) if rows[at].number > rows[at - 1].number + 1]
    return [rows[a:b] for a, b in pairwise([0, *gaps, len(rows)])]


def split(lines: list[Line]) -> Frame:
    """Divide the lines into those above the maze, its rows, and those below.

    A closing line or a table of distances after the rows is not part of them.
    """
    above = list(takewhile(lambda line: not line.is_row, lines))
    rows = list(takewhile(lambda line: line.is_row, lines[len(above) :]))
    has_energy = False
    if rows[1:] and CLOSING.fullmatch(rows[-1].text) and len(rows[-2].cells) > 1:
        has_energy = rows.pop().text != "0"
    grid, *more = blocks_of(rows)
    if grid[1:] and more and (has_energy or any("--" in row.cells for row in more[0])):
        rows = grid
    return Frame(above, rows, lines[len(above) + len(rows) :])


def with_header(lines: list[Line]) -> Frame | None:
    """Take a first line of 1, 2 or 6 numbers for a header, if it gives the size of what follows."""
    first = next((line for line in lines if line.is_row or SIZE.fullmatch(line.text)), None)
    if not first or not SIZE.fullmatch(first.text):
        return None
    header = tuple(map(int, re.findall(r"\d+", first.text)))
    height, width = (header * 2)[:2]
    frame = split([line for line in lines if line is not first])._replace(header=header)
    rows, widths = frame.rows, {len(row.cells) for row in frame.rows}
    if width > 1 and frame.shape == (height * width, 1):
        cause = f"it may be the size of a maze of {height}x{width}, or a cell of one column"
        raise misfit(first.text, f"{cause}: write a row a line", example="2 1 G", line=first.number)
    if frame.shape != (height, width):
        after = [len(row.cells) for row in rows[height - 1 : height + 1]]
        if len(header) == 6 != width and after == [width, 6]:
            raise InputError(SECOND_GRID, line=rows[height].number)
        if rows[1:] and len(widths) == 1 and not (first.is_row and len(first.cells) in widths):
            found = f"{len(rows)} rows of {frame.shape[1]} follow"
            cause = f"it is no row, and as a header it says {height}x{width}, but {found}"
            raise frame.misfit(first, cause)
        return None
    if first.is_row and len(first.cells) == frame.shape[1]:
        zeros = [(r, c) for r, row in enumerate(rows) for c, k in enumerate(row.cells) if k == "0"]
        if len(header) == 6 and all(header) and zeros == [(height - 1, 5)] != [header[4:]]:
            cause = (
                f"it may be a row of a maze of {height + 1}x6, or the header of one of {height}x6"
            )
            raise misfit(first.text, cause, example="Maze: ROWSxCOLUMNS", line=first.number)
        warn("this is taken for a header, as it gives the size of the rest", line=first.number)
    return frame


def without_replies(lines: list[Line]) -> list[Line]:
    """Mark as text each number that answers a prompt, unless it is as wide as the next row."""
    replies = {
        line.number
        for question, line, below in zip(lines, lines[1:], lines[2:], strict=False)
        if question.text.endswith("?")
        and " " not in line.text
        and len(line.cells) != len(below.cells)
    }
    return [Line(n.number, f"? {n.text}", ["?"]) if n.number in replies else n for n in lines]


def without_margin(lines: list[Line]) -> list[Line]:
    """Drop the empty columns to the left of a spreadsheet's maze."""
    wide = [line for line in lines if sum(map(bool, line.cells[:50])) > 1]
    margin = min((len(list(takewhile("".__eq__, line.cells))) for line in wide), default=0)
    return [n if any(n.cells[:margin]) else replace(n, cells=n.cells[margin:]) for n in lines]


def without_labels(lines: list[Line], has_start: bool) -> list[Line]:
    """Leave out the names that R, pandas and spreadsheets give to the columns and the rows."""
    for at, (top, under) in enumerate(pairwise(lines[:200])):
        width, labels = len(under.cells), top.cells
        fits = (len(n.cells) == width and are_cells(n.cells[1:]) for n in lines[at + 1 :])
        body = lines[at + 1 : at + 1 + sum(takewhile(bool, fits))] if width and labels[1:] else []
        if body and has_row_names(labels, [row.cells[0] for row in body], width):
            warn("this line and the first column are taken for labels", line=top.number)
            cut = [replace(row, cells=row.cells[1:]) for row in body]
            return lines[:at] + cut + lines[at + 1 + len(body) :]
        if body and labels == list(map(str, range(width))) and not has_start:
            warn("this line is taken for the numbers of the columns", line=top.number)
            return lines[:at] + lines[at + 1 :]
        if top.is_row:
            break
    return lines


def has_row_names(labels: list[str], names: list[str], width: int) -> bool:
    """Tell whether the first column names the rows: it has no label, or one that says so."""
    corner, *rest = labels
    if len(labels) != width:
        return len(labels) == width - 1 and is_series(labels) and is_series(names)
    if corner.lower() in CORNERS:
        return all(names) and (is_series(rest) or not any(map(is_cell, rest)))
    is_named = not is_cell(corner) and (rest[0] == "0" or not is_cell(rest[0]))
    return is_named and not is_series(labels) and is_series(rest) and is_series(names)


def is_series(names: Sequence[str]) -> bool:
    """Tell whether names count up from the beginning, as 0 1 2, V1 V2 V3 and A B C do."""
    forms = [
        re.sub(r"\d+", str(first + at), names[0]) for first in (0, 1) for at in range(len(names))
    ]
    counted_up = forms[: len(names)], forms[len(names) :]
    is_lettered = [name.lower() for name in names[:26]] == list(ascii_lowercase[: len(names)])
    return len(set(names)) > 1 and (list(names) in counted_up or is_lettered)


def check_neighbours(frame: Frame) -> None:
    """Refuse a line next to the maze that looks like a mistyped row, or a text with no rows."""
    width = frame.shape[1]
    below = [line for line in frame.below[:1] if not (line.is_row or ANSWER.match(line.text))]
    for line in frame.above[-1:] + below if frame.rows else frame.above:
        tokens = TOKEN.findall(line.text)
        tokens = tokens if tokens[1:] and len(line.cells) != width else line.cells
        kinds = [is_cell(token) for token in tokens]
        run = max((len(list(same)) for kind, same in groupby(kinds) if kind), default=0)
        is_wordless, is_wide = not WORD.search(line.text), len(kinds) == width
        is_alike = (
            is_wordless or is_wide if 2 * sum(kinds) > len(kinds) else is_wide and is_wordless
        )
        is_labels = not any(kinds) and line not in below  # Letters above may name the columns.
        if (run >= max(2, width) or is_alike) and not (is_labels or CLOSING.fullmatch(line.text)):
            bad_token = next((token for token in tokens if not is_cell(token)), None)
            other = "use the same separator between all the cells, and write a row on each line"
            raise frame.misfit(line, f"{excerpt(bad_token)} {NOT_A_JUMP}" if bad_token else other)
    if not frame.rows:
        raise InputError("holds no maze: expected rows of numbers, such as '2 1 1'")


def check_one_grid(frame: Frame, is_sized: bool) -> None:
    """Refuse a second grid. With no stated size, warn if the rows could be read another way."""
    for above, line in pairwise(frame.below):
        begins = line.is_row and line.cells[1:] and not (above.is_row and above.cells[1:])
        if begins and not ANSWER.match(above.text) and not CLOSING.fullmatch(line.text):
            raise InputError(SECOND_GRID, line=line.number)
    if is_sized:
        return
    (height, width), first, grids = frame.shape, frame.rows[0], blocks_of(frame.rows)
    if grids[1:] and all(grid[1:] for grid in grids):
        cells = [{MARKS.get(c.lower(), c) for row in grid for c in row.cells} for grid in grids]
        if all(len(grid) == width > 2 for grid in grids) or all(c & {"0", "goal"} for c in cells):
            raise InputError(SECOND_GRID, line=grids[1][0].number)
        warn("the rows from here on are taken for more of the same maze", line=grids[1][0].number)
    if min(height, width) == 1:
        warn(f"this is read as a maze of {height}x{width}", line=first.number)
    elif height > width > 2 and is_series(first.cells):
        warn("this is taken for a row: if it numbers the columns, remove it", line=first.number)
    elif width > height > 2 and is_series([row.cells[0] for row in frame.rows]):
        warn("the first column is taken for jumps: if it numbers the rows, remove it")
