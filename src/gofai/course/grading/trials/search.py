"""Running one algorithm of `search.py` on graphs that record which states it expands."""

from collections.abc import Iterator
from typing import Any

from gofai.course.grading.runs.child import Child, defined
from gofai.course.grading.runs.failures import Failure, WrongAnswer
from gofai.errors import excerpt
from gofai.search import Graph
from gofai.search.observing import MAX_EXPANSIONS, Watched


class Roads(Graph):
    """A graph whose actions read "to A", so that a list of states cannot pass for a plan."""

    def successors(self, node: str) -> Iterator[tuple[str, str, float]]:
        return ((f"to {to}", to, cost) for _, to, cost in super().successors(node))


def searches(child: Child, algorithm: str, graphs: list[dict[str, Any]]) -> None:
    """Report the plan for each graph, and the states that `successors` was called on."""

    def stop() -> None:  # A tree-like search needs at most a tenth of this on any of the graphs.
        """End the run with a failure, because the search has expanded too many states."""
        cause = f"loops{child.where()}: it has expanded {MAX_EXPANSIONS:,} states"
        child.end(Failure("loop", cause))

    search = defined(child.load("search"), algorithm)
    child.report(searching=True)
    problems = []  # All stay alive, so that a cache keyed by id(problem) cannot confuse two.
    for graph in graphs:
        expanded: list[str] = []
        roads = Roads(graph["edges"], graph["start"], graph["goal"])
        heuristic = [graph["estimates"].__getitem__] if algorithm == "astar" else []
        problems.append(Watched(roads, expanded, stop, WrongAnswer))
        plan = search(problems[-1], *heuristic)
        child.report(search={"plan": as_actions(plan), "expanded": expanded})


def as_actions(plan: Any) -> list[str] | str | None:
    """Convert a plan to a list of actions. Keep None, and quote anything else as text."""
    if plan is None:
        return None
    is_iterable = hasattr(plan, "__iter__") and not isinstance(plan, str)
    actions: list[Any] = list(plan) if is_iterable else [None]
    return actions if all(isinstance(action, str) for action in actions) else excerpt(plan)
