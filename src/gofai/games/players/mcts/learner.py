"""`Learner`: it learns an evaluation, by material or by self-play, and tests how good it is."""

import random
from math import inf, log2
from threading import Event
from typing import Any

import numpy as np

from gofai.compiling import Kernel
from gofai.games.circuit.engine import Circuit
from gofai.games.circuit.lanes import LANES
from gofai.games.circuit.machine import Program
from gofai.games.circuit.stepping import move_at_random, outputs_of
from gofai.games.game import State
from gofai.games.players.mcts.evaluators import Tuning
from gofai.games.players.mcts.evaluators.network import NetworkEvaluator, make_linear, new_network
from gofai.games.players.mcts.evaluators.playouts import PlayoutEvaluator
from gofai.games.players.mcts.evaluators.survey import survey
from gofai.games.players.mcts.evaluators.threats import traced_programs
from gofai.games.players.mcts.evaluators.training import train
from gofai.games.players.mcts.material import Material
from gofai.games.players.mcts.params import Params
from gofai.games.players.mcts.selfplay import SelfPlay, list_all_children, step_games
from gofai.games.players.mcts.tree.search import Tree
from gofai.games.players.player import Budget, Meter


class Learner:
    """Trains the network of some evaluators, and sets how far they rely on playouts instead.

    It can be stopped at any step, and goes on from there when there is time again.
    """

    def __init__(self, game: Circuit, role: int, params: Params, rng: random.Random) -> None:
        self.params, traced = params, sound_threats(game, params)
        seeds = [rng.getrandbits(64) for _ in range(params.threads)]
        playouts = [PlayoutEvaluator(game, role, params, seed, traced) for seed in seeds]
        self.net = net = new_network(game, params, rng.getrandbits(32))
        self.evaluators = [NetworkEvaluator(own, params, net) for own in playouts]
        self.self_plays = [
            SelfPlay(NetworkEvaluator(own, params, net), params, rng) for own in playouts
        ]
        self.effort = self.tested_at = 0  # Of self-play: in all, and before the last test.
        self.is_done = False
        self.start: State | None = None  # Where the latest self-play games began.
        first = playouts[0]
        gates = first.step_cost * first.length
        without_playouts = self.evaluators[0].step_cost + params.tree_gates
        slowdown = 1 + first.playouts * gates / 2 / without_playouts
        self.least_share = params.network_trust * log2(slowdown)
        self.material = Material(game, params, rng) if gates >= params.playout_gates else None
        self.fitting = self.material and self.material.fit()
        self.use_material()

    def use_material(self) -> None:
        """Value the leaves by the weights of material if there are any, and else by playouts."""
        params, weights = self.params, self.material.weights if self.material else None
        self.blend(float(weights is None))
        if weights is None:
            np.asarray(self.net.weights)[:] = self.net.latest
            return
        make_linear(self.net, weights)
        for evaluator in self.evaluators:
            evaluator.tuning = Tuning(
                params.material_exploration, params.material_minimax, params.material_proof_bias
            )

    @property
    def nearness(self) -> float:
        """How near the end of the game is, from 0 to 1, by the length of the self-play games."""
        return min(1.0, self.params.endgame_steps / self.self_plays[0].games.length)

    def blend(self, share: float) -> None:
        """Give playouts this share of each value, in every evaluator."""
        for evaluator in self.evaluators:
            evaluator.blend(share, self.nearness)

    def compile(self) -> None:
        """Compile or load the kernels that learning needs."""
        own: list[Kernel[Any, Any]] = [list_all_children, step_games, train]
        if self.material:
            own += outputs_of, move_at_random
        for used in own:
            used.prepare()

    def learn(self, tree: Tree, state: State, meter: Meter, share: float) -> None:
        """Train for a share of the budget. Test the network each time that its training doubles.

        A test sets how playouts and the network are mixed. The search tree is then cleared,
        unless playouts have some weight in both the old mix and the new one.
        """
        if self.fitting:
            self.fit_material(tree, meter.part(share))
        if self.fitting or self.is_done:
            return
        if state != self.start and self.effort > self.params.early_effort:
            self.focus()
        self.start = state
        self.self_play(tree, state, meter.part(share))
        self.blend(self.evaluators[0].share)
        tree.retune()
        if self.effort < 2 * self.tested_at or (needed := self.share_of_playouts(meter)) is None:
            return
        before, self.tested_at = self.evaluators[0].share, self.effort
        # Near the end playouts predict well, but a faster search gains more.
        enough = self.params.most_trust + self.nearness * (1 - self.params.most_trust)
        self.is_done = self.effort > self.params.early_effort and needed > enough
        self.blend(needed if needed >= min(self.least_share, enough) else 0.0)
        tree.retune()
        if not (before and self.evaluators[0].share):
            tree.forget()

    def focus(self) -> None:
        """Let the network adapt quickly to the positions that can follow from a new state.

        A small network cannot fit every position, so it gains by forgetting those left behind.
        """
        self.net.steps = min(self.net.steps, self.params.focus_steps)
        for own in self.self_plays:
            own.focus(self.params)

    def fit_material(self, tree: Tree, meter: Meter) -> None:
        """Go on fitting the pieces' values. Success ends learning, and failure starts self-play."""
        assert self.material
        before = self.material.weights
        try:
            for effort in self.fitting or ():
                meter.effort += effort
                if meter.spent:
                    break
            else:
                self.fitting, self.is_done = None, self.material.weights is not None
        except BaseException:  # Such as Ctrl-C. It ends the generator, which would look finished.
            self.fitting = self.material.fit()
            raise
        finally:
            if self.material.weights is not before:
                self.use_material()
                tree.retune()
                tree.forget()

    def self_play(self, tree: Tree, state: State, meter: Meter) -> None:
        """Run self-play on each thread, sharing the network with no lock.

        With a limit of effort only one thread plays, so that the result repeats.
        """
        (first, *helpers), done = self.self_plays, Event()
        meters = [Meter(Budget(stop=done.is_set)) for _ in helpers if meter.limit.effort == inf]
        pairs = zip(helpers, meters, strict=False)
        jobs = [tree.pool.submit(helper.run, state, own) for helper, own in pairs]
        try:
            first.run(state, meter)
        finally:
            done.set()
            for job in jobs:
                job.result()
        meter.effort += sum(own.effort for own in meters)
        self.effort += meter.effort
        first.evaluator.warn_of_bad_goals()

    def share_of_playouts(self, meter: Meter) -> float | None:
        """Fit playouts' weight in the blend to recent results, by least squares. None if too few.

        The network gave its values before it was trained on those games.
        """
        own = self.self_plays[0]
        games, size, playouts = own.games, len(own.games.states), own.evaluator.playouts
        recent = np.arange(max(games.count - size, games.count // 2), games.count) % size
        ended = recent[np.asarray(games.results)[recent, 0] >= 0]
        if len(ended) < LANES:
            return None
        drawn = own.rng.permutation(ended)[: len(playouts.batch.keys)]
        states, moves, values, results = (
            np.asarray(array)[drawn]
            for array in (games.states, games.moves, games.values, games.results)
        )
        half = meter.part(0.5)  # The rest is for the search.
        played = playouts.values_after(states, np.arange(len(drawn)), moves, half)
        if half.late:  # Unless they were interrupted, playouts are too slow for this clock.
            return None if meter.late else 0.0
        *guesses, results = ((own - own.mean(axis=0)).ravel() for own in (values, played, results))
        weights = np.linalg.lstsq(np.transpose(guesses), results, rcond=None)[0].clip(0)
        parts = weights * np.std(guesses, axis=1)  # How much of the prediction each gives.
        return float(parts[1] / parts.sum()) if parts.any() else None


def sound_threats(game: Circuit, params: Params) -> tuple[Program, Program] | None:
    """Return the programs that detect a win in one, or None if they are of no use.

    They gain little in long playouts, or where the end comes at a fixed step. They are tested near
    the ends of random games, and dropped if too few of the wins that they claim are real.
    """
    found, key = survey(game), (params.traced_gates, params.sound_threats)
    is_long = found.step_cost * found.length > params.decisive_gates
    if is_long or found.length_deviation < params.sudden_ends * found.length:
        return None
    if key not in found.traced:
        if traced := traced_programs(game.tables, params.traced_gates):
            playouts = PlayoutEvaluator(game, 0, params, 0, traced)
            evaluator = NetworkEvaluator(playouts, params, new_network(game, params, 0))
            for state in found.endings:
                evaluator.put_root(state)
                list_all_children(evaluator.batch, evaluator.most_moves, 0)
                evaluator.evaluate(Meter(Budget()))
            least = max(params.sound_threats * evaluator.threats.claims, len(found.endings) / 2, 1)
            traced = traced if evaluator.threats.wins >= least else None
        found.traced[key] = traced
    return found.traced[key]
