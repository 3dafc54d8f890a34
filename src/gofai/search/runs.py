"""Every way to run a search algorithm: with any tie-breaking, and any check for repeated states.

`algorithms` makes one choice of each. Here the choices are left open, so that `verifying` can ask
whether some run gives a student's order.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from heapq import heappop, heappush
from itertools import count, product
from math import inf
from typing import Any, Generic, NamedTuple, Self, TypeAlias, TypeVar

from gofai.search.auditing import excess
from gofai.search.problem import Heuristic, Node, Problem, Root, S

T = TypeVar("T")
AnyNode: TypeAlias = Node[Any, Any]
Rule: TypeAlias = Callable[["Run[Any]", AnyNode], bool]
Choose: TypeAlias = Callable[[Sequence[AnyNode]], AnyNode]


@dataclass(frozen=True)
class Method:
    """A search algorithm, reduced to its rule for the next node: one of least priority."""

    priority: Callable[[AnyNode], float]
    measure: str  # The priority's name: f, g, h or depth.
    # The allowed answers to two questions. Is the goal tested when it is generated?
    early_goal: tuple[bool, ...] = (False,)
    # Is a later, cheaper path to a state ignored?
    keeps_first_path: tuple[bool, ...] = (False,)


EITHER = False, True
METHODS: Mapping[str, Method] = {
    "bfs": Method(lambda node: node.depth, "depth", early_goal=EITHER),
    "dfs": Method(lambda node: -node.depth, "depth", keeps_first_path=EITHER),
    "ucs": Method(lambda node: node.g, "g"),
    "greedy": Method(lambda node: node.h, "h", keeps_first_path=EITHER),
    "astar": Method(lambda node: node.g + node.h, "f"),
}

# A program may look for a repeated state when it generates a child...
ADD_IF: Mapping[str, Rule] = {
    "new": lambda run, child: child.state not in run.best,
    "cheaper": lambda run, child: child.g < run.best.get(child.state, inf),
    "no costlier": lambda run, child: child.g <= run.best.get(child.state, inf),
    "unexpanded": lambda run, child: child.state not in run.expanded,
    "cheaper and unexpanded": lambda run, child: (
        child.g < run.best.get(child.state, inf) and child.state not in run.expanded
    ),
    "always": lambda run, child: True,
    "no cycle": lambda run, child: all(n.state != child.state for n in child.path()[:-1]),
    "no step back": lambda run, child: all(n.state != child.state for n in child.path()[-3:-2]),
}
# ...and when it pops a node.
SKIP_IF: Mapping[str, Rule] = {
    "stale": lambda run, node: node.g > run.best[node.state],
    "expanded": lambda run, node: node.state in run.expanded,
    "never": lambda run, node: False,
}


class Form(NamedTuple):
    """One way to deal with repeated states: a key of `ADD_IF`, and one of `SKIP_IF`."""

    add_if: str
    skip_if: str


REOPENING = Form("cheaper", "stale")
CLOSED_SET = Form("always", "expanded")
FIRST_PATH = Form("new", "never")
ON_THE_PATH = Form("no cycle", "never"), Form("no step back", "never")
BY_TABLE = "always", "cheaper", "no costlier", "unexpanded", "cheaper and unexpanded"
FORMS = (
    *dict.fromkeys([CLOSED_SET, REOPENING, *map(Form._make, product(BY_TABLE, SKIP_IF))]),
    *ON_THE_PATH,
)


class Run(Generic[S]):
    """A search in progress, whose caller says which node to take next."""

    def __init__(
        self, problem: Problem[S, Any], h: Heuristic[S], method: Method, form: Form, early: bool
    ) -> None:
        self.problem, self.h, self.method, self.form, self.early = problem, h, method, form, early
        self.best: dict[S, float] = {}  # The cost of the cheapest path that was added.
        self.expanded: set[S] = set()
        self.waiting: dict[S, list[AnyNode]] = {}
        self.heap: list[tuple[float, int, AnyNode]] = []
        self.order: list[S] = []
        self.age = count()
        self.goal: AnyNode | None = None  # The goal that ended the search.
        self.add(Root(problem.initial, h(problem.initial)))

    def add(self, node: AnyNode) -> None:
        """Put a node on the frontier, and record the least cost so far of reaching its state."""
        self.best[node.state] = min(node.g, self.best.get(node.state, inf))
        self.waiting.setdefault(node.state, []).append(node)
        heappush(self.heap, (self.method.priority(node), next(self.age), node))

    def nodes_of(self, state: S) -> list[AnyNode]:
        """List the frontier's nodes for a state, less those that would be skipped."""
        skips = SKIP_IF[self.form.skip_if]
        return [node for node in self.waiting.get(state, ()) if not skips(self, node)]

    def first(self) -> AnyNode | None:
        """Find the oldest node of least priority, or None if the frontier is empty."""
        while self.heap:
            node = self.heap[0][-1]
            if node in self.nodes_of(node.state):
                return node
            heappop(self.heap)
        return None

    def choices(self, state: S) -> list[AnyNode]:
        """List the nodes of a state that may be taken next, and would differ in what follows."""
        if (first := self.first()) is None:
            return []
        priority = self.method.priority
        tied = [n for n in self.nodes_of(state) if not excess(priority(n), priority(first))]
        if self.form in ON_THE_PATH:
            return tied
        if self.method.measure == "h" and self.form.add_if in ("always", "unexpanded"):
            return tied[:1]  # Costs play no part.
        return list({node.g: node for node in tied}.values())

    def take(self, node: AnyNode) -> None:
        """Take a node from the frontier, and expand it unless it is a goal."""
        self.waiting[node.state].remove(node)
        self.order.append(node.state)
        if self.problem.is_goal(node.state):
            self.goal = node
            return
        self.expanded.add(node.state)
        children = [
            Node(state, node, action, node.g + self.cost(cost), node.depth + 1, self.h(state))
            for action, state, cost in self.problem.successors(node.state)
        ]
        if self.early and (goals := [c for c in children if self.problem.is_goal(c.state)]):
            children, self.waiting, self.heap = goals, {}, []  # Only a goal can come next.
        for child in children:
            if ADD_IF[self.form.add_if](self, child):
                self.add(child)

    def finish(self, choose: Choose) -> Self:
        """Search to the end, with `choose` to break ties."""
        while self.goal is None and self.first():
            least = self.heap[0][0]
            tied = {node.state for priority, _, node in self.heap if not excess(priority, least)}
            states = [state for state in self.waiting if state in tied]
            self.take(choose([node for state in states for node in self.choices(state)]))
        return self

    @property
    def path(self) -> list[S]:
        """The states from the start to the goal that was taken, if any."""
        return [node.state for node in self.goal.path()] if self.goal else []

    def cost(self, given: float) -> float:
        """Return an edge's cost as this method counts it. Searches by depth ignore costs."""
        return 1 if self.method.measure == "depth" else given


