"""Run work on background threads, and compile kernels in another process.

Compiling takes many seconds of Python, and would hold the GIL while other threads must answer
within a clock. So a child process compiles into numba's cache, and the server only loads from it.
"""

import logging
from collections.abc import Callable
from concurrent.futures import Future
from subprocess import DEVNULL
from threading import Thread
from typing import TypeVar

from gofai.deadline import Stopped
from gofai.games.game import Game
from gofai.games.library import source
from gofai.games.players import PLAYERS, Player
from gofai.games.process import leave_with_parent, run_module

T = TypeVar("T")
log = logging.getLogger(__name__)


def in_background(work: Callable[[], T]) -> Future[T]:
    """Start the work on a thread that, unlike a pool's, never keeps the program from ending."""
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        """Do the work, and put its result or its exception in the future."""
        try:
            future.set_result(work())
        except (Exception, Stopped) as error:
            future.set_exception(error)

    Thread(target=run, daemon=True).start()
    return future


def load_kernels(kind: type[Player], engine: str) -> None:
    """Load or compile the players' kernels, by running them on a small game and a puzzle."""
    for name in "nim", "eightpuzzle":
        game = Game.parse(source(name), engine=engine)
        game.goals(game.initial)
        kind(game, game.roles[0]).warm_up()


def compile_apart() -> None:
    """Compile the built-in players' kernels into the disk cache in a subprocess, and wait."""
    with run_module(__name__, stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL) as child:
        if status := child.wait():
            log.warning("compiling ahead failed (exit status %d): replies may be slow", status)


if __name__ == "__main__":
    leave_with_parent()
    load_kernels(PLAYERS["auto"], "auto")
