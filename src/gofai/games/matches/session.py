"""A served player's side of one match, always inside the clock.

Nothing slow runs on the thread that answers. The circuit is built in the background while the
interpreter plays, and a legal move is ready before any thinking starts. Between its replies the
player ponders.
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

PATIENCE = 300  # Seconds of silence, beyond the clocks, after which a host is taken to be gone.
GLANCE = 0.02  # Seconds between looks at whether the circuit is built.
LEAST_WAIT = 0.5  # Seconds to find a legal move, however short the clock. ggp-base allows 1 more.


@dataclass(frozen=True, kw_only=True)
class Entrant:
    """Who is served."""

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
    if not made.exception():
        made.result().retire()


class Session:
    """One match, from START to STOP or ABORT."""

    def __init__(
        self, entrant: Entrant, match_id: str, start: float, play: float, building: Lock
    ) -> None:
        self.entrant, self.match_id = entrant, match_id
        self.start_clock, self.play_clock = start, play
        self.heard = Deadline()  # It began with the last request.
        self.lag = play / 2  # How long a player may go on once it should have stopped.
        self.ended: Future[None] = Future()
        self.prepared: Future[Contestant] = Future()  # On the interpreter, at once.
        self.tuned: Future[Contestant] = Future()  # On the circuit, when it is built.
        self.thinker: Contestant  # Whichever of the two thought last.
        self.history: list[News] = []
        self.told: dict[Contestant, int] = {}  # How much of the history each has heard.
        self.sent: Term | None = None
        self.last: tuple[Sequence[Expression], Future[Term]] | None = None  # A PLAY, its reply.
        self.building = building  # Shared, so that aborted matches cannot pile up grounders.
        self.mind = Lock()
        self.thoughts: list[Future[None]] = []  # The latest, which the next one must wait for.
        self.pause = Deadline()  # Until the next request, which ends any pondering.

    @property
    def abandoned(self) -> bool:
        return self.heard.elapsed > self.start_clock + self.play_clock + PATIENCE

    def start(self, role: Expression, rules: Group, received: Deadline) -> None:
        log.info("match %s starts", excerpt(self.match_id))
        self.prepared = self.begin(lambda: self.prepare(role, rules))
        self.tuned = self.begin(self.tune)
        deadline = after(received, self.start_clock - 1.5 * margin(self.start_clock))
        with self.mind:
            getting_ready = self.begin(partial(self.get_ready, deadline, self.pause))
            self.thoughts = [getting_ready]
        getting_ready.add_done_callback(self.report)
        self.wait_for(getting_ready, deadline)
        if self.prepared.done() and not self.ended.done():
            self.prepared.result()  # Bad rules raise here.
        self.tuned.add_done_callback(self.report)

    def get_ready(self, deadline: Deadline, pause: Deadline) -> None:
        """Wait until the game's engine is built, then ponder for the rest of the start clock."""
        while not wait([self.tuned], GLANCE).done:
            if pause.is_due():
                return
        if not self.tuned.exception():
            seconds = deadline.remaining
            self.ponder(
                self.tuned.result(), Budget(seconds=seconds, effort=self.entrant.effort), pause
            )

    def ponder(self, contestant: Contestant, budget: Budget, pause: Deadline) -> None:
        """Let the player think ahead until the next request. One slow to stop is replaced."""
        with Deadline(stop=lambda: pause.cancelled and self.heard.elapsed > self.lag):
            contestant.ponder(replace(budget, stop=pause.is_due))
            return
        contestant.replace_player()

    def prepare(self, name: Expression, rules: Group) -> Contestant:
        description = Description.of(rules)
        if (role := description.term(name)) not in description.roles:
            raise InputError(f"{excerpt(role)} is not a role")
        game = Game.of(description, engine="interpreter")
        contestant = Contestant(game, role, self.entrant.kind, self.entrant.seed)
        contestant.legal()  # The first question compiles the rules: ask it on the start clock.
        return contestant

    def tune(self) -> Contestant:
        first = self.prepared.result()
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

    def play(self, told: Sequence[Expression], received: Deadline) -> Term:
        """Reply with the best move found by the deadline, or `nil` if no legal one is known."""
        self.heard = received
        spare = margin(self.play_clock)
        deadline = after(received, self.play_clock - 1.5 * spare)
        reply: Future[Term] = Future()
        found: list[Term] = []
        with self.mind:
            twin = self.last[1] if self.last and self.last[0] == told else None
            thought = self.begin(partial(self.think, self.thoughts, told, twin, deadline, found))
            self.last = told, reply
            self.pause.cancel()
            self.pause = Deadline()
            self.thoughts = [thought, self.begin(partial(self.think_on, thought, self.pause))]
            for work in self.thoughts:
                work.add_done_callback(self.report)
        self.wait_for(thought, after(received, self.play_clock - 2 / 3 * spare))
        if not found:
            self.wait_for(thought, after(received, LEAST_WAIT))
        if found:
            self.sent = found[-1]
        reply.set_result(found[-1] if found else "nil")
        return reply.result()

    def think(
        self,
        earlier: list[Future[None]],
        told: Sequence[Expression],
        twin: Future[Term] | None,
        deadline: Deadline,
        found: list[Term],
    ) -> None:
        """Add to `found` a legal move, and then a good one.

        `twin` is the reply to the PLAY before, if that had the same words. The same moves can be
        made twice running, so this PLAY repeats it only if it cannot tell of a new step.
        """
        wait(earlier)
        is_tuned = self.tuned.done() and not self.tuned.exception()
        contestant = self.thinker = (self.tuned if is_tuned else self.prepared).result()
        if twin is None:
            self.inform(contestant, told)
        elif not self.tells_a_step(contestant, told):
            found.append(twin.result())
            return
        found += contestant.legal()[:1]
        if found and (seconds := deadline.remaining):
            budget = Budget(seconds=seconds, effort=self.entrant.effort, stop=self.ended.done)
            with Deadline(seconds + self.lag):  # One question may be endless.
                found.append(contestant.decide(budget).move)
                return
            contestant.replace_player()

    def tells_a_step(self, contestant: Contestant, told: Sequence[Expression]) -> bool:
        """Try to apply a repeated PLAY as a new step, and tell whether that worked."""
        if not names_its_turn(told):
            with suppress(InputError):
                self.inform(contestant, told)
                return True
        return False

    def think_on(self, thought: Future[None], pause: Deadline) -> None:
        """Ponder while the other roles think.

        Do nothing with a set effort, which is meant to be repeatable, or while the circuit is being
        built, since that needs the processor more.
        """
        wait([thought])
        if not thought.exception() and self.entrant.effort is None and self.tuned.done():
            self.ponder(self.thinker, Budget(seconds=self.play_clock + 1), pause)

    def inform(self, contestant: Contestant, told: Sequence[Expression]) -> None:
        """Bring a contestant up to date. News that makes no sense changes nothing."""
        description = contestant.game.description
        for old in self.history[self.told.get(contestant, 0) :]:
            contestant.hear(old)
        self.told[contestant] = len(self.history)
        sent = self.sent if description.hides_information else None
        if news := read_news(description, told, sent):
            contestant.hear(news)
            self.history.append(news)
            self.told[contestant] += 1

    def begin(self, work: Callable[[], T]) -> Future[T]:
        """Start work in the background, to be stopped if the match ends first."""

        def run() -> T:
            with Deadline(stop=self.ended.done) as match:
                return work()
            raise Stopped(match)

        return in_background(run)

    def report(self, work: Future[Any]) -> None:
        """Log why some work failed, unless it was only stopped."""
        if isinstance(error := work.exception(), Exception):
            log.warning("match %s: %s", excerpt(self.match_id), error)

    def wait_for(self, work: Future[Any], deadline: Deadline) -> None:
        wait([work, self.ended], deadline.remaining, FIRST_COMPLETED)

    def end(self, why: str) -> None:
        log.info("match %s ends: %s", excerpt(self.match_id), why)
        with suppress(InvalidStateError):  # Two messages may end it at once.
            self.ended.set_result(None)
        for contestant in self.prepared, self.tuned:
            contestant.add_done_callback(retire)
