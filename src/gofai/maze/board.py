"""Boards: where one step leads. A jump is a number of steps in one direction.

Variants differ only in their steps. A tiling and the queen give the directions, a torus joins
the edges, walls, blocked tiles and the outline stop a step, no step leads on from an exit, and the
no-U-turn rule bars the way back.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import KW_ONLY, dataclass, fields
from functools import cached_property, partial
from itertools import product
from numbers import Integral
from operator import index
from typing import Any, NamedTuple, TypeAlias, TypeVar

from gofai.errors import InputError, excerpt
from gofai.maze.tilings import TILINGS, Cell, Corner, Direction, Point, Tiling, opposite

MAX_SIDE = 2000
SIZE = re.compile(r"(\d{1,9})(?:\s*[x\u00d7,]\s*(\d{1,9}))?", re.IGNORECASE)
ANY_WAY: frozenset[Direction] = frozenset()  # Nothing is barred.

T = TypeVar("T")
Wall: TypeAlias = tuple[Cell, Cell]  # The two cells that it separates.


def as_cell(cell: Any) -> Cell:
    """Convert a pair of integers to (row, column), or raise `InputError`."""
    try:
        row, column = map(index, cell)
    except (TypeError, ValueError):
        raise InputError(f"a cell is (row, column), not {excerpt(cell)}") from None
    return row, column


def wall(cell: Cell, other: Cell) -> Wall:
    """Return the wall between two cells, which is the same from either side."""
    return min(cell, other), max(cell, other)


def distances(seeds: Iterable[T], neighbours: Callable[[T], Iterable[T]]) -> dict[T, int]:
    """Search breadth first. Map all that is reachable to its distance from the nearest seed."""
    found = dict.fromkeys(seeds, 0)
    queue = list(found)
    for item in queue:
        for neighbour in neighbours(item):
            if neighbour not in found:
                found[neighbour] = found[item] + 1
                queue.append(neighbour)
    return found


class Position(NamedTuple):
    """Where a player stands, and the directions that the no-U-turn rule bars there."""

    cell: Cell
    barred: frozenset[Direction] = ANY_WAY


class Jump(NamedTuple):
    """A landing place, and the directions that lead there. On a torus there can be several."""

    directions: tuple[Direction, ...]
    to: Position


class StraightRun(NamedTuple):
    """A straight run of cells from one stop to the next, or a loop around a torus."""

    cells: list[Cell]
    is_loop: bool


@dataclass(frozen=True)
class Board:
    """The cells of a maze and the rules of movement, without the numbers.

    >>> Board(5, 5).land((0, 3), "R", 4) is None
    True
    >>> Board(5, 5, torus=True).land((0, 3), "R", 4)
    (0, 2)
    """

    rows: int
    columns: int
    _: KW_ONLY
    tiling: str = "square"
    torus: bool = False
    queen: bool = False
    no_u_turn: bool = False
    walls: frozenset[Wall] = frozenset()
    blocked: frozenset[Cell] = frozenset()
    outside: frozenset[Cell] = frozenset()  # The part of the rectangle beyond a ragged outline.
    exits: frozenset[Cell] = frozenset()  # Goals that a jump may end on, but not pass through.

    def __post_init__(self) -> None:
        set_field = partial(object.__setattr__, self)  # The dataclass is frozen.
        set_field("rows", index(self.rows))
        set_field("columns", index(self.columns))
        set_field("walls", frozenset(wall(*map(as_cell, pair)) for pair in self.walls))
        for name in "blocked", "outside", "exits":
            set_field(name, frozenset(map(as_cell, getattr(self, name))))
        check_shape(self)
        check_obstacles(self)

    def __getstate__(self) -> dict[str, object]:
        """Pickle the fields only, and not the tables that are cached from them."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def __contains__(self, cell: Cell) -> bool:
        inside = 0 <= cell[0] < self.rows and 0 <= cell[1] < self.columns
        return inside and cell not in self.blocked and cell not in self.outside

    @cached_property
    def shape(self) -> Tiling:
        """The `Tiling` that gives the cells their shape."""
        return TILINGS[self.tiling]

    @cached_property
    def cells(self) -> list[Cell]:
        """The cells that a player can stand on, exits included, in reading order."""
        every = product(range(self.rows), range(self.columns))
        return [cell for cell in every if cell in self]

    @property
    def tiles(self) -> list[Cell]:
        """The cells that are drawn: the blocked ones too."""
        return sorted([*self.cells, *self.blocked])

    @cached_property
    def directions(self) -> list[Direction]:
        """The directions in which a jump may go: a rook's, and a queen's too if allowed."""
        return [*self.shape.rook, *(self.shape.queen if self.queen else ())]

    def step(self, cell: Cell, direction: Direction) -> Cell | None:
        """Return the next cell in a direction, or None at an edge, a wall or a blocked tile."""
        ahead = self.shape.ahead(cell, direction)
        if self.wrap(ahead) not in self or (self.walls and self.touches_wall(cell, ahead)):
            return None
        return None if cell in self.exits else self.wrap(ahead)

    def wrap(self, cell: Cell) -> Cell:
        """Bring a cell from beyond the edge back onto the board, if that is a torus."""
        return (cell[0] % self.rows, cell[1] % self.columns) if self.torus else cell

    def ray(self, cell: Cell, direction: Direction) -> Iterator[Cell]:
        """Yield the cells straight ahead, until something stops the way or it comes full circle."""
        ahead = self.step(cell, direction)
        while ahead and ahead != cell:
            yield ahead
            ahead = self.step(ahead, direction)

    def straight_run(self, cell: Cell, direction: Direction) -> tuple[StraightRun, int]:
        """Return the straight line of cells through a cell, and the cell's index in it."""
        if (cell, direction) not in self._runs:
            onward = [cell, *self.ray(cell, direction)]
            is_loop = self.step(onward[-1], direction) == cell
            behind = [] if is_loop else list(self.ray(cell, opposite(direction)))
            run = StraightRun([on for on in behind[::-1] if on not in self.exits] + onward, is_loop)
            self._runs.update({(on, direction): (run, i) for i, on in enumerate(run.cells)})
        return self._runs[cell, direction]

    def land(self, cell: Cell, direction: Direction, length: int) -> Cell | None:
        """Return the cell where a jump lands, or None. It takes the same time at any length."""
        (cells, is_loop), place = self.straight_run(cell, direction)
        fits = is_loop or place + length < len(cells)
        return cells[(place + length) % len(cells)] if fits else None

    def jumps(self, cell: Cell, length: int) -> list[Jump]:
        """List the jumps of a length from a cell, except any that end where they began."""
        if (cell, length) not in self._jumps:
            ways: dict[Cell, list[Direction]] = {}
            for direction in self.directions:
                if (end := self.land(cell, direction, length)) and end != cell:
                    ways.setdefault(end, []).append(direction)
            self._jumps[cell, length] = [
                Jump(tuple(by), Position(end, self.barred_after(by))) for end, by in ways.items()
            ]
        return self._jumps[cell, length]

    def moves(self, position: Position, length: int) -> dict[Direction, Position]:
        """Return the legal jumps from a position, each under the first direction that allows it."""
        if (moves := self._moves.get((position, length))) is None:
            moves = self._moves[position, length] = {}
            for directions, to in self.jumps(position.cell, length):
                if free := [way for way in directions if way not in position.barred]:
                    moves[free[0]] = to
        return moves

    def barred_after(self, directions: list[Direction]) -> frozenset[Direction]:
        """Return the directions that would be U-turns after a jump, if U-turns are forbidden."""
        return frozenset(map(opposite, directions)) if self.no_u_turn else ANY_WAY

    def longest_jump(self, cell: Cell) -> int:
        """Return the longest jump that fits from a cell, and so the most that it may hold."""
        runs = (self.straight_run(cell, direction) for direction in self.directions)
        room = max(len(cells) - 1 - (0 if is_loop else place) for (cells, is_loop), place in runs)
        return max(1, min(room, max(self.rows, self.columns) - 1))

    def steps_from(self, origin: Cell, *others: Cell) -> dict[Cell, int]:
        """Count the fewest single steps from any of these cells to each cell in reach."""
        return distances([origin, *others], self.neighbours)

    def neighbours(self, cell: Cell) -> list[Cell]:
        return [ahead for way in self.directions if (ahead := self.step(cell, way))]

    def touches_wall(self, cell: Cell, ahead: Cell) -> bool:
        """Tell whether a step crosses a wall, or passes the corner where one ends."""
        if self.shape.side(cell, ahead):
            return wall(cell, self.wrap(ahead)) in self.walls
        passed = self.shape.facing(cell, ahead), self.shape.facing(ahead, cell)
        return any(self.wrap_corner(corner) in self.wall_ends for corner in passed)

    def side_between(self, cell: Cell, other: Cell) -> list[Corner]:
        """Return the ends of the side that two cells share, also across a torus's seam."""
        around = (self.shape.ahead(cell, direction) for direction in self.shape.rook)
        return sorted(
            {c for a in around if self.wrap(a) == other for c in self.shape.side(cell, a)}
        )

    @cached_property
    def wall_ends(self) -> set[Corner]:
        """The corners at which some wall ends."""
        return {self.wrap_corner(end) for pair in self.walls for end in self.side_between(*pair)}

    def wrap_corner(self, corner: Corner) -> Corner:
        """Bring a corner from beyond the edge back onto the board, if that is a torus."""
        width, height = self.columns * self.shape.pitch[0], self.rows * self.shape.pitch[1]
        return (corner[0] % width, corner[1] % height) if self.torus else corner

    def polygon(self, cell: Cell) -> list[Point]:
        """Return the outline of a cell on the page, where a square is one unit wide."""
        return self.shape.polygon(cell)

    def wall_lines(self) -> list[list[Point]]:
        """List the ends of each wall on the page. One on a torus's seam appears twice."""
        sides = {tuple(self.side_between(*pair[::way])) for pair in self.walls for way in (1, -1)}
        return [[self.shape.point(end) for end in side] for side in sorted(sides)]

    @cached_property
    def _runs(self) -> dict[tuple[Cell, Direction], tuple[StraightRun, int]]:
        """The cache of `straight_run`."""
        return {}

    @cached_property
    def _jumps(self) -> dict[tuple[Cell, int], list[Jump]]:
        """The cache of `jumps`."""
        return {}

    @cached_property
    def _moves(self) -> dict[tuple[Position, int], dict[Direction, Position]]:
        """The cache of `moves`."""
        return {}


