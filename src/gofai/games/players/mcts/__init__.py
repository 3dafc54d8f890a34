"""Monte Carlo tree search, tuned. The textbook's form is `players.uct`."""

from gofai.games.players.mcts.player import MCTSPlayer

__all__ = ["MCTSPlayer"]
