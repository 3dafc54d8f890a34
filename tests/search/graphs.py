"""Small random graphs, and their true distances by an algorithm that is not ours."""

from math import inf

from hypothesis import strategies as st

from gofai.search import Graph, zero
from gofai.search.runs import METHODS, all_expansion_orders
from gofai.search.slips import SLIPS
from gofai.search.verifying import Replay

NAMES = "abcdefg"


@st.composite
def graphs(draw):
    node = st.sampled_from(NAMES)
    edges = {name: draw(st.dictionaries(node, st.integers(0, 9), max_size=3)) for name in NAMES}
    return Graph(edges, "a", draw(st.frozensets(node, max_size=2)))


def true_distances(graph, unit=False):
    """Bellman and Ford's relaxation: the cost, or the actions, from each node to a goal."""
    distance = {node: 0 if node in graph.goals else inf for node in graph.edges}
    for _ in graph.edges:
        for a, out in graph.edges.items():
            for b, cost in out.items():
                distance[a] = min(distance[a], (1 if unit else cost) + distance[b])
    return distance


def reachable(graph):
    seen = {graph.initial}
    for _ in graph.edges:
        seen |= {b for a in seen for b in graph.edges[a]}
    return seen


def shows(problem, algorithm, slip, heuristic=zero):
    """Tell whether a mistake gives a wrong order on a small problem, however it breaks ties."""
    return not any(
        Replay(problem, heuristic, order).judge(METHODS[algorithm]).valid
        for order in all_expansion_orders(problem, heuristic, SLIPS[algorithm][slip])
    )
