"""BlockWorld: shortest plans that turn one set of stacks into another.

world        blocks, stacks, moves, tasks and random ones: start here
notation     reading tasks and plans
pddl         reading PDDL problems, with `pddl_syntax`, `domain` and partial goals in `facts`
heuristics   which blocks must move, and which must move twice
problem      the world as a problem for `gofai.search`
deadlocks    cycles of blocks that wait for each other, which explain a plan
building     the greedy plan, and the shortest one once it is known which blocks move twice
feedback     a smallest set that breaks every deadlock, by `reductions`, `maxsat` and `annealing`
graph        the directed graphs that those work on
solving      `solve`, with its three methods; `solution` is what it returns
validation   the first bad move of a plan; `actions` reads and checks plans of PDDL actions
picture      stacks for a terminal and for a notebook
"""

from gofai.blocks.actions import first_bad_action, parse_actions
from gofai.blocks.deadlocks import Deadlock
from gofai.blocks.notation import parse_task
from gofai.blocks.problem import BlocksProblem
from gofai.blocks.solution import Solution
from gofai.blocks.solving import solve
from gofai.blocks.validation import Fault, first_fault
from gofai.blocks.world import EXAMPLE, Move, Stacks, Task, random_task

__all__ = [
    "EXAMPLE",
    "BlocksProblem",
    "Deadlock",
    "Fault",
    "Move",
    "Solution",
    "Stacks",
    "Task",
    "first_bad_action",
    "first_fault",
    "parse_actions",
    "parse_task",
    "random_task",
    "solve",
]
