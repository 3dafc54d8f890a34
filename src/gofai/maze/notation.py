"""Reading a maze: from JSON, or from rows in any layout, with what the file states about them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product, takewhile
from typing import Any, TypeAlias

from gofai.errors import InputError, excerpt, warn
from gofai.maze.board import Board, Wall
from gofai.maze.framing import ANSWER, NOT_A_JUMP, Frame, frame_of, is_spoilt, slip_in
from gofai.maze.layouts import (
    LAYOUTS,
    MARKED,
    NUMBER,
    OUTSIDE,
    START,
    Line,
    comment_at,
    fitting_layout,
    lines_of,
)
from gofai.maze.maze import MAX_JUMP, Maze, as_grid, only_zero
from gofai.maze.records import maze_from_json, maze_to_json
from gofai.maze.statements import (
    AROUND,
    Heading,
    Place,
    cell_at,
    check_words,
    stated_ends,
    stated_heading,
    stated_walls,
)
from gofai.maze.text import maze_text
from gofai.maze.tilings import TILINGS, Cell
from gofai.text import clean, parse_json

FORMATS = ("json", *LAYOUTS)
JSON_KEY = re.compile(r'\{\s*+["\u201c][^"\u201d\n]*+["\u201d]\s*+:')
# A header, below any titles, that says there is one column. Then 12 is one jump, and not two.
ONE_COLUMN = re.compile(r"((?=.*[^\W\d]).*+\n|\n){0,20}+\d++ 1( \d++ \d++ \d++ \d++)?\n")

MazeLike: TypeAlias = Maze | str | Sequence[Sequence[int]] | Mapping[str, Any]
Marks: TypeAlias = dict[str, list[Cell]]  # The cells marked start, goal, blocked, outside and exit.


def as_maze(maze: MazeLike) -> Maze:
    """A maze, or the maze of some text, rows or JSON."""
    if isinstance(maze, Maze):
        return maze
    if isinstance(maze, str):
        return parse_maze(maze)
    if isinstance(maze, Mapping):
        return maze_from_json(maze)
    grid = as_grid(maze)
    return Maze.of(grid, goal=only_zero(grid, Maze.of(grid).board))


def parse_maze(text: str, format: str | None = None) -> Maze:
    """A maze from JSON, or from rows of numbers in the layout that fits or that `format` names.

    >>> parse_maze("| 2 | 1 | 1 |\\n| 1 | 2 | G |  # the last row").grid
    ((2, 1, 1), (1, 2, 0))
    """
    if not isinstance(text, str):
        raise TypeError(f"parse_maze takes the text of a maze, not {excerpt(text)}")
    if format not in (None, *FORMATS):
        raise InputError(f"no format is called {excerpt(format)}: use {', '.join(FORMATS)}")
    text = clean(text)
    if format != "json" and (format or not JSON_KEY.search(text)):
        return parse_rows(text, format)
    record = parse_json(text)
    if isinstance(record, dict) and "grid" not in record and type(record.get("text")) is str:
        record = maze_to_json(parse_rows(clean(record["text"]), None)) | record
    return maze_from_json(record)


def parse_rows(whole: str, layout: str | None) -> Maze:
    heading, text = stated_heading(whole)
    walls, text = stated_walls(text)
    ends, text = stated_ends(text)
    columns = heading.size[1] if heading else 1 if ONE_COLUMN.match(text) else None
    text, comments = without_comments(text, columns == 1)
    layout = layout or ("rows" if columns == 1 and not heading else fitting_layout(text, columns))
    blanks = {number for number, line in enumerate(whole.split("\n"), 1) if not line}
    has_start = "start" in ends or bool(START.search(text))
    frame = frame_of(lines_of(text, layout), blanks, is_declared=bool(heading), has_start=has_start)
    check_comments(comments, frame)
    grid, marks = read_grid(frame.rows, heading)
    maze = with_ends(grid, board_of(grid, marks, heading, walls), marks, frame.header, ends)
    for line in frame.above + list(
        takewhile(lambda line: not ANSWER.match(line.text), frame.below)
    ):
        check_words(line.text, (maze.start, maze.goal), line.number)
    if "\u2588" in text and maze_text(maze).replace(" ", "") not in whole.replace(" ", ""):
        raise InputError("the walls that are drawn are not those that the line 'Walls:' lists")
    return maze


def without_comments(text: str, is_column: bool) -> tuple[str, list[Line]]:
    """The text without its comments, and those that are whole lines."""
    lines, comments = text.split("\n"), []
    for at, line in enumerate(lines):
        if "#" in line or "//" in line:
            is_bare = not is_column and line.strip() == "#"
            lines[at] = "" if is_bare else line[: comment_at(line)].rstrip()
            comments += [] if lines[at] else [Line(at + 1, line, cells_of_comment(line))]
    return "\n".join(lines), comments


def cells_of_comment(line: str) -> list[str]:
    words = re.split(r"[\s,;]+", line)
    return words if len(words) > 1 else list(line)


def check_comments(comments: list[Line], frame: Frame) -> None:
    """`# 1 2 x` could be a row that begins with a blocked tile."""
    for line in comments:
        is_near = frame.rows[0].number - 1 <= line.number <= frame.rows[-1].number + 1
        fits = len(line.cells) == frame.shape[1] > 2 and line.cells[0] == "#"
        if is_near and fits and is_spoilt(line, frame) and re.search(r"#\W*\d", line.text):
            raise slip_in(line)


def read_grid(rows: list[Line], heading: Heading | None) -> tuple[list[list[int]], Marks]:
    marks: Marks = defaultdict(list)
    grid, width = [], len(rows[0].cells)
    is_ragged = heading and "ragged" in heading.words
    for index, row in enumerate(rows):
        if heading and is_ragged and any("" in each.cells for each in (rows[0], row)):
            width = heading.size[1]  # In a table, the cells outside the outline may be left empty.
            row = replace(
                row, cells=[c or OUTSIDE for c in row.cells + [""] * (width - len(row.cells))]
            )
        grid.append(read_row(row, index, marks))
        if len(row.cells) != width:
            cause = f"this row has {len(row.cells)} cells, but the first has {width}"
            raise InputError(cause, line=row.number)
    for word, mark in ("ragged", "outside"), ("exits", "exit"):
        if marks[mark] and not (heading and heading.words):  # An older gofai refuses that line.
            line, size = rows[marks[mark][0][0]], f"{len(grid)}x{width}"
            cause = f"for '.' or 'E' to be a cell, begin with the line 'Maze: {size}, {word}'"
            raise InputError(cause, line=line.number)
    return grid, marks


def read_row(row: Line, index: int, marks: Marks) -> list[int]:
    """The numbers of a row. Its marked cells are added to `marks`."""
    if all(token.isdecimal() and len(token) <= len(str(MAX_JUMP)) for token in set(row.cells)):
        return list(map(int, row.cells))
    numbers = []
    for column, token in enumerate(row.cells):
        number, kinds = read_cell(token, row.number)
        for kind in kinds:
            if kind in ("start", "goal") and marks[kind]:
                raise InputError(f"a second {kind} is marked, but a maze has one", line=row.number)
            marks[kind].append((index, column))
        numbers.append(number)
    return numbers


def read_cell(token: str, line: int) -> tuple[int, list[str]]:
    if token.lower() in MARKED:
        return 0, [MARKED[token.lower()]]
    if start := START.fullmatch(token):
        number, kinds = read_cell(start[1] or str(unicodedata.numeric(token)), line)
        return number, ["start", *kinds]
    if not NUMBER.fullmatch(token):
        fault = NOT_A_JUMP
    elif token[0] in "-\u2212\u2013":
        fault = "is negative, which a jump cannot be"
    elif re.search(r",\d{3}$", token):
        fault = "may have a decimal comma or a comma for thousands: write it with digits alone"
    elif (value := float(token.replace(",", "."))) > MAX_JUMP:
        fault = f"is above the limit of {MAX_JUMP:,} for a jump"
    elif not value.is_integer():
        fault = "is not a whole number"
    else:
        return int(value), []
    raise InputError(f"{excerpt(token) if token else 'an empty cell'} {fault}", line=line)


def board_of(
    grid: list[list[int]], marks: Marks, heading: Heading | None, walls: frozenset[Wall]
) -> Board:
    size, (line, stated, words) = (len(grid), len(grid[0])), heading or (None, None, set())
    if stated not in (None, size):
        raise InputError(
            f"this is not the size of the {size[0]} rows of {size[1]} below", line=line
        )
    if bool(walls) != ("walls" in words):
        cause = "walls take two lines, as in 'Maze: 5x5, walls' and 'Walls: (0, 1)-(0, 2)'"
        raise InputError(cause, line=line)
    board = Board(
        *size,
        tiling=min(words & TILINGS.keys(), default="square"),
        torus="torus" in words,
        queen="queen" in words,
        no_u_turn="no u-turn" in words,
        walls=walls,
        blocked=frozenset(marks["blocked"]),
        outside=frozenset(marks["outside"]),
        exits=frozenset(marks["exit"]),
    )
    if "exits" in words and not board.exits:
        raise InputError(f"no exit is marked: mark each with E, or say '{AROUND}'", line=line)
    return with_exits_around(board, line) if AROUND in words else board


def with_exits_around(board: Board, line: int | None) -> Board:
    """The board with an exit wherever one step leads beyond its outline."""
    steps = product(set(board.cells) - board.exits, board.directions)
    beyond = {board.wrap(board.shape.ahead(*step)) for step in steps} - set(board.tiles)
    if not beyond <= board.outside:
        raise InputError(f"'{AROUND}' needs room: put a margin of dots around the maze", line=line)
    return replace(board, outside=board.outside - beyond, exits=board.exits | beyond)


def with_ends(
    grid: list[list[int]],
    board: Board,
    marks: Marks,
    header: tuple[int, ...],
    stated: dict[str, Place],
) -> Maze:
    """The maze with the start and the goal that are in its header, stated, marked, or usual."""
    if len(header) == 6:
        for end, cell in ("start", (header[2], header[3])), ("goal", (header[4], header[5])):
            if marks[end] not in ([], [cell]):
                warn(
                    f"the {end} is the header's, {cell}, and not the one marked at {marks[end][0]}"
                )
            marks[end] = [cell]
    for end, place in stated.items():
        cell = cell_at(place, board)
        if marks[end] not in ([], [cell]):
            raise InputError(
                f"the {end} is stated as {cell} but marked at {marks[end][0]}, counting from 0"
            )
        marks[end] = [cell]
    start = marks["start"][0] if marks["start"] else (0, 0)
    goal = marks["goal"][0] if marks["goal"] else only_zero(grid, board)
    maze = Maze.of(grid, board=board, start=start, goal=goal)
    if not marks["goal"] and not board.exits and goal != (board.rows - 1, board.columns - 1):
        taken = f"the only 0, at {goal}" if goal else "the bottom-right cell"
        warn(f"no goal is marked, so it is taken to be {taken}")
    return maze
