"""Partial descriptions of a configuration, and how to complete a goal without lengthening plans."""

from dataclasses import dataclass, field

from gofai.blocks.world import GROUND, Block, Stacks, Supports
from gofai.errors import InputError, excerpt


@dataclass
class Facts:
    """What a PDDL state or goal says of the blocks and the hand. The rest is left open."""

    support: Supports = field(default_factory=dict)
    clear: set[Block] = field(default_factory=set)
    held: Block | None = None
    hand_empty: bool = False

    def check(self, side: str) -> None:
        """Refuse facts that no configuration satisfies."""
        if fault := self.contradiction():
            raise InputError(f"the {side} is impossible: {fault}")

    def contradiction(self) -> str | None:
        """Say why no configuration satisfies these facts, or return None if one does."""
        covered = set()
        for below in self.support.values():
            if below in covered:
                return f"two blocks stand on {excerpt(below)}"
            if below in self.clear:
                return f"{excerpt(below)} is both clear and covered"
            if below != GROUND:
                covered.add(below)
        if self.held is not None and self.hand_empty:
            return f"the hand is empty and holds {excerpt(self.held)}"
        if self.held in {*self.support, *covered, *self.clear}:
            return f"{excerpt(self.held)} is both in the hand and in a stack"
        grounded = set(stacked(dict.fromkeys(covered, GROUND) | self.support).blocks)
        for block in self.support:
            if block not in grounded:
                return f"{excerpt(block)} is above itself"
        return None

    def include(self, others: "Facts") -> bool:
        """Tell whether these facts include all of the others."""
        return (
            others.support.items() <= self.support.items()
            and others.clear <= self.clear
            and others.held in (None, self.held)
            and others.hand_empty <= self.hand_empty
        )


def stacked(support: Supports) -> Stacks:
    """Return the stacks that rise from the ground, if no two blocks stand on one."""
    over = {below: block for block, below in support.items()}
    piles = [[block] for block, below in support.items() if below == GROUND]
    for pile in piles:
        while pile[-1] in over:
            pile.append(over[pile[-1]])
    return Stacks(map(reversed, piles))


def must_move(start: Stacks, goal: Facts) -> set[Block]:
    """Return the blocks that are on the wrong support, or in the way, or above one that is."""
    needed = goal.clear | set(goal.support.values()) - {GROUND}
    moving: set[Block] = set()
    for block, below in reversed(start.supports.items()):  # From the ground up.
        wrong = goal.support[block] != below if block in goal.support else below in needed
        if wrong or below in moving:
            moving.add(block)
    return moving


def complete(start: Stacks, goal: Facts) -> Stacks:
    """Complete a partial goal: a block with no given support stays if it can, else is grounded."""
    moving = must_move(start, goal)
    default = {b: GROUND if b in moving else below for b, below in start.supports.items()}
    return stacked(default | goal.support)


def last_in_hand(start: Stacks, goal: Facts) -> Block | None:
    """Return the block that a shortest plan of a hand's actions ends by lifting, if any.

    If the hand need not be empty, a block that is merely in the way need not be put down again.
    """
    if goal.held is not None or goal.hand_empty:
        return goal.held
    moving = must_move(start, goal)
    spoken_of = {*goal.support, *goal.support.values(), *goal.clear}
    for block, below in start.supports.items():
        if below in goal.clear and below not in moving and block not in spoken_of:
            return block
    return None


def before_lifting(block: Block, start: Stacks, goal: Facts) -> Facts:
    """Return what must hold just before the block is lifted, for the goal to hold just after."""
    return Facts(goal.support, goal.clear - {start.supports[block]} | {block})
