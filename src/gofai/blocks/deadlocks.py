"""Why some blocks must move twice (Gupta and Nau, 1992; Slaney and Thiebaux, 2001).

A misplaced block *waits for* another if some block is below it in the goal and below the other
now: the other's first move must come before its own last move. A *deadlock* is a cycle of waits,
so one of its blocks must move twice. A shortest plan moves each misplaced block once, and moves a
second time a smallest set of blocks that has one from every deadlock.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from gofai.blocks.graph import Bits, Graph, bits
from gofai.blocks.heuristics import Goal
from gofai.blocks.world import Block, Stack, Stacks, Task

MAX_GRAPH_BLOCKS = 5000  # The graph's size grows with the square of this.


class Wait(NamedTuple):
    """`block` must end above `over`, and `waits_for` is above `over` at the start."""

    block: Block
    waits_for: Block
    over: Block

    def __str__(self) -> str:
        if self.block == self.waits_for:
            return f"{self.block} is above {self.over} now and in the goal, but must first get off"
        return f"{self.block} must end above {self.over}, which {self.waits_for} covers"


@dataclass(frozen=True)
class Deadlock:
    """A cycle of waits. The first `block` moves twice, and no other in the cycle does."""

    waits: tuple[Wait, ...]

    @property
    def block(self) -> Block:
        """The deadlock's first block: the one that moves twice."""
        return self.waits[0].block

    @property
    def blocks(self) -> tuple[Block, ...]:
        """The blocks of the cycle, each of which waits for the next."""
        return tuple(wait.block for wait in self.waits)

    def __str__(self) -> str:
        return "; ".join(map(str, self.waits))


def waits_graph(task: Task) -> tuple[list[Block], Graph]:
    """Return the misplaced blocks, and the graph of which must wait for which to move first."""
    goal = Goal(task.goal)
    blocks = [block for stack in task.start for block in goal.misplaced(stack)]
    bit = {block: 1 << index for index, block in enumerate(blocks)}

    def arcs(one: Stacks, other: Stacks) -> dict[int, Bits]:
        """Find for each block those that, in `other`, are above a block below it in `one`."""
        found = gathered((stack[::-1] for stack in one), gathered(other, bit))
        return {index: found[block] for index, block in enumerate(blocks)}

    return blocks, Graph(arcs(task.goal, task.start), arcs(task.start, task.goal))


def gathered(stacks: Iterable[Stack], sets: dict[Block, Bits]) -> dict[Block, Bits]:
    """Map each block to the union of the sets of the blocks that come before it in its stack."""
    found = {}
    for stack in stacks:
        passed = 0
        for block in stack:
            found[block] = passed
            passed |= sets.get(block, 0)
    return found


def explain(task: Task, twice: Collection[Block]) -> list[Deadlock]:
    """Find for each block that moves twice a shortest deadlock with no other such block in it.

    In a shortest plan each has one, or it could have moved just once.
    """
    blocks, graph = waits_graph(task)
    index = {block: i for i, block in enumerate(blocks)}
    once = graph.vertices & ~bits(index[block] for block in twice)
    now = {block: stack for stack in task.start for block in stack}
    then = {block: stack for stack in task.goal for block in stack}

    def wait(block: Block, other: Block) -> Wait:
        """Record that `block` waits for `other`, with the block that makes it wait."""
        covered = set(below(other, now[other]))
        return Wait(block, other, next(x for x in below(block, then[block]) if x in covered))

    deadlocks = []
    for block in twice:
        if cycle := graph.shortest_cycle(index[block], once):
            ring = [blocks[v] for v in cycle]
            deadlocks.append(Deadlock(tuple(map(wait, ring, [*ring[1:], block]))))
    return deadlocks


def below(block: Block, stack: Stack) -> Stack:
    """Return the part of a stack that is under a block."""
    return stack[stack.index(block) + 1 :]
