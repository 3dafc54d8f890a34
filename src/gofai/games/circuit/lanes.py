# mypy: allow-untyped-calls
"""`Lanes`, a value for kernels: one bit for each of 1,024 games that run side by side.

They are a vector of 16 words, as `gofai.compiling.vectors` defines it. In an array of `Rows`,
`rows[row]` is lanes, and `rows[row, word]` is 64 of them. Nothing here knows of games.
"""

from typing import Annotated, Any, TypeAlias

from numba import types

from gofai.compiling.structs import Array, Element
from gofai.compiling.vectors import Vector, broadcast, intrinsic

WORDS = 16
LANES = 64 * WORDS

Lanes: TypeAlias = Any
Rows: TypeAlias = Annotated[Array[Lanes], Element("q", WORDS)]


@intrinsic
def every(_: Any, bit: Any) -> Any:
    """Return a mask that has this bit for each of the 1,024 games."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return broadcast(builder, builder.neg(arguments[0]), WORDS)  # All the bits of -1 are set.

    return Vector(types.int64, WORDS)(types.int64), emit


def clear(rows: Rows, start: int, stop: int) -> None:
    """Zero the rows from `start` up to `stop`."""
    for row in range(start, stop):
        rows[row] = every(0)


def bit_of(rows: Rows, row: int, lane: int) -> int:
    """Return one state's bit in a row. `lane` is the state's index among those run at once."""
    bit: int = rows[row, lane >> 6] >> (lane & 63) & 1
    return bit


def transpose(rows: Rows, squares: int) -> None:
    """Transpose each 64 by 64 bit matrix in the first `64 * squares` rows, in place.

    Lane n of rows 64k to 64k + 63 trades places with the word `rows[64k + n % 64, n // 64]`.
    """
    for top in range(0, 64 * squares, 64):
        side, mask = 32, 0xFFFFFFFF
        while side:
            for pair in range(32):
                row = top + pair + (pair & -side)
                upper, lower = rows[row], rows[row + side]
                swap = ((upper >> side) ^ lower) & mask
                rows[row], rows[row + side] = upper ^ (swap << side), lower ^ swap
            side >>= 1
            mask ^= mask << side


def word_of(rows: Rows, lane: int, square: int) -> int:
    """Return a lane's bits in 64 rows that have been transposed."""
    word: int = rows[64 * square + (lane & 63), lane >> 6]
    return word
