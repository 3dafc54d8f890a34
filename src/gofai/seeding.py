"""Random numbers from whatever is passed as a seed."""

from numbers import Integral
from random import Random
from typing import Any


def seeded(seed: Any) -> Random:
    """`Random(seed)`, which itself refuses numpy's whole numbers."""
    return Random(int(seed) if isinstance(seed, Integral) else seed)
