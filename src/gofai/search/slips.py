"""Common mistakes in search algorithms, each as the `Method` that the student runs instead."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from gofai.search.runs import METHODS, AnyNode, Method


def last_cost(node: AnyNode) -> float:
    """Return the cost of the last step on a node's path."""
    return node.g - node.parent.g if node.parent else 0


def parent_h(node: AnyNode) -> float:
    """Return the h of a node's parent, or the root's own."""
    return (node.parent or node).h


def cost_slips(right: Method) -> dict[str, Method]:
    """Return the mistakes that are common to uniform-cost search and A*."""
    return {
        "the goal is tested when it is generated, not when it is taken from the frontier": replace(
            right, early_goal=(True,)
        ),
        "a cheaper path to a state on the frontier is ignored": replace(
            right, keeps_first_path=(True,)
        ),
    }


# For each algorithm, the description of each mistake, and the method that results.
SLIPS: Mapping[str, Mapping[str, Method]] = {
    "bfs": {
        "the frontier is a stack, not a queue, so the search is depth-first": METHODS["dfs"],
        "the frontier is ordered by cost, not by depth": METHODS["ucs"],
    },
    "dfs": {"the frontier is a queue, not a stack, so the search is breadth-first": METHODS["bfs"]},
    "ucs": {
        **cost_slips(METHODS["ucs"]),
        "the priority is the last step's cost, not the whole path's": Method(last_cost, "g"),
        "the priority is the number of steps, not their cost": METHODS["bfs"],
    },
    "greedy": {
        "the priority is g + h, as in A*, not h alone": METHODS["astar"],
        "the priority is g, not h": METHODS["ucs"],
        "the priority is the parent's h, not the state's own": Method(parent_h, "f"),
    },
    "astar": {
        **cost_slips(METHODS["astar"]),
        "the priority is g alone, without h": METHODS["ucs"],
        "the priority is h alone, without g": METHODS["greedy"],
        "f uses the parent's h, not the state's own": Method(
            lambda node: node.g + parent_h(node), "f"
        ),
        "f uses the last step's cost, not the whole path's": Method(
            lambda node: last_cost(node) + node.h, "f"
        ),
    },
}


def likeliest_slip(slips: Iterable[str], explains: Callable[[str], Sequence[bool]], at: int) -> str:
    """Write a hint that names the mistake which explains problem `at` and the most others, or "".

    `explains(mistake)` tells for each problem whether that mistake gives the student's answer.
    """
    fits = {slip: sum(found) for slip in slips if (found := explains(slip))[at]}
    return f". A mistake that would explain it: {max(fits, key=fits.__getitem__)}" if fits else ""
