"""How the host of a match reaches a player: by a call in this process, or over HTTP."""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from urllib.parse import urlsplit

from gofai.errors import InputError, excerpt
from gofai.games.game import Game
from gofai.games.matches.background import in_background
from gofai.games.matches.contestant import Contestant, News
from gofai.games.matches.protocol import first_expression, news_text, start_text
from gofai.games.players import PLAYERS, Budget, Player, built_in_player
from gofai.logic.terms import Term
from gofai.plugins import is_plugin, load_plugin

GRACE = 1.0  # Seconds beyond the play clock, as ggp-base allows.
REMOTE_CLOCK = 10.0  # The protocol has no way to say that there is no clock.
MAX_REPLY = 2**16


@dataclass(frozen=True, kw_only=True)
class Clocks:
    """Seconds to get ready, seconds for a move, and the effort for a built-in player's move."""

    start: float = 30.0
    play: float | None = 10.0
    effort: int | None = None


@dataclass(frozen=True)
class Reply:
    """A move, or why there is none: `late`, `illegal` or `missing`, and the details."""

    move: Term | None = None
    fault: str | None = None
    detail: str = ""


Pending = Callable[[], Reply]
"""Gives the reply, waiting for it if need be, so that all remote players think at once."""


def is_remote(player: str) -> bool:
    return player.lower().startswith(("http://", "https://"))


def is_player(word: str) -> bool:
    return is_remote(word) or is_plugin(word) or word.partition(":")[0] in PLAYERS


def local_player(player: str) -> tuple[type[Player], int | None]:
    """The class and the effort that `mcts`, `mcts:500` or `file.py:Name` stands for."""
    if is_plugin(player):
        kind = load_plugin(player)
        if not (isinstance(kind, type) and issubclass(kind, Player)):
            raise InputError(f"{excerpt(player)} is not a subclass of gofai.games.players.Player")
        return kind, None
    return built_in_player(player)


class Seat(ABC):
    @abstractmethod
    def start(self) -> Pending:
        """Tell the player of the game."""

    @abstractmethod
    def play(self, turn: int, news: News | None) -> Pending:
        """Tell it of the last step, and ask for its move."""

    def stop(self, turn: int, news: News | None, *, finished: bool) -> Pending:
        """Tell it that the match is over."""
        return Reply


class LocalSeat(Seat):
    def __init__(self, game: Game, role: Term, player: str, clocks: Clocks, seed: int) -> None:
        kind, effort = local_player(player)
        self.contestant = Contestant(game, role, kind, seed)
        self.budget = Budget(seconds=clocks.play, effort=effort or clocks.effort)

    def start(self) -> Pending:
        self.contestant.player.warm_up()
        return Reply

    def play(self, turn: int, news: News | None) -> Pending:
        def reply() -> Reply:
            if news:
                self.contestant.hear(news)
            if not self.contestant.legal():
                return Reply(fault="illegal", detail="it knows of no legal move")
            began = time.monotonic()
            move = self.contestant.decide(self.budget).move
            late = time.monotonic() - began > (self.budget.seconds or math.inf) + GRACE
            return Reply(fault="late") if late else Reply(move)

        return reply


class RemoteSeat(Seat):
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

    def play(self, turn: int, news: News | None) -> Pending:
        text = news_text("PLAY", self.match_id, turn, news, hidden=self.hidden)
        return self.send(text, self.play_clock + GRACE)

    def stop(self, turn: int, news: News | None, *, finished: bool) -> Pending:
        text = news_text("STOP", self.match_id, turn, news, hidden=self.hidden)
        return self.send(text if finished else f"( ABORT {self.match_id} )", 2 * GRACE)

    def send(self, text: str, seconds: float) -> Pending:
        deadline = time.monotonic() + seconds
        exchange: Future[Reply] = in_background(lambda: self.exchange(text, deadline))

        def reply() -> Reply:
            try:
                return exchange.result(max(0, deadline - time.monotonic()))
            except TimeoutError:
                return Reply(fault="late")

        return reply

    def exchange(self, text: str, deadline: float) -> Reply:
        """The clock covers the whole reply, so one that trickles in is late too."""
        import httpx

        headers = {"Content-Type": "text/acl", "Accept": "text/delim", "Sender": "GAMESERVER"}
        headers |= {"Receiver": "player", "Connection": "close", "Accept-Encoding": "identity"}
        body, seconds = b"", deadline - time.monotonic()
        try:
            with (
                httpx.Client(timeout=seconds, trust_env=False, verify=self.tls) as client,
                client.stream("POST", self.address, content=text, headers=headers) as response,
            ):
                for chunk in response.iter_raw():
                    body += chunk
                    if len(body) > MAX_REPLY or time.monotonic() > deadline:
                        break
        except httpx.TimeoutException:
            return Reply(fault="late")
        except httpx.HTTPError as error:
            return Reply(fault="missing", detail=str(error)[:200])
        if time.monotonic() > deadline:
            return Reply(fault="late")
        return self.read(body[:MAX_REPLY].decode(errors="replace"))

    def read(self, text: str) -> Reply:
        try:
            return Reply(self.game.term(first_expression(text)))
        except InputError:
            return Reply(fault="illegal", detail=excerpt(text))
