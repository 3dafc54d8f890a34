"""The tree of MCTS for roles that take turns on a circuit. It answers just as `Tree` does."""

import random

import numpy as np

from gofai.games.circuit.choice import SEED_BYTES
from gofai.games.circuit.compiling import Table
from gofai.games.circuit.engine import Circuit
from gofai.games.circuit.machine import facts_of
from gofai.games.circuit.playouts import play
from gofai.games.players.mcts.history import CARRIED
from gofai.games.players.mcts.nodes import EXPLORATION
from gofai.games.players.mcts.tree import NotATurnError
from gofai.games.players.mcts.tree_arrays import NODES, QUEUE, find, fullness, new_arrays
from gofai.games.players.mcts.tree_kernels import NOT_A_TURN, gather, settle
from gofai.games.players.player import PLAYOUT_STEPS, Meter, MoveValue, Player


class CompiledTree:
    def __init__(self, player: Player, batch: int) -> None:
        assert isinstance(player.game, Circuit)
        self.player, self.code = player, player.game.code
        self.chance = -1 if player.chance is None else player.chance
        self.arrays = new_arrays(player.game.blueprint, batch)

    @property
    def fullness(self) -> float:
        return fullness(self.arrays)

    @property
    def solved(self) -> bool:
        root = self.arrays.nodes[self.root]
        return bool(root["proven"] and root["last"])

    def plant(self, state: bytes) -> None:
        tree = self.arrays
        tree.trials.clip(max=CARRIED, out=tree.trials)
        self.start = np.frombuffer(state, np.int32)[:-1].copy()  # Without the engine's stamp.
        self.root = find(tree.nodes, tree.slots, tree.used, facts_of(self.code, self.start))

    def search(self, batch: int, playouts: int, meter: Meter) -> None:
        tree, old = self.arrays, int(self.arrays.used[NODES])
        descents = gather(self.code, tree, self.root, self.start, self.chance, batch, EXPLORATION)
        if descents == NOT_A_TURN:
            raise NotATurnError
        if fresh := int(tree.used[NODES]) - old:
            tree.values[old : old + fresh] = self.estimate(fresh, max(1, playouts // fresh))
        settle(tree, old)
        meter.effort += max(fresh, descents)

    def estimate(self, states: int, count: int) -> Table:
        """`Player.estimate`, for the states in the queue."""
        tree = self.arrays
        totals = np.zeros((states, tree.values.shape[1]), np.int64)
        noise = random.Random(self.player.rng.getrandbits(32)).randbytes(SEED_BYTES)
        play(
            self.code, tree.queue[: tree.used[QUEUE]].tobytes(), count, PLAYOUT_STEPS, noise, totals
        )
        return totals / count

    def values(self) -> list[MoveValue]:
        tree, found = self.arrays, []
        root = tree.nodes[self.root]
        for child, _, visits in tree.edges[root["first"] : root["last"]].tolist():
            value, node = float(tree.values[child, self.player.index]), tree.nodes[child]
            steps = int(node["steps"]) + 1 if node["proven"] else None
            found.append(MoveValue(value, visits, steps is not None, steps))
        return found
