"""What the agent knows of the cave's size."""

from typing import NamedTuple

from gofai.wumpus.agent.regions import SIDE, Region, rectangle
from gofai.wumpus.cave import EAST, NORTH, Facing, Square

MARGIN = 3  # Until it bumps, the agent supposes that the cave goes on for this many squares.


class Walls(NamedTuple):
    """The width and height where they are known, and how far the agent has been each way."""

    width: int | None = None
    height: int | None = None
    reach: Square = (1, 1)

    @property
    def size(self) -> tuple[int, int]:
        """The size that the agent reckons with. Chances depend on it; proofs of safety do not."""
        x, y = self.reach
        return self.width or min(x + MARGIN, SIDE), self.height or min(y + MARGIN, SIDE)

    @property
    def inside(self) -> Region:
        return rectangle(*self.size)

    def reached(self, square: Square) -> "Walls":
        (x, y), (far_x, far_y) = square, self.reach
        return Walls(self.width, self.height, (max(x, far_x), max(y, far_y)))

    def bumped(self, square: Square, facing: Facing) -> "Walls":
        x, y = square
        width, height = x if facing == EAST else self.width, y if facing == NORTH else self.height
        return Walls(width, height, self.reach)
