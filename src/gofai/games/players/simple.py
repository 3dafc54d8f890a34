"""Three players that build no tree."""

from collections.abc import Sequence
from itertools import cycle, islice

from gofai.games.game import State
from gofai.games.players.player import Decision, Meter, MoveValue, Player
from gofai.games.walk import legal_moves
from gofai.logic.terms import Term


class LegalPlayer(Player):
    """Plays the first legal move."""

    def think(self, state: State, moves: Sequence[Term], meter: Meter) -> Decision:
        return Decision(moves[0])


class RandomPlayer(Player):
    """Plays any legal move."""

    def think(self, state: State, moves: Sequence[Term], meter: Meter) -> Decision:
        return Decision(self.rng.choice(moves))


class FlatPlayer(Player):
    """Flat Monte Carlo: plays the move after which random games end best."""

    BATCH, PLAYOUTS = 64, 16

    def think(self, state: State, moves: Sequence[Term], meter: Meter) -> Decision:
        legal, turns = legal_moves(self.game, state), cycle(moves)
        results: dict[Term, list[float]] = {}
        batch = 1 if self.game.engine == "interpreter" else self.BATCH
        while all(legal) and not meter.spent:
            tried = list(islice(turns, batch))
            states = [self.game.next(state, self.with_others(move, legal)) for move in tried]
            for move, goals in zip(tried, self.estimate(states, self.PLAYOUTS, meter), strict=True):
                results.setdefault(move, []).append(goals[self.index])
            meter.effort += batch
        values = {move: MoveValue(sum(r) / len(r), len(r)) for move, r in results.items()}
        best = max(values, key=lambda move: values[move].value, default=moves[0])
        return Decision(best, values, meter.effort)

    def with_others(self, move: Term, legal: Sequence[Sequence[Term]]) -> list[Term]:
        """Make a joint move in which the other roles play at random."""
        return [move if i == self.index else self.rng.choice(own) for i, own in enumerate(legal)]
