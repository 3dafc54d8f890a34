"""Read a maze from JSON, or from rows in any layout and what the file states about them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product, takewhile
from typing import Any, TypeAlias

from gofai.errors import InputError, excerpt, warn
from gofai.maze import statements
from gofai.maze.board import Board, Wall
from gofai.maze.framing import ANSWER, NOT_A_JUMP, Frame, frame_of
from gofai.maze.layouts import LAYOUTS, MARKS, NUMBER, START, layout_of, lines_of
from gofai.maze.maze import MAX_JUMP, Maze, as_grid, only_zero
from gofai.maze.records import maze_from_json, maze_record
from gofai.maze.statements import AROUND, Heading
from gofai.maze.text import maze_text, text_of
from gofai.maze.tilings import TILINGS, Cell
from gofai.text import JSON_KEY, clean, counted, read_json

FORMATS = ("json", *LAYOUTS)
MINUS = "-\u2212\u2013"
RAGGED = "For an outline that is no rectangle, add dots and a heading such as 'Maze: 5x5, ragged'"

MazeLike: TypeAlias = Maze | str | Sequence[Sequence[int]] | Mapping[str, Any]
Marks: TypeAlias = dict[str, list[Cell]]  # The cells marked start, goal, blocked, outside and exit.


def as_maze(maze: MazeLike) -> Maze:
    """Return the maze that a caller gave as itself, as text, as rows or as a JSON object."""
    if isinstance(maze, Maze):
        return maze
    if isinstance(maze, str):
        return parse_maze(maze)
    if isinstance(maze, Mapping):
        return maze_from_json(maze)
    grid = as_grid(maze)
    return Maze.of(grid, goal=only_zero(grid, Maze.of(grid).board))


def maze_to_json(maze: MazeLike) -> dict[str, Any]:
    """Return a maze as plain values, ready for JSON."""
    return maze_record(as_maze(maze))


def maze_to_text(maze: MazeLike) -> str:
    """Write a maze as text that `parse_maze` reads back equal."""
    return text_of(as_maze(maze))


def parse_maze(text: str, format: str | None = None) -> Maze:
    """Read a maze from JSON, or from rows in the layout that fits or that `format` names.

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
    return read_json(text, read_record)


def read_record(record: object) -> Maze:
    """Make the maze of a JSON object, in which `text` may stand for `grid`."""
    if isinstance(record, dict) and "grid" not in record and type(record.get("text")) is str:
        record = maze_record(parse_rows(clean(record["text"]), None)) | record
    return maze_from_json(record)


def parse_rows(whole: str, layout: str | None) -> Maze:
    """Read a maze from its rows and the statements around them."""
    heading, text = statements.take_heading(whole)
    walls, text = statements.take_walls(text)
    ends, text = statements.take_ends(text)
    columns = heading.size[1] if heading else None
    if columns != 1:  # Then a lone # is an empty comment, and no row of one blocked tile.
        text = re.sub(r"(?m)^[ \t]*# *$", "", text)
    lines = lines_of(text, layout or layout_of(text, columns))
    has_start = "start" in ends or bool(START.search(text))
    frame = frame_of(lines, has_heading=bool(heading), has_start=has_start)
    grid, marks = read_grid(frame, heading)
    board = board_of(grid, marks, heading, walls)
    place_ends(
        marks, frame.header, {end: statements.cell_at(at, board) for end, at in ends.items()}
    )
    maze = with_ends(grid, board, marks, frame)
    for line in [*frame.above, *takewhile(lambda line: not ANSWER.match(line.text), frame.below)]:
        statements.check_words(line.text, (maze.start, maze.goal), line.number)
    if "\u2588" in text and maze_text(maze).replace(" ", "") not in whole.replace(" ", ""):
        raise InputError("the walls that are drawn are not those that the line 'Walls:' lists")
    return maze


def read_grid(frame: Frame, heading: Heading | None) -> tuple[list[list[int]], Marks]:
    """Read the number in each cell, and list the cells that are marked."""
    grid: list[list[int]] = []
    marks: Marks = defaultdict(list)
    is_ragged = heading and "ragged" in heading.words
    has_gaps = is_ragged and any("" in row.cells for row in frame.rows)
    width = heading.size[1] if heading and has_gaps else frame.shape[1]
    for row in frame.rows:
        cells = row.cells
        if has_gaps:  # In a table, the cells outside the outline may be left empty.
            cells = [cell or "." for cell in cells + [""] * (width - len(cells))]
        try:
            grid.append(read_row(cells, len(grid), marks))
        except InputError as error:
            raise frame.misfit(row, error.cause) from None
        if len(cells) != width:
            cause = f"this row has {counted(len(cells), 'cell')}, and not {width}. {RAGGED}"
            raise frame.misfit(row, cause)
    for word, mark in ("ragged", "outside"), ("exits", "exit"):
        if marks[mark] and not (heading and heading.words):
            cause = f"for '.' or 'E' to be a cell, begin with 'Maze: {len(grid)}x{width}, {word}'"
            raise frame.misfit(frame.rows[marks[mark][0][0]], cause)
    return grid, marks


