"""The frontier of a search in order, rebuilt from its events for traces and worked answers."""

from bisect import bisect_left, insort
from itertools import count
from typing import Any

from gofai.search.event import ADDED, FORGET, POPPED, START, Event
from gofai.search.family import Settings, algorithm_named
from gofai.search.problem import Node


class FrontierView:
    """Watches a search. `nodes` is its frontier, the next to be popped first."""

    def __init__(self, algorithm: str, settings: Settings) -> None:
        self.algorithm, self.settings = algorithm_named(algorithm), settings
        self.nodes: list[Node[Any, Any]] = []
        self.rank: dict[Node[Any, Any], tuple[Any, ...]] = {}
        self.ages = count()

    def watch(self, event: Event) -> None:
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
        """Give a node's f, or None if the frontier is a queue or a stack."""
        f = self.algorithm.priority
        return f(self.settings)(node.g, node.h) if f else None
