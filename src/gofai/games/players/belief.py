"""Playing without seeing the state: keep the states that fit, and decide by determinization."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from math import isinf, prod

from gofai.games.game import Game, State
from gofai.games.players.player import Budget, Decision, Meter, MoveValue, Player
from gofai.games.walk import legal_moves
from gofai.logic.terms import Term

MAX_SUCCESSORS = 5000  # Beyond this many on one step, a belief is a sample.
MAX_WORLDS = 12  # The states that a player thinks about.


class Belief:
    """The probability of each state, supposing that the other roles move at random."""

    def __init__(self, game: Game, role: Term, rng: random.Random) -> None:
        self.game, self.role, self.rng = game, role, rng
        self.weights: dict[State, float] = {game.initial: 1.0}

    def update(self, move: Term, percepts: Iterable[Term]) -> None:
        """Advance the belief state one step, given only the role's own move and its percepts."""
        seen = set(percepts)
        fitting: dict[State, float] = defaultdict(float)
        possible: dict[State, float] = defaultdict(float)
        for state, moves, weight in self.steps(move):
            fits = set(self.game.sees(state, moves, self.role)) == seen
            if fits or not fitting:
                (fitting if fits else possible)[self.game.next(state, moves)] += weight
        # A sample can lose the true state. Then a wrong belief is more use than none.
        weights = fitting or possible or self.weights
        total = sum(weights.values())
        self.weights = {state: weight / total for state, weight in weights.items()}

    def steps(self, move: Term) -> Iterator[tuple[State, Sequence[Term], float]]:
        """Yield each state and joint move that may have happened, with its probability."""
        options, index = {}, self.game.roles.index(self.role)
        for state in self.weights:
            legal = list(legal_moves(self.game, state))
            if move in legal[index] and all(legal) and not self.game.is_terminal(state):
                legal[index] = [move]
                options[state] = legal
        if sum(prod(map(len, legal)) for legal in options.values()) <= MAX_SUCCESSORS:
            for state, legal in options.items():
                for moves in product(*legal):
                    yield state, moves, self.weights[state] / prod(map(len, legal))
        else:
            weights = [self.weights[state] for state in options]
            for state in self.rng.choices(list(options), weights, k=MAX_SUCCESSORS):
                yield state, [self.rng.choice(moves) for moves in options[state]], 1.0

    def likeliest(self) -> dict[State, float]:
        """List the most probable states in which the game goes on. Ties fall at random."""
        going = [state for state in self.weights if not self.game.is_terminal(state)]
        self.rng.shuffle(going)
        going.sort(key=self.weights.__getitem__, reverse=True)
        return {state: self.weights[state] for state in going[:MAX_WORLDS]}


def decide_unseen(player: Player, worlds: dict[State, float], budget: Budget) -> Decision:
    """Think in each state as if it were the true one, and average the values: determinization."""
    meter, decisions = Meter(budget), []
    for done, (state, weight) in enumerate(worlds.items()):
        seconds = meter.limit.remaining / (len(worlds) - done)
        effort = budget.effort and max(1, budget.effort // len(worlds))
        share = replace(budget, seconds=None if isinf(seconds) else seconds, effort=effort)
        decisions.append((player.choose(state, share), weight))
    values = {}
    for move in player.game.legal(next(iter(worlds)), player.role):
        if found := [(d.values[move], weight) for d, weight in decisions if move in d.values]:
            mean = sum(v.value * weight for v, weight in found) / sum(w for _, w in found)
            values[move] = MoveValue(mean, sum(v.visits for v, _ in found))
    best = max(values, key=lambda move: values[move].value, default=decisions[0][0].move)
    return Decision(best, values, sum(decision.effort for decision, _ in decisions))
