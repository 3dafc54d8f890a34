"""Check a plan by replaying it, independently of how it was found."""

from collections.abc import Iterable
from dataclasses import dataclass

from gofai.blocks.facts import Facts, stacked
from gofai.blocks.notation import as_task, parse_plan
from gofai.blocks.pddl import PddlTask
from gofai.blocks.world import GROUND, Block, Move, Stacks, Supports, Task
from gofai.errors import excerpt


@dataclass(frozen=True)
class Fault:
    """Why a plan fails. With no `number`, its moves are legal but miss the goal."""

    cause: str
    stacks: Stacks  # Where the legal moves led.
    number: int | None = None  # Counted from 1.
    move: Move | None = None

    def __str__(self) -> str:
        if self.move is None:
            return self.cause
        return f"move {self.number}, {excerpt(self.move)[1:-1]}: {self.cause}"


def first_fault(task: Task | str, plan: Iterable[tuple[Block, Block]] | str) -> Fault | None:
    """Return the first thing wrong with a plan, or None if it is valid.

    >>> print(first_fault(Task([[1, 2]], [[2, 1]]), [(2, 1)]))
    move 1, (2, 1): 2 is under 1
    """
    task, plan = as_task(task), parse_plan(plan) if isinstance(plan, str) else plan
    support = task.start.supports
    over = {below: block for block, below in support.items()}
    for number, (what, where) in enumerate(plan, 1):
        if cause := obstacle(Move(what, where), support, over):
            return Fault(cause, stacked(support), number, Move(what, where))
        over.pop(support[what], None)
        support[what], over[where] = where, what
    wanted = task.wanted if isinstance(task, PddlTask) else Facts(task.goal.supports)
    cause = shortfall(wanted, support, over)
    return Fault(f"at the end {cause}", stacked(support)) if cause else None


def shortfall(wanted: Facts, support: Supports, over: dict[Block, Block]) -> str | None:
    """Name a part of the goal that does not hold, if there is one."""
    for block, below in reversed(wanted.support.items()):
        if support[block] != below:
            return f"{block} is on {place(support[block])}, not on {place(below)}"
    for block in support:
        if block in wanted.clear and block in over:
            return f"{block} is under {over[block]}, not clear"
    return None


def obstacle(move: Move, support: Supports, over: dict[Block, Block]) -> str | None:
    """Say why a move is illegal. As in the course, a lone block may move to the ground."""
    for block in [move.what] if move.where == GROUND else move:
        if block not in support:
            return f"there is no block {excerpt(block)}"
        if block in over:
            return f"{block} is under {over[block]}"
    return f"{move.what} cannot stand on itself" if move.what == move.where else None


def place(support: Block) -> str:
    """Name what a block stands on, for a message."""
    return "the ground" if support == GROUND else str(support)
