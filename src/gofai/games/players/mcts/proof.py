"""The search of MCTS as a prover: it runs until the value of a state is certain."""

from dataclasses import dataclass
from functools import cached_property

from gofai.deadline import Deadline
from gofai.games.game import Game, State
from gofai.games.players.mcts.player import MCTSPlayer
from gofai.games.players.mcts.tree.search import Tree
from gofai.games.players.player import WIN, Meter, MoveValue
from gofai.games.walk import is_end
from gofai.logic.terms import Term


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
    """A paranoid search: every other role is taken to score 100 minus this role's goal."""

    playouts: int = 2
    proof_bias: float = 20.0

    @cached_property
    def tree(self) -> Tree:
        """The search tree, which is paranoid: it assumes that all other roles oppose the player."""
        return Tree(self.new_evaluators(), self, paranoid=True)


def prove(game: Game, state: State, role: Term, deadline: Deadline) -> Proof | None:
    """Find what a role can make sure of from a state. None if that is not proven by the deadline.

    Chance is averaged. Where roles move at once, there is a proof only if none need mix its moves.
    """
    prover = Prover(game, role, seed=0)
    if is_end(game, state):
        goals = prover.scores(state)
        return Proof(goals[prover.index], {}, sum(goals) == WIN, not game.is_terminal(state), 0)
    tree, meter = prover.tree, Meter(deadline.part(1))
    del prover.tree  # Or the two might hold each other, and the memory, until a collection.
    if prover.is_compiled:
        tree.compile()
    tree.search(state, meter)
    if (value := tree.proven_value) is None:
        return None
    stuck = any(worker.evaluator.batch.stuck for worker in tree.workers)
    return Proof(value, tree.values(), bool(tree.store.zero_sum), stuck, meter.effort)
