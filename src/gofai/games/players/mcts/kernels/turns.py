"""Selection and backpropagation at a node where one role chooses."""

import math

import numpy as np

from gofai.games.players.mcts.kernels.compiling import float32, routine
from gofai.games.players.mcts.kernels.store import Store, first_edge

PICKS, PROMISE = 0, 1  # Rows of the scratch space.
CLOSED = -1e9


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

    An edge gets at most half as many as it has had, since they all go by the same old news.
    """
    edges, values, scratch = tree.edges, tree.values, tree.scratch
    first, size, role = first_edge(tree, node), tree.nodes[node].size, tree.nodes[node].role
    total = float32(0)
    for at in range(size):
        total += edges[first + at].visits
    weight = float32(bonus_weight(exploration, total, size, tree.worth[node, role]))
    for at in range(size):
        edge = edges[first + at]
        promise = values[first + at, role] + weight / np.sqrt(edge.visits + float32(1))
        scratch[PICKS, at], scratch[PROMISE, at] = 0, CLOSED if edge.steps else promise
    handful = 1 + visits // 8
    while visits:
        best, most = -1, float32(CLOSED)
        for at in range(size):
            if scratch[PROMISE, at] > most:
                best, most = at, scratch[PROMISE, at]
        if best < 0:
            return
        had = edges[first + best].visits
        room = 1 + int(had / 2) - int(scratch[PICKS, best])
        given = min(handful, visits, room)
        visits -= given
        scratch[PICKS, best] += given
        promise = values[first + best, role] + weight / math.sqrt(had + scratch[PICKS, best] + 1)
        scratch[PROMISE, best] = CLOSED if given == room else promise


@routine
def update_turn(tree: Store, node: int, greed: float) -> None:
    """Value a node by its unproven edges, unless a proven one is better.

    `greed` is the weight of the best of them, as in minimax, against their mean by visits.
    """
    edges, values = tree.edges, tree.values
    first, size, role = first_edge(tree, node), tree.nodes[node].size, tree.nodes[node].role
    sure = top = -1
    surest = highest = float32(CLOSED)
    for edge in range(first, first + size):
        value = values[edge, role]
        if not edges[edge].steps:
            if value > highest:
                top, highest = edge, value
        elif value > surest or (value == surest and edges[edge].steps < edges[sure].steps):
            sure, surest = edge, value
    if top < 0 or surest >= tree.best[role]:
        tree.nodes[node].steps = edges[sure].steps
    else:
        least = float32(1 / size)
        for other in range(len(tree.best)):
            total = weights = float32(0)
            for edge in range(first, first + size):
                weight = float32(0) if edges[edge].steps else edges[edge].visits + least
                total += weight * values[edge, other]
                weights += weight
            tree.worth[node, other] = greed * values[top, other] + (1 - greed) * total / weights
        if surest <= tree.worth[node, role]:
            return
    for other in range(len(tree.best)):
        tree.worth[node, other] = values[sure, other]
