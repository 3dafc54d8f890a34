"""Games in which each role looks one step ahead by the network, which then learns from them.

This is temporal-difference learning, TD(λ). A state's target is the value of its best move, plus a
share λ of the error: how far the next state's target is from the value of the move that was made.
"""

import math
from typing import NamedTuple

import numpy as np

from gofai.games.circuit.compiling import Table
from gofai.games.players.mcts.kernels.compiling import kernel, routine
from gofai.games.players.mcts.kernels.joints import MEAN, ROWS, weigh_moves
from gofai.games.players.mcts.kernels.store import (
    JOINT,
    Store,
    add_leaf,
    first_edge,
    is_kept,
    uniform,
)

MAX_LENGTH = 256  # A longer game is cut off, and the network values the rest.
EPSILON = 0.05  # How often a move is random. The first few of a game more often are.
NOISE = 3.0  # The most that is added at random to the value of a move, in goal points.
ALL_NOISE = 1e6  # So much noise makes a move random.
LAMBDA = 0.8


class Games(NamedTuple):
    edges: Table  # For each game, the edge that it has just taken, or -1.
    lengths: Table
    states: Table  # For each game and step: the state,
    values: Table  # its value for each role,
    chosen: Table  # the value of the edge that was taken,
    traces: Table  # and λ, or 0 after a random move.


class Examples(NamedTuple):
    """A ring of the latest states, with their targets."""

    count: Table
    states: Table
    targets: Table


def new_games(games: int, words: int, roles: int) -> Games:
    values, chosen = (np.zeros((games, MAX_LENGTH, roles), np.float32) for _ in range(2))
    states = np.zeros((games, MAX_LENGTH, words), np.uint64)
    traces = np.zeros((games, MAX_LENGTH), np.float32)
    return Games(np.full(games, -1), np.zeros(games, np.int64), states, values, chosen, traces)


def new_examples(size: int, words: int, roles: int) -> Examples:
    states, targets = np.zeros((size, words), np.uint64), np.zeros((size, roles), np.float32)
    return Examples(np.zeros(1, np.int64), states, targets)


@kernel
def play_on(tree: Store, games: Games, examples: Examples) -> None:
    """Make a move in each game, as a leaf to expand. One that is over starts again at the root."""
    for game in range(len(games.edges)):
        last = games.edges[game]
        serial = tree.edges[last].child if last >= 0 else 0
        if not is_kept(tree, serial):
            finish(games, game, examples)
            serial = tree.header[0].root
        node, step = serial % len(tree.nodes), games.lengths[game]
        epsilon = EPSILON + 0.5 ** (step + 1)
        at_random = uniform(tree.header) < epsilon and not tree.nodes[node].steps
        edge = pick(tree, node, ALL_NOISE if at_random else NOISE)
        for word in range(tree.states.shape[1]):
            games.states[game, step, word] = tree.states[node, word]
        for role in range(tree.roles):
            games.values[game, step, role] = tree.node_values[node, role]
            games.chosen[game, step, role] = tree.edge_values[edge, role]
        games.traces[game, step], games.lengths[game] = 0 if at_random else LAMBDA, step + 1
        if tree.nodes[node].steps or tree.edges[edge].steps or step + 1 == MAX_LENGTH:
            games.edges[game] = -1
        else:
            games.edges[game] = edge
            add_leaf(tree, node, edge)


@routine
def pick(tree: Store, node: int, noise: float) -> int:
    """The edge on which each role makes its best move, with up to so much noise in the values."""
    first, joint, at = first_edge(tree, node), tree.nodes[node].role == JOINT, 0
    if joint:
        weigh_moves(tree, node)
    for role in range(tree.roles):
        best, most = 0, -math.inf
        for move in range(tree.widths[node, role]):
            if joint:
                value = tree.scratch[MEAN + ROWS * role, move]
            else:
                value = tree.edge_values[first + move, role]
            value += uniform(tree.header) * (ALL_NOISE if role == tree.header[0].chance else noise)
            if value > most:
                best, most = move, value
        at = at * tree.widths[node, role] + best
    return first + at


@kernel
def pick_all(tree: Store, nodes: Table, noise: float, edges: Table) -> None:
    for at in range(len(nodes)):
        edges[at] = pick(tree, nodes[at], noise)


@routine
def finish(games: Games, game: int, examples: Examples) -> None:
    """Turn a game's states into examples, from its end backwards."""
    length, size = games.lengths[game], len(examples.states)
    for role in range(examples.targets.shape[1] if length else 0):
        target = games.chosen[game, length - 1, role]
        for step in range(length - 1, -1, -1):
            error = target - games.chosen[game, step, role]
            target = games.values[game, step, role] + games.traces[game, step] * error
            at = (examples.count[0] + step) % size
            examples.targets[at, role] = min(max(target, 0), 100)
    for step in range(length):
        at = (examples.count[0] + step) % size
        for word in range(examples.states.shape[1]):
            examples.states[at, word] = games.states[game, step, word]
    examples.count[0] += length
    games.lengths[game] = 0
