"""Play one match as a served player, and always reply within the clock.

Nothing slow runs on the thread that answers. The circuit is built in the background while the
interpreter plays, and a legal move is ready before any thinking starts. Between its replies the
player *ponders*: it searches ahead on the other roles' time.
"""

import logging
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, InvalidStateError, wait
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from threading import Lock
from typing import Any, TypeVar

from gofai.deadline import Deadline, Stopped
from gofai.errors import InputError, excerpt
from gofai.games.description import Description
from gofai.games.game import TIME_LIMIT, Game
from gofai.games.matches.background import in_background
from gofai.games.matches.contestant import Contestant, News
from gofai.games.matches.protocol import names_its_turn, read_news
from gofai.games.players import PLAYERS, Budget, Player
from gofai.logic.terms import Term
from gofai.sexpr import Expression, Group

log = logging.getLogger(__name__)
T = TypeVar("T")

MAX_SILENCE = 300  # Seconds of silence, beyond the clocks, after which a host is taken to be gone.
POLL_SECONDS = 0.02  # Between checks of whether the circuit is built.
MIN_WAIT = 0.5  # Seconds to find a legal move, however short the clock. ggp-base allows 1 more.


@dataclass(frozen=True, kw_only=True)
class Entrant:
    """The player to serve, and its settings."""

    kind: type[Player] = PLAYERS["auto"]
    effort: int | None = None
    name: str = "gofai"
    engine: str = "auto"
    seed: int | None = None


def margin(clock: float) -> float:
    """Compute the seconds at the end of a clock that are left for the network."""
    return min(1.0, 0.05 + clock / 8)


def after(received: Deadline, seconds: float) -> Deadline:
    """Make a deadline so many seconds after a request came."""
    return Deadline(seconds - received.elapsed)


def retire(made: Future[Contestant]) -> None:
    """Free a player's memory, unless making the player failed."""
    if not made.exception():
        made.result().retire()