def read_row(cells: list[str], row: int, marks: Marks) -> list[int]:
    """Return the numbers of a row, and add its marked cells to `marks`."""
    if all(token.isdecimal() and len(token) <= len(str(MAX_JUMP)) for token in set(cells)):
        return list(map(int, cells))
    numbers = []
    for column, token in enumerate(cells):
        number, kinds = read_cell(token)
        for kind in kinds:
            if kind in ("start", "goal") and marks[kind]:
                raise InputError(f"a second {kind} is marked, but a maze has one")
            marks[kind].append((row, column))
        numbers.append(number)
    return numbers


def read_cell(token: str) -> tuple[int, list[str]]:
    """Return a cell's number and its marks."""
    if token.lower() in MARKS:
        return 0, [MARKS[token.lower()]]
    if start := START.fullmatch(token):
        number, kinds = read_cell(start[1] or str(unicodedata.numeric(token)))
        return number, ["start", *kinds]
    if not token:
        raise InputError(f"an empty cell is not a jump. {RAGGED}")
    if re.fullmatch(rf"[{MINUS}]1([.,]0*)?", token):
        return -1, ["-1"]
    if not NUMBER.fullmatch(token):
        fault = NOT_A_JUMP
    elif token[0] in MINUS:
        fault = "is negative, which a jump cannot be"
    elif re.search(r",\d{3}$", token):
        fault = "may have a decimal comma or a comma for thousands: write it with digits alone"
    elif (value := float(token.replace(",", "."))) > MAX_JUMP:
        fault = f"is above the limit of {MAX_JUMP:,} for a jump"
    elif not value.is_integer():
        fault = "is not a whole number"
    else:
        return int(value), []
    raise InputError(f"{excerpt(token)} {fault}")


def board_of(
    grid: list[list[int]], marks: Marks, heading: Heading | None, walls: frozenset[Wall]
) -> Board:
    """Make the board that the heading, the walls and the marked cells describe."""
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
    """Return the board with an exit wherever one step leads beyond its outline."""
    steps = product(set(board.cells) - board.exits, board.directions)
    beyond = {board.wrap(board.shape.ahead(*step)) for step in steps} - set(board.tiles)
    if not beyond <= board.outside:
        raise InputError(f"'{AROUND}' needs room: put a margin of dots around the maze", line=line)
    return replace(board, outside=board.outside - beyond, exits=board.exits | beyond)


def place_ends(marks: Marks, header: tuple[int, ...], stated: dict[str, Cell]) -> None:
    """Mark the start and the goal where a header of six numbers or a statement puts them."""
    if len(header) == 6:
        for end, cell in ("start", (header[2], header[3])), ("goal", (header[4], header[5])):
            for other in {*marks[end]} - {cell}:
                warn(f"the {end} is the header's, {cell}, and not the one marked at {other}")
            marks[end] = [cell]
    for end, cell in stated.items():
        for other in {*marks[end]} - {cell}:
            raise InputError(
                f"the {end} is stated as {cell} but marked at {other}, counting from 0"
            )
        marks[end] = [cell]


def with_ends(grid: list[list[int]], board: Board, marks: Marks, frame: Frame) -> Maze:
    """Make the maze. With no mark, the goal is the only 0, else the only -1, else the last cell."""
    goal = next(iter(marks["goal"]), None) or only_zero(grid, board)
    for row, column in marks["-1"]:
        if (goal := goal or (row, column)) != (row, column):
            cause = "'-1' is negative, which a jump cannot be, and the goal is elsewhere"
            raise frame.misfit(frame.rows[row], cause)
        grid[row][column] = 0
    maze = Maze.of(grid, board=board, start=next(iter(marks["start"]), (0, 0)), goal=goal)
    if not marks["goal"] and not board.exits and goal != (board.rows - 1, board.columns - 1):
        taken = f"the only {-len(marks['-1'])}, at {goal}" if goal else "the bottom-right cell"
        warn(f"no goal is marked, so it is taken to be {taken}")
    return maze
