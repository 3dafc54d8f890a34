"""Finding a maze's rows among the lines of its file, and accounting for all the others.

    file  = words* [size] words* [labels] row+ ["0"] [distances] [energy] words*

Words are passed over with a note. A line that could be a row with a slip in it is never words.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from gofai.errors import InputError, excerpt, warn
from gofai.maze.layouts import GOALS, Line, are_cells, is_cell
from gofai.maze.maze import UNSOLVABLE
from gofai.text import counted

SIZE = re.compile(r"\d{1,9}(?:[\s,;]++\d{1,9}(?:(?:[\s,;]++\d{1,9}){4})?)?[,;]*")
ENERGY = re.compile(rf"-\d+|{UNSOLVABLE}")
ANSWER = re.compile(r"(?!\W*\d|.*(maze|puzzle)).*(moves|distance|depth|solution|path|route)", re.I)
WORD = re.compile(r"[^\W\d]{3}")
TOKEN = re.compile(r"#[A-Z/0]++[!?]?|[^\s,;|&\[\](){}\"'*]+")
CORNERS = "", "row", "id", "index", "name"  # What heads a column of row names.
NOT_A_JUMP = "is not a jump: expected a number, or G for the goal"
SECOND_GRID = "a second grid begins here: keep one maze a file, or one a line in a .jsonl batch"


class Frame(NamedTuple):
    above: list[Line]
    rows: list[Line]
    below: list[Line]
    header: tuple[int, ...] = ()

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0].cells) if self.rows else 0


def frame_of(lines: list[Line], blanks: set[int], *, is_declared: bool, has_start: bool) -> Frame:
    """The rows and their header. Under a heading that declares the size, every row is a row."""
    if is_declared:
        frame = split(lines, blanks)
    else:
        lines = list(without_replies(without_empty_columns(lines)))
        frame = headed(lines, blanks) or split(without_labels(lines, has_start), blanks)
    check_above(frame)
    check_below(frame)
    if not (is_declared or frame.header):
        check_single(frame.rows, blanks)
        note_doubts(frame)
    for words in frame.above, [line for line in frame.below if not is_expected(line, frame)]:
        if words:
            more = f", with {counted(len(words) - 1, 'more line')}" * (len(words) > 1)
            cause = f"{excerpt(words[0].text)} is no part of the maze, and is passed over{more}"
            warn(cause, line=words[0].number)
    return frame


def split(lines: list[Line], blanks: set[int]) -> Frame:
    """The first run of rows, up to a last line 0, or to a transcript's distances and energy."""
    above = list(takewhile(lambda line: not line.is_row, lines))
    rows = list(takewhile(lambda line: line.is_row, lines[len(above) :]))
    gap = next((at for at in range(2, len(rows)) if rows[at].number - 1 in blanks), 0)
    end, last = len(rows), rows[-1].text if len(rows) > 1 else ""
    if gap and end - gap > 1 and is_distances(rows[gap:]):
        end = gap
    elif ENERGY.fullmatch(last):  # In a maze of one column, only a gap tells it from a row.
        end -= len(rows[-2].cells) > 1 or gap == end - 1
    elif last == "0":  # The course's files end so.
        end -= 1 < len(rows[-2].cells) != len(rows[-1].cells)
    return Frame(above, rows[:end], lines[len(above) + end :])


def is_distances(rows: list[Line]) -> bool:
    has_energy = ENERGY.fullmatch(rows[-1].text) and len(rows) > 2
    is_spaced_out = all(b.number > a.number + 1 for a, b in pairwise(rows))
    return bool(has_energy and not is_spaced_out) or any("--" in row.cells for row in rows)


def headed(lines: list[Line], blanks: set[int]) -> Frame | None:
    """A first line of 1, 2 or 6 numbers is a header if it gives the size of what follows."""
    first = next((line for line in lines if line.is_row or SIZE.fullmatch(line.text)), None)
    if not first or not SIZE.fullmatch(first.text):
        return None
    header = tuple(map(int, re.findall(r"\d+", first.text)))
    frame = split([line for line in lines if line is not first], blanks)._replace(header=header)
    widths = [len(row.cells) for row in frame.rows]
    if (
        len(header) == 6
        and widths[header[0] :][:1] == [6]
        and set(widths[: header[0]]) == {header[1]} != {6}
    ):
        raise InputError(SECOND_GRID, line=frame.rows[header[0]].number)
    if frame.shape != size_in(first) or not frame.rows:
        return None
    if first.is_row and len(first.cells) == frame.shape[1]:
        if len(header) == 6 and suits_as_a_row(header, frame.rows):
            readings = (
                f"a row of a maze of {header[0] + 1}x6, or the header of one of {header[0]}x6"
            )
            cause = f"this may be {readings}: put 'Maze: ROWSxCOLUMNS' above the first row"
            raise InputError(cause, line=first.number)
        warn("this is taken for a header, as it gives the size of the rest", line=first.number)
    return frame


