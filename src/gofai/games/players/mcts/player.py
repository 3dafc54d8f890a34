"""The MCTS player: UCT with proven values, on a tree that is kept from move to move."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Annotated

from annotated_types import Interval

from gofai.games.game import State
from gofai.games.players.mcts.method import EXPLORATION, Method
from gofai.games.players.mcts.tree import Tree
from gofai.games.players.player import (
    LOSS,
    PLAYOUT_STEPS,
    WIN,
    Decision,
    Megabytes,
    Meter,
    MoveValue,
    Player,
    Threads,
)
from gofai.games.walk import is_end
from gofai.logic.terms import Term

if TYPE_CHECKING:
    from gofai.games.players.mcts.compiled_tree import CompiledTree

SHORT_PLAYOUT = 2
HOOKS = "estimate", "evaluate", "scores", "slow_playout"


class MCTSPlayer(Player):
    """On a circuit the search is compiled, unless it has an evaluation or `estimate` to call.

    With an evaluation, playouts stop after `playout_steps`, two by default, and it judges them.
    """

    settings = ("exploration", "playouts", "playout_steps", "evaluation", "megabytes", "threads")
    exploration: Annotated[float, Interval(ge=0, le=1e6)] = EXPLORATION
    playouts: Annotated[int, Interval(ge=1, le=1024)] = Method.playouts
    playout_steps: Annotated[int, Interval(ge=0, le=10**6)] | None = None
    megabytes: Megabytes = 1024  # For the tree.
    threads: Threads = 1

    tree: Tree | CompiledTree | None = None

    def think(self, state: State, moves: Sequence[Term], meter: Meter) -> Decision:
        values = self.search(state, meter).values(self.index)
        return Decision(best_move(values) if values else moves[0], values, meter.effort)

    def search(self, state: State, meter: Meter) -> Tree | CompiledTree:
        """Grow the tree from a state, until it is solved or another batch would not fit."""
        tree = self.tree = self.tree or self.new_tree()
        try:
            tree.set_root(state, meter)
            took = 0.0  # The seconds of the last batch.
            while not (tree.solved or meter.spent) and meter.clock.remaining > took:
                began = meter.clock.elapsed
                tree.search(meter)
                took = meter.clock.elapsed - began
        except BaseException:  # Such as Ctrl-C. A batch that is half done would spoil the next.
            tree.forget()
            raise
        return tree

    def warm_up(self) -> None:
        super().warm_up()
        if self.game.engine != "interpreter" and not is_end(self.game, self.game.initial):
            self.tree = self.tree or self.new_tree()
            if not isinstance(self.tree, Tree):
                self.tree.warm_up()

    def new_tree(self) -> Tree | CompiledTree:
        if self.game.engine == "interpreter" or self.has_hooks():
            return Tree(self, self.exploration, self.playouts, self.megabytes)
        return self.compiled_tree()

    def compiled_tree(self) -> CompiledTree:
        from gofai.games.players.mcts.compiled_tree import CompiledTree

        steps = PLAYOUT_STEPS if self.playout_steps is None else self.playout_steps
        method = Method(exploration=self.exploration, playouts=self.playouts, playout_steps=steps)
        return CompiledTree(
            self.game, self.index, self.rng, method, megabytes=self.megabytes, threads=self.threads
        )

    def has_hooks(self) -> bool:
        """Whether a user's own code has a say in the values."""
        return self.evaluation is not None or any(map(self.overrides, HOOKS))

    def overrides(self, name: str) -> bool:
        return name in vars(self) or getattr(type(self), name) is not getattr(MCTSPlayer, name)

    def estimate(self, states: Sequence[State], count: int, meter: Meter) -> list[list[float]]:
        steps = self.playout_steps
        if steps is None and (self.evaluation is not None or self.overrides("evaluate")):
            steps = SHORT_PLAYOUT
        if steps is None:
            return super().estimate(states, count, meter)
        return [self.slow_playout(state, meter, steps) for state in states]


def best_move(values: Mapping[Term, MoveValue]) -> Term:
    """The unproven move that was tried most, unless a proven one is as good.

    Among proven moves, win soon and lose late.
    """

    def merit(move: Term) -> tuple[float, int]:
        worth, steps = values[move].value, values[move].steps or 0
        return worth, -steps if worth >= WIN else steps

    proven = max((move for move in values if values[move].proven), key=merit, default=None)
    unproven = [move for move in values if not values[move].proven]
    if proven is not None and not unproven:
        return proven
    most_tried = max(unproven, key=lambda move: (values[move].visits, values[move].value))
    if proven is None or values[proven].value <= LOSS:
        return most_tried
    return proven if values[proven].value >= values[most_tried].value else most_tried
