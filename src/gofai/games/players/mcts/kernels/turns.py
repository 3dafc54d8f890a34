"""Selection and backpropagation at a node where one role chooses."""

import math

import numpy as np

from gofai.games.players.mcts.kernels.compiling import float32, routine
from gofai.games.players.mcts.kernels.store import Store, first_edge

PICKS, UCB = 0, 1  # Rows of the scratch space: each edge's new visits, and its confidence bound.
CLOSED = -1e9  # Below any value or bound.


@routine
def bonus_weight(exploration: float, visits: float, moves: int, value: float) -> float:
    """The weight of UCB1's bonus. It is less among many moves, so that a wide tree gets deep.

    As in UCB-Tuned, it is also less where results vary little: near a win or a loss.
    """
    share = min(max(value / 100, 0.0), 1.0)
    variance = 4 * share * (1 - share) + 0.04
    return exploration * math.sqrt(variance * math.log(visits + 2) / moves)


@routine
def select_turn(tree: Store, node: int, visits: int, exploration: float) -> None:
    """Share out some visits among a node's unproven edges, as their PICKS.

    Each visit lowers the edge's bonus for the next. Its value is not updated in between, so an edge
    gets at most half as many as it has had.
    """
    edges, values, scratch = tree.edges, tree.edge_values, tree.scratch
    first, size, role = first_edge(tree, node), tree.nodes[node].size, tree.nodes[node].role
    total = float32(0)
    for at in range(size):
        total += edges[first + at].visits
    weight = float32(bonus_weight(exploration, total, size, tree.node_values[node, role]))
    for at in range(size):
        edge = edges[first + at]
        bound = values[first + at, role] + weight / np.sqrt(edge.visits + float32(1))
        scratch[PICKS, at], scratch[UCB, at] = 0, CLOSED if edge.steps else bound
    handful = 1 + visits // 8
    while visits:
        best, most = -1, float32(CLOSED)
        for at in range(size):
            if scratch[UCB, at] > most:
                best, most = at, scratch[UCB, at]
        if best < 0:
            return
        had = edges[first + best].visits
        room = 1 + int(had / 2) - int(scratch[PICKS, best])
        given = min(handful, visits, room)
        visits -= given
        scratch[PICKS, best] += given
        bound = values[first + best, role] + weight / math.sqrt(had + scratch[PICKS, best] + 1)
        scratch[UCB, best] = CLOSED if given == room else bound


@routine
def update_turn(tree: Store, node: int, minimax_weight: float) -> None:
    """Value a node by its unproven edges, unless a proven one is better.

    `minimax_weight` is the weight of the best of them, as in minimax, against their mean by visits.
    """
    edges, values = tree.edges, tree.edge_values
    first, size, role = first_edge(tree, node), tree.nodes[node].size, tree.nodes[node].role
    proven = unproven = -1  # The best edge of each kind,
    assured = highest = float32(CLOSED)  # and their values.
    for edge in range(first, first + size):
        value = values[edge, role]
        if not edges[edge].steps:
            if value > highest:
                unproven, highest = edge, value
        elif value > assured or (value == assured and edges[edge].steps < edges[proven].steps):
            proven, assured = edge, value
    if unproven < 0 or assured >= tree.best_goals[role]:
        tree.nodes[node].steps = edges[proven].steps
    else:
        prior = float32(1 / size)
        for other in range(tree.roles):
            total = weights = float32(0)
            for edge in range(first, first + size):
                weight = float32(0) if edges[edge].steps else edges[edge].visits + prior
                total += weight * values[edge, other]
                weights += weight
            averaged = (1 - minimax_weight) * total / weights
            tree.node_values[node, other] = minimax_weight * values[unproven, other] + averaged
        if assured <= tree.node_values[node, role]:
            return
    for other in range(tree.roles):
        tree.node_values[node, other] = values[proven, other]
