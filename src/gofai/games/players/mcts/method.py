"""The constants of a search on a circuit, and the sets of them that `auto` picks from."""

from dataclasses import dataclass, replace

from gofai.games.players.player import PLAYOUT_STEPS

EXPLORATION = 30.0
PLAYOUTS, NETWORK, MOBILITY = range(3)


@dataclass(frozen=True, kw_only=True)
class Method:
    exploration: float = EXPLORATION
    """The weight of UCB1's bonus, in goal points."""
    greed: float = 0.0
    """The weight of a node's best move in its value, against the mean of its moves."""
    judge: int = PLAYOUTS
    """What values the leaves."""
    decisive: bool = False
    """Whether playouts see a step ahead, as `tactics` says."""
    playouts: int = 8
    playout_steps: int = PLAYOUT_STEPS

    def with_decisive_moves(self) -> "Method":
        """Such playouts are slower, and each says more."""
        return replace(self, decisive=True, playouts=max(1, self.playouts // 2), greed=0.2)


BY_NETWORK = Method(exploration=50.0, greed=0.4, judge=NETWORK)
BY_MOBILITY = Method(exploration=15.0, greed=0.7, judge=MOBILITY)
