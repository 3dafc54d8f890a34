"""A start and a goal that a maze's file states in words, such as `Start: (1, 2)`."""

import re
from typing import TypeAlias

from gofai.errors import InputError, excerpt
from gofai.maze.board import Board
from gofai.maze.tilings import Cell

STATEMENT = re.compile(
    r"""(?<!from\ ) (?<!to\ )               # not the heading of a table of distances
        \b (?P<end> start | goal ) (\ (cell|position|square))? \ *+ ([:=] | at | (?=\()) [ \t]*+
        (?: [(\[]? \ *+ (row\ *+)? (?P<row> -?\d{1,9}+ ) [, \t]++
            (col(umn)?\ *+)? (?P<column> -?\d{1,9}+ ) (?! [, \t]*+ \d ) \ *+ [)\]]?
          | (the\ )? (?P<edge> top | upper | bottom | lower ) [-\ ] (?P<side> left | (?a:right) )
          | (?P<unclear> [a-z]\d++\b | [(\[] \ *+ \d [^\n]{0,40} ) )""",
    re.VERBOSE | re.IGNORECASE,
)
EDGES = {"top": 0, "upper": 0, "left": 0, "bottom": None, "lower": None, "right": None}

Place: TypeAlias = tuple[int | None, int | None]  # None is the last row or column.


def stated_ends(text: str) -> tuple[dict[str, Place], str]:
    """The places that are stated, and the text with a plain word in place of each statement.

    >>> stated_ends("Start: (1, 2), goal = row 0, column 3")
    ({'start': (1, 2), 'goal': (0, 3)}, 'stated, stated')
    """
    ends: dict[str, Place] = {}

    def take(statement: re.Match[str]) -> str:
        end = statement["end"].casefold()
        if statement["unclear"]:
            cause = f"{excerpt(statement['unclear'])} is no cell: write (row, column), from 0"
        else:
            place = place_in(statement)
            if ends.setdefault(end, place) == place:
                return "stated"
            cause = f"a second {end} is stated, but a maze has one"
        raise InputError(cause, line=text.count("\n", 0, statement.start()) + 1)

    lowered = text.lower()  # Far quicker than the pattern, on millions of cells.
    return ends, STATEMENT.sub(take, text) if "start" in lowered or "goal" in lowered else text


def place_in(statement: re.Match[str]) -> Place:
    if statement["edge"]:
        return EDGES[statement["edge"].casefold()], EDGES[statement["side"].casefold()]
    return int(statement["row"]), int(statement["column"])


def cell_at(place: Place, board: Board) -> Cell:
    row, column = place
    return board.rows - 1 if row is None else row, board.columns - 1 if column is None else column
