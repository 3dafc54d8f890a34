"""Self-play, which gives the network its examples.

Each role looks one step ahead by the network. This is temporal-difference learning, TD(λ): a
state's target is the value of its best move, plus a share λ of how far the next state's target is
from that.
"""

import random

import numpy as np

from gofai.compiling import kernel
from gofai.compiling.structs import Floats, Ints, Longs, Struct
from gofai.games.circuit.lanes import LANES
from gofai.games.game import State
from gofai.games.players.mcts.batch import Batch, joint_moves, list_children, sample_moves
from gofai.games.players.mcts.evaluators.network import NetworkEvaluator
from gofai.games.players.mcts.evaluators.training import Trainer, train
from gofai.games.players.mcts.params import Params
from gofai.games.players.player import Meter

ALL_NOISE = 1e6  # So much noise makes a move random.
MOST_CHILDREN = 4 * LANES  # Of one step of all the games.


class Games(Struct):
    """The games in progress, and a ring buffer of their latest states, as training examples."""

    chance: int
    words: int
    selfplay_steps: int  # These three are as in `Params`.
    random_moves: float
    selfplay_noise: float
    trace: float  # The λ of TD(λ).
    lead: float  # A running mean of how far the best move is above the mean of all.
    length: float  # A running mean of the steps in a game.
    random: int  # The state of `uniform`.
    positions: Ints  # For each game: its position in the batch, where 0 is the start,
    lengths: Ints  # its length,
    latest: Longs  # and the serial number of its last example.
    count: int  # The next serial number.
    states: Longs  # For each example: its state,
    moves: Ints  # the best joint move there,
    values: Floats  # each role's value of that move,
    targets: Floats  # and target,
    results: Floats  # and goal at the end, or -1 until then or if the move was not made;
    earlier: Longs  # the serial number of the example before,
    traces: Floats  # and λ, or 0 if a random move was made instead.


