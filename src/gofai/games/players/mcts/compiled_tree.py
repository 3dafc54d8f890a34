"""The tree of MCTS on a circuit. It drives the kernels, a batch at a time."""

import math
import random
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cached_property

import numpy as np

from gofai.games.circuit.choice import SEED_BYTES
from gofai.games.circuit.compiling import Table
from gofai.games.circuit.engine import Circuit
from gofai.games.circuit.lanes import LANES
from gofai.games.circuit.layout import GOAL_BOUNDS, SCORES
from gofai.games.circuit.machine import facts_of, table
from gofai.games.game import Game
from gofai.games.players.mcts.evaluator import SLICE, Evaluator
from gofai.games.players.mcts.kernels.descent import backpropagate, select
from gofai.games.players.mcts.kernels.expansion import add_root, expand
from gofai.games.players.mcts.kernels.network import Network, new_network
from gofai.games.players.mcts.kernels.store import JOINT, MAX_JOINT, Store, begin_batch, new_store
from gofai.games.players.mcts.method import PLAYOUTS, Method
from gofai.games.players.mcts.tactics.gates import can_be_traced
from gofai.games.players.mcts.tactics.playouts import count_wins
from gofai.games.players.player import WIN, Budget, Meter, MoveValue
from gofai.games.walk import is_end, legal_moves
from gofai.logic.terms import Term

PASSES = 4  # Times that a batch without playouts fills the lanes of each thread.
MOST_LEAVES = 256  # Of a batch, for each thread.


