"""The belief state: all caves that agree with the percepts so far, and how likely each is.

Pits, the wumpus and the gold are placed independently, so each has its own distribution. The
wumpus is equally likely to be in each of its `lairs`, and the gold in each unvisited square. The
chances of pits come from model counting. A belief is immutable, so the look-ahead can branch on it.
"""

from functools import lru_cache
from typing import NamedTuple

from gofai.wumpus.agent.counting import chance_of_no_pit
from gofai.wumpus.agent.regions import EVERYWHERE, Region, beside, beside_several, each


class Belief(NamedTuple):
    """What the agent knows of the cave, as sets of squares, and what it has left to use."""

    cave: Region
    arrows: int
    rocks: int
    visited: Region = 0
    breezy: Region = 0
    solid: Region = 0  # Shown to hold no pit.
    rock_pits: Region = 0  # Shown by a rock to hold one.
    maybe_wumpus: Region = EVERYWHERE  # Where the wumpus may be alive, walls aside.

    @property
    def lairs(self) -> Region:
        """The squares where the living wumpus may be."""
        return self.maybe_wumpus & self.cave

    @property
    def maybe_pit(self) -> Region:
        """The squares that may hold a pit."""
        return self.cave & ~self.solid

    @property
    def unvisited(self) -> Region:
        return self.cave & ~self.visited

    @property
    def frontier(self) -> Region:
        """The unvisited squares next to visited ones."""
        return beside(self.visited) & self.cave & ~self.visited

    @property
    def safe(self) -> Region:
        """The unvisited squares that are safe in every possible cave."""
        return self.solid & self.cave & ~(self.maybe_wumpus | self.visited)

    @property
    def pits(self) -> Region:
        """The squares that hold a pit in every possible cave.

        A rock showed it, or it is the only possible cause of some breeze.
        """
        maybe_pit = self.maybe_pit
        return self.rock_pits | beside(self.breezy & ~beside_several(maybe_pit)) & maybe_pit

    @property
    def pits_fit(self) -> bool:
        """Whether any layout of pits at all agrees with the percepts."""
        return not (self.breezy & ~beside(self.maybe_pit) or self.rock_pits & self.solid)

    def entered(self, square: Region, *, breeze: bool, stench: bool) -> "Belief":
        """Return the belief after standing in a square, alive."""
        cave, arrows, rocks, visited, breezy, solid, rock_pits, maybe_wumpus = self
        near = beside(square)
        if breeze:
            breezy, solid = breezy | square, solid | square
        else:
            solid |= square | near
        maybe_wumpus &= near if stench else ~(square | near)
        return Belief(cave, arrows, rocks, visited | square, breezy, solid, rock_pits, maybe_wumpus)

    def shot(self, crossed: Region, *, scream: bool) -> "Belief":
        """Return the belief after an arrow crossed these squares."""
        maybe_wumpus = 0 if scream else self.maybe_wumpus & ~crossed
        return self._replace(arrows=self.arrows - 1, maybe_wumpus=maybe_wumpus)

    def tossed(self, square: Region, *, clink: bool) -> "Belief":
        """Return the belief after a rock was tossed into a square."""
        if clink:
            return self._replace(rocks=self.rocks - 1, solid=self.solid | square)
        return self._replace(rocks=self.rocks - 1, rock_pits=self.rock_pits | square)

    def wumpus_chance(self, squares: Region) -> float:
        """Return the chance that the wumpus is alive in one of these squares."""
        lairs = self.lairs
        return (lairs & squares).bit_count() / lairs.bit_count() if lairs else 0.0

    def solid_chance(self, squares: Region) -> float:
        """Return the chance that none of these squares holds a pit."""
        maybe_pit = self.maybe_pit
        squares &= maybe_pit
        if squares & self.rock_pits:
            return 0.0
        unexplained = self.breezy & ~beside(self.rock_pits)
        return solid_chance(squares, unexplained, maybe_pit) if squares else 1.0

    def risk(self, square: Region) -> float:
        """Return the chance that entering the square is fatal."""
        return 1 - self.solid_chance(square) * (1 - self.wumpus_chance(square))


@lru_cache(maxsize=4096)
def solid_chance(squares: Region, breezy: Region, maybe_pit: Region) -> float:
    """Return the chance that these squares hold no pit, from the breezes that bear on them."""
    candidates, breezes = squares, 0
    while more := beside(candidates) & breezy & ~breezes:
        candidates, breezes = candidates | beside(more) & maybe_pit, breezes | more
    clauses = frozenset(beside(breeze) & maybe_pit for breeze in each(breezes))
    return chance_of_no_pit(squares, clauses)
