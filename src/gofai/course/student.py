"""A worked solution of the BlockWorld assignment. It needs only `blockworld` and Python itself.

Two ideas keep A* from expanding much more than the states on the plan. The heuristic counts the
blocks that must move twice, and the search skips moves that no shortest plan needs.
"""

import heapq
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any, TypeAlias

from blockworld import BlockWorld

Stack: TypeAlias = tuple[Any, ...]  # Top first.
Action: TypeAlias = tuple[Any, Any]
GROUND = 0


def towers(world: BlockWorld) -> dict[Any, Stack]:
    """Map each block to the blocks below it, nearest first."""
    return {block: stack[i + 1 :] for stack in world.get_state() for i, block in enumerate(stack)}


def least_moves(below_now: Stack, below_in_goal: Stack) -> int:
    """Count how often a block must move, judging only by what is below it.

    Never, if all of that is right. Twice, if it must leave a block that it will be above again.
    """
    if below_now == below_in_goal:
        return 0
    return 1 if set(below_now).isdisjoint(below_in_goal) else 2


class BlockWorldHeuristic(BlockWorld):
    def __init__(self, num_blocks: int = 5, state: str | None = None) -> None:
        super().__init__(num_blocks, state)

    def heuristic(self, goal: BlockWorld) -> float:
        """Add up the blocks' least moves. A move lowers the sum by 1 at most: it is consistent."""
        now, then = towers(self), towers(goal)
        return sum(least_moves(now[block], then[block]) for block in now)

    def useful_actions(self, goal: BlockWorld) -> list[Action]:
        """List one surely optimal move, or else every move of a misplaced block to the ground."""
        now, then = towers(self), towers(goal)
        actions = [(what, where) for what, where in self.get_actions() if now[what] != then[what]]
        for what, where in actions:
            if then[what] == (() if where == GROUND else (where, *now[where])):
                return [(what, where)]  # The block is then in place for good.
        grounding = [(what, where) for what, where in actions if where == GROUND]
        for what, where in grounding:
            if least_moves(now[what], then[what]) == 2:
                return [(what, where)]
        return list(grounding)


class AStar:
    def search(self, start: BlockWorldHeuristic, goal: BlockWorld) -> list[Action] | None:
        """Find a shortest plan, or None if the two worlds hold different blocks."""
        if towers(start).keys() != towers(goal).keys():
            return None
        order = count()  # Among equal f, the least h goes first, and then the oldest.
        plans: dict[BlockWorld, list[Action]] = {start: []}  # The best known to each world.
        frontier = [(start.heuristic(goal), start.heuristic(goal), next(order), start)]
        while frontier:
            f, h, _, world = heapq.heappop(frontier)
            if world == goal:
                return plans[world]
            if f - h > len(plans[world]):
                continue  # A shorter way here was found after this entry was made.
            for action, child in outcomes(world, world.useful_actions(goal)):
                plan = [*plans[world], action]
                if child not in plans or len(plan) < len(plans[child]):
                    plans[child], h = plan, child.heuristic(goal)
                    heapq.heappush(frontier, (len(plan) + h, h, next(order), child))
        return None


def outcomes(
    world: BlockWorldHeuristic, actions: Iterable[Action]
) -> Iterator[tuple[Action, BlockWorldHeuristic]]:
    """Yield each action with a copy of the world after it."""
    for action in actions:
        child = world.clone()
        child.apply(action)
        yield action, child


if __name__ == "__main__":
    start, goal = BlockWorldHeuristic(5), BlockWorldHeuristic(5)
    print(f"{start} -> {goal}")
    world = start.clone()
    for action in AStar().search(start, goal) or []:
        world.apply(action)
        print(f"{action} -> {world}")
    print(f"Expanded: {BlockWorld.expanded}")
