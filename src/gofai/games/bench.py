"""Measure how fast an engine plays uniformly random playouts, with the goals found at each end."""

import random
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple, dataclass
from itertools import islice

from gofai.deadline import Deadline
from gofai.games.game import MAX_STEPS, Game
from gofai.seeding import seeded

ROUND_SECONDS = 0.25  # A kernel cannot be interrupted, so it is given about this much at a time.
FIRST_ROUND = 1024


@dataclass
class Work:
    """Counts of joint moves made, of finished playouts, and of the moves in those playouts."""

    states: int = 0
    playouts: int = 0
    lengths: int = 0


@dataclass(frozen=True)
class Speed:
    """The work that was done, and the time that it took by the clock and by the processor."""

    work: Work
    seconds: float
    cpu_seconds: float

    @property
    def states_per_second(self) -> float:
        return self.work.states / self.seconds

    @property
    def states_per_cpu_second(self) -> float:
        return self.work.states / (self.cpu_seconds or self.seconds)

    @property
    def playouts_per_second(self) -> float:
        return self.work.playouts / self.seconds

    @property
    def mean_length(self) -> float | None:
        """The mean number of steps in a finished playout, or None if there is none."""
        return self.work.lengths / self.work.playouts if self.work.playouts else None


def playout_speed(
    game: Game, seconds: float, *, threads: int = 1, seed: int | None = None
) -> Speed:
    """Measure the speed of playouts, made in the quickest way that the engine has."""
    play = in_rounds if game.engine == "circuit" else state_by_state
    return measure(play, game, seconds, threads, seed)


def single_state_speed(game: Game, seconds: float, *, seed: int | None = None) -> Speed:
    """Measure playouts made by `is_terminal`, `legal` and `next`, as a tree search calls them."""
    return measure(state_by_state, game, seconds, 1, seed)


def measure(
    play: Callable[[Game, random.Random, Deadline, Work], None],
    game: Game,
    seconds: float,
    threads: int,
    seed: int | None,
) -> Speed:
    """Run `play` on some threads for some seconds, and add up their work."""
    seeds = seeded(seed)
    deadline, cpu_began = Deadline(seconds), time.process_time()
    shares = [Work() for _ in range(threads)]
    own, *others = [(game, random.Random(seeds.getrandbits(64)), deadline, w) for w in shares]

    def so_far() -> Speed:
        """Add up all threads' work until now, with the time that it took."""
        work = Work(*map(sum, zip(*map(astuple, shares), strict=True)))
        return Speed(work, deadline.elapsed, time.process_time() - cpu_began)

    with ThreadPoolExecutor(threads) as pool:  # It starts no thread until it is given work.
        try:
            futures = [pool.submit(play, *arguments) for arguments in others]
            play(*own)
            for future in futures:
                future.result()
        except KeyboardInterrupt as stop:
            speed = so_far()
            rate = f"{speed.states_per_second:,.0f} states a second"
            stop.add_note(f"Interrupted after {speed.work.playouts:,} playouts, at {rate}.")
            raise
        finally:
            deadline.cancel()
    return so_far()


def in_rounds(game: Game, rng: random.Random, deadline: Deadline, work: Work) -> None:
    """Make playouts in batches, each sized to take about `ROUND_SECONDS`."""
    count = FIRST_ROUND
    while True:
        began = time.perf_counter()
        tally = game.tally([game.initial], count, rng.getrandbits(64))
        work.states += tally.steps
        work.playouts += count - tally.cut_off
        work.lengths += tally.steps - tally.cut_off * MAX_STEPS
        if deadline.is_due():
            return
        growth = min(ROUND_SECONDS, deadline.remaining) / max(time.perf_counter() - began, 1e-6)
        count = max(FIRST_ROUND, int(count * growth))


def state_by_state(game: Game, rng: random.Random, deadline: Deadline, work: Work) -> None:
    """Make playouts one step at a time, through the methods of `Game`."""
    while True:
        state, length = game.initial, 0
        for _, after in islice(game.random_steps(state, rng), MAX_STEPS):
            state, length = after, length + 1
            work.states += 1
            if deadline.is_due():
                return
        if length < MAX_STEPS:
            game.goals(state)
            work.playouts += 1
            work.lengths += length
        if deadline.is_due():
            return


def peak_memory() -> int:
    """Return the most bytes that this process or, except on Windows, any child has held."""
    if sys.platform == "win32":
        import psutil  # type: ignore[import-untyped]

        return int(psutil.Process().memory_info().peak_wset)
    from resource import RUSAGE_CHILDREN, RUSAGE_SELF, getrusage

    peak = max(getrusage(who).ru_maxrss for who in (RUSAGE_SELF, RUSAGE_CHILDREN))
    return peak if sys.platform == "darwin" else peak * 1024
