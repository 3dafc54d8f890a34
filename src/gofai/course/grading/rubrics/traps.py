"""Fixed BlockWorld problems that expose the usual faults of a solver, whatever the seed.

A wrong solver gives a longer plan on only a few random problems in a hundred, so on those alone
its mark would be luck. These were picked from thousands, and are easy for a right A*.
"""

from functools import cache

from gofai.blocks import Stacks, Task, parse_task, random_task

# These mislead the usual overestimates: weighting a count, counting a block for what is above it,
# for its height or for each wrong neighbour, and moving every stacked block twice.
FOR_HEURISTICS = """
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
# In these it matters which block goes to the ground. Between them they defeat choosing it by its
# number, its stack's place or height, or its place in the goal. The last has two such choices, so
# a greedy search breaks A*'s order there even if it is lucky.
FOR_SEARCHES = """
[[1, 3], [2, 4, 5]] -> [[1, 5], [4, 2, 3]]
[[5, 4], [1, 3, 2]] -> [[3, 1, 4], [5, 2]]
[[5, 2, 1], [3, 4]] -> [[2, 5, 4], [3, 1]]
[[5, 3], [4, 2], [6, 1]] -> [[6, 3, 2], [5, 4, 1]]
[[3, 4, 2], [5, 1, 6]] -> [[1, 5, 4, 2], [3, 6]]
[[1, 3], [6, 5, 4, 2]] -> [[1, 2, 5], [4, 6, 3]]
[[2, 6, 5], [3, 4, 1]] -> [[3, 5], [6, 1, 2, 4]]
[[1, 6, 5], [7, 4], [2, 3]] -> [[1, 3, 4], [2, 7, 6, 5]]
[[5, 7, 3, 2], [6, 1], [4]] -> [[3, 5, 1], [6, 2], [4, 7]]
[[7, 4, 2, 6], [5, 3, 1]] -> [[1, 5, 6, 7], [2, 4, 3]]
[[5, 4], [6, 1], [2], [7, 3]] -> [[6, 7, 4], [5, 1], [2, 3]]
[[1, 3], [2, 4], [5, 7], [6, 8]] -> [[1, 4], [2, 3], [5, 8], [6, 7]]
"""
# Problems of medium difficulty, on which a search that is too slow runs out of time.
FOR_SPEED = """
[[6, 2, 5, 8, 7], [4, 3, 1]] -> [[3], [6, 4, 7, 2, 8, 1], [5]]
[[4], [9, 8], [3, 1, 2, 5], [6], [7]] -> [[1, 4, 5, 3, 8, 6, 7], [9, 2]]
"""
EXTRA_TASKS = 80

# This has one shortest plan, which begins with FIRST_WORLD. A consistent heuristic that is low near
# DECOY makes A* reach that plan's next world by a longer path first.
DETOUR = parse_task("[[3, 5, 1], [4, 2]] -> [[3], [5], [2, 4, 1]]")
FIRST_WORLD = Stacks([[3], [4, 2], [5, 1]])
DECOY = Stacks([[1], [3, 4, 2], [5]])


@cache
def traps(size: int) -> list[Task]:
    """List the problems of this size that expose common faults in heuristics and searches.

    A program that fails one meets it again at larger sizes, `padded`.
    """
    lines = filter(None, (FOR_HEURISTICS + FOR_SEARCHES + FOR_SPEED).splitlines())
    return [task for task in map(parse_task, lines) if task.size == size]


def padded(task: Task, size: int) -> Task:
    """Enlarge a problem by a stack of further blocks that need not move."""
    stack = range(task.size + 1, size + 1)
    return Task([*task.start, stack], [*task.goal, stack])


@cache
def retry_tasks(size: int) -> list[Task]:
    """List fixed random tasks of a size, on which to retry a program that failed a smaller one."""
    return [random_task(size, seed=number) for number in range(EXTRA_TASKS)]
