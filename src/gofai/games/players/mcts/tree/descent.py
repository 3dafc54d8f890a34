"""Selection, expansion and backpropagation for a whole batch, whose visits go down together."""

import math

from gofai.compiling import kernel
from gofai.games.players.mcts.batch import JOINT, Batch, joint_moves, list_children, sample_moves
from gofai.games.players.mcts.tree.joints import add_move_rows, score_joint, update_joint
from gofai.games.players.mcts.tree.store import (
    CHOOSER,
    DISPROOF,
    HEADER,
    HIGH,
    LEVEL,
    LOW,
    PENDING,
    PROOF,
    SAMPLED,
    SIZE,
    STATUS,
    STEPS,
    VALUE,
    VISITS,
    WIDTH,
    Store,
    Trail,
    allocate,
    find,
    has_room,
    header_of,
    is_alive,
    refresh,
)
from gofai.games.players.mcts.tree.turns import BOUND, CLOSED, GIVEN, SCORE, score_turn, update_turn


@kernel
def select(tree: Store, trail: Trail, batch: Batch, visits: int) -> None:
    """Send some visits down from the root, breadth first, and list the leaves that they reach."""
    add_to_trail(tree, trail, refresh(tree, tree.root), -1, visits)
    done, level_end, top, leaves = 0, 0, tree.level + 1, batch.leaves
    while done < trail.length:
        if done == level_end:
            tree.level, level_end = tree.level + 1, trail.length
        node, header = trail.steps[done, 0], header_of(tree, trail.steps[done, 0])
        is_joint, visits = tree.nodes[node, CHOOSER] == JOINT, trail.steps[done, 2]
        done += 1
        is_cycle = top <= tree.nodes[node, LEVEL] < tree.level  # Or a longer way to the same node.
        if is_cycle or not (visits and tree.nodes[node, HEADER]):  # It may have been copied since.
            continue
        tree.nodes[node, LEVEL] = tree.level
        if is_joint:
            score_joint(tree, node)
        else:
            score_turn(tree, node)
        allocate_visits(tree, node, visits)
        for at in range(tree.nodes[node, SIZE]):
            edge, given = header + 1 + at, int(tree.scratch[GIVEN, at])
            if not given:
                continue
            tree.rows[edge, VISITS] += given
            if not is_alive(tree, tree.children[edge]):
                trail.edges[leaves.count], leaves.parents[leaves.count] = edge, node
                for role in range(tree.roles):
                    move = tree.moves[edge, role]
                    leaves.moves[leaves.count, role] = (
                        tree.moves[header + move, 0] if is_joint else move
                    )
                leaves.count += 1
            elif trail.length < len(trail.steps) - len(trail.edges):
                tree.children[edge] = refresh(tree, tree.children[edge])
                add_to_trail(tree, trail, tree.children[edge], edge, given)


def allocate_visits(tree: Store, node: int, visits: int) -> None:
    """Divide a node's visits among the edges with the highest SCORE plus exploration bonus.

    The bonus is UCB1's. It is less among many moves, so that a wide tree gets deep. As in
    UCB-Tuned, it is also less where results vary little: near a win or a loss.
    """
    rows, scratch, header, size = (
        tree.rows,
        tree.scratch,
        header_of(tree, node),
        tree.nodes[node, SIZE],
    )
    role = tree.nodes[node, CHOOSER]
    share = min(max(rows[header, VALUE + (tree.player if role == JOINT else role)] / 100, 0.0), 1.0)
    variance = 4 * share * (1 - share) + tree.least_variance
    weight = tree.exploration * math.sqrt(variance * math.log(rows[header, VISITS] + 2) / size)
    rows[header, VISITS] += visits
    for at in range(size):
        bonus = weight / math.sqrt(rows[header + 1 + at, VISITS] + 1)
        scratch[BOUND, at], scratch[GIVEN, at] = scratch[SCORE, at] + bonus, 0.0
    portion = 1 + visits // tree.portions
    while visits:
        best, most = -1, CLOSED / 2
        for at in range(size):
            if scratch[BOUND, at] > most:
                best, most = at, scratch[BOUND, at]
        if best < 0:
            return
        had = rows[header + 1 + best, VISITS]
        room = 1 + int(had * tree.batch_reach) - int(scratch[GIVEN, best])
        given = min(portion, visits, room)
        visits -= given
        scratch[GIVEN, best] += given
        bonus = weight / math.sqrt(had + scratch[GIVEN, best] + 1)
        scratch[BOUND, best] = CLOSED if given == room else scratch[SCORE, best] + bonus


def add_to_trail(tree: Store, trail: Trail, serial: int, edge: int, visits: int) -> None:
    """Record that the batch visited a node. One that is pending or solved gets no visits."""
    node, at = serial % len(tree.nodes), trail.length
    if tree.nodes[node, STATUS] & PENDING or tree.rows[header_of(tree, node), STEPS]:
        visits = 0
    trail.steps[at, 0], trail.steps[at, 1], trail.steps[at, 2] = node, edge, visits
    trail.length = at + 1


