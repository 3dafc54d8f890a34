"""The search algorithms. Each is a generator that says what it does to each node.

None of them counts, prints or watches the clock: whoever reads the steps does that, and stops
reading when it has had enough. Figure numbers are those of Russell and Norvig, 4th edition.
"""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import Any, TypeAlias

from gofai.search.event import (
    CUTOFF,
    CYCLE,
    EARLY_GOAL,
    EXPAND,
    GOAL,
    IMPROVE,
    PUSH,
    REJECT,
    STALE,
    START,
    Kind,
)
from gofai.search.problem import A, Heuristic, Node, Problem, Root, S, zero

# A* rejects most children, and making a Node of each would slow it for nothing. So a step may
# carry just the arguments of a Node, and a reader who wants the node itself calls `made`.
Unmade: TypeAlias = tuple[Any, Node[Any, Any], Any, float, int]
Step: TypeAlias = tuple[Kind, Node[Any, Any] | Unmade]
Priority: TypeAlias = Callable[[float, float], float]  # f, from g and h.


def made(node: Node[Any, Any] | Unmade) -> Node[Any, Any]:
    return node if isinstance(node, Node) else Node(*node)


def children(problem: Problem[S, A], node: Node[S, A]) -> Iterator[Node[S, A]]:
    for action, state, cost in problem.successors(node.state):
        yield Node(state, node, action, node.g + cost, node.depth + 1)


def best_first(problem: Problem[S, A], f: Priority, h: Heuristic[S]) -> Iterator[Step]:
    """Figure 3.7: expand the node of lowest f. Uniform-cost, greedy and A* differ only in f.

    Ties go to the lower h, then to the older node. A cheaper path to a state is always queued,
    even when that state has been expanded, so A* needs h to be admissible but not consistent.
    """
    root: Node[S, A] = Root(problem.initial, h(problem.initial))
    # A node's rank is (f, h). Many nodes share one, so the frontier has a queue for each rank,
    # and only the distinct ranks need a heap.
    ranks = [(f(0, root.h), root.h)]
    frontier, reached = {ranks[0]: deque([root])}, {root.state: root}
    yield START, root
    while frontier:
        lowest = frontier[ranks[0]]
        node = lowest.popleft()
        if not lowest:
            del frontier[heappop(ranks)]
        if reached[node.state] is not node:
            yield STALE, node
        elif problem.is_goal(node.state):
            yield GOAL, node
            return
        else:
            yield EXPAND, node
            depth = node.depth + 1
            for action, state, cost in problem.successors(node.state):
                g, rival = node.g + cost, reached.get(state)
                if rival is not None and rival.g <= g:
                    yield REJECT, (state, node, action, g, depth)
                    continue
                child = reached[state] = Node(state, node, action, g, depth, h(state))
                rank = f(g, child.h), child.h
                if tied := frontier.get(rank):
                    tied.append(child)
                else:
                    frontier[rank] = deque([child])
                    heappush(ranks, rank)
                yield PUSH if rival is None else IMPROVE, child


def breadth_first(problem: Problem[S, A]) -> Iterator[Step]:
    """Figure 3.9: expand the oldest node. No later path is shorter, so goals are tested early."""
    root: Node[S, A] = Root(problem.initial)
    frontier, reached = deque([root]), {root.state}
    yield START, root
    if problem.is_goal(root.state):
        yield GOAL, root
        return
    while frontier:
        node = frontier.popleft()
        yield EXPAND, node
        for child in children(problem, node):
            if problem.is_goal(child.state):
                yield EARLY_GOAL, child
                return
            if child.state in reached:
                yield REJECT, child
            else:
                reached.add(child.state)
                frontier.append(child)
                yield PUSH, child


def depth_first_graph(problem: Problem[S, A]) -> Iterator[Step]:
    """Expand the newest node, and remember every state so that none is queued twice."""
    root: Node[S, A] = Root(problem.initial)
    frontier, reached = [root], {root.state}
    yield START, root
    while frontier:
        node = frontier.pop()
        if problem.is_goal(node.state):
            yield GOAL, node
            return
        yield EXPAND, node
        for child in children(problem, node):
            if child.state in reached:
                yield REJECT, child
            else:
                reached.add(child.state)
                frontier.append(child)
                yield PUSH, child


def depth_first(
    problem: Problem[S, A], max_depth: float = inf, max_f: float = inf, h: Heuristic[S] = zero
) -> Generator[Step, None, float | None]:
    """Figure 3.12: expand the newest node, remembering only the path to it.

    Returns the least f that a bound cut off, or None if no wider bound is worth trying. The book
    cuts off beyond `max_depth`, and so returns plans one action too long; this cuts off at it.
    """
    bound = min(max_depth, max_f)
    root: Node[S, A] = Root(problem.initial, h(problem.initial), bound if bound < inf else None)
    frontier, least_cut = [root], None
    ancestors: dict[S, None] = {}  # The states on the path: a set that is also a stack.
    yield START, root
    while frontier:
        node = frontier.pop()
        while len(ancestors) > node.depth:
            ancestors.popitem()
        f = node.g + node.h
        if f <= max_f and problem.is_goal(node.state):
            yield GOAL, node
            return None
        if f > max_f or node.depth >= max_depth:
            least_cut = f if least_cut is None else min(least_cut, f)
            yield CUTOFF, node
        elif node.state in ancestors:
            yield CYCLE, node
        else:
            ancestors[node.state] = None
            yield EXPAND, node
            for child in children(problem, node):
                child.h = h(child.state)
                frontier.append(child)
                yield PUSH, child
    return least_cut


def iterative_deepening(problem: Problem[S, A]) -> Iterator[Step]:
    """Figure 3.12: search to depth 0, 1, 2 and so on, until nothing is cut off."""
    for depth in count():
        if (yield from depth_first(problem, max_depth=depth)) is None:
            return


def ida_star(problem: Problem[S, A], h: Heuristic[S]) -> Iterator[Step]:
    """Iterative deepening on f = g + h: each bound is the least f that the last one cut off."""
    bound: float | None = h(problem.initial)
    while bound is not None:
        bound = yield from depth_first(problem, max_f=bound, h=h)
