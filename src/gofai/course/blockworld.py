"""The `blockworld` module of CTU Prague's ZUI course, for students' files to run unchanged.

It keeps the course's interface, quirks included. Unlike the original, it works on current numpy,
a printed world can be parsed again, a clone equals its source, and blocks may be named by words.
"""

from __future__ import annotations

import ast
from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from gofai.blocks.notation import block_named, parse_stacks
from gofai.blocks.world import GROUND, Block, Stacks

__all__ = ["BlockWorld"]


class BlockWorld:
    """Stacks of blocks, each top first, which `apply` changes in place.

    >>> world = BlockWorld(state="[[1, 2], [3]]")
    >>> world.get_actions()
    [(1, 0), (1, 3), (3, 1)]
    >>> world.apply((1, 3))
    >>> world
    [[2], [1, 3]]
    """

    expanded = 0  # Calls of `get_actions`, on all worlds together.

    def __init__(self, num_blocks: int = 5, state: str | None = None) -> None:
        stacks = random_stacks(num_blocks) if state is None else read_stacks(state)
        self.state = [as_array(stack) for stack in stacks]
        self.conf = frozenset(map(tuple, self.state))

    def get_state(self) -> frozenset[tuple[Any, ...]]:
        """Return the stacks as a hashable value, in which their order does not matter."""
        return self.conf

    def get_actions(self) -> list[tuple[Block, Block]]:
        """List each legal `(what, where)`. This counts as an expansion."""
        BlockWorld.expanded += 1
        return [(what, where) for what, where in Stacks(as_lists(self)).moves()]

    def get_neighbors(self) -> list[tuple[tuple[Block, Block], Self]]:
        """List each legal action with a copy of the world after it."""
        neighbors = [(action, self.clone()) for action in self.get_actions()]
        for action, world in neighbors:
            world.apply(action)
        return neighbors

    get_neigbors = get_neighbors  # As one year's assignment spells it.

    def apply(self, action: tuple[Block, Block]) -> None:
        """Make a move. An illegal one prints a line and changes nothing."""
        what, where = action
        topped_by = {stack[0]: index for index, stack in enumerate(self.state) if len(stack)}
        if what == where:
            print("!invalid action what==where")
        elif what not in topped_by:
            print("!invalid action cannot move what")
        elif where != GROUND and where not in topped_by:
            print("!invalid action cannot move to where")
        else:
            source = topped_by[what]
            top, self.state[source] = self.state[source][:1], self.state[source][1:]
            if where == GROUND:
                self.state.append(top)
            else:
                self.state[topped_by[where]] = np.concatenate([top, self.state[topped_by[where]]])
            if not len(self.state[source]):
                del self.state[source]
            self.conf = frozenset(map(tuple, self.state))

    def clone(self) -> Self:
        """Copy the stacks into a new world of this class, which is constructed with 0."""
        duplicate = type(self)(0)
        duplicate.state = [stack.copy() for stack in self.state]
        duplicate.conf = self.conf
        return duplicate

    def __eq__(self, other: Any) -> bool:
        return bool(self.conf == other.conf)

    def __hash__(self) -> int:
        return hash(self.conf)

    def __lt__(self, other: object) -> int:
        """Rank no world below another, so that `(priority, world)` can sit in a heap."""
        return 0

    def __repr__(self) -> str:
        return str(as_lists(self))


def as_lists(world: BlockWorld) -> list[list[Block]]:
    """Return a world's stacks as plain Python lists."""
    return [np.asarray(stack).tolist() for stack in world.state]


def as_array(blocks: Iterable[Any]) -> NDArray[Any]:
    """Make a numpy array of a stack: of integers, or of objects if any block is a string."""
    stack = list(blocks)
    return np.array(stack, dtype=object if any(isinstance(b, str) for b in stack) else np.int64)


def read_stacks(state: object) -> Iterable[Iterable[Block]]:
    """Parse stacks from a string, as a Python literal or else in gofai's own notation."""
    if not isinstance(state, str):
        raise ValueError('state must be a string, such as "[[1, 2], [3]]"')
    try:
        return list(ast.literal_eval(state.strip()))
    except (ValueError, SyntaxError):
        return parse_stacks(state)  # Bare words, or numbers as numpy prints them.


def random_stacks(count: int) -> list[list[Block]]:
    """Deal `count` shuffled blocks into stacks of random heights, by numpy's global generator."""
    blocks = (np.random.permutation(count) + 1).tolist() if count else []
    stacks = []
    while blocks:
        height = np.random.randint(1, len(blocks) + 1)
        stacks.append(blocks[:height])
        del blocks[:height]
    return stacks


def main() -> None:
    """Move the blocks of a random world by hand, until the input ends."""
    world = BlockWorld(3)
    while True:
        print(f"state = {world}\nactions = {world.get_actions()}")
        try:
            names = [block_named(word) for word in input("<from> <to>: ").split()]
        except (EOFError, KeyboardInterrupt):
            print()
            return
        if len(names) == 2:
            world.apply((names[0], names[1]))
        else:
            print("!type two numbers: the block, and the block to put it on or 0 for the ground")
