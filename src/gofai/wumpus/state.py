"""The state of a game, and the percept that the agent receives."""

from enum import StrEnum
from typing import NamedTuple

from gofai.wumpus.cave import EAST, HOME, Facing, Square


class Status(StrEnum):
    LIVING = "living"
    DEAD = "dead"
    WON = "won"
    LEFT = "left"  # Climbed out with nothing, which only the textbook's rules allow.


class Percept(NamedTuple):
    """All that the agent is told. `clink` is None unless it has just tossed a rock.

    A rock clinks on the floor or a wall, and makes no sound in a pit.
    """

    stench: bool = False
    breeze: bool = False
    glitter: bool = False
    bump: bool = False
    scream: bool = False
    clink: bool | None = None


class State(NamedTuple):
    """All that can change in a game. The last three are sounds, which last for one action."""

    square: Square = HOME
    facing: Facing = EAST
    arrows: int = 1
    rocks: int = 0
    has_gold: bool = False
    wumpus_alive: bool = True
    score: int = 0
    status: Status = Status.LIVING
    bump: bool = False
    scream: bool = False
    clink: bool | None = None

    @property
    def is_over(self) -> bool:
        return self.status != Status.LIVING
