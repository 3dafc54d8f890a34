"""What the agent knows of the cave's size, and how likely each size is."""

from itertools import product
from typing import NamedTuple

from gofai.wumpus.agent.belief import Belief
from gofai.wumpus.agent.regions import SIDE, Region, rectangle
from gofai.wumpus.cave import EAST, NORTH, Facing, Square
from gofai.wumpus.generate import PIT_CHANCE

MARGIN = 3  # Until it bumps, the agent's map goes on for this many squares.
USUAL_SIDE = 4  # The textbook's. No side is expected to be shorter.


class Walls(NamedTuple):
    """The width and height where they are known, and how far the agent has been each way."""

    width: int | None = None
    height: int | None = None
    reach: Square = (1, 1)

    @property
    def size(self) -> tuple[int, int]:
        """The size of the map. What holds in every cave of this size holds in the true one."""
        x, y = self.reach
        return self.width or min(x + MARGIN, SIDE), self.height or min(y + MARGIN, SIDE)

    @property
    def inside(self) -> Region:
        """The squares within the walls."""
        return rectangle(*self.size)

    def reached(self, square: Square) -> "Walls":
        """Update what is known of the walls, now that the agent has reached a square."""
        (x, y), (far_x, far_y) = square, self.reach
        return Walls(self.width, self.height, (max(x, far_x), max(y, far_y)))

    def bumped(self, square: Square, facing: Facing) -> "Walls":
        """Update what is known of the walls, now that the agent has bumped into one."""
        x, y = square
        width, height = x if facing == EAST else self.width, y if facing == NORTH else self.height
        return Walls(width, height, self.reach)

    def caves(self, belief: Belief, *, gold_seen: bool) -> list[tuple[float, Belief]]:
        """Return the belief in each size that the percepts allow, with its posterior chance."""
        if self.width and self.height:
            return [(1.0, belief)]
        sizes = product(sides(self.width, self.reach[0]), sides(self.height, self.reach[1]))
        weights = []
        for (p, width), (q, height) in sizes:
            sized = belief._replace(cave=rectangle(width, height))
            weights.append((p * q * likelihood(sized, belief, gold_seen), sized))
        total = sum(weight for weight, _ in weights)
        return [(weight / total, sized) for weight, sized in weights if weight]


def sides(known: int | None, reach: int) -> list[tuple[float, int]]:
    """List the cave's possible widths or heights, with chances. The last covers all longer ones.

    The prior is a power law: a side is at least twice its known length with a chance of 1/8.
    """
    if known:
        return [(1.0, known)]
    least = max(reach, USUAL_SIDE)
    longer, much_longer = (least / (least + 1)) ** 3, (least / (least + 2)) ** 3
    chances = {0: 1 - longer, 1: longer - much_longer, MARGIN: much_longer}
    return [(chance, min(least + more, SIDE)) for more, chance in chances.items()]


def likelihood(sized: Belief, whole: Belief, gold_seen: bool) -> float:
    """Return the chance of the percepts in a cave of one size, up to a common factor."""
    squares = sized.cave.bit_count() - 1
    gold = (1 if gold_seen else sized.unvisited.bit_count()) / squares
    wumpus = (sized.lairs.bit_count() if whole.lairs else 1) / squares
    missing = whole.frontier & ~sized.cave  # What is not there can explain no breeze.
    return gold * wumpus * whole.solid_chance(missing) / (1 - PIT_CHANCE) ** missing.bit_count()
