"""Running an algorithm: to the end under a budget, or one event at a time."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from math import inf

from gofai.deadline import Deadline
from gofai.search.adapting import as_heuristic, as_problem
from gofai.search.algorithms import Step
from gofai.search.counting import tally
from gofai.search.event import Event, Kind
from gofai.search.family import DEFAULT_DEPTH, DEFAULT_WEIGHT, Settings, algorithm_named
from gofai.search.problem import A, Heuristic, Problem, S
from gofai.search.result import Result


def events(
    problem: Problem[S, A],
    algorithm: str = "astar",
    *,
    heuristic: Heuristic[S] | str | None = None,
    depth: int = DEFAULT_DEPTH,
    weight: float = DEFAULT_WEIGHT,
) -> Iterator[Event]:
    """The steps of a search. It goes only as far as it is read."""
    chosen = algorithm_named(algorithm)
    steps = chosen.start(
        as_problem(problem), Settings(as_heuristic(heuristic, problem), depth, weight)
    )
    line_of = chosen.line_of
    return (Event(kind, node, line_of[kind]) for kind, node in steps)


def solve(
    problem: Problem[S, A],
    algorithm: str = "astar",
    *,
    heuristic: Heuristic[S] | str | None = None,
    depth: int = DEFAULT_DEPTH,
    weight: float = DEFAULT_WEIGHT,
    limit: int | None = None,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    watch: Callable[[Event], object] | None = None,
) -> Result[S, A]:
    """Search until there is an answer, `limit` nodes are expanded or `time_limit` seconds pass.

    It also stops when the process grows past `memory_limit` megabytes. `depth` is for `dls` and
    `weight` for `wastar`. `watch` is shown each event as it happens.

    >>> from gofai.search import romania
    >>> result = solve(romania(), "astar", heuristic="given")
    >>> result.plan, result.cost
    (['Sibiu', 'Rimnicu Vilcea', 'Pitesti', 'Bucharest'], 418)
    """
    chosen = algorithm_named(algorithm)
    steps = chosen.start(
        as_problem(problem), Settings(as_heuristic(heuristic, problem), depth, weight)
    )
    if watch:
        steps = watched(steps, watch, chosen.line_of)
    deadline = Deadline(time_limit, megabytes=memory_limit)
    return tally(algorithm, steps, inf if limit is None else limit, deadline)


def watched(
    steps: Iterable[Step], watch: Callable[[Event], object], line_of: Mapping[Kind, int]
) -> Iterator[Step]:
    """Show each step only after it is counted, so that one which a limit refuses is never seen."""
    for kind, node in steps:
        yield kind, node
        watch(Event(kind, node, line_of[kind]))
