"""Training the network by gradient descent on minibatches.

As in RMSProp, each row of weights takes steps of about the same size. Each kind of feature takes a
step too, which all its members share: what is learnt of one queen then holds for every queen. The
features are centred on their means, or those that are nearly always there would drown the rest.
"""

import math

from gofai.compiling import kernel
from gofai.compiling.structs import Floats, Ints, Longs, Struct
from gofai.compiling.vectors import by_sign, lowest_bit, other_bits, total
from gofai.games.circuit.lanes import LANES, every, word_of
from gofai.games.circuit.parallel import put_states
from gofai.games.players.mcts.evaluators.features import (
    USED,
    FeatureMatrix,
    chooser_in,
    transpose_features,
    write_features,
)
from gofai.games.players.mcts.evaluators.network import (
    LEAK,
    UNITS,
    UnitRows,
    Units,
    ValueNet,
    first_output,
    output,
)
from gofai.games.players.mcts.evaluators.threats import Threats, write_threats


class Trainer(Struct):
    """One thread's memory for training. Its rows match those of the network's `squares`."""

    states: Longs  # The examples,
    targets: Floats  # with each role's value.
    drawn: Ints  # The numbers of the 1,024 to train on.
    gradients: UnitRows  # All 0 between steps.
    counts: Floats  # How often each row's feature has occurred in this minibatch.
    listed: Ints  # The features of one example.
    minibatch: int  # These are as in `Params`.
    learning_rate: float
    output_rate: float
    kind_rate: float
    rate_decay: int
    gradient_memory: int
    rare_feature: float
    averaging: float


@kernel
def train(matrix: FeatureMatrix, threats: Threats, net: ValueNet, trainer: Trainer) -> None:
    """Take one training step on a sample of 1,024 examples."""
    put_states(matrix.block, trainer.states, trainer.drawn, 0, LANES, 1)
    matrix.flags[USED] = every(1)
    squares = transpose_features(matrix, write_threats(matrix, threats, write_features(matrix)))
    weights, gradients, listed = net.latest, trainer.gradients, trainer.listed
    roles = matrix.block.code.roles
    for lane in range(LANES):
        sums, count = weights[net.features], 1
        listed[0] = net.features
        for square in range(squares):
            bits = word_of(matrix.rows, lane, square)
            while bits:
                listed[count] = feature = matrix.numbers[64 * square + lowest_bit(bits)]
                sums += weights[feature]
                bits, count = other_bits(bits), count + 1
        hidden, back = by_sign(sums, sums, sums * LEAK), sums * 0
        first = first_output(net, roles, chooser_in(matrix, lane))
        for row in range(first, first + roles):
            error = trainer.targets[trainer.drawn[lane], row - first] / 100 - output(
                hidden, weights[row]
            )
            gradients[row] += hidden * error
            back += weights[row] * error
        back = by_sign(sums, back, back * LEAK)
        for at in range(count):
            gradients[listed[at]] += back
            trainer.counts[listed[at]] += 1
        if (lane + 1) % trainer.minibatch == 0:
            descend(net, trainer)
    share = 1 / (1 + trainer.averaging * net.steps * trainer.minibatch / LANES)
    for row in range(len(weights)):
        net.weights[row] += (weights[row] - net.weights[row]) * share


def descend(net: ValueNet, trainer: Trainer) -> None:
    """Take one step of gradient descent, and clear the gradients."""
    weights, gradients, counts, bias = net.latest, trainer.gradients, trainer.counts, net.features
    net.steps += 1
    decay = 1 / math.sqrt(1 + net.steps / trainer.rate_decay)
    rate, examples, common = trainer.learning_rate * decay, counts[bias], gradients[bias]
    kinds = len(weights)  # The kinds' rows follow those of the weights.
    shift = rms_scaled(net, trainer, bias, common, 0.0) * rate
    floor = trainer.rare_feature * net.squares[bias]
    for feature in range(bias):
        if counts[feature]:
            gradient = gradients[feature] - common * (counts[feature] / examples)
            for at in range(net.kind_bounds[feature], net.kind_bounds[feature + 1]):
                gradients[kinds + net.kinds[at]] += gradient
                counts[kinds + net.kinds[at]] += counts[feature]
            gradients[feature] = rms_scaled(net, trainer, feature, gradient, floor) * rate
    for row in range(kinds, len(gradients)):
        if counts[row]:
            kind_rate = rate * trainer.kind_rate / math.sqrt(max(1.0, counts[row] / examples))
            gradients[row] = rms_scaled(net, trainer, row, gradients[row], floor) * kind_rate
    for feature in range(bias):
        step = gradients[feature]
        for at in range(net.kind_bounds[feature], net.kind_bounds[feature + 1]):
            step += gradients[kinds + net.kinds[at]]
        weights[feature] += step
        shift -= step * (counts[feature] / examples)
    weights[bias] += shift
    for row in range(bias + 1, kinds):
        weights[row] += rms_scaled(net, trainer, row, gradients[row], floor) * (
            trainer.output_rate * decay
        )
    for row in range(len(gradients)):
        if counts[row] or bias < row < kinds:
            gradients[row], counts[row] = common * 0, 0.0


def rms_scaled(net: ValueNet, trainer: Trainer, row: int, gradient: Units, floor: float) -> Units:
    """Divide a row's gradient by its running root mean square plus a floor, as RMSProp does."""
    square = total(gradient * gradient) / UNITS
    net.squares[row] += (square - net.squares[row]) / min(net.steps, trainer.gradient_memory)
    return gradient * (1 / math.sqrt(max(net.squares[row], square / 4) + floor + 1e-12))
