"""Reading a maze in the spellings that people use.

The text is cut into rows of tokens, whatever brackets, boxes or separators hold them. Titles and
prompts above the rows are passed over, and the first words below them end the maze.
"""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from gofai.errors import InputError, excerpt
from gofai.maze.board import MAX_SIDE, Board
from gofai.maze.ends import Place, cell_at, stated_ends
from gofai.maze.maze import MAX_JUMP, UNSOLVABLE, Maze
from gofai.maze.records import maze_from_json, only_zero
from gofai.maze.tilings import Cell
from gofai.text import clean, parse_json

ROW_END = re.compile(
    r"""<br\s*/?> | </tr> | \\\\           # HTML, LaTeX
      | [])}] \s*+ ,? \s*+ (?=[\[{])       # a list of lists
      | \) \s*+ , \s*+ (?=\()              # a tuple of tuples
      | / (?=\s*+[\dG]{3})                 # 211/122/11G""",
    re.VERBOSE | re.IGNORECASE,
)
PREAMBLE = re.compile(  # m = array(
    r"^\s*+(?=[A-Za-z])([^=:]*+[=:]\s*+)?([\w.]++\()?(?=[\[{]|\(\s*+([\[(]|$))"
)
NESTED_LIST, INNERMOST_LIST = re.compile(r"\[\s*+\["), re.compile(r"\[[^][]*+\]")
NUMPY_SCALAR = re.compile(r"np\.[a-z]++\d*+\(([^()]*+)\)")  # np.int64(3)
WRAPPING = re.compile(
    r"""dtype=[\w.'<|]+ | </?\w+> | &nbsp;
      | ^[>\s]++                             # a quotation
      | (?<=[],]) \s*+ (\#|//) \s*+ [a-z].*  # a comment after a row""",
    re.VERBOSE,
)
BOX = "".join(map(chr, range(0x2500, 0x2580)))
SEPARATORS = str.maketrans(dict.fromkeys(f"[]{{}}(),;|&'\"\u201c\u201d\u2018\u2019`*{BOX}", " "))
RULE = re.compile(r"[-+=:_~\s\u2013\u2014]*")
NUMBER = re.compile(r"[-+\u2212\u2013]?\d+(\.\d*)?([eE][-+]?\d+)?")
CIRCLED = re.compile("[\u2460-\u2473]|\u25cb\\d{1,6}")
BRACKETED = re.compile(r"\((\d{1,6})\)")  # As a terminal shows the start: it reads as circled.
UNSPACED = re.compile("[\\dGFgf#\u2460-\u2473]{2,}")
WORDS = re.compile(r"^#|[^\W\d]{3}|[:?=]|^\d+[xX\u00d7]\d+$|^\d+[-/.]\d+[-/.]\d+$")
DRAWN_VARIANT = re.compile(r"^Maze: \d+x\d+, \w", re.MULTILINE)
JSON_KEY = re.compile(r'\{\s*+["\u201c][^"\u201d\n]*+["\u201d]\s*+:')
ENERGY = re.compile(rf"-\d+|{UNSOLVABLE}")
GOALS = {"g", "f", "goal", "none", "null"}
BLOCKED = "#"
MAX_LINES = 2 * MAX_SIDE  # Rows, titles and comments together.


class Row(NamedTuple):
    line: int
    tokens: list[str]


def parse_maze(text: str) -> Maze:
    """A maze from rows of numbers in any usual spelling, or from JSON.

    >>> parse_maze("Puzzle:\\n| 2 | 1 | 1 |\\n| 1 | G | 2 |").grid
    ((2, 1, 1), (1, 0, 2))
    """
    text = clean(text)
    if JSON_KEY.search(text):
        record = parse_json(text)
        if not isinstance(record, dict) or "grid" in record or type(record.get("text")) is not str:
            return maze_from_json(record)
        text = clean(record["text"])
    if DRAWN_VARIANT.search(text):
        raise InputError("is the drawing of a variant: save one with --json or --output FILE.json")
    stated, text = stated_ends(text)
    header, rows = split_header(maze_rows(unwrapped(text)))
    check_single(rows)
    return build(header, rows, stated)


