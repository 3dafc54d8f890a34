"""The host of a match. It alone knows the state, rolls the dice, and keeps the record."""

import os
import random
from collections.abc import Generator, Sequence

from gofai.errors import InputError, excerpt
from gofai.games.game import MAX_STEPS, Game
from gofai.games.matches.contestant import News
from gofai.games.matches.record import Fault, Record
from gofai.games.matches.seats import Clocks, LocalSeat, RemoteSeat, Reply, Seat, is_remote
from gofai.games.terms import kif
from gofai.games.walk import JointMove, Position, walk
from gofai.logic.terms import Term


class Match:
    """A player for each role but chance: a built-in one's name, `file.py:name`, or an address.

    >>> from gofai.games.library import source
    >>> game = Game.parse(source("nim"), engine="interpreter")
    >>> Match(game, ["alphabeta", "random"], seed=1).run().goals
    [100, 0]
    """

    def __init__(
        self,
        game: Game,
        players: Sequence[str],
        *,
        clocks: Clocks | None = None,
        seed: int | None = None,
        max_steps: int = MAX_STEPS,
    ) -> None:
        roles = game.description.seated_roles
        if len(players) != len(roles):
            names = ", ".join(map(str, roles))
            raise InputError(f"name one player for each role ({names}), not {len(players)}")
        self.game, self.max_steps = game, max_steps
        self.seed = random.getrandbits(32) if seed is None else seed
        self.rng = random.Random(self.seed)
        self.players = dict(zip(roles, players, strict=True))
        self.seats = {role: self.seat(role, clocks or Clocks()) for role in roles}
        self.news: dict[Term, News] = {}
        self.steps: list[JointMove] = []
        self.faults: list[Fault] = []
        self.goals: list[int | None] | None = None

    def seat(self, role: Term, clocks: Clocks) -> Seat:
        player = self.players[role]
        if is_remote(player):  # The id must not give away the seed, and with it the dice.
            return RemoteSeat(self.game, role, player, clocks, f"gofai.{os.urandom(6).hex()}")
        return LocalSeat(self.game, role, player, clocks, self.rng.getrandbits(32))

    def run(self) -> Record:
        for _ in self.positions():
            pass
        return self.record

    def positions(self) -> Generator[Position, None, None]:
        """Play, yielding each position with its moves. Stopping early aborts the match."""
        try:
            self.start()
            for position in walk(self.game, self.step, max_steps=self.max_steps):
                if position.terminal:
                    self.goals = list(position.goals)
                yield position
        finally:
            turn, finished = len(self.steps), self.goals is not None
            seats = self.seats.items()
            for reply in [s.stop(turn, self.news.get(r), finished=finished) for r, s in seats]:
                reply()

    def start(self) -> None:
        for role, pending in [(role, seat.start()) for role, seat in self.seats.items()]:
            reply = pending()
            kind = "busy" if str(reply.move).lower() == "busy" else reply.fault
            if kind not in (None, "illegal"):
                self.faults.append(Fault(0, str(role), str(kind), reply.detail))

    def step(self, position: Position) -> JointMove:
        turn = len(self.steps)
        pending = {role: seat.play(turn, self.news.get(role)) for role, seat in self.seats.items()}
        moves = tuple(
            self.accept(role, pending[role](), legal) if role in pending else self.rng.choice(legal)
            for role, legal in zip(self.game.roles, position.legal, strict=True)
        )
        self.news = {role: News.of(self.game, position.state, moves, role) for role in self.seats}
        self.steps.append(moves)
        return moves

    def accept(self, role: Term, reply: Reply, legal: Sequence[Term]) -> Term:
        """The move of a reply if it is legal, and otherwise a random one."""
        if reply.move in legal:
            return legal[legal.index(reply.move)]
        detail = reply.detail if reply.fault else excerpt(reply.move)
        self.faults.append(Fault(len(self.steps) + 1, str(role), reply.fault or "illegal", detail))
        return self.rng.choice(legal)

    @property
    def record(self) -> Record:
        """The match so far."""
        return Record(
            roles=list(map(str, self.game.roles)),
            players=[self.players.get(role, "chance") for role in self.game.roles],
            seed=self.seed,
            steps=[list(map(kif, moves)) for moves in self.steps],
            faults=list(self.faults),
            goals=self.goals,
            rules=self.game.description.text,
        )
