"""Clear errors for a user's own problem or heuristic.

The algorithms trust what they are given. With these wrappers, a mistake is reported at the state
where it happens, and not as a TypeError from inside a heap.
"""

import inspect
from collections.abc import Iterable, Iterator, Mapping
from contextlib import nullcontext
from functools import partial
from math import inf, isnan
from numbers import Integral, Real
from typing import Any

from gofai.errors import InputError, blaming, excerpt
from gofai.search.adapting import accepts, as_problem
from gofai.search.problem import Heuristic, Problem, S

METHODS = {"is_goal": "state", "successors": "state", "describe": "state", "picture": "plan"}


def checked_problem(problem: Any, *, file: str | None = None) -> Problem[Any, Any]:
    """Wrap a problem so that it raises InputError when it breaks the protocol."""
    return CheckedProblem(problem, file)


def checked_heuristic(heuristic: Heuristic[S], *, file: str | None = None) -> Heuristic[S]:
    """Wrap a heuristic so that it raises InputError when it gives no number."""
    if not (callable(heuristic) and accepts(heuristic, 1)):
        raise InputError("a heuristic must be a function of a state", file=file)

    def checked(state: S) -> float:
        """Return the heuristic's value for a state, or raise InputError if it is no number."""
        estimate = heuristic(state)
        if (number := as_number(estimate)) is None:
            cause = f"the heuristic gave {excerpt(estimate)} for {excerpt(state)}, not a number"
            raise InputError(cause, file=file)
        return number

    return checked


def as_number(value: object) -> float | None:
    """Convert any real number to a plain int or float, and anything else to None."""
    if isinstance(value, Integral):
        return int(value)
    return float(value) if isinstance(value, Real) and not isnan(value) else None


class CheckedProblem:
    """A wrapper for a user's problem that checks what its methods return."""

    def __init__(self, problem: Any, file: str | None) -> None:
        self.file = file
        with blaming(file) if file else nullcontext():
            self.problem = problem = as_problem(problem)
        for name, argument in METHODS.items():
            method = getattr(problem, name, str)
            if not (callable(method) and accepts(method, 1)):
                raise self.error(f"{name} must be a method: def {name}(self, {argument})")
        if inspect.ismethod(problem.initial):
            raise self.error("initial must be a state, not a method")
        self.heuristics = getattr(problem, "heuristics", {})
        if not isinstance(self.heuristics, Mapping):
            raise self.error("heuristics must be a dict from names to functions")
        self.initial = self.hashable(problem.initial)
        self.describe = getattr(problem, "describe", str)
        if hasattr(problem, "predecessors") and hasattr(problem, "goals"):
            self.goals, self.predecessors = problem.goals, partial(self.steps, "predecessors")

    def is_goal(self, state: Any) -> bool:
        return bool(self.problem.is_goal(state))

    def successors(self, state: Any) -> Iterator[tuple[Any, Any, float]]:
        return self.steps("successors", state)

    def steps(self, method: str, state: Any) -> Iterator[tuple[Any, Any, float]]:
        """Call `successors` or `predecessors`, and check each (action, state, cost)."""
        steps = getattr(self.problem, method)(state)
        if not isinstance(steps, Iterable):
            raise self.error(f"{method} gave {excerpt(steps)} for {excerpt(state)}, not a list")
        for step in steps:
            if not isinstance(step, tuple | list) or len(step) != 3:
                raise self.error(f"{method} gave {excerpt(step)}, not (action, state, cost)")
            action, successor, given = step
            cost = as_number(given)
            if cost is None or not 0 <= cost < inf:
                step_text = f"{excerpt(action)} from {excerpt(state)}"
                raise self.error(f"{step_text} costs {excerpt(given)}, not a number from 0 up")
            yield action, self.hashable(successor), cost

    def hashable(self, state: Any) -> Any:
        """Return a state, or refuse it if it cannot be hashed."""
        try:
            hash(state)
        except TypeError:
            cause = f"the state {excerpt(state)} is not hashable: use tuples and frozensets"
            raise self.error(cause) from None
        return state

    def error(self, cause: str) -> InputError:
        """Make an InputError that names the problem's file."""
        return InputError(cause, file=self.file)
