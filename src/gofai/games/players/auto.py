"""The strongest player: it looks at the game, and picks its method."""

from gofai.games.players.mcts import MCTSPlayer


class AutoPlayer(MCTSPlayer):
    """Monte Carlo tree search."""