def unwrapped(text: str) -> str:
    """Numpy and pprint break a long row over lines. Join them, and keep the later line numbers."""

    def joined(row: re.Match[str]) -> str:
        return row[0].replace("\n", " ") + "\n" * row[0].count("\n")

    text = NUMPY_SCALAR.sub(r"\1", text)
    return INNERMOST_LIST.sub(joined, text) if NESTED_LIST.search(text) else text


def token_rows(text: str) -> Iterator[Row]:
    """The tokens of each row, with the lines of boxes left out."""
    for number, line in enumerate(text.split("\n"), 1):
        for piece in ROW_END.split(PREAMBLE.sub("", line)) if line else ():
            bare = BRACKETED.sub(" \u25cb\\1 ", WRAPPING.sub(" ", piece)).translate(SEPARATORS)
            if not RULE.fullmatch(bare):
                tokens = bare.split(maxsplit=MAX_SIDE)
                if len(tokens) > MAX_SIDE or len(tokens[0]) > MAX_SIDE:
                    raise InputError(f"a maze has at most {MAX_SIDE:,} columns", line=number)
                yield Row(number, tokens)


def is_cell(token: str) -> bool:
    marked = token.lower() in GOALS or token == BLOCKED
    return marked or any(form.fullmatch(token) for form in (NUMBER, CIRCLED, UNSPACED))


def is_row(row: Row) -> bool:
    """Whether a line is meant as a row, if perhaps with a slip, rather than as words."""
    joined = "".join(row.tokens)
    if joined.isdecimal():
        return True
    cells, has_digits = sum(map(is_cell, row.tokens)), any(map(str.isdigit, joined))
    if cells == len(row.tokens):
        return has_digits or cells > 1
    return has_digits and 2 * cells >= len(row.tokens) - 1 and not WORDS.search(joined[:200])


def is_spoilt(row: Row, sound: Row) -> bool:
    """Whether a line is like the row next to it but for one word, and so is no title."""
    (_, cells), (_, others) = spaced([row, sound])
    if cells[0] in ("#", "//") or len(others) < 3:
        return False
    extra, words = len(cells) - len(others), sum(not is_cell(cell) for cell in cells)
    return words == 1 and (extra == 1 or (extra == 0 and not cells[0].endswith(":")))


def is_heading(row: Row, above: Row | None, below: Row) -> bool:
    """Whether what passed for a first row is a short title, or the reply to a prompt above it."""
    (_, cells), (_, others) = spaced([row, below])
    is_reply = above is not None and above.tokens[-1].endswith("?") and len(row.tokens) == 1
    is_title = any(not is_cell(cell) and any(map(str.isalpha, cell)) for cell in cells[:2])
    return (is_reply or is_title) and len(cells) != len(others) and not is_spoilt(row, below)


def maze_rows(text: str) -> list[Row]:
    """The first run of rows."""
    rows: list[Row] = []
    title = above = None  # The latest words, and those above the first row.
    for count, row in enumerate(token_rows(text)):
        if count > MAX_LINES:
            raise InputError(f"a maze has at most {MAX_SIDE:,} rows", line=row.line)
        if len(rows) == 1 and is_heading(rows[0], above, row):
            rows = []
        if is_row(row) or (rows and is_spoilt(row, rows[-1])):
            above = above if rows else title
            rows += [title, row] if title and is_spoilt(title, row) else [row]
            title = None
        elif len(rows) <= 1:
            title = row
        elif not row.tokens[0].startswith(("#", "//")):
            break
    if not rows:
        raise InputError("holds no maze: expected rows of numbers, such as '2 1 1'")
    return without_results(rows, text.split("\n"))


def without_results(rows: list[Row], lines: list[str]) -> list[Row]:
    """A transcript may print the distances and the energy below the maze with no heading."""
    gaps = [index for index in range(2, len(rows)) if not lines[rows[index].line - 2].strip()]
    has_energy = len(rows) > 1 and ENERGY.fullmatch(" ".join(rows[-1].tokens))
    if 1 <= len(gaps) <= 2 and len(rows) - gaps[0] > 2:
        below = rows[gaps[0] :]
        if has_energy or any("--" in row.tokens for row in below):
            return rows[: gaps[0]]
    is_apart = len(rows) - 1 in gaps
    return rows[:-1] if has_energy and (is_apart or len(rows[-2].tokens) > 1) else rows


