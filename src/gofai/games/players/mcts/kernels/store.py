"""A tree in arrays of a fixed size, which is never full.

Nodes and edges are written round two ring buffers, and have serial numbers that only rise. The
place of each is its serial number modulo the ring's size. A `node` or an `edge` is always a place.

A node that the search passes while it is in the older half of a ring is copied to the front. So
what gets overwritten is what the search has long left alone: poor moves, and lines that the game
did not take. An edge keeps its value and visits when its child is lost, and is then a leaf again.

A node has an edge for each joint move, with the last role's move changing fastest. A leaf is only
an edge: its state is made again if the search goes on from there.
"""

import mmap
from typing import NamedTuple

import numpy as np

from gofai.games.circuit.compiling import Table
from gofai.games.circuit.lanes import LANES
from gofai.games.players.mcts.kernels.compiling import int64, kernel, routine

MAX_JOINT = 2048  # With more joint moves, a node has only a sample of the other roles' moves.
MAX_CHILDREN = 32 * LANES  # Of a batch, besides those of its last node.
MAX_TRAIL = 32 * LANES
BUCKET, TAG_BITS = 4, 16  # Of the transposition table: entries for a key, and its bits in each.
JOINT = -1

NODE = np.dtype(
    [
        ("key", np.uint64),  # A hash of its state.
        ("first", np.int64),  # The serial number of its first edge.
        ("size", np.int32),
        ("role", np.int32),  # The one that chooses, or JOINT.
        ("steps", np.int32),  # To the end along the proof of its value, or 0 if there is none.
        ("sampled", np.bool_),
    ],
    align=True,
)
# An edge's child is a serial number, or 0. Its steps are 0 until its value is proven.
EDGE = np.dtype([("child", np.int64), ("visits", np.float32), ("steps", np.int32)], align=True)
HEADER = np.dtype(
    [
        ("nodes", np.int64),  # The next serial number of each ring.
        ("edges", np.int64),
        ("node_ring", np.int64),  # Their sizes.
        ("edge_ring", np.int64),
        ("lost_nodes", np.int64),  # This batch may overwrite the serial numbers up to these.
        ("lost_edges", np.int64),
        ("root", np.int64),  # A serial number.
        ("player", np.int64),  # The role whose moves are never sampled.
        ("chance", np.int64),  # A role, or -1.
        ("random", np.uint64),  # The state of `uniform`.
        ("stuck", np.int64),  # Whether it has taken for an end a state where a role has no move.
        ("trail", np.int64),  # How much of these three the batch has filled.
        ("leaves", np.int64),
        ("children", np.int64),
    ],
    align=True,
)


class Store(NamedTuple):
    header: Table  # One record.
    roles: int
    best_goals: Table  # The highest goal of each role.
    table: Table  # The transposition table. An entry is a serial number, and some bits of its key.
    nodes: Table
    states: Table  # For each node, a bit for each fact,
    widths: Table  # each role's number of moves,
    node_values: Table  # and each role's value.
    edges: Table
    moves: Table  # For each edge, each role's move,
    edge_values: Table  # and each role's value.
    trail: Table  # The nodes that the batch passed: each with the edge to it, and its visits.
    leaves: Table  # The edges that it expands, as pairs of a node and an edge.
    children: Table  # The same for the edges that it has made.
    scratch: Table  # Rows for working on one node.