BoardLike: TypeAlias = Board | int | tuple[int, int] | str


def as_board(board: BoardLike) -> Board:
    """Return a board as it is, or make the plain board of a size.

    >>> as_board(5) == as_board((5, 5)) == as_board("5x5") == Board(5, 5)
    True
    """
    match board:
        case Board():
            return board
        case Integral() as side:
            return Board(int(side), int(side))
        case [Integral() as rows, Integral() as columns]:
            return Board(int(rows), int(columns))
        case str() if found := SIZE.fullmatch(board.strip()):
            return Board(int(found[1]), int(found[2] or found[1]))
    raise InputError(f"a size is a number or rows x columns, such as 5x8, not {excerpt(board)}")


def check_shape(board: Board) -> None:
    """Refuse an unknown tiling, and a size that the tiling or the torus does not allow."""
    sides = board.rows, board.columns
    if board.tiling not in TILINGS:
        raise InputError(f"the tiling {excerpt(board.tiling)} is not one of {', '.join(TILINGS)}")
    if not all(1 <= side <= MAX_SIDE for side in sides):
        raise InputError(f"a board has from 1 to {MAX_SIDE:,} rows and columns")
    if board.torus and min(sides) < 3:
        raise InputError("a torus needs at least 3 rows and 3 columns")
    names = "rows", "columns"
    for side, name, alternates in zip(sides, names, board.shape.alternates, strict=True):
        if board.torus and alternates and side % 2:
            raise InputError(f"a {board.tiling} torus needs an even number of {name}, not {side}")


def check_obstacles(board: Board) -> None:
    """Refuse walls and special cells that are off the board or contradict each other."""
    for row, column in board.blocked.union(board.outside, board.exits, *board.walls):
        if not (0 <= row < board.rows and 0 <= column < board.columns):
            raise InputError(f"the cell {[row, column]} is off the board")
    if both := board.blocked & board.outside | board.exits & (board.blocked | board.outside):
        raise InputError(f"the cell {list(min(both))} can be only one of blocked, outside and exit")
    for cell, other in board.walls:
        if not board.side_between(cell, other):
            raise InputError(
                f"a wall cannot separate {list(cell)} and {list(other)}: they share no side"
            )
