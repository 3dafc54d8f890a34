"""Monte Carlo tree search, tuned. The textbook's form is `players.uct`.

It differs in five ways. Leaves are expanded and valued in batches. States that are reached twice
share a node, so a node's value is worked out afresh from its edges and not summed along a path.
Bounds on values are proven from the ends of the game. Simultaneous moves are mixed, by regret
matching. And the tree is kept between moves.

params          every constant
player          the player, and its choice of a move
proof           the same search as a prover
tree/           the tree, which knows nothing of games
evaluators/     what makes its states and values its leaves: playouts, a network, or your own code
batch           what passes between those two
learner         trains the network by `selfplay` and tests it, or fits `material` instead

A *lane* is one of the 1,024 states that a circuit computes at once, as one bit of each value.
"""

from gofai.games.players.mcts.player import MCTSPlayer
from gofai.games.players.mcts.proof import Proof, prove

__all__ = ["MCTSPlayer", "Proof", "prove"]
