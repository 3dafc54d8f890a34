"""Expansion and simulation in lanes: new nodes, the test of each child for an end, and playouts."""

import numpy as np

from gofai.games.circuit.compiling import Table
from gofai.games.circuit.compiling import routine as circuit_routine
from gofai.games.circuit.lanes import WORDS, Lanes, every, load, some, store
from gofai.games.circuit.layout import (
    FIRST_FACT,
    GOAL,
    GOAL_BOUNDS,
    LEGAL,
    MOVE_BOUNDS,
    SCORES,
    SLOTS,
)
from gofai.games.circuit.machine import table
from gofai.games.circuit.parallel import read, run
from gofai.games.circuit.playouts import step
from gofai.games.players.mcts.kernels.compiling import int64, kernel, routine
from gofai.games.players.mcts.kernels.network import Network, predict
from gofai.games.players.mcts.kernels.sheets import (
    ENDED,
    PLAYING,
    SCORED,
    STARTED,
    TERMINAL,
    Workspace,
    describe,
    follow,
    is_set,
    list_features,
    lowest_bit,
    word_of,
)
from gofai.games.players.mcts.kernels.store import (
    JOINT,
    MAX_CHILDREN,
    MAX_JOINT,
    Store,
    allocate,
    extend_trail,
    find,
    first_edge,
    has_room,
    key_of,
    uniform,
)
from gofai.games.players.mcts.method import MOBILITY, NETWORK


@kernel
def expand(code: Table, tree: Store, work: Workspace, pairs: Table, shared: bool) -> None:
    """Give a node to the state after each of some edges. If `shared`, transpositions share one."""
    words, facts = tree.states.shape[1], table(code, SLOTS)[0] - FIRST_FACT
    follow(code, tree, work, pairs, int64(1))
    used, state = describe(code, work, words), work.state
    bounds = table(code, MOVE_BOUNDS)
    for lane in range(len(pairs)):
        for word in range(words):
            state[word] = word_of(work.sheet, lane, word)
        legal = work.listed[: list_features(work, lane, words, used)]
        for at in range(len(legal)):
            legal[at] -= facts
        edge = pairs[lane, 1]
        tree.edges[edge].child = node_for(bounds, tree, state, legal, edge, shared)


@kernel
def add_root(code: Table, tree: Store, state: Table, legal: Table, shared: bool) -> None:
    """Make a state the root."""
    bounds = table(code, MOVE_BOUNDS)
    tree.header[0].root = node_for(bounds, tree, state, legal, int64(-1), shared)


@routine
def node_for(bounds: Table, tree: Store, state: Table, legal: Table, via: int, shared: bool) -> int:
    """Put the node of a state that is no end on the trail, and list a new one's edges as children.

    Gives its serial number, or 0 if the batch is full.
    """
    header, key = tree.header[0], key_of(state)
    serial = find(tree, key) if shared else 0
    if not serial:
        if header.children >= MAX_CHILDREN or not has_room(tree, tree.scratch.shape[1]):
            return 0
        node = header.nodes % header.node_ring
        serial = allocate(tree, key, count_moves(bounds, tree, node, legal))
        for word in range(len(state)):
            tree.states[node, word] = state[word]
        first, size = first_edge(tree, node), tree.nodes[node].size
        for at in range(size):
            edge = tree.edges[first + at]
            edge.child = edge.visits = edge.steps = 0
            tree.children[header.children + at, 0] = node
            tree.children[header.children + at, 1] = first + at
        header.children += size
        list_joint_moves(tree, node, legal)
    extend_trail(tree, serial, via, int64(0))
    return serial


@routine
def list_joint_moves(tree: Store, node: int, legal: Table) -> None:
    """Fill in the moves of a new node's edges, in the order of `itertools.product`."""
    first, size = first_edge(tree, node), tree.nodes[node].size
    start, run_length = 0, size
    for role in range(tree.roles):
        width, edge = tree.widths[node, role], first
        run_length //= width
        while edge < first + size:
            for move in range(start, start + width):
                for _ in range(run_length):
                    tree.moves[edge, role] = legal[move]
                    edge += 1
        start += width


@routine
def count_moves(bounds: Table, tree: Store, node: int, legal: Table) -> int:
    """Note who chooses at a new node, and among how many moves. Gives its number of edges."""
    widths, record = tree.widths, tree.nodes[node]
    at, choosers, size = 0, 0, 1.0
    record.role = record.steps = 0
    for role in range(tree.roles):
        start = at
        while at < len(legal) and legal[at] < bounds[role + 1]:
            at += 1
        widths[node, role] = at - start
        size *= at - start
        if at - start > 1:
            record.role, choosers = role, choosers + 1
    record.sampled = choosers > 1 and size > MAX_JOINT
    if choosers > 1 or record.role == tree.header[0].chance:
        record.role = JOINT
    return sample(tree, node, legal) if record.sampled else int(size)


@routine
def sample(tree: Store, node: int, legal: Table) -> int:
    """Keep only as many of the other roles' moves, at random, as a node has room for."""
    widths, player, roles = tree.widths, tree.header[0].player, tree.roles
    size, others, start, kept = int(widths[node, player]), 0, 0, 0
    for role in range(roles):
        others += role != player and widths[node, role] > 1
    for role in range(roles):
        width = wanted = widths[node, role]
        if role != player and width > 1:
            wanted = min(width, max(1, int((MAX_JOINT / size) ** (1 / others))))
            size, others = size * wanted, others - 1
        widths[node, role] = wanted
        for at in range(width):
            if uniform(tree.header) * (width - at) < wanted:
                legal[kept], kept, wanted = legal[start + at], kept + 1, wanted - 1
        start += width
    return size


