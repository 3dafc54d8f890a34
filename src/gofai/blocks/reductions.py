"""Shrink a graph by rules that preserve the size of its minimum feedback vertex set.

A feedback set has a vertex of every cycle: its vertices are *taken*, and the others are *kept*. The
vertices that the rules take, plus a minimum feedback set of what they leave, are a minimum feedback
set of the original graph.
"""

from collections.abc import Callable

from gofai.blocks.graph import Bits, Graph, members


def reduce(graph: Graph, checkpoint: Callable[[], None]) -> list[int]:
    """Shrink the graph in place, and return the vertices that this puts in the feedback set."""
    taken: list[int] = []
    changed = True
    while changed:
        changed = False
        for v in list(graph.out):
            checkpoint()
            if must_take(graph, v):
                taken.append(v)
                graph.remove(v)
            elif need_not_take(graph, v):
                graph.bypass(v)
            elif not drop_needless_arcs(graph, v):
                continue
            changed = True
    return taken


def must_take(graph: Graph, v: int) -> bool:
    """Tell whether v can go in the feedback set: it has a loop, or a neighbour `can_replace` it."""
    has_loop = bool(graph.out[v] >> v & 1)
    return has_loop or any(can_replace(graph, u, v) for u in members(graph.two_way(v)))


def can_replace(graph: Graph, u: int, v: int) -> bool:
    """Tell whether keeping u in place of its two-way neighbour v can never close a cycle."""
    if graph.out[u] >> u & 1:
        return False
    possible = ~(graph.two_way(v) | 1 << v)  # Only these can have been kept along with v.
    into, out = graph.into[u] & possible, graph.out[u] & possible
    return not into or not out or not (into & ~graph.into[v] or out & ~graph.out[v])


def need_not_take(graph: Graph, v: int) -> bool:
    """Tell whether v can stay out of the feedback set, as its neighbours will do instead.

    That is so if its successors, or its predecessors, form a clique.
    """
    return is_clique(graph, graph.out[v]) or is_clique(graph, graph.into[v])


def is_clique(graph: Graph, vertices: Bits) -> bool:
    return all(not vertices & ~(graph.two_way(v) | 1 << v) for v in members(vertices))


def drop_needless_arcs(graph: Graph, u: int) -> bool:
    """Remove u's arcs that lie only on cycles with a chord. Tell whether there were any."""
    before = graph.out[u]
    for v in members(graph.one_way_out(u)):
        if not graph.one_way_into(u) & ~graph.into[v] or not graph.one_way_out(v) & ~graph.out[u]:
            graph.remove_arc(u, v)
    return graph.out[u] != before


def dominators(graph: Graph, u: int) -> Bits:
    """Return the vertices that have all of u's predecessors and successors.

    If one of them is outside a feedback set, u need not be in it. So a minimum set with u has them
    all.
    """
    found = ~(graph.two_way(u) | 1 << u) if graph.out[u] else 0
    for ends, back in [(graph.out[u], graph.into), (graph.into[u], graph.out)]:
        for w in members(ends):
            found &= back[w] | 1 << w
            if not found:
                return 0
    return found
