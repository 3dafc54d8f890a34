"""Running an algorithm: to the end under a budget, or one event at a time."""

from collections.abc import Callable, Iterator
from math import inf
from time import perf_counter

from gofai.search.algorithms import made
from gofai.search.budget import Budget
from gofai.search.event import (
    CUTOFF,
    CYCLE,
    EARLY_GOAL,
    EXPAND,
    GENERATED,
    GOAL,
    IMPROVE,
    PUSH,
    REJECT,
    STALE,
    START,
    Event,
    Kind,
)
from gofai.search.family import DEFAULT_DEPTH, DEFAULT_WEIGHT, Settings, algorithm_named
from gofai.search.problem import A, Heuristic, Problem, S, zero
from gofai.search.result import Result, Status


def events(
    problem: Problem[S, A],
    algorithm: str = "astar",
    *,
    heuristic: Heuristic[S] | None = None,
    depth: int = DEFAULT_DEPTH,
    weight: float = DEFAULT_WEIGHT,
) -> Iterator[Event]:
    """The steps of a search. It goes only as far as it is read."""
    chosen = algorithm_named(algorithm)
    steps = chosen.start(problem, Settings(heuristic or zero, depth, weight))
    line_of = chosen.line_of
    return (Event(kind, made(node), line_of[kind]) for kind, node in steps)


def solve(
    problem: Problem[S, A],
    algorithm: str = "astar",
    *,
    heuristic: Heuristic[S] | None = None,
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
    >>> roads = romania()
    >>> result = solve(roads, "astar", heuristic=roads.estimate)
    >>> result.plan, result.cost
    (['Sibiu', 'Rimnicu Vilcea', 'Pitesti', 'Bucharest'], 418)
    """
    chosen, began = algorithm_named(algorithm), perf_counter()
    most = inf if limit is None else limit
    budget = None if time_limit is memory_limit is None else Budget(time_limit, memory_limit)
    line_of = chosen.line_of if watch else {}
    count, frontier, peak = dict.fromkeys(Kind, 0), 0, 1
    status, path = Status.UNSOLVABLE, None

    for kind, node in chosen.start(problem, Settings(heuristic or zero, depth, weight)):
        if kind is REJECT:
            pass
        elif kind is PUSH or kind is IMPROVE:
            frontier += 1
            if frontier > peak:
                # One node may have more children than there is time or room for.
                if budget and frontier % 16 == 0 and budget.is_spent():
                    status, frontier = Status.LIMIT, peak
                    break
                peak = frontier
        elif kind is EXPAND:
            if count[EXPAND] >= most or (
                budget and perf_counter() > budget.next_look and budget.is_spent()
            ):
                status = Status.LIMIT
                break
            frontier -= 1
        elif kind is START:  # A new round forgets what the last one cut off.
            status, frontier = Status.UNSOLVABLE, 1
        else:
            frontier -= kind is not EARLY_GOAL
            if kind is CUTOFF:
                status = Status.CUTOFF
            elif kind is GOAL or kind is EARLY_GOAL:
                status, path = Status.SOLVED, made(node).path()
        count[kind] += 1
        if watch:
            watch(Event(kind, made(node), line_of[kind]))

    return Result(
        algorithm=algorithm,
        status=status,
        plan=[node.action for node in path[1:]] if path else None,
        states=[node.state for node in path] if path else None,
        cost=path[-1].g if path else None,
        expanded=count[EXPAND],
        generated=sum(count[kind] for kind in GENERATED),
        rejected=count[REJECT],
        skipped=count[STALE] + count[CYCLE] + count[CUTOFF],
        frontier=frontier,
        peak_frontier=peak,
        reached=1 + count[PUSH] if chosen.remembers else 0,
        seconds=perf_counter() - began,
    )
