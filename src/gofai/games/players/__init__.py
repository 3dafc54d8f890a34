"""Players for any game. Each chooses a move within a budget, and says what every move is worth.

player      `Player`, its `Budget` and its `Decision`
simple      the first legal move, a random one, and flat Monte Carlo
alphabeta   iterative deepening with a transposition table
mcts        Monte Carlo tree search. `tree`, `forks` and `history` define it; `compiled_tree`,
            `tree_arrays` and `tree_kernels` run it fast where roles take turns on a circuit
belief      the states that fit what a role has been told, and deciding over them
"""

from gofai.games.players.alphabeta import AlphaBetaPlayer
from gofai.games.players.mcts import MCTSPlayer
from gofai.games.players.player import Budget, Decision, Meter, MoveValue, Player
from gofai.games.players.simple import FlatPlayer, LegalPlayer, RandomPlayer

PLAYERS: dict[str, type[Player]] = {
    "legal": LegalPlayer,
    "random": RandomPlayer,
    "flat": FlatPlayer,
    "alphabeta": AlphaBetaPlayer,
    "mcts": MCTSPlayer,
}

__all__ = ["PLAYERS", "Budget", "Decision", "Meter", "MoveValue", "Player"]
