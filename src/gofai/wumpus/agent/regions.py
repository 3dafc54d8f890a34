"""Sets of squares as the bits of an integer, so that a belief is cheap to copy and to compare.

`a | b`, `a & b` and `a & ~b` are union, intersection and difference, and `bit_count` is size.

>>> squares_in(beside(only((1, 1))) & rectangle(4, 4))
[(2, 1), (1, 2)]
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import TypeAlias

from gofai.wumpus.cave import EAST, MAX_SIDE, NORTH, SOUTH, WEST, Facing, Square

Region: TypeAlias = int

EVERYWHERE: Region = ~0
SIDE = MAX_SIDE + 1  # An agent that has not met the wall must allow for a square beyond it.
ROW = SIDE + 1  # Column 0 is never in a cave, so no row runs on into the next.


def only(square: Square) -> Region:
    """Return the region that holds just this square."""
    x, y = square
    return 1 << (y * ROW + x)


def beside(region: Region) -> Region:
    """Return the squares next to any of these."""
    return region << 1 | region >> 1 | region << ROW | region >> ROW


def beside_several(region: Region) -> Region:
    """Return the squares next to two or more of these."""
    east, west, north, south = region << 1, region >> 1, region << ROW, region >> ROW
    return east & west | north & south | (east | west) & (north | south)


def first(region: Region) -> Region:
    """Return one square of the region: the westernmost of its southernmost."""
    return region & -region


def each(region: Region) -> Iterator[Region]:
    """Yield each square as a region of its own."""
    while region:
        yield first(region)
        region &= region - 1


def square_of(region: Region) -> Square:
    """Return a region's only square, or else the easternmost of its northernmost."""
    y, x = divmod(region.bit_length() - 1, ROW)
    return x, y


def squares_in(region: Region) -> list[Square]:
    return [square_of(one) for one in each(region)]


@lru_cache(maxsize=256)
def rectangle(width: int, height: int) -> Region:
    """Return the squares of a cave of this size."""
    row = (1 << width + 1) - 2
    return sum(row << y * ROW for y in range(1, height + 1))


@lru_cache(maxsize=1024)
def line(square: Square, facing: Facing) -> Region:
    """Return the squares that an arrow would cross, in the largest cave."""
    x, y = square
    row, column = ((1 << ROW) - 2) << y * ROW, rectangle(1, SIDE) << x - 1
    before, after = only(square) - 1, -only(square) << 1
    ways = {NORTH: column & after, EAST: row & after, SOUTH: column & before, WEST: row & before}
    return ways[facing]
