"""Random numbers whose whole state is one integer."""

from numbers import Integral
from random import Random
from typing import Any

WORD = 2**64 - 1
STRIDE, FIRST_MIX, SECOND_MIX = 0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB


class Dice(Random):
    """A `random.Random` on Steele, Lea and Flood's SplitMix64.

    A kernel can take `counter`, draw the numbers that Python would have drawn, and hand it back.
    So a seed gives one result, compiled or not, however the work is divided into calls.
    """

    counter: int

    def seed(self, a: Any = None, version: int = 2) -> None:
        super().seed(int(a) if isinstance(a, Integral) else a, version)
        self.counter = super().getrandbits(64)

    def random(self) -> float:
        self.counter = bits = (self.counter + STRIDE) & WORD
        bits = ((bits ^ (bits >> 30)) * FIRST_MIX) & WORD
        bits = ((bits ^ (bits >> 27)) * SECOND_MIX) & WORD
        return ((bits ^ (bits >> 31)) >> 11) / 2**53

    def getstate(self) -> tuple[Any, ...]:
        return super().getstate(), self.counter

    def setstate(self, state: tuple[Any, ...]) -> None:
        inherited, self.counter = state
        super().setstate(inherited)
