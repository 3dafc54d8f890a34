"""Build the goal in linear time, by Slaney and Thiebaux's algorithm GN2.

Put a block in position whenever one can be. When none can, find a deadlock and put one of its
blocks on the ground. Told which blocks to prefer, the same loop yields a shortest plan.
"""

from collections.abc import Collection

from gofai.blocks.heuristics import Goal
from gofai.blocks.world import GROUND, Block, Move, Task


def build(task: Task, twice: Collection[Block] = ()) -> list[Move]:
    """Make a plan. If `twice` has a block of every deadlock, no other block moves twice."""
    builder = Builder(task)
    builder.put_in_position(task.start.blocks)
    chain: dict[Block, None] = {}  # Clear blocks in order, each of which waits for the next.
    for block in task.goal.blocks:
        while block not in builder.placed:
            blocker = builder.blocker(next(reversed(chain), block))
            if blocker not in chain:
                chain[blocker] = None
                continue
            chosen, _ = chain.popitem()  # From the blocker to here, the chain is a deadlock.
            while twice and chosen not in twice and chosen != blocker:
                chosen, _ = chain.popitem()
            builder.put_aside(chosen)
            while chain and next(reversed(chain)) in builder.placed:
                chain.popitem()
    return builder.plan


class Builder:
    """A plan in the making, and the stacks that it has led to."""

    def __init__(self, task: Task) -> None:
        self.goal = Goal(task.goal)
        self.plan: list[Move] = []
        self.placed = {block for stack in task.start for block in self.goal.in_position(stack)}
        piles = [list(reversed(stack)) for stack in task.start]  # Top last, to push and pop.
        self.pile = {block: pile for pile in piles for block in pile}
        # For each goal stack, by its base: the blocks still to come, the next one last.
        self.to_come = {s[-1]: [b for b in s if b not in self.placed] for s in task.goal}

    def top(self, block: Block) -> Block:
        """Return the top block of the stack that holds this block."""
        return self.pile[block][-1]

    def due(self, block: Block) -> Block | None:
        """Return the next block that this block's goal stack needs."""
        to_come = self.to_come[self.goal.base[block]]
        return to_come[-1] if to_come else None

    def blocker(self, block: Block) -> Block:
        """Return a clear block that must move before this block's goal stack can grow."""
        due = self.to_come[self.goal.base[block]][-1]
        support = self.goal.support[due]
        return self.top(support if self.top(due) == due and support != GROUND else due)

    def can_place(self, block: Block) -> bool:
        """Tell whether a block is clear, and its goal support is the ground or clear too."""
        support = self.goal.support[block]
        return self.top(block) == block and (support == GROUND or self.top(support) == support)

    def put_in_position(self, changed: list[Block]) -> None:
        """Grow the goal stacks of these blocks, and of those that get uncovered, while possible."""
        while changed:
            due = self.due(changed.pop())
            if due is not None and self.can_place(due):
                self.placed.add(self.to_come[self.goal.base[due]].pop())
                changed += [*self.move(due, self.goal.support[due]), due]

    def put_aside(self, block: Block) -> None:
        """Move a block to the ground, and then put in position whatever that allows."""
        self.put_in_position(self.move(block, GROUND))

    def move(self, what: Block, where: Block) -> list[Block]:
        """Make a move, and return the block that it uncovers, if any."""
        source = self.pile[what]
        self.pile[what] = [] if where == GROUND else self.pile[where]
        self.pile[what].append(source.pop())
        self.plan.append(Move(what, where))
        return source[-1:]
