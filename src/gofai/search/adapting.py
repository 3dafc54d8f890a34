"""Problems and heuristics in the shapes that courses hand out, as the algorithms want them."""

import inspect
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from gofai.errors import InputError, excerpt
from gofai.search.problem import Heuristic, Problem, Root, zero

MEMBERS = ["initial", "is_goal", "successors"]
SHAPES = (
    "a problem needs initial, is_goal and successors; or the textbook's initial, actions, result "
    "and is_goal or goal_test; or Berkeley's getStartState, isGoalState and getSuccessors"
)


def as_problem(given: Any) -> Problem[Any, Any]:
    if isinstance(given, type) and not accepts(getattr(given, "is_goal", None), 1):
        raise InputError(f"{given.__name__} is a class: give an instance, {given.__name__}(...)")
    for shape, members in [
        (None, MEMBERS),
        (TextbookProblem, ["initial", "actions", "result", "is_goal"]),
        (TextbookProblem, ["initial", "actions", "result", "goal_test"]),
        (BerkeleyProblem, ["getStartState", "isGoalState", "getSuccessors"]),
    ]:
        if all(hasattr(given, name) for name in members):
            return shape(given) if shape else given
    lacking = next(name for name in MEMBERS if not hasattr(given, name))
    raise InputError(f"{SHAPES}; this {type(given).__name__} has no {lacking}")


def heuristics_of(problem: Any) -> dict[str, Heuristic[Any]]:
    """The problem's own heuristics, the recommended one first, and `zero`."""
    return {**getattr(as_problem(problem), "heuristics", {}), "zero": zero}


def heuristic_named(problem: Any, name: str, offered: Iterable[str] = ()) -> Heuristic[Any]:
    """The heuristic of this name. An error lists the names `offered`, or else the problem's."""
    if name not in (known := heuristics_of(problem)):
        choices = ", ".join(offered or known)
        raise InputError(f"this problem has no heuristic {excerpt(name)}: use {choices}")
    return known[name]


def as_heuristic(given: Heuristic[Any] | str | None, problem: Any) -> Heuristic[Any]:
    """`h(state)` from itself, from `h(state, problem)`, or from its name in `problem.heuristics`.

    With none given it is zero, unless the problem has another course's shape and a method `h`.
    """
    if isinstance(given, str):
        return heuristic_named(problem, given)
    is_adapted = as_problem(problem) is not problem
    if given is None:
        return heuristics_of(problem).get("h", zero) if is_adapted else zero
    if is_adapted and given == getattr(problem, "h", None):
        return heuristic_named(problem, "h")
    if accepts(given, 1):
        return given
    if accepts(given, 2):
        return lambda state: given(state, problem)  # type: ignore[call-arg]
    raise InputError("a heuristic must be a name, or a function of (state) or (state, problem)")


def accepts(function: Any, count: int) -> bool:
    """Whether it can be called with this many arguments."""
    try:
        inspect.signature(function).bind(*range(count))
    except TypeError:
        return False
    except ValueError:  # Some built-in functions do not tell.
        pass
    return True


def own_heuristics(problem: Any, takes_nodes: bool) -> dict[str, Heuristic[Any]]:
    """Its method `h`. A parameter called `node` or `state` says which it takes."""
    h: Callable[[Any], float] | None = getattr(problem, "h", None)
    if h is None or not accepts(h, 1):
        return {}
    parameter = next(iter(inspect.signature(h).parameters))
    if parameter == "node" or (takes_nodes and parameter not in ("state", "s")):
        return {"h": lambda state: h(Root(state))}
    return {"h": h}


class TextbookProblem:
    """Russell and Norvig's `Problem`, of the 3rd edition or the 4th."""

    def __init__(self, problem: Any) -> None:
        self.problem, self.initial = problem, problem.initial
        self.heuristics = own_heuristics(problem, takes_nodes=True)

    def is_goal(self, state: Any) -> bool:
        test = getattr(self.problem, "is_goal", None) or self.problem.goal_test
        return bool(test(state))

    def successors(self, state: Any) -> Iterator[tuple[Any, Any, float]]:
        for action in self.problem.actions(state):
            successor = self.problem.result(state, action)
            yield action, successor, self.cost(state, action, successor)

    def cost(self, *step: Any) -> Any:
        if hasattr(self.problem, "action_cost"):
            return self.problem.action_cost(*step)
        return self.problem.path_cost(0, *step) if hasattr(self.problem, "path_cost") else 1


class BerkeleyProblem:
    """The `SearchProblem` of Berkeley's CS188, whose successors are `(state, action, cost)`."""

    def __init__(self, problem: Any) -> None:
        self.problem, self.initial = problem, problem.getStartState()
        self.heuristics = own_heuristics(problem, takes_nodes=False)

    def is_goal(self, state: Any) -> bool:
        return bool(self.problem.isGoalState(state))

    def successors(self, state: Any) -> Iterator[tuple[Any, Any, float]]:
        for step in self.problem.getSuccessors(state):
            if not isinstance(step, tuple | list) or len(step) != 3:
                raise InputError(f"getSuccessors gave {excerpt(step)}, not (state, action, cost)")
            yield step[1], step[0], step[2]
