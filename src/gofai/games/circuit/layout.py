"""A finished circuit, as the builder writes it and the kernels read it.

All its numbers stand in one array, the code: a row of tables, which begins with the place of each.

Slot 0 is always false. The facts of the state come next, then the move sets, then scratch space.
"""

from array import array
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import accumulate, chain
from typing import Any

from gofai.logic.terms import Term

# The five programs. Each has three tables, at its own number plus the three below.
INIT = 0  # An output for each fact.
NEXT = 3  # An output for each fact.
LEGAL = 6  # An output for each move of each role, and last one for `terminal`.
GOAL = 9  # An output for each goal value of each role, and last one for "some goal is bad".
SEES = 12  # An output for each percept of each role.
INSTRUCTIONS, BLOCKS, OUTPUTS = range(3)  # A block is its start, end of feedback, and end.

MOVE_BOUNDS = 15  # Where each role's moves start, and where the last one's end.
GOAL_BOUNDS = 16  # The same for goal values.
SCORES = 17  # What each goal value counts as, from 0 to 100.
TRIGGER_BOUNDS = 18  # Where each move's triggers start.
TRIGGERS = 19  # The slots of the move sets that hold a move.
SLOTS = 20  # Where the facts, the move sets and the scratch space end.

FIRST_FACT = 1


@dataclass(frozen=True)
class Blueprint:
    """A compiled circuit: its code, and the facts, moves and goals that its numbers stand for."""

    code: bytes
    facts: list[Term]
    moves: list[list[Term]]
    goals: list[list[Term]]
    percepts: list[list[Term]]
    builder: bytes = b""  # A hash of the code that built it.


def pack(tables: Mapping[int, Iterable[int]]) -> bytes:
    """Join tables of integers into bytes, after a header that says where each begins."""
    rows = [array("i", tables[number]) for number in range(len(tables))]
    places = accumulate(map(len, rows), initial=len(rows) + 1)
    return b"".join(chain([array("i", places)], rows))


def table(code: Any, number: int) -> Any:
    """Return the table of this number from a blueprint's code, which is an array of integers."""
    return code[code[number] : code[number + 1]]


def bounds(groups: Iterable[list[int]] | Iterable[list[Term]]) -> list[int]:
    """Return the offset of each group when all are concatenated, and then the total length.

    >>> bounds([[7, 8], [], [9]])
    [0, 2, 2, 3]
    """
    return list(accumulate(map(len, groups), initial=0))