@kernel
def expand(tree: Store, trail: Trail, batch: Batch) -> None:
    """Find or add a node for each position, and list the new nodes' children in the batch."""
    for position in range(batch.positions):
        batch.firsts[position] = batch.children.count
        serial = find(tree, batch, position) or add_node(tree, trail, batch, position)
        edge = trail.edges[position]
        if edge < 0:
            tree.root = serial
        else:
            tree.children[edge] = serial
        if serial:
            add_to_trail(tree, trail, serial, edge, 0)
    batch.firsts[batch.positions] = batch.children.count


def add_node(tree: Store, trail: Trail, batch: Batch, position: int) -> int:
    """Add a node for a position. Return its serial number, or 0 if there is no room."""
    chooser, choosers, moves = tree.player, 0, 0
    for role in range(tree.roles):  # Before sampling, which may leave a role only one of its moves.
        if batch.widths[position, role] > 1:
            chooser, choosers = role, choosers + 1
    is_sampled = sample_moves(batch, position, tree.widest, tree.next_node)
    size = joint_moves(batch, position)
    for role in range(tree.roles):
        moves += batch.widths[position, role]
    if choosers > 1 or chooser == tree.chance:
        chooser = JOINT
    rows = 1 + size + (moves if chooser == JOINT else 0)
    if batch.children.count + size > len(batch.steps) or not has_room(tree, rows):
        return 0
    serial = allocate(tree, batch.keys[position], rows)
    trail.nodes[position] = node = serial % len(tree.nodes)
    tree.nodes[node, SIZE], tree.nodes[node, CHOOSER] = size, chooser
    tree.nodes[node, STATUS] = PENDING + SAMPLED * is_sampled
    for role in range(tree.roles):
        tree.nodes[node, WIDTH + role] = batch.widths[position, role]
    for word in range(tree.words):
        tree.states[node, word] = batch.states[position, word]
    list_children(batch, position, size)
    return serial


@kernel
def backpropagate(tree: Store, trail: Trail, batch: Batch, thorough: bool) -> None:
    """Give the new edges their values. Then update each visited node, and the edge to it.

    With `thorough`, regret matching runs until it has nearly converged.
    """
    rows, nodes = tree.rows, tree.nodes
    for position in range(batch.positions):
        if batch.firsts[position] < batch.firsts[position + 1]:
            fill_node(tree, trail.nodes[position], batch, position)
    for at in range(trail.length - 1, -1, -1):
        node, edge = trail.steps[at, 0], trail.steps[at, 1]
        header = header_of(tree, node)
        if nodes[node, STATUS] & PENDING or not nodes[node, HEADER]:  # Or it has been copied.
            continue
        if nodes[node, CHOOSER] == JOINT and (thorough or not rows[header, STEPS]):
            update_joint(tree, node, thorough)
        elif not rows[header, STEPS]:
            update_turn(tree, node)
        if tree.opposed:
            keep_in_bounds(tree, header)
        if edge >= 0:
            for column in range(LOW, VALUE + tree.roles):
                rows[edge, column] = rows[header, column]
            rows[edge, STEPS] += rows[header, STEPS] > 0


def fill_node(tree: Store, node: int, batch: Batch, position: int) -> None:
    """Copy a position's children to the edges of its new node."""
    rows, header, top = tree.rows, header_of(tree, node), tree.best_goals[tree.player]
    tree.nodes[node, STATUS] -= PENDING
    rows[header, VISITS] = rows[header, LOW] = rows[header, STEPS] = 0.0
    rows[header, HIGH], edge = top, header
    for child in range(batch.firsts[position], batch.firsts[position + 1]):
        edge += 1
        own, goals = batch.values[child, tree.player], 0.0
        for role in range(tree.roles):
            value = batch.values[child, role]
            goals += value if role != tree.chance else 0.0
            rows[edge, VALUE + role] = 100 - own if tree.paranoid and role != tree.player else value
            tree.moves[edge, role] = batch.children.moves[child, role]
        tree.children[edge], rows[edge, VISITS], rows[edge, STEPS] = 0, 0.0, batch.steps[child]
        if batch.steps[child]:
            rows[edge, LOW] = rows[edge, HIGH] = own
            rows[edge, PROOF] = rows[edge, DISPROOF] = 0.0
            if goals != 100 and tree.roles - (tree.chance >= 0) > 1:
                tree.zero_sum, tree.opposed = 0, tree.paranoid
        else:
            is_own, choices = batch.choosers[child] == tree.player, batch.choices[child]
            rows[edge, LOW], rows[edge, HIGH] = 0.0, top
            rows[edge, PROOF], rows[edge, DISPROOF] = (1, choices) if is_own else (choices, 1)
    if tree.nodes[node, CHOOSER] == JOINT:
        add_move_rows(tree, node, batch, position)


def keep_in_bounds(tree: Store, header: int) -> None:
    """Clamp the player's value to its bounds. If it changes, the others get 100 minus it."""
    rows, value = tree.rows, tree.rows[header, VALUE + tree.player]
    bounded = min(max(value, rows[header, LOW]), rows[header, HIGH])
    if bounded != value:
        for role in range(tree.roles):
            rows[header, VALUE + role] = bounded if role == tree.player else 100 - bounded
