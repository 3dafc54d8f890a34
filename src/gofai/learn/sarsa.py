"""Tabular SARSA: learn the value of each action in each state while acting on those values."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Generic, Protocol, TypeVar

from gofai.deadline import checkpoint
from gofai.errors import InputError
from gofai.learn.choosing import Chooser, check_chooser
from gofai.seeding import seeded

S = TypeVar("S", bound=Hashable)
A = TypeVar("A", bound=Hashable)


class Environment(Protocol[S, A]):
    """A world that an agent acts in, an episode at a time. It may know more than its state says."""

    def reset(self, rng: Random, /) -> S:
        """Begin an episode."""

    def actions(self, state: S, /) -> Sequence[A]:
        """List the actions in a state. With none, the episode is over."""

    def step(self, action: A, rng: Random, /) -> tuple[S, float]:
        """Act, and give the next state and the reward."""


@dataclass(frozen=True)
class Episode(Generic[S, A]):
    """One finished episode, and what was known at its end."""

    number: int
    reward: float
    values: Mapping[tuple[S, A], float]  # Q, for each pair that has been tried.

    @property
    def policy(self) -> dict[S, A]:
        """The best action tried in each state that has been met."""
        return dict(sorted(self.values, key=self.values.__getitem__))  # The greatest comes last.


def sarsa(
    world: Environment[S, A],
    choose: Chooser,
    *,
    episodes: int = 1000,
    alpha: float | Callable[[int], float] = 0.1,
    gamma: float = 1.0,
    initial: float = 0.0,
    max_steps: int = 100_000,
    seed: int = 0,
) -> Iterator[Episode[S, A]]:
    """Learn by Q(s, a) += alpha * (r + gamma * Q(s', a') - Q(s, a)), yielding each episode.

    Q begins at `initial`. `alpha` is a constant, or a function of how often the pair has been
    updated. An episode that has not ended after `max_steps` is cut short.
    """
    if not (callable(alpha) or 0 < alpha <= 1):
        raise InputError("alpha must be above 0 and at most 1")
    if not 0 <= gamma <= 1:
        raise InputError("gamma must be from 0 to 1")
    check_chooser(choose)
    rng = seeded(seed)
    q: dict[tuple[S, A], float] = {}
    updates: Counter[tuple[S, A]] = Counter()

    def decide(state: S) -> tuple[S, A] | None:
        """Choose an action from the Q-values. Return (state, action), or None at an end."""
        pairs = [(state, action) for action in world.actions(state)]
        return pairs[choose([q.get(pair, initial) for pair in pairs], rng)] if pairs else None

    for number in range(1, episodes + 1):
        pair, total = decide(world.reset(rng)), 0.0
        for _ in range(max_steps):
            checkpoint()
            if pair is None:
                break
            state, reward = world.step(pair[1], rng)
            following = decide(state)
            target = reward + gamma * (q.get(following, initial) if following else 0.0)
            updates[pair] += 1
            rate = alpha(updates[pair]) if callable(alpha) else alpha
            q[pair] = q.get(pair, initial) + rate * (target - q.get(pair, initial))
            pair, total = following, total + reward
        yield Episode(number, total, dict(q))
