"""Brute force on plain tuples, sharing nothing with the package."""

from collections import deque
from functools import cache


def neighbours(state):
    for stack in state:
        rest = state - {stack} | ({stack[1:]} - {()})
        yield rest | {stack[:1]}
        for other in state - {stack}:
            yield rest - {other} | {(stack[0], *other)}


def breadth_first(start, successors):
    """The distance of everything that can be reached."""
    distance, queue = {start: 0}, deque([start])
    while queue:
        state = queue.popleft()
        for child in successors(state):
            if child not in distance:
                distance[child] = distance[state] + 1
                queue.append(child)
    return distance


@cache
def distances(goal):
    return breadth_first(plain(goal), neighbours)


def plain(stacks):
    return frozenset(tuple(stack) for stack in stacks)


def reaches_goal(task, plan):
    stacks = [list(stack) for stack in task.start]
    for what, where in plan:
        tops = {stack[0]: stack for stack in stacks if stack}
        assert what != where
        tops[what].pop(0)
        stacks.append([what]) if where == 0 else tops[where].insert(0, what)
    return plain(filter(None, stacks)) == plain(task.goal)
