"""More cores for a puzzle: child processes, each of which takes over some of the methods.

Threads would gain nothing, as the methods spend most of their time in Python.
"""

import pickle
import random
import signal
import sys
import weakref
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from subprocess import DEVNULL, PIPE, Popen
from typing import NamedTuple, Self

from gofai.deadline import Deadline
from gofai.games.game import State
from gofai.games.players.puzzles.plans import Plan, Puzzle
from gofai.games.players.puzzles.portfolio import Portfolio
from gofai.games.process import run_module

SECONDS = 0.1  # For which a child searches before it reports.


class Progress(NamedTuple):
    """What one process knows of a puzzle, and tells another."""

    start: State
    plan: Plan | None
    bound: int
    exhausted: bool

    @classmethod
    def of(cls, puzzle: Puzzle) -> Self:
        return cls(puzzle.start, puzzle.plan, puzzle.bound, puzzle.exhausted)

    def add_to(self, puzzle: Puzzle) -> None:
        """Offer a puzzle the plan, if it passes its start. The bound holds for one start only."""
        if self.plan and (rest := self.plan.from_state(puzzle.start)):
            puzzle.offer(rest.moves, rest.states)
        if self.start == puzzle.start:
            puzzle.bound = min(puzzle.bound, self.bound)
            puzzle.exhausted |= self.exhausted


class Helper:
    """A child process that runs some of a portfolio's methods. It ends when this is dropped."""

    def __init__(self, portfolio: Portfolio, methods: set[str]) -> None:
        self.portfolio, self.methods, self.pool = portfolio, methods, ThreadPoolExecutor(1)
        self.child = run_module(__name__, stdin=PIPE, stdout=PIPE, stderr=DEVNULL)
        weakref.finalize(self, end, self.child)
        job = portfolio.game, portfolio.rng.getrandbits(64), portfolio.megabytes, methods
        self.reply: Future[Progress] = self.pool.submit(ask, self.child, job)

    def exchange(self) -> None:
        """Take the child's report if it has come, and ask for the next. This never waits.

        The portfolio runs the child's methods itself until the child is ready, or if it has died.
        """
        portfolio = self.portfolio
        if self.reply.done() and self.reply.exception():
            portfolio.delegated -= self.methods
        elif self.reply.done():
            portfolio.delegated |= self.methods
            self.reply.result().add_to(portfolio.puzzle)
            self.reply = self.pool.submit(ask, self.child, Progress.of(portfolio.puzzle))


def start_helpers(portfolio: Portfolio, cores: int) -> list[Helper]:
    """Deal the methods out to this process and to children, largest shares first."""
    shares = {name: share for name, (share, _) in portfolio.methods().items() if name != "playouts"}
    names = sorted(shares, key=shares.__getitem__, reverse=True)
    return [Helper(portfolio, set(names[n::cores])) for n in range(1, min(cores, len(names)))]


def ask(child: Popen[bytes], message: object) -> Progress:
    """Send a child a message, and wait for its report."""
    assert child.stdin and child.stdout
    pickle.dump(message, child.stdin)
    child.stdin.flush()
    return Progress(*pickle.load(child.stdout))


def end(child: Popen[bytes]) -> None:
    """Kill a child, wait for it and close its pipes."""
    with suppress(OSError), child:
        child.kill()


def serve() -> None:
    """Be the child: search after each message and report, until the parent closes the pipe.

    Playouts run in every process, so that none is left with nothing to do.
    """
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent may go on after a Ctrl-C.
    game, seed, megabytes, methods = pickle.load(sys.stdin.buffer)
    portfolio = Portfolio(game, game.initial, random.Random(seed), megabytes)
    portfolio.delegated = portfolio.methods().keys() - methods - {"playouts"}
    while True:
        report = tuple(Progress.of(portfolio.puzzle))  # Here its class is `__main__`'s.
        pickle.dump(report, sys.stdout.buffer)
        sys.stdout.flush()
        progress = pickle.load(sys.stdin.buffer)
        portfolio.move_on(progress.start)
        progress.add_to(portfolio.puzzle)
        portfolio.solve(Deadline(SECONDS))


if __name__ == "__main__":
    serve()
