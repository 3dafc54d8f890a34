"""A cave and its geometry. Squares count from 1, x grows east and y grows north."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from operator import index
from typing import Any, TypeAlias

from gofai.drawing.markup import Drawn
from gofai.errors import InputError, excerpt

Square: TypeAlias = tuple[int, int]
Size: TypeAlias = int | tuple[int, int] | str

HOME: Square = (1, 1)
MAX_SIDE = 200
SIZE = re.compile(r"(\d{1,9})(?:\s*[x\u00d7,]\s*(\d{1,9}))?", re.IGNORECASE)


class Facing(StrEnum):
    NORTH = "N"
    EAST = "E"
    SOUTH = "S"
    WEST = "W"


NORTH, EAST, SOUTH, WEST = Facing.NORTH, Facing.EAST, Facing.SOUTH, Facing.WEST
STEP = {NORTH: (0, 1), EAST: (1, 0), SOUTH: (0, -1), WEST: (-1, 0)}
LEFT_OF = {NORTH: WEST, WEST: SOUTH, SOUTH: EAST, EAST: NORTH}
RIGHT_OF = {left: facing for facing, left in LEFT_OF.items()}


def ahead(square: Square, facing: Facing) -> Square:
    """Return the next square that way, which may be in a wall."""
    (x, y), (dx, dy) = square, STEP[facing]
    return x + dx, y + dy


def around(square: Square) -> tuple[Square, ...]:
    """Return the four squares north, east, south and west, some of which may be in a wall."""
    x, y = square
    return (x, y + 1), (x + 1, y), (x, y - 1), (x - 1, y)


def distance(a: Square, b: Square) -> int:
    """Return the Manhattan distance."""
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def in_line(square: Square, facing: Facing, target: Square) -> bool:
    """Tell whether an arrow shot from the square meets the target. Nothing but a wall stops it."""
    (x, y), (dx, dy), flight = square, STEP[facing], distance(square, target)
    return (x + flight * dx, y + flight * dy) == target


def dimensions(size: Size) -> tuple[int, int]:
    """Return the width and height of a size that may be given as one number, or as text."""
    sides: Any = size
    if isinstance(sides, str) and (found := SIZE.fullmatch(sides.strip())):
        sides = int(found[1]), int(found[2] or found[1])
    try:
        width, height = map(index, sides if isinstance(sides, Iterable) else (sides, sides))
    except (TypeError, ValueError):
        raise InputError(f"a size is like 4 or 6x5, not {excerpt(size)}") from None
    if min(width, height) < 1 or width == height == 1:
        raise InputError("a cave needs at least two squares")
    if max(width, height) > MAX_SIDE:
        raise InputError(f"the size is over the limit of {MAX_SIDE} squares a side")
    return width, height


def as_square(pair: Any) -> Square:
    """Convert a pair of integers to a square, or raise InputError."""
    try:
        x, y = pair
        return index(x), index(y)
    except (TypeError, ValueError):
        raise InputError(f"a square is a pair such as (2, 3), not {excerpt(pair)}") from None


@dataclass(frozen=True, kw_only=True)
class Cave(Drawn):
    """Where everything is. The wumpus, the gold and a pit may share a square."""

    width: int
    height: int
    pits: frozenset[Square]
    wumpus: Square
    gold: Square

    def __post_init__(self) -> None:
        object.__setattr__(self, "pits", frozenset(map(as_square, self.pits)))
        object.__setattr__(self, "wumpus", as_square(self.wumpus))
        object.__setattr__(self, "gold", as_square(self.gold))
        dimensions(self.size)
        hazards = [("the wumpus", self.wumpus), *(("a pit", pit) for pit in sorted(self.pits))]
        for thing, square in [("the gold", self.gold), *hazards]:
            if square not in self:
                where = f"{thing} at {str(list(square))[:40]}"
                raise InputError(f"{where} is outside the {self.width}x{self.height} cave")
        for thing, square in hazards:
            if square == HOME:
                raise InputError(f"{thing} cannot be at {list(HOME)}, where the agent starts")

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    def __contains__(self, square: Square) -> bool:
        return 1 <= square[0] <= self.width and 1 <= square[1] <= self.height

    def squares(self) -> Iterator[Square]:
        return ((x, y) for x in range(1, self.width + 1) for y in range(1, self.height + 1))

    def neighbours(self, square: Square) -> list[Square]:
        return [other for other in around(square) if other in self]

    def is_breezy(self, square: Square) -> bool:
        return not self.pits.isdisjoint(around(square))

    def is_deadly(self, square: Square, *, wumpus_alive: bool = True) -> bool:
        return square in self.pits or (wumpus_alive and square == self.wumpus)


CLASSIC_PITS = frozenset({(3, 1), (3, 3), (4, 4)})
COURSE_CAVE = Cave(width=4, height=4, pits=CLASSIC_PITS, wumpus=(1, 3), gold=(3, 2))
TEXTBOOK_CAVE = Cave(width=4, height=4, pits=CLASSIC_PITS, wumpus=(1, 3), gold=(2, 3))
