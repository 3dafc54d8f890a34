"""Checking that a BlockWorld search expands worlds in A*'s order, under its own heuristic.

A correct search may skip moves that no shortest plan needs, and the grader cannot see it do so. So
it is verified on the part of the state space that it surely kept: the worlds that it expanded, and
those that it evaluated where there was a real choice of block to put on the ground.
"""

from dataclasses import dataclass
from typing import Any

from gofai.blocks import BlocksProblem, Stacks, Task
from gofai.search import Verdict
from gofai.search.observing import judge_calls


@dataclass(frozen=True)
class Observed:
    """The graph that a search was seen to explore, as a search problem."""

    task: Task
    children: dict[Stacks, list[Stacks]]

    @property
    def initial(self) -> Stacks:
        return self.task.start

    def is_goal(self, world: Stacks) -> bool:
        return world == self.task.goal

    def describe(self, world: Stacks) -> str:
        return str(world)

    def successors(self, world: Stacks) -> list[tuple[None, Stacks, int]]:
        return [(None, child, 1) for child in self.children.get(world, [])]


def verdict_of(task: Task, log: dict[str, Any] | None) -> Verdict | None:
    """Judge an `Observer`'s log. Return None if the search could not be followed."""
    if not log:
        return None
    worlds = list(map(Stacks, log["worlds"]))
    h = dict(zip(worlds, log["estimates"], strict=True))
    steps = [(worlds[world], {worlds[n] for n in evaluated}) for world, evaluated in log["steps"]]
    calls = [world for world, _ in steps]
    legal = {world: [world.after(move) for move in world.moves()] for world in calls}
    if not is_connected(task, calls, legal):
        return None
    verdicts = []
    for remembers in False, True:
        graph = observed(task, steps, legal, remembers=remembers)
        verdicts.append(judge_calls(graph, "astar", calls, h.__getitem__, complete=False)[0])
        if verdicts[-1].valid:
            return verdicts[-1]
    return max(verdicts, key=lambda verdict: verdict.step or 0)


def is_connected(task: Task, calls: list[Stacks], legal: dict[Stacks, list[Stacks]]) -> bool:
    """Tell whether the search goes forward from the start, by one move at a time."""
    reached = {task.start}
    for world in calls:
        if world not in reached:
            return False
        reached.update(legal[world])
    return bool(calls)


def observed(
    task: Task,
    steps: list[tuple[Stacks, set[Stacks]]],
    legal: dict[Stacks, list[Stacks]],
    *,
    remembers: bool,
) -> Observed:
    """Build the graph in which a world's children are those evaluated when it was expanded.

    A search that `remembers` its estimates does not evaluate a world again, so there the children
    include those evaluated earlier. A world that was expanded without that has all its parents.
    """
    forced, known = BlocksProblem(task, forced=True), set[Stacks]()
    children: dict[Stacks, list[Stacks]] = {world: [] for world in legal}
    for world, evaluated in steps:
        known = known | evaluated if remembers else evaluated
        if not any(world in some for some in children.values()):
            for parent in (parent for parent in legal if world in legal[parent]):
                children[parent].append(world)
        choices = [child for _, child, _ in forced.successors(world)]
        kept = known & {*legal, *(choices if len(choices) > 1 else [])}
        children[world] += [child for child in legal[world] if child in kept]
    return Observed(task, children)
