"""A player that runs the textbook's searches of `gofai.search.adversarial` on a game's tree.

`alphabeta` is the tuned one.
"""

import math
from collections.abc import Sequence

from gofai.errors import warn
from gofai.games.game import State
from gofai.games.lookahead import Lookahead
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
from gofai.logic.terms import Term
from gofai.search.adversarial import alpha_beta, expectiminimax, minimax


class MinimaxPlayer(Player):
    """Minimax search. A decision's `effort` is the number of states below the root.

    Without a `depth` it looks 1, 2, 4... steps ahead, until it sees every end or must move. In a
    game with chance it runs expectiminimax, which prunes nothing. A value is not proven if it rests
    on an evaluation, or on a later simultaneous step, where mixing moves could do better.
    """

    settings = ("depth", "prune", "evaluation")
    depth: Depth | None = None
    prune: bool = True

    def think(self, state: State, moves: Sequence[Term], meter: Meter) -> Decision:
        self.meter, self.evaluations, self.simultaneous_steps = meter, 0, 0
        values: dict[Term, MoveValue] = {}
        finished, cut_short = None, False
        try:
            for depth in [self.depth] if self.depth else [2**n for n in range(8)]:
                before = self.evaluations
                values, finished = self.search(state, moves, depth), depth
                if self.evaluations == before:
                    break
        except OutOfBudgetError:
            cut_short = True
        if self.depth and not values:
            warn(f"minimax had too little time or effort for depth {self.depth}, and moved blindly")
        best = max(values, key=lambda move: values[move].value, default=moves[0])
        return Decision(best, values, meter.effort, depth=finished, cut_short=cut_short)

    def search(self, state: State, moves: Sequence[Term], depth: int) -> dict[Term, MoveValue]:
        """Find the moves' values, except those that pruning shows to be no better than another."""
        lookahead = Lookahead(self.game, self.role, self.judge, self.count_step)
        prunes = self.prune and self.chance is None
        values, alpha = {}, -math.inf
        for move in moves:
            before = self.evaluations, self.simultaneous_steps
            node = lookahead.after(state, depth, move)
            if prunes:
                value = alpha_beta(node, alpha=max(alpha, LOSS), beta=WIN)
            else:
                value = minimax(node) if self.chance is None else expectiminimax(node)
            if value > alpha or not prunes:
                proven = (self.evaluations, self.simultaneous_steps) == before
                values[move] = MoveValue(value, proven=proven)
            alpha = max(alpha, value)
            if prunes and alpha >= WIN:
                break
        return values

    def judge(self, state: State, is_over: bool) -> float:
        """Value a leaf: by its goal if the game is over, and else by the evaluation."""
        self.evaluations += not is_over
        return self.scores(state)[self.index] if is_over else self.evaluate(state, self.role)

    def count_step(self, state: State) -> None:
        """Charge a state to the budget, and note whether roles move at once in it."""
        if self.meter.spent:
            raise OutOfBudgetError
        self.meter.effort += 1
        if not self.game.is_terminal(state) and len(self.game.legal(state, self.role)) > 1:
            seated = self.game.description.seated_roles
            self.simultaneous_steps += sum(len(self.game.legal(state, r)) > 1 for r in seated) > 1
