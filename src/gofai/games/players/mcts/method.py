"""The constants of a search on a circuit, and the two sets of them that matches have favoured."""

from dataclasses import dataclass

from gofai.games.players.player import PLAYOUT_STEPS

EXPLORATION = 30.0


@dataclass(frozen=True, kw_only=True)
class Method:
    exploration: float = EXPLORATION
    """The weight of UCB1's bonus, in goal points."""
    greed: float = 0.0
    """The weight of a node's best move in its value, against the mean of its moves."""
    trust: float = 0.0
    """The weight of the network in a leaf's value, against the playouts."""
    playouts: int = 8
    playout_steps: int = PLAYOUT_STEPS


BY_NETWORK = Method(exploration=50.0, greed=0.4, trust=1.0)
