"""Steadying the first estimate of a state by how its move has done elsewhere in the tree.

A few playouts say little. But a move that beats its alternatives in one state tends to do so in
its neighbours, and the search sees each move in hundreds of those.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from gofai.games.players.mcts.nodes import Node
from gofai.games.players.player import LOSS, WIN
from gofai.logic.terms import Term

TRUST = 0.25  # The weight of a state's own playouts, against its move's record.
PRIOR, MEMORY, CARRIED = (
    3,
    200,
    10,
)  # Imagined trials; the most that count; those kept for a new search.


@dataclass(slots=True)
class Track:
    """How far a move has come out above its alternatives, for each role, in so many trials."""

    leads: list[float]
    trials: int = 0


class History:
    def __init__(self, roles: int) -> None:
        self.roles = roles
        self.tracks: dict[tuple[int, Term], Track] = defaultdict(lambda: Track([0.0] * roles))

    def fade(self) -> None:
        """The game has moved on, so let new trials soon outweigh the old."""
        for track in self.tracks.values():
            track.trials = min(track.trials, CARRIED)

    def steady(self, mover: int, leaves: Sequence[tuple[Term, Node]]) -> None:
        """Share out the mean of some new sibling leaves among them, and learn from them."""
        if len(leaves) < 2:
            return
        pairs = [(self.tracks[mover, move], leaf) for move, leaf in leaves]
        roles = range(self.roles)
        means = [sum(leaf.value[r] for _, leaf in pairs) / len(pairs) for r in roles]
        usual = [sum(track.leads[r] for track, _ in pairs) / len(pairs) for r in roles]
        for track, leaf in pairs:
            track.trials = min(track.trials + 1, MEMORY)
            steadied = []
            for r in roles:
                lead = leaf.value[r] - means[r]
                value = means[r] + TRUST * lead + (1 - TRUST) * (track.leads[r] - usual[r])
                steadied.append(min(max(value, LOSS), WIN))
                track.leads[r] += (lead - track.leads[r]) / (track.trials + PRIOR)
            leaf.value = steadied
