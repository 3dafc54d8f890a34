"""A game tree written out in full, and a search of it step by step."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import count, product
from math import inf
from string import ascii_uppercase
from typing import Any, TypeAlias

from gofai.drawing.markup import Drawn
from gofai.errors import InputError, excerpt
from gofai.search import adversarial
from gofai.search.adversarial import CHANCE, LEAF, MAX, MIN, GameNode, Turn, Visit
from gofai.search.result import shown
from gofai.text import clean, parse_json

Nested: TypeAlias = "float | list[Nested]"

MAX_NODES = 20_000
MAX_DEPTH = 100
SEARCHES = {
    "minimax": adversarial.minimax,
    "alphabeta": adversarial.alpha_beta,
    "expectiminimax": adversarial.expectiminimax,
}
EXAMPLE: Nested = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]


@dataclass(frozen=True, eq=False)
class GameTree(Drawn):
    """A node and its subtree. From the left, leaves are named L0, L1... and others A, B..."""

    name: str
    turn: Turn
    children: tuple[GameTree, ...] = ()
    utility: float = 0
    move: str = ""  # What led here, in a tree that was made from a game.

    @property
    def label(self) -> str:
        """The node's name, followed by the move that leads to it, if any."""
        return f"{self.name} {self.move}".strip()

    @property
    def figure_id(self) -> str:
        """The id of this node's shape in a figure, by which a page finds it."""
        return f"leaf-{leaf_number(self)}" if self.turn is LEAF else self.name

    def nodes(self) -> Iterator[GameTree]:
        """Yield this node and all below it, depth first from the left."""
        yield self
        for child in self.children:
            yield from child.nodes()

    @property
    def leaves(self) -> list[GameTree]:
        return [node for node in self.nodes() if node.turn is LEAF]

    @property
    def has_chance(self) -> bool:
        return any(node.turn is CHANCE for node in self.nodes())

    def nested(self) -> Nested:
        """Return the tree as nested lists of utilities."""
        return self.utility if self.turn is LEAF else [child.nested() for child in self.children]


def written_out(root: GameNode) -> GameTree:
    """Expand a lazily generated game tree into a `GameTree`, naming each node."""
    letters = ("".join(name) for n in count(1) for name in product(ascii_uppercase, repeat=n))
    leaves, made = count(), count(1)

    def write(node: GameNode, depth: int) -> GameTree:
        """Copy a node and all below it into a `GameTree`, within the limits on size and depth."""
        if next(made) > MAX_NODES or depth > MAX_DEPTH:
            raise InputError(
                f"the tree is beyond the limit of {MAX_NODES:,} nodes or {MAX_DEPTH} levels"
            )
        move = getattr(node, "move", "")
        if node.turn is LEAF:
            return GameTree(f"L{next(leaves)}", LEAF, (), node.utility, move)
        name = next(letters)
        return GameTree(name, node.turn, tuple(write(c, depth + 1) for c in node.children), 0, move)

    return write(root, 0)


def game_tree(nested: Any, turn: Turn = MAX) -> GameTree:
    """Make a tree from nested lists of numbers, or their text. MAX and MIN take turns.

    >>> [leaf.utility for leaf in game_tree("[[3, 12], 8]").leaves]
    [3, 12, 8]
    """

    def read(item: object, turn: Turn, place: str) -> GameTree:
        """Convert a number to a leaf, or a list to a subtree. `place` locates it in an error."""
        if isinstance(item, list | tuple) and item:
            other = MIN if turn is MAX else MAX
            below = (read(child, other, f"{place}[{n}]") for n, child in enumerate(item))
            return GameTree("", turn, tuple(below))
        if isinstance(item, bool) or not isinstance(item, int | float) or not abs(item) < 1e300:
            wanted = "a number, or a list with something in it, as in [[3, 12], [2, 4]]"
            raise InputError(f"{place} is {excerpt(item)}, but should be {wanted}")
        return GameTree("", LEAF, (), item)

    if isinstance(nested, str):
        if not (text := clean(nested)).strip():
            raise InputError("there is no tree: write nested lists, as in [[3, 12], [2, 4]]")
        nested = parse_json(text.replace("\N{MINUS SIGN}", "-"))
    return written_out(read(nested, turn, "tree"))


