"""The items of a long batch, and their seeds."""

import hashlib
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

T = TypeVar("T")


class Series(Sequence[T]):
    """`make(0)`, `make(1)` and so on. Each item is made when it is wanted, and is not kept.

    >>> squares = Series(lambda n: n * n, 10**9)
    >>> len(squares), squares[-1], squares[:3]
    (1000000000, 999999998000000001, [0, 1, 4])
    """

    def __init__(self, make: Callable[[int], T], count: int) -> None:
        self.make, self.indices = make, range(count)

    def __len__(self) -> int:
        return len(self.indices)

    def __getitem__(self, index: Any) -> Any:
        chosen = self.indices[index]
        return list(map(self.make, chosen)) if isinstance(chosen, range) else self.make(chosen)


def seed_at(seed: int, index: int) -> int:
    """A 32-bit seed for one item of a batch, unrelated to those of the others."""
    return int.from_bytes(hashlib.sha256(f"{seed}/{index}".encode()).digest()[:4])


def seeds(seed: int, count: int) -> list[int]:
    """The seeds for the items of a batch. A longer batch begins with the same ones.

    >>> seeds(1, 3) == seeds(1, 100)[:3] != seeds(2, 3)
    True
    """
    return [seed_at(seed, index) for index in range(count)]
