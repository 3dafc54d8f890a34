"""The search kit's written questions: for each, a cave that shows its effect, and the answer.

A question is a function of a cave. It gives the model answer, or None if the effect does not show.
"""

from collections import Counter
from collections.abc import Callable
from functools import cache
from itertools import count

from gofai.batch import seed_at
from gofai.search import audit, solve, zero
from gofai.wumpus import Cave, MissionProblem, RouteProblem, random_cave

SIDE = 5
MAX_EXPANDED = 2000  # A longer search is too much for a student to trace.


def route_or_mission(cave: Cave) -> str | None:
    """Explain why a mission expands more nodes than a route. None if this cave does not show it."""
    problems = RouteProblem(cave), MissionProblem(cave)
    route, mission = solve(problems[0], "bfs"), solve(problems[1], "bfs")
    if (route.depth or 0) < 4 or mission.expanded < 5 * route.expanded:
        return None
    return (
        f"The route expands {route.expanded} nodes, and the mission {mission.expanded}. A state of"
        " the route is a square. A state of the mission is a square, one of four facings, and"
        " whether the gold is held, the arrow is left and the wumpus is alive. So the route has"
        f" {audit(problems[0], zero).states} reachable states, and the mission"
        f" {audit(problems[1], zero).states}. Its goal also lies deeper, at {mission.depth} actions"
        f" against {route.depth}, and breadth-first search expands the shallower states first."
    )


def fewest_or_cheapest(cave: Cave) -> str | None:
    """Explain why BFS and UCS find different plans. None if this cave does not show it."""
    fewest, cheapest = (solve(MissionProblem(cave), name) for name in ("bfs", "ucs"))
    if fewest.depth == cheapest.depth:
        return None
    return (
        f"`bfs` takes {fewest.depth} actions, which cost {fewest.cost}. `ucs` takes"
        f" {cheapest.depth}, which cost {cheapest.cost}. The short plan shoots the wumpus and walks"
        " through its square. `Shoot` is one action but costs 11, which is more than the way round."
        " Breadth-first search counts actions, so it is optimal only if they all cost the same."
    )


def iterative_deepening(cave: Cave) -> str | None:
    wide, deep = (solve(RouteProblem(cave), name, limit=MAX_EXPANDED) for name in ("bfs", "ids"))
    if deep.plan is None or wide.reached < 1.5 * deep.peak_frontier or len(deep.plan) < 4:
        return None
    return (
        f"Both find a route of {deep.depth} steps. `ids` expands {deep.expanded} nodes against"
        f" {wide.expanded}, since each round starts afresh. It gains memory: it keeps no table of"
        f" reached states and at most {deep.peak_frontier} nodes on its frontier, while `bfs`"
        f" remembers {wide.reached} states. Its memory grows with the depth, as O(bd), and that of"
        " `bfs` with the number of states within that depth, as O(b^d) in a tree."
    )


def repeated_squares(cave: Cave) -> str | None:
    """Explain why DFS expands a square many times. None if this cave does not show it."""
    route = RouteProblem(cave)
    found = solve(route, "dfs", limit=MAX_EXPANDED // 20)
    if found.plan is None or not found.order:
        return None
    [(square, times)] = Counter(found.order).most_common(1)
    if times < 2:
        return None
    return (
        f"`dfs` makes {found.expanded} expansions in only {len(set(found.order)) - 1} squares, and"
        f" expands {route.describe(square)} {times} times. The check refuses only a square that is"
        " on the current path. Once the search backs up, it has forgotten the squares that it left,"
        " and it enters them again by another path. A table of reached states would prevent that."
    )


def inadmissible(cave: Cave) -> str | None:
    """Explain what an inadmissible heuristic wins and loses. None if this cave does not show it."""
    tour, triple = (solve(MissionProblem(cave), heuristic=name) for name in ("tour", "triple"))
    if triple.cost == tour.cost or triple.expanded >= tour.expanded:
        return None
    return (
        f"Speed is won: A* expands {triple.expanded} nodes with `triple`, against {tour.expanded}"
        f" with `tour`. Optimality is lost: its plan costs {triple.cost}, where {tour.cost} is"
        " possible. `triple` overestimates, so a goal can leave the frontier while a node of the"
        " cheapest plan still waits there with an inflated f. The plan costs at most three times"
        " the least."
    )


QUESTIONS: list[Callable[[Cave], str | None]] = [
    route_or_mission,
    fewest_or_cheapest,
    iterative_deepening,
    repeated_squares,
    inadmissible,
]


@cache
def worked_questions(seed: int) -> list[tuple[Cave, str]]:
    """For each question, find the seed's first cave that shows its effect, and the answer."""

    def work(number: int, question: Callable[[Cave], str | None]) -> tuple[Cave, str]:
        seeds = (seed_at(seed_at(seed, number), index) for index in count())
        caves = (random_cave(SIDE, seed=each, solvable=True) for each in seeds)
        walkable = (cave for cave in caves if solve(RouteProblem(cave), "bfs").plan)
        return next((cave, answer) for cave in walkable if (answer := question(cave)))

    return [work(number, question) for number, question in enumerate(QUESTIONS)]
