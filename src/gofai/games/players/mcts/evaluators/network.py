"""The evaluator that asks a small neural network.

Its inputs are a state's facts, its legal moves and its threats. It has one hidden layer of leaky
rectifiers, and an output for each role. Whose choice it is changes the meaning of all else, so
there is a set of outputs for each role that may be choosing, and one for no single role.
"""

import math
from itertools import accumulate, chain
from typing import Annotated, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gofai.compiling import kernel
from gofai.compiling.structs import Array, Element, Floats, Ints, Struct
from gofai.compiling.vectors import by_sign, lowest_bit, other_bits, total
from gofai.games.circuit.engine import Circuit
from gofai.games.circuit.lanes import LANES, word_of
from gofai.games.players.mcts.batch import Batch
from gofai.games.players.mcts.evaluators import Tuning
from gofai.games.players.mcts.evaluators.features import (
    FeatureMatrix,
    LaneEvaluator,
    add_goals,
    load_successors,
    record_children,
    transpose_features,
    write_features,
)
from gofai.games.players.mcts.evaluators.playouts import PlayoutEvaluator
from gofai.games.players.mcts.evaluators.survey import survey
from gofai.games.players.mcts.evaluators.threats import (
    Threats,
    score_ends,
    write_threats,
)
from gofai.games.players.mcts.params import Params
from gofai.games.players.player import Meter

UNITS, LEAK = 64, 0.1  # The hidden units, and the slope of each below 0.
SIGNS = np.resize([1, -1], UNITS)  # The units are in pairs, which count for and against a role.

Units: TypeAlias = Any  # A vector, with a number for each hidden unit.
UnitRows: TypeAlias = Annotated[Array[Units], Element("f", UNITS)]


class ValueNet(Struct):
    """The network's weights, and the state of its training."""

    features: int
    weights: UnitRows  # A row for each feature, one for the bias, and one for each output.
    latest: UnitRows  # The same, as training has left them. Those in use are a running mean.
    kind_bounds: Ints  # Where each feature's kinds, as `survey` finds them, start in `kinds`.
    kinds: Ints
    squares: Floats  # For each row of weights and then each kind, its mean squared gradient.
    steps: int  # Of training.


def sides_of(game: Circuit) -> NDArray[np.int64]:
    """Guess each role's team: 1 and -1 by turns, and 0 for chance."""
    sides = (-1) ** np.arange(len(game.description.seated_roles))
    return sides if game.chance_index is None else np.insert(sides, game.chance_index, 0)


