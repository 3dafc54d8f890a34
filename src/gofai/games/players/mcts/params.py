"""The constants of `mcts` and `auto`, each with its range. Set one as in `auto:exploration=20`.

Kernels get them at run time, so changing one compiles nothing. Values are in goal points.
"""

from typing import Annotated, TypeAlias

from annotated_types import Interval

from gofai.compiling.structs import Struct
from gofai.games.players.player import Megabytes, Threads

Fraction: TypeAlias = Annotated[float, Interval(ge=0, le=1)]
Weight: TypeAlias = Annotated[float, Interval(ge=0, le=1e6)]
Count: TypeAlias = Annotated[int, Interval(ge=0, le=10**12)]
Size: TypeAlias = Annotated[int, Interval(ge=1, le=1024)]
Width: TypeAlias = Annotated[int, Interval(ge=4, le=2**14)]
Steps: TypeAlias = Annotated[int, Interval(ge=1, le=10**6)]
Capacity: TypeAlias = Annotated[int, Interval(ge=1024, le=2**24)]
Replays: TypeAlias = Annotated[float, Interval(ge=0, le=100)]


class Params:
    megabytes: Megabytes = 1024  # For the tree.
    threads: Threads = 1

    # Selection and backup, where playouts value the leaves.
    exploration: Weight = 30.0  # The weight of UCB1's bonus.
    minimax_weight: Fraction = 0.2  # A node's value: 0 is the mean of its moves, 1 their best.
    proof_bias: Weight = 8.0  # The preference for moves with small proof numbers.

    # The same three, where `auto`'s network values them, and where its material does.
    network_exploration: Weight = 52.0
    network_minimax: Fraction = 0.52  # Far from the end of the game,
    endgame_minimax: Fraction = 0.9  # and near it.
    network_proof_bias: Weight = 5.0  # Near the end. It falls towards 0 far from it.
    material_exploration: Weight = 10.0
    material_minimax: Fraction = 0.7
    material_proof_bias: Weight = 0.4

    # The tree.
    proof_discount: Fraction = 0.5  # Each level up multiplies a proof number by this.
    least_variance: Fraction = 0.04  # Keeps some exploration where the value is 0 or 100.
    caution: Weight = 1.0  # The final choice subtracts each move's bonus this many times.
    batch_growth: Fraction = 0.125  # The most visits of a batch, as a fraction of the root's.
    batch_reach: Fraction = 0.5  # The same for one move, as a fraction of its visits so far.
    portions: Size = 2  # A node hands out a batch's visits in this many portions.

    # Simultaneous moves.
    joint_moves: Width = 2048  # A node with more keeps only a sample.
    regret_rounds: Size = 2  # Of regret matching, for each update of a node.
    most_rounds: Steps = 500  # Of those that solve a node, and of those in its average strategy.
    rare_move: Fraction = 0.1  # A move this much less likely than the likeliest is never played.

    # Playouts.
    playouts: Size = 8  # For each leaf, on a circuit.
    decisive_playouts: Weight = 0.25  # That number is multiplied by this if they look a step ahead.
    playout_steps: Annotated[int, Interval(ge=0, le=10**6)] | None = None  # Then it is cut off.
    playout_gates: Count = 2 * 10**6  # With more gates to run, `auto` tries material instead.

    # Playouts in Python.
    short_playout: Count = 2  # With an evaluation, the default of `playout_steps`.
    lone_playout: Weight = 2.5  # Multiplies the exploration, with only one playout for each leaf.
    long_playout: Count = 2000  # `auto` cuts short those that go through more facts and moves.
    history_weight: Fraction = 0.75  # Of a move's results elsewhere, against a leaf's own value.
    history_prior: Weight = 3.0  # A move's history starts with this many neutral trials,
    history_trials: Count = 200  # counts at most this many,
    history_kept: Count = 10  # and at most this many when the root changes.

    # Threats.
    traced_gates: Count = 30_000  # A larger circuit is not searched for threats.
    decisive_gates: Count = 500_000  # Nor is a game whose playouts run more gates than this,
    sudden_ends: Weight = 0.1  # or one whose length varies by less, relative to its mean.
    sound_threats: Fraction = 0.7  # They are used if this fraction of the wins they claim are real.

    # Independent parts.
    whole_time: Fraction = 0.1  # Of a move's budget, for a search of the whole game.
    part_lead: Weight = 1.0  # The least by which a part's chosen move counts above its others.

    # The time for learning.
    probe_time: Fraction = 0.03  # Of a budget, for a search that may solve the game first.
    start_time: Fraction = 0.9  # Of the start clock.
    move_time: Fraction = 0.4  # Of a move's budget.
    early_effort: Count = 5_000_000  # Of self-play. Only then may learning focus, or end.
    least_effort: Count = 200_000  # With less for a move, nothing is learnt.

    # Using the network.
    network_batch: Width = 3000  # The children that it values at once.
    network_trust: Weight = 0.25  # The least weight that playouts need for each doubling of cost.
    most_trust: Fraction = 0.75  # Far from the end, a greater weight keeps them and ends learning.
    tree_gates: Steps = 40_000  # The cost of the tree and the network on 1,024 children, in gates.
    endgame_steps: Weight = 20.0  # The end is near once self-play games take no more steps.

    # Self-play.
    selfplay_games: Size = 128  # Played side by side.
    selfplay_steps: Steps = 400  # Then a game is cut off.
    random_moves: Fraction = 0.05
    selfplay_noise: Weight = 2.0  # The most added to a move's value, in best moves' usual leads.
    first_lead: Weight = 5.0  # That lead over the mean of the moves, until it has been measured.
    td_horizon: Weight = 0.25  # 1 / (1 - λ) of TD(λ), as a fraction of a game's length.
    kept_examples: Capacity = 2**17  # The latest states, which are trained on.
    replays: Replays = 2.0  # The times that each is trained on.

    # Learning that focuses on the positions ahead, once the game has moved on.
    focus_noise: Weight = 0.4  # In place of `selfplay_noise`.
    focus_trace: Fraction = 0.75  # The greatest λ.
    focus_examples: Capacity = 2**15  # In place of `kept_examples`,
    focus_replays: Replays = 4.0  # and of `replays`.
    focus_steps: Steps = 1500  # At each move, the rates and averaging go back to this step's.

    # Training.
    minibatch: Size = 256
    learning_rate: Fraction = 0.01  # For the inputs' weights,
    output_rate: Fraction = 0.012  # and for the outputs'.
    kind_rate: Weight = 0.6  # Multiplies the rate, for the step that features of one kind share.
    rate_decay: Steps = 500  # After this many steps the rates fall as 1 / √steps.
    gradient_memory: Steps = 100  # The steps over which RMSProp averages the squared gradients.
    averaging: Fraction = 0.15  # The network in use is a mean over this fraction of the training.
    rare_feature: Weight = 0.3  # A feature that is rarer than this takes smaller steps.
    first_weights: Fraction = 0.02  # The size of the inputs' weights before training,
    first_biases: Fraction = 0.2  # of the biases,
    first_outputs: Annotated[float, Interval(ge=1e-6, le=1)] = 0.15  # and of the outputs' weights.

    # Material.
    material_batches: Size = 6  # Of 1,024 random games.
    material_stride: Size = 5  # The steps between samples. It is odd, so that both sides move.
    material_horizon: Steps = 100  # The steps over which later mobility counts.
    material_kinds: Size = 512  # Only this many of the largest kinds are counted.
    material_ridge: Annotated[float, Interval(ge=1, le=1e9)] = 2000.0
    least_spread: Weight = 0.02  # Of the lead that it predicts, in usual numbers of moves.
    rival_margin: Fraction = 0.12  # It is dropped if other weights correlate this much better.
    wrong_teams: Fraction = 0.9  # Or if two roles' goals correlate so strongly against the teams.
    losing_correlation: Fraction = 0.06  # Below minus this, with the results, less is better.
    material_weight: Weight = 0.2  # In the sigmoid, of a standard deviation of material,
    mobility_weight: Weight = 0.033  # and of the mover's usual number of moves.

    def snapshot(self) -> "Params":
        """Copy the constants out of a player, for a part of it that must not keep it alive."""
        copy = Params()
        vars(copy).update({name: getattr(self, name) for name in Params.__annotations__})
        return copy

    def fields_of(self, struct: type[Struct]) -> dict[str, float]:
        """Pick the constants that a kernel's struct has as fields."""
        return {name: getattr(self, name) for name in struct.fields if name in vars(Params)}
