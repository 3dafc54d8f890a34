"""The MCTS player: UCT with proven values and a tree that is kept from move to move.

Leaves are gathered in batches, because the circuit plays a thousand random games for the price of
a few.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from gofai.games.game import State
from gofai.games.players.mcts.tree import NotATurnError, Tree
from gofai.games.players.player import LOSS, WIN, Budget, Decision, Meter, MoveValue, Player
from gofai.games.walk import is_end
from gofai.logic.terms import Term

if TYPE_CHECKING:
    from gofai.games.players.mcts.compiled_tree import CompiledTree

BATCH = 128  # Nodes.
PLAYOUTS = 1024  # For a batch.


class MCTSPlayer(Player):
    tree: Tree | CompiledTree | None = None

    def think(self, state: State, moves: Sequence[Term], meter: Meter) -> Decision:
        if self.tree is None or self.tree.fullness > 0.5:
            self.tree = self.new_tree()
        self.tree.plant(state)
        while not (self.tree.solved or self.tree.fullness >= 1 or meter.spent):
            # As room runs out, time goes into better estimates rather than more nodes.
            playouts = PLAYOUTS * min(64, int((1 - self.tree.fullness) ** -2))
            batch = 1 if self.game.engine == "interpreter" else BATCH
            try:
                self.tree.search(int(min(batch, meter.allowed - meter.effort)), playouts, meter)
            except NotATurnError:
                self.tree = Tree(self)
                self.tree.plant(state)
        values = dict(zip(moves, self.tree.values(), strict=False))
        return Decision(best_move(values) if values else moves[0], values, meter.effort)

    def warm_up(self) -> None:
        super().warm_up()
        state = self.game.initial
        if self.game.engine != "interpreter" and not is_end(self.game, state):
            self.think(state, self.game.legal(state, self.role), Meter(Budget(effort=1)))

    def new_tree(self) -> Tree | CompiledTree:
        """The compiled tree serves on a circuit, for as long as roles take turns."""
        if self.game.engine == "interpreter" or isinstance(self.tree, Tree):
            return Tree(self)
        from gofai.games.players.mcts.compiled_tree import CompiledTree

        return CompiledTree(self, BATCH)


def best_move(values: dict[Term, MoveValue]) -> Term:
    """The open move that was tried most, unless a proven one is as good.

    Among proven moves, win soon and lose late.
    """

    def merit(move: Term) -> tuple[float, int]:
        worth, steps = values[move].value, values[move].steps or 0
        return worth, -steps if worth >= WIN else steps

    sure = max((move for move in values if values[move].proven), key=merit, default=None)
    unsure = [move for move in values if not values[move].proven]
    if sure is not None and not unsure:
        return sure
    tried = max(unsure, key=lambda move: (values[move].visits, values[move].value))
    if sure is not None and LOSS < values[sure].value >= values[tried].value:
        return sure
    return tried
