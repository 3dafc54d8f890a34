"""Search in a cave that the agent can see: two choices of state, and heuristics for each."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

from gofai.drawing.markup import Svg, problem_svg
from gofai.wumpus import cave as caves
from gofai.wumpus.cave import EAST, HOME, STEP, Cave, Facing, Square, ahead, distance, in_line
from gofai.wumpus.notation import as_cave
from gofai.wumpus.pictures import KEY, cave_svg, draw_cave
from gofai.wumpus.rules import AIMA

SHOT_COST = AIMA.action_cost + AIMA.arrow_cost


class RouteState(NamedTuple):
    x: int
    y: int


class MissionState(NamedTuple):
    x: int
    y: int
    facing: Facing
    has_gold: bool
    has_arrow: bool
    wumpus_alive: bool


class CaveProblem:
    cave: Cave

    def picture(self, plan: Sequence[str] | None = None) -> str:
        """Draw the cave as text, with the plan's path and a key."""
        return f"{draw_cave(self.cave, path=plan_squares(self, plan))}\n{KEY}"


class RouteProblem(CaveProblem):
    """Walk to the gold by compass moves, round the pits and the wumpus."""

    def __init__(self, cave: Cave = caves.TEXTBOOK_CAVE) -> None:
        self.cave = as_cave(cave)
        self.initial = RouteState(*HOME)

    def is_goal(self, state: RouteState) -> bool:
        return state == self.cave.gold

    def successors(self, state: RouteState) -> Iterator[tuple[str, RouteState, int]]:
        for facing in STEP:
            square = ahead(state, facing)
            if square in self.cave and not self.cave.is_deadly(square):
                yield facing.value, RouteState(*square), 1

    @property
    def goals(self) -> list[RouteState]:
        gold = self.cave.gold
        return [] if self.cave.is_deadly(gold) else [RouteState(*gold)]

    def predecessors(self, state: RouteState) -> Iterator[tuple[str, RouteState, int]]:
        for _, neighbour, _ in self.successors(state):
            yield next(f.value for f in STEP if ahead(neighbour, f) == state), neighbour, 1

    @property
    def heuristics(self) -> dict[str, Callable[[RouteState], int]]:
        """The heuristics by name. For a route, `tour` and `turns` equal `manhattan`."""
        same = dict.fromkeys(["manhattan", "tour", "turns"], self.manhattan)
        return {**same, "triple": self.triple}

    def manhattan(self, state: RouteState) -> int:
        """Return the Manhattan distance to the gold."""
        return distance(state, self.cave.gold)

    def triple(self, state: RouteState) -> int:
        """Return three times the distance: not admissible."""
        return 3 * self.manhattan(state)

    def describe(self, state: RouteState) -> str:
        """Write a state as its square, as in `[1,2]`."""
        return f"[{state.x},{state.y}]"


class MissionProblem(CaveProblem):
    """Fetch the gold and come home, by the textbook's actions. The wumpus may be shot."""

    def __init__(self, cave: Cave = caves.TEXTBOOK_CAVE) -> None:
        self.cave = as_cave(cave)
        self.initial = MissionState(*HOME, EAST, has_gold=False, has_arrow=True, wumpus_alive=True)

    def is_goal(self, state: MissionState) -> bool:
        return state.has_gold and (state.x, state.y) == HOME

    def successors(self, state: MissionState) -> Iterator[tuple[str, MissionState, int]]:
        x, y, facing, gold, arrow, alive = state
        square = ahead((x, y), facing)
        if square in self.cave and not self.cave.is_deadly(square, wumpus_alive=alive):
            yield "Forward", MissionState(*square, facing, gold, arrow, alive), 1
        yield "TurnLeft", MissionState(x, y, caves.LEFT_OF[facing], gold, arrow, alive), 1
        yield "TurnRight", MissionState(x, y, caves.RIGHT_OF[facing], gold, arrow, alive), 1
        if not gold and (x, y) == self.cave.gold:
            yield "Grab", MissionState(x, y, facing, True, arrow, alive), 1
        if arrow:
            survives = alive and not in_line((x, y), facing, self.cave.wumpus)
            yield "Shoot", MissionState(x, y, facing, gold, False, survives), SHOT_COST

    @property
    def heuristics(self) -> dict[str, Callable[[MissionState], int]]:
        return {h.__name__: h for h in (self.turns, self.tour, self.manhattan, self.triple)}

    def manhattan(self, state: MissionState) -> int:
        """Return the distance to the next target only: the gold, and then home."""
        return distance((state.x, state.y), HOME if state.has_gold else self.cave.gold)

    def tour(self, state: MissionState) -> int:
        """Estimate the cost to fetch the gold and go home: Manhattan distances, plus the grab."""
        later = 0 if state.has_gold else 1 + distance(self.cave.gold, HOME)
        return self.manhattan(state) + later

    def turns(self, state: MissionState) -> int:
        """Return `tour` plus the fewest turns. With nothing in the way, this is the exact cost."""
        stops = [(state.x, state.y), *([] if state.has_gold else [self.cave.gold]), HOME]
        legs = tuple(directions(a, b) for a, b in pairwise(stops))
        return self.tour(state) + fewest_turns(state.facing, legs)

    def triple(self, state: MissionState) -> int:
        """Return three times the tour: not admissible."""
        return 3 * self.tour(state)

    def describe(self, state: MissionState) -> str:
        """Write a state: its square, its facing, and any change to the gold, arrow or wumpus."""
        notes = {
            "gold": state.has_gold,
            "no arrow": state.wumpus_alive and not state.has_arrow,
            "wumpus dead": not state.wumpus_alive,
        }
        return ", ".join([f"[{state.x},{state.y}] {state.facing}", *filter(notes.get, notes)])


def directions(a: Square, b: Square) -> tuple[Facing, ...]:
    """Return the compass directions that a walk from a to b must take: none, one or two."""
    east, north = b[0] - a[0], b[1] - a[1]
    return tuple([way for way, (x, y) in STEP.items() if x * east + y * north > 0])


@cache
def fewest_turns(facing: Facing, legs: tuple[tuple[Facing, ...], ...]) -> int:
    """Count the turns needed to take each leg's directions, in either order, leg after leg.

    A leg starts with the facing that ends the one before. To start each from the present facing
    would overestimate.
    """
    if not legs:
        return 0
    return min(
        sum(len(AIMA.turning(a, b)) for a, b in pairwise(way)) + fewest_turns(way[-1], legs[1:])
        for way in [(facing, *legs[0]), (facing, *reversed(legs[0]))]
    )


@problem_svg.register
def plan_svg(problem: CaveProblem, plan: Sequence[str] | None, caption: Sequence[str]) -> Svg:
    """Draw the cave with the path that a plan takes."""
    return cave_svg(problem.cave, path=plan_squares(problem, plan), caption=caption)


def plan_squares(problem: Any, plan: Sequence[str] | None) -> list[Square]:
    """Return where the agent stands at the start and after each action."""
    states = [problem.initial]
    for action in plan or ():
        states.append({a: state for a, state, _ in problem.successors(states[-1])}[action])
    return [(state.x, state.y) for state in states]
