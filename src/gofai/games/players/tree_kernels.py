"""`Tree.search` and `Turn`, compiled. Nodes and edges are rows of arrays, and node 0 is no node.

A node is found by a 64-bit hash of its state, which stands in for the state itself. Only an
expanded node needs its whole state, and gets it again from the edge that it was reached by.
"""

import math

import numpy as np

from gofai.games.circuit.compiling import Table, kernel, routine
from gofai.games.circuit.layout import NEXT
from gofai.games.circuit.machine import facts_of, successor
from gofai.games.players.player import WIN
from gofai.games.players.tree import MAX_DEPTH

NODE = np.dtype(
    [
        ("key", np.uint64),
        ("state", np.int32),  # Where it starts in the pool of states.
        ("first", np.int32),  # Its edges, one for each move of the role that chooses.
        ("last", np.int32),
        ("role", np.int32),
        ("steps", np.int32),
        ("proven", np.bool_),
        ("waiting", np.bool_),
    ],
    align=True,
)
EDGE = np.dtype([("child", np.int32), ("visits", np.int32)])
NODES, EDGES, POOL, TRAIL, QUEUE = range(5)  # What `used` counts.
NOT_A_TURN = -1


@kernel
def find(nodes: Table, index: Table, used: Table, facts: Table) -> int:
    """The node of the state with these facts. If there is none, it is made."""
    key = np.uint64(1)
    for fact in facts:
        key = (key + np.uint64(fact)) * np.uint64(0x9E3779B97F4A7C15)
        key ^= key >> np.uint64(29)
    slot = np.int64(key >> np.uint64(1)) & (len(index) - 1)
    while index[slot] and nodes[index[slot]].key != key:
        slot = (slot + 1) & (len(index) - 1)
    if not index[slot]:
        index[slot] = used[NODES]
        nodes[used[NODES]].key = key
        used[NODES] += 1
    return np.int64(index[slot])  # type: ignore[return-value]


@routine
def append(row: Table, used: Table, which: int, items: Table) -> None:
    for at in range(len(items)):
        row[used[which] + at] = items[at]
    used[which] += len(items)


@routine
def chooser(state: Table, roles: int, chance: int) -> int:
    """The one role that has a choice, or the first if none has."""
    found, count = 0, 0
    for role in range(roles):
        if state[role + 2] - state[role + 1] > 1:
            found, count = role, count + 1 + (role == chance)
    return found if count < 2 else NOT_A_TURN


@routine
def child_state(code: Table, state: Table, roles: int, role: int, move: int) -> Table:
    joint = np.empty(roles, np.int32)
    for other in range(roles):
        joint[other] = state[state[other + 1] + (move if other == role else 0)]
    return successor(code, np.int64(NEXT), state, joint)


@routine
def is_end(state: Table, roles: int) -> bool:
    ended = state[0] != 0
    for role in range(roles):
        ended |= state[role + 1] == state[role + 2]
    return bool(ended)


@routine
def select(nodes: Table, edges: Table, values: Table, node: int, exploration: float) -> int:
    """The most promising edge to a child that there is still something to learn of, or -1."""
    total, best, most = 0, -1, -math.inf
    for edge in range(nodes[node].first, nodes[node].last):
        total += edges[edge].visits
    bonus = exploration * math.sqrt(math.log(total))
    for edge in range(nodes[node].first, nodes[node].last):
        child = edges[edge].child
        if not (nodes[child].proven or nodes[child].waiting):
            promise = values[child, nodes[node].role] + bonus / math.sqrt(edges[edge].visits)
            if promise > most:
                best, most = edge, promise
    return best


@kernel
def gather(
    code: Table,
    tree: tuple[Table, ...],
    root: int,
    start: Table,
    chance: int,
    batch: int,
    exploration: float,
) -> int:
    """Descend and expand until the batch is full. Gives the number of descents, or NOT_A_TURN.

    The nodes that were passed are left in `trail`, and the states of the new ones in `queue`.
    """
    nodes, edges, values, index, pool, trail, queue, used = tree
    roles, old, descents = values.shape[1], used[NODES], 0
    used[TRAIL] = used[QUEUE] = 0
    while max(used[NODES] - old, descents) < batch and not nodes[root].waiting:
        descents += 1
        node, parent, edge = root, 0, 0
        for _ in range(MAX_DEPTH):
            trail[used[TRAIL]] = node
            used[TRAIL] += 1
            if nodes[node].last == 0:
                state, above = start, nodes[parent]
                if parent:
                    move = edge - above.first
                    state = child_state(code, pool[above.state :], roles, above.role, move)
                role = chooser(state, roles, chance)
                if role == NOT_A_TURN:
                    return NOT_A_TURN
                expand(code, tree, node, state, role)
                break
            edge = select(nodes, edges, values, node, exploration)
            if edge < 0:
                break
            edges[edge].visits += 1
            node, parent = edges[edge].child, node
    return descents


@routine
def expand(code: Table, tree: tuple[Table, ...], number: int, state: Table, role: int) -> None:
    nodes, edges, values, index, pool, _, queue, used = tree
    node, roles = nodes[number], values.shape[1]
    node.state, node.first, node.role, node.waiting = used[POOL], used[EDGES], role, True
    append(pool, used, POOL, state)
    for move in range(state[role + 2] - state[role + 1]):
        after, newest = child_state(code, state, roles, role, move), used[NODES]
        child = find(nodes, index, used, facts_of(code, after))
        if child == newest:
            nodes[child].proven = is_end(after, roles)
            append(queue, used, QUEUE, after)
            used[QUEUE] += 1  # Where the engine's own states have a stamp.
        edges[used[EDGES]].child, edges[used[EDGES]].visits = child, 1
        used[EDGES] += 1
    node.last = used[EDGES]


@kernel
def update(nodes: Table, edges: Table, values: Table, trail: Table) -> None:
    """Work out the value of each node that was passed, from the leaves up."""
    roles = values.shape[1]
    sums = np.empty(roles)
    for at in range(len(trail) - 1, -1, -1):
        node = nodes[trail[at]]
        node.waiting, role, sure, total = False, node.role, 0, 0
        sums.fill(0)
        for edge in range(node.first, node.last):
            child, visits = edges[edge].child, edges[edge].visits
            if not nodes[child].proven:
                total += visits
                for other in range(roles):
                    sums[other] += values[child, other] * visits
            elif not sure or (values[child, role], -nodes[child].steps) > (
                values[sure, role],
                -nodes[sure].steps,
            ):
                sure = child
        if sure and (values[sure, role] >= WIN or not total):
            node.proven, node.steps = True, nodes[sure].steps + 1
        elif not sure or values[sure, role] <= sums[role] / total:
            sure = 0
        for other in range(roles):
            values[trail[at], other] = values[sure, other] if sure else sums[other] / total
