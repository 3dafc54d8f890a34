"""Exploration policies. A chooser takes the estimated values, and picks the index of one."""

from collections.abc import Callable, Sequence
from math import exp, inf
from random import Random
from typing import TypeAlias

from gofai.errors import InputError

Chooser: TypeAlias = Callable[[Sequence[float], Random], int]


def check_chooser(choose: object) -> None:
    """Raise `TypeError` unless the exploration policy is callable."""
    if not callable(choose):
        raise TypeError(f"a chooser is a function such as epsilon_greedy(0.1), not {choose!r:.60}")


def greedy(values: Sequence[float]) -> int:
    """Return the index of the first of the greatest values."""
    return values.index(max(values))


def epsilon_greedy(epsilon: float) -> Chooser:
    """Make a policy that picks at random with probability epsilon, and otherwise greedily."""
    if not 0 <= epsilon <= 1:
        raise InputError("epsilon must be from 0 to 1")

    def choose(values: Sequence[float], rng: Random) -> int:
        return rng.randrange(len(values)) if rng.random() < epsilon else greedy(values)

    return choose


def softmax(tau: float) -> Chooser:
    """Make a policy that picks each index with probability in proportion to exp(value / tau)."""
    if not 0 < tau < inf:
        raise InputError("tau must be a positive number")

    def choose(values: Sequence[float], rng: Random) -> int:
        top = max(values)  # Taking it from each keeps the proportions, and exp from overflowing.
        weights = [exp((value - top) / tau) for value in values]
        return rng.choices(range(len(values)), weights)[0]

    return choose
