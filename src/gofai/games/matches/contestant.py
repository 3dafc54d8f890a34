"""A player in a match. It is never given the state, and works it out from the moves or percepts."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from gofai.games.game import Game, State
from gofai.games.players import Budget, Decision, Meter, Player
from gofai.games.players.belief import Belief, decide_unseen
from gofai.games.players.simple import LegalPlayer
from gofai.games.walk import require_legal
from gofai.logic.terms import Term


@dataclass(frozen=True)
class News:
    """What a role learns of a step: all the moves, or in GDL-II its own move and its percepts."""

    moves: Sequence[Term]
    percepts: Sequence[Term] | None = None

    @staticmethod
    def of(game: Game, state: State, moves: Sequence[Term], role: Term) -> "News":
        """Collect what a role is told of a step: all moves, or else its own and its percepts."""
        if game.description.hides_information:
            return News([moves[game.roles.index(role)]], game.sees(state, moves, role))
        return News(moves)


class Contestant:
    """A player, and its belief about the current state."""

    def __init__(self, game: Game, role: Term, kind: type[Player], seed: int | None) -> None:
        self.game, self.role = game, role
        self.player = kind(game, role, seed=seed)
        self.belief = Belief(game, role, random.Random(self.player.rng.getrandbits(64)))

    def hear(self, news: News) -> None:
        """Update the set of possible states from the moves or percepts of the last step."""
        if news.percepts is not None:
            self.belief.update(news.moves[0], news.percepts)
            return
        [state] = self.belief.weights
        require_legal(self.game, state, news.moves)
        self.belief.weights = {self.game.next(state, news.moves): 1.0}

    def replace_player(self) -> None:
        """Replace the player by a new one, as an interrupted search may leave it inconsistent."""
        seed = self.player.rng.getrandbits(64)
        self.player = type(self.player)(self.game, self.role, seed=seed)

    def retire(self) -> None:
        """Free the player's memory, such as its search tree, once the match is over."""
        self.player = LegalPlayer(self.game, self.role)

    def legal(self) -> Sequence[Term]:
        """List the moves that the role believes it may make."""
        worlds = self.belief.likeliest()
        return self.game.legal(next(iter(worlds)), self.role) if worlds else ()

    def ponder(self, budget: Budget) -> None:
        """Let the player think ahead, if it knows the state."""
        if len(worlds := self.belief.likeliest()) == 1:
            self.player.ponder(next(iter(worlds)), Meter(budget))

    def decide(self, budget: Budget) -> Decision:
        """Choose a move: for the state if it is known, and otherwise for the likeliest states."""
        worlds = self.belief.likeliest()
        if len(worlds) == 1:
            return self.player.choose(next(iter(worlds)), budget)
        return decide_unseen(self.player, worlds, budget)
