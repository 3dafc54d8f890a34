"""Every constant of `mcts` and `auto`, with its range. Set one as in `auto:exploration=20`.

Kernels get them at run time, so changing one compiles nothing. Values are in goal points.
"""

from typing import Annotated, TypeAlias

from annotated_types import Interval

from gofai.games.players.player import Megabytes, Threads

Share: TypeAlias = Annotated[float, Interval(ge=0, le=1)]
Weight: TypeAlias = Annotated[float, Interval(ge=0, le=1e6)]
Count: TypeAlias = Annotated[int, Interval(ge=0, le=10**12)]


class Params:
    megabytes: Megabytes = 1024  # For the tree.
    threads: Threads = 1

    # The tree.
    exploration: Weight = 30.0  # Of UCB1's bonus, where playouts value the leaves.
    minimax_weight: Share = 0.2  # In a node's value, of its best move against their mean.
    thrift: Weight = 8.0  # The preference for moves whose proof looks small.
    proof_discount: Share = 0.5  # Each step down multiplies the size of a proof by this.
    least_variance: Share = 0.04  # Keeps some exploration where the value is 0 or 100.
    caution: Weight = 1.0  # In the choice of a move, the times that its bonus is taken off.
    batch_growth: Share = 0.125  # A batch's visits, at most, as a share of the root's.
    batch_reach: Share = (
        0.5  # A move's visits in one batch, at most, as a share of those it has had.
    )
    handfuls: Annotated[int, Interval(ge=1, le=1024)] = 2  # The parts in which visits are dealt.
    joint_moves: Annotated[int, Interval(ge=4, le=2**14)] = 2048  # Beyond this, a node samples.
    regret_rounds: Annotated[int, Interval(ge=1, le=1000)] = 2  # For each update of a node.
    rare_move: Share = 0.1  # A mix drops moves below this share of its likeliest's probability.

    # Playouts.
    playouts: Annotated[int, Interval(ge=1, le=1024)] = 8  # For each leaf, on a circuit.
    decisive_playouts: Weight = 0.5  # `auto` plays this share of that if they see a step ahead.
    playout_steps: Annotated[int, Interval(ge=0, le=10**6)] | None = None  # Then it is cut off.
    lone_playout: Weight = 2.5  # The exploration is so many times more with one playout a leaf.
    history_weight: Share = (
        0.75  # In Python, the weight of a move's record against a leaf's own value.
    )
    long_playout: Count = 2000  # `auto` cuts short those that hold so many facts and moves,
    playout_gates: Count = 2 * 10**6  # and on a circuit starts with none if they run so many gates.

    # The tree, where `auto`'s network values the leaves.
    network_exploration: Weight = 45.0
    network_minimax: Share = 0.55
    network_thrift: Weight = 5.0
    usual_lead: Weight = 10.0  # Where the best move leads the mean by less, the search narrows,
    least_scale: Share = 0.45  # but its exploration not below this share.
    network_batch: Annotated[int, Interval(ge=1, le=2**14)] = 3000  # Leaves that it values at once.
    traced_gates: Count = 30_000  # The most in which it looks for threats.
    sound_threats: Share = 0.7  # It looks if this share of the wins that it sees are real.

    # The time for learning.
    start_share: Share = 0.9  # Of the start clock.
    first_share: Share = 0.35  # Of a move, while the network is young,
    later_share: Share = 0.2  # and afterwards.
    youth_effort: Count = 5_000_000  # The effort of self-play that ends its youth.
    least_effort: Count = 200_000  # With less for a move, nothing is learnt.
    # Playouts are dropped if their share of a value is below this for each doubling of its cost.
    network_trust: Weight = 0.12

    # Self-play.
    selfplay_games: Annotated[int, Interval(ge=1, le=1000)] = 128  # Side by side.
    selfplay_steps: Annotated[int, Interval(ge=1, le=10**6)] = 400  # Then a game is cut off.
    random_moves: Share = 0.05
    selfplay_noise: Weight = (
        0.4  # Added at random to a move's value, in the best move's usual lead.
    )
    td_horizon: Weight = 0.15  # TD(λ) looks ahead this share of a game: 1 / (1 - λ) steps.
    kept_examples: Annotated[int, Interval(ge=1024, le=2**24)] = (
        2**17
    )  # The latest, which are kept.
    replays: Annotated[float, Interval(ge=0, le=100)] = 2.0  # Times that each is trained on.

    # Training.
    minibatch: Annotated[int, Interval(ge=1, le=1024)] = 256
    learning_rate: Share = 0.01  # The size of a step for the inputs' weights,
    output_rate: Share = 0.012  # and for the outputs'.
    kind_rate: Weight = 0.6  # A kind's steps, against a single feature's.
    slowing: Annotated[int, Interval(ge=1)] = 500  # Steps after which they shrink as 1 / √steps.
    averaging: Share = 0.15  # The network in use is a mean over this share of its training so far.
    rare_feature: Weight = 0.3  # A feature that is rarer than this takes smaller steps.
    first_weights: Share = 0.02  # The spread of the inputs' weights before training.

    # Where playouts are slow, and so there are few games to learn from.
    candidates: Annotated[int, Interval(ge=1, le=8)] = 3  # The moves whose replies self-play sees.
    detail: Weight = 250.0  # A kind takes full steps only if it has 1 in so many features.
    first_mobility: Weight = 0.3  # The network's liking for a usual number of moves, at first.
