"""Adapters for problems and heuristics that were written for other courses' interfaces."""

import inspect
import re
from collections.abc import Callable, Iterable, Iterator
from math import isclose
from numbers import Real
from typing import Any

from gofai.errors import InputError, excerpt, warn
from gofai.search.problem import Heuristic, Problem, Root, zero

MEMBERS = ["initial", "is_goal", "successors"]
HEURISTIC = re.compile(r"h\d*")
GOAL_TESTS = {"is_goal": "state", "goal_test": "state"}
COSTS = {
    "action_cost": "state, action, successor",
    "step_cost": "state, action, successor",
    "path_cost": "so_far, state, action, successor",
}
SHAPES = (
    "a problem needs initial, is_goal and successors; or the textbook's initial, actions, result "
    "and is_goal or goal_test; or Berkeley's getStartState, isGoalState and getSuccessors"
)


def as_problem(given: Any) -> Problem[Any, Any]:
    """Return a problem with `initial`, `is_goal` and `successors`, adapting it if need be."""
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
    """List the problem's own heuristics, the recommended one first, and `zero`."""
    return {**getattr(as_problem(problem), "heuristics", {}), "zero": zero}


def heuristic_named(problem: Any, name: str, offered: Iterable[str] = ()) -> Heuristic[Any]:
    """Find a heuristic by name. An error lists the names `offered`, or else the problem's."""
    if name not in (known := heuristics_of(problem)):
        choices = ", ".join(offered or known)
        raise InputError(f"this problem has no heuristic {excerpt(name)}: use {choices}")
    return known[name]


def as_heuristic(given: Heuristic[Any] | str | None, problem: Any) -> Heuristic[Any]:
    """Make `h(state)` from a function of one or two arguments, or from a heuristic's name.

    The default is zero, or the method `h` of a problem that has another course's interface.
    """
    if isinstance(given, str):
        return heuristic_named(problem, given)
    is_adapted = as_problem(problem) is not problem
    if given is None:
        return heuristics_of(problem).get("h", zero) if is_adapted else zero
    if accepts(given, 2) and (parameters(given)[1:2] == ["problem"] or not accepts(given, 1)):
        return lambda state: given(state, problem)  # type: ignore[call-arg]
    if accepts(given, 1):
        return taking_states(given) if is_adapted else given
    raise InputError("a heuristic must be a name, or a function of (state) or (state, problem)")


def accepts(function: Any, count: int) -> bool:
    """Tell whether a function can be called with this many arguments."""
    try:
        inspect.signature(function).bind(*range(count))
    except TypeError:
        return False
    except ValueError:  # Some built-in functions have no signature.
        pass
    return True


def parameters(function: Any) -> list[str]:
    """List the names of a function's parameters, or none if it has no signature."""
    try:
        return list(inspect.signature(function).parameters)
    except ValueError:
        return []


def taking_states(h: Callable[[Any], float]) -> Heuristic[Any]:
    """Wrap a heuristic that takes a node, as the textbook's do, so that it takes a state.

    It takes a node if its parameter is called `node`, or if it reads `.state`.
    """
    used = getattr(getattr(h, "__code__", None), "co_names", ())
    if parameters(h)[:1] == ["node"] or ("state" in used and parameters(h)[:1] != ["state"]):
        return lambda state: h(Root(state))
    return h


def own_heuristics(problem: Any) -> dict[str, Heuristic[Any]]:
    """Collect a problem's methods `h`, `h1`, `h2` and so on."""
    names = filter(HEURISTIC.fullmatch, dir(problem))
    methods = {name: getattr(problem, name) for name in names}
    return {name: taking_states(h) for name, h in methods.items() if accepts(h, 1)}


def own_method(problem: Any, signatures: dict[str, str]) -> str | None:
    """Name which of these methods a problem has, preferring its own to an inherited one."""
    owners = [problem, *getattr(problem, "__mro__", type(problem).__mro__)]
    names = [
        name for owner in owners for name in signatures if name in getattr(owner, "__dict__", ())
    ]
    name = next((name for name in [*names, *signatures] if hasattr(problem, name)), None)
    if name and not accepts(getattr(problem, name), len(signatures[name].split())):
        raise InputError(f"{name} must be a method: def {name}(self, {signatures[name]})")
    return name


class TextbookProblem:
    """Russell and Norvig's `Problem`, of the 3rd edition or the 4th."""

    def __init__(self, problem: Any) -> None:
        self.problem, self.initial = problem, problem.initial
        self.heuristics = own_heuristics(problem)
        own_method(problem, {"actions": "state"})
        own_method(problem, {"result": "state, action"})
        self.test = getattr(problem, str(own_method(problem, GOAL_TESTS)))
        self.cost_method = own_method(problem, COSTS)
        others = [name for name in dir(problem) if "cost" in name.lower()]
        if others and not self.cost_method:
            warn(f"each action costs 1: {others[0]} is passed over, as it is not action_cost")

    def is_goal(self, state: Any) -> bool:
        return bool(self.test(state))

    def successors(self, state: Any) -> Iterator[tuple[Any, Any, float]]:
        for action in self.problem.actions(state):
            successor = self.problem.result(state, action)
            yield action, successor, self.cost(state, action, successor)

    def cost(self, *step: Any) -> Any:
        """Return a step's cost from the wrapped problem's cost method, or 1 if it has none."""
        if self.cost_method != "path_cost":
            return getattr(self.problem, self.cost_method)(*step) if self.cost_method else 1
        alone, after_one = (self.problem.path_cost(so_far, *step) for so_far in (0, 1))
        if isinstance(alone, Real) and not isclose(after_one, float(alone) + 1):
            raise InputError("path_cost must add the step's cost to the cost so far")
        return alone


class BerkeleyProblem:
    """The `SearchProblem` of Berkeley's CS188, whose successors are `(state, action, cost)`."""

    def __init__(self, problem: Any) -> None:
        self.problem, self.initial = problem, problem.getStartState()
        self.heuristics = own_heuristics(problem)

    def is_goal(self, state: Any) -> bool:
        return bool(self.problem.isGoalState(state))

    def successors(self, state: Any) -> Iterator[tuple[Any, Any, float]]:
        for step in self.problem.getSuccessors(state):
            if not isinstance(step, tuple | list) or len(step) != 3:
                raise InputError(f"getSuccessors gave {excerpt(step)}, not (state, action, cost)")
            yield step[1], step[0], step[2]
