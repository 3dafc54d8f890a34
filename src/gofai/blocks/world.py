"""The vocabulary: blocks, stacks, moves and tasks, and uniformly random tasks.

A stack is written top first, and the order of the stacks does not matter.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import exp, lgamma
from random import Random
from typing import Final, NamedTuple, Self, TypeAlias

from gofai.drawing.markup import Drawn
from gofai.errors import InputError, excerpt
from gofai.seeding import seeded

Block: TypeAlias = int | str
Stack: TypeAlias = tuple[Block, ...]
Supports: TypeAlias = dict[Block, Block]  # What each block stands on.

GROUND: Final = 0
MAX_BLOCKS = 100_000
MAX_NAME = 40
NAME = re.compile(r"\w+(?:[- ]\w+)*")


class Move(NamedTuple):
    """Put the clear block `what` on the clear block `where`, or on the ground."""

    what: Block
    where: Block

    def __repr__(self) -> str:
        return f"({spelled(self.what)}, {spelled(self.where)})"


class Stacks(frozenset[Stack], Drawn):
    """A configuration: a set of stacks, which remembers the order in which they were given.

    >>> Stacks([["B", "A"], ["C"]]).after(Move("B", "C")) == Stacks([["B", "C"], ["A"]])
    True
    """

    __slots__ = ("_order",)
    _order: tuple[Stack, ...]

    def __new__(cls, stacks: Iterable[Iterable[Block]] = ()) -> Self:
        order = tuple(filter(None, map(tuple, stacks)))
        self = super().__new__(cls, order)
        self._order = order
        return self

    def __iter__(self) -> Iterator[Stack]:
        return iter(self._order)

    def __repr__(self) -> str:
        return f"Stacks({[list(stack) for stack in self]})"

    def __str__(self) -> str:
        return "[" + ", ".join(f"[{', '.join(map(spelled, stack))}]" for stack in self) + "]"

    @property
    def blocks(self) -> list[Block]:
        return [block for stack in self for block in stack]

    @property
    def supports(self) -> Supports:
        """What each block stands on: another block, or the ground."""
        return {block: below for stack in self for block, below in pairwise((*stack, GROUND))}

    def moves(self) -> Iterator[Move]:
        """Yield the legal moves, in the order in which the course lists them."""
        for stack in self:
            if len(stack) > 1:
                yield Move(stack[0], GROUND)
            yield from (Move(stack[0], other[0]) for other in self if other is not stack)

    def after(self, move: Move) -> Stacks:
        """Return the configuration after a legal move."""
        what, where = move
        stacks = [s[1:] if s[0] == what else (what, *s) if s[0] == where else s for s in self]
        return Stacks([*stacks, (what,)] if where == GROUND else stacks)


@dataclass(frozen=True, init=False)
class Task(Drawn):
    """A start and a goal, each of which holds the same blocks once."""

    start: Stacks
    goal: Stacks

    def __init__(self, start: Iterable[Iterable[Block]], goal: Iterable[Iterable[Block]]) -> None:
        object.__setattr__(self, "start", checked(start, "start"))
        object.__setattr__(self, "goal", checked(goal, "goal"))
        check_same_blocks(self.start, self.goal)

    def __str__(self) -> str:
        return f"{self.start} -> {self.goal}"

    @property
    def size(self) -> int:
        return sum(map(len, self.start))


def spelled(block: Block) -> str:
    """Write a name for the arrow notation: in quotes, if it would be misread without."""
    needs_quotes = isinstance(block, str) and (" " in block or block.isdigit())
    return f"'{block}'" if needs_quotes else str(block)


def checked(given: Iterable[Iterable[Block]], side: str) -> Stacks:
    """Convert the start or the goal to `Stacks`. Refuse invalid and repeated names."""
    try:  # Numpy's whole numbers become Python's.
        stacks = [tuple(b.item() if hasattr(b, "item") else b for b in stack) for stack in given]
    except TypeError:
        raise InputError(f"the {side} must be a list of stacks, such as [[1, 2], [3]]") from None
    if sum(map(len, stacks)) > MAX_BLOCKS:
        raise InputError(f"the {side} has more than the limit of {MAX_BLOCKS:,} blocks")
    seen = set()
    for block in (block for stack in stacks for block in stack):
        check_name(block)
        if str(block) in seen:
            raise InputError(f"the {side} has block {excerpt(block)} twice")
        seen.add(str(block))
    return Stacks(stacks)


def check_name(block: object) -> None:
    """Refuse a block's name that is malformed, too long, or the ground's."""
    name = str(block)
    if type(block) not in (int, str) or not NAME.fullmatch(name):
        raise InputError(f"{excerpt(name)} cannot name a block: use a positive number or a word")
    if name == str(GROUND):
        raise InputError("0 is the ground, so it cannot name a block")
    if len(name) > MAX_NAME:
        raise InputError(f"{excerpt(name)} is longer than the limit of {MAX_NAME} characters")


def check_same_blocks(start: Stacks, goal: Stacks) -> None:
    for these, those, where in [
        (start.blocks, set(goal.blocks), "in the start but not in the goal"),
        (goal.blocks, set(start.blocks), "in the goal but not in the start"),
    ]:
        for block in these:
            if block not in those:
                raise InputError(f"block {excerpt(block)} is {where}")


def random_task(size: int, *, seed: int | None = None) -> Task:
    """Draw a start and a goal of the blocks 1 to `size`, uniformly and independently."""
    if not 1 <= size <= MAX_BLOCKS:
        raise InputError(f"the number of blocks must be from 1 to {MAX_BLOCKS:,}")
    random = seeded(seed)
    return Task(random_stacks(size, random), random_stacks(size, random))


def random_stacks(size: int, random: Random) -> Stacks:
    """Choose how many stacks, shuffle the blocks, and cut the row in as many pieces.

    Each configuration of k stacks results from k! shuffles and cuts, so all are equally likely.
    """
    logs = list(log_counts(size))
    peak = max(logs)
    [count] = random.choices(range(1, size + 1), [exp(log - peak) for log in logs])
    row = random.sample(range(1, size + 1), size)
    cuts = sorted(random.sample(range(1, size), count - 1))
    return Stacks(row[begin:end] for begin, end in pairwise([0, *cuts, size]))


def log_counts(n: int) -> Iterator[float]:
    """Yield the log of the number of configurations with k = 1..n stacks: C(n-1, k-1) n! / k!."""
    for k in range(1, n + 1):
        yield lgamma(n) - lgamma(k) - lgamma(n - k + 1) + lgamma(n + 1) - lgamma(k + 1)


EXAMPLE = Task([[2], [6, 3], [7], [5, 1, 4]], [[7, 3, 5, 2, 1, 6], [4]])
