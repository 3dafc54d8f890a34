"""Monte Carlo tree search, tuned. The textbook's form is `players.uct`.

player          the player, and its choice of a move
proof           the same search as a prover
tree            the tree in Python, with its `nodes` and the `history` of its moves
compiled_tree   the tree on a circuit: it drives the `kernels/`, by a `method`
appraiser       the first values of its leaves
tactics/        its playouts that take a win and block one
learner         self-play that teaches that tree a value of states; `trial` tests it
"""

from gofai.games.players.mcts.player import MCTSPlayer
from gofai.games.players.mcts.proof import Proof, prove

__all__ = ["MCTSPlayer", "Proof", "prove"]
