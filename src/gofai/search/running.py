"""Running an algorithm: to the end under a budget, or one event at a time."""

from bisect import bisect_left, insort
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import count
from math import inf
from typing import Any

from gofai.deadline import Deadline
from gofai.errors import InputError
from gofai.search.adapting import as_heuristic, as_problem
from gofai.search.algorithms import Step
from gofai.search.counting import count_steps
from gofai.search.event import ADDED, FORGET, POPPED, START, Event, Kind
from gofai.search.family import DEFAULT_DEPTH, DEFAULT_WEIGHT, Settings, algorithm_named
from gofai.search.problem import A, Heuristic, Node, Problem, S
from gofai.search.result import Result


def events(
    problem: Problem[S, A],
    algorithm: str = "astar",
    *,
    heuristic: Heuristic[S] | str | None = None,
    depth: int = DEFAULT_DEPTH,
    weight: float = DEFAULT_WEIGHT,
    alphabetical: bool = False,
) -> Iterator[Event]:
    """Yield the steps of a search. It goes only as far as it is read."""
    line_of = algorithm_named(algorithm).line_of
    settings = settings_for(problem, heuristic, depth, weight, alphabetical)
    return (Event(kind, node, line_of[kind]) for kind, node in start(problem, algorithm, settings))


def solve(
    problem: Problem[S, A],
    algorithm: str = "astar",
    *,
    heuristic: Heuristic[S] | str | None = None,
    depth: int = DEFAULT_DEPTH,
    weight: float = DEFAULT_WEIGHT,
    alphabetical: bool = False,
    limit: int | None = None,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    watch: Callable[[Event], object] | None = None,
) -> Result[S, A]:
    """Search until there is an answer, `limit` nodes are expanded or `time_limit` seconds pass.

    It also stops when the process grows past `memory_limit` megabytes. `depth` is for `dls` and
    `weight` for `wastar`. With `alphabetical`, children and ties are taken in the order of their
    names, as in exams. `watch` is shown each event as it happens.

    >>> from gofai.search import romania
    >>> result = solve(romania(), "astar", heuristic="given")
    >>> result.plan, result.cost
    (['Sibiu', 'Rimnicu Vilcea', 'Pitesti', 'Bucharest'], 418)
    """
    steps = start(problem, algorithm, settings_for(problem, heuristic, depth, weight, alphabetical))
    if watch:
        steps = watched(steps, watch, algorithm_named(algorithm).line_of)
    deadline = Deadline(time_limit, megabytes=memory_limit)
    return count_steps(algorithm, steps, inf if limit is None else limit, deadline).about(problem)


def settings_for(
    problem: Problem[S, A],
    heuristic: Heuristic[S] | str | None = None,
    depth: int = DEFAULT_DEPTH,
    weight: float = DEFAULT_WEIGHT,
    alphabetical: bool = False,
) -> Settings:
    """Build an algorithm's `Settings` from the arguments of `solve`."""
    describe = getattr(problem, "describe", str)
    name = (lambda state: str(describe(state)).casefold()) if alphabetical else None
    h = as_heuristic(heuristic, problem)
    return Settings((lambda state: with_rounded_sums(h(state))) if name else h, depth, weight, name)


def check_suited(problem: object, algorithm: str) -> None:
    """Raise InputError if the algorithm also searches backward and the problem cannot."""
    if not algorithm_named(algorithm).suits(problem):
        needs = "a graph, a route, or a problem with goals and predecessors(state)"
        raise InputError(f"{algorithm} search also goes backward, so it needs {needs}")


def start(problem: Problem[S, A], algorithm: str, settings: Settings) -> Iterator[Step]:
    """Return the generator of an algorithm's steps on a problem."""
    chosen, problem = algorithm_named(algorithm), as_problem(problem)
    check_suited(problem, algorithm)
    if settings.name:
        problem = SortedChildren(problem, settings.name, reverse=chosen.frontier == "stack")
    return chosen.start(problem, settings)


class SortedChildren:
    """A problem whose successors come sorted by name. A stack needs them in `reverse`."""

    def __init__(self, problem: Any, name: Callable[[Any], str], *, reverse: bool) -> None:
        self.problem, self.name, self.reverse = problem, name, reverse

    def __getattr__(self, member: str) -> Any:
        return getattr(self.problem, member)

    def successors(self, state: Any) -> list[tuple[Any, Any, float]]:
        return self.sorted(self.problem.successors(state))

    def predecessors(self, state: Any) -> list[tuple[Any, Any, float]]:
        return self.sorted(self.problem.predecessors(state))

    def sorted(self, steps: Iterable[tuple[Any, Any, float]]) -> list[tuple[Any, Any, float]]:
        """Sort (action, state, cost) steps by the state's name, with costs whose sums round."""
        exact = [(action, state, with_rounded_sums(cost)) for action, state, cost in steps]
        return sorted(exact, key=lambda step: self.name(step[1]), reverse=self.reverse)


class Rounded(float):
    """A number whose sums are rounded to 12 digits, so that 0.1 + 0.2 ties with 0.3."""

    def __add__(self, other: float) -> float:
        return Rounded(f"{float(self) + float(other):.12g}")

    __radd__ = __add__


def with_rounded_sums(number: float) -> float:
    """Wrap a float so that its sums are rounded. Leave any other number as it is."""
    return Rounded(number) if isinstance(number, float) else number


def watched(
    steps: Iterable[Step], watch: Callable[[Event], object], line_of: Mapping[Kind, int]
) -> Iterator[Step]:
    """Pass the steps on, and call `watch` with each once it has been counted.

    So `watch` never sees the step at which a limit ends the search.
    """
    for kind, node in steps:
        yield kind, node
        watch(Event(kind, node, line_of[kind]))


class FrontierView:
    """Rebuilds a search's frontier from its events. `nodes` has the next to be popped first."""

    def __init__(self, algorithm: str, settings: Settings) -> None:
        self.algorithm, self.settings = algorithm_named(algorithm), settings
        self.nodes: list[Node[Any, Any]] = []
        self.rank: dict[Node[Any, Any], tuple[Any, ...]] = {}
        self.ages = count()

    def watch(self, event: Event) -> None:
        """Update the sorted copy of the frontier after a search event."""
        kind, node, _ = event
        if kind is START:
            self.nodes, self.rank = [], {}
        if kind in ADDED:
            self.rank[node] = self.algorithm.rank(node, next(self.ages), self.settings)
            insort(self.nodes, node, key=self.rank.__getitem__)
        elif kind in POPPED or kind is FORGET:
            del self.nodes[bisect_left(self.nodes, self.rank[node], key=self.rank.__getitem__)]
            del self.rank[node]

    def priority(self, node: Node[Any, Any]) -> float | None:
        """Return a node's f, or None if the frontier is a queue or a stack."""
        f = self.algorithm.priority
        return f(self.settings)(node.g, node.h) if f else None
