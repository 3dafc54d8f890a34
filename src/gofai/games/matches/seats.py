"""How the host of a match reaches a player: by a call in this process, or over HTTP."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from concurrent.futures import wait
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from gofai.deadline import Deadline, checkpoint
from gofai.errors import InputError, blaming, excerpt
from gofai.games.game import Game
from gofai.games.matches.background import in_background
from gofai.games.matches.contestant import Contestant, News
from gofai.games.matches.protocol import first_expression, news_text, start_text
from gofai.games.players import PLAYERS, Budget, Decision, Player, built_in_player, with_options
from gofai.logic.terms import Term
from gofai.plugins import is_plugin, load_plugin

GRACE = 1.0  # Seconds beyond the play clock, as ggp-base allows.
REMOTE_CLOCK = 10.0  # The protocol has no way to say that there is no clock.
MATCH_EFFORT, TOURNAMENT_EFFORT = 10_000, 500  # The default effort for a move.
PREPARATION_MOVES = 10  # The start clock allows the effort of this many moves.
MAX_REPLY = 2**16
POLL_SECONDS = 0.1  # Between checkpoints while a remote player thinks.


class Unchosen(float):
    """A default value, which `isinstance` tells from the same number given by the user."""


@dataclass(frozen=True, kw_only=True)
class Clocks:
    """Seconds to get ready, seconds for a move, and the effort for a built-in player's move.

    If `start` is given, a built-in player may think for all of it. Otherwise it prepares only as
    long as for a move, so that quick matches stay quick.
    """

    start: float = Unchosen(30)
    play: float | None = 10.0
    effort: int | None = None

    @property
    def preparation(self) -> float | None:
        """The seconds to prepare: the start clock, or the play clock if none was chosen."""
        return self.play if isinstance(self.start, Unchosen) else self.start

    @classmethod
    def chosen(cls, start: float | None, play: float | None, effort: int | None) -> "Clocks":
        """Make clocks from options. With no play clock or effort, use a repeatable effort."""
        start = cls.start if start is None else start
        if play is None and effort is None:
            return cls(start=start, effort=MATCH_EFFORT)
        return cls(start=start, play=play, effort=effort)

    @classmethod
    def for_many(
        cls, start: float | None = None, play: float | None = None, effort: int | None = None
    ) -> "Clocks":
        """Make the clocks of a tournament or a duel, whose matches are quick and repeatable."""
        return cls.chosen(start, play, effort or (None if play else TOURNAMENT_EFFORT))


@dataclass(frozen=True)
class Reply:
    """A move, or why there is none: `late`, `illegal` or `missing`, and the details."""

    move: Term | None = None
    fault: str | None = None
    detail: str = ""
    seconds: float | None = None
    value: float | None = None  # The goal that the player expects.


Pending = Callable[[], Reply]
"""A function that waits for a reply. All requests go out first, so remote players think at once."""


def is_remote(player: str) -> bool:
    """Tell whether a player is given as an HTTP or HTTPS address."""
    return player.lower().startswith(("http://", "https://"))


def is_player(word: str) -> bool:
    """Tell whether a word names a player: a URL, a plug-in or a built-in one."""
    return is_remote(word) or is_plugin(word) or word.partition(":")[0] in PLAYERS


def local_player(player: str) -> tuple[type[Player], int | None]:
    """Find the class and the effort for `mcts`, `mcts:500` or `file.py:Name:depth=3`."""
    if not is_plugin(player):
        return built_in_player(player)
    path, mark, rest = player.rpartition(".py:")
    name, _, options = rest.partition(":") if mark else (rest, "", "")
    kind = load_plugin(path + mark + name)
    if not (isinstance(kind, type) and issubclass(kind, Player)):
        raise InputError(f"{excerpt(player)} is not a subclass of gofai.games.players.Player")
    with blaming(player):
        return with_options(kind, options)


def check_players(players: Sequence[str], *, in_parallel: bool = False) -> None:
    """Refuse an unknown or unusable player before any match begins."""
    for player in players:
        if not is_remote(player):
            local_player(player)
        elif in_parallel:
            raise InputError("a remote player plays one match at a time, so use one job")


class Seat(ABC):
    """The host's connection to the player of one role."""

    @abstractmethod
    def start(self) -> Pending:
        """Tell the player of the game."""

    @abstractmethod
    def play(self, news: Sequence[News]) -> Pending:
        """Ask the player for its move, given what it is told of each step so far."""

    def stop(self, news: Sequence[News], *, finished: bool) -> Pending:
        """Tell it that the match is over."""
        return Reply