@kernel
def evaluate(
    code: Table,
    tree: Store,
    work: Workspace,
    pairs: Table,
    copies: int,
    net: Network,
    evaluation: int,
) -> None:
    """Prove each of some new edges that ends the game, and evaluate the rest.

    For playouts, that only leaves the lanes ready for `simulate`.
    """
    follow(code, tree, work, pairs, copies)
    used, flags = describe(code, work, tree.states.shape[1]), work.flags
    for pair in range(len(pairs)):
        tree.edges[pairs[pair, 1]].steps = is_set(flags, int64(ENDED), pair * copies)
        for role in range(tree.roles):
            tree.edge_values[pairs[pair, 1], role] = 0
    if evaluation == MOBILITY:
        compare_mobility(table(code, MOVE_BOUNDS), table(code, SLOTS)[0], tree, work, pairs, used)
    if evaluation == NETWORK:
        predict(net, tree, work, pairs, used)
    for word in range(WORDS):
        count = min(max(len(pairs) * copies - 64 * word, 0), 64)
        filled = (1 << count) - 1 if count < 64 else -1
        flags[STARTED, word] = flags[PLAYING, word] = np.uint64(filled) & ~flags[ENDED, word]
        flags[ENDED, word] &= np.uint64(filled)
    if some(load(flags, ENDED) & ~load(flags, TERMINAL)):
        tree.header[0].stuck = 1
    if some(load(flags, ENDED)):
        score(code, tree, work, pairs, copies, load(flags, ENDED), every(0), np.False_)


@routine
def compare_mobility(
    bounds: Table, facts_end: int, tree: Store, work: Workspace, pairs: Table, words: int
) -> None:
    """Value edges by each role's number of moves, against the most that another role has.

    A role that is waiting for its turn is taken to have as many as it had a step before.
    """
    counts, roles = work.drawn, tree.roles
    for lane in range(len(pairs)):
        node, edge = pairs[lane, 0], pairs[lane, 1]
        listed, at = list_features(work, lane, tree.states.shape[1], words), 0
        for role in range(roles):
            first = at
            while at < listed and work.listed[at] < facts_end - FIRST_FACT + bounds[role + 1]:
                at += 1
            counts[role] = at - first if at - first > 1 else tree.widths[node, role]
        if tree.edges[edge].steps:
            continue
        for role in range(roles):
            most = 0
            for other in range(roles):
                if other != role and other != tree.header[0].chance:
                    most = max(most, counts[other])
            tree.edge_values[edge, role] = 50 + 25 * (counts[role] - most) / (counts[role] + most)


@kernel
def simulate(
    code: Table,
    tree: Store,
    work: Workspace,
    pairs: Table,
    copies: int,
    steps: int,
    last: bool,
) -> bool:
    """Play up to so many random steps in each lane. Gives whether the playouts are over.

    They are if all have ended or this is the `last` call, and their mean goals are then the values.
    """
    slots, flags = work.slots, work.flags
    playing = load(flags, PLAYING)
    while some(playing):
        legal = run(code, LEGAL, slots)
        playing &= ~read(slots, legal[-1])
        if not steps:
            break
        playing, steps = step(code, slots, legal, playing, work.sheet, work.space), steps - 1
    store(flags, PLAYING, playing)
    if some(playing) and not last:
        return False
    score(code, tree, work, pairs, copies, load(flags, STARTED), playing, np.True_)
    return True


@circuit_routine
def score(
    code: Table,
    tree: Store,
    work: Workspace,
    pairs: Table,
    copies: int,
    lanes: Lanes,
    cut_off: Lanes,
    averaged: np.bool_,
) -> None:
    """Value edges by the goals in some lanes: `averaged` over the copies, or else as they are.

    Where the rules give no single goal, an end counts as 0 and a game that was cut off as 50.
    """
    slots, flags, share = work.slots, work.flags, 1 / copies
    goals, bounds, scores = run(code, GOAL, slots), table(code, GOAL_BOUNDS), table(code, SCORES)
    for role in range(tree.roles):
        once = twice = every(0)
        for goal in range(bounds[role], bounds[role + 1]):
            twice |= once & read(slots, goals[goal])
            once |= read(slots, goals[goal])
        for goal in range(bounds[role], bounds[role + 1] + 1):  # One more, for those cut off.
            if goal < bounds[role + 1]:
                reached, worth = read(slots, goals[goal]) & ~twice, np.int32(scores[goal])
            else:
                reached, worth = cut_off & (twice | ~once), np.int32(50)
            store(flags, SCORED, reached & lanes)
            for word in range(WORDS if worth else 0):
                bits = flags[SCORED, word]
                while bits:
                    edge = pairs[np.uint32(64 * word + lowest_bit(bits)) // np.uint32(copies), 1]
                    added = tree.edge_values[edge, role] + share * worth
                    tree.edge_values[edge, role] = added if averaged else worth
                    bits &= bits - np.uint64(1)
