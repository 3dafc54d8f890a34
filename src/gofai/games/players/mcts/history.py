"""A history heuristic: a leaf's first value is smoothed by how its move has done elsewhere.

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
PRIOR = 3  # A move starts as if it had had so many trials with no advantage.
MEMORY = 200  # The most trials that count,
CARRIED = 10  # and the most that are carried over to a new search.


@dataclass(slots=True)
class Record:
    """How far a move has come out above its alternatives, for each role, in so many trials."""

    advantages: list[float]
    trials: int = 0


class History:
    def __init__(self, roles: int) -> None:
        self.roles = roles
        self.records: dict[tuple[int, Term], Record] = defaultdict(lambda: Record([0.0] * roles))

    def fade(self) -> None:
        """The game has moved on, so let new trials soon outweigh the old."""
        for record in self.records.values():
            record.trials = min(record.trials, CARRIED)

    def smooth(self, mover: int, leaves: Sequence[tuple[Term, Node]]) -> None:
        """Draw new siblings' values towards their moves' records, and update the records."""
        if len(leaves) < 2:
            return
        pairs = [(self.records[mover, move], leaf) for move, leaf in leaves]
        roles = range(self.roles)
        means = [sum(leaf.value[r] for _, leaf in pairs) / len(pairs) for r in roles]
        usual = [sum(record.advantages[r] for record, _ in pairs) / len(pairs) for r in roles]
        for record, leaf in pairs:
            record.trials = min(record.trials + 1, MEMORY)
            smoothed = []
            for r in roles:
                advantage = leaf.value[r] - means[r]
                expected = record.advantages[r] - usual[r]
                value = means[r] + TRUST * advantage + (1 - TRUST) * expected
                smoothed.append(min(max(value, LOSS), WIN))
                error = advantage - record.advantages[r]
                record.advantages[r] += error / (record.trials + PRIOR)
            leaf.value = smoothed
