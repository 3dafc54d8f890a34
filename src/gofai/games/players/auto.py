"""The strongest player. It looks at the game, and picks its method.

- A game for one role goes to the puzzle player, and one with independent parts to `by_parts`.
- On a circuit it searches as `mcts` does, and trains a small value network by self-play. That
  values the leaves, in a blend with playouts where those add enough to be worth their time. Where
  playouts are slow, it first tries an evaluation by material.
- On the interpreter it first looks two steps ahead, for a win and for a safe move. It cuts long
  playouts short, and evaluates.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING

from gofai.games.game import Game, State
from gofai.games.players.by_parts import PartsPlayer
from gofai.games.players.evaluation import goal_and_mobility, has_long_playouts
from gofai.games.players.mcts import MCTSPlayer
from gofai.games.players.mcts.evaluators import Evaluator
from gofai.games.players.player import LOSS, WIN, Decision, Meter, MoveValue, Player
from gofai.games.players.puzzles import PuzzlePlayer
from gofai.games.walk import JointMove, is_end, legal_moves
from gofai.logic.terms import Term

if TYPE_CHECKING:
    from gofai.games.players.mcts.learner import Learner


class AutoPlayer(MCTSPlayer):
    """MCTS with a learnt evaluation.

    In a puzzle, or a game that splits into independent subgames, `solver` plays instead.
    """

    settings = (*MCTSPlayer.settings, "parts")
    parts: bool = True  # Whether to search a game's independent parts separately.
    solver: Player | None = None
    has_started = False

    def __init__(self, game: Game, role: Term, *, seed: int | None = None) -> None:
        super().__init__(game, role, seed=seed)
        if len(game.roles) == 1 and not self.has_hooks():
            kind = PuzzlePlayer.configured(megabytes=self.megabytes, threads=self.threads)
            self.solver = kind(game, role, seed=self.rng.getrandbits(64))
        elif self.parts and game.engine == "circuit" and not self.has_hooks():
            self.solver = PartsPlayer.replacing(self, self.snapshot())

    def warm_up(self) -> None:
        if self.solver:
            self.solver.warm_up()
        elif self.is_compiled and not is_end(self.game, self.game.initial):
            self.tree.compile()
            self.learner.compile()
        else:
            super().warm_up()

    def think(self, state: State, moves: Sequence[Term], meter: Meter) -> Decision:
        if self.solver:
            return self.solver.think(state, moves, meter)
        if not self.is_compiled:
            return self.think_safely(state, moves, meter)
        self.learn(state, meter, self.move_time)
        return super().think(state, moves, meter)

    def ponder(self, state: State, meter: Meter) -> None:
        """Think ahead while no move is due: run the solver, or else learn and search the tree."""
        self.check_state(state)
        if self.solver:
            self.solver.ponder(state, meter)
        elif not is_end(self.game, state):
            if self.is_compiled:
                self.learn(state, meter, self.move_time if self.has_started else self.start_time)
            self.tree.search(state, meter)

    @cached_property
    def learner(self) -> Learner:
        """The object that learns this game's evaluation, by material or by self-play."""
        from gofai.games.circuit.engine import Circuit
        from gofai.games.players.mcts.learner import Learner

        assert isinstance(self.game, Circuit)
        return Learner(self.game, self.index, self.snapshot(), self.rng)

    def learn(self, state: State, meter: Meter, share: float) -> None:
        """Spend a share of the budget on learning, unless a short search settles the game."""
        self.has_started = True
        has_end = min(meter.limit.effort, meter.limit.remaining) < math.inf  # Or a share has none.
        if not has_end or meter.limit.effort < self.least_effort or self.learner.is_done:
            return
        probe = meter.limit.part(self.probe_time, max_effort=self.least_effort)
        self.tree.search(state, Meter(probe))
        if not self.tree.is_settled:
            self.learner.learn(self.tree, state, meter, share)

    def new_evaluators(self) -> Sequence[Evaluator]:
        if self.is_compiled:
            return self.learner.evaluators
        is_plain = self.playout_steps is None and not self.has_hooks()
        if is_plain and has_long_playouts(self.game, self.long_playout):
            self.evaluation = goal_and_mobility
        return super().new_evaluators()

    def think_safely(self, state: State, moves: Sequence[Term], meter: Meter) -> Decision:
        """Search in Python, but first look two steps ahead, as the tree may have no time to."""
        ahead = ShortLookahead(self, state, meter)
        if (win := ahead.winning_move()) is not None:
            return Decision(win, {win: MoveValue(WIN, 1, True, 1)}, meter.effort)
        fallback = ahead.safe_move(self.rng.sample(moves, len(moves)))
        reserve = min(0.5, ahead.slowest / (meter.limit.remaining + 1e-9))
        values = {} if meter.late else super().think(state, moves, meter.part(1 - reserve)).values
        ranked = self.ranked(dict(values)) if values else []
        # The tree has seen all the replies to a move that it has come back to.
        if ranked and (
            self.tree.is_joint or values[ranked[0]].proven or values[ranked[0]].visits > 2
        ):
            return Decision(ranked[0], values, meter.effort)
        move = ahead.safe_move(ranked) or fallback or ahead.first_not_losing([*ranked, *moves])
        return Decision(move, values, meter.effort)


