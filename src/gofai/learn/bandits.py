"""The multi-armed bandit: pull arms with unknown rewards, and learn which pays most."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Generic, TypeVar

from gofai.deadline import checkpoint
from gofai.errors import InputError
from gofai.learn.choosing import Chooser, check_chooser
from gofai.seeding import seeded

A = TypeVar("A")


@dataclass(frozen=True)
class Tally(Generic[A]):
    """For each arm, how often it was pulled and its mean reward."""

    arms: tuple[A, ...]
    counts: tuple[int, ...]
    means: tuple[float, ...]

    @property
    def pulls(self) -> int:
        """The total number of pulls so far."""
        return sum(self.counts)

    @property
    def best(self) -> A:
        """The arm with the highest mean reward, of those that have been tried."""
        tried = (arm for arm, count in enumerate(self.counts) if count)
        return self.arms[max(tried, key=self.means.__getitem__)]


def bandit(
    arms: Sequence[A],
    pull: Callable[[A, Random], float],
    choose: Chooser,
    *,
    pulls: int = 1000,
    seed: int = 0,
) -> Iterator[Tally[A]]:
    """Try each arm once and then as `choose` says. Yield the tally after each pull.

    >>> from gofai.learn import epsilon_greedy
    >>> *_, tally = bandit([0.2, 0.7, 0.4], lambda p, rng: rng.random() < p, epsilon_greedy(0.1))
    >>> tally.best
    0.7
    """
    if not arms:
        raise InputError("a bandit needs at least one arm")
    check_chooser(choose)
    rng, counts, means = seeded(seed), [0] * len(arms), [0.0] * len(arms)
    for turn in range(pulls):
        checkpoint()
        chosen = turn if turn < len(arms) else choose(means, rng)
        reward = pull(arms[chosen], rng)
        counts[chosen] += 1
        means[chosen] += (reward - means[chosen]) / counts[chosen]
        yield Tally(tuple(arms), tuple(counts), tuple(means))
