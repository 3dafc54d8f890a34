"""A plan, and what is known of how good it is."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from gofai.blocks.deadlocks import MAX_GRAPH_BLOCKS, Deadlock, explain
from gofai.blocks.pddl import PddlTask
from gofai.blocks.picture import draw_plan, plan_svg
from gofai.blocks.world import Block, Move, Task
from gofai.drawing import svg_of
from gofai.drawing.markup import Drawn
from gofai.text import counted


class Stop(StrEnum):
    """Why a method gave up before it had a proof."""

    TIME = "time limit"
    INTERRUPT = "interrupt"  # Ctrl-C, or the caller's `stop`.
    SIZE = "size limit"


class Bounds(NamedTuple):
    """A shortest plan has from `lower` to `upper` moves."""

    lower: int
    upper: int


@dataclass(frozen=True)
class Solution(Drawn):
    """A plan and a lower bound. The plan is always valid, however early the method stopped."""

    task: Task
    method: str
    plan: list[Move]
    lower_bound: int
    seconds: float
    stopped: Stop | None = None
    expanded: int | None = None  # For `astar`.

    @property
    def length(self) -> int:
        return len(self.plan)

    @property
    def optimal(self) -> bool:
        """Whether the plan is proven shortest."""
        return self.length == self.lower_bound

    @property
    def twice(self) -> list[Block]:
        """The blocks that move twice, in the order of their first moves."""
        return [block for block, n in Counter(move.what for move in self.plan).items() if n > 1]

    @cached_property
    def deadlocks(self) -> list[Deadlock]:
        """A deadlock for each block that moves twice. A plan that is not shortest may lack some."""
        return explain(self.task, self.twice) if self.task.size <= MAX_GRAPH_BLOCKS else []

    def as_dict(self) -> dict[str, object]:
        """Return plain values for JSON. A deadlock is a list of `[block, waits_for, over]`."""
        pddl = {"actions": self.task.actions(self.plan)} if isinstance(self.task, PddlTask) else {}
        return {
            "plan": [list(move) for move in self.plan],
            "length": self.length,
            "optimal": self.optimal,
            "lower_bound": self.lower_bound,
            **pddl,
            "twice": self.twice,
            "deadlocks": [list(map(list, deadlock.waits)) for deadlock in self.deadlocks],
            "method": self.method,
            "stopped": self.stopped and self.stopped.value,
            "expanded": self.expanded,
            "seconds": round(self.seconds, 4),
        }

    def plan_text(self) -> str:
        """Write a step a line: moves, or for a PDDL problem its actions, as VAL reads them."""
        steps = self.task.actions(self.plan) if isinstance(self.task, PddlTask) else self.plan
        return "".join(f"{step}\n" for step in steps) or "; no step is needed\n"

    def verdict(self) -> str:
        """Say in words how long the plan is, and whether it is proven shortest."""
        moves = counted(self.length, "move")
        if self.optimal:
            return f"{moves}, proven shortest"
        return f"{moves}, not proven shortest: at least {self.lower_bound:,} are needed"

    def __str__(self) -> str:
        return f"{draw_plan(self.task, self.plan)}\n\n{self.verdict()}"


svg_of.register(Solution, lambda found: plan_svg(found.task, found.plan, f"{found.verdict()}."))