def check_single(rows: list[Row]) -> None:
    """Square grids with blank lines between them are not one tall maze."""
    side = len(rows[0].tokens)
    gaps = [index for index in range(1, len(rows)) if rows[index].line > rows[index - 1].line + 1]
    if side > 2 and gaps and gaps == list(range(side, len(rows), side)) and len(rows) % side == 0:
        cause = "a second grid begins here: keep one maze a file, or one a line in a .jsonl batch"
        raise InputError(cause, line=rows[side].line)


def split_header(rows: list[Row]) -> tuple[list[int], list[Row]]:
    """A first line of 1, 2 or 6 numbers is a header if it gives the size of what follows."""
    (line, first), body = rows[0], spaced(rows[1:])
    if body and len(first) in (1, 2, 6) and all(re.fullmatch(r"\d{1,9}", word) for word in first):
        header = [int(word) for word in first]
        height, width = (header * 2)[:2]
        if height == len(body) and width == len(body[0].tokens):
            return header, body
        widths = [len(row.tokens) for row in spaced(rows)]
        if len(body) > 1 and widths[0] not in widths[1:] and len(set(widths[1:])) == 1:
            found = f"{len(body)} rows of {len(body[0].tokens)} follow"
            raise InputError(
                f"this is no row, and as a header it says {height}x{width}, but {found}", line=line
            )
    return [], spaced(rows)


def spaced(rows: list[Row]) -> list[Row]:
    """Where every row is one word, each of its characters is a cell."""
    if all(len(row.tokens) == 1 for row in rows):
        return [Row(line, list(word)) for line, [word] in rows]
    return rows


def build(header: list[int], rows: list[Row], stated: dict[str, Place]) -> Maze:
    marks: dict[str, list[Cell]] = {"start": [], "goal": [], "blocked": []}
    grid = []
    for index, row in enumerate(rows):
        grid.append(read_row(row, index, marks))
        if len(row.tokens) != len(rows[0].tokens):
            cause = f"this row has {len(row.tokens)} cells, but the first has {len(rows[0].tokens)}"
            raise InputError(cause, line=row.line)
    board = Board(len(grid), len(grid[0]), blocked=frozenset(marks["blocked"]))
    if len(header) == 6:
        marks |= {"start": [(header[2], header[3])], "goal": [(header[4], header[5])]}
    for end, place in stated.items():
        cell = cell_at(place, board)
        if marks[end] not in ([], [cell]):
            raise InputError(
                f"the {end} is stated as {cell} but marked at {marks[end][0]}, counting from 0"
            )
        marks[end] = [cell]
    start = marks["start"][0] if marks["start"] else (0, 0)
    goal = marks["goal"][0] if marks["goal"] else only_zero(grid, board)
    return Maze.of(grid, board=board, start=start, goal=goal)


def read_row(row: Row, index: int, marks: dict[str, list[Cell]]) -> list[int]:
    """The numbers of a row. Its marked cells are added to `marks`."""
    if "".join(row.tokens).isdecimal() and max(map(len, row.tokens)) <= len(str(MAX_JUMP)):
        return list(map(int, row.tokens))
    numbers = []
    for column, token in enumerate(row.tokens):
        number, mark = read_cell(token, row.line)
        if mark in ("start", "goal") and marks[mark]:
            raise InputError(f"a second {mark} is marked, but a maze has one", line=row.line)
        if mark:
            marks[mark].append((index, column))
        numbers.append(number)
    return numbers


def read_cell(token: str, line: int) -> tuple[int, str | None]:
    if token.lower() in GOALS:
        return 0, "goal"
    if token == BLOCKED:
        return 0, "blocked"
    if CIRCLED.fullmatch(token):
        return int(token[1:] or unicodedata.numeric(token)), "start"
    if not NUMBER.fullmatch(token):
        fault = "is not a jump: expected a number, or G for the goal"
    elif token[0] in "-\u2212\u2013":
        fault = "is negative, which a jump cannot be"
    elif float(token) > MAX_JUMP:
        fault = f"is above the limit of {MAX_JUMP:,} for a jump"
    elif not float(token).is_integer():
        fault = "is not a whole number"
    else:
        return int(float(token)), None
    raise InputError(f"{excerpt(token)} {fault}", line=line)