class CompiledTree:
    """It has the methods of `Tree`, but holds no player, so it is freed as soon as that is."""

    revise: Callable[[Store, Table], None] | None = None
    """May change the values of a batch's new edges, before they are passed up."""

    def __init__(
        self,
        game: Game,
        role: int,
        rng: random.Random,
        method: Method,
        *,
        megabytes: float,
        threads: int = 1,
        network: Network | None = None,
    ) -> None:
        assert isinstance(game, Circuit)
        self.game, self.role, self.rng, self.method = game, role, rng, method
        chance = game.description.chance
        self.chance = -1 if chance is None else game.roles.index(chance)
        facts, moves = len(game.blueprint.facts), sum(map(len, game.blueprint.moves))
        scores, bounds = table(game.code, SCORES).view(np.int32), table(game.code, GOAL_BOUNDS)
        best = [min(WIN, own.max(initial=0)) for own in np.split(scores, bounds[1:-1])]
        self.width, self.length = measure_game(game, rng)
        self.store = new_store(facts, moves, best, max(1, 0.8 * self.width), megabytes)
        self.header = header = self.store.header[0]
        header["player"], header["chance"] = role, self.chance
        header["random"] = rng.getrandbits(64)
        self.network = network or new_network(facts + moves, len(best), rng.getrandbits(32))
        seeds = [rng.randbytes(SEED_BYTES) for _ in range(threads)]
        self.evaluators = [Evaluator(game, self.store, self.network, seed) for seed in seeds]
        self.evaluator = self.evaluators[0]

    @cached_property
    def pool(self) -> ThreadPoolExecutor:
        """Its threads end when the tree is dropped."""
        return ThreadPoolExecutor(len(self.evaluators) - 1)

    @property
    def root(self) -> int:
        return int(self.header["root"] % self.header["node_ring"])

    @property
    def solved(self) -> bool:
        return bool(self.store.nodes[self.root]["steps"])

    @property
    def children(self) -> Table:
        """The edges that this batch has made, as pairs of a node and an edge."""
        return self.store.children[: self.header["children"]]

    def warm_up(self) -> None:
        """Call each kernel."""
        meter = Meter(Budget(seconds=0))
        self.set_root(self.game.initial, meter)
        self.search(meter)
        self.forget()

    def forget(self) -> None:
        """Move the serial numbers a whole ring on, so that every node counts as overwritten."""
        self.header["nodes"] += self.header["node_ring"]

    def has_decisive_moves(self, state: bytes) -> bool:
        """Whether the moves that `tactics` takes for wins are wins, and end many playouts."""
        if not can_be_traced(self.game):
            return False
        self.begin_at(state, shared=False)
        method = Method(decisive=True, playouts=1, playout_steps=300)
        self.evaluator.evaluate(self.children[:LANES], method, Meter(Budget(effort=0)))
        self.forget()
        tactics = self.evaluator.tactics
        return bool(count_wins(self.game.code, tactics) >= max(0.85 * tactics.claims[0], LANES / 4))

    def set_root(self, state: bytes, meter: Meter) -> None:
        """Search from this state. If it is in the tree already, all that is known of it stays."""
        self.begin_at(state, shared=True)
        self.finish_batch(meter)

    def begin_at(self, state: bytes, *, shared: bool) -> None:
        """Begin a batch with a new root. Only if it is `shared` may it be a node that exists."""
        self.state, self.unpacked = state, self.unpack(state)
        begin_batch(self.store.header)
        self.add_root(shared=shared)

    def unpack(self, state: bytes) -> tuple[Table, Table]:
        """A state's facts as bits, and its legal moves as numbers."""
        numbers = np.frombuffer(state, np.int32)
        bits = np.zeros(64 * self.store.states.shape[1], np.uint8)
        bits[facts_of(self.game.code, numbers)] = 1
        legal = numbers[numbers[1] : numbers[len(self.game.roles) + 1]]
        return np.packbits(bits, bitorder="little").view("<u8"), legal

    def add_root(self, *, shared: bool) -> None:
        facts, legal = self.unpacked
        add_root(self.game.code, self.store, facts, legal.copy(), shared)

    def search(self, meter: Meter) -> None:
        """Grow the tree by one batch, which is sized to fill the lanes."""
        method, threads = self.method, len(self.evaluators)
        filling = LANES / self.evaluator.lanes_each(method)  # The edges that fill them once.
        is_quick = method.evaluation != PLAYOUTS and PASSES * self.evaluator.step_cost < SLICE
        passes = PASSES if is_quick else 1
        children = min(threads * passes * filling, meter.allowed - meter.effort)
        most = min(max(1, int(children / self.width)), threads * MOST_LEAVES, LANES)
        begin_batch(self.store.header)
        visits = select(self.store, 1 + int(filling / self.width / 4), most, method.exploration)
        self.expand(shared=True)
        self.finish_batch(meter)
        made = len(self.children)
        # The edges that a visit makes, as a running mean.
        self.width += (max(1, made / visits) - self.width) * min(0.5, visits / 500)
        meter.effort += max(0, visits - made)  # Visits that make nothing count too.

    def expand(self, *, shared: bool) -> None:
        if len(leaves := self.store.leaves[: self.header["leaves"]]):
            expand(self.game.code, self.store, self.evaluator.work, leaves, shared)

    def finish_batch(self, meter: Meter) -> None:
        """Value the new edges, a share on each thread, and backpropagate."""
        edges = self.children
        share = math.ceil(len(edges) / len(self.evaluators))
        jobs = [
            self.pool.submit(helper.evaluate, edges[n * share :][:share], self.method, meter)
            for n, helper in enumerate(self.evaluators[1:], 1)
        ]
        try:
            self.evaluator.evaluate(edges[:share], self.method, meter)
        finally:
            wait(jobs)
        for job in jobs:
            job.result()
        if self.revise:
            self.revise(self.store, edges[:, 1])
        backpropagate(self.store, self.method.minimax_weight)
        meter.effort += len(edges)

    def value_of(self, role: int) -> float:
        return round(float(self.store.node_values[self.root, role]), 4)

    def values(self, role: int) -> dict[Term, MoveValue]:
        """What each move at the root is worth to the tree's role, or to any if none is sampled.

        Against the others' moves, that is the mean for chance, the worst case at a solved root,
        and else the mean by visits.
        """
        store, node = self.store, self.store.nodes[self.root]
        first, widths = node["first"] % self.header["edge_ring"], store.widths[self.root]
        edges = slice(first, first + node["size"])

        def by_move(row: Table) -> Table:
            """A row for each of the role's moves, and a column for each reply."""
            return np.moveaxis(row.reshape(widths), role, 0).reshape(widths[role], -1)

        values = by_move(store.edge_values[edges, role])
        steps, visits = by_move(store.edges["steps"][edges]), by_move(store.edges["visits"][edges])
        proven = steps.all(axis=1) & ~node["sampled"]
        if self.solved and widths[role] == 1:
            means, proven = store.node_values[self.root, role, None], np.array([True])
        elif self.chance >= 0 and widths[self.chance] == values.shape[1]:
            means = values.mean(axis=1)
        elif self.solved and node["role"] == JOINT:
            means = values.min(axis=1)
        else:
            means = np.average(values, axis=1, weights=visits.sum(axis=0) + 1 / values.shape[1])
            proven &= values.min(axis=1) == values.max(axis=1)
        # An estimate can pass the best goal, if only by rounding. It must not outbid a proven win.
        means = np.where(proven, means, np.minimum(means, store.best_goals[role]))
        rows = (row.tolist() for row in (means, visits.sum(axis=1), proven, steps.max(axis=1)))
        legal = self.game.legal(self.state, self.game.roles[role])
        return {
            move: MoveValue(round(value, 4), int(tries) + 1, sure, length if sure else None)
            for move, value, tries, sure, length in zip(legal, *rows, strict=True)
        }


def measure_game(game: Circuit, rng: random.Random) -> tuple[float, int]:
    """The mean number of joint moves in a random game, and its length up to 100 steps."""
    widths, state = [1], game.initial
    while len(widths) < 100 and not is_end(game, state):
        legal = legal_moves(game, state)
        widths.append(min(math.prod(map(len, legal)), MAX_JOINT))
        state = game.next(state, [rng.choice(moves) for moves in legal])
    return sum(widths) / len(widths), len(widths)
