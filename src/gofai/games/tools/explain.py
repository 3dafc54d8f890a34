"""Why a position is as it is: the rule behind each of its facts."""

from collections.abc import Iterator

from gofai.games.game import Game
from gofai.games.interpreter import Interpreter
from gofai.games.languages.epilog.translation import DELETED
from gofai.games.walk import Position
from gofai.logic.proofs import Proof
from gofai.logic.terms import Atom


class PositionExplainer:
    """A circuit has forgotten the rules, so the interpreter explains for either engine."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.interpreter = game if isinstance(game, Interpreter) else Interpreter(game.description)

    def initial_proofs(self) -> list[Proof]:
        start = self.interpreter.initial
        return [
            self.interpreter.why(start, ("init", fact)) for fact in self.interpreter.facts(start)
        ]

    def proofs(self, position: Position) -> list[Proof]:
        """Prove the end, the goals, the legal moves, what is seen, and the next state."""
        state = self.interpreter.state(self.game.facts(position.state))
        return [self.interpreter.why(state, atom, position.moves) for atom in self.atoms(position)]

    def atoms(self, position: Position) -> Iterator[Atom]:
        game, state, moves = self.game, position.state, position.moves
        if position.terminal:
            yield ("terminal",)
        for role, legal in zip(game.roles, position.legal, strict=True):
            yield from (("goal", role, value) for value in game.goal_values(state, role))
            yield from (("legal", role, move) for move in legal if game.description.spelled([move]))
        if moves is not None:
            for role in game.roles:
                yield from (("sees", role, percept) for percept in game.sees(state, moves, role))
            after = game.facts(game.next(state, moves))
            yield from (("next", fact) for fact in after)
            if game.description.epilog:
                yield from ((DELETED, fact) for fact in game.facts(state) if fact not in after)
