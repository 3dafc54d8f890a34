"""The tree of MCTS in arrays, for roles that take turns on a circuit. It answers as `Tree` does."""

import random

import numpy as np

from gofai.games.circuit.choice import SEED_BYTES
from gofai.games.circuit.compiling import Table
from gofai.games.circuit.engine import Circuit
from gofai.games.circuit.machine import facts_of
from gofai.games.circuit.playouts import play
from gofai.games.players import forks
from gofai.games.players import tree_kernels as kernels
from gofai.games.players.player import PLAYOUT_STEPS, Meter, MoveValue, Player
from gofai.games.players.tree import MAX_DEPTH, NotATurnError
from gofai.games.players.tree_kernels import EDGES, NODES, POOL, QUEUE, TRAIL

MAX_NODES = 2**20
MAX_EDGES = 4 * MAX_NODES
MAX_POOL = 2**25  # The integers of the expanded states.


class CompiledTree:
    """Kernels check no bounds, so each array has room for one more batch beyond its limit."""

    def __init__(self, player: Player, batch: int) -> None:
        assert isinstance(player.game, Circuit)
        self.player, self.game = player, player.game
        blueprint, roles = self.game.blueprint, len(self.game.roles)
        widest = max(map(len, blueprint.moves))
        longest = roles + 4 + len(blueprint.facts) + sum(map(len, blueprint.moves))
        self.nodes = np.zeros(MAX_NODES + batch + widest + 1, kernels.NODE)
        self.edges = np.zeros(MAX_EDGES + batch * widest, kernels.EDGE)
        self.goals = np.zeros((len(self.nodes), roles))
        self.index = np.zeros(2 ** len(self.nodes).bit_length(), np.int32)
        self.pool = np.empty(MAX_POOL + batch * longest, np.int32)
        self.trail = np.empty(batch * MAX_DEPTH, np.int32)
        self.queue = np.empty((batch + widest) * longest, np.int32)
        self.used = np.array([1, 0, 0, 0, 0])

    @property
    def fullness(self) -> float:
        used = self.used.tolist()
        return float(max(used[NODES] / MAX_NODES, used[EDGES] / MAX_EDGES, used[POOL] / MAX_POOL))

    @property
    def solved(self) -> bool:
        return bool(self.nodes[self.root]["proven"] and self.nodes[self.root]["last"])

    def plant(self, state: bytes) -> None:
        self.start = np.frombuffer(state, np.int32)[:-1].copy()  # Without the engine's stamp.
        facts = facts_of(self.game.code, self.start)
        self.root = kernels.find(self.nodes, self.index, self.used, facts)

    def search(self, batch: int, playouts: int, meter: Meter) -> None:
        tree = (
            self.nodes,
            self.edges,
            self.goals,
            self.index,
            self.pool,
            self.trail,
            self.queue,
            self.used,
        )
        old, chance = (
            int(self.used[NODES]),
            -1 if self.player.chance is None else self.player.chance,
        )
        descents = kernels.gather(
            self.game.code, tree, self.root, self.start, chance, batch, forks.EXPLORATION
        )
        if descents == kernels.NOT_A_TURN:
            raise NotATurnError
        if fresh := int(self.used[NODES]) - old:
            self.goals[old : old + fresh] = self.estimate(fresh, max(1, playouts // fresh))
        kernels.update(self.nodes, self.edges, self.goals, self.trail[: self.used[TRAIL]])
        meter.effort += max(fresh, descents)

    def estimate(self, states: int, count: int) -> Table:
        """`Player.estimate`, for the states in the queue."""
        totals = np.zeros((states, len(self.game.roles)), np.int64)
        noise = random.Random(self.player.rng.getrandbits(32)).randbytes(SEED_BYTES)
        row = self.queue[: self.used[QUEUE]].tobytes()
        play(self.game.code, row, count, PLAYOUT_STEPS, noise, totals)
        return totals / count

    def values(self) -> list[MoveValue]:
        root, found = self.nodes[self.root], []
        for child, visits in self.edges[root["first"] : root["last"]].tolist():
            value, node = float(self.goals[child, self.player.index]), self.nodes[child]
            steps = int(node["steps"]) + 1 if node["proven"] else None
            found.append(MoveValue(value, visits, steps is not None, steps))
        return found
