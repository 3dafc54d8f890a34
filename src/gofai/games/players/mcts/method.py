"""The constants of a search on a circuit, and the sets of them that matches have favoured."""

from dataclasses import dataclass, replace

from gofai.games.players.player import PLAYOUT_STEPS

EXPLORATION = 30.0


@dataclass(frozen=True, kw_only=True)
class Method:
    exploration: float = EXPLORATION
    """The weight of UCB1's bonus, in goal points."""
    greed: float = 0.0
    """The weight of a node's best move in its value, against the mean of its moves."""
    network: bool = False
    """Whether the network values the leaves, and not playouts."""
    decisive: bool = False
    """Whether playouts see a step ahead, as `tactics` says."""
    playouts: int = 8
    playout_steps: int = PLAYOUT_STEPS

    def with_decisive_moves(self) -> "Method":
        """Such playouts are slower, and each says more."""
        return replace(self, decisive=True, playouts=max(1, self.playouts // 2), greed=0.2)


BY_NETWORK = Method(exploration=50.0, greed=0.4, network=True)
