"""The graphs on which `search.py` is marked, from the smallest up.

Each goes from S to G. Its estimates are consistent, so A* is right with or without reopening.
"""

from functools import cache
from random import Random

from gofai.search import Graph, solve

# The kit's graphs: for each usual mistake, a smallest that exposes it under any tie-breaking, and
# then the corner cases. "SA1" is an edge from S to A that costs 1, and "A2" is h(A) = 2.
SMALLEST = """
SA1 SG2
SA1 SG2 A2
SA1 SG3 S2 A1
SA1 SG4 AB1
SA2 SG3 AB2
SA1 SG3 AG1
SA3 SB4 AG4 S4 A1 B2
SA1 SB4 SG5 AG2 S2 A2
SA1 SB1 AC1 BC1 CG1
SA1 SB1 AC1 BD1 CG1
SA1 AS1 AB1 BS1 BG1 BA1
SA1 SB2 AB1 GA1
"""
START_IS_GOAL = Graph({"S": {"A": 1}, "A": {"S": 1}}, "S", frozenset("S"))
FIXED, SEEDED = 80, 10  # Random graphs. The many fixed ones keep a mark from depending on the seed.
MAX_PATHS = 500  # The most paths that a tree-like search may have to try in a random graph.


def graph_of(line: str) -> Graph:
    """Parse a graph from S to G, in which `SA3` is an edge of cost 3 and `A2` means h(A) = 2."""
    words = line.split()
    edges: dict[str, dict[str, float]] = {name: {} for name in f"{line}G" if name.isalpha()}
    for source, target, cost in (tuple(word) for word in words if len(word) == 3):
        edges[source][target] = int(cost)
    return Graph(edges, "S", frozenset("G"), {w[0]: int(w[1]) for w in words if len(w) == 2})


def kit_graphs() -> list[Graph]:
    """List the small fixed graphs that students get in the search kit."""
    return [*map(graph_of, SMALLEST.strip().splitlines()), START_IS_GOAL]


@cache
def graded_graphs(seed: int) -> list[Graph]:
    """List the kit's graphs, the fixed random ones and the seed's own, the smallest first."""
    drawn = [*random_graphs(FIXED, Random("fixed")), *random_graphs(SEEDED, Random(seed))]
    return sorted([*kit_graphs(), *drawn], key=lambda graph: sum(map(len, graph.edges.values())))


def random_graphs(count: int, rng: Random) -> list[Graph]:
    """Draw graphs with cycles and ties, which have a plan that tree-like search soon finds."""
    graphs: list[Graph] = []
    while len(graphs) < count:
        graph = random_graph(rng.randint(4, 9), rng)
        cheapest, shortest = solve(graph, "ucs"), solve(graph, "bfs")
        if (depth := shortest.depth or 0) > 1:
            by_cost = paths_within(graph, cheapest.cost or 0)
            if max(by_cost, paths_within(graph, depth, by_steps=True)) <= MAX_PATHS:
                graphs.append(graph)
    return graphs


def random_graph(size: int, rng: Random) -> Graph:
    """Draw a directed graph from S to G, with random costs and a consistent heuristic."""
    names = ["S", *"ABCDEFH"[: size - 2], "G"]
    edges: dict[str, dict[str, float]] = {}
    for name in names:
        targets = rng.sample([other for other in names if other != name], rng.randint(1, 3))
        edges[name] = {target: rng.randint(1, 9) for target in targets}
    h: dict[str, float] = {name: rng.randint(0, 15) for name in names} | {"G": 0}
    for name in names * size:  # Lower the estimates until they are consistent.
        h[name] = min(h[name], *(cost + h[target] for target, cost in edges[name].items()))
    return Graph(edges, "S", frozenset("G"), h)


def paths_within(graph: Graph, bound: float, *, by_steps: bool = False) -> int:
    """Count the paths from the start whose cost, or number of steps, is at most the bound."""

    @cache
    def count(state: str, left: float) -> int:
        steps = ((to, 1 if by_steps else cost) for to, cost in graph.edges[state].items())
        return 1 + sum(count(to, left - cost) for to, cost in steps if cost <= left)

    return count(graph.initial, bound)


def graph_lines(graph: Graph, *, with_estimates: bool = True) -> list[str]:
    """Write a graph in the lines that `gofai search` reads."""
    edges = [f"{a} -> {b} {cost}" for a, out in graph.edges.items() for b, cost in out.items()]
    estimates = [f"h({name}) = {graph.estimate(name)}" for name in graph.edges]
    ends = [f"start: {graph.initial}", f"goal: {min(graph.goals)}"]
    return [*ends, *edges, *(estimates if with_estimates else [])]
