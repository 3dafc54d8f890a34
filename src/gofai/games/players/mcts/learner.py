"""Training a tree's value network by self-play, and finding out whether it is worth using."""

from collections.abc import Generator
from dataclasses import replace
from threading import Event

from gofai.games.circuit.lanes import LANES
from gofai.games.players.mcts.compiled_tree import CompiledTree
from gofai.games.players.mcts.kernels.network import train
from gofai.games.players.mcts.kernels.selfplay import new_examples, new_games, play_on
from gofai.games.players.mcts.kernels.store import begin_batch
from gofai.games.players.mcts.method import NETWORK, Method
from gofai.games.players.mcts.trial import trial
from gofai.games.players.player import Budget, Meter

MEGABYTES = 16
MOST_GAMES = 128  # Side by side.
EXAMPLES = 2**16
REPLAYS = 3  # Times that an example is trained on, on average.
GREEDY = Method(minimax_weight=1.0, evaluation=NETWORK)
FIRST_TRIAL = 1_000_000  # The effort of self-play before it. It grows by 2.5 times for the next.
TRIAL_GAMES = 48
TRIAL_WORK = 1.5e9  # About a quarter of a second.


def small_tree(main_tree: CompiledTree) -> CompiledTree:
    """A tree for games that look one step ahead, by the same network."""
    game, role, rng = main_tree.game, main_tree.role, main_tree.rng
    return CompiledTree(game, role, rng, GREEDY, megabytes=MEGABYTES, network=main_tree.network)


class SelfPlay:
    """Games from one state, each a step further after every `step`, and training on them."""

    def __init__(self, main_tree: CompiledTree) -> None:
        self.tree = small_tree(main_tree)
        shape = self.tree.store.states.shape[1], len(self.tree.game.roles)
        self.games = new_games(int(min(MOST_GAMES, 1 + 4 * LANES / self.tree.width)), *shape)
        self.examples = new_examples(EXAMPLES, *shape)
        self.trained = 0

    def start_from(self, state: bytes, meter: Meter) -> None:
        """Start new games from this state. Those that are under way go on."""
        self.tree.begin_at(state, shared=False)
        self.tree.finish_batch(meter)

    def step(self, meter: Meter) -> None:
        tree, store = self.tree, self.tree.store
        begin_batch(store.header)
        play_on(store, self.games, self.examples)
        tree.add_root(shared=False)  # Valued by the network as it is now.
        tree.expand(shared=False)
        tree.finish_batch(meter)
        if self.trained + LANES <= REPLAYS * self.examples.count[0]:
            self.train()

    def train(self) -> None:
        tree, count = self.tree, max(1, self.examples.count[0])
        known = self.examples.states[:count], self.examples.targets[:count]
        train(tree.game.code, tree.store.header, tree.evaluator.work, tree.network, *known)
        self.trained += LANES

    def run(self, state: bytes, meter: Meter) -> None:
        self.start_from(state, meter)
        while not meter.spent:
            self.step(meter)


class Learner:
    """It can be stopped at any step, and goes on from there when there is time again."""

    def __init__(self, main_tree: CompiledTree) -> None:
        self.main_tree = main_tree
        self.self_plays = [SelfPlay(main_tree) for _ in main_tree.evaluators]
        self.trial_tree = small_tree(main_tree)
        self.effort, self.next_trial = 0, FIRST_TRIAL
        self.trial: Generator[int, None, float] | None = None
        self.score = 0.0
        """The network's share of the wins in its last trial."""
        self.scored_at = 0  # The effort of self-play before that.

    def warm_up(self, state: bytes) -> None:
        """Call each kernel."""
        first, meter = self.self_plays[0], Meter(Budget(seconds=0))
        first.start_from(state, meter)
        first.step(meter)
        first.train()
        efforts = trial(self.trial_tree, state, 1, self.main_tree.method)
        next(filter(None, efforts))  # One whole step.

    def learn(self, state: bytes, meter: Meter, *, trials: bool) -> None:
        """Play and train, until the meter is spent or a trial has given a new score."""
        if self.trial is None:
            before = meter.effort
            self.self_play(state, meter, self.next_trial - self.effort if trials else float("inf"))
            self.effort += meter.effort - before
            if not trials or self.effort < self.next_trial:
                return
            self.next_trial = self.effort * 5 // 2
            self.trial = trial(self.trial_tree, state, TRIAL_GAMES, self.incumbent())
        try:
            while not meter.spent:
                meter.effort += next(self.trial)
        except StopIteration as end:
            self.trial, self.score, self.scored_at = None, end.value, self.effort

    def incumbent(self) -> Method:
        """The tree's own method, with up to 4 times the playouts to stand for a deeper search."""
        tree, method = self.main_tree, self.main_tree.method
        affordable = TRIAL_WORK / (tree.width * tree.length**2 * tree.evaluator.cost(method))
        return replace(method, playouts=max(1, int(min(affordable, 4 * method.playouts))))

    def self_play(self, state: bytes, meter: Meter, effort: float) -> None:
        """Play and train for some effort.

        Further threads train the same network with no lock, unless the play must be repeatable.
        """
        first, done, goal = self.self_plays[0], Event(), meter.effort + effort
        helpers = self.self_plays[1:] if meter.allowed == float("inf") else []
        meters = [Meter(Budget(stop=done.is_set)) for _ in helpers]
        jobs = [
            self.main_tree.pool.submit(helper.run, state, own)
            for helper, own in zip(helpers, meters, strict=True)
        ]
        try:
            first.start_from(state, meter)
            while meter.effort < goal and not meter.spent:
                first.step(meter)
        finally:
            done.set()
            for job in jobs:
                job.result()
        meter.effort += sum(own.effort for own in meters)
