"""BlockWorld: shortest plans that turn one set of stacks into another."""

from gofai.blocks.notation import parse_plan, parse_task
from gofai.blocks.problem import BlocksProblem
from gofai.blocks.world import EXAMPLE, GROUND, Move, Stacks, Task

__all__ = [
    "EXAMPLE",
    "GROUND",
    "BlocksProblem",
    "Move",
    "Stacks",
    "Task",
    "parse_plan",
    "parse_task",
]
