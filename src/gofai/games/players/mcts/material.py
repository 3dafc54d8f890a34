"""An evaluation by material, for games such as chess, whose playouts are slow and say little.

A few thousand results cannot tell what a knight is worth, but every step of a game tells how many
moves each side has. So play random games, count the facts of each kind, such as
`(cell ? ? white knight)`, and fit weights to those counts by least squares, to predict the lead in
mobility over the rest of the game. The results then only check that such a lead is good.

The roles are taken to be two teams: the first, third and so on against the others. Chance is in
neither.
"""

import random
from collections.abc import Iterator
from itertools import combinations
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from gofai.games.circuit.engine import Circuit
from gofai.games.circuit.lanes import LANES
from gofai.games.circuit.layout import bounds
from gofai.games.circuit.stepping import Stepper, Words, bits
from gofai.games.players.mcts.evaluators.network import sides_of
from gofai.games.players.mcts.evaluators.survey import group_by_kind, survey
from gofai.games.players.mcts.params import Params

Numbers: TypeAlias = NDArray[np.floating]


class Material:
    """Learns what each kind of piece is worth, by least squares on batches of random games."""

    def __init__(self, game: Circuit, params: Params, rng: random.Random) -> None:
        self.game, self.params, self.rng = game, params, rng
        kinds = group_by_kind([("true", fact) for fact in game.blueprint.facts], kept=3)
        self.kinds = sorted(kinds, key=len, reverse=True)[: params.material_kinds]
        self.stepper, self.teams = Stepper(game.tables), sides_of(game)
        self.samples = 0
        self.covariance = np.zeros((len(self.kinds), len(self.kinds)))  # Of counts with counts,
        self.with_mobility = np.zeros(len(self.kinds))  # with the later lead in mobility,
        self.with_results = np.zeros(len(self.kinds))  # and with the results.
        movers = self.teams.repeat([len(own) for own in game.blueprint.moves])
        self.mobility = params.mobility_weight * movers / survey(game).width
        # For the first team: the weight of each fact, and then of each move that is legal.
        self.weights: Numbers | None = np.append(np.zeros(game.tables.facts), self.mobility)

    def fit(self) -> Iterator[int]:
        """Update `weights` after each batch of games, and yield the effort on the way.

        Give up, and leave them None, if material hardly affects mobility, if the goals show other
        teams, or if weights that are fitted to the results predict new results much better.
        """
        params, width, tests = self.params, survey(self.game).width, []
        for _ in range(params.material_batches):
            by_results = self.solve(self.with_results)
            totals = np.zeros((len(self.kinds), LANES), np.float32)
            yield from self.play(totals)
            goals, by_mobility = self.goals(), self.solve(self.with_mobility)
            results = goals.sum(0)
            self.with_results += totals @ results
            tests.append([correlation(w @ totals, results) for w in (by_mobility, by_results)])
            own, rival = np.mean(tests, axis=0)
            deviation = np.sqrt(by_mobility @ self.covariance @ by_mobility / max(self.samples, 1))
            if (
                deviation <= params.least_spread * width
                or rival > abs(own) + params.rival_margin
                or any(correlation(*pair) < -params.wrong_teams for pair in combinations(goals, 2))
            ):
                self.weights = None
                return
            facts = np.zeros(len(self.game.blueprint.facts), np.float32)
            for kind, weight in zip(self.kinds, by_mobility, strict=True):
                facts[kind] += params.material_weight * weight / deviation
            sign = -1 if own < -params.losing_correlation else 1
            self.weights = sign * np.append(facts, self.mobility)

    def play(self, totals: Numbers) -> Iterator[int]:
        """Play random games, add their piece counts to `totals`, and yield how many moved per step.

        `trace` is a moving average of a game's counts so far. It credits each lead in mobility to
        all the states that came before it.
        """
        stepper, params, stride = self.stepper, self.params, self.params.material_stride
        start = set(self.game.facts(self.game.initial))
        stepper.facts[:] = 0
        stepper.facts[[fact in start for fact in self.game.blueprint.facts]] = ~np.uint64(0)
        trace, memory = np.zeros_like(totals), max(1, params.material_horizon / stride)
        for step in range(params.selfplay_steps):
            if step % stride == 0:
                legal = stepper.run(self.game.tables.legal)
                playing, facts = 1 - bits(legal[-1]), bits(stepper.facts)
                counts = np.array([facts[kind].sum(0, np.int32) for kind in self.kinds])
                counts = centred(counts.reshape(-1, LANES), playing)
                totals += counts
                trace += (counts - trace) / memory
                self.samples += int(playing.sum())
                self.covariance += counts @ counts.T
                self.with_mobility += trace @ centred(self.lead_in_mobility(legal), playing)
            if not (moved := stepper.move_at_random(self.rng)[1]):
                return
            yield moved

    def lead_in_mobility(self, legal: Words) -> NDArray[np.int64]:
        """Count in each game the first team's legal moves, less the other team's."""
        by_role = np.split(legal, bounds(self.game.blueprint.moves))[1:-1]
        moves = [bits(own[own.any(1)]).sum(0, np.int32) for own in by_role]
        return np.asarray(self.teams @ moves)

    def goals(self) -> Numbers:
        """Return each role's centred goal at the end of each game, negated for the other team."""
        code, sizes = self.game.tables, [len(own) for own in self.game.blueprint.goals]
        worth = np.diag(self.teams).repeat(sizes, axis=1) * np.asarray(code.scores)
        return centred(worth @ bits(self.stepper.run(code.goal)[:-1]), np.ones(LANES, np.uint8))

    def solve(self, covariances: Numbers) -> Numbers:
        """Fit a weight to each kind of fact by ridge regression, which keeps rare kinds near 0."""
        ridge = self.params.material_ridge * np.eye(len(self.kinds))
        return np.linalg.solve(self.covariance + ridge, covariances)


def centred(values: NDArray[np.integer], playing: NDArray[np.uint8]) -> Numbers:
    """Subtract the mean of the games that are still playing, and set the others to 0.

    What all games share at one step, such as whose turn it is, then counts for nothing.
    """
    numbers = values.astype(np.float32) * playing
    numbers -= numbers.sum(-1, keepdims=True) / max(1, int(playing.sum()))
    return numbers * playing


def correlation(guesses: Numbers, results: Numbers) -> float:
    """Compute the correlation of two centred series, or 0 if either is constant."""
    return float(guesses @ results / (np.linalg.norm(guesses) * np.linalg.norm(results) + 1e-9))
