"""The tree of MCTS on a circuit. It drives the kernels, a batch at a time."""

import math
import random
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, partial

import numpy as np

from gofai.games.circuit.choice import SEED_BYTES
from gofai.games.circuit.compiling import Table
from gofai.games.circuit.engine import Circuit
from gofai.games.circuit.lanes import LANES
from gofai.games.circuit.layout import GOAL_BOUNDS, INSTRUCTIONS, LEGAL, NEXT, SCORES
from gofai.games.circuit.machine import facts_of, table
from gofai.games.players.mcts.kernels.descent import backpropagate, select
from gofai.games.players.mcts.kernels.expansion import appraise, expand, plant, simulate
from gofai.games.players.mcts.kernels.network import Network, new_network
from gofai.games.players.mcts.kernels.sheets import Workspace, new_workspace
from gofai.games.players.mcts.kernels.store import JOINT, MAX_JOINT, begin_batch, new_store
from gofai.games.players.mcts.method import Method
from gofai.games.players.player import WIN, Meter, MoveValue, Player
from gofai.games.walk import is_end, legal_moves
from gofai.logic.terms import Term

SLICE = 1_000_000  # Instructions between looks at the clock: some milliseconds.
PASSES = 4  # Times that a batch fills the lanes of each thread.
MOST_LEAVES = 256  # Of a batch, for each thread.


