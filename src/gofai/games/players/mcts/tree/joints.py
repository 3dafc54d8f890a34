"""A node at which several roles choose at once, or chance does. It is solved by regret matching.

In each round, each role in turn finds how much more each move would have brought than its *mix*,
its probability of each move. It adds that to the move's regret, which never falls below 0, and
mixes in proportion to the regrets. For two opposed roles, the average of the mixes tends to an
equilibrium. This is Tammelin's regret matching+. The mix of chance stays uniform.

After its edges, such a node has a row for each move of each role. An edge's `moves` are the places
of those rows after the header, and such a row's first move is the move itself.
"""

from gofai.games.players.mcts.batch import Batch
from gofai.games.players.mcts.tree.store import (
    DISPROOF,
    HIGH,
    LOW,
    PROOF,
    ROWS,
    SAMPLED,
    SIZE,
    STATUS,
    STEPS,
    VALUE,
    WIDTH,
    Store,
    header_of,
)
from gofai.games.players.mcts.tree.turns import CLOSED, SCORE

# The columns of a move's row, besides LOW and HIGH. MEAN is its value against the others' mixes.
ROUNDS, REGRET, MIX, AVERAGE, MEAN = 0, 3, 4, 5, 6


def add_move_rows(tree: Store, node: int, batch: Batch, position: int) -> None:
    """Give each role a uniform mixed strategy at a new node, and link its edges to the moves."""
    rows, header, size = tree.rows, header_of(tree, node), tree.nodes[node, SIZE]
    start, run = 0, size
    for role in range(tree.roles):
        width = tree.nodes[node, WIDTH + role]
        run //= width
        for at in range(start, start + width):
            row = header + 1 + size + at
            tree.moves[row, 0] = batch.legal[position, at]
            rows[row, ROUNDS] = rows[row, REGRET] = rows[row, LOW] = 0.0
            rows[row, MIX] = rows[row, AVERAGE] = 1 / width
            rows[row, HIGH] = rows[header, HIGH]
        for at in range(size):
            tree.moves[header + 1 + at, role] = 1 + size + start + at // run % width
        start += width


def score_joint(tree: Store, node: int) -> None:
    """Set each edge's SCORE: the sum of its moves' values, each to the role that makes it."""
    rows, header = tree.rows, header_of(tree, node)
    for at in range(tree.nodes[node, SIZE]):
        score = 0.0
        for role in range(tree.roles):
            if role != tree.chance:
                score += rows[header + tree.moves[header + 1 + at, role], MEAN]
        tree.scratch[SCORE, at] = CLOSED if rows[header + 1 + at, STEPS] else score


def update_joint(tree: Store, node: int, thorough: bool) -> None:
    """Recompute a simultaneous node's values by regret matching, and then its bounds."""
    rows, header, size = tree.rows, header_of(tree, node), tree.nodes[node, SIZE]
    unsolved, longest, work, has_bounds = 0, 0.0, 0.0, False
    for edge in range(header + 1, header + 1 + size):
        unsolved += not rows[edge, STEPS]
        longest, work = max(longest, rows[edge, STEPS]), work + rows[edge, PROOF]
        has_bounds |= rows[edge, LOW] > 0 or rows[edge, HIGH] < tree.best_goals[tree.player]
    rounds = tree.regret_rounds
    if thorough or not unsolved:
        rounds = max(rounds, min(tree.solving_work // size, tree.most_rounds))
    for remaining in range(rounds, -1, -1):  # The last pass only finds the values.
        first = header + 1 + size
        for role in range(tree.roles):
            last = first + tree.nodes[node, WIDTH + role]
            if not remaining or (last - first > 1 and role != tree.chance):
                value = value_moves(tree, node, role, first, last, MIX if remaining else AVERAGE)
                rows[header, VALUE + role] = value
                if remaining:
                    match_regrets(tree, first, last, value)
            first = last
    rows[header, PROOF] = rows[header, DISPROOF] = work / size
    if has_bounds and not tree.nodes[node, STATUS] & SAMPLED:
        bound_joint(tree, node)
    low = rows[header, LOW]
    is_decided = low >= (rows[header, HIGH] if tree.opposed else tree.best_goals[tree.player])
    if is_decided or not unsolved:
        rows[header, STEPS] = max(longest, 1.0)


def value_moves(tree: Store, node: int, role: int, first: int, last: int, mix: int) -> float:
    """Set the MEAN of each of a role's moves: its value against the others' mixed strategies.

    `mix` is the column that holds the strategies. Return the value of the role's own.
    """
    rows, moves, header = tree.rows, tree.moves, header_of(tree, node)
    for row in range(first, last):
        rows[row, MEAN] = 0.0
    for edge in range(header + 1, header + 1 + tree.nodes[node, SIZE]):
        value = rows[edge, VALUE + role]
        for other in range(tree.roles):
            if other != role:
                value *= rows[header + moves[edge, other], mix]
        rows[header + moves[edge, role], MEAN] += value
    value = 0.0
    for row in range(first, last):
        value += rows[row, mix] * rows[row, MEAN]
    return value


def match_regrets(tree: Store, first: int, last: int, value: float) -> None:
    """Update one role's regrets, mixed strategy and average strategy. Later rounds weigh more."""
    rows, regrets = tree.rows, 0.0
    for row in range(first, last):
        rows[row, REGRET] = max(rows[row, REGRET] + rows[row, MEAN] - value, 0.0)
        regrets += rows[row, REGRET]
    rows[first, ROUNDS] = min(rows[first, ROUNDS] + 1, tree.most_rounds)
    for row in range(first, last):
        if regrets > 0:
            rows[row, MIX] = rows[row, REGRET] / regrets
        rows[row, AVERAGE] += (rows[row, MIX] - rows[row, AVERAGE]) * 2 / (rows[first, ROUNDS] + 2)


def bound_joint(tree: Store, node: int) -> None:
    """Bound each of the player's moves by the worst reply to it, with chance averaged.

    The node's value is at least the best of those, and at most what the best reply concedes.
    """
    rows, nodes, sums, header = tree.rows, tree.nodes, tree.scratch, header_of(tree, node)
    size, own = nodes[node, SIZE], nodes[node, WIDTH + tree.player]
    rolls = nodes[node, WIDTH + tree.chance] if tree.chance >= 0 else 1
    replies, first = size // (own * rolls), header + nodes[node, ROWS]
    for role in range(tree.player, tree.roles):
        first -= nodes[node, WIDTH + role]
    for cell in range(own * replies):
        sums[0, cell] = sums[1, cell] = 0.0
    for edge in range(header + 1, header + 1 + size):
        reply, start = 0, 1 + size
        for role in range(tree.roles):
            if role != tree.player and role != tree.chance:
                reply = reply * nodes[node, WIDTH + role] + tree.moves[edge, role] - start
            start += nodes[node, WIDTH + role]
        cell = (header + tree.moves[edge, tree.player] - first) * replies + reply
        sums[0, cell] += rows[edge, LOW]
        sums[1, cell] += rows[edge, HIGH]
    for move in range(own):
        low = high = -CLOSED
        for cell in range(move * replies, (move + 1) * replies):
            low, high = min(low, sums[0, cell]), min(high, sums[1, cell])
        rows[first + move, LOW], rows[first + move, HIGH] = low / rolls, high / rolls
        rows[header, LOW] = max(rows[header, LOW], low / rolls)
    for reply in range(replies):
        high = 0.0
        for move in range(own):
            high = max(high, sums[1, move * replies + reply])
        rows[header, HIGH] = min(rows[header, HIGH], high / rolls)
