"""`Tree.search`, `Turn` and `History`, compiled. A state is laid out as `circuit.machine` says."""

import math

import numpy as np

from gofai.games.circuit.compiling import Table, kernel, routine
from gofai.games.circuit.layout import NEXT
from gofai.games.circuit.machine import facts_of, successor
from gofai.games.players.mcts import history
from gofai.games.players.mcts.tree import MAX_DEPTH
from gofai.games.players.mcts.tree_arrays import (
    EDGES,
    MAX_WIDTH,
    NODES,
    POOL,
    QUEUE,
    TRAIL,
    Arrays,
    append,
    find,
)
from gofai.games.players.player import LOSS, WIN

NOT_A_TURN = -1


@kernel
def gather(
    code: Table, tree: Arrays, root: int, start: Table, chance: int, batch: int, exploration: float
) -> int:
    """Descend and expand until the batch is full. Gives the number of descents, or NOT_A_TURN."""
    nodes, edges, used = tree.nodes, tree.edges, tree.used
    roles, old, descents = tree.values.shape[1], used[NODES], 0
    used[TRAIL] = used[QUEUE] = 0
    while max(used[NODES] - old, descents) < batch and not nodes[root].waiting:
        descents += 1
        node, parent, edge = root, 0, 0
        for _ in range(MAX_DEPTH):
            tree.trail[used[TRAIL]] = node
            used[TRAIL] += 1
            if nodes[node].last == 0:
                state, above = start, nodes[parent]
                if parent:
                    before = tree.pool[above.state :]
                    state = child_state(code, before, roles, above.role, edges[edge].move)
                role = chooser(state, roles, chance)
                if role == NOT_A_TURN:
                    return NOT_A_TURN
                expand(code, tree, node, state, role)
                break
            edge = select(nodes, edges, tree.values, node, exploration)
            if edge < 0:
                break
            edges[edge].visits += nodes[node].last - nodes[node].first
            node, parent = edges[edge].child, node
    return descents


@routine
def select(nodes: Table, edges: Table, values: Table, node: int, exploration: float) -> int:
    """The most promising edge to a child that there is still something to learn of, or -1."""
    total, best, most = 0, -1, -math.inf
    for edge in range(nodes[node].first, nodes[node].last):
        total += edges[edge].visits
    bonus = exploration * math.sqrt(math.log(total) / (nodes[node].last - nodes[node].first))
    for edge in range(nodes[node].first, nodes[node].last):
        child = edges[edge].child
        if not (nodes[child].proven or nodes[child].waiting):
            promise = values[child, nodes[node].role] + bonus / math.sqrt(edges[edge].visits)
            if promise > most:
                best, most = edge, promise
    return best


@routine
def chooser(state: Table, roles: int, chance: int) -> int:
    """The one role that has a choice, or the first if none has."""
    found, count = 0, 0
    for role in range(roles):
        moves = state[role + 2] - state[role + 1]
        if moves > 1:
            found, count = role, count + 1 + (role == chance or moves > MAX_WIDTH)
    return found if count < 2 else NOT_A_TURN


@routine
def expand(code: Table, tree: Arrays, number: int, state: Table, role: int) -> None:
    node, roles, used = tree.nodes[number], tree.values.shape[1], tree.used
    node.state, node.first, node.role, node.waiting = used[POOL], used[EDGES], role, True
    append(tree.pool, used, POOL, state)
    for move in state[state[role + 1] : state[role + 2]]:
        after, newest = child_state(code, state, roles, role, move), used[NODES]
        child = find(tree.nodes, tree.slots, used, facts_of(code, after))
        if child == newest:
            tree.nodes[child].proven = is_end(after, roles)
            append(tree.queue, used, QUEUE, after)
            used[QUEUE] += 1  # Where the engine's own states have a stamp.
        edge = tree.edges[used[EDGES]]
        edge.child, edge.move, edge.visits = child, move, 1
        used[EDGES] += 1
    node.last = used[EDGES]


@routine
def child_state(code: Table, state: Table, roles: int, role: int, move: int) -> Table:
    joint: Table = np.empty(roles, np.int32)
    for other in range(roles):
        joint[other] = move if other == role else state[state[other + 1]]
    program: Table = np.int64(NEXT)  # As a constant, it would get a compilation of its own.
    return successor(code, program, state, joint)


@routine
def is_end(state: Table, roles: int) -> bool:
    ended = state[0] != 0
    for role in range(roles):
        ended |= state[role + 1] == state[role + 2]
    return bool(ended)


@kernel
def settle(tree: Arrays, old: int) -> None:
    """Steady the nodes from `old` on, then update each node that was passed, from the leaves up."""
    nodes, edges, trail = tree.nodes, tree.edges, tree.trail[: tree.used[TRAIL]]
    leaves, sums = np.empty(MAX_WIDTH, np.int64), np.empty(tree.values.shape[1])
    for node in trail:
        count = 0
        for edge in range(nodes[node].first, nodes[node].last if nodes[node].waiting else 0):
            leaves[count] = edge
            count += edges[edge].child >= old and not nodes[edges[edge].child].proven
        if count > 1:
            steady(tree, leaves[:count])
    for node in trail[::-1]:
        update(nodes, edges, tree.values, node, sums)


@routine
def steady(tree: Arrays, leaves: Table) -> None:
    edges, values, leads, trials = tree.edges, tree.values, tree.leads, tree.trials
    for edge in leaves:
        trials[edges[edge].move] = min(trials[edges[edge].move] + 1, history.MEMORY)
    for role in range(values.shape[1]):
        mean = usual = 0.0
        for edge in leaves:
            mean += values[edges[edge].child, role]
            usual += leads[edges[edge].move, role]
        mean, usual = mean / len(leaves), usual / len(leaves)
        for edge in leaves:
            leaf, move = edges[edge].child, edges[edge].move
            lead = values[leaf, role] - mean
            value = mean + history.TRUST * lead + (1 - history.TRUST) * (leads[move, role] - usual)
            values[leaf, role] = min(max(value, LOSS), WIN)
            leads[move, role] += (lead - leads[move, role]) / (trials[move] + history.PRIOR)


@routine
def update(nodes: Table, edges: Table, values: Table, number: int, sums: Table) -> None:
    node, roles = nodes[number], values.shape[1]
    node.waiting, role, total = False, node.role, 0
    sure, merit = 0, (-math.inf, 0.0)
    sums.fill(0)
    for edge in range(node.first, node.last):
        child, visits = edges[edge].child, edges[edge].visits
        if not nodes[child].proven:
            total += visits
            for other in range(roles):
                sums[other] += values[child, other] * visits
        elif (values[child, role], -nodes[child].steps) > merit:
            sure, merit = child, (values[child, role], -float(nodes[child].steps))
    if sure and (values[sure, role] >= WIN or not total):
        node.proven, node.steps = True, nodes[sure].steps + 1
    elif not sure or values[sure, role] <= sums[role] / total:
        sure = 0
    for other in range(roles):
        values[number, other] = values[sure, other] if sure else sums[other] / total