class CompiledTree:
    """It answers as `Tree` does."""

    revise: Callable[[Table], None] | None = None
    """May change the values of a batch's new edges, before they are passed up."""

    def __init__(
        self,
        player: Player,
        method: Method,
        megabytes: float,
        threads: int = 1,
        *,
        network: Network | None = None,
    ) -> None:
        assert isinstance(player.game, Circuit)
        self.player, self.method, self.game, self.code = (
            player,
            method,
            player.game,
            player.game.code,
        )
        facts, moves = len(self.game.blueprint.facts), sum(map(len, self.game.blueprint.moves))
        scores, bounds = table(self.code, SCORES).view(np.int32), table(self.code, GOAL_BOUNDS)
        best = [min(WIN, own.max(initial=0)) for own in np.split(scores, bounds[1:-1])]
        self.width = usual_width(self.game, player.rng)
        self.store = new_store(facts, moves, best, max(1, 0.8 * self.width), megabytes)
        self.marks = self.store.marks[0]
        self.marks["noise"], self.marks["player"] = player.rng.getrandbits(64), player.index
        self.marks["chance"] = -1 if player.chance is None else player.chance
        self.network = network or new_network(facts + moves, len(best), player.rng.getrandbits(32))
        seeds = [player.rng.randbytes(SEED_BYTES) for _ in range(threads)]
        self.workspaces = [new_workspace(self.code, seed) for seed in seeds]
        self.step_cost = sum(len(table(self.code, p + INSTRUCTIONS)) // 4 for p in (NEXT, LEGAL))
        self.step_cost += 2 * facts + moves

    @cached_property
    def pool(self) -> ThreadPoolExecutor:
        """Its threads end when the tree is dropped."""
        return ThreadPoolExecutor(len(self.workspaces) - 1)

    @property
    def root(self) -> int:
        return int(self.marks["root"] % self.marks["node_ring"])

    @property
    def solved(self) -> bool:
        return bool(self.store.nodes[self.root]["steps"])

    def warm_up(self, state: bytes, meter: Meter) -> None:
        """Call each kernel."""
        self.plant(state, meter)
        self.search(meter)
        self.forget()

    def forget(self) -> None:
        self.marks["nodes"] += self.marks["node_ring"]

    def plant(self, state: bytes, meter: Meter) -> None:
        """Search from this state. If it is in the tree already, all that is known of it stays."""
        self.state = state
        begin_batch(self.store.marks)
        self.add_root(*self.unpack(state), shared=True)
        self.finish_batch(meter)

    def unpack(self, state: bytes) -> tuple[Table, Table]:
        """A state's facts as bits, and its legal moves as numbers."""
        numbers, roles = np.frombuffer(state, np.int32), len(self.game.roles)
        bits = np.zeros(64 * self.store.states.shape[1], np.uint8)
        bits[facts_of(self.code, numbers)] = 1
        return np.packbits(bits, bitorder="little").view("<u8"), numbers[
            numbers[1] : numbers[roles + 1]
        ]

    def add_root(self, facts: Table, legal: Table, *, shared: bool) -> None:
        plant(self.code, self.store, facts, legal.copy(), shared)

    def search(self, meter: Meter) -> None:
        """Grow the tree by one batch."""
        store, method, threads = self.store, self.method, len(self.workspaces)
        copies = self.playouts(method)
        passes = PASSES if method.trust == 1 and PASSES * self.step_cost < SLICE else 1
        children = min(threads * passes * LANES / copies, meter.allowed - meter.effort)
        most = min(max(1, int(children / self.width)), threads * MOST_LEAVES, LANES)
        begin_batch(store.marks)
        visits = select(store, 1 + int(LANES / copies / self.width / 4), most, method.exploration)
        self.expand(shared=True)
        made = self.finish_batch(meter)
        self.width += (max(1, made / visits) - self.width) * min(0.5, visits / 500)
        meter.effort += max(0, visits - made)

    def expand(self, *, shared: bool) -> None:
        if leaves := self.marks["leaves"]:
            expand(self.code, self.store, self.workspaces[0], self.store.leaves[:leaves], shared)

    def finish_batch(self, meter: Meter) -> int:
        """Value the new edges, and pass the news up. Gives their number."""
        made = int(self.marks["children"])
        share = -(-made // len(self.workspaces))
        jobs: list[Callable[[], None]] = [
            partial(self.value, work, self.store.children[start : min(start + share, made)], meter)
            for work, start in zip(self.workspaces, range(0, made, share or 1), strict=False)
        ]
        others = [self.pool.submit(job) for job in jobs[1:]]
        for job in jobs[:1]:
            job()
        for other in others:
            other.result()
        if self.revise:
            self.revise(self.store.children[:made, 1])
        backpropagate(self.store, self.method.greed)
        meter.effort += made
        return made

    def value(self, work: Workspace, edges: Table, meter: Meter) -> None:
        deque(self.valuing(work, edges, self.method, meter), maxlen=0)

    def valuing(self, work: Workspace, edges: Table, method: Method, meter: Meter) -> Iterator[int]:
        """Value some new edges, yielding an effort of 0 after each slice of the work.

        Playouts fill all the lanes, since that costs no more. Once the time is up they are cut off.
        """
        code, store, trust = self.code, self.store, method.trust
        while len(edges):
            each = self.playouts(method) if meter.clock.remaining else 1
            passes = max(math.ceil(len(edges) / LANES), round(len(edges) * each / LANES))
            size = math.ceil(len(edges) / passes)
            pairs, edges = edges[:size], edges[size:]
            copies, left, over = LANES // size if trust < 1 else 1, method.playout_steps, trust == 1
            appraise(code, store, work, pairs, copies, self.network, trust)
            yield 0
            while not over:
                in_time = meter.clock.remaining > 0 and not meter.stop()
                steps = min(left, SLICE // self.step_cost or int(in_time))
                left -= steps
                last = not (left and in_time)
                over = simulate(code, store, work, pairs, copies, steps, last, 1 - trust)
                yield 0

    def playouts(self, method: Method) -> int:
        """The lanes for each leaf: fewer where a step of the circuit is slow."""
        affordable = int(method.playouts * min(1, SLICE / self.step_cost / 64))
        return max(1, affordable) if method.trust < 1 else 1

    def value_of(self, role: int) -> float:
        return round(float(self.store.worth[self.root, role]), 4)

    def values(self, role: int) -> dict[Term, MoveValue]:
        """What each move at the root is worth to a role: the player's, if moves are sampled."""
        store, node = self.store, self.store.nodes[self.root]
        first, widths = node["first"] % self.marks["edge_ring"], store.widths[self.root]
        edges = slice(first, first + node["size"])

        def by_move(row: Table) -> Table:
            return np.moveaxis(row.reshape(widths), role, 0).reshape(widths[role], -1)

        values, steps = by_move(store.values[edges, role]), by_move(store.edges["steps"][edges])
        visits = by_move(store.edges["visits"][edges])
        proven = steps.all(axis=1) & ~node["sampled"]
        if self.solved and widths[role] == 1:
            means, proven = store.worth[self.root, role, None], np.array([True])
        elif self.player.chance is not None and widths[self.player.chance] == values.shape[1]:
            means = values.mean(axis=1)
        elif self.solved and node["role"] == JOINT:
            means = values.min(axis=1)
        else:
            means = np.average(values, axis=1, weights=visits.sum(axis=0) + 1 / values.shape[1])
            proven &= values.min(axis=1) == values.max(axis=1)
        rows = (row.tolist() for row in (means, visits.sum(axis=1), proven, steps.max(axis=1)))
        legal = self.game.legal(self.state, self.game.roles[role])
        return {
            move: MoveValue(round(value, 4), int(tries) + 1, sure, length if sure else None)
            for move, value, tries, sure, length in zip(legal, *rows, strict=True)
        }


def usual_width(game: Circuit, rng: random.Random) -> float:
    """The mean number of joint moves in the first steps of a random game."""
    widths, state = [1], game.initial
    while len(widths) < 30 and not is_end(game, state):
        legal = legal_moves(game, state)
        widths.append(min(math.prod(map(len, legal)), MAX_JOINT))
        state = game.next(state, [rng.choice(moves) for moves in legal])
    return sum(widths) / len(widths)
