"""What a generator aims at. An objective gives a maze its energy, and lower is better."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from gofai.errors import InputError
from gofai.maze.analysis import features
from gofai.maze.maze import Maze
from gofai.maze.solving import solve

MAX_LENGTH = 100_000

Objective: TypeAlias = Callable[[Maze], float]


def length_energy(maze: Maze) -> float:
    """The assignment's objective: the longer the shortest solution, the better."""
    return solve(maze).energy


@dataclass(frozen=True)
class Design:
    """The objective of a good puzzle, with a solution of the wanted length if one is given.

    To the paper's energy it adds the moves too many or too few, and the cells that a player never
    meets. It rewards changes of direction, since shuttling to and fro in one line is dull.
    """

    length: int | None = None

    def __post_init__(self) -> None:
        if self.length is not None and not 1 <= self.length <= MAX_LENGTH:
            raise InputError(f"a wanted length is from 1 to {MAX_LENGTH:,} moves")

    def __call__(self, maze: Maze) -> float:
        found = features(maze)
        miss = abs((found.moves or 0) - self.length) if self.length else 0
        return (
            found.neller_energy
            + found.cells * miss
            + len(found.white_holes)
            - found.direction_changes / 2
        )

    def is_met(self, maze: Maze) -> bool:
        found = features(maze)
        return found.is_sound and self.length in (None, found.moves)
