"""Minimax, alpha-beta and expectiminimax, after chapter 5 of Russell and Norvig (4th edition).

Each gives the value of a node for MAX, and shows every step to a `watch` function. A node may be
part of a written tree (`gametree`), or make its children only when they are asked for.
"""

from collections.abc import Callable, Iterable
from enum import StrEnum
from math import inf
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias


class Turn(StrEnum):
    """Who chooses among a node's children."""

    MAX = "MAX"
    MIN = "MIN"
    CHANCE = "CHANCE"
    LEAF = "LEAF"


MAX, MIN, CHANCE, LEAF = Turn


class GameNode(Protocol):
    @property
    def turn(self) -> Turn: ...

    @property
    def utility(self) -> float:
        """A leaf's worth to MAX."""

    @property
    def children(self) -> Iterable["GameNode"]:
        """The moves' results. Those of a chance node are equally likely."""


class Visit(NamedTuple):
    """One step: a leaf is read, or a node is entered, updated, cut off or finished."""

    kind: Literal["leaf", "enter", "update", "cut", "done"]
    node: Any
    value: float | None = None  # The node's value so far.
    alpha: float = -inf
    beta: float = inf


Watch: TypeAlias = Callable[[Visit], object]


def ignore(visit: Visit) -> None:
    """Do nothing. This is the default `watch` function."""


def minimax(node: GameNode, watch: Watch = ignore) -> float:
    """Figure 5.3: back up the greatest value where MAX moves, and the least where MIN does."""
    if node.turn is LEAF:
        watch(Visit("leaf", node, node.utility))
        return node.utility
    watch(Visit("enter", node))
    better, value = (max, -inf) if node.turn is MAX else (min, inf)
    for child in node.children:
        value = better(value, minimax(child, watch))
        watch(Visit("update", node, value))
    watch(Visit("done", node, value))
    return value


def alpha_beta(
    node: GameNode, watch: Watch = ignore, alpha: float = -inf, beta: float = inf
) -> float:
    """Figure 5.7: find the minimax value, skipping the children that cannot change it.

    On the path to this node, MAX can already make sure of `alpha`, and MIN of `beta`.
    """
    if node.turn is LEAF:
        watch(Visit("leaf", node, node.utility, alpha, beta))
        return node.utility
    watch(Visit("enter", node, None, alpha, beta))
    value = -inf if node.turn is MAX else inf
    for child in node.children:
        if node.turn is MAX:
            value = max(value, alpha_beta(child, watch, alpha, beta))
            alpha = max(alpha, value)
        else:
            value = min(value, alpha_beta(child, watch, alpha, beta))
            beta = min(beta, value)
        watch(Visit("update", node, value, alpha, beta))
        if alpha >= beta:
            watch(Visit("cut", node, value, alpha, beta))
            return value
    watch(Visit("done", node, value, alpha, beta))
    return value


def expectiminimax(node: GameNode, watch: Watch = ignore) -> float:
    """Section 5.5: back up values as minimax does, and their mean where chance moves."""
    if node.turn is LEAF:
        watch(Visit("leaf", node, node.utility))
        return node.utility
    watch(Visit("enter", node))
    values = [expectiminimax(child, watch) for child in node.children]
    if node.turn is MAX:
        value = max(values)
    elif node.turn is MIN:
        value = min(values)
    else:
        value = sum(values) / len(values)
    watch(Visit("done", node, value))
    return value
