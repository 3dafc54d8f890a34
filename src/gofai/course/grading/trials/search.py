"""Running one algorithm of `search.py` on graphs that record which states it expands."""

from collections.abc import Mapping
from typing import Any

from gofai.course.grading.runs.child import Child, defined
from gofai.course.grading.runs.failures import Failure, WrongAnswer
from gofai.errors import excerpt

MAX_EXPANSIONS = 5000  # A tree-like search needs at most a tenth of this on any of the graphs.


class Successors(list[tuple[str, str, float]]):
    """A list that also answers to `next`, as the generators of gofai's own problems do."""

    def __next__(self) -> tuple[str, str, float]:
        if not self:
            raise StopIteration
        return self.pop(0)


class Problem:
    """A graph with only the three members that the handout names."""

    def __init__(self, child: Child, graph: Mapping[str, Any], expanded: list[str]) -> None:
        def successors(state: str) -> Successors:
            expanded.append(checked(state))
            if len(expanded) > MAX_EXPANSIONS:
                cause = f"loops{child.where()}: it has expanded {MAX_EXPANSIONS:,} states"
                child.end(Failure("loop", cause))
            return Successors((f"to {to}", to, cost) for to, cost in graph["edges"][state].items())

        def checked(state: Any) -> str:
            if not isinstance(state, str) or state not in graph["edges"]:
                raise WrongAnswer(f"asks the problem about {excerpt(state)}, which is no state")
            return state

        self.initial = graph["start"]
        self.is_goal = lambda state: checked(state) == graph["goal"]
        self.successors = successors


def searches(child: Child, algorithm: str, graphs: list[dict[str, Any]]) -> None:
    """Report the plan for each graph, and the states that `successors` was called on."""
    search = defined(child.load("search"), algorithm)
    child.report(searching=True)
    for graph in graphs:
        expanded: list[str] = []
        heuristic = [graph["estimates"].__getitem__] if algorithm == "astar" else []
        plan = search(Problem(child, graph, expanded), *heuristic)
        child.report(search={"plan": plain(plan), "expanded": expanded})


def plain(plan: Any) -> list[str] | str | None:
    """Give a plan as a list of actions. Anything else but None becomes its description."""
    if plan is None:
        return None
    is_iterable = hasattr(plan, "__iter__") and not isinstance(plan, str)
    actions: list[Any] = list(plan) if is_iterable else [None]
    return actions if all(isinstance(action, str) for action in actions) else excerpt(plan)
