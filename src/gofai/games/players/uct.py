"""Monte Carlo tree search as the textbook has it: UCT. `mcts` is the tuned one.

Each iteration has four phases: selection, expansion, simulation and backpropagation. Every role
moves on every step, so a node keeps a tally for each role's moves, and each role picks on its own.
"""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Annotated

from annotated_types import Interval

from gofai.games.game import Game, State
from gofai.games.players.player import PLAYOUT_STEPS, WIN, Decision, Meter, MoveValue, Player
from gofai.games.walk import JointMove, is_end, legal_moves
from gofai.logic.terms import Term


class Node:
    def __init__(self, game: Game, state: State) -> None:
        self.state = state
        self.legal = () if is_end(game, state) else legal_moves(game, state)
        self.children: dict[JointMove, Node] = {}
        self.visits = 0
        self.tries: Counter[tuple[int, Term]] = Counter()  # For a role and its move.
        self.totals: dict[tuple[int, Term], float] = {}  # The goals that those tries brought it.


def ucb1(total: float, tries: int, visits: int, exploration: float) -> float:
    """Add to a move's mean reward, from 0 to 1, a bonus that shrinks as the move is tried."""
    return total / WIN / tries + exploration * math.sqrt(math.log(visits) / tries)


class UCTPlayer(Player):
    """Monte Carlo tree search as in the textbook. A decision's `effort` counts iterations."""

    settings = ("exploration",)
    exploration: Annotated[float, Interval(ge=0, le=1e6)] = math.sqrt(2)

    def think(self, state: State, moves: Sequence[Term], meter: Meter) -> Decision:
        root = Node(self.game, state)
        while not meter.spent:
            path, leaf = self.select(root)
            child = self.expand(*path[-1]) if leaf is None else leaf
            [goals] = self.estimate([child.state], 1, meter)
            if meter.late:  # The playout may have been cut short.
                break
            self.backpropagate(path, goals)
            meter.effort += 1
        values = {
            move: MoveValue(root.totals[role, move] / tries, tries)
            for (role, move), tries in root.tries.items()
            if role == self.index
        }
        best = max(values, key=lambda move: values[move].visits, default=moves[0])
        return Decision(best, values, meter.effort)

    def select(self, root: Node) -> tuple[list[tuple[Node, JointMove]], Node | None]:
        """Descend by UCB1. Return the path, and its last node if the game ends there."""
        path: list[tuple[Node, JointMove]] = []
        node: Node | None = root
        while node and node.legal:
            joint = tuple(self.pick(node, role) for role in range(len(node.legal)))
            path.append((node, joint))
            node = node.children.get(joint)
        return path, node

    def pick(self, node: Node, role: int) -> Term:
        """Choose a role's move: at random for chance, else an untried one, else by UCB1."""
        moves = node.legal[role]
        untried = [move for move in moves if not node.tries[role, move]]
        if role == self.chance or untried:
            return self.rng.choice(moves if role == self.chance else untried)
        return max(
            moves,
            key=lambda move: ucb1(
                node.totals[role, move], node.tries[role, move], node.visits, self.exploration
            ),
        )

    def expand(self, node: Node, joint: JointMove) -> Node:
        """Add to the tree the child that a joint move leads to, and return it."""
        node.children[joint] = Node(self.game, self.game.next(node.state, joint))
        return node.children[joint]

    def estimate(self, states: Sequence[State], count: int, meter: Meter) -> list[list[float]]:
        return [self.simulate(state, meter) for state in states]

    def simulate(self, state: State, meter: Meter) -> list[float]:
        """Play at random to the end, and return each role's goal. If there is no end, evaluate."""
        for _ in range(PLAYOUT_STEPS):
            if is_end(self.game, state):
                return self.scores(state)
            if meter.late:
                break
            joint = [self.rng.choice(moves) for moves in legal_moves(self.game, state)]
            state = self.game.next(state, joint)
        return [self.evaluate(state, role) for role in self.game.roles]

    def backpropagate(self, path: list[tuple[Node, JointMove]], goals: list[float]) -> None:
        """Count a visit to each node and move on the path, and add the goals to their totals."""
        for node, joint in path:
            node.visits += 1
            for role, move in enumerate(joint):
                node.tries[role, move] += 1
                node.totals[role, move] = node.totals.get((role, move), 0.0) + goals[role]
