"""The vocabulary of search: problems, heuristics and nodes."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, Generic, Protocol, TypeAlias, TypeVar

S = TypeVar("S")  # A state: anything hashable.
A = TypeVar("A")  # An action: anything at all.
A_co = TypeVar("A_co", covariant=True)

# An estimate of the cost from a state to a goal. The guarantees assume that it is never negative.
Heuristic: TypeAlias = Callable[[S], float]


class Problem(Protocol[S, A_co]):
    """Any object with these three members is a problem; it need not inherit from this."""

    @property
    def initial(self) -> S: ...

    def is_goal(self, state: S, /) -> bool: ...

    def successors(self, state: S, /) -> Iterable[tuple[A_co, S, float]]:
        """Yield each `(action, next state, cost)`. No cost is negative."""


class TwoWayProblem(Problem[S, A_co], Protocol):
    """A problem that bidirectional search can also follow backward from its goals."""

    @property
    def goals(self) -> Iterable[S]: ...

    def predecessors(self, state: S, /) -> Iterable[tuple[A_co, S, float]]:
        """Yield each `(action, previous state, cost)` that leads to this state."""


def zero(state: object) -> float:
    """Estimate 0 for every state."""
    return 0


class Node(Generic[S, A]):
    """A node of a search tree: a state, and the path that reached it."""

    __slots__ = ("action", "depth", "g", "h", "parent", "state")

    def __init__(
        self, state: S, parent: Node[S, A] | None, action: A, g: float, depth: int, h: float = 0
    ):
        self.state = state
        self.parent = parent
        self.action = action  # What led here from the parent.
        self.g = g  # The cost of the path.
        self.h = h  # The estimate of the rest, set when an informed search keeps the node.
        self.depth = depth

    def path(self) -> list[Node[S, A]]:
        """List the nodes from the root to this one."""
        nodes = [self]
        while (parent := nodes[-1].parent) is not None:
            nodes.append(parent)
        return nodes[::-1]

    def __repr__(self) -> str:
        return f"Node({self.state!r}, g={self.g}, depth={self.depth})"


class Root(Node[S, Any]):
    """The node of the initial state. In a bounded search it carries the bound in force."""

    __slots__ = ("bound",)

    def __init__(self, state: S, h: float = 0, bound: float | None = None):
        super().__init__(state, None, None, 0, 0, h)
        self.bound = bound
