"""A small neural network that values a state, from its facts and its legal moves.

It has one hidden layer, and an output for each role. Whose choice it is changes the meaning of all
else, so there is a set of outputs for each role that may be choosing, and one for no single role.
"""

import math
from typing import NamedTuple

import numpy as np

from gofai.games.circuit.compiling import Table
from gofai.games.circuit.lanes import LANES, new_rows
from gofai.games.players.mcts.kernels.compiling import float32, int64, kernel, routine
from gofai.games.players.mcts.kernels.sheets import (
    CHOOSING,
    Workspace,
    describe,
    is_set,
    list_features,
    lowest_bit,
    put_state,
    take_states,
    word_of,
)
from gofai.games.players.mcts.kernels.store import Store, uniform
from gofai.games.players.mcts.kernels.units import UNITS, Units, get, put, slopes, total

INPUT_RATE, OUTPUT_RATE = 6.0, 0.01
MEMORY = 100_000  # The examples over which a feature's errors fade.


class Network(NamedTuple):
    inputs: Table  # A row of weights for each feature, and last one for the bias.
    outputs: Table  # A row for each output.
    biases: Table  # Of the outputs.
    errors: Table  # For each row of inputs, the fading sum of the squared errors that it has seen.


def new_network(features: int, roles: int, seed: int) -> Network:
    rng, outputs = np.random.default_rng(seed), (roles + 1) * roles
    rows = new_rows((features + 1 + outputs) * UNITS // 32).view(np.float32).reshape(-1, UNITS)
    rows[: features + 1] = rng.uniform(-0.05, 0.05, (features + 1, UNITS))
    signs = np.tile((-1) ** np.arange(roles), roles + 1)  # A first guess: the roles are opposed.
    rows[features + 1 :] = np.outer(signs, rng.choice([-0.15, 0.15], UNITS))
    biases, errors = np.zeros(outputs, np.float32), np.zeros(features + 1, np.float32)
    return Network(rows[: features + 1], rows[features + 1 :], biases, errors)


@routine
def first_output(flags: Table, lane: int, roles: int) -> int:
    """Where the set of outputs for a lane's state starts."""
    chooser, count = roles, 0
    for role in range(roles):
        if is_set(flags, CHOOSING + role, lane):
            chooser, count = role, count + 1
    return roles * (chooser if count == 1 else roles)


@routine
def output(outputs: Table, biases: Table, number: int, hidden: Units) -> float:
    """From 0 to 1, by the sigmoid x / sqrt(1 + x * x)."""
    level = total(hidden * get(outputs, number)) + biases[number]
    return float32(0.5) * float32(float32(1) + level / math.sqrt(float32(1) + level * level))


@routine
def predict(net: Network, tree: Store, work: Workspace, pairs: Table, words: int) -> None:
    """Value the edges whose states are on the sheet, but for those that are proven.

    Neighbouring lanes hold siblings, so each sum is made from the last by the few features that
    differ.
    """
    sheet, features, inputs, roles = work.sheet, work.features, net.inputs, tree.roles
    sums = get(inputs, len(inputs) - 1)
    for lane in range(len(pairs)):
        edge = pairs[lane, 1]
        for word in range(words):
            bits = word_of(sheet, lane, word)
            changed = bits ^ word_of(sheet, lane - 1, word) if lane else bits
            while changed:
                bit = lowest_bit(changed)
                sign = float32(2 * int64(bits >> np.uint64(bit) & np.uint64(1)) - 1)
                sums = sums + get(inputs, features[np.uint64(64 * word + bit)]) * sign
                changed &= changed - np.uint64(1)
        if not tree.edges[edge].steps:
            hidden, first = sums * slopes(sums), first_output(work.flags, lane, roles)
            for role in range(roles):
                value = output(net.outputs, net.biases, first + role, hidden)
                tree.edge_values[edge, role] = 100 * value


@kernel
def train(
    code: Table,
    header: Table,
    work: Workspace,
    net: Network,
    states: Table,
    targets: Table,
) -> None:
    """Take a step of gradient descent on each of 1,024 random examples.

    As in RMSProp, a feature's steps shrink with the errors that it has seen, so rare ones catch up.
    """
    inputs, outputs, errors, listed = net.inputs, net.outputs, net.errors, work.listed
    drawn, roles = work.drawn, targets.shape[1]
    for lane in range(LANES):
        drawn[lane] = int(uniform(header) * len(states))
        put_state(work.sheet, lane, states, drawn[lane])
    take_states(code, work, states.shape[1])
    words, decay = describe(code, work, states.shape[1]), float32(1 - 1 / MEMORY)
    for lane in range(LANES):
        count = list_features(work, lane, int64(0), words)
        listed[count] = len(inputs) - 1
        sums = get(inputs, listed[count])
        for at in range(count):
            sums = sums + get(inputs, listed[at])
        hidden, first = sums * slopes(sums), first_output(work.flags, lane, roles)
        gradient, squared = sums * 0, float32(0)
        for number in range(first, first + roles):
            wanted = targets[drawn[lane], number - first] / float32(100)
            error = wanted - output(outputs, net.biases, number, hidden)
            gradient = gradient + get(outputs, number) * error
            step = OUTPUT_RATE * error / (1 + total(hidden * hidden) / UNITS)
            put(outputs, number, get(outputs, number) + hidden * step)
            net.biases[number] += step
            squared += error * error
        gradient = gradient * slopes(sums) * (INPUT_RATE / np.sqrt(count + 1))
        for at in range(count + 1):
            feature = listed[at]
            errors[feature] = seen = errors[feature] * decay + squared
            rate = 1 / np.sqrt(seen + float32(10))
            put(inputs, feature, get(inputs, feature) + gradient * rate)