def variants(method: Method, forms: Sequence[Form] = FORMS) -> Iterator[tuple[Form, bool]]:
    """Yield each allowed check for repeated states, with whether the goal is tested early."""
    for early, first_path in product(method.early_goal, method.keeps_first_path):
        for form in [FIRST_PATH] if first_path else forms:
            yield form, early


def under_every_choice(work: Callable[[Choose], T]) -> Iterator[T]:
    """Call `work(choose)` once for each sequence of answers that `choose(nodes)` can give."""
    script: list[list[int]] = []  # For each choice so far: the option taken, and the last one.

    def choose(options: Sequence[AnyNode]) -> AnyNode:
        """Return the option that this run takes at a tie, recording any new choice point."""
        if len(options) == 1:
            return options[0]
        if (turn := next(turns)) == len(script):
            script.append([0, len(options) - 1])
        return options[script[turn][0]]

    while True:
        turns = count()
        yield work(choose)
        while script and script[-1][0] == script[-1][1]:
            script.pop()
        if not script:
            return
        script[-1][0] += 1


def all_expansion_orders(
    problem: Problem[S, Any], h: Heuristic[S], method: Method
) -> Iterator[list[S]]:
    """Yield a graph search's expansion order under every tie-breaking, for small problems."""
    for form, early in variants(method, [CLOSED_SET]):
        start = partial(Run, problem, h, method, form, early)
        yield from under_every_choice(lambda choose: start().finish(choose).order)  # noqa: B023
