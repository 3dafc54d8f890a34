"""Checking that some run of an algorithm gives an expansion order, or explaining why not."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import cache, partial
from math import inf
from typing import Any, Generic

from gofai.errors import InputError, excerpt
from gofai.search import runs
from gofai.search.adapting import as_heuristic, as_problem
from gofai.search.problem import Heuristic, Problem, S, zero
from gofai.search.result import shown
from gofai.search.runs import FORMS, METHODS, AnyNode, Choose, Form, Method, Run
from gofai.search.slips import SLIPS

MAX_RETRIED_STEPS = 300_000  # Spent on second and later ways of breaking ties.


@dataclass(frozen=True)
class Verdict:
    """Whether someone's steps follow a method. If not: the first wrong step, counted from 1."""

    step: int | None = None
    reason: str = ""
    slip: str | None = None  # A common mistake that would explain all the steps.

    @property
    def valid(self) -> bool:
        """Whether no step was found to be wrong."""
        return self.step is None

    def as_dict(self) -> dict[str, object]:
        return {"valid": self.valid, **asdict(self)}

    def __str__(self) -> str:
        if self.valid:
            return self.reason or "Right."
        slip = f" A mistake that would explain it: {self.slip}." if self.slip else ""
        return f"{self.reason[0].upper()}{self.reason[1:]}.{slip}"


class CachedProblem(Generic[S]):
    """A problem that is asked about each state only once, however many runs are tried."""

    def __init__(self, problem: Problem[S, Any]) -> None:
        self.initial = problem.initial
        self.is_goal = cache(problem.is_goal)
        self.successors = cache(lambda state: list(problem.successors(state)))


def verify(
    problem: Problem[S, Any],
    algorithm: str,
    order: Iterable[S],
    *,
    heuristic: Heuristic[S] | str | None = None,
    complete: bool = True,
    forms: Sequence[Form] = FORMS,
    describe: Callable[[S], str] | None = None,
) -> Verdict:
    """Check an expansion order: the states as they were taken from the frontier, the goal last.

    Any tie-breaking is right, and so is any of the `forms` of checking for repeated states. Unless
    it is `complete`, the order may stop early.

    >>> from gofai.search import romania
    >>> print(verify(romania(), "ucs", ["Arad", "Zerind", "Sibiu"]).reason)
    step 3 takes Sibiu with g = 140, while Timisoara waits with g = 118
    """
    algorithm = "dfs" if algorithm == "dfs-graph" else algorithm
    method = method_named(algorithm)
    h = as_heuristic(heuristic, problem) if method.measure in ("f", "h") else zero
    name = describe or getattr(problem, "describe", str)
    replay = Replay(CachedProblem(as_problem(problem)), cache(h), list(order), complete, name)
    verdict = replay.judge(method, forms)
    if not verdict.valid:
        for slip, mistaken in SLIPS[algorithm].items():
            if mistaken.measure == "h" and not any(map(replay.h, replay.order)):
                continue  # Where every h is 0, this would explain any order.
            with suppress(InputError):
                if replay.judge(mistaken, [runs.CLOSED_SET, runs.REOPENING]).valid:
                    return replace(verdict, slip=slip)
    return verdict


def method_named(algorithm: str) -> Method:
    """Return the rules by which to verify an algorithm, or raise InputError if it has none."""
    if (method := METHODS.get(algorithm)) is None:
        raise InputError(f"cannot verify {excerpt(algorithm)}: use {', '.join(METHODS)}")
    return method


@dataclass(frozen=True)
class Replay(Generic[S]):
    """Replays a given expansion order under each possible run of a method."""

    problem: Problem[S, Any]
    h: Heuristic[S]
    order: Sequence[S]
    complete: bool = True
    name: Callable[[S], str] = str

    def judge(self, method: Method, forms: Sequence[Form] = FORMS) -> Verdict:
        """Return the verdict of the run that follows the order furthest."""
        furthest = Verdict(0)
        for verdict, _ in self.runs(method, forms):
            if verdict.step is None:
                return verdict
            furthest = max(furthest, verdict, key=lambda found: found.step or 0)
        return furthest

    def runs(self, method: Method, forms: Sequence[Form]) -> Iterator[tuple[Verdict, Run[S]]]:
        """Yield each way to follow the order, with its verdict."""

        def try_once(form: Form, early: bool, choose: Choose) -> tuple[Verdict, Run[S]]:
            """Replay the order under one variant of the search. Return the verdict and run."""
            run = Run(self.problem, self.h, method, form, early)
            return self.follow(run, choose), run

        retried = 0
        for form, early in runs.variants(method, forms):
            attempts = runs.under_every_choice(partial(try_once, form, early))
            for attempt, (verdict, run) in enumerate(attempts):
                yield verdict, run
                retried += (verdict.step or 0) if attempt else 0
                if retried > MAX_RETRIED_STEPS:
                    raise InputError("the order has too many ties between paths to try them all")

    def follow(self, run: Run[S], choose: Choose) -> Verdict:
        """Make one run take the order's states, as far as its method allows."""
        for step, state in enumerate(self.order, 1):
            if run.goal or not (choices := run.choices(state)):
                why = self.why_wrong(run, step, state)
                return Verdict(step, f"step {step} takes {self.name(state)}{why}")
            run.take(choose(choices))
        first = run.first() if self.complete and not run.goal else None
        if first and first.h < inf:  # A search may drop the dead ends that h has found.
            step = len(self.order) + 1
            why = f"no goal has been taken, and {self.waits(first, run.method)}"
            return Verdict(step, f"step {step} is missing: {why}")
        return Verdict()

    def why_wrong(self, run: Run[S], step: int, state: S) -> str:
        """Say why a run cannot take this state now."""
        if step == 1:
            return f", but a search begins with the start, {self.name(self.problem.initial)}"
        if run.goal:
            return f", but the search ended when it took the goal {self.name(run.goal.state)}"
        if (nodes := run.nodes_of(state)) and (first := run.first()):
            taken = min(nodes, key=run.method.priority)
            return f" {with_priority(taken, run.method)}, while {self.waits(first, run.method)}"
        if state in run.expanded:
            return f", which was already expanded at step {self.order.index(state) + 1}"
        if state in run.best:
            return ", but the search ended when it generated a goal"
        return ", which is not on the frontier: no state expanded so far leads to it"

    def waits(self, node: AnyNode, method: Method) -> str:
        """Say that a node is still in the frontier, and with what priority."""
        return f"{self.name(node.state)} waits {with_priority(node, method)}"


def with_priority(node: AnyNode, method: Method) -> str:
    """Put a node's priority in words: "at depth 2", or "with f = 9"."""
    if method.measure == "depth":
        return f"at depth {node.depth}"
    return f"with {method.measure} = {shown(method.priority(node))}"
