"""Random tasks, in which every configuration is equally likely."""

from collections.abc import Iterator
from itertools import pairwise
from math import exp, lgamma
from random import Random

from gofai.blocks.world import MAX_BLOCKS, Stacks, Task
from gofai.errors import InputError
from gofai.seeding import seeded


def random_task(size: int, *, seed: int | None = None) -> Task:
    """A start and a goal of the blocks 1 to `size`, drawn uniformly and independently."""
    if not 1 <= size <= MAX_BLOCKS:
        raise InputError(f"the number of blocks must be from 1 to {MAX_BLOCKS:,}")
    random = seeded(seed)
    return Task(random_stacks(size, random), random_stacks(size, random))


def random_stacks(size: int, random: Random) -> Stacks:
    """Choose how many stacks, shuffle the blocks, and cut the row in as many pieces.

    Each configuration of k stacks comes of k! shuffles and cuts, so none is favoured.
    """
    logs = list(log_counts(size))
    peak = max(logs)
    [count] = random.choices(range(1, size + 1), [exp(log - peak) for log in logs])
    row = random.sample(range(1, size + 1), size)
    cuts = sorted(random.sample(range(1, size), count - 1))
    return Stacks(row[begin:end] for begin, end in pairwise([0, *cuts, size]))


def log_counts(n: int) -> Iterator[float]:
    """How many configurations have k = 1..n stacks: the logs of Lah's C(n-1, k-1) n! / k!."""
    for k in range(1, n + 1):
        yield lgamma(n) - lgamma(k) - lgamma(n - k + 1) + lgamma(n + 1) - lgamma(k + 1)
