"""Small graphs for questions, and the base class of the questions that give one."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from random import Random

from gofai.drawing.markup import TooLarge
from gofai.quiz.question import Question
from gofai.search import Graph, graph_svg

MAX_COST = 9


@dataclass(frozen=True)
class GraphQuestion(Question):
    graph: Graph

    @property
    def given_json(self) -> dict[str, object]:
        graph = self.graph
        ends = {"start": graph.initial, "goal": min(graph.goals, default=None)}
        return {"edges": edge_list(graph), **ends, "estimates": dict(graph.estimates)}

    @property
    def listing(self) -> str:
        """The graph as a file that `gofai search` reads."""
        graph = self.graph
        ends = [f"start: {graph.initial}", *(f"goal: {goal}" for goal in sorted(graph.goals))]
        edges = [f"{a} -> {b} {cost:.15g}" for a, b, cost in edge_list(graph)]
        estimates = [f"h({node}) = {h:.15g}" for node, h in graph.estimates.items()]
        return "\n".join(ends + edges + estimates)

    def figure(self, path: Sequence[str] = ()) -> str | None:
        with suppress(TooLarge):
            return graph_svg(self.graph, path)
        return None


def random_graph(rng: Random, layers: tuple[int, ...], edges: int) -> Graph:
    """Draw a one-way graph from S to G. Edges join neighbours in layers, so few need to cross."""
    names = iter(rng.sample("ABCDEF"[: sum(layers)], sum(layers)))
    rows = [["S"], *([next(names) for _ in range(size)] for size in layers), ["G"]]
    needed: list[tuple[str, str]] = []
    for row, after in pairwise(rows):
        i = j = 0  # Walk along both rows, as in a triangulation of the strip between them.
        needed.append((row[0], after[0]))
        while (i, j) != (len(row) - 1, len(after) - 1):
            if j == len(after) - 1 or (i < len(row) - 1 and rng.random() < 0.5):
                i += 1
            else:
                j += 1
            needed.append((row[i], after[j]))
    sideways = [pair[:: rng.choice([1, -1])] for row in rows for pair in pairwise(row)]
    out: dict[str, dict[str, float]] = {name: {} for row in rows for name in row}
    for a, b in sorted(rng.sample(needed + sideways, min(edges, len(needed + sideways)))):
        # A cheap step sideways often gives a cheaper path to a node that is already waiting.
        out[a][b] = rng.randint(1, 3 if (a, b) in sideways else MAX_COST)
    graph = Graph(out, "S", frozenset("G"))
    all_in_reach = len(graph.edges_into) == len(out) - 1  # With no cycles, one way in is enough.
    return graph if all_in_reach else random_graph(rng, layers, edges)


def with_other_cost(graph: Graph, rng: Random) -> Graph:
    """Copy a graph, with one random edge's cost drawn again."""
    a, b, _ = rng.choice(edge_list(graph))
    return replace(graph, edges={**graph.edges, a: {**graph.edges[a], b: rng.randint(1, MAX_COST)}})


def with_other_estimate(graph: Graph, rng: Random) -> Graph:
    """Copy a graph, with the h of one random non-goal node moved by up to 3."""
    node = rng.choice([node for node in graph.edges if node not in graph.goals])
    estimate = max(1, graph.estimate(node) + rng.choice([-3, -2, -1, 1, 2, 3]))
    return replace(graph, estimates={**graph.estimates, node: estimate})


def edge_list(graph: Graph) -> list[tuple[str, str, float]]:
    return [(a, b, cost) for a, out in graph.edges.items() for b, cost in out.items()]
