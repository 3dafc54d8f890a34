"""A short match that decides whether the network or playouts should value a tree's leaves."""

from collections.abc import Generator

import numpy as np

from gofai.games.circuit.compiling import Table
from gofai.games.players.mcts.compiled_tree import CompiledTree
from gofai.games.players.mcts.kernels.selfplay import MAX_LENGTH, SWAMPING, pick_all
from gofai.games.players.mcts.kernels.store import begin_batch
from gofai.games.players.mcts.method import NETWORK, Method
from gofai.games.players.player import Budget, Meter

OPENING = 2  # Random steps, so that the games differ.


def trial(
    tree: CompiledTree, start: bytes, games: int, incumbent: Method
) -> Generator[int, None, float]:
    """Play games side by side, yielding the effort of each step. Gives the network's share of wins.

    In each game one role looks a step ahead by the network, and the others by the incumbent method.
    """
    store, marks, meter = tree.store, tree.marks, Meter(Budget(effort=0))
    seated = [role for role in range(len(store.best)) if role != tree.chance]
    begin_batch(store.marks)
    tree.add_root(*tree.unpack(start), shared=False)
    nodes, sides = np.full(games, tree.root), np.resize(seated, games)
    leads: list[float] = []
    for step in range(MAX_LENGTH):
        pairs, heat = tree.children, SWAMPING if step < OPENING else 0.5
        is_side = np.arange(len(store.best)) == sides[:, None]
        contested = nodes[((store.widths[nodes] > 1) & ~is_side).any(axis=1)]
        yield from tree.appraiser.valuing(pairs, Method(judge=NETWORK), meter)
        by_network = best_moves(tree, nodes, heat)
        pairs = pairs[np.isin(pairs[:, 0], contested)]
        yield from tree.appraiser.valuing(pairs, incumbent, meter)
        moves = np.where(is_side, by_network, best_moves(tree, nodes, heat))
        edges = first_edges(tree, nodes) + (moves * runs(tree, nodes)).sum(axis=1)
        ended = store.edges["steps"][edges] > 0
        goals = store.values[edges[ended]]
        own = goals[is_side[ended]]
        leads += (len(seated) * own - goals[:, seated].sum(axis=1)).tolist()
        yield len(tree.children)
        begin_batch(store.marks)
        marks["leaves"] = (~ended).sum()
        store.leaves[: marks["leaves"]] = np.stack([nodes, edges], axis=1)[~ended]
        tree.expand(shared=False)
        serials = store.edges["child"][edges]
        going = ~ended & (serials > 0)
        nodes, sides = serials[going] % marks["node_ring"], sides[going]
        if len(nodes) <= games // 6:  # The last few would take as long as all the others.
            break
    return float((1 + np.sign(leads or [0]).mean()) / 2)


def first_edges(tree: CompiledTree, nodes: Table) -> Table:
    return tree.store.nodes["first"][nodes] % tree.marks["edge_ring"]


def runs(tree: CompiledTree, nodes: Table) -> Table:
    """For each node and role, how many edges in a row have the same move of that role."""
    return tree.store.nodes["size"][nodes, None] // tree.store.widths[nodes].cumprod(axis=1)


def best_moves(tree: CompiledTree, nodes: Table, heat: float) -> Table:
    """For each node and role, which of its moves is best by the values that the edges have now."""
    edges = np.empty_like(nodes)
    pick_all(tree.store, nodes, heat, edges)
    places = edges - first_edges(tree, nodes)
    return places[:, None] // runs(tree, nodes) % tree.store.widths[nodes]
