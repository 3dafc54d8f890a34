"""The frontier of a best-first search: a priority queue of nodes."""

from collections import deque
from collections.abc import Callable
from heapq import heappop, heappush
from typing import Any, Generic, TypeAlias

from gofai.search.problem import A, Node, S

Priority: TypeAlias = Callable[[float, float], float]  # f, from g and h.


class Frontier(Generic[S, A]):
    """Pops the node of lowest f. Ties go to the lower h (or `name`), then to the older node.

    Many nodes share a rank such as (f, h), so each has a queue, and only the ranks need a heap.
    """

    def __init__(self, f: Priority, name: Callable[[S], str] | None = None) -> None:
        self.f, self.name = f, name
        self.ranks: list[tuple[float, Any]] = []
        self.queues: dict[tuple[float, Any], deque[Node[S, A]]] = {}

    def __bool__(self) -> bool:
        return bool(self.ranks)

    @property
    def least_f(self) -> float:
        return self.ranks[0][0]

    def add(self, node: Node[S, A]) -> None:
        """Queue a node by its f. Break ties by `name` if given, or else by h; then by age."""
        rank = self.f(node.g, node.h), self.name(node.state) if self.name else node.h
        if queue := self.queues.get(rank):
            queue.append(node)
        else:
            self.queues[rank] = deque([node])
            heappush(self.ranks, rank)

    def pop(self) -> Node[S, A]:
        queue = self.queues[self.ranks[0]]
        node = queue.popleft()
        if not queue:
            del self.queues[heappop(self.ranks)]
        return node