def new_store(facts: int, moves: int, best: list[float], width: float, megabytes: float) -> Store:
    """For nodes of about `width` edges. The system gives the memory only as it comes into use."""
    roles, words, widest = len(best), words_for(facts), max(moves, MAX_JOINT)
    node_bytes = NODE.itemsize + 8 * words + 8 * roles + 16
    edge_bytes = EDGE.itemsize + 8 * roles
    nodes = max(256, int(megabytes * 2**20 / (node_bytes + width * edge_bytes)))
    edges = max(16 * widest, int(nodes * width))
    header = np.zeros(1, HEADER)
    header["nodes"], header["edges"] = header["node_ring"], header["edge_ring"] = nodes, edges
    return Store(
        header=header,
        roles=roles,
        best_goals=np.array(best, np.float32),
        table=sparse_zeros(nodes // 2 * BUCKET).reshape(-1, BUCKET),
        nodes=np.zeros(nodes, NODE),
        states=np.zeros((nodes, words), np.uint64),
        widths=np.zeros((nodes, roles), np.int32),
        node_values=np.zeros((nodes, roles), np.float32),
        edges=np.zeros(edges + widest, EDGE),  # A node's edges may run on past the ring's end.
        moves=np.zeros((edges + widest, roles), np.int32),
        edge_values=np.zeros((edges + widest, roles), np.float32),
        trail=np.zeros((MAX_TRAIL + LANES + 1, 3), np.int64),
        leaves=np.zeros((LANES, 2), np.int64),
        children=np.zeros((MAX_CHILDREN + widest, 2), np.int64),
        scratch=np.zeros((4 * roles + 2, widest), np.float32),
    )


def sparse_zeros(count: int) -> Table:
    """In small pages. Numpy asks for huge ones, which a few scattered writes would all bring in."""
    return np.frombuffer(mmap.mmap(-1, 8 * count, access=mmap.ACCESS_COPY), np.int64)


def words_for(facts: int) -> int:
    return facts // 64 + 1


@kernel
def begin_batch(header: Table) -> None:
    """Give up the oldest eighth of each ring, as room for the batch."""
    header = header[0]
    header.lost_nodes = header.nodes - header.node_ring * 7 // 8
    header.lost_edges = header.edges - header.edge_ring * 7 // 8
    header.trail = header.leaves = header.children = 0


@routine
def uniform(header: Table) -> float:
    """A random number from 0 to below 1."""
    header[0].random = header[0].random * np.uint64(6364136223846793005) + np.uint64(1)
    return float(header[0].random >> np.uint64(40)) / 2**24


@routine
def first_edge(tree: Store, node: int) -> int:
    return int(tree.nodes[node].first % tree.header[0].edge_ring)


@routine
def is_kept(tree: Store, serial: int) -> bool:
    """Whether a node and its edges are safe from being overwritten in this batch."""
    header = tree.header[0]
    return bool(
        serial > header.lost_nodes
        and tree.nodes[serial % header.node_ring].first > header.lost_edges
    )


@routine
def has_room(tree: Store, size: int) -> bool:
    header = tree.header[0]
    return bool(
        header.nodes < header.lost_nodes + header.node_ring
        and header.edges + size <= header.lost_edges + header.edge_ring
    )


@routine
def key_of(state: Table) -> int:
    key = np.uint64(1)
    for word in state:
        key = (key ^ word) * np.uint64(0x9E3779B97F4A7C15)
        key = (key ^ (key >> np.uint64(32))) * np.uint64(0xD6E8FEB86659FD93)
        key ^= key >> np.uint64(32)
    return key  # type: ignore[return-value]


@routine
def place_of(table: Table, key: int) -> tuple[int, int]:
    """The bucket of a key, and the bits of it that are kept there."""
    bucket = int64(key >> np.uint64(TAG_BITS)) % len(table)
    return int(bucket), int(int64(key & np.uint64(2**TAG_BITS - 1)))


@routine
def find(tree: Store, key: int) -> int:
    """The serial number of the newest node with this key, or 0."""
    (bucket, tag), found = place_of(tree.table, key), 0
    for way in range(BUCKET):
        entry = tree.table[bucket, way]
        serial = entry >> TAG_BITS
        fits = entry & (2**TAG_BITS - 1) == tag and serial > found and is_kept(tree, serial)
        if fits and tree.nodes[serial % len(tree.nodes)].key == key:
            found = serial
    return found


@routine
def allocate(tree: Store, key: int, size: int) -> int:
    """The serial number of a new node, which `find` will find. There must be room."""
    header, (bucket, tag), oldest = tree.header[0], place_of(tree.table, key), 0
    serial, node = header.nodes, tree.nodes[header.nodes % header.node_ring]
    node.key, node.first, node.size = key, header.edges, size
    header.nodes += 1
    header.edges += size
    for way in range(BUCKET):
        if tree.table[bucket, way] < tree.table[bucket, oldest]:
            oldest = way
    tree.table[bucket, oldest] = serial << TAG_BITS | tag
    return int(serial)


@routine
def is_aging(tree: Store, serial: int) -> bool:
    """Whether a node that is kept was in the older half of a ring when the batch began."""
    header = tree.header[0]
    return bool(
        serial < header.lost_nodes + header.node_ring * 3 // 8
        or tree.nodes[serial % header.node_ring].first
        < header.lost_edges + header.edge_ring * 3 // 8
    )


@routine
def renew(tree: Store, serial: int) -> int:
    """The serial number of an aging node's copy at the front, if there is room for one."""
    old = serial % len(tree.nodes)
    node = tree.nodes[old]
    newer = find(tree, node.key)
    if newer > serial:
        return newer
    if not has_room(tree, node.size):
        return serial
    renewed = allocate(tree, node.key, int64(node.size))
    new = renewed % len(tree.nodes)
    copy, source, target = tree.nodes[new], first_edge(tree, old), first_edge(tree, new)
    copy.role, copy.steps, copy.sampled = node.role, node.steps, node.sampled
    for word in range(tree.states.shape[1]):
        tree.states[new, word] = tree.states[old, word]
    for role in range(tree.roles):
        tree.widths[new, role] = tree.widths[old, role]
        tree.node_values[new, role] = tree.node_values[old, role]
    for at in range(node.size):
        tree.edges[target + at] = tree.edges[source + at]
        for role in range(tree.roles):
            tree.moves[target + at, role] = tree.moves[source + at, role]
            tree.edge_values[target + at, role] = tree.edge_values[source + at, role]
    return renewed


@routine
def extend_trail(tree: Store, serial: int, edge: int, visits: int) -> None:
    header = tree.header[0]
    tree.trail[header.trail, 0] = serial % header.node_ring
    tree.trail[header.trail, 1], tree.trail[header.trail, 2] = edge, visits
    header.trail += 1


@routine
def add_leaf(tree: Store, node: int, edge: int) -> None:
    header = tree.header[0]
    tree.leaves[header.leaves, 0], tree.leaves[header.leaves, 1] = node, edge
    header.leaves += 1
