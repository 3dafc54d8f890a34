"""The objectives of maze generation. An objective gives a maze its energy, and lower is better."""

from collections.abc import Callable
from dataclasses import dataclass
from math import isfinite
from numbers import Real
from typing import TypeAlias

from gofai.errors import InputError, excerpt
from gofai.maze.analysis import features
from gofai.maze.maze import UNSOLVABLE, Maze
from gofai.maze.notation import MazeLike, as_maze
from gofai.plugins import is_plugin, load_plugin

MAX_LENGTH = 100_000

Objective: TypeAlias = Callable[[Maze], float]


def length_energy(maze: MazeLike) -> float:
    """Return the assignment's energy: minus the length of the shortest solution."""
    maze = as_maze(maze)
    moves, queue, goals = {maze.initial: 0}, [maze.initial], maze.goals
    for here in queue:
        if here.cell in goals:
            return -moves[here]
        for there in maze.board.moves(here, maze[here.cell]).values():
            if there not in moves:
                moves[there] = moves[here] + 1
                queue.append(there)
    return UNSOLVABLE


@dataclass(frozen=True)
class Design:
    """The objective of a good puzzle, with a solution of the wanted length if one is given.

    To `Features.neller_energy` it adds penalties for a wrong length and for white holes. It rewards
    changes of direction, since jumping back and forth in one line is dull.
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
        """Tell whether a maze has the wanted length, one shortest solution and no black hole."""
        found = features(maze)
        return found.is_sound and self.length in (None, found.moves)


def objective_named(name: str, length: int | None = None) -> Objective:
    """Look up an objective: `length`, `design` with any wanted length, or `file.py:name`."""
    if length and name != "design":
        raise InputError("--length is for --objective design")
    if is_plugin(name):
        return checked_objective(load_plugin(name), file=name)
    if name not in ("length", "design"):
        raise InputError(
            f"no objective is called {excerpt(name)}: use length, design or file.py:name"
        )
    return Design(length) if name == "design" else length_energy


def as_objective(objective: Objective | str) -> Objective:
    """Look up an objective by name, or wrap a user's function so that its values are checked."""
    if isinstance(objective, str):
        return objective_named(objective)
    is_built_in = objective is length_energy or isinstance(objective, Design)
    return objective if is_built_in else checked_objective(objective)


def checked_objective(objective: Callable[[Maze], object], *, file: str | None = None) -> Objective:
    """Wrap a user's objective so that any value but a finite number is refused."""
    if not callable(objective) or isinstance(objective, type):
        raise InputError("an objective must be a function of a maze, or Design()", file=file)

    def energy(maze: Maze) -> float:
        value = objective(maze)
        if not isinstance(value, Real) or not isfinite(value):
            raise InputError(
                f"an objective must give a finite number, not {excerpt(value)}", file=file
            )
        return float(value)

    return energy
