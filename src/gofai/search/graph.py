"""A weighted graph as a search problem. An action is the name of the node that it leads to."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, pairwise

from gofai.drawing.markup import Drawn
from gofai.errors import InputError, excerpt, warn
from gofai.search.problem import Heuristic
from gofai.search.result import shown

MAX_DRAWN = 30


@dataclass(frozen=True)
class Graph(Drawn):
    """`edges[a][b]` is the cost from a to b. A node with no estimate has h = 0."""

    edges: Mapping[str, Mapping[str, float]]
    initial: str
    goals: frozenset[str]
    estimates: Mapping[str, float] = field(default_factory=dict)

    def __post_init__(self) -> None:
        """Check the edges, and accept a single goal in place of a set."""
        edges: object = self.edges
        if not (isinstance(edges, Mapping) and isinstance(next(iter(edges.values()), {}), Mapping)):
            raise TypeError("edges are costs by node and neighbour, such as {'S': {'A': 2}}")
        goals: object = self.goals
        is_bare = isinstance(goals, str) or not isinstance(goals, Iterable)
        object.__setattr__(self, "goals", frozenset([goals] if is_bare else self.goals))

    def is_goal(self, node: str) -> bool:
        return node in self.goals

    def successors(self, node: str) -> Iterator[tuple[str, str, float]]:
        for neighbour, cost in self.edges.get(node, {}).items():
            yield neighbour, neighbour, cost

    def predecessors(self, node: str) -> Iterator[tuple[str, str, float]]:
        for neighbour, cost in self.edges_into.get(node, {}).items():
            yield node, neighbour, cost

    @cached_property
    def edges_into(self) -> Mapping[str, Mapping[str, float]]:
        """The reversed edges: for each node, its predecessors and the cost from each."""
        into: dict[str, dict[str, float]] = {}
        for a, out in self.edges.items():
            for b, cost in out.items():
                into.setdefault(b, {})[a] = cost
        return into

    def between(self, start: str | None = None, goal: str | None = None) -> "Graph":
        """Return the same graph with another start or goal.

        The estimates are kept only if the new goal was a goal already, or has h = 0.
        """
        for name in start, goal:
            if name is not None and name not in self.edges:
                raise InputError(f"the graph has no node {excerpt(name)}")
        goals = self.goals if goal is None else frozenset([goal])
        still_fit = goal is None or goal in self.goals or self.estimate(goal) == 0
        if self.estimates and not still_fit:
            warn(f"the h values are passed over, since they are not estimates for {excerpt(goal)}")
        return Graph(self.edges, start or self.initial, goals, self.estimates if still_fit else {})

    def estimate(self, node: str) -> float:
        """Return a node's heuristic value h, or 0 if it has none."""
        return self.estimates.get(node, 0)

    @property
    def heuristics(self) -> Mapping[str, Heuristic[str]]:
        return {"given": self.estimate} if self.estimates else {}

    def describe(self, node: str) -> str:
        """Return the text that shows a state, which is the node's own name."""
        return node

    def picture(self, plan: Sequence[str] | None = None) -> str:
        """Write the plan as a chain of edges, or without one each node with its neighbours."""
        title = f"From {self.initial} to {' or '.join(sorted(self.goals))}"
        if plan is not None:
            hops = (f" ─{shown(self.edges[a][b])}→ {b}" for a, b in pairwise([self.initial, *plan]))
            return f"{title}\n{self.initial}{''.join(hops)}"
        lines = []
        for node, out in islice(self.edges.items(), MAX_DRAWN):
            neighbours = (f"{b} {shown(cost)}" for b, cost in islice(out.items(), MAX_DRAWN))
            lines.append(f"  {node}: {', '.join(neighbours)}")
        if len(self.edges) > MAX_DRAWN:
            lines.append(f"  and {len(self.edges) - MAX_DRAWN:,} more")
        return "\n".join([title, *lines])