class ShortLookahead:
    """Looks for a win in one step, and for moves that lose neither in one nor in two."""

    def __init__(self, player: Player, state: State, meter: Meter) -> None:
        self.game, self.role, self.index = player.game, player.role, player.index
        self.state, self.meter, self.legal = state, meter, legal_moves(player.game, state)
        self.after: dict[JointMove, State] = {}
        self.safe: dict[Term, bool] = {}
        self.killers: list[JointMove] = []  # The replies that have won against some move.
        self.slowest = 0.0  # The most seconds that the test of one move has taken.

    def successors(self, move: Term) -> Iterable[State]:
        """Yield each state that can follow the role's move, whatever the other roles play."""
        for joint in product(*self.legal[: self.index], [move], *self.legal[self.index + 1 :]):
            if joint not in self.after:
                self.after[joint] = self.game.next(self.state, joint)
            yield self.after[joint]

    def ends_with(self, state: State, goal: float) -> bool:
        """Tell whether a state is terminal and gives the role this goal value."""
        return self.game.is_terminal(state) and self.game.payoff(state, self.role) == goal

    def winning_move(self) -> Term | None:
        """Find a move that wins at once whatever the others play, or return None."""
        for move in self.legal[self.index]:
            if all(not self.meter.late and self.ends_with(s, WIN) for s in self.successors(move)):
                return move
        return None

    def safe_move(self, moves: Iterable[Term]) -> Term | None:
        """Return the first move after which the others cannot win at once, or None.

        It is also None where roles move simultaneously, or if the time ends before a move is shown
        safe.
        """
        if sum(len(own) > 1 for own in self.legal) > 1:
            return None
        for move in moves:
            if move not in self.safe and not self.meter.late:
                began = self.meter.limit.elapsed
                is_safe = not any(map(self.is_lost, self.successors(move)))
                self.slowest = max(self.slowest, self.meter.limit.elapsed - began)
                if not (is_safe and self.meter.late):
                    self.safe[move] = is_safe
            if self.safe.get(move):
                return move
        return None

    def is_lost(self, state: State) -> bool:
        """Tell whether the role has lost, or has no choice while the others can win in one step."""
        if self.game.is_terminal(state):
            return self.ends_with(state, LOSS)
        legal = legal_moves(self.game, state)
        if len(legal[self.index]) > 1:
            return False
        for joint in sorted(product(*legal), key=lambda joint: joint not in self.killers):
            if self.meter.late:
                break
            if self.ends_with(self.game.next(state, joint), LOSS):
                self.killers.append(joint)
                return True
        return False

    def first_not_losing(self, moves: Sequence[Term]) -> Term:
        """Return the first of some moves that is not known to lose, or else the first."""
        return max(moves, key=lambda move: self.safe.get(move, True))