@dataclass(frozen=True)
class TreeSearch(Drawn):
    """The steps of minimax, alpha-beta or expectiminimax on a tree: all, or the first few."""

    tree: GameTree
    algorithm: str
    visits: tuple[Visit, ...]

    def until(self, step: int) -> TreeSearch:
        """Return this search as it stood after its first `step` visits."""
        return TreeSearch(self.tree, self.algorithm, self.visits[:step])

    @cached_property
    def latest(self) -> Mapping[GameTree, Visit]:
        """The last step at each node that has been reached."""
        return {visit.node: visit for visit in self.visits}

    @property
    def value(self) -> float | None:
        """The root's value so far."""
        return self.latest[self.tree].value if self.visits else None

    @property
    def best(self) -> int | None:
        """The index of the first of the root's children that has the root's value."""
        latest = self.latest
        values = [latest[child].value for child in self.tree.children if child in latest]
        return values.index(self.value) if self.value in values else None

    @property
    def cuts(self) -> list[GameTree]:
        """The children that a cut-off has left unvisited."""
        latest = self.latest
        parents = (visit.node for visit in self.visits if visit.kind == "cut")
        return [child for parent in parents for child in parent.children if child not in latest]

    @property
    def looked_at(self) -> list[int]:
        """The numbers of the leaves that were read, in that order."""
        return [leaf_number(visit.node) for visit in self.visits if visit.kind == "leaf"]

    @property
    def pruned(self) -> list[int]:
        """The numbers of the leaves that cut-offs have skipped, in increasing order."""
        return sorted(leaf_number(leaf) for child in self.cuts for leaf in child.leaves)

    def outline(self) -> Iterator[str]:
        """Draw the tree as text, with the values so far."""
        latest, cuts = self.latest, set(self.cuts)

        def lines(node: GameTree, first: str, rest: str) -> Iterator[str]:
            """Yield a subtree's lines, with the prefix `first` on its root and `rest` below it."""
            what = shown(node.utility) if node.turn is LEAF else node.turn
            if node.turn is not LEAF and node in latest:
                what += f" {self.value_at(node)}"
            yield f"{first}{node.label}: {what}" + "  ✗ pruned" * (node in cuts)
            for child in node.children:
                branch, below = ("└─ ", "   ") if child is node.children[-1] else ("├─ ", "│  ")
                yield from lines(child, rest + branch, rest + below)

        return lines(self.tree, "", "")

    def value_at(self, node: GameTree) -> str:
        """Write what is known of a node that was reached: a value, or only a bound on it."""
        low, high = self.bounds(node)
        if low == high:
            return f"= {shown(low)}"
        if low == self.latest[node].value:
            return f"≥ {shown(low)}"
        return f"≤ {shown(high)}" if high < inf else ""

    def bounds(self, node: GameTree) -> tuple[float, float]:
        """Return lower and upper bounds on a node's value, from the leaves read so far."""
        visit = self.latest.get(node)
        if visit and visit.value is not None and node.turn in (LEAF, CHANCE):
            return visit.value, visit.value
        if visit is None or node.turn is CHANCE:
            return -inf, inf
        lows, highs = zip(*map(self.bounds, node.children), strict=True)
        better = max if node.turn is MAX else min
        return better(lows), better(highs)

    def narration(self) -> list[str]:
        """Put each step in words."""
        entries = {visit.node: visit for visit in self.visits if visit.kind == "enter"}
        return [self.in_words(visit, entries.get(visit.node, visit)) for visit in self.visits]

    def in_words(self, visit: Visit, entry: Visit) -> str:
        """Describe a step at a node, given the step that entered it."""
        node, value = visit.node, shown(visit.value)
        bounds = f"; {window(visit)}" if self.algorithm == "alphabeta" else ""
        if visit.kind == "leaf":
            return f"{node.name} is worth {value}"
        if visit.kind == "enter":
            return f"enter {node.name}, where {node.turn} moves{bounds}"
        if visit.kind == "update":
            limit, unchanged = ("least", "raise α") if node.turn is MAX else ("most", "lower β")
            if bounds and (visit.alpha, visit.beta) == (entry.alpha, entry.beta):
                # The value may come from a cut-off, and is then no bound on this node.
                return f"{node.name} has {value} so far, which does not {unchanged}{bounds}"
            return f"{node.name} is worth at {limit} {value}{bounds}"
        if skipped := [child.name for child in node.children if child not in self.latest]:
            return f"α ≥ β at {node.name}: prune {', '.join(skipped)}, and return {value}"
        return f"{node.name} returns {value}"


def search_tree(tree: GameTree, algorithm: str = "alphabeta") -> TreeSearch:
    """Search a tree from left to right, and keep the steps.

    >>> found = search_tree(game_tree(EXAMPLE))
    >>> found.value, found.pruned
    (3, [4, 5])
    """
    if algorithm not in SEARCHES:
        raise InputError(f"no algorithm is called {excerpt(algorithm)}: use {', '.join(SEARCHES)}")
    if tree.has_chance and algorithm != "expectiminimax":
        raise InputError(f"{algorithm} knows no chance nodes: use expectiminimax")
    visits: list[Visit] = []
    SEARCHES[algorithm](tree, visits.append)
    return TreeSearch(tree, algorithm, tuple(visits))


def leaf_number(leaf: GameTree) -> int:
    return int(leaf.name.removeprefix("L"))


def window(visit: Visit) -> str:
    """Write a step's α and β."""
    return f"α = {shown(visit.alpha)}, β = {shown(visit.beta)}"
