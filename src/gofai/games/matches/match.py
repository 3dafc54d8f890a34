"""The host of a match. It keeps the true state, makes chance's moves, and writes the record."""

import os
import random
from collections.abc import Generator, Mapping, Sequence
from operator import index

from gofai.errors import InputError, excerpt
from gofai.games.game import MAX_STEPS, Game, as_game
from gofai.games.matches.contestant import News
from gofai.games.matches.record import BadReply, Record
from gofai.games.matches.seats import Clocks, LocalSeat, RemoteSeat, Reply, Seat, is_remote
from gofai.games.players import Decision
from gofai.games.terms import kif
from gofai.games.walk import JointMove, Playthrough, Position, legal_move, warn_of_deadlock
from gofai.logic.terms import Term
from gofai.text import FilePath


class Match(Playthrough):
    """A match with a player for each role but chance: a built-in name, `file.py:name` or a URL.

    >>> from gofai.games.library import source
    >>> game = Game.parse(source("nim"), engine="interpreter")
    >>> Match(game, ["alphabeta", "random"], seed=1).run().goals
    [100, 0]
    """

    def __init__(
        self,
        game: Game | FilePath,
        players: Sequence[str],
        *,
        clocks: Clocks | None = None,
        seed: int | None = None,
        max_steps: int = MAX_STEPS,
        threads: int = 1,
        opening: Sequence[JointMove] = (),
    ) -> None:
        game, clocks = as_game(game), clocks or Clocks()
        if not isinstance(clocks, Clocks):
            raise TypeError(f"clocks are given as Clocks(start=10, play=1), not {excerpt(clocks)}")
        players = [players] if isinstance(players, str) else players
        if not all(isinstance(player, str) for player in players):
            raise TypeError("a player is a built-in one's name, file.py:name, or an address")
        roles = game.description.seated_roles
        if len(players) != len(roles):
            names = ", ".join(map(str, roles))
            raise InputError(f"name one player for each role ({names}), not {len(players)}")
        super().__init__(game)
        self.clocks, self.max_steps, self.threads = clocks, max_steps, threads
        self.opening = opening  # Steps that are made for the players.
        self.seed = random.getrandbits(32) if seed is None else index(seed)
        self.rng = random.Random(self.seed)
        self.players = dict(zip(roles, players, strict=True))
        self.seats = {role: self.seat(role, self.clocks) for role in roles}
        self.told: dict[Term, list[News]] = {role: [] for role in roles}
        self.replies: list[dict[Term, Reply]] = []  # For each step, of those who were asked.
        self.faults: list[BadReply] = []

    def seat(self, role: Term, clocks: Clocks) -> Seat:
        """Set up the local or remote player of a role."""
        player = self.players[role]
        if is_remote(player):  # The id must not give away the seed, and with it the dice.
            return RemoteSeat(self.game, role, player, clocks, f"gofai.{os.urandom(6).hex()}")
        return LocalSeat(self.game, role, player, clocks, self.rng.getrandbits(32), self.threads)

    def run(self) -> Record:
        """Play to the end, and return the record."""
        for _ in self.positions():
            pass
        return self.record

    def positions(self) -> Generator[Position, None, None]:
        """Play, yielding each position with its moves. Stopping early aborts the match."""
        try:
            self.start()
            for moves in self.opening:
                remote = [role for role in self.seats if is_remote(self.players[role])]
                for reply in [self.seats[role].play(self.told[role]) for role in remote]:
                    reply()  # The protocol reports a step only in the request for the next move.
                self.play(moves)
                yield self.history[-1]
            while self.position.playable and len(self.history) < self.max_steps:
                self.step()
                yield self.history[-1]
            warn_of_deadlock(self.game, self.position)
            yield self.position
        finally:
            finished = self.position.terminal
            for reply in [s.stop(self.told[r], finished=finished) for r, s in self.seats.items()]:
                reply()

    def start(self) -> None:
        """Tell every player of the game, and record those that do not reply properly."""
        for role, pending in [(role, seat.start()) for role, seat in self.seats.items()]:
            reply = pending()
            kind = "busy" if str(reply.move).lower() == "busy" else reply.fault
            if kind not in (None, "illegal"):
                self.faults.append(BadReply(0, str(role), str(kind), reply.detail))

    def step(self, *, given: Mapping[Term, Term] | None = None) -> JointMove:
        """Make one step from the current position. A role whose move is `given` is not asked."""
        if not self.position.playable:
            raise InputError("the game cannot go on from here")
        named = {self.game.role(role): move for role, move in (given or {}).items()}
        moves = {r: legal_move(self.game, self.position.state, r, m) for r, m in named.items()}
        pending = {r: seat.play(self.told[r]) for r, seat in self.seats.items() if r not in moves}
        replies = {role: reply() for role, reply in pending.items()}
        for role, legal in zip(self.game.roles, self.position.legal, strict=True):
            if role in replies:
                moves[role] = self.accept(role, replies[role], legal)
            elif role not in moves:
                moves[role] = self.rng.choice(legal)
        self.play([moves[role] for role in self.game.roles])
        self.replies[-1] = {
            role: reply if reply.move == moves[role] else Reply(seconds=reply.seconds)
            for role, reply in replies.items()
        }
        return self.history[-1].moves or ()

    def play(self, moves: Sequence[Term]) -> None:
        """Make a joint move, and record what each role is to be told of it."""
        state = self.position.state
        super().play(moves)
        self.replies.append({})
        for role, news in self.told.items():
            news.append(News.of(self.game, state, self.history[-1].moves or (), role))

    def undo(self, steps: int = 1) -> None:
        """Take steps back. A player cannot forget them, so each is replaced by a new one."""
        if steps < 1:
            return
        if any(map(is_remote, self.players.values())):
            raise InputError("the protocol cannot take a move back from a remote player")
        super().undo(steps)
        kept = len(self.history)
        self.seats = {role: self.seat(role, self.clocks) for role in self.seats}
        self.told = {role: news[:kept] for role, news in self.told.items()}
        del self.replies[kept:]
        self.faults[:] = [fault for fault in self.faults if fault.step <= kept]

    def hint(self, role: Term) -> Decision | None:
        """Ask what the role's player would do now, with the value of each move."""
        seat = self.seats.get(role := self.game.role(role))
        return seat.decide(self.told[role]) if isinstance(seat, LocalSeat) else None

    def accept(self, role: Term, reply: Reply, legal: Sequence[Term]) -> Term:
        """Return the move of a reply if it is legal, and otherwise a random one."""
        if reply.move in legal:
            return legal[legal.index(reply.move)]
        detail = reply.detail if reply.fault else excerpt(reply.move)
        step = len(self.history) + 1
        self.faults.append(BadReply(step, str(role), reply.fault or "illegal", detail))
        return self.rng.choice(legal)

    @property
    def steps(self) -> list[JointMove]:
        """The joint moves made so far."""
        return [position.moves or () for position in self.history]

    @property
    def news(self) -> dict[Term, News]:
        """What each role has learnt of the last step."""
        return {role: news[-1] for role, news in self.told.items() if news}

    @property
    def goals(self) -> list[int | None] | None:
        """Each role's goal value, or None until the game is over."""
        return list(self.position.goals) if self.position.terminal else None

    @property
    def record(self) -> Record:
        """The record of the match so far: its rules, players, moves, faults and goals."""
        replies = [[step.get(role, Reply()) for role in self.game.roles] for step in self.replies]
        return Record(
            roles=list(map(str, self.game.roles)),
            players=[self.players.get(role, "chance") for role in self.game.roles],
            seed=self.seed,
            steps=[list(map(kif, moves)) for moves in self.steps],
            faults=[fault for fault in self.faults if fault.step <= len(self.history)],
            goals=self.goals,
            rules=self.game.description.text,
            times=[[r.seconds and round(r.seconds, 3) for r in step] for step in replies],
            values=[[r.value and round(r.value, 2) for r in step] for step in replies],
        )
