"""A tree in arrays. Node 0 is no node.

A node is found by a 64-bit hash of its state, which stands in for the state itself. Only an
expanded node needs its whole state, and gets it again from the edge that it was reached by.
"""

from typing import NamedTuple

import numpy as np

from gofai.games.circuit.compiling import Table, kernel, routine
from gofai.games.circuit.layout import Blueprint
from gofai.games.players.mcts.tree import MAX_DEPTH

MAX_NODES = 2**20
MAX_EDGES = 4 * MAX_NODES
MAX_POOL = 2**25
MAX_WIDTH = 1024  # The moves of one node.

NODE = np.dtype(
    [
        ("key", np.uint64),
        ("state", np.int32),  # Where it starts in the pool.
        ("first", np.int32),  # Its edges, one for each move of the role that chooses.
        ("last", np.int32),
        ("role", np.int32),
        ("steps", np.int32),
        ("proven", np.bool_),
        ("waiting", np.bool_),
    ],
    align=True,
)
EDGE = np.dtype([("child", np.int32), ("move", np.int32), ("visits", np.int64)])
NODES, EDGES, POOL, TRAIL, QUEUE = range(5)


class Arrays(NamedTuple):
    nodes: Table
    edges: Table
    values: Table  # For each node and role.
    slots: Table  # The hash table of nodes.
    pool: Table  # The states of the expanded nodes.
    trail: Table  # The nodes that this batch passed.
    queue: Table  # The states of this batch's new nodes.
    used: Table  # How much of the nodes, edges, pool, trail and queue is in use.
    leads: Table  # The history: for each move and role.
    trials: Table


def new_arrays(blueprint: Blueprint, batch: int) -> Arrays:
    """Kernels check no bounds, so each array has room for one more batch beyond its limit."""
    roles, moves = len(blueprint.moves), sum(map(len, blueprint.moves))
    width, longest = min(moves, MAX_WIDTH), roles + 4 + len(blueprint.facts) + moves
    nodes = MAX_NODES + batch + width + 1
    return Arrays(
        nodes=np.zeros(nodes, NODE),
        edges=np.zeros(MAX_EDGES + batch * width, EDGE),
        values=np.zeros((nodes, roles)),
        slots=np.zeros(2 ** nodes.bit_length(), np.int32),
        pool=np.empty(MAX_POOL + batch * longest, np.int32),
        trail=np.empty(batch * MAX_DEPTH, np.int32),
        queue=np.empty((batch + width) * longest, np.int32),
        used=np.array([1, 0, 0, 0, 0]),
        leads=np.zeros((moves, roles)),
        trials=np.zeros(moves, np.int64),
    )


def fullness(tree: Arrays) -> float:
    used = tree.used.tolist()
    return float(max(used[NODES] / MAX_NODES, used[EDGES] / MAX_EDGES, used[POOL] / MAX_POOL))


@kernel
def find(nodes: Table, slots: Table, used: Table, facts: Table) -> int:
    """The node of the state with these facts. If there is none, it is made."""
    key = np.uint64(1)
    for fact in facts:
        key = (key + np.uint64(fact)) * np.uint64(0x9E3779B97F4A7C15)
        key ^= key >> np.uint64(29)
    slot = np.int64(key >> np.uint64(1)) & (len(slots) - 1)
    while slots[slot] and nodes[slots[slot]].key != key:
        slot = (slot + 1) & (len(slots) - 1)
    if not slots[slot]:
        slots[slot] = used[NODES]
        nodes[used[NODES]].key = key
        used[NODES] += 1
    return int(slots[slot])


@routine
def append(row: Table, used: Table, which: int, items: Table) -> None:
    end = used[which]
    for at in range(len(items)):
        row[end + at] = items[at]
    used[which] += len(items)
