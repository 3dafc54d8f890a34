"""Which blocks must move, which must move twice, and the admissible heuristics that follow.

Each heuristic counts 0, 1 or 2 for a block by looking only below it. A move therefore changes
one term, and lowers it by 1 at most, so all three are consistent.
"""

from collections.abc import Iterator

from gofai.blocks.world import GROUND, Block, Stack, Stacks


class Goal:
    """A goal configuration, indexed by block."""

    def __init__(self, stacks: Stacks) -> None:
        self.support = stacks.supports
        self.base = {block: stack[-1] for stack in stacks for block in stack}
        self.height = {block: h for stack in stacks for h, block in enumerate(reversed(stack))}

    def in_position(self, stack: Stack) -> Iterator[Block]:
        """Yield the blocks that never need to move, from the ground up."""
        below: Block = GROUND
        for block in reversed(stack):
            if self.support[block] != below:
                return
            yield block
            below = block

    def misplaced(self, stack: Stack) -> Stack:
        """Return the blocks that are not in position, top first. Each must move."""
        return stack[: len(stack) - len(list(self.in_position(stack)))]

    def self_blocking(self, stack: Stack) -> Iterator[Block]:
        """Yield the misplaced blocks that are above some block both now and in the goal.

        Each must move twice: once to get out of the way, and once to come back.
        """
        misplaced = set(self.misplaced(stack))
        lowest: dict[Block, int] = {}  # For each goal stack, the least goal height seen so far.
        for block in reversed(stack):
            base, height = self.base[block], self.height[block]
            if height <= lowest.get(base, height):
                lowest[base] = height
            elif block in misplaced:
                yield block

    def count_wrong_supports(self, stacks: Stacks) -> int:
        """Count the blocks that stand on the wrong thing."""
        return sum(self.support[block] != below for block, below in stacks.supports.items())

    def count_misplaced(self, stacks: Stacks) -> int:
        """Count the blocks with something wrong anywhere below them."""
        return sum(len(self.misplaced(stack)) for stack in stacks)

    def count_with_deadlocks(self, stacks: Stacks) -> int:
        """Count the misplaced blocks, and the self-blocking ones twice."""
        twice = sum(1 for stack in stacks for _ in self.self_blocking(stack))
        return self.count_misplaced(stacks) + twice
