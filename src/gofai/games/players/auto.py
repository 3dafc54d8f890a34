"""The strongest player. It looks at the game, and picks its method.

- A game for one role goes to the puzzle player.
- On a circuit it searches as `mcts` does. Its playouts take wins and block them, if it can foresee
  those. If playouts are too slow, it compares mobility instead.
- There it also trains a small value network by self-play. Once that wins a trial against the
  method in use, it values the leaves.
- On the interpreter it cuts long playouts short, and evaluates.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from gofai.games.game import Game, State
from gofai.games.players.evaluation import goal_and_mobility
from gofai.games.players.mcts import MCTSPlayer
from gofai.games.players.mcts.method import BY_MOBILITY, BY_NETWORK
from gofai.games.players.mcts.tree import Tree
from gofai.games.players.player import Decision, Meter, Player
from gofai.games.players.puzzles import PuzzlePlayer
from gofai.games.walk import is_end, legal_moves
from gofai.logic.terms import Term

if TYPE_CHECKING:
    from gofai.games.players.mcts.compiled_tree import CompiledTree
    from gofai.games.players.mcts.learner import Learner

LONG_PLAYOUT = 2000  # On the interpreter: the facts and legal moves in all of a playout's states.
SLOW_PLAYOUT = 2e7  # Instructions of a circuit, in all its steps: some tenths of a second.
LEAST_EFFORT = 200_000  # With less for a move, learning would not pay within a game.
CONVINCING, HOPELESS = 0.6, 0.3  # The network's share of the wins in a trial.
YOUNG = 2_500_000  # Until this effort of self-play, only a third of HOPELESS ends learning.


class AutoPlayer(MCTSPlayer):
    solver: Player | None = None
    learner: Learner | None = None
    started = False

    def __init__(self, game: Game, role: Term, *, seed: int | None = None) -> None:
        super().__init__(game, role, seed=seed)
        if len(game.roles) == 1 and not self.has_hooks():
            kind = PuzzlePlayer.configured(megabytes=self.megabytes)
            self.solver = kind(game, role, seed=self.rng.getrandbits(64))

    def warm_up(self) -> None:
        if self.solver:
            self.solver.warm_up()
            return
        super().warm_up()
        if not is_end(self.game, self.game.initial) and (learner := self.own_learner()):
            learner.warm_up(self.game.initial)

    def think(self, state: State, moves: Sequence[Term], meter: Meter) -> Decision:
        if self.solver:
            return self.solver.think(state, moves, meter)
        self.study(state, meter, 0.6)
        return super().think(state, moves, meter)

    def ponder(self, state: State, meter: Meter) -> None:
        self.check_state(state)
        if self.solver:
            self.solver.ponder(state, meter)
        elif not is_end(self.game, state):
            self.study(state, meter, 0.6 if self.started else 0.9)
            self.search(state, meter)

    def study(self, state: State, meter: Meter, share: float) -> None:
        """Spend up to a share of the budget on learning, unless a short search solves the game.

        After the first call, a network that is no longer young gets only a quarter.
        """
        first, self.started = not self.started, True
        has_end = min(meter.allowed, meter.clock.remaining) < math.inf  # Or a share has none.
        learner = self.own_learner() if has_end and meter.allowed >= LEAST_EFFORT else None
        if learner is None:
            return
        probe = meter.part(0.03)
        probe.limit.effort = min(probe.allowed, LEAST_EFFORT)
        if self.search(state, probe).solved:
            return
        young, grown = meter.part(share), meter.part(share if first else 0.25)
        tree = learner.main_tree
        before = tree.method
        while not (part := young if learner.effort < YOUNG else grown).spent:
            least = HOPELESS if learner.scored_at >= YOUNG else HOPELESS / 3
            if learner.scored_at and learner.score < least:
                break
            learner.learn(state, part, trials=tree.method is not BY_NETWORK)
            if learner.score >= CONVINCING:
                tree.method = BY_NETWORK
        if tree.method is BY_NETWORK and (first or before is not BY_NETWORK):
            tree.forget()  # Its values are from playouts, or from a network that knew less.

    def own_learner(self) -> Learner | None:
        """None where the tree is not compiled."""
        self.tree = self.tree or self.new_tree()
        if self.learner is None and not isinstance(self.tree, Tree):
            from gofai.games.players.mcts.learner import Learner

            self.learner = Learner(self.tree)
        return self.learner

    def new_tree(self) -> Tree | CompiledTree:
        plain = self.playout_steps is None and not self.has_hooks()
        if self.game.engine == "interpreter" and plain and self.has_long_playouts():
            self.evaluation = goal_and_mobility
        tree = super().new_tree()
        start = self.game.initial
        if isinstance(tree, Tree) or is_end(self.game, start):
            return tree
        if tree.evaluator.step_cost * tree.length > SLOW_PLAYOUT:
            tree.method = BY_MOBILITY
        elif tree.has_decisive_moves(start):
            tree.method = tree.method.with_decisive_moves()
        return tree

    def has_long_playouts(self) -> bool:
        """By the work in one of them, and not by a clock, so that a seed repeats."""
        state, work = self.game.initial, 0
        while work < LONG_PLAYOUT and not is_end(self.game, state):
            legal = legal_moves(self.game, state)
            work += len(self.game.facts(state)) + sum(map(len, legal))
            state = self.game.next(state, [self.rng.choice(moves) for moves in legal])
        return work >= LONG_PLAYOUT