def new_network(game: Circuit, params: Params, seed: int) -> ValueNet:
    """Make a network with small random weights, whose outputs take the roles to be opposed."""
    kinds, rng, roles = survey(game).kinds, np.random.default_rng(seed), len(game.roles)
    features, listed = len(kinds), np.array(list(chain(*kinds)), np.int32)
    rows = features + 1 + (roles + 1) * roles
    net = ValueNet(
        features=features,
        weights=rows,
        latest=rows,
        kind_bounds=np.array(list(accumulate(map(len, kinds), initial=0)), np.int32),
        kinds=listed,
        squares=rows + int(listed.max(initial=0)) + 1,
    )
    weights, sides = np.asarray(net.weights), np.where(sides_of(game) < 0, -1, 1)
    weights[:features] = params.first_weights * rng.uniform(-1, 1, (features, UNITS))
    weights[features] = params.first_biases * rng.uniform(-1, 1, UNITS // 2).repeat(2)
    weights[features + 1 :] = params.first_outputs * np.outer(np.tile(sides, roles + 1), SIGNS)
    np.asarray(net.latest)[:] = weights
    return net


def make_linear(net: ValueNet, weights: NDArray[np.floating]) -> None:
    """Set an untrained network to compute the first team's value from a weighted sum of features.

    A pair of units with the sums x and -x gives (1 + LEAK) x, whatever the sign of x.
    """
    rows = np.asarray(net.weights)
    gain = rows[net.features + 1] @ SIGNS * (1 + LEAK) / 2
    rows[: net.features + 1] = 0
    rows[: len(weights)] = np.outer(weights / gain, SIGNS)


class NetworkEvaluator(LaneEvaluator):
    """Values each child by a blend of a neural network and playouts. Threads share a network."""

    def __init__(self, playouts: PlayoutEvaluator, params: Params, net: ValueNet) -> None:
        game, self.threats = playouts.game, playouts.threats
        super().__init__(game, playouts.batch.player, params, 0, len(self.threats.critical))
        self.net, self.playouts = net, playouts
        self.kernels = *playouts.kernels, evaluate
        self.params = params
        self.blend(0.0)

    def blend(self, share: float, nearness: float = 1.0) -> None:
        """Give playouts this share of each value, and mix the search's constants to match.

        `nearness` rises to 1 as the end of the game comes near. Many values are then exact, so
        the search leans more on minimax and on proofs.
        """
        params = self.params
        far, near = params.network_minimax, params.endgame_minimax
        alone = Tuning(
            params.network_exploration,
            far + nearness * (near - far),
            nearness * params.network_proof_bias,
        )
        self.share, pairs = share, zip(self.playouts.tuning, alone, strict=True)
        self.tuning = Tuning(*(share * theirs + (1 - share) * own for theirs, own in pairs))
        self.batch_size = self.playouts.batch_size if share else params.network_batch
        self.least_size = min(self.batch_size, LANES) / 4

    def evaluate(self, meter: Meter) -> bool:
        batch, count = self.batch, self.batch.children.count
        for first in range(0, count, LANES):
            evaluate(self.matrix, self.threats, self.net, batch, first, min(LANES, count - first))
        if self.share:
            values, uncertain = np.asarray(batch.values), np.asarray(batch.steps)[:count] == 0
            parents = np.asarray(batch.children.parents)[:count][uncertain]
            moves = np.asarray(batch.children.moves)[:count][uncertain]
            states = np.asarray(batch.states)[: batch.positions]
            played = self.playouts.values_after(states, parents, moves, meter)
            values[:count][uncertain] += self.share * (played - values[:count][uncertain])
        return True

    def warn_of_bad_goals(self) -> None:
        super().warn_of_bad_goals()
        self.playouts.warn_of_bad_goals()


@kernel
def evaluate(
    matrix: FeatureMatrix, threats: Threats, net: ValueNet, batch: Batch, first: int, count: int
) -> None:
    """Compute the network's values for `count` of the batch's children, from the `first` on.

    Neighbouring lanes hold siblings, so each one's sums are made from the last one's, by the few
    features that differ.
    """
    load_successors(matrix, batch.states, batch.children, first, count, 1)
    rows = write_threats(matrix, threats, write_features(matrix))
    ended = score_ends(matrix, threats)
    squares = transpose_features(matrix, rows)
    record_children(matrix, batch, first, count, 1)
    add_goals(matrix, batch, first, 1, ended)
    weights, last = net.weights, -1
    sums = weights[net.features]
    for lane in range(count):
        if batch.steps[first + lane]:
            continue
        for square in range(squares):
            bits = word_of(matrix.rows, lane, square)
            changed = bits ^ word_of(matrix.rows, last, square) if last >= 0 else bits
            while changed:
                bit, changed = lowest_bit(changed), other_bits(changed)
                sums += weights[matrix.numbers[64 * square + bit]] * (2 * (bits >> bit & 1) - 1)
        hidden, last = by_sign(sums, sums, sums * LEAK), lane
        outputs = first_output(net, batch.roles, batch.choosers[first + lane])
        for role in range(batch.roles):
            batch.values[first + lane, role] = 100 * output(hidden, weights[outputs + role])


def first_output(net: ValueNet, roles: int, chooser: int) -> int:
    """Return the row of the first role's output weights, for a chooser: a role, or JOINT (-1)."""
    return net.features + 1 + roles * (chooser + 1)


def output(hidden: Units, weights: Units) -> float:
    """Compute an output from 0 to 1, by the sigmoid x / sqrt(1 + x * x)."""
    level: float = total(hidden * weights)
    return 0.5 + 0.5 * level / math.sqrt(1 + level * level)
