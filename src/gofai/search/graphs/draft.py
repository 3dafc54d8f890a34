"""What a graph's file has said so far, and the checks that every format shares."""

import re
from collections.abc import Mapping

from gofai.errors import InputError, excerpt, warn
from gofai.search.graph import Graph
from gofai.text import counted

MAX_COST = 1e15
NUMBER = re.compile(r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?")


def number_of(text: str, what: str, doubtful_marks: str = ",") -> float:
    """A cost or an estimate, with a point or a comma. A doubtful mark may be one of thousands."""
    if text.isdecimal() and len(text) <= 15:
        return int(text)
    if text[-4:-3] in doubtful_marks and re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text):
        whole, rest = text[:-4], text[-3:]
        decimals = (rest.rstrip("0") or "0") if rest[-1] == "0" else f"{rest}0"
        raise InputError(f"{excerpt(text)} is ambiguous: write {whole}{rest} or {whole}.{decimals}")
    value = float(text.replace(",", ".")) if NUMBER.fullmatch(text) else -1.0
    if not 0 <= value <= MAX_COST:
        raise InputError(f"{what} must be a number from 0 to {MAX_COST:g}, not {excerpt(text)}")
    return int(value) if value.is_integer() else value


class Draft:
    def __init__(self) -> None:
        self.costs: dict[str, dict[str, float]] = {}
        self.last_edge: tuple[str, str] | None = None
        self.estimates: dict[str, float] = {}
        self.start: str | None = None
        self.goals: list[str] = []
        self.mentions: dict[str, int] = {}  # The names outside edges, with their lines.
        self.parallel: list[tuple[str, str]] = []  # Edges that were given two costs.

    def connect(self, a: str, b: str, cost: float, one_way: bool) -> None:
        """Add an edge. Of parallel edges, the cheapest counts."""
        from_a, from_b = self.costs.setdefault(a, {}), self.costs.setdefault(b, {})
        if (known := from_a.setdefault(b, cost)) != cost:
            from_a[b] = min(known, cost)
            self.parallel.append((a, b))
        if not one_way and from_b.setdefault(a, cost) > cost:
            from_b[a] = cost
        self.last_edge = a, b

    def estimate(self, node: str, h: float, line: int = 0) -> None:
        self.mentions.setdefault(node, line)
        if self.estimates.setdefault(node, h) != h:
            raise InputError(f"h of {excerpt(node)} was already given as {self.estimates[node]}")

    def replace_estimates(self, estimates: Mapping[str, float], goal: str | None) -> None:
        """Estimates that are given together with a goal are meant for it, however poor."""
        if strangers := [node for node in estimates if node not in self.costs]:
            raise InputError(f"the estimates name {excerpt(strangers[0])}, which no edge touches")
        if self.estimates:
            warn("its own h values are passed over, for the estimates that were given apart")
        if goal and estimates.get(goal):
            warn(f"h is not 0 at the goal {excerpt(goal)}, so it is not admissible")
        self.estimates, self.goals = dict(estimates), [goal] if goal else self.goals

    def graph(self, start: str | None, goal: str | None) -> Graph:
        """The graph, with other ends if they are given. Ends that nothing gives are supposed."""
        if self.last_edge is None:
            raise InputError("has no edges: write one a line, as FROM TO COST")
        for name, line in self.mentions.items():
            if name not in self.costs:
                raise InputError(f"no edge touches {excerpt(name)}", line=line)
        first = self.start or next(iter(self.costs))
        goals = self.goals or [self.likely_goal(start or first, *self.last_edge)]
        graph = Graph(self.costs, first, frozenset(goals), self.estimates).between(start, goal)
        if not (start or self.start):
            warn(f"the start is taken to be {excerpt(first)}: name it with start: or --start")
        if not (goal or self.goals):
            warn(f"the goal is taken to be {excerpt(goals[0])}: name it with goal: or --goal")
        if self.parallel:
            a, b = map(excerpt, self.parallel[0])
            more = f" (and so for {len(self.parallel) - 1:,} more)" if self.parallel[1:] else ""
            warn(f"the edge from {a} to {b} has two costs, and the lower one counts{more}")
        if graph.estimates and (lacking := self.costs.keys() - {*self.estimates, *graph.goals}):
            nodes = counted(len(lacking), "node")
            warn(f"h is taken to be 0 for {nodes}, such as {excerpt(min(lacking))}")
        return graph

    def likely_goal(self, start: str, last_source: str, last_target: str) -> str:
        zeros = [node for node, h in self.estimates.items() if h == 0]
        if len(zeros) == 1:
            return zeros[0]
        return last_source if last_target == start else last_target
