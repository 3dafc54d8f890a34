"""The search algorithms. Each is a generator that yields what it does to each node.

None of them counts, prints or watches the clock: whoever reads the steps does that, and stops
reading when it has had enough. Figure numbers are those of Russell and Norvig, 4th edition.
"""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from copy import copy
from itertools import count, pairwise
from math import inf
from typing import Any, TypeAlias

from gofai.search.event import (
    BACK_UP,
    CUTOFF,
    CYCLE,
    EARLY_GOAL,
    END,
    EXPAND,
    FORGET,
    GOAL,
    IMPROVE,
    JOIN,
    PUSH,
    REJECT,
    STALE,
    START,
    Kind,
)
from gofai.search.frontier import Frontier, Priority
from gofai.search.problem import A, Heuristic, Node, Problem, Root, S, TwoWayProblem, zero

Step: TypeAlias = tuple[Kind, Node[Any, Any]]


def children(problem: Problem[S, A], node: Node[S, A]) -> Iterator[Node[S, A]]:
    """Yield a child node for each successor of a node's state (EXPAND)."""
    for action, state, cost in problem.successors(node.state):
        yield Node(state, node, action, node.g + cost, node.depth + 1)


def best_first(
    problem: Problem[S, A], f: Priority, h: Heuristic[S], name: Callable[[S], str] | None = None
) -> Iterator[Step]:
    """Figure 3.7: expand the node of lowest f. Uniform-cost, greedy and A* differ only in f.

    A cheaper path to a state is always queued, even when that state has been expanded, so A* needs
    h to be admissible but not consistent. With `name`, ties go in alphabetical order.
    """
    node: Node[S, A] = Root(problem.initial, h(problem.initial))
    frontier, reached = Frontier[S, A](f, name), {node.state: node}
    frontier.add(node)
    yield START, node
    while frontier:
        node = frontier.pop()
        if reached[node.state] is not node:
            yield STALE, node
            continue
        if problem.is_goal(node.state):
            yield GOAL, node
            return
        yield EXPAND, node
        for action, state, cost in problem.successors(node.state):
            child = Node(state, node, action, node.g + cost, node.depth + 1)
            known = reached.get(state)
            if known is None or child.g < known.g:
                child.h = h(state)
                reached[state] = child
                frontier.add(child)
                yield PUSH if known is None else IMPROVE, child
            else:
                yield REJECT, child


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
    """Deepen iteratively on f = g + h: each bound is the least f that the last one cut off."""
    bound: float | None = h(problem.initial)
    while bound is not None:
        bound = yield from depth_first(problem, max_f=bound, h=h)


def recursive_best_first(
    problem: Problem[S, A], h: Heuristic[S], name: Callable[[S], str] | None = None
) -> Iterator[Step]:
    """Figure 3.22: follow the best child while its f is within that of the best alternative.

    Each entry of `calls` is one of the book's recursive calls: a node, its f-limit, and the f of
    each waiting child. A node's `h` is raised to match its f. With `name`, ties go alphabetically.
    """
    root: Node[S, A] = Root(problem.initial, h(problem.initial))
    calls: list[tuple[Node[S, A] | None, float, dict[Node[S, A], float]]]
    calls, ancestors = [(None, inf, {root: root.h})], set[S]()
    yield START, root
    while calls:
        parent, limit, f = calls[-1]
        least = min(f.values(), default=inf)
        if least > limit or least == inf:
            calls.pop()
            yield from ((FORGET, child) for child in f)
            if parent:
                ancestors.remove(parent.state)
            if parent and least < inf:
                node = copy(parent)
                node.h, calls[-1][-1][node] = least - node.g, least
                yield BACK_UP, node
            continue
        node = min(f, key=lambda child: (f[child], name(child.state) if name else ""))
        del f[node]
        if problem.is_goal(node.state):
            yield GOAL, node
            return
        yield EXPAND, node
        ancestors.add(node.state)
        calls.append((node, min([limit, *f.values()]), waiting := {}))
        for child in children(problem, node):
            if child.state in ancestors:
                yield REJECT, child
            else:
                waiting[child] = max(child.g + h(child.state), least)
                child.h = waiting[child] - child.g
                yield PUSH, child


def bidirectional(
    problem: TwoWayProblem[S, A], name: Callable[[S], str] | None = None
) -> Iterator[Step]:
    """Figure 3.14: search by uniform cost from both ends, until no cheaper meeting is possible.

    The two searches share one frontier. Once its least g is half the cost of the best path that
    joins them, any cheaper path would already have been found.
    """
    frontier = Frontier[S, A](lambda g, h: g, name)
    forward: dict[S, Node[S, A]] = {problem.initial: Root(problem.initial)}
    backward: dict[S, Node[S, A]] = {goal: Root(goal) for goal in sorted(problem.goals, key=str)}
    sides = {}  # For each node: the table of its own search, and that of the other.
    for kind, own, other in (START, forward, backward), (END, backward, forward):
        for node in own.values():
            sides[node] = own, other
            frontier.add(node)
            yield kind, node
    meeting, best = problem.initial, 0 if problem.initial in backward else inf
    while frontier and 2 * frontier.least_f < best:
        own, other = sides.pop(node := frontier.pop())
        if own[node.state] is not node:
            yield STALE, node
            continue
        yield EXPAND, node
        steps = problem.successors if own is forward else problem.predecessors
        for action, state, cost in steps(node.state):
            child, known = Node(state, node, action, node.g + cost, node.depth + 1), own.get(state)
            if known is None or child.g < known.g:
                own[state], sides[child] = child, (own, other)
                frontier.add(child)
                if state in other and child.g + other[state].g < best:
                    meeting, best = state, child.g + other[state].g
                yield PUSH if known is None else IMPROVE, child
            else:
                yield REJECT, child
    if best < inf:
        yield JOIN, (node := copy(forward[meeting]))
        for nearer, further in pairwise(reversed(backward[meeting].path())):
            g = node.g + nearer.g - further.g
            yield JOIN, (node := Node(further.state, node, nearer.action, g, node.depth + 1))
