"""Giving new edges their first values, by playouts or an evaluation, 1,024 lanes at a time."""

import math
from collections.abc import Iterator
from functools import cached_property

from gofai.games.circuit.compiling import Table
from gofai.games.circuit.engine import Circuit
from gofai.games.circuit.lanes import LANES
from gofai.games.circuit.layout import INSTRUCTIONS, LEGAL, NEXT
from gofai.games.circuit.machine import table
from gofai.games.players.mcts.kernels.expansion import evaluate, simulate
from gofai.games.players.mcts.kernels.network import Network
from gofai.games.players.mcts.kernels.sheets import new_workspace
from gofai.games.players.mcts.kernels.store import Store
from gofai.games.players.mcts.method import PLAYOUTS, Method
from gofai.games.players.mcts.tactics.gates import Tactics, new_tactics
from gofai.games.players.mcts.tactics.playouts import play_decisively
from gofai.games.players.player import Meter

SLICE = 1_000_000  # Instructions between looks at the clock: some milliseconds.
DECISIVE_COST = 4  # A step of a playout with decisive moves, in random ones.


class Evaluator:
    """Each thread has its own."""

    def __init__(self, game: Circuit, store: Store, network: Network, seed: bytes) -> None:
        self.game, self.store, self.network = game, store, network
        self.work = new_workspace(game.code, seed)
        gates = sum(len(table(game.code, program + INSTRUCTIONS)) // 4 for program in (NEXT, LEGAL))
        self.step_cost = gates + 2 * len(game.blueprint.facts) + len(self.work.made)

    @cached_property
    def tactics(self) -> Tactics:
        return new_tactics(self.game)

    def cost(self, method: Method) -> int:
        """Of a step of all the lanes, in instructions."""
        return self.step_cost * (DECISIVE_COST if method.decisive else 1)

    def lanes_each(self, method: Method) -> int:
        """The lanes for one edge. It gets fewer playouts where a step is slow."""
        affordable = int(method.playouts * min(1, SLICE / self.step_cost / 64))
        return max(1, affordable) if method.evaluation == PLAYOUTS else 1

    def evaluate(self, edges: Table, method: Method, meter: Meter) -> None:
        for _ in self.evaluating(edges, method, meter):
            pass

    def evaluating(self, edges: Table, method: Method, meter: Meter) -> Iterator[int]:
        """`evaluate`, yielding after each slice of the work, with an effort of 0 for a trial.

        Playouts fill all the lanes, since that costs no more.
        """
        code, store, work = self.game.code, self.store, self.work
        while len(edges):
            each = self.lanes_each(method) if meter.clock.remaining else 1
            passes = max(math.ceil(len(edges) / LANES), round(len(edges) * each / LANES))
            size = math.ceil(len(edges) / passes)
            pairs, edges = edges[:size], edges[size:]
            copies = LANES // size if method.evaluation == PLAYOUTS else 1
            evaluate(code, store, work, pairs, copies, self.network, method.evaluation)
            yield 0
            if method.evaluation == PLAYOUTS:
                yield from self.playing_out(pairs, copies, method, meter)

    def playing_out(self, pairs: Table, copies: int, method: Method, meter: Meter) -> Iterator[int]:
        """Once the time is up, the playouts get one more slice and are then cut off."""
        code, left, over = self.game.code, method.playout_steps, False
        while not over:
            in_time = not meter.late
            fresh = left == method.playout_steps
            steps = min(left, SLICE // self.cost(method) or int(in_time))
            left -= steps
            if method.decisive:
                play_decisively(code, self.work, self.tactics, steps, fresh)
                steps = 0  # So `simulate` only scores them.
            last = not (left and in_time)
            over = simulate(code, self.store, self.work, pairs, copies, steps, last)
            yield 0
