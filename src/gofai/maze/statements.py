"""Read a maze file's statements. Each is removed from the text, and line numbers are kept.

Maze: 9x9, queen, walls, ragged, exits all around
Walls: (2, 3)-(2, 4), (5, 1)-(6, 1)
Start: (4, 4)
"""

import re
from typing import NamedTuple, TypeAlias

from gofai.errors import InputError, excerpt
from gofai.maze.board import Board, Wall
from gofai.maze.tilings import TILINGS, Cell
from gofai.text import error_at

STATEMENT = re.compile(
    r"""(?<!from\ ) (?<!to\ )               # not the heading of a table of distances
        \b (?P<end> start | goal | end | finish | target | exit ) (\ (cell|position|square))?
        \ *+ ([:=] | at | (?=\()) [ \t]*+
        (?: [(\[]? \ *+ (row\ *+)? (?P<row> -?\d{1,9}+ ) [, \t]++
            (col(umn)?\ *+)? (?P<column> -?\d{1,9}+ ) (?! [, \t]*+ \d ) \ *+ [)\]]?
          | (the\ )? (?P<edge> top | upper | bottom | lower ) [-\ ] (?P<side> left | (?a:right) )
            (\ corner)?
          | (?P<unclear> [a-z]\d++\b | (the\ )? (cent(er|re)|middle)\b
                      | [(\[] \ *+ \d [^\n]{0,40} ) ) \.?""",
    re.VERBOSE | re.IGNORECASE,
)
END_WORD = re.compile(r"\b(start|begin|source|origin|goal|end|dest|target|finish)", re.IGNORECASE)
PAIR = re.compile(r"(?<![\d.])(\d{1,4}) ?, ?(?:\w+ ?[= ] ?)?(\d{1,4})\b(?!,? ?\d)")
FROM_ONE = re.compile(r"\b(1|one)[- ](based|indexed)|count\w* from (1|one)\b", re.IGNORECASE)
HEADING = re.compile(r"^Maze: (\d{1,9})x(\d{1,9})((?:, \w.*)?)$", re.MULTILINE)
WALLS = re.compile(r"^Walls:(.*\d.*)", re.MULTILINE | re.IGNORECASE)
WALL = re.compile(r"\((\d{1,9}), *(\d{1,9})\) *- *\((\d{1,9}), *(\d{1,9})\)")
AROUND = "exits all around"
RULES = "torus", "queen", "no u-turn", "walls", "blocked tiles", "ragged", "exits"
VARIANTS = *TILINGS, *RULES, AROUND
EDGES = {"top": 0, "upper": 0, "left": 0, "bottom": None, "lower": None, "right": None}

Place: TypeAlias = tuple[int | None, int | None]  # None is the last row or column.


class Heading(NamedTuple):
    """A line such as `Maze: 9x9, queen`: its number, the size, and the variants that it names."""

    line: int
    size: tuple[int, int]
    words: set[str]


def take_heading(text: str) -> tuple[Heading | None, str]:
    """Return the heading, if there is one, and the text without it."""
    if not (found := HEADING.search(text)):
        return None, text
    if second := HEADING.search(text, found.end()):
        raise error_at(text, second.start(), "a second maze begins here: keep one maze a file")
    line = text.count("\n", 0, found.start()) + 1
    words = {word.strip().lower() for word in found[3].split(",")[1:]}
    if unknown := sorted(words.difference(VARIANTS)):
        cause = f"{excerpt(unknown[0])} is no variant: use {', '.join(VARIANTS)}"
        raise InputError(cause, line=line)
    if len(words & TILINGS.keys()) > 1:
        raise InputError("a maze has one tiling", line=line)
    return Heading(line, (int(found[1]), int(found[2])), words), HEADING.sub("", text)


def take_walls(text: str) -> tuple[frozenset[Wall], str]:
    """Return the walls that are listed, and the text without their lines."""
    walls = set()
    for found in WALLS.finditer(text):
        if WALL.sub("", found[1]).strip(",; "):
            cause = "a wall is the two cells that it separates, as in (0, 1)-(0, 2)"
            raise error_at(text, found.start(), cause)
        walls |= {((int(a), int(b)), (int(c), int(d))) for a, b, c, d in WALL.findall(found[1])}
    return frozenset(walls), WALLS.sub("", text)


def take_ends(text: str) -> tuple[dict[str, Place], str]:
    """Return the start and goal cells that a text states, and the text without the statements.

    >>> take_ends("Start: (1, 2), goal = row 0, column 3")
    ({'start': (1, 2), 'goal': (0, 3)}, ', ')
    """
    ends: dict[str, Place] = {}

    def take(statement: re.Match[str]) -> str:
        """Record a stated start or goal and return "", or refuse an unclear or conflicting one."""
        end = "start" if statement["end"].casefold() == "start" else "goal"
        if statement["unclear"]:
            cause = f"{excerpt(statement['unclear'])} is no cell: write (row, column), from 0"
        else:
            place = place_in(statement)
            if ends.setdefault(end, place) == place:
                return ""
            cause = f"a second {end} is stated, but a maze has one"
        raise InputError(cause, line=text.count("\n", 0, statement.start()) + 1)

    # Looking for a word is far quicker than the pattern, on millions of cells.
    rest = STATEMENT.sub(take, text) if re.search("[a-zA-Z]{3}", text) else text
    if ends and (found := FROM_ONE.search(text)):
        raise error_at(text, found.start(), "rows and columns are counted from 0, not from 1")
    return ends, rest


def check_words(text: str, ends: tuple[Cell, Cell], line: int) -> None:
    """Refuse a line of words that seems to put the start or the goal in another cell."""
    cells = {(int(row), int(column)) for row, column in PAIR.findall(text[:200])}
    if END_WORD.search(text) and len(cells) <= 2 and not cells <= {*ends}:
        cause = "this may name an end: write Start: (row, column) or Goal: (row, column), from 0"
        raise InputError(cause, line=line)


def place_in(statement: re.Match[str]) -> Place:
    """Read the cell that a statement names, by its row and column or as a corner."""
    if statement["edge"]:
        return EDGES[statement["edge"].casefold()], EDGES[statement["side"].casefold()]
    return int(statement["row"]), int(statement["column"])


def cell_at(place: Place, board: Board) -> Cell:
    """Convert a stated (row, column) to a cell, where None means the last row or column."""
    row, column = place
    return board.rows - 1 if row is None else row, board.columns - 1 if column is None else column
