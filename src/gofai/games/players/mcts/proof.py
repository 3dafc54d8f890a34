"""The search of MCTS as a prover: it runs until the value of a state is certain."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from gofai.deadline import Deadline
from gofai.games.game import Game, State
from gofai.games.players.mcts.player import MCTSPlayer
from gofai.games.players.mcts.tree import Tree
from gofai.games.players.player import WIN, Budget, Meter, MoveValue
from gofai.games.walk import is_end
from gofai.logic.terms import Term

if TYPE_CHECKING:
    from gofai.games.circuit.compiling import Table
    from gofai.games.players.mcts.compiled_tree import CompiledTree
    from gofai.games.players.mcts.kernels.store import Store


@dataclass(frozen=True)
class Proof:
    """What a role can make sure of, whatever the others do."""

    value: float
    values: dict[Term, MoveValue]
    """Of its moves. A best one is proven, and the others may be estimates."""
    zero_sum: bool
    """Whether the roles' goals added up to 100 at every end that the search met."""
    stuck: bool
    """Whether it took for an end some state in which a role has no move."""
    nodes: int


class Prover(MCTSPlayer):
    """A paranoid search, in which the others are all against it: each gets 100 less its goal."""

    playouts: int = 2
    zero_sum, stuck = True, False

    def scores(self, state: State) -> list[float]:
        goals = super().scores(state)
        self.zero_sum &= sum(goals) == WIN
        self.stuck |= not self.game.is_terminal(state)
        own = goals[self.index]
        return [own if role == self.index else WIN - own for role in range(len(goals))]

    def new_tree(self) -> Tree | CompiledTree:
        if self.game.engine == "interpreter":
            return super().new_tree()
        tree = self.compiled_tree()
        # Try every move that may be better than a proven one, so that `zero_sum` has seen it.
        tree.store.best_goals[:] = WIN
        tree.revise = self.oppose
        return tree

    @property
    def others(self) -> list[int]:
        return [role for role in range(len(self.game.roles)) if role != self.index]

    def oppose(self, store: Store, edges: Table) -> None:
        """`scores`, for some new edges of a compiled tree."""
        values, ends = store.edge_values, edges[store.edges["steps"][edges] > 0]
        self.zero_sum &= bool((values[ends].sum(axis=1) == WIN).all())
        self.stuck = bool(store.header[0]["stuck"])
        values[edges[:, None], self.others] = WIN - values[edges, self.index, None]


def prove(game: Game, state: State, role: Term, deadline: Deadline) -> Proof | None:
    """What a role can make sure of from a state, or None if that is not proven by the deadline.

    Chance is averaged. Where roles move at once, there is a proof only if none need mix its moves.
    """
    prover = Prover(game, role, seed=0)
    if is_end(game, state):
        return Proof(prover.scores(state)[prover.index], {}, prover.zero_sum, prover.stuck, 0)
    seconds, effort = deadline.remaining, deadline.effort - deadline.spent
    meter = Meter(Budget(seconds=seconds, stop=deadline.is_due))
    meter.limit.effort = meter.allowed = effort
    try:
        tree = prover.search(state, meter)
    finally:
        prover.tree = None  # Or the two would hold each other, and the memory, until a collection.
    deadline.spend(meter.effort)
    if not tree.solved:
        return None
    values = tree.values(prover.index)
    return Proof(tree.value_of(prover.index), values, prover.zero_sum, prover.stuck, meter.effort)
