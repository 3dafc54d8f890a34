"""What the agent knows, square by square, for people to look at."""

from dataclasses import dataclass
from typing import NamedTuple

from gofai.wumpus.agent.facts import about
from gofai.wumpus.agent.mind import Mind
from gofai.wumpus.agent.regions import only, squares_in
from gofai.wumpus.cave import Facing, Square
from gofai.wumpus.pictures import AGENT, draw_grid

PREDICATES = (
    *("Visited", "Breeze", "Calm", "Nasty", "Clean", "Glitter", "Clink", "Quiet"),
    *("Solid", "WumpusFree", "Safe", "Pit", "Wumpus", "Gold"),
)
KEY = "o visited, b breeze, s stench, ok proven safe, P pit, W wumpus, 31% chance of death"


class Known(NamedTuple):
    """One square: the predicates that the base holds of it, and the chances of its dangers."""

    facts: tuple[str, ...]
    pit: float
    wumpus: float  # Alive.
    frontier: bool  # Unvisited, but next to a visited square.

    @property
    def risk(self) -> float:
        """The chance that entering the square is fatal."""
        return 1 - (1 - self.pit) * (1 - self.wumpus)

    @property
    def label(self) -> str:
        """The square's text on the map: its percepts, "ok", a certain hazard, or its risk."""
        if "Visited" in self.facts:
            return "b" * ("Breeze" in self.facts) + "s" * ("Nasty" in self.facts) or "o"
        if "Safe" in self.facts:
            return "ok"
        certain = "P" * (self.pit == 1) + "W" * (self.wumpus == 1)
        return certain or (f"{self.risk:.0%}" if self.frontier else "")


@dataclass(frozen=True, kw_only=True)
class Sketch:
    """The agent's map of the cave. Until it has met the walls, `size` is only that of the map."""

    size: tuple[int, int]
    walls_known: tuple[bool, bool]  # The east wall, and the north.
    square: Square
    facing: Facing
    squares: dict[Square, Known]

    def __str__(self) -> str:
        labels = {square: known.label for square, known in self.squares.items()}
        labels[self.square] = labels[self.square].strip("o") + AGENT[self.facing]
        return draw_grid(self.size, labels)


def survey(mind: Mind) -> Sketch:
    """Collect what the agent knows of each square, with the chances of its hazards."""
    belief, walls = mind.belief, mind.walls
    frontier, caves = belief.frontier, mind.beliefs_by_size()

    def known(square: Square) -> Known:
        """Collect a square's facts, and its hazards' chances averaged over the cave's sizes."""
        facts = tuple(name for name in PREDICATES if about(name, square) in mind.base)
        one = only(square)
        holding = [(p, each) for p, each in caves if one & each.cave] or [(1.0, belief)]
        exists = sum(p for p, _ in holding)
        pit = sum(p * (1 - each.solid_chance(one)) for p, each in holding) / exists
        wumpus = sum(p * each.wumpus_chance(one) for p, each in holding) / exists
        return Known(facts, pit, wumpus, bool(one & frontier))

    return Sketch(
        size=walls.size,
        walls_known=(walls.width is not None, walls.height is not None),
        square=mind.square,
        facing=mind.facing,
        squares={square: known(square) for square in squares_in(belief.cave)},
    )
