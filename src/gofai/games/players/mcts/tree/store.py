"""A tree in arrays of a fixed size, which is never full.

Nodes and rows are written round two ring buffers, and have serial numbers that only rise. The
*place* of each is its serial number modulo the ring's size.

A node that the search passes while it is in the older half of a ring is copied to the front. So
what gets overwritten is what the search has long left alone: poor moves, and lines that the game
did not take. An edge keeps its values when its child is lost, and is then a leaf again.

A node's first row is its *header*, with the values of the node as a whole. A row follows for each
*edge*, or joint move. A leaf is only an edge: its state is made again if the search goes on there.
"""

from gofai.compiling.structs import Floats, Ints, Longs, Struct
from gofai.games.players.mcts.batch import Batch

# The columns of a node.
HEADER = 0  # The serial number of its first row.
SIZE = 1  # Its edges,
ROWS = 2  # and all its rows.
CHOOSER = 3  # A role, or JOINT.
KEY = 4
OLDER = 5  # The serial number of the node before it in its chain of the hash table.
LEVEL = 6  # The `level` at which a descent last came to it.
STATUS = 7  # The sum of those of PENDING and SAMPLED that hold.
WIDTH = 8  # The first role's number of moves. The other roles' follow.
PENDING, SAMPLED = 1, 2  # Its edges have no values yet; they are only some of the joint moves.

# The columns of a row.
VISITS = 0
LOW, HIGH = 1, 2  # Bounds on what the player can guarantee, as `games.values` defines it.
STEPS = 3  # To the end of the game once it is *solved*, and needs no more search. Until then 0.
PROOF, DISPROOF = 4, 5  # Proof numbers: the estimated work to raise LOW, and to lower HIGH.
VALUE = 6  # The first role's expected goal. The other roles' follow.


class Store(Struct):
    """The tree's arrays and constants."""

    roles: int
    player: int
    chance: int  # A role, or -1.
    best_goals: Floats  # The highest goal of each role.
    zero_sum: int  # Whether the goals have added up to 100 at each end so far, chance's aside.
    opposed: int  # Whether the others are taken to play against the player. Bounds then prune.
    paranoid: int  # Whether they are, whatever their goals: each then gets 100 less the player's.

    exploration: float  # These are as in `Params`.
    minimax_weight: float
    proof_bias: float
    proof_discount: float
    least_variance: float
    batch_reach: float
    portions: int
    regret_rounds: int
    most_rounds: int
    solving_work: int  # Rounds times edges, for regret matching where all edges are solved.

    root: int  # A serial number.
    level: int  # It rises with each step down of each descent.
    next_node: int  # The next serial number of each ring.
    next_row: int
    lost_nodes: int  # The serial numbers up to these may be overwritten.
    lost_rows: int
    node_limit: int  # This batch may take the serial numbers below these.
    row_limit: int
    row_ring: int  # A node's rows may run on past this.
    widest: int  # The most edges of a node.

    table: Longs  # For each chain of the hash table, the serial number of its newest node.
    nodes: Longs
    states: Longs
    words: int  # Of a state.
    rows: Floats
    children: Longs  # For each row of an edge: the serial number of its node, or 0,
    moves: Ints  # and each role's move.
    scratch: Floats  # Three rows with a number for each edge of one node.


class Trail(Struct):
    """The nodes that one batch has visited, in order, so that they can be updated in reverse."""

    length: int
    steps: Longs  # For each node that it passed: its place, the edge to it or -1, and its visits.
    edges: Longs  # For each leaf, its edge.
    nodes: Longs  # For each position that has children, the place of its new node.


def header_of(tree: Store, node: int) -> int:
    """Return the index of a node's first row, which holds the values of the node as a whole."""
    return tree.nodes[node, HEADER] % tree.row_ring


def is_alive(tree: Store, serial: int) -> bool:
    """Tell whether the ring buffers still hold a node and its rows, safe from being overwritten."""
    return (
        serial > tree.lost_nodes and tree.nodes[serial % len(tree.nodes), HEADER] > tree.lost_rows
    )


def has_room(tree: Store, rows: int) -> bool:
    """Tell whether one more node with this many rows fits in the ring buffers."""
    return tree.next_node < tree.node_limit and tree.next_row + rows <= tree.row_limit


def find(tree: Store, batch: Batch, position: int) -> int:
    """Look a position up in the transposition table. Return its node's serial number, or 0."""
    key = batch.keys[position]
    serial = tree.table[key % len(tree.table)]
    while serial > tree.lost_nodes:
        node = serial % len(tree.nodes)
        same = tree.nodes[node, KEY] == key and tree.nodes[node, HEADER] > tree.lost_rows
        for word in range(tree.words if same else 0):
            same &= tree.states[node, word] == batch.states[position, word]
        if same:
            return serial
        serial = tree.nodes[node, OLDER]
    return 0


def allocate(tree: Store, key: int, rows: int) -> int:
    """Add a node to the ring buffers and the hash table, which must have room.

    Return its serial number.
    """
    serial, chain = tree.next_node, key % len(tree.table)
    node = serial % len(tree.nodes)
    tree.nodes[node, HEADER], tree.nodes[node, ROWS], tree.nodes[node, KEY] = (
        tree.next_row,
        rows,
        key,
    )
    tree.nodes[node, OLDER], tree.table[chain] = tree.table[chain], serial
    tree.next_node += 1
    tree.next_row += rows
    return serial


def refresh(tree: Store, serial: int) -> int:
    """Copy an old node to the front of the ring buffers, to keep it. Return its serial number."""
    nodes, old = tree.nodes, serial % len(tree.nodes)
    is_young = tree.next_node - serial < len(nodes) >> 1
    is_young &= tree.next_row - nodes[old, HEADER] < tree.row_ring >> 1
    if is_young or nodes[old, STATUS] & PENDING or not has_room(tree, nodes[old, ROWS]):
        return serial
    is_root, serial = serial == tree.root, allocate(tree, nodes[old, KEY], nodes[old, ROWS])
    if is_root:
        tree.root = serial
    new = serial % len(nodes)
    nodes[new, SIZE], nodes[new, CHOOSER] = nodes[old, SIZE], nodes[old, CHOOSER]
    for column in range(LEVEL, WIDTH + tree.roles):
        nodes[new, column] = nodes[old, column]
    for word in range(tree.words):
        tree.states[new, word] = tree.states[old, word]
    source, target = header_of(tree, old), header_of(tree, new)
    for at in range(nodes[old, ROWS]):
        tree.children[target + at] = tree.children[source + at]
        for column in range(VALUE + tree.roles):
            tree.rows[target + at, column] = tree.rows[source + at, column]
        for role in range(tree.roles):
            tree.moves[target + at, role] = tree.moves[source + at, role]
    nodes[old, HEADER] = 0  # Other edges to it will find the copy when they are expanded again.
    return serial
