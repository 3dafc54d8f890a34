"""The family of algorithms by name: how each starts, what it guarantees, and its pseudocode."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from math import inf
from operator import add
from types import MappingProxyType
from typing import Any, Literal

from gofai.errors import InputError, excerpt
from gofai.search import algorithms, pseudocode
from gofai.search.algorithms import Step
from gofai.search.event import Kind
from gofai.search.frontier import Priority
from gofai.search.problem import Heuristic, Node, Problem, zero
from gofai.search.pseudocode import Line

DEFAULT_DEPTH = 20
DEFAULT_WEIGHT = 2.0


@dataclass(frozen=True)
class Settings:
    """What an algorithm may need besides the problem. Each uses only some of these."""

    h: Heuristic[Any] = zero
    depth: int = DEFAULT_DEPTH
    weight: float = DEFAULT_WEIGHT
    name: Callable[[Any], str] | None = None  # Names states, if ties go in alphabetical order.

    def __post_init__(self) -> None:
        if self.depth < 0:
            raise InputError(f"the depth limit must be 0 or more, not {self.depth}")
        if not 1 <= self.weight < inf:
            raise InputError(f"the weight must be 1 or more, not {self.weight}")


@dataclass(frozen=True)
class Algorithm:
    """A search algorithm: how to start it, and what a table or an animation shows of it."""

    title: str
    guarantee: str
    lines: Sequence[Line]
    start: Callable[[Any, Settings], Iterator[Step]]
    _: KW_ONLY
    frontier: Literal["queue", "stack", "priority"]
    informed: bool = False  # Does it use the heuristic?
    remembers: bool = True  # Does it keep the states that it has reached?
    priority: Callable[[Settings], Priority] | None = None  # Its f, if it is best-first.
    two_way: bool = False  # Does it need a problem's goals and predecessors?

    def suits(self, problem: object) -> bool:
        """Tell whether this can run on a problem. If two-way, it needs predecessors and goals."""
        return not self.two_way or (hasattr(problem, "predecessors") and hasattr(problem, "goals"))

    def rank(self, node: Node[Any, Any], age: int, settings: Settings) -> tuple[Any, ...]:
        """Return the key by which a node leaves the frontier. `age` counts the nodes added."""
        if self.priority is None:
            return (-age if self.frontier == "stack" else age,)
        f = self.priority(settings)(node.g, node.h)
        if not self.remembers:  # Recursive best-first search stays in its subtree.
            return f, -node.depth, settings.name(node.state) if settings.name else "", age
        return f, settings.name(node.state) if settings.name else node.h, age

    @property
    def pseudocode(self) -> list[str]:
        return [line.text for line in self.lines]

    @property
    def line_of(self) -> dict[Kind, int]:
        """Which line of the pseudocode gives each kind of event."""
        return {kind: index for index, line in enumerate(self.lines) for kind in line.kinds}


def best_first(
    title: str,
    guarantee: str,
    formula: str,
    priority: Callable[[Settings], Priority],
    *,
    informed: bool = True,
) -> Algorithm:
    """Make the algorithm that expands the lowest f. `formula` is f as the pseudocode writes it."""

    def start(problem: Problem[Any, Any], settings: Settings) -> Iterator[Step]:
        """Return the generator of this best-first search's steps on a problem."""
        h = settings.h if informed else zero
        return algorithms.best_first(problem, priority(settings), h, settings.name)

    lines = pseudocode.best_first(formula)
    return Algorithm(
        title, guarantee, lines, start, frontier="priority", informed=informed, priority=priority
    )


def by_cost(_: Settings) -> Priority:
    """Return the priority of uniform-cost search, f = g."""
    return lambda g, h: g


def by_estimate(_: Settings) -> Priority:
    """Return the priority of greedy search, f = h."""
    return lambda g, h: h


def by_sum(_: Settings) -> Priority:
    """Return the priority of A*, f = g + h."""
    return add


def by_weighted_sum(settings: Settings) -> Priority:
    """Return the priority of weighted A*, f = g + weight * h."""
    return lambda g, h: g + settings.weight * h


ALGORITHMS: Mapping[str, Algorithm] = MappingProxyType(
    {
        "bfs": Algorithm(
            "Breadth-first",
            "fewest actions",
            pseudocode.BREADTH_FIRST,
            lambda problem, _: algorithms.breadth_first(problem),
            frontier="queue",
        ),
        "ucs": best_first("Uniform-cost", "cheapest", "g", by_cost, informed=False),
        "dfs": Algorithm(
            "Depth-first, tree-like",
            "none",
            pseudocode.DEPTH_FIRST,
            lambda problem, _: algorithms.depth_first(problem),
            frontier="stack",
            remembers=False,
        ),
        "dfs-graph": Algorithm(
            "Depth-first, graph",
            "none",
            pseudocode.DEPTH_FIRST_GRAPH,
            lambda problem, _: algorithms.depth_first_graph(problem),
            frontier="stack",
        ),
        "dls": Algorithm(
            "Depth-limited",
            "within the depth limit",
            pseudocode.DEPTH_LIMITED,
            lambda problem, settings: algorithms.depth_first(problem, max_depth=settings.depth),
            frontier="stack",
            remembers=False,
        ),
        "ids": Algorithm(
            "Iterative deepening",
            "fewest actions",
            pseudocode.ITERATIVE_DEEPENING,
            lambda problem, _: algorithms.iterative_deepening(problem),
            frontier="stack",
            remembers=False,
        ),
        "greedy": best_first("Greedy best-first", "none", "h", by_estimate),
        "astar": best_first("A*", "cheapest if h is admissible", "g + h", by_sum),
        "wastar": best_first(
            "Weighted A*",
            "within W times the cheapest if h is admissible",
            "g + W·h",
            by_weighted_sum,
        ),
        "idastar": Algorithm(
            "IDA*",
            "cheapest if h is admissible",
            pseudocode.IDA_STAR,
            lambda problem, settings: algorithms.ida_star(problem, settings.h),
            frontier="stack",
            informed=True,
            remembers=False,
        ),
        "rbfs": Algorithm(
            "Recursive best-first",
            "cheapest if h is admissible",
            pseudocode.RECURSIVE_BEST_FIRST,
            lambda problem, given: algorithms.recursive_best_first(problem, given.h, given.name),
            frontier="priority",
            informed=True,
            remembers=False,
            priority=by_sum,
        ),
        "bidirectional": Algorithm(
            "Bidirectional",
            "cheapest",
            pseudocode.BIDIRECTIONAL,
            lambda problem, settings: algorithms.bidirectional(problem, settings.name),
            frontier="priority",
            priority=by_cost,
            two_way=True,
        ),
    }
)


def algorithm_named(name: str) -> Algorithm:
    if name not in ALGORITHMS:
        raise InputError(f"no algorithm is called {excerpt(name)}: use {', '.join(ALGORITHMS)}")
    return ALGORITHMS[name]


def algorithms_for(problem: object) -> list[str]:
    """List the algorithms that can search a problem."""
    return [name for name, algorithm in ALGORITHMS.items() if algorithm.suits(problem)]
