"""Searching the independent parts of a game separately: 8 + 8 moves in place of 8 times 8."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import fmean
from typing import TYPE_CHECKING

from gofai.games.game import Game, State
from gofai.games.players.mcts.params import Params
from gofai.games.players.player import LOSS, WIN, Decision, Meter, MoveValue, Player
from gofai.games.walk import is_end, legal_moves
from gofai.logic.terms import Term

if TYPE_CHECKING:
    from gofai.games.parts import Part


class PartsPlayer(Player):
    """Searches each independent subgame with its own player, and adds up the moves' values.

    Another player searches the whole game briefly, for what no subgame shows: which of two threats
    comes first. Only what that player proves is called proven.
    """

    def __init__(
        self,
        game: Game,
        role: Term,
        parts: Sequence[Part],
        kind: type[Player],
        params: Params,
        seed: int,
    ) -> None:
        super().__init__(game, role, seed=seed)
        self.params = params
        self.whole = kind(game, role, seed=self.rng.getrandbits(64))
        self.players = {p: kind(p.game, role, seed=self.rng.getrandbits(64)) for p in parts}

    @classmethod
    def replacing(cls, player: Player, params: Params) -> PartsPlayer | None:
        """Make a `PartsPlayer` from this player's settings and memory, if its game has subgames."""
        from gofai.games.parts import parts_of

        if not (parts := parts_of(player.game)):
            return None
        kind = type(player).configured(
            parts=False, megabytes=-(-params.megabytes // (len(parts) + 1))
        )
        return cls(player.game, player.role, parts, kind, params, player.rng.getrandbits(64))

    def warm_up(self) -> None:
        self.whole.warm_up()

    def ponder(self, state: State, meter: Meter) -> None:
        """Think ahead while no move is due, sharing the time equally among the game's parts."""
        for done, (part, player) in enumerate(self.players.items()):
            player.ponder(part.project(state), meter.part(1 / (len(self.players) - done)))

    def think(self, state: State, moves: Sequence[Term], meter: Meter) -> Decision:
        whole = self.whole.think(state, moves, meter.part(self.params.whole_time))
        proven = {move: worth for move, worth in whole.values.items() if worth.proven}
        if len(proven) == len(moves) or (whole.move in proven and whole.value == WIN):
            return Decision(whole.move, whole.values, meter.effort)
        views = {part: part.project(state) for part in self.players}
        choices = [(part, at) for part, at in views.items() if self.has_choice(part, at)]
        if not choices or meter.spent:
            return Decision(whole.move, whole.values, meter.effort)
        tables = [
            self.values_in(part, at, moves, meter.part(1 / (len(choices) - done)))
            for done, (part, at) in enumerate(choices)
        ]
        values = {
            m: MoveValue(fmean(t[m].value for t in tables), sum(t[m].visits for t in tables))
            for m in moves
        }
        is_turn = sum(len(own) > 1 for own in legal_moves(self.game, state)) == 1
        lost = {move for move, worth in proven.items() if is_turn and worth.value == LOSS}
        best = max(moves, key=lambda move: (move not in lost, values[move].value))
        shown = {m: MoveValue(max(LOSS, v.value), v.visits) for m, v in values.items()}
        return Decision(best, shown | proven, meter.effort)

    def has_choice(self, part: Part, state: State) -> bool:
        """Tell whether a subgame is still going and offers the role more than one move."""
        return not is_end(part.game, state) and len(part.game.legal(state, self.role)) > 1

    def values_in(
        self, part: Part, state: State, moves: Sequence[Term], meter: Meter
    ) -> dict[Term, MoveValue]:
        """Search one subgame, and value each of the whole game's moves by what it does there.

        A move that was seldom tried may have a high mean by luck, so none outranks the chosen one.
        """
        found = self.players[part].think(state, part.game.legal(state, self.role), meter)
        top, values = found.value or LOSS, {}
        for move in moves:
            name = part.classes[self.index][move].name
            worth = found.values.get(name, MoveValue(LOSS))
            value = top if name == found.move else min(worth.value, top - self.params.part_lead)
            values[move] = MoveValue(value, worth.visits)
        return values
