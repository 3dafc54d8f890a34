"""Selection and backpropagation at a node where several roles choose at once, or chance does.

This is fictitious play. A role's mixed strategy, or *mix*, is how often it has tried each move, and
each role picks by how its moves do against the others' mixes. The mix of chance is uniform.
"""

import math

from gofai.games.players.mcts.kernels.compiling import float32, routine
from gofai.games.players.mcts.kernels.store import Store, first_edge, uniform
from gofai.games.players.mcts.kernels.turns import CLOSED, PICKS, bonus_weight

# Rows of the scratch space for the first role: each move's visits, probability and expected value;
# and the role's maximin value.
TRIES, MIX, MEAN, MAXIMIN = 2, 3, 4, 5
ROWS = 4  # Those of the next role are so many further on.
EPSILON = 0.1  # How often a move is random, or the roles' picks would correlate.


@routine
def runs(tree: Store, node: int, role: int) -> tuple[int, int]:
    """A role's number of moves, and the number of edges in a row for which its move is the same."""
    run = 1
    for later in range(role + 1, tree.roles):
        run *= tree.widths[node, later]
    return int(tree.widths[node, role]), run


@routine
def weigh_edges(tree: Store, node: int) -> None:
    """Put the probability of each edge under the roles' mixes in the row of PICKS."""
    scratch = tree.scratch
    scratch[PICKS, 0], filled = 1, 1
    for role in range(tree.roles):
        width = tree.widths[node, role]
        for at in range(filled - 1, -1, -1):
            so_far = scratch[PICKS, at]
            for move in range(width):
                scratch[PICKS, at * width + move] = so_far * scratch[MIX + ROWS * role, move]
        filled *= width


@routine
def weigh_moves(tree: Store, node: int) -> None:
    """Fill in each role's TRIES, MIX and MEAN."""
    scratch, first, size = tree.scratch, first_edge(tree, node), tree.nodes[node].size
    for role in range(tree.roles):
        (width, run), row, total = runs(tree, node, role), ROWS * role, 1.0
        for move in range(width):
            tries = float32(0)
            for start in range(first + move * run, first + size, width * run):
                for edge in range(start, start + run):
                    tries += tree.edges[edge].visits
            scratch[TRIES + row, move] = tries
            total += tries
        for move in range(width):
            share = (scratch[TRIES + row, move] + 1 / width) / total
            scratch[MIX + row, move] = 1 / width if role == tree.header[0].chance else share
    weigh_edges(tree, node)
    for role in range(tree.roles):
        (width, run), row = runs(tree, node, role), ROWS * role
        for move in range(width):
            mean = float32(0)
            for start in range(move * run, size, width * run):
                for at in range(start, start + run):
                    mean += scratch[PICKS, at] * tree.edge_values[first + at, role]
            scratch[MEAN + row, move] = mean / scratch[MIX + row, move]


@routine
def select_joint(tree: Store, node: int, visits: int, exploration: float) -> None:
    """Share out some visits among a node's edges, as their PICKS."""
    weigh_moves(tree, node)
    scratch, size, total = tree.scratch, tree.nodes[node].size, 0.0
    for at in range(size):
        scratch[PICKS, at] = 0
    for move in range(tree.widths[node, 0]):
        total += scratch[TRIES, move]
    handful = 1 + visits // 16
    while visits:
        given, at = min(handful, visits), 0
        for role in range(tree.roles):
            width, row = tree.widths[node, role], ROWS * role
            best, most = int(uniform(tree.header) * width), CLOSED
            if role != tree.header[0].chance and uniform(tree.header) > EPSILON:
                weight = bonus_weight(exploration, total, width, tree.node_values[node, role])
                for move in range(width):
                    bonus = weight / math.sqrt(scratch[TRIES + row, move] + 1)
                    if scratch[MEAN + row, move] + bonus > most:
                        best, most = move, scratch[MEAN + row, move] + bonus
            scratch[TRIES + row, best] += given
            at = at * width + best
        scratch[PICKS, at] += given
        visits -= given


@routine
def update_joint(tree: Store, node: int, minimax_weight: float) -> None:
    """Value a node by the roles' mixes, each drawn by `minimax_weight` towards its best move."""
    weigh_moves(tree, node)
    scratch, first, size = tree.scratch, first_edge(tree, node), tree.nodes[node].size
    for role in range(tree.roles):
        if role != tree.header[0].chance:
            row, best = ROWS * role, 0
            for move in range(tree.widths[node, role]):
                scratch[MIX + row, move] *= 1 - minimax_weight
                if scratch[MEAN + row, move] > scratch[MEAN + row, best]:
                    best = move
            scratch[MIX + row, best] += minimax_weight
    weigh_edges(tree, node)
    for role in range(tree.roles):
        mean = 0.0
        for at in range(size):
            mean += scratch[PICKS, at] * tree.edge_values[first + at, role]
        tree.node_values[node, role] = mean
    proven = longest = 0
    for edge in range(first, first + size):
        proven += tree.edges[edge].steps > 0
        longest = max(longest, tree.edges[edge].steps)
    if proven and not tree.nodes[node].sampled and is_proven(tree, node, proven == size):
        tree.nodes[node].steps = longest


@routine
def is_proven(tree: Store, node: int, complete: bool) -> bool:
    """Whether a node's value is certain. If so, it is set. `complete` is that all its edges' are.

    Chance alone may choose among proven edges. A role may have a move that wins, with the same
    result for all, whatever the others do. Or the roles' maximin values may add up to all that
    there is: a saddle point. Chance does not maximise, so it can be sure only of its lowest.
    """
    first, size, chance = first_edge(tree, node), tree.nodes[node].size, tree.header[0].chance
    if chance >= 0 and tree.widths[node, chance] == size:
        return complete
    assured = 0.0
    for role in range(tree.roles):
        (width, run), most = (1, size) if role == chance else runs(tree, node, role), CLOSED
        for move in range(width):
            lowest, one = math.inf, first + move * run
            for start in range(one, first + size, width * run):
                for edge in range(start, start + run):
                    value = tree.edge_values[edge, role] if tree.edges[edge].steps else CLOSED
                    lowest = min(lowest, value)
            if width > 1 and lowest >= tree.best_goals[role] and is_settled(tree, node, role, one):
                for other in range(tree.roles):
                    tree.node_values[node, other] = tree.edge_values[one, other]
                return True
            most = max(most, lowest)
        tree.scratch[MAXIMIN + ROWS * role, 0] = most
        assured += most
    for edge in range(first, first + size):
        total = 0.0
        for role in range(tree.roles):
            total += tree.edge_values[edge, role]
        complete = complete and total <= assured
    for role in range(tree.roles if complete else 0):
        tree.node_values[node, role] = tree.scratch[MAXIMIN + ROWS * role, 0]
    return complete


@routine
def is_settled(tree: Store, node: int, role: int, one: int) -> bool:
    """Whether all the edges on which a role moves as it does on `one` have the same values."""
    first = first_edge(tree, node)
    for edge in range(first, first + tree.nodes[node].size):
        if tree.moves[edge, role] == tree.moves[one, role]:
            for other in range(tree.roles):
                if tree.edge_values[edge, other] != tree.edge_values[one, other]:
                    return False
    return True
