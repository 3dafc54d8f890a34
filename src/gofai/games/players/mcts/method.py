"""The constants of a search on a circuit, and the sets of them that `auto` picks from."""

from dataclasses import dataclass, replace

from gofai.games.players.player import PLAYOUT_STEPS

EXPLORATION = 30.0
PLAYOUTS, NETWORK, MOBILITY = range(3)


@dataclass(frozen=True, kw_only=True)
class Method:
    exploration: float = EXPLORATION
    """The weight of UCB1's bonus, in goal points."""
    minimax_weight: float = 0.0
    """In a node's value, the weight of its best move against the mean: 0 is UCT, 1 is minimax."""
    evaluation: int = PLAYOUTS
    """What values the leaves: PLAYOUTS, NETWORK or MOBILITY."""
    decisive: bool = False
    """Whether playouts see a step ahead, as `tactics` says."""
    playouts: int = 8
    playout_steps: int = PLAYOUT_STEPS

    def with_decisive_moves(self) -> "Method":
        """Such playouts are slower, and each says more."""
        return replace(self, decisive=True, playouts=max(1, self.playouts // 2), minimax_weight=0.2)


BY_NETWORK = Method(exploration=50.0, minimax_weight=0.4, evaluation=NETWORK)
BY_MOBILITY = Method(exploration=15.0, minimax_weight=0.7, evaluation=MOBILITY)
