"""The strongest player: it looks at the game, and picks its method."""

from collections.abc import Sequence
from functools import cached_property

from gofai.games.game import State
from gofai.games.players.mcts import MCTSPlayer
from gofai.games.players.player import Decision, Meter
from gofai.games.players.puzzles import PuzzlePlayer
from gofai.logic.terms import Term


class AutoPlayer(MCTSPlayer):
    """The portfolio for a puzzle, and else Monte Carlo tree search."""

    @cached_property
    def puzzler(self) -> PuzzlePlayer | None:
        if len(self.game.roles) > 1:
            return None
        return PuzzlePlayer(self.game, self.role, seed=self.rng.getrandbits(64))

    def warm_up(self) -> None:
        (self.puzzler.warm_up if self.puzzler else super().warm_up)()

    def ponder(self, state: State, meter: Meter) -> None:
        (self.puzzler.ponder if self.puzzler else super().ponder)(state, meter)

    def think(self, state: State, moves: Sequence[Term], meter: Meter) -> Decision:
        return (self.puzzler.think if self.puzzler else super().think)(state, moves, meter)
