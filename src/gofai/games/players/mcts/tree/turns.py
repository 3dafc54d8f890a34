"""A node at which one role chooses."""

from gofai.games.players.mcts.tree.store import (
    CHOOSER,
    DISPROOF,
    HIGH,
    LOW,
    PROOF,
    SAMPLED,
    SIZE,
    STATUS,
    STEPS,
    VALUE,
    VISITS,
    Store,
    header_of,
)

# The rows of the scratch space: each edge's score, that plus its bonus, and its new visits.
SCORE, BOUND, GIVEN = range(3)
CLOSED = -1e9  # Below any score.


def is_open(tree: Store, header: int, edge: int, is_own: bool) -> bool:
    """Tell whether an edge needs search: it is not solved, nor proven no better than another."""
    rows = tree.rows
    if rows[edge, STEPS]:
        return False
    if not tree.opposed:
        return True
    return rows[edge, HIGH] > rows[header, LOW] if is_own else rows[edge, LOW] < rows[header, HIGH]


def score_turn(tree: Store, node: int) -> None:
    """Set each edge's SCORE: its value, less a penalty that grows with its proof number."""
    rows, header, size = tree.rows, header_of(tree, node), tree.nodes[node, SIZE]
    role = tree.nodes[node, CHOOSER]
    is_own = role == tree.player
    work, usual = PROOF if is_own else DISPROOF, 1e-30
    for edge in range(header + 1, header + 1 + size):
        usual += rows[edge, work]
    usual /= size
    for at in range(size):
        edge = header + 1 + at
        cost = tree.proof_bias * rows[edge, work] / (rows[edge, work] + usual)
        score = rows[edge, VALUE + role] - cost
        tree.scratch[SCORE, at] = score if is_open(tree, header, edge, is_own) else CLOSED


def update_turn(tree: Store, node: int) -> None:
    """Recompute the values and bounds of a node where one role chooses, from its edges.

    A transposition may have changed any edge. Of the edges that still need search, the value blends
    the best with their mean by visits, unless a solved edge is better.
    """
    rows, header, size = tree.rows, header_of(tree, node), tree.nodes[node, SIZE]
    role = tree.nodes[node, CHOOSER]
    is_own = role == tree.player
    bound_turn(tree, node, is_own)
    best = solved = 0
    highest, weights, all_work = CLOSED, 0.0, 0.0
    own_work, other_work = (PROOF, DISPROOF) if is_own else (DISPROOF, PROOF)
    for at in range(size):
        edge, weight = header + 1 + at, 0.0
        if is_open(tree, header, edge, is_own):
            weight = rows[edge, VISITS] + 1 / size
            all_work += rows[edge, other_work]
            if rows[edge, VALUE + role] > highest:
                best, highest = edge, rows[edge, VALUE + role]
        elif rows[edge, STEPS] and (not solved or is_better(tree, edge, solved, role)):
            solved = edge
        tree.scratch[SCORE, at] = weight
        weights += weight
    assured = rows[solved, VALUE + role] if solved else CLOSED
    if not best or (not tree.opposed and assured >= tree.best_goals[role]):
        rows[header, STEPS], rows[header, PROOF], rows[header, DISPROOF] = (
            rows[solved, STEPS],
            0.0,
            0.0,
        )
    else:
        for other in range(tree.roles):
            mean = 0.0
            for at in range(size):
                mean += tree.scratch[SCORE, at] * rows[header + 1 + at, VALUE + other]
            mean /= weights
            rows[header, VALUE + other] = mean + tree.minimax_weight * (
                rows[best, VALUE + other] - mean
            )
        rows[header, own_work] = tree.proof_discount * rows[best, own_work]
        rows[header, other_work] = tree.proof_discount * all_work
        if assured <= rows[header, VALUE + role]:
            return
    for other in range(tree.roles):
        rows[header, VALUE + other] = rows[solved, VALUE + other]


def bound_turn(tree: Store, node: int, is_own: bool) -> None:
    """Set a node's bounds by minimax, with all other roles against the player."""
    rows, header = tree.rows, header_of(tree, node)
    sign = 1.0 if is_own else -1.0
    low = high = CLOSED
    for edge in range(header + 1, header + 1 + tree.nodes[node, SIZE]):
        low, high = max(low, sign * rows[edge, LOW]), max(high, sign * rows[edge, HIGH])
    is_whole = not tree.nodes[node, STATUS] & SAMPLED
    if is_whole or is_own:
        rows[header, LOW] = sign * low
    if is_whole or not is_own:
        rows[header, HIGH] = sign * high


def is_better(tree: Store, edge: int, rival: int, role: int) -> bool:
    """Tell whether a role prefers one solved edge to another.

    On a tie it is taken to harm the player. If that ties too, the winner takes the faster line
    and the loser the slower.
    """
    rows, sure = tree.rows, tree.rows[edge, VALUE + tree.player]
    if rows[edge, VALUE + role] != rows[rival, VALUE + role]:
        return rows[edge, VALUE + role] > rows[rival, VALUE + role]
    if sure != rows[rival, VALUE + tree.player]:
        return sure < rows[rival, VALUE + tree.player]
    return (rows[edge, STEPS] < rows[rival, STEPS]) == ((role == tree.player) == (sure > 0))
