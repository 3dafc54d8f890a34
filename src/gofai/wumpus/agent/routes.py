"""Route finding, as a search problem over the squares that the knowledge base proves safe."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

from gofai.search import solve
from gofai.wumpus.agent.facts import about
from gofai.wumpus.agent.mind import Mind
from gofai.wumpus.agent.regions import only
from gofai.wumpus.cave import STEP, Facing, Square, ahead, distance
from gofai.wumpus.rules import Action

Pose: TypeAlias = tuple[Square, Facing]
Actions: TypeAlias = tuple[Action, ...]


class Route(NamedTuple):
    actions: Actions
    end: Square


class Walk:
    """Reach a pose that `arrived` accepts. A move is the turns towards a neighbour and a step."""

    def __init__(self, mind: Mind, arrived: Callable[[Square, Facing], object]) -> None:
        self.mind, self.arrived = mind, arrived
        self.initial: Pose = mind.square, mind.facing

    def is_goal(self, pose: Pose) -> bool:
        return bool(self.arrived(*pose))

    def is_passable(self, square: Square) -> bool:
        """Tell whether a square is visited, or is inside the cave and proved safe."""
        here, belief = only(square), self.mind.belief
        if here & belief.visited:
            return True
        return bool(here & belief.cave) and about("Safe", square) in self.mind.base

    def successors(self, pose: Pose) -> Iterator[tuple[Actions, Pose, int]]:
        (square, facing), rules = pose, self.mind.rules
        for way in STEP:
            if self.is_passable(there := ahead(square, way)):
                actions = (*rules.turning(facing, way), rules.forward)
                yield actions, (there, way), len(actions)


class Aim(Walk):
    """A walk whose goal depends on the facing, so that it may end with a turn on the spot."""

    def successors(self, pose: Pose) -> Iterator[tuple[Actions, Pose, int]]:
        """Yield the steps of a walk, and the turns on the spot that end in a goal pose."""
        yield from super().successors(pose)
        square, facing = pose
        for way in STEP:
            if self.arrived(square, way):
                turns = self.mind.rules.turning(facing, way)
                yield turns, (square, way), len(turns)


def shortest(problem: Walk, towards: Square | None = None) -> Route | None:
    """Return the fewest actions that solve the problem, and where they end. None if none do."""
    if towards is None:
        result = solve(problem, "ucs")
    else:
        result = solve(problem, "astar", heuristic=lambda pose: distance(pose[0], towards))
    if result.plan is None or result.states is None:
        return None
    end, _ = result.states[-1]
    return Route(tuple(action for move in result.plan for action in move), end)