class LocalSeat(Seat):
    """A connection to a player in this process."""

    def __init__(
        self, game: Game, role: Term, player: str, clocks: Clocks, seed: int, threads: int = 1
    ) -> None:
        kind, effort = local_player(player)
        if threads > 1 and "threads" in kind.settings:
            kind = kind.configured(threads=threads)
        self.contestant = Contestant(game, role, kind, seed)
        self.budget = Budget(seconds=clocks.play, effort=effort or clocks.effort)
        self.preparation = clocks.preparation
        self.heard = 0

    def start(self) -> Pending:
        def reply() -> Reply:
            """Warm the player up, let it think in the start clock, and return an empty reply."""
            clock, effort = Deadline(self.preparation), self.budget.effort
            self.contestant.player.warm_up()
            seconds = None if self.preparation is None else clock.remaining
            self.contestant.ponder(
                Budget(seconds=seconds, effort=effort and PREPARATION_MOVES * effort)
            )
            return Reply()

        return reply

    def decide(self, news: Sequence[News]) -> Decision | None:
        """Tell the player the news and ask for its move, unless it believes that it has none."""
        for step in news[self.heard :]:
            self.contestant.hear(step)
            self.heard += 1
        return self.contestant.decide(self.budget) if self.contestant.legal() else None

    def play(self, news: Sequence[News]) -> Pending:
        def reply() -> Reply:
            """Get the player's move, or a fault if it is late or knows of no legal move."""
            clock = Deadline((self.budget.seconds or math.inf) + GRACE)
            if (decision := self.decide(news)) is None:
                return Reply(fault="illegal", detail="it knows of no legal move")
            if not clock.remaining:
                return Reply(fault="late", seconds=clock.elapsed)
            return Reply(decision.move, seconds=clock.elapsed, value=decision.value)

        return reply


class RemoteSeat(Seat):
    """A connection to a player over HTTP, by the GGP protocol."""

    def __init__(self, game: Game, role: Term, address: str, clocks: Clocks, match_id: str) -> None:
        import httpx

        try:
            valid = bool(httpx.URL(address).host) and urlsplit(address).port != 0
        except (ValueError, httpx.InvalidURL):
            valid = False
        if not valid:
            raise InputError(f"{excerpt(address)} is not an address like http://127.0.0.1:9147")
        self.game, self.role, self.address, self.match_id = game, role, address, match_id
        self.start_clock = math.ceil(clocks.start)
        self.play_clock = math.ceil(clocks.play or REMOTE_CLOCK)
        self.hidden = game.description.hides_information
        self.tls = httpx.create_ssl_context()

    def start(self) -> Pending:
        clocks = self.start_clock, self.play_clock
        text = start_text(self.match_id, self.role, self.game.description, *clocks)
        return self.send(text, self.start_clock + GRACE)

    def play(self, news: Sequence[News]) -> Pending:
        return self.send(self.message("PLAY", news), self.play_clock + GRACE)

    def stop(self, news: Sequence[News], *, finished: bool) -> Pending:
        text = self.message("STOP", news) if finished else f"( ABORT {self.match_id} )"
        return self.send(text, 2 * GRACE if finished else GRACE / 2, patient=True)

    def message(self, word: str, news: Sequence[News]) -> str:
        """Write the PLAY or STOP message that reports the last step."""
        last = news[-1] if news else None
        return news_text(word, self.match_id, len(news), last, hidden=self.hidden)

    def send(self, text: str, seconds: float, *, patient: bool = False) -> Pending:
        """Send a message, and return a function that waits for the reply.

        If `patient`, the wait cannot be interrupted, so that a stopped match can still tell its
        players.
        """
        clock = Deadline(seconds)
        exchange = in_background(lambda: replace(self.exchange(text, clock), seconds=clock.elapsed))

        def reply() -> Reply:
            """Wait for the remote player's reply, or return a `late` fault when time runs out."""
            while not wait([exchange], min(POLL_SECONDS, clock.remaining)).done and clock.remaining:
                if not patient:
                    checkpoint()
            return exchange.result() if exchange.done() else Reply(fault="late", seconds=seconds)

        return reply

    def exchange(self, text: str, clock: Deadline) -> Reply:
        """Post a message and read the reply. The clock covers all of it, even if it trickles in."""
        import httpx

        headers = {"Content-Type": "text/acl", "Accept": "text/delim", "Sender": "GAMESERVER"}
        headers |= {"Receiver": "player", "Connection": "close", "Accept-Encoding": "identity"}
        body, seconds = b"", clock.remaining
        try:
            with (
                httpx.Client(timeout=seconds, trust_env=False, verify=self.tls) as client,
                client.stream("POST", self.address, content=text, headers=headers) as response,
            ):
                for chunk in response.iter_raw():
                    body += chunk
                    if len(body) > MAX_REPLY or clock.is_due():
                        break
        except httpx.TimeoutException:
            return Reply(fault="late")
        except httpx.HTTPError as error:
            return Reply(fault="missing", detail=str(error)[:200])
        if clock.is_due():
            return Reply(fault="late")
        return self.read(body[:MAX_REPLY].decode(errors="replace"))

    def read(self, text: str) -> Reply:
        """Parse a remote player's answer as a move. Return an `illegal` fault if that fails."""
        try:
            return Reply(self.game.term(first_expression(text)))
        except InputError:
            return Reply(fault="illegal", detail=excerpt(text))
