"""The loop of local search that all the methods share, and `watch` and `minimize` to run it."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import Generic, Protocol, TypeVar

from gofai.deadline import Deadline
from gofai.errors import InputError, excerpt
from gofai.optimize.dice import Dice
from gofai.optimize.methods import Method, chance

S = TypeVar("S")

PACE = 0.02  # About how many seconds pass between two checks of the deadline.


class Landscape(Protocol[S]):
    """A problem for local search. Lower energy is better.

    A landscape may also have `walk(now, method, iterations, dice)`, a compiled version of the
    function `walk` below, which the methods then use in its place.
    """

    def random_state(self, rng: Random, /) -> S: ...

    def step(self, state: S, rng: Random, /) -> S:
        """Return a random neighbour, as a new state: the old one must be left as it was."""

    def energy(self, state: S, /) -> float: ...


@dataclass(frozen=True)
class Progress(Generic[S]):
    """The current state of a search, and the best one so far."""

    state: S
    energy: float
    best: S
    best_energy: float
    iterations: int = 0  # Over all descents.
    descents: int = 1  # Begun so far.
    temperature: float = 0.0


def walk(
    landscape: Landscape[S], now: Progress[S], method: Method, iterations: int, rng: Random
) -> Progress[S]:
    """Run local search from `now` for so many iterations, or until the energy is low enough."""
    state, energy, best, lowest = now.state, now.energy, now.best, now.best_energy
    temperature, done = now.temperature, 0
    while done < iterations and lowest > method.enough:
        neighbour = landscape.step(state, rng)
        new = landscape.energy(neighbour)
        if new <= energy or rng.random() < chance(new - energy, method.uphill, temperature):
            state, energy = neighbour, new
        if energy < lowest:
            best, lowest = state, energy
        temperature *= method.decay
        done += 1
    return Progress(state, energy, best, lowest, now.iterations + done, now.descents, temperature)


def advance(
    landscape: Landscape[S], now: Progress[S], method: Method, iterations: int, dice: Dice
) -> Progress[S]:
    """Run local search for so many iterations, by the landscape's own `walk` if it has one."""
    walker = getattr(landscape, "walk", None) or partial(walk, landscape)
    return walker(now, method, iterations, dice)


def begin(landscape: Landscape[S], state: S, *, temperature: float = 0.0) -> Progress[S]:
    """Make the first `Progress` record of a search that starts in this state."""
    energy = landscape.energy(state)
    return Progress(state, energy, state, energy, temperature=temperature)


def restart(landscape: Landscape[S], now: Progress[S], method: Method, rng: Random) -> Progress[S]:
    """Begin another descent, remembering the best of the earlier ones."""
    fresh = begin(landscape, landscape.random_state(rng), temperature=method.temperature)
    if now.best_energy <= fresh.energy:
        fresh = replace(fresh, best=now.best, best_energy=now.best_energy)
    return replace(fresh, iterations=now.iterations, descents=now.descents + 1)


def watch(
    landscape: Landscape[S],
    method: Method,
    *,
    seed: int = 0,
    start: S | None = None,
    time_limit: float | None = None,
    every: int | None = None,
) -> Iterator[Progress[S]]:
    """Yield the search's progress: at each descent's start, `every` so many iterations, at the end.

    Stop reading whenever you like, and the last report holds the best so far. How often it reports
    has no effect on the walk.
    """
    if not isinstance(method, Method):
        raise TypeError(f"a method is a Method, such as descent(1000), not {excerpt(method)}")
    if not all(hasattr(landscape, name) for name in ("random_state", "step", "energy")):
        raise TypeError("a landscape has random_state(rng), step(state, rng) and energy(state)")
    if every is not None and every < 1:
        raise InputError("reports must be at least one iteration apart")
    dice, chunk, spacing = Dice(seed), 1, every or method.iterations
    first = landscape.random_state(dice) if start is None else start
    now = begin(landscape, first, temperature=method.temperature)
    deadline, reported = Deadline(time_limit), now
    yield now
    while now.best_energy > method.enough and not deadline.is_due():
        if left := now.descents * method.iterations - now.iterations:
            size, began = min(chunk, left, spacing - now.iterations % spacing), deadline.elapsed
            now = advance(landscape, now, method, size, dice)
            chunk = max(chunk, 4 * size) if deadline.elapsed - began < PACE else size // 2 + 1
            if every and now.iterations % every and size < left:
                continue
        elif now.descents < method.descents:
            now = restart(landscape, now, method, dice)
        else:
            break
        reported = now
        yield now
    if now is not reported:
        yield now


def minimize(
    landscape: Landscape[S],
    method: Method,
    *,
    seed: int = 0,
    start: S | None = None,
    time_limit: float | None = None,
) -> Progress[S]:
    """Run a local search to its end. The result's `.best` is the state of lowest energy found.

    >>> from gofai.optimize import descent
    >>> class Valley:
    ...     def random_state(self, rng): return rng.randrange(100)
    ...     def step(self, x, rng): return x + rng.choice([-1, 1])
    ...     def energy(self, x): return (x - 42) ** 2
    >>> minimize(Valley(), descent(500)).best
    42
    """
    reports = watch(landscape, method, seed=seed, start=start, time_limit=time_limit)
    return deque(reports, maxlen=1).pop()
