"""Monte Carlo tree search, tuned. The textbook's form is `players.uct`.

It differs in four ways. Leaves are expanded and valued in batches. States that are reached twice
share a node, so a node's value is worked out afresh from its children and not summed along a path.
Values are proven from the ends of the game, as in MCTS-Solver. And the tree is kept between moves.

player          the player, and its choice of a move
proof           the same search as a prover
tree            the tree in Python, with its `nodes` and a `history` heuristic
compiled_tree   the tree on a circuit: it drives the `kernels/`, by a `method`
evaluator       the first values of its leaves
tactics/        its playouts that take a win and block one
learner         self-play that trains its value network; `trial` tests that
"""

from gofai.games.players.mcts.player import MCTSPlayer
from gofai.games.players.mcts.proof import Proof, prove

__all__ = ["MCTSPlayer", "Proof", "prove"]
