"""Running a student's search function, and checking its expansions and its plan."""

from collections import UserList
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import count, groupby
from math import isclose
from typing import Any

from gofai.errors import InputError, excerpt
from gofai.search.problem import Heuristic, Node, Problem, Root, S
from gofai.search.result import Result, shown
from gofai.search.verifying import Verdict, verify

MAX_EXPANSIONS = 5000  # A search that makes more is stopped.
MAX_REQUESTS = 100 * MAX_EXPANSIONS  # And so is one that asks for successors without reading them.
MAX_SHOWN = 10  # Actions of a plan, in a message.


class Successors(UserList[tuple[Any, Any, float]]):
    """A list that is computed when it is first read. Like a generator, it supports `next`."""

    def __init__(self, steps: Iterable[tuple[Any, Any, float]]) -> None:
        self.steps = steps

    @cached_property
    def data(self) -> list[tuple[Any, Any, float]]:  # type: ignore[override]
        """The list of successors, generated when it is first read."""
        return list(self.steps)

    def __next__(self) -> tuple[Any, Any, float]:
        if not self:
            raise StopIteration
        return self.pop(0)


class Watched:
    """A problem with only the three usual members, which appends each expanded state to `calls`.

    A state counts as expanded when its successors are first read, however early they are asked for.
    `stop` is called beyond `MAX_EXPANSIONS`. A state that the problem never gave raises `refusal`.
    """

    def __init__(
        self,
        problem: Problem[Any, Any],
        calls: list[Any],
        stop: Callable[[], object],
        refusal: Callable[[str], Exception] = ValueError,
    ) -> None:
        given, requests = {problem.initial}, count()

        def checked(state: Any) -> Any:
            """Return a state, or refuse it if the problem has not yet produced it."""
            with suppress(TypeError):  # It may have no hash.
                if state in given:
                    return state
            raise refusal(f"asks the problem about {excerpt(state)}, which is no state so far")

        def expand(state: Any) -> Iterator[tuple[Any, Any, float]]:
            """Record that a state is expanded, and yield its successors."""
            if len(calls) == MAX_EXPANSIONS:
                stop()
            calls.append(checked(state))
            for step in problem.successors(state):
                given.add(step[1])
                yield step

        def successors(state: Any) -> Successors:
            """Return a state's successors lazily, so that only reading them counts as expanding."""
            if next(requests) == MAX_REQUESTS:
                stop()
            return Successors(expand(state))

        self.initial = problem.initial
        self.is_goal = lambda state: problem.is_goal(checked(state))
        self.successors = successors


def readings(calls: Sequence[S]) -> Iterator[list[S]]:
    """Yield each list of expanded states that these calls of `successors` may stand for.

    A repeated call may not be an expansion: a program may call again to build its plan, or twice
    at each step. Or it may be one, in a tree-like search or when a state is reopened.
    """
    first_calls = tuple(dict.fromkeys(calls))
    without_doubles = tuple(state for state, _ in groupby(calls))
    return map(list, dict.fromkeys([first_calls, without_doubles, tuple(calls)]))


def judge_calls(
    problem: Problem[S, Any], algorithm: str, calls: Sequence[S], h: Heuristic[S], **options: Any
) -> tuple[Verdict, list[S]]:
    """Judge a search by its calls of `successors`. Return the best verdict and its order.

    The options are those of `verify`.
    """
    judged = []
    for order in readings(calls):
        with suppress(InputError):  # Only an order with many repeats is too hard to judge.
            judged.append((verify(problem, algorithm, order, heuristic=h, **options), order))
            if judged[-1][0].valid:
                return judged[-1]
    return max(judged, key=lambda pair: pair[0].step or 0, default=(Verdict(), list(calls)))


def followed(problem: Problem[S, Any], plan: Sequence[object]) -> Node[S, Any]:
    """Return the node that a plan leads to, or the one before its first illegal action."""
    node: Node[S, Any] = Root(problem.initial)
    for action in plan:
        steps = [step for step in problem.successors(node.state) if step[0] == action]
        if not steps:
            break
        _, state, cost = min(steps, key=lambda step: step[2])
        node = Node(state, node, action, node.g + cost, node.depth + 1)
    return node


def plan_text(plan: Sequence[object] | None) -> str:
    """Write a plan's first `MAX_SHOWN` actions, with "..." if it has more."""
    return f"{plan and list(plan[:MAX_SHOWN])}{'...' * (len(plan or []) > MAX_SHOWN)}"


def plan_fault(
    problem: Problem[S, Any], algorithm: str, plan: Sequence[object] | None, best: Result[S, Any]
) -> str:
    """Say what is wrong with a plan, if anything. `best` is a right result of the algorithm."""
    returns, right = f"returns {plan_text(plan)}", plan_text(best.plan)
    if plan is None:
        return "" if best.plan is None else f"{returns}, where {right} is right"
    end = followed(problem, plan)
    place = getattr(problem, "describe", str)(end.state)
    if end.depth < len(plan):
        return f"{returns}, but {place} has no action {excerpt(plan[end.depth])}"
    if not problem.is_goal(end.state):
        return f"{returns}, which ends in {place} and not in the goal"
    if algorithm == "bfs" and best.plan is not None and len(plan) > len(best.plan):
        return f"{returns}, but {right} has fewer actions"
    costs_more = best.cost is not None and end.g > best.cost and not isclose(end.g, best.cost)
    if algorithm in ("ucs", "astar") and costs_more:
        return f"{returns}, which costs {shown(end.g)}, but {right} costs {shown(best.cost)}"
    return ""
