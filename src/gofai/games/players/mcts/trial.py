"""A short match that decides whether the network or playouts should value a tree's leaves."""

from collections.abc import Generator

import numpy as np

from gofai.games.circuit.compiling import Table
from gofai.games.players.mcts.compiled_tree import CompiledTree
from gofai.games.players.mcts.kernels.selfplay import ALL_NOISE, MAX_LENGTH, pick_all
from gofai.games.players.mcts.kernels.store import begin_batch
from gofai.games.players.mcts.method import NETWORK, Method
from gofai.games.players.player import Budget, Meter

OPENING = 2  # Random steps, so that the games differ.


def trial(
    tree: CompiledTree, start: bytes, games: int, incumbent: Method
) -> Generator[int, None, float]:
    """Play games side by side, yielding the effort of each step. Gives the network's share of wins.

    All roles look one step ahead. In each game one of them, its *side*, goes by the network, and
    the others by the incumbent method.
    """
    store, header, meter = tree.store, tree.header, Meter(Budget(effort=0))
    seated = [role for role in range(store.roles) if role != tree.chance]
    tree.begin_at(start, shared=False)
    nodes, sides = np.full(games, tree.root), np.resize(seated, games)
    leads: list[float] = []  # For each game that is over: the side's goal above the others'.
    for step in range(MAX_LENGTH):
        pairs, noise = tree.children, ALL_NOISE if step < OPENING else 0.5
        is_side = np.arange(store.roles) == sides[:, None]
        contested = nodes[((store.widths[nodes] > 1) & ~is_side).any(axis=1)]
        yield from tree.evaluator.evaluating(pairs, Method(evaluation=NETWORK), meter)
        by_network = best_moves(tree, nodes, noise)
        pairs = pairs[np.isin(pairs[:, 0], contested)]
        yield from tree.evaluator.evaluating(pairs, incumbent, meter)
        moves = np.where(is_side, by_network, best_moves(tree, nodes, noise))
        edges = first_edges(tree, nodes) + (moves * runs(tree, nodes)).sum(axis=1)
        ended = store.edges["steps"][edges] > 0
        goals = store.edge_values[edges[ended]]
        own = goals[is_side[ended]]
        leads += (len(seated) * own - goals[:, seated].sum(axis=1)).tolist()
        yield len(tree.children)
        begin_batch(store.header)
        header["leaves"] = (~ended).sum()
        store.leaves[: header["leaves"]] = np.stack([nodes, edges], axis=1)[~ended]
        tree.expand(shared=False)
        serials = store.edges["child"][edges]
        going = ~ended & (serials > 0)
        nodes, sides = serials[going] % header["node_ring"], sides[going]
        if len(nodes) <= games // 6:  # The last few would take as long as all the others.
            break
    return float((1 + np.sign(leads or [0]).mean()) / 2)


def first_edges(tree: CompiledTree, nodes: Table) -> Table:
    return tree.store.nodes["first"][nodes] % tree.header["edge_ring"]


def runs(tree: CompiledTree, nodes: Table) -> Table:
    """For each node and role, how many edges in a row have the same move of that role."""
    return tree.store.nodes["size"][nodes, None] // tree.store.widths[nodes].cumprod(axis=1)


def best_moves(tree: CompiledTree, nodes: Table, noise: float) -> Table:
    """For each node and role, which of its moves is best by the values that the edges have now."""
    edges = np.empty_like(nodes)
    pick_all(tree.store, nodes, noise, edges)
    places = edges - first_edges(tree, nodes)
    return places[:, None] // runs(tree, nodes) % tree.store.widths[nodes]