def size_in(header: Line) -> tuple[int, int]:
    """The rows and columns that a header gives. One number stands for both."""
    rows, *more = map(int, re.findall(r"\d+", header.text))
    return rows, more[0] if more else rows


def suits_as_a_row(header: tuple[int, ...], rows: list[Line]) -> bool:
    """Whether six numbers are all jumps, and name another goal than the 0 in the last cell."""
    zeros = [(r, c) for r, row in enumerate(rows) for c, k in enumerate(row.cells) if k == "0"]
    return 0 not in header and zeros == [(len(rows) - 1, 5)] and header[4:] not in zeros


def without_replies(lines: list[Line]) -> Iterator[Line]:
    """A number on the line after a question is a part of the question, unless it is a row."""
    for at, line in enumerate(lines):
        is_reply = 0 < at < len(lines) - 1 and lines[at - 1].text.endswith("?") and line.is_row
        if is_reply and len(line.text.split()) == 1 and len(line.cells) != len(lines[at + 1].cells):
            yield Line(line.number, f"? {line.text}", ["?"])
        else:
            yield line


def without_empty_columns(lines: list[Line]) -> list[Line]:
    """A spreadsheet's maze may begin to the right of its first column."""
    wide = [line for line in lines if sum(map(bool, line.cells[:50])) > 1]
    margin = min((len(list(takewhile("".__eq__, line.cells))) for line in wide), default=0)
    return [
        replace(line, cells=line.cells[margin:])
        if margin and not any(line.cells[:margin])
        else line
        for line in lines
    ]


def without_labels(lines: list[Line], has_start: bool) -> list[Line]:
    """Leave out the names that R, pandas and spreadsheets give to the columns and the rows."""
    for at, (top, under) in enumerate(pairwise(lines[:200])):
        width = len(under.cells)
        run = (len(row.cells) == width and are_cells(row.cells[1:]) for row in lines[at + 1 :])
        is_corner = any(cell.lower() in CORNERS for cell in top.cells[:1])
        is_labels = is_series(top.cells) or is_series(top.cells[1:]) or is_corner
        body = lines[at + 1 : at + 1 + sum(takewhile(bool, run))] if is_labels else []
        if body and has_row_names(top.cells, [row.cells[0] for row in body], width):
            warn("this line and the first column are taken for labels", line=top.number)
            cut = [replace(row, cells=row.cells[1:]) for row in body]
            return lines[:at] + cut + lines[at + 1 + len(body) :]
        if body and top.cells == list(map(str, range(width))) and not has_start:
            warn("this line is taken for the numbers of the columns", line=top.number)
            return lines[:at] + lines[at + 1 :]
        if top.is_row:
            break
    return lines


def has_row_names(labels: list[str], names: list[str], width: int) -> bool:
    if len(labels) == width - 1:
        return is_series(labels) and is_series(names)
    if len(labels) != width or not all(names):
        return False
    if labels[0].lower() in CORNERS:
        return is_series(labels[1:]) or not any(map(is_cell, labels[1:]))
    is_named = not is_cell(labels[0]) and (labels[1] == "0" or not is_cell(labels[1]))
    return is_named and not is_series(labels) and is_series(labels[1:]) and is_series(names)


def is_series(names: Sequence[str]) -> bool:
    """Whether names count up from the beginning, as 0 1 2, V1 V2 V3 and A B C do."""
    parts = [re.fullmatch(r"(\D*)(\d{1,9})\D*", name) for name in names]
    if len(names) > 1 and all(parts):
        counts = [int(part[2]) for part in parts if part]
        is_alike = len({part[1] for part in parts if part}) == 1
        return is_alike and counts[0] < 2 and all(b == a + 1 for a, b in pairwise(counts))
    letters = [chr(ord("a") + index) for index in range(min(26, len(names)))]
    return len(names) > 1 and [name.lower() for name in names[:26]] == letters


def tokens_of(line: Line) -> list[str]:
    """A line cut at any separator, in case it has another than the file's."""
    tokens = TOKEN.findall(line.text)
    return tokens if len(tokens) > 1 else line.cells


def is_spoilt(line: Line, frame: Frame) -> bool:
    """Whether a line beside the rows is too like one to be taken for words."""
    height, width = frame.shape
    if line.text.startswith("? ") or re.fullmatch(rf"{height} ?[xX\u00d7] ?{width}", line.text):
        return False
    tokens = line.cells if len(line.cells) == width else tokens_of(line)
    kinds = [is_cell(token) for token in tokens]
    longest = max((len(list(run)) for kind, run in groupby(kinds) if kind), default=0)
    if longest >= max(2, width):
        return True
    if re.match(r"\w+ ?[:=]", line.text):  # Size: 3 3
        return False
    if WORD.search(line.text):
        return len(kinds) == width > 2 and kinds.count(False) == 1
    is_below = line.number > frame.rows[0].number  # Above, letters may name the columns.
    return 2 * sum(kinds) > len(kinds) or (len(kinds) == width and (any(kinds) or is_below))