class Session:
    """One match, from START to STOP or ABORT."""

    def __init__(
        self, entrant: Entrant, match_id: str, start: float, play: float, building: Lock
    ) -> None:
        self.entrant, self.match_id = entrant, match_id
        self.start_clock, self.play_clock = start, play
        self.last_request = Deadline()  # Its `elapsed` is the time since then.
        self.lag = play / 2  # How long a player may go on once it should have stopped.
        self.ended: Future[None] = Future()
        self.on_interpreter: Future[Contestant] = Future()  # Ready almost at once.
        self.on_circuit: Future[Contestant] = Future()  # Ready when the circuit is built.
        self.active: Contestant  # Whichever of the two chose the last move.
        self.history: list[News] = []
        self.steps_heard: dict[Contestant, int] = {}  # How much of the history each has heard.
        self.sent: Term | None = None
        self.last: tuple[Sequence[Expression], Future[Term]] | None = None  # A PLAY, its reply.
        self.building = building  # Shared, so that aborted matches cannot pile up grounders.
        self.lock = Lock()
        self.jobs: list[Future[None]] = []  # The background work that the next move waits for.
        self.pause = Deadline()  # The next request cancels it, which ends pondering.

    @property
    def abandoned(self) -> bool:
        """Whether the game manager has been silent for much longer than the clocks allow."""
        return self.last_request.elapsed > self.start_clock + self.play_clock + MAX_SILENCE

    def start(self, role: Expression, rules: Group, received: Deadline) -> None:
        """Handle START: load the rules and ponder, until the start clock is nearly over."""
        log.info("match %s starts", excerpt(self.match_id))
        self.on_interpreter = self.begin(lambda: self.prepare(role, rules))
        self.on_circuit = self.begin(self.build_circuit)
        deadline = after(received, self.start_clock - 1.5 * margin(self.start_clock))
        with self.lock:
            getting_ready = self.begin(partial(self.get_ready, deadline, self.pause))
            self.jobs = [getting_ready]
        getting_ready.add_done_callback(self.report)
        self.wait_for(getting_ready, deadline)
        if self.on_interpreter.done() and not self.ended.done():
            self.on_interpreter.result()  # Bad rules raise here.
        self.on_circuit.add_done_callback(self.report)

    def get_ready(self, deadline: Deadline, pause: Deadline) -> None:
        """Wait until the game's engine is built, then ponder for the rest of the start clock."""
        while not wait([self.on_circuit], POLL_SECONDS).done:
            if pause.is_due():
                return
        if not self.on_circuit.exception():
            seconds = deadline.remaining
            self.ponder(
                self.on_circuit.result(), Budget(seconds=seconds, effort=self.entrant.effort), pause
            )

    def ponder(self, contestant: Contestant, budget: Budget, pause: Deadline) -> None:
        """Let the player think ahead until the next request. Replace it if it is slow to stop."""
        with Deadline(stop=lambda: pause.cancelled and self.last_request.elapsed > self.lag):
            contestant.ponder(replace(budget, stop=pause.is_due))
            return
        contestant.replace_player()

    def prepare(self, name: Expression, rules: Group) -> Contestant:
        """Load the rules on the interpreter, and make a contestant for the role."""
        description = Description.of(rules)
        if (role := description.term(name)) not in description.roles:
            raise InputError(f"{excerpt(role)} is not a role")
        game = Game.of(description, engine="interpreter")
        contestant = Contestant(game, role, self.entrant.kind, self.entrant.seed)
        contestant.legal()  # The first question compiles the rules: ask it on the start clock.
        return contestant

    def build_circuit(self) -> Contestant:
        """Make a contestant on the engine that was asked for, which by default is the circuit."""
        first = self.on_interpreter.result()
        with self.building:
            if self.ended.done():
                return first
            seconds = max(TIME_LIMIT, self.start_clock)
            game = Game.of(
                first.game.description,
                engine=self.entrant.engine,
                time_limit=seconds,
                stop=self.ended.done,
            )
        if self.ended.done():
            return first
        log.info(game.notice or f"The game runs on the {game.engine}.")
        contestant = Contestant(game, first.role, self.entrant.kind, self.entrant.seed)
        contestant.player.warm_up()
        return contestant

    def play(self, arguments: Sequence[Expression], received: Deadline) -> Term:
        """Handle PLAY: return the best move found in time, or `nil` if no legal one is known."""
        self.last_request = received
        spare = margin(self.play_clock)
        deadline = after(received, self.play_clock - 1.5 * spare)
        reply: Future[Term] = Future()
        found: list[Term] = []
        with self.lock:
            last_reply = self.last[1] if self.last and self.last[0] == arguments else None
            thinking = self.begin(
                partial(self.think, self.jobs, arguments, last_reply, deadline, found)
            )
            self.last = arguments, reply
            self.pause.cancel()
            self.pause = Deadline()
            self.jobs = [thinking, self.begin(partial(self.ponder_after, thinking, self.pause))]
            for work in self.jobs:
                work.add_done_callback(self.report)
        self.wait_for(thinking, after(received, self.play_clock - 2 / 3 * spare))
        if not found:
            self.wait_for(thinking, after(received, MIN_WAIT))
        if found:
            self.sent = found[-1]
        reply.set_result(found[-1] if found else "nil")
        return reply.result()

    def think(
        self,
        earlier: list[Future[None]],
        arguments: Sequence[Expression],
        last_reply: Future[Term] | None,
        deadline: Deadline,
        found: list[Term],
    ) -> None:
        """Apply a PLAY's moves. Append to `found` a legal move at once, then the player's choice.

        `last_reply` is given if this PLAY has the same text as the one before. The same moves can
        be made twice running, so it counts as a repeat only if its moves are not a legal new step.
        """
        wait(earlier)
        has_circuit = self.on_circuit.done() and not self.on_circuit.exception()
        contestant = self.active = (
            self.on_circuit if has_circuit else self.on_interpreter
        ).result()
        if last_reply is None:
            self.inform(contestant, arguments)
        elif not self.apply_repeat(contestant, arguments):
            found.append(last_reply.result())
            return
        found += contestant.legal()[:1]
        if found and (seconds := deadline.remaining):
            budget = Budget(seconds=seconds, effort=self.entrant.effort, stop=self.ended.done)
            with Deadline(seconds + self.lag):  # Even one query of the rules may never end.
                found.append(contestant.decide(budget).move)
                return
            contestant.replace_player()

    def apply_repeat(self, contestant: Contestant, arguments: Sequence[Expression]) -> bool:
        """Try to apply a repeated PLAY as a new step, and tell whether that worked."""
        if not names_its_turn(arguments):
            with suppress(InputError):
                self.inform(contestant, arguments)
                return True
        return False

    def ponder_after(self, thinking: Future[None], pause: Deadline) -> None:
        """Ponder while the other roles think.

        Do nothing with a set effort, which is meant to be repeatable, or while the circuit is being
        built, since that needs the processor more.
        """
        wait([thinking])
        if not thinking.exception() and self.entrant.effort is None and self.on_circuit.done():
            self.ponder(self.active, Budget(seconds=self.play_clock + 1), pause)

    def inform(self, contestant: Contestant, arguments: Sequence[Expression]) -> None:
        """Apply the steps that a contestant has missed, and then a PLAY's, if it is valid."""
        description = contestant.game.description
        for old in self.history[self.steps_heard.get(contestant, 0) :]:
            contestant.hear(old)
        self.steps_heard[contestant] = len(self.history)
        sent = self.sent if description.hides_information else None
        if news := read_news(description, arguments, sent):
            contestant.hear(news)
            self.history.append(news)
            self.steps_heard[contestant] += 1

    def begin(self, work: Callable[[], T]) -> Future[T]:
        """Start work in the background, to be stopped if the match ends first."""

        def run() -> T:
            """Return the work's result, or raise `Stopped` if the match ends first."""
            with Deadline(stop=self.ended.done) as match:
                return work()
            raise Stopped(match)

        return in_background(run)

    def report(self, work: Future[Any]) -> None:
        """Log why some work failed, unless it was only stopped."""
        if isinstance(error := work.exception(), Exception):
            log.warning("match %s: %s", excerpt(self.match_id), error)

    def wait_for(self, work: Future[Any], deadline: Deadline) -> None:
        """Wait until the work is done, the match ends or the deadline passes."""
        wait([work, self.ended], deadline.remaining, FIRST_COMPLETED)

    def end(self, why: str) -> None:
        """End the match: log why, stop the background work, and free the players' memory."""
        log.info("match %s ends: %s", excerpt(self.match_id), why)
        with suppress(InvalidStateError):  # Two messages may end it at once.
            self.ended.set_result(None)
        for contestant in self.on_interpreter, self.on_circuit:
            contestant.add_done_callback(retire)
