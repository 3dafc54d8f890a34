"""BlockWorld problems on which a wrong A* goes astray.

A heuristic that overestimates gives a longer plan on only a few random problems in twenty, so on
those alone its mark would be luck. The traps were picked from thousands, as short problems that
between them mislead the usual mistakes: weighting a count, counting a block for what is above it,
for its height or for each wrong neighbour, moving every stacked block twice, and greedy search.
"""

from functools import cache

from gofai.blocks import Task, parse_task, random_task

TRAPS = """
[[5], [3], [1, 2, 4]] -> [[2, 4], [1, 3, 5]]
[[3], [1, 5, 2], [4]] -> [[1, 4, 3], [2, 5]]
[[1], [3, 2, 5, 4]] -> [[4], [3, 1, 5, 2]]
[[5, 3, 4, 2], [1]] -> [[3, 1, 2, 4, 5]]
[[4], [1], [2, 3, 5]] -> [[3, 1, 4, 5, 2]]
[[1], [4, 2, 5, 3]] -> [[4, 3, 1, 2], [5]]
[[6], [1], [3, 2, 4, 5]] -> [[4, 5, 2], [3, 6, 1]]
[[6, 4], [2, 1, 3, 5]] -> [[5, 3, 2], [1, 4, 6]]
[[6, 3, 4, 2], [5, 1]] -> [[1, 6], [3, 4, 5, 2]]
"""
RESERVE = 80


def traps(size: int) -> list[Task]:
    """Those of this size. Whoever falls into one is given it again, `padded`, at larger sizes."""
    return [task for task in map(parse_task, TRAPS.strip().splitlines()) if task.size == size]


def padded(task: Task, size: int) -> Task:
    """The same problem, beside a stack of further blocks that need not move."""
    stack = range(task.size + 1, size + 1)
    return Task([*task.start, stack], [*task.goal, stack])


@cache
def reserve(size: int) -> list[Task]:
    """More problems for a program that is known to be wrong, the same for every seed."""
    return [random_task(size, seed=number) for number in range(RESERVE)]
