"""Selection and backpropagation for a whole batch. Its visits go down the tree together."""

from gofai.games.players.mcts.kernels.compiling import int64, kernel
from gofai.games.players.mcts.kernels.joints import select_joint, update_joint
from gofai.games.players.mcts.kernels.store import (
    JOINT,
    MAX_TRAIL,
    Store,
    add_leaf,
    extend_trail,
    first_edge,
    is_aging,
    is_kept,
    renew,
)
from gofai.games.players.mcts.kernels.turns import PICKS, select_turn, update_turn


@kernel
def select(tree: Store, least: int, most: int, exploration: float) -> int:
    """Find the leaves to expand, and note the trail to them. Gives the number of visits made.

    They are `least`, plus an eighth of the root's so far, up to `most`: a young tree grows by small
    steps. The trail is a queue, so the tree is walked breadth first.
    """
    header, edges = tree.header[0], tree.edges
    if is_aging(tree, header.root):
        header.root = renew(tree, header.root)
    root, before = header.root % header.node_ring, 0.0
    for at in range(tree.nodes[root].size):
        before += edges[first_edge(tree, root) + at].visits
    visits, done = min(most, least + int(before / 8)), 0
    extend_trail(tree, header.root, int64(-1), visits)
    while done < header.trail:
        node = tree.trail[done, 0]
        if tree.nodes[node].role == JOINT:
            select_joint(tree, node, tree.trail[done, 2], exploration)
        else:
            select_turn(tree, node, tree.trail[done, 2], exploration)
        first = first_edge(tree, node)
        for at in range(tree.nodes[node].size):
            picks = int(tree.scratch[PICKS, at])
            if picks:
                edge = edges[first + at]
                edge.visits += picks
                if edge.steps:
                    continue
                if not is_kept(tree, edge.child):
                    add_leaf(tree, node, first + at)
                elif header.trail < MAX_TRAIL:  # In a game that need not end, a trail may circle.
                    if is_aging(tree, edge.child):
                        edge.child = renew(tree, edge.child)
                    extend_trail(tree, edge.child, first + at, picks)
        done += 1
    return visits


@kernel
def backpropagate(tree: Store, minimax_weight: float) -> None:
    """Work out afresh the value of each node on the trail, and of the edge that led to it."""
    for at in range(tree.header[0].trail - 1, -1, -1):
        node, edge = tree.trail[at, 0], tree.trail[at, 1]
        if tree.nodes[node].steps:
            pass
        elif tree.nodes[node].role == JOINT:
            update_joint(tree, node, minimax_weight)
        else:
            update_turn(tree, node, minimax_weight)
        if edge >= 0:
            for role in range(tree.roles):
                tree.edge_values[edge, role] = tree.node_values[node, role]
            if tree.nodes[node].steps:
                tree.edges[edge].steps = tree.nodes[node].steps + 1