def slip_in(line: Line) -> InputError:
    slip = next((token for token in tokens_of(line) if not is_cell(token)), line.text)
    return InputError(f"{excerpt(slip)} {NOT_A_JUMP}", line=line.number)


def check_above(frame: Frame) -> None:
    if not frame.rows:
        for line in frame.above:
            if sum(map(is_cell, tokens_of(line))) > 1:
                raise slip_in(line)
        raise InputError("holds no maze: expected rows of numbers, such as '2 1 1'")
    if not frame.header:
        check_size_line(frame)
    if frame.above and is_spoilt(frame.above[-1], frame):
        raise slip_in(frame.above[-1])


def check_size_line(frame: Frame) -> None:
    """A line that looks like a header, and did not fit as one, must fit as a row."""
    line = next((each for each in [*frame.above, frame.rows[0]] if SIZE.fullmatch(each.text)), None)
    rows = [row for row in frame.rows if row is not line]
    widths = {len(row.cells) for row in rows}
    if (
        line
        and len(rows) > 1
        and len(widths) == 1
        and not (line.is_row and len(line.cells) in widths)
    ):
        said = "x".join(map(str, size_in(line)))
        found = f"{len(rows)} rows of {widths.pop()} follow"
        raise InputError(
            f"this is no row, and as a header it says {said}, but {found}", line=line.number
        )


def check_below(frame: Frame) -> None:
    """Rows below words are a second grid, or more of this one, unless they are its answer."""
    words = [line for line in frame.below[:1] if not line.is_row and not is_expected(line, frame)]
    if words and not ANSWER.match(words[0].text) and is_spoilt(words[0], frame):
        raise slip_in(words[0])
    heading = ""
    for is_rows, run in groupby(frame.below, lambda line: line.is_row and len(line.cells) > 1):
        first, *others = run
        if not is_rows:
            heading = [first, *others][-1].text if not ANSWER.match(heading) else heading
        elif heading and not is_answer(heading, [first, *others], frame):
            raise InputError(SECOND_GRID, line=first.number)
        else:
            heading = ""


def is_answer(heading: str, rows: list[Line], frame: Frame) -> bool:
    """Whether rows below a heading are a path or distances. A few of the maze's width are not."""
    height, width = frame.shape
    is_rest = len(rows) < height and len(rows[0].cells) == width > 2
    is_rest = is_rest and heading == frame.below[0].text and not heading.endswith(":")
    return is_expected(rows[0], frame) or (bool(ANSWER.match(heading)) and not is_rest)


def is_expected(line: Line, frame: Frame) -> bool:
    """Whether a line below the rows is a part of the assignment's formats."""
    is_figure = line.text == "0" or bool(ENERGY.fullmatch(line.text))
    is_transcript = frame.below[0].text == "Moves from start:"
    return is_figure or (is_transcript and (line.is_row or line is frame.below[0]))


def check_single(rows: list[Line], blanks: set[int]) -> None:
    """Grids with blank lines, rules or comments between them are not one tall maze."""
    gaps = [at for at in range(1, len(rows)) if rows[at].number > rows[at - 1].number + 1]
    grids = [rows[a:b] for a, b in pairwise([0, *gaps, len(rows)])]
    if gaps and all(len(grid) > 1 for grid in grids):
        is_blank = grids[1][0].number - 1 in blanks
        are_square = is_blank and all(len(grid) == len(grid[0].cells) > 2 for grid in grids)
        ends = ({cell.lower() for row in grid for cell in row.cells} for grid in grids)
        if are_square or all(cells & {"0", *GOALS} for cells in ends):
            raise InputError(SECOND_GRID, line=grids[1][0].number)
        if is_blank:
            warn(
                "the rows from here on are taken for more of the same maze", line=grids[1][0].number
            )


def note_doubts(frame: Frame) -> None:
    """Say so where a maze that is not square could have been meant otherwise."""
    (height, width), first = frame.shape, frame.rows[0]
    if min(height, width) == 1:
        warn(f"this is read as a maze of {height}x{width}", line=first.number)
    elif height > width > 2 and is_series(first.cells):
        warn("this is taken for a row: if it numbers the columns, remove it", line=first.number)
    elif width > height > 2 and is_series([row.cells[0] for row in frame.rows]):
        warn("the first column is taken for jumps: if it numbers the rows, remove it")
