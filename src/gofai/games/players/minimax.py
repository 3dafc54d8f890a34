"""Minimax as the textbook has it, with or without alpha-beta pruning. `alphabeta` is the tuned one.

The player is MAX, and all other roles together are MIN. Every role moves on every step, so MAX
picks first and MIN replies. Where roles take turns, one of the two has just a single move.
"""

import math
from collections.abc import Sequence
from contextlib import suppress
from itertools import product
from statistics import fmean

from gofai.errors import warn
from gofai.games.game import State
from gofai.games.players.player import (
    LOSS,
    WIN,
    Decision,
    Depth,
    Meter,
    MoveValue,
    OutOfBudgetError,
    Player,
)
from gofai.games.walk import is_end, legal_moves
from gofai.logic.terms import Term


class MinimaxPlayer(Player):
    """A decision's `effort` is the number of nodes below the root.

    Without a `depth` it looks 1, 2, 4... steps ahead, until it sees every end or must move.
    """

    settings = ("depth", "prune", "evaluation")
    depth: Depth | None = None
    prune: bool = True

    def max_value(self, state: State, depth: int, alpha: float, beta: float) -> float:
        if self.meter.spent:
            raise OutOfBudgetError
        self.meter.effort += 1
        if is_end(self.game, state):
            return self.scores(state)[self.index]
        if depth == 0:
            self.guessed = True
            return self.evaluate(state, self.role)
        value = -math.inf
        for move in self.game.legal(state, self.role):
            value = max(value, self.min_value(state, move, depth, max(alpha, value), beta))
            if self.prune and value >= beta:
                break
        return value

    def min_value(self, state: State, move: Term, depth: int, alpha: float, beta: float) -> float:
        choices = list(legal_moves(self.game, state))
        choices[self.index] = [move]
        if self.chance is not None and len(choices[self.chance]) > 1:
            return self.expected_value(state, choices, self.chance, depth)
        value = math.inf
        for joint in product(*choices):
            after = self.game.next(state, joint)
            value = min(value, self.max_value(after, depth - 1, alpha, min(beta, value)))
            if self.prune and value <= alpha:
                break
        return value

    def expected_value(
        self, state: State, choices: list[Sequence[Term]], chance: int, depth: int
    ) -> float:
        """Expectiminimax: MIN picks the reply with the lowest mean over the moves of chance."""
        outcomes: dict[tuple[Term, ...], list[float]] = {}
        for joint in product(*choices):
            value = self.max_value(self.game.next(state, joint), depth - 1, LOSS, WIN)
            outcomes.setdefault(joint[:chance] + joint[chance + 1 :], []).append(value)
        return min(map(fmean, outcomes.values()))

    def search(self, state: State, moves: Sequence[Term], depth: int) -> dict[Term, MoveValue]:
        """The moves' values, but for those that pruning shows to be no better than another."""
        values, alpha = {}, -math.inf
        for move in moves:
            self.guessed = False
            value = self.min_value(state, move, depth, max(alpha, LOSS), WIN)
            if value > alpha or not self.prune:
                values[move] = MoveValue(value, proven=not self.guessed)
            self.exact &= not self.guessed
            alpha = max(alpha, value)
            if self.prune and alpha >= WIN:
                break
        return values

    def think(self, state: State, moves: Sequence[Term], meter: Meter) -> Decision:
        self.meter = meter
        values: dict[Term, MoveValue] = {}
        with suppress(OutOfBudgetError):
            for depth in [self.depth] if self.depth else [2**n for n in range(8)]:
                self.exact = True
                values = self.search(state, moves, depth)
                if self.exact:
                    break
        if self.depth and not values:
            warn(f"minimax had too little time or effort for depth {self.depth}, and moved blindly")
        best = max(values, key=lambda move: values[move].value, default=moves[0])
        return Decision(best, values, meter.effort)
