"""The three regular tilings: the shape of a cell, and where one step in each direction leads.

Cells are always numbered by row and column. A tiling has an even and an odd kind of cell: the odd
rows of hexagons sit half a cell to the right, and the odd triangles point down.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from math import dist, sqrt
from statistics import fmean
from typing import TypeAlias

Cell: TypeAlias = tuple[int, int]  # Row and column, from 0.
Direction: TypeAlias = str  # Letters of UDLR: "UR" is up and right, "URR" is more right than up.
Corner: TypeAlias = tuple[int, int]  # Whole x and y, so that neighbours' corners compare equal.
Point: TypeAlias = tuple[float, float]  # On the page: x to the right, y down.
Steps: TypeAlias = Mapping[Direction, tuple[Cell, Cell]]  # From an even cell, and from an odd one.

REVERSED = str.maketrans("UDLR", "DURL")


def opposite(direction: Direction) -> Direction:
    return direction.translate(REVERSED)


@dataclass(frozen=True)
class Tiling:
    """The geometry of one tiling."""

    rook: Steps  # The directions that cross only sides.
    queen: Steps  # The directions that a queen has besides, which pass through corners.
    alternates: tuple[bool, bool]  # Whether the kind of cell changes with each row, each column.
    outlines: tuple[list[Corner], list[Corner]]  # Of an even cell and an odd one, at the origin.
    pitch: Corner  # How far the outline moves for each column and each row.
    unit: Point  # The size on the page of one x and one y.

    def kind(self, cell: Cell) -> int:
        """Return a cell's parity, 0 or 1, which selects its outline and its steps."""
        return (cell[0] * self.alternates[0] + cell[1] * self.alternates[1]) % 2

    def steps(self, direction: Direction) -> tuple[Cell, Cell]:
        """Return a direction's (row, column) offsets: from an even cell, and from an odd one."""
        return self.rook.get(direction) or self.queen[direction]

    def ahead(self, cell: Cell, direction: Direction) -> Cell:
        """Return the next cell in a direction, on a plane without end."""
        down, right = self.steps(direction)[self.kind(cell)]
        return cell[0] + down, cell[1] + right

    def corners(self, cell: Cell) -> list[Corner]:
        """List a cell's corners, in the tiling's integer coordinates."""
        left, top = cell[1] * self.pitch[0], cell[0] * self.pitch[1]
        return [(left + x, top + y) for x, y in self.outlines[self.kind(cell)]]

    def point(self, corner: Corner) -> Point:
        """Convert a corner's integer coordinates to a point on the page."""
        return corner[0] * self.unit[0], corner[1] * self.unit[1]

    def polygon(self, cell: Cell) -> list[Point]:
        """Return a cell's outline as points on the page."""
        return [self.point(corner) for corner in self.corners(cell)]

    def centre(self, cell: Cell) -> Point:
        xs, ys = zip(*self.polygon(cell), strict=True)
        return fmean(xs), fmean(ys)

    def side(self, cell: Cell, other: Cell) -> set[Corner]:
        """Return the two ends of the side that the cells share, or nothing if they share none."""
        shared = set(self.corners(cell)) & set(self.corners(other))
        return shared if len(shared) == 2 else set()

    def facing(self, cell: Cell, other: Cell) -> Corner:
        """Return the corner of a cell that points at another."""
        target = self.centre(other)
        return min(self.corners(cell), key=lambda corner: dist(self.point(corner), target))


def always(down: int, right: int) -> tuple[Cell, Cell]:
    """Make a step that is the same from an even cell and an odd one."""
    return (down, right), (down, right)


SQUARE = [(0, 0), (1, 0), (1, 1), (0, 1)]
HEXAGON = [(1, 0), (2, 1), (2, 3), (1, 4), (0, 3), (0, 1)]

TILINGS = {
    "square": Tiling(
        rook={"U": always(-1, 0), "D": always(1, 0), "L": always(0, -1), "R": always(0, 1)},
        queen={"UL": always(-1, -1), "UR": always(-1, 1), "DL": always(1, -1), "DR": always(1, 1)},
        alternates=(False, False),
        outlines=(SQUARE, SQUARE),
        pitch=(1, 1),
        unit=(1, 1),
    ),
    "hex": Tiling(
        rook={
            "L": always(0, -1),
            "R": always(0, 1),
            "UL": ((-1, -1), (-1, 0)),
            "UR": ((-1, 0), (-1, 1)),
            "DL": ((1, -1), (1, 0)),
            "DR": ((1, 0), (1, 1)),
        },
        queen={
            "U": always(-2, 0),
            "D": always(2, 0),
            "ULL": ((-1, -2), (-1, -1)),
            "URR": ((-1, 1), (-1, 2)),
            "DLL": ((1, -2), (1, -1)),
            "DRR": ((1, 1), (1, 2)),
        },
        alternates=(True, False),
        outlines=(HEXAGON, [(x + 1, y) for x, y in HEXAGON]),
        pitch=(2, 3),
        unit=(0.55, 0.55 / sqrt(3)),
    ),
    # A rook runs along a strip of triangles, between two parallel lines of the tiling.
    "triangle": Tiling(
        rook={
            "L": always(0, -1),
            "R": always(0, 1),
            "UL": ((0, -1), (-1, 0)),
            "UR": ((0, 1), (-1, 0)),
            "DL": ((1, 0), (0, -1)),
            "DR": ((1, 0), (0, 1)),
        },
        queen={
            "U": always(-1, 0),
            "D": always(1, 0),
            "ULL": ((0, -1), (-1, -2)),
            "URR": ((0, 1), (-1, 2)),
            "DLL": ((1, -2), (0, -1)),
            "DRR": ((1, 2), (0, 1)),
        },
        alternates=(True, True),
        outlines=([(1, 0), (2, 1), (0, 1)], [(0, 0), (2, 0), (1, 1)]),
        pitch=(1, 1),
        unit=(0.8, 0.8 * sqrt(3)),
    ),
}
