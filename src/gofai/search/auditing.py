"""Checking a heuristic against h*, the true cost from each state to a goal.

h is admissible if h(s) <= h*(s) for every state, and consistent if h(s) <= cost + h(s') for every
edge. Comparing the costs of plans does not test either: a wrong heuristic is often lucky.
A* needs one thing more, h = 0 at the goals: with less, it may pop a costlier goal first.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from heapq import heappop, heappush
from math import inf
from statistics import fmean
from typing import Generic, NamedTuple

from gofai.deadline import Deadline
from gofai.errors import warn
from gofai.search.adapting import as_heuristic, as_problem
from gofai.search.problem import A, Heuristic, Problem, S
from gofai.search.result import Outcome, finite, plain

MAX_STATES = 250_000
MAX_EDGES = 3_000_000
ROUNDING = 1e-9  # A relative excess this small is floating-point noise.


class Estimate(NamedTuple, Generic[S]):
    """A state with its heuristic value and its true cost."""

    state: S
    h: float
    h_star: float  # Infinite at a dead end.

    @property
    def excess(self) -> float:
        """How far h is above the true cost h*."""
        return excess(self.h, self.h_star)


class Drop(NamedTuple, Generic[S, A]):
    """An edge with h at both ends. It is inconsistent if h drops by more than the cost."""

    state: S
    action: A
    successor: S
    cost: float
    h: float
    successor_h: float

    @property
    def excess(self) -> float:
        """How far h is above the step's cost plus the successor's h."""
        return excess(self.h, self.cost + self.successor_h)


def excess(value: float, bound: float) -> float:
    """Return how far a value exceeds a bound, or 0 if it does so only by rounding error."""
    return value - bound if value > bound + ROUNDING * max(1, abs(bound)) else 0


@dataclass(frozen=True)
class Audit(Outcome, Generic[S, A]):
    """What an audit found.

    If it is not `complete`, it saw only the states nearest the start. A fault found there is
    real, but finding none proves nothing, and each `h_star` is only an upper bound.
    """

    complete: bool
    edges: int
    estimates: list[Estimate[S]] = field(repr=False)
    overestimates: list[Estimate[S]] = field(repr=False)  # The worst first.
    inconsistencies: list[Drop[S, A]] = field(repr=False)  # The worst first.
    negative_goals: list[Estimate[S]] = field(repr=False)  # The goals where h < 0.

    @property
    def states(self) -> int:
        """The number of states that were checked."""
        return len(self.estimates)

    @property
    def admissible(self) -> bool | None:
        """Whether h never overestimates. None if only a sample was seen, with no fault."""
        return False if self.overestimates else self.complete or None

    @property
    def consistent(self) -> bool | None:
        """Whether h never drops by more than the cost. None if a sample has no fault."""
        return False if self.inconsistencies else self.complete or None

    @property
    def tightness(self) -> float | None:
        """The mean of h / h*, over the states that are neither goals nor dead ends."""
        ratios = self._ratios()
        return fmean(ratios) if ratios else None

    @property
    def exact(self) -> float | None:
        """The share of those states in which h = h*."""
        ratios = self._ratios()
        return fmean(abs(ratio - 1) <= ROUNDING for ratio in ratios) if ratios else None

    def _ratios(self) -> list[float]:
        """List h / h* for each state with a finite, positive h*, if the audit is complete."""
        known = self.estimates if self.complete else []
        return [h / h_star for _, h, h_star in known if 0 < h_star < inf]

    def as_dict(self, describe: Callable[[S], str] = str) -> dict[str, object]:
        """Return the verdicts and the worst counterexample of each kind, ready for JSON."""
        worst_state = worst_edge = None
        if self.overestimates:
            state, h, h_star = self.overestimates[0]
            worst_state = {"state": describe(state), "h": finite(h), "h_star": h_star}
        if self.inconsistencies:
            drop = self.inconsistencies[0]
            worst_edge = {
                "state": describe(drop.state),
                "action": plain(drop.action),
                "successor": describe(drop.successor),
                "cost": drop.cost,
                "h": finite(drop.h),
                "successor_h": finite(drop.successor_h),
            }
        return {
            "admissible": self.admissible,
            "consistent": self.consistent,
            "complete": self.complete,
            "states": self.states,
            "edges": self.edges,
            "overestimates": len(self.overestimates),
            "inconsistencies": len(self.inconsistencies),
            "negative_goals": len(self.negative_goals),
            "worst_state": worst_state,
            "worst_edge": worst_edge,
            "tightness": finite(self.tightness),
            "exact": self.exact,
        }


def audit(
    problem: Problem[S, A],
    heuristic: Heuristic[S] | str,
    *,
    max_states: int = MAX_STATES,
    time_limit: float | None = None,
    memory_limit: float | None = None,
) -> Audit[S, A]:
    """Check a heuristic on every reachable state and edge, or on as many as the budget allows.

    >>> from gofai.search import romania
    >>> roads = romania()
    >>> found = audit(roads, roads.estimate)
    >>> found.states, found.admissible, found.consistent
    (20, True, True)
    """
    problem, heuristic = as_problem(problem), as_heuristic(heuristic, problem)
    deadline = Deadline(time_limit, megabytes=memory_limit)
    states, number = [problem.initial], {problem.initial: 0}
    h = [heuristic(problem.initial)]
    goals = [0] if problem.is_goal(problem.initial) else []
    leading_to: list[list[tuple[int, float]]] = [[]]
    drops, edges, complete = [], 0, True

    try:
        for source, action, state, cost in edges_from(problem, states):
            is_new = state not in number
            if (is_new and len(states) >= max_states) or edges >= MAX_EDGES or deadline.is_due():
                complete = False
                break
            target = number.setdefault(state, len(states))
            if is_new:
                states.append(state)
                h.append(heuristic(state))
                leading_to.append([])
                if problem.is_goal(state):
                    goals.append(target)
            leading_to[target].append((source, cost))
            edges += 1
            if excess(h[source], cost + h[target]):
                drops.append(Drop(states[source], action, state, cost, h[source], h[target]))
    except KeyboardInterrupt as stop:
        figures = f"{len(states):,} states and {edges:,} edges, {len(drops):,} of them inconsistent"
        stop.add_note(f"Interrupted after {figures}.")
        raise

    estimates = list(map(Estimate, states, h, distances_to(goals, leading_to)))
    overestimates = sorted((e for e in estimates if e.excess), key=lambda e: -e.excess)
    drops.sort(key=lambda drop: -drop.excess)
    negative_goals = [estimates[goal] for goal in goals if excess(0, h[goal])]
    if negative_goals:
        warn("h is negative at a goal, so A* may stop at a plan that is not the cheapest")
    return Audit(complete, edges, estimates, overestimates, drops, negative_goals).about(problem)


def edges_from(problem: Problem[S, A], states: list[S]) -> Iterator[tuple[int, A, S, float]]:
    """Yield the edges out of each state in a list. The caller appends new states as it goes."""
    for source, state in enumerate(states):
        for action, successor, cost in problem.successors(state):
            yield source, action, successor, cost


def distances_to(goals: list[int], leading_to: list[list[tuple[int, float]]]) -> list[float]:
    """Find each state's cost to a goal by Dijkstra's algorithm, backward from all the goals."""
    distance = [inf] * len(leading_to)
    frontier: list[tuple[float, int]] = [(0, goal) for goal in sorted(goals)]
    while frontier:
        so_far, state = heappop(frontier)
        if distance[state] == inf:
            distance[state] = so_far
            for source, cost in leading_to[state]:
                if distance[source] == inf:
                    heappush(frontier, (so_far + cost, source))
    return distance
