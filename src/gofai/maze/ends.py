"""A start and a goal that a maze's file states in words, such as `Start: (1, 2)`."""

import re

from gofai.errors import InputError, excerpt
from gofai.maze.tilings import Cell

STATEMENT = re.compile(
    r"""(?<!from\ ) (?<!to\ )               # not the heading of a table of distances
        \b (?P<end> start | goal ) (\ (cell|position|square))? \ *+ ([:=] | at | (?=\()) [ \t]*+
        (?: [(\[]? \ *+ (row\ *+)? (?P<row> -?\d{1,9}+ ) [, \t]++
            (col(umn)?\ *+)? (?P<column> -?\d{1,9}+ ) (?! [, \t]*+ \d ) \ *+ [)\]]?
          | (?P<unclear> [a-z]\d++\b | [(\[] \ *+ \d [^\n]{0,40} ) )""",
    re.VERBOSE | re.IGNORECASE,
)


def stated_ends(text: str) -> tuple[dict[str, Cell], str]:
    """The cells that are stated, and the text with a plain word in place of each statement.

    >>> stated_ends("Start: (1, 2), goal = row 0, column 3")
    ({'start': (1, 2), 'goal': (0, 3)}, 'stated, stated')
    """
    ends: dict[str, Cell] = {}

    def take(statement: re.Match[str]) -> str:
        end = statement["end"].casefold()
        if statement["unclear"]:
            cause = f"{excerpt(statement['unclear'])} is no cell: write (row, column), from 0"
        else:
            cell = int(statement["row"]), int(statement["column"])
            if ends.setdefault(end, cell) == cell:
                return "stated"
            cause = f"a second {end} is stated, but a maze has one"
        raise InputError(cause, line=text.count("\n", 0, statement.start()) + 1)

    lowered = text.lower()  # Far quicker than the pattern, on millions of cells.
    return ends, STATEMENT.sub(take, text) if "start" in lowered or "goal" in lowered else text
