"""Making a random generator from a seed, and deriving a seed for each item of a batch."""

import hashlib
from numbers import Integral
from random import Random
from typing import Any


def seeded(seed: Any) -> Random:
    """Return `Random(seed)`, also for numpy's integers, which `Random` itself refuses."""
    return Random(int(seed) if isinstance(seed, Integral) else seed)


def seed_at(seed: int, index: int) -> int:
    """Derive a 32-bit seed for one item of a batch, unrelated to those of the others."""
    return int.from_bytes(hashlib.sha256(f"{seed}/{index}".encode()).digest()[:4])


def seeds(seed: int, count: int) -> list[int]:
    """List the seeds for the items of a batch. A longer batch begins with the same ones.

    >>> seeds(1, 3) == seeds(1, 100)[:3] != seeds(2, 3)
    True
    """
    return [seed_at(seed, index) for index in range(count)]