class SelfPlay:
    """Plays games on one thread, and trains the network on them."""

    def __init__(self, evaluator: NetworkEvaluator, params: Params, rng: random.Random) -> None:
        self.evaluator, self.replays = evaluator, params.replays
        self.rng = np.random.default_rng(rng.getrandbits(32))
        batch, net, size = evaluator.batch, evaluator.net, params.kept_examples
        most = min(len(batch.keys) - 1, MOST_CHILDREN / evaluator.width)
        count = max(1, min(params.selfplay_games, int(most)))
        self.games = games = Games(
            chance=evaluator.chance,
            words=evaluator.words,
            trace=1 - 1 / max(1.0, params.td_horizon * evaluator.length),
            random=rng.randrange(1, 2**31 - 1),
            lead=params.first_lead,
            length=evaluator.length,
            states=(size, evaluator.words),
            **params.fields_of(Games),
            **dict.fromkeys(["positions", "lengths", "latest"], count),
            **dict.fromkeys(["moves", "values", "targets", "results"], (size, batch.roles)),
            **dict.fromkeys(["earlier", "traces"], size),
        )
        self.trainer = Trainer(
            states=games.states,
            targets=games.targets,
            drawn=LANES,
            listed=net.features + 1,
            **dict.fromkeys(["gradients", "counts"], len(net.squares)),
            **params.fields_of(Trainer),
        )
        self.window = size  # It trains on at most so many of the latest examples.
        self.owed = 0.0  # The examples that training is behind by.

    def focus(self, params: Params) -> None:
        """From now on play with less noise, and train more often on only the latest examples.

        Features of one kind no longer share their steps, since what is left to learn is local.
        """
        games, self.window = self.games, min(self.window, params.focus_examples)
        games.selfplay_noise, games.trace = params.focus_noise, min(games.trace, params.focus_trace)
        self.replays, self.trainer.kind_rate = params.focus_replays, 0.0

    def run(self, state: State, meter: Meter) -> None:
        """Play and train until the meter is spent. New games start from this state."""
        evaluator, batch, games = self.evaluator, self.evaluator.batch, self.games
        positions = max(1, batch.positions)  # The games that are under way go on.
        evaluator.put_root(state)
        batch.positions = positions
        while not meter.spent:
            list_all_children(batch, evaluator.most_moves, games.random)
            evaluator.evaluate(meter)
            step_games(games, batch)
            batch.positions = 1
            evaluator.make_positions(batch.states)
            meter.effort += batch.children.count
            self.owed += self.replays * len(games.positions)
            while self.owed >= LANES and not meter.late:
                self.train()

    def train(self) -> None:
        """Train on 1,024 examples from the later half so far, which were played better."""
        count, size, evaluator = self.games.count, len(self.games.states), self.evaluator
        oldest = max(count - self.window, min(count // 2, count - 4 * LANES), 0)
        np.asarray(self.trainer.drawn)[:] = self.rng.integers(oldest, count, LANES) % size
        train(evaluator.matrix, evaluator.threats, evaluator.net, self.trainer)
        self.owed -= LANES


@kernel
def list_all_children(batch: Batch, most_moves: int, salt: int) -> None:
    """List the children of each position, as far as the batch has room."""
    batch.children.count = 0
    for position in range(batch.positions):
        batch.firsts[position] = batch.children.count
        sample_moves(batch, position, most_moves, salt)
        size = joint_moves(batch, position)
        if batch.children.count + size <= len(batch.steps):
            list_children(batch, position, size)
    batch.firsts[batch.positions] = batch.children.count


@kernel
def step_games(games: Games, batch: Batch) -> None:
    """Make a move in each self-play game, and record an example. A game that ends restarts."""
    leaves, roles = batch.leaves, batch.roles
    leaves.count = 0
    for game in range(len(games.positions)):
        position = games.positions[game]
        if batch.firsts[position] == batch.firsts[position + 1]:
            position = games.lengths[game] = 0
        length = games.lengths[game]
        best = taken = choose_child(games, batch, position, games.selfplay_noise * games.lead)
        if uniform(games) < games.random_moves + 1 / (2 << min(length, 30)):  # More at the start.
            taken = choose_child(games, batch, position, ALL_NOISE)
        at = games.count % len(games.states)
        for word in range(games.words):
            games.states[at, word] = batch.states[position, word]
        for role in range(roles):
            games.values[at, role] = games.targets[at, role] = batch.values[best, role]
            games.moves[at, role], games.results[at, role] = batch.children.moves[best, role], -1.0
            leaves.moves[leaves.count, role] = batch.children.moves[taken, role]
        games.earlier[at] = games.latest[game] if length else -1
        games.traces[at] = games.trace if taken == best else 0.0
        games.latest[game] = games.count
        games.count += 1
        if batch.steps[taken] or length + 1 == games.selfplay_steps:
            finish_game(games, game, batch, taken)
        else:
            leaves.parents[leaves.count] = position
            leaves.count += 1
            games.positions[game], games.lengths[game] = leaves.count, length + 1


def choose_child(games: Games, batch: Batch, position: int, noise: float) -> int:
    """Find the child for which each role makes its best move against random ones, with noise."""
    first, last = batch.firsts[position], batch.firsts[position + 1]
    picked, run = first, last - first
    for role in range(batch.roles):
        width, best, most, top, mean = batch.widths[position, role], 0, -1.0, 0.0, 0.0
        run //= width
        for move in range(width if width > 1 else 0):
            value, start = 0.0, first + move * run
            while start < last:
                for child in range(start, start + run):
                    value += batch.values[child, role]
                start += width * run
            value *= width / (last - first)
            top, mean = max(top, value), mean + value / width
            if value or role == games.chance:  # Walking into a certain loss teaches nothing.
                value += uniform(games) * (ALL_NOISE if role == games.chance else noise)
            if value > most:
                best, most = move, value
        if width > 1 and role != games.chance:
            games.lead += (top - mean - games.lead) / LANES
        picked += best * run
    return picked


def finish_game(games: Games, game: int, batch: Batch, last: int) -> None:
    """End a self-play game: set its examples' TD(λ) targets and results, from last to first."""
    for role in range(batch.roles):
        serial, target = games.latest[game], batch.values[last, role]
        while serial >= max(0, games.count - len(games.states)):
            at = serial % len(games.states)
            target = games.values[at, role] + games.traces[at] * (target - games.values[at, role])
            games.targets[at, role], serial = target, games.earlier[at]
            if batch.steps[last] and games.traces[at]:
                games.results[at, role] = batch.values[last, role]
    games.length += (games.lengths[game] + 1 - games.length) / len(games.lengths)
    games.positions[game] = games.lengths[game] = 0


def uniform(games: Games) -> float:
    """Draw a number between 0 and 1, by Lehmer's generator."""
    games.random = games.random * 48271 % 2147483647
    return games.random / 2147483647
